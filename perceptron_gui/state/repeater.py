"""Repeats the experiment on request, and opens any one of its runs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import partial
from typing import Any

from psygnal import Signal

from perceptron_gui.analysis.repeat import MAX_RUNS, Plan, all_runs, repeat
from perceptron_gui.analysis.runs import Runs, stream
from perceptron_gui.data.preparation import Preparation, Split
from perceptron_gui.data.random_problems import RandomProblems
from perceptron_gui.data.selection import select
from perceptron_gui.errors import InputError, Progress
from perceptron_gui.experiment import Experiment
from perceptron_gui.i18n import _
from perceptron_gui.learning.settings import Kept, Order, Training
from perceptron_gui.state.document import Document
from perceptron_gui.state.worker import Post, Worker

MAX_SWEPT = 12
_SWEPT = {
    "gap": (0.01, 0.02, 0.05, 0.1, 0.2, 0.4),
    "points": (10, 30, 100, 300, 1000),
    "dimensions": (1, 2, 5, 10, 20),
}


class Over(StrEnum):
    ORDERS = "orders"
    SPLITS = "splits"
    PROBLEMS = "problems"


@dataclass(frozen=True)
class Request:
    over: Over = Over.ORDERS
    chosen_runs: int | None = None
    seed: int = 0
    problems: RandomProblems = field(default_factory=RandomProblems)
    sweep: str = ""  # a field of `problems`
    values: Mapping[str, tuple[float, ...]] = field(default_factory=_SWEPT.copy)

    @property
    def swept(self) -> str:
        return self.sweep if self.over == Over.PROBLEMS else ""

    @property
    def runs(self) -> int:
        """For each value of a sweep. Until it is chosen, as many as take a moment."""
        return self.chosen_runs or (40 if self.swept else 1000 if self.over == "problems" else 100)

    def with_values(self, typed: list[float]) -> Request:
        values = sorted(set(typed))
        if not 2 <= len(values) <= MAX_SWEPT or values[0] <= 0:
            raise InputError(_("A sweep needs 2 to 12 values above 0, with spaces between them."))
        if self.sweep != "gap":
            if any(value % 1 for value in values):
                raise InputError(_("Points and dimensions are counted. Type whole numbers."))
            values = [*map(int, values)]
        return replace(self, values={**self.values, self.sweep: tuple(values)})

    def plans(self, experiment: Experiment) -> tuple[Plan, ...]:
        preparation, training = experiment.preparation, experiment.training
        plan = partial(Plan, kept=experiment.kept, runs=self.runs, seed=self.seed)
        if self.over != Over.PROBLEMS:
            if self.over == Over.SPLITS and not preparation.split.is_random:
                preparation = replace(preparation, split=Split.STRATIFIED)
            selected = select(experiment.table, experiment.selection)
            return (plan(selected, preparation, training, same_split=self.over == Over.ORDERS),)
        changes: list[Any] = [{}]
        if self.swept:
            changes = [{self.swept: value} for value in self.values[self.swept]]
        if len(changes) * self.runs > MAX_RUNS:
            raise InputError(_("A sweep can have 1,000,000 runs in all. Ask for fewer runs."))
        sources = [replace(self.problems, **change) for change in changes]
        if any(len(training.start or ()) != each.dimensions + 1 for each in sources):
            training = replace(training, start=None)
        return tuple(plan(each, preparation, training, bounds=bool(self.swept)) for each in sources)


@dataclass(frozen=True)
class Repeated:
    """What was asked, and of what. It outlives edits, so that one run after another can open."""

    experiment: Experiment
    request: Request
    alike: list[Experiment]  # less their notes: that one, and those of the runs that were opened
    runs: Runs

    def is_about(self, experiment: Experiment) -> bool:
        return replace(experiment, note="") in self.alike

    def take_as_alike(self, experiment: Experiment) -> None:
        self.alike.append(replace(experiment, note=""))

    def experiment_of(self, run: int) -> Experiment:
        plan, number = self.runs.place(run)
        preparation, training = plan.settings_of(number)
        new = replace(self.experiment, preparation=preparation, training=training)
        if not isinstance(plan.source, RandomProblems):
            return new
        table, test_table, selection = plan.source.tables(plan.seed, number)
        table = replace(table, name=f"{table.name} {run + 1}")
        preparation = replace(preparation, split=Split.FILE, test_table=test_table)
        return replace(new, table=table, selection=selection, preparation=preparation)


class Repeater:
    """Each scene of a lesson keeps its results while another is on show."""

    changed = Signal()
    run_opened = Signal()

    def __init__(self, post: Post, document: Document) -> None:
        self._document, self._opened = document, (document.origin, document.place)
        self.worker, self._opening, self._loading = self.workers = [Worker(post) for _n in range(3)]
        self.request = Request()
        self.value: Repeated | None = None
        self._kept: list[Repeated] = []
        self.error = ""
        document.opened.connect(self._follow_scene)

    @property
    def outdated(self) -> bool:
        value, now = self.value, self._document.experiment
        return bool(value and (value.request != self.request or not value.is_about(now)))

    def ask(self, make: Callable[[Request], Request]) -> None:
        """Change the request, or say why not."""
        try:
            self.request = make(self.request)
        except InputError as error:
            self._fail(error)
        else:
            self._publish(self.value)

    def complain(self, message: str) -> None:
        self._publish(self.value, message)

    def load_loops(self) -> None:
        """Loading the compiled loops takes longer than a thousand small runs."""

        def work(progress: Progress) -> None:
            for order in (Order.FILE, Order.SHUFFLED):
                # Enough runs that some do not converge, since those need loops of their own.
                plan = Plan(RandomProblems(), Preparation(), Training(order=order), Kept.BEST, 1000)
                all_runs(repeat(plan, progress))

        self._loading.submit(work, lambda nothing: None, self._fail)

    def run(self) -> None:
        """The last results stay until there are new ones, so a refusal loses nothing."""
        experiment, request = self._document.experiment, self.request
        repeated = partial(Repeated, experiment, request, [replace(experiment, note="")])

        def work(progress: Progress) -> None:
            for runs in stream(request.plans(experiment), progress):
                self.worker.deliver(partial(self._publish, repeated(runs)))

        self.worker.submit(work, lambda nothing: None, self._fail)
        self._publish(self.value)

    def open_run(self, run: int) -> None:
        """One step for Undo."""
        if not (value := self.value):
            return

        def done(experiment: Experiment) -> None:
            value.take_as_alike(experiment)
            name = _("Open run {number:,}").format(number=run + 1)
            self._document.change_to_run(name, experiment)
            self.run_opened.emit()

        self._opening.submit(lambda progress: value.experiment_of(run), done, self._fail)

    def _follow_scene(self) -> None:
        document, (origin, place), old = self._document, self._opened, self.value
        self._opened = document.origin, document.place
        self._opening.cancel()
        same = origin is document.origin and place == document.place
        if old and same and origin.example and not (document.done or document.undone):
            old.take_as_alike(document.experiment)  # it was only opened in another language
        known = [old, *self._kept] if old else self._kept
        found = [
            next((each for each in known if each.is_about(scene.experiment)), None)
            for scene in document.scenes
        ]
        self._kept, new = list(filter(None, found)), found[document.place]
        if new is None or new is not old:
            self.worker.cancel()
            self.request = new.request if new else self.request
            self._publish(new)

    def _fail(self, error: InputError) -> None:
        self.complain(str(error))

    def _publish(self, value: Repeated | None, error: str = "") -> None:
        self.value, self.error = value, error
        self.changed.emit()
