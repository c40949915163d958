"""Many runs of one experiment: over random orders and splits, or over random problems."""

import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from perceptron_gui.analysis.accuracy import accuracy
from perceptron_gui.analysis.threads import run_all
from perceptron_gui.data.preparation import Preparation, prepare
from perceptron_gui.data.random_problems import DECIMALS, Drawn, RandomProblems
from perceptron_gui.data.scaling import Scaling, fit_scaler
from perceptron_gui.data.selection import Selected
from perceptron_gui.errors import InputError, Progress, no_progress, part
from perceptron_gui.i18n import _
from perceptron_gui.learning import rule
from perceptron_gui.learning.classifiers.line import Line
from perceptron_gui.learning.decimals import Decimals
from perceptron_gui.learning.points import Problem
from perceptron_gui.learning.results.kept import fit
from perceptron_gui.learning.runs.many import ManyRunner
from perceptron_gui.learning.runs.state import Status
from perceptron_gui.learning.settings import MAX_SEED, Kept, Order, Training, check_seed
from perceptron_gui.learning.theory.separability import theory_for
from perceptron_gui.process import THREADS

MAX_RUNS = 1_000_000
_WORTH_A_THREAD = 0.01  # seconds
# One for each run. NaN is a value that the run does not have.
RESULT = np.dtype(
    [
        ("updates", np.int64),
        ("converged", bool),
        ("test_error", float),
        ("bound", float),  # Novikoff's
        ("line", float, 3),  # with two features: w and b, in the units as typed
    ]
)


@dataclass(frozen=True)
class Plan:
    source: Selected | RandomProblems
    preparation: Preparation
    training: Training
    kept: Kept
    runs: int
    seed: int = 0
    bounds: bool = False  # Novikoff's bound takes far longer than a small run
    same_split: bool = False  # even a random one

    def __post_init__(self) -> None:
        check_seed(self.seed)
        if not 1 <= self.runs <= MAX_RUNS:
            raise InputError(_("The number of runs must be between 1 and 1,000,000."))
        if self._needs_shuffle and self.training.order != Order.FILE:
            raise InputError(
                _("In this order every run would be the same. Choose a random order or split.")
            )

    @property
    def splits_anew(self) -> bool:
        return self.preparation.split.is_random and not self.same_split

    @property
    def _needs_shuffle(self) -> bool:
        varies = self.training.order.is_random or self.splits_anew
        return not varies and isinstance(self.source, Selected)

    def seed_of(self, run: int) -> int:
        return (self.seed * MAX_RUNS + run) % (MAX_SEED + 1)

    def settings_of(self, run: int) -> tuple[Preparation, Training]:
        """With these, the window repeats that run. Runs count from 0."""
        order = Order.SHUFFLED_ONCE if self._needs_shuffle else self.training.order
        seed = self.seed_of(run)
        training = replace(self.training, order=order, seed=seed, picks=())
        split_seed = self.preparation.seed if self.same_split else seed
        return replace(self.preparation, seed=split_seed), training


def repeat(plan: Plan, progress: Progress = no_progress) -> Iterator[np.ndarray]:
    """The runs' RESULTs, in order and a few at a time."""
    if isinstance(source := plan.source, RandomProblems):
        yield from _random_runs(plan, source, progress)
        return
    source.require_every_class()
    shared = None if plan.splits_anew else prepare(source, plan.settings_of(0)[0])

    def result(run: int, progress: Progress) -> tuple:
        dataset = shared or prepare(source, plan.settings_of(run)[0])
        return _one_run(plan, run, dataset.train, dataset.test, progress)

    runs = range(1)
    while runs:
        begun, tasks = time.perf_counter(), [partial(result, run) for run in runs]
        share = part(progress, runs.start / len(runs), plan.runs / len(runs))
        found = run_all(tasks, len(tasks), share)
        together = THREADS if time.perf_counter() - begun > _WORTH_A_THREAD else 1
        runs = range(runs.stop, min(runs.stop + together, plan.runs))
        yield np.array(found, RESULT)


def all_runs(pieces: Iterable[np.ndarray]) -> np.ndarray:
    return np.concatenate([np.empty(0, RESULT), *pieces])


def _one_run(plan: Plan, number: int, train: Problem, test: Problem, progress: Progress) -> tuple:
    progress(0.0)
    run, classifier = fit(train, plan.settings_of(number)[1], plan.kept, progress)
    right, line = accuracy(classifier, test), [np.nan] * 3
    straight = plan.preparation.scaling != Scaling.UNIT_NORM  # in the units as typed
    if straight and isinstance(classifier, Line) and len(classifier.w) == 2:
        line = np.append(*classifier.in_units_as_typed(train).floats()).tolist()
    error = np.nan if right is None else 1 - right
    return run.updates, run.status == Status.CONVERGED, error, _bound(plan, train, progress), line


def _bound(plan: Plan, train: Problem, progress: Progress) -> float:
    if not (plan.bounds and plan.training.bound_applies and train.classes == 2):
        return np.nan
    return theory_for(train, plan.training, progress).bound or np.nan


def _random_runs(plan: Plan, source: RandomProblems, progress: Progress) -> Iterator[np.ndarray]:
    runner = ManyRunner(source.points, source.dimensions, DECIMALS, plan.settings_of(0)[1])
    quick = plan.preparation.scaling == Scaling.NONE and plan.kept in (Kept.LAST, Kept.BEST)
    for number, first in enumerate(range(0, plan.runs, source.block_size)):
        progress(first / plan.runs)
        runs = range(first, min(first + source.block_size, plan.runs))
        drawn = Drawn._make(each[: len(runs)] for each in source.block(plan.seed, number))
        results = np.full(len(runs), np.array((-1, True, np.nan, np.nan, np.nan), RESULT))
        if quick:
            _solve(runner, drawn, list(map(plan.seed_of, runs)), plan.training.tie.output, results)
        for place in np.flatnonzero((results["updates"] < 0) | plan.bounds).tolist():
            x, y, test_x, test_y = (each[place] for each in drawn)
            scaler = fit_scaler(plan.preparation.scaling, typed := Decimals(x))
            train, share = scaler.points(typed).labelled(y), part(progress, runs[place], plan.runs)
            if results["updates"][place] < 0:
                test = scaler.points(Decimals(test_x)).labelled(test_y)
                results[place] = _one_run(plan, runs[place], train, test, share)
            else:
                results["bound"][place] = _bound(plan, train, share)
        yield results


def _solve(
    runner: ManyRunner, drawn: Drawn, seeds: Sequence[int], tie: int, results: np.ndarray
) -> None:
    updates, lines = runner.solve(drawn.x, drawn.y, seeds)
    scores = (drawn.test_x @ lines[:, :-1, np.newaxis])[..., 0] + lines[:, -1:]
    wrong = rule.is_positive(scores, tie) != (drawn.test_y > 0)
    results["test_error"] = np.count_nonzero(wrong, axis=1) / wrong.shape[1]
    # A test point all but on the line is left to exact arithmetic too.
    clear = np.abs(scores).min(axis=1) > 1e-13 * np.abs(lines).sum(axis=1)
    results["updates"] = np.where(clear, updates, -1)
    if lines.shape[1] == 3:
        results["line"] = lines
