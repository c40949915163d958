"""Pinned runs, each trained to its end, and the current run's end to set beside them."""

from dataclasses import replace
from functools import partial

from psygnal import Signal

from perceptron_gui.analysis.comparison import Finished
from perceptron_gui.data.preparation import Dataset
from perceptron_gui.errors import InputError
from perceptron_gui.experiment import Experiment
from perceptron_gui.i18n import _
from perceptron_gui.learning.classifiers.classifier import Classifier
from perceptron_gui.learning.settings import Kept, Training
from perceptron_gui.state.document import Document
from perceptron_gui.state.live import Live
from perceptron_gui.state.points import LiveDataset
from perceptron_gui.state.worker import Post, Work, Worker

LETTERS = ("A", "B", "C", "D")


class Pin:
    """`end` arrives from a worker, unless `error` says why not."""

    def __init__(self, slot: int, experiment: Experiment) -> None:
        self.slot, self.name, self.experiment = slot, LETTERS[slot], experiment
        self.end: Finished | None = None
        self.error = ""
        self.boundary: Classifier | None = None  # among the current run's scaled points
        self.undrawn = ""  # why it has none there

    def carry_to(self, dataset: Dataset | None) -> None:
        self.boundary, self.undrawn = None, ""
        try:
            self.boundary = self.end.carried_to(dataset) if self.end and dataset else None
        except InputError as error:
            self.undrawn = str(error)


class _Ending(Live[Finished]):
    wanted = False

    def depends_on(self, experiment: Experiment, dataset: Dataset | None) -> tuple[object, ...]:
        return dataset if self.wanted else None, experiment.applied, experiment.kept

    def job(self, dataset: Dataset | None, training: Training, kept: Kept) -> Work[Finished] | None:
        return partial(Finished.of, dataset, training, kept) if dataset else None


class Pins:
    """They outlast the document, so that two files or examples can be compared."""

    changed = Signal()

    def __init__(self, post: Post, document: Document, dataset: LiveDataset) -> None:
        self._document, self._dataset = document, dataset
        self.all: list[Pin] = []
        self.current = _Ending(post, document, dataset)
        self.workers = [*(Worker(post) for _letter in LETTERS), self.current.worker]
        dataset.changed.connect(self._carry)

    @property
    def ends(self) -> dict[int | None, Finished]:
        """Those that are known, by slot. The current run's is under None, and comes last."""
        found = [*((pin.slot, pin.end) for pin in self.all), (None, self.current.value)]
        return {slot: end for slot, end in found if end}

    def pin(self) -> None:
        experiment, dataset = self._document.experiment, self._dataset.value
        if same := next((pin for pin in self.all if _alike(pin.experiment, experiment)), None):
            message = _("This run is already pinned as {name}. Change a setting to compare.")
            raise InputError(message.format(name=same.name))
        if not (free := set(range(len(LETTERS))) - {pin.slot for pin in self.all}):
            raise InputError(_("Four runs are pinned. Unpin one under Compare first."))
        pin = Pin(min(free), experiment)
        self.all.append(pin)
        pin.end = self.current.value
        if pin.end is None:
            self.workers[pin.slot].submit(
                lambda progress: Finished.of(
                    dataset or experiment.dataset(), experiment.applied, experiment.kept, progress
                ),
                partial(self._arrive, pin),
                lambda error: self._arrive(pin, None, str(error)),
            )
        pin.carry_to(dataset)
        self._announce()

    def unpin(self, pin: Pin) -> None:
        self.workers[pin.slot].cancel()
        self.all.remove(pin)
        self._announce()

    def _arrive(self, pin: Pin, end: Finished | None, error: str = "") -> None:
        pin.end, pin.error = end, error
        pin.carry_to(self._dataset.value)
        self.changed.emit()

    def _carry(self) -> None:
        table = self._document.experiment.table
        for pin in self.all:
            # A file that was opened again is the same data, and no new version of it.
            own = pin.experiment.table
            if own is not table and own.name == table.name and own.same_as(table):
                pin.experiment = replace(pin.experiment, table=table)
            pin.carry_to(self._dataset.value)
        if self.all:
            self.changed.emit()

    def _announce(self) -> None:
        self.current.wanted = bool(self.all)
        self.current.follow()
        self.changed.emit()


def _alike(one: Experiment, other: Experiment) -> bool:
    return one.same_points(other) and (one.applied, one.kept) == (other.applied, other.kept)
