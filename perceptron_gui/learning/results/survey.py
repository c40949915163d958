"""Mistakes and loss along a run, and with them the best line so far (the pocket)."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from typing import Any

import numpy as np

from perceptron_gui.errors import Progress, no_progress
from perceptron_gui.learning.classifiers.classifier import Classifier
from perceptron_gui.learning.classifiers.line import Line, as_line
from perceptron_gui.learning.loops.compiled import compiler_is_loaded
from perceptron_gui.learning.points import Floats, Indices
from perceptron_gui.learning.results.lower_bounds import LowerBounds
from perceptron_gui.learning.runs.replay import Replay
from perceptron_gui.learning.runs.run import Run, segment_of, updates_at
from perceptron_gui.learning.runs.snapshot import Moment, Snapshot
from perceptron_gui.learning.runs.state import State
from perceptron_gui.learning.runs.tally import FEW_SCORES, Tally, tally

# Every update is checked while updates × the cost of a check stays within this. Later ones are
# sampled, up to this many each time that the run grows e-fold.
CHECK_BUDGET = 10**9
_SAMPLES = 128
_CURVE_POINTS = 4096
_CHUNK_COST = 5 * 10**7
_GOLDEN = (5**0.5 - 1) / 2


@dataclass(frozen=True)
class Best:
    update: int
    classifier: Classifier
    mistakes: int

    @property
    def line(self) -> Line:
        return as_line(self.classifier)

    @property
    def rank(self) -> int:
        return _rank(self.mistakes, self.classifier)

    def beats(self, moment: Moment) -> bool:
        return self.rank < _rank(moment.mistakes, moment.classifier)


def _rank(mistakes: int, classifier: Classifier) -> int:
    """Lower is better. Among equals, a real line beats w = 0."""
    return 2 * mistakes + (not classifier.exists)


@dataclass(frozen=True, eq=False)
class Survey:
    """The curves, thinned to what a plot can show, and each line that beat all before it."""

    updates: Indices
    mistakes: Indices
    losses: Floats
    records: tuple[Best, ...]
    checked_through: int  # every update up to this one was checked
    covers: int  # the length of the run that it describes

    def best(self, update: int) -> Best:
        """The earliest line with the fewest mistakes, among those checked up to `update`."""
        return self.records[bisect_right(self.records, update, key=lambda best: best.update) - 1]

    def best_at(self, snapshot: Snapshot) -> Best:
        """The same, counting the snapshot's own line, which sampling may have passed over."""
        best = self.best(snapshot.number)
        if _rank(snapshot.mistakes, snapshot.classifier) < best.rank:
            return Best(snapshot.number, snapshot.classifier, snapshot.mistakes)
        return best

    def sampled(self, update: int) -> bool:
        return update > self.checked_through


def check_budget(run: Run) -> int:
    """How many updates are all checked."""
    return CHECK_BUDGET // _check_cost(run)


def _check_cost(run: Run) -> int:
    """One line on one point in the plane costs 1."""
    (count, features), units = run.problem.x.shape, run.units
    each = 1 + features // 8
    return count * (run.problem.vectors * (8 + each) if units.stacked else each)


def best_line(run: Run, progress: Progress = no_progress, begun: LineChecker | None = None) -> Best:
    """Of a finished run. `begun` has checked some of it already."""
    if run.converged_at(run.updates):
        return Best(run.updates, run.classifier, 0)
    checker = begun or LineChecker(run, curves=False)
    checker.advance(run)
    return checker.finish(progress).best(run.updates)


class LineChecker:
    """Follows one run as it grows, in bounded chunks. Use it from one thread at a time."""

    def __init__(self, run: Run, curves: bool = True) -> None:
        """Without `curves`, a Survey knows the best line only at its end."""
        self._replay, self._curves = Replay(run), curves
        self._budget, self._place = check_budget(run), segment_of(run.units).place
        self._chunk = 1 + _CHUNK_COST // max(_check_cost(run), 512)
        self._growth = 1 + 1 / min(_SAMPLES, 2 + self._budget // 4)
        self._curve: tuple[Any, ...] = (np.empty(0, np.int64), np.empty(0, np.int64), np.empty(0))
        self._bounds: LowerBounds | None = None
        self._records: list[Best] = []
        self._stride, self._last = 1, 0
        self._check(np.zeros(1, np.int64), run.units.trail_of([run.units.starts]))

    def advance(self, run: Run) -> Survey:
        """Survey one more chunk of `run`, which is the same run, possibly longer."""
        self._replay.run = run
        every, (count, features) = min(run.updates, self._budget), run.problem.x.shape
        planar = features == 2 and not run.units.stacked
        many = every >= FEW_SCORES // count // 2 or self._compiles
        if not self._bounds and planar and many and every >= 256:
            self._bounds = LowerBounds(run.units.operands, run.units.precision, every)
        if self._last < every:
            # Bounds spare no line until there is a good one to beat, so the first chunks are short.
            chunk = min(self._chunk, 512 + 4 * self._last) if self._bounds else self._chunk
            trail = self._replay.trail(self._last, min(every, self._last + chunk))
            self._check(np.arange(self._last + 1, self._last + 1 + len(trail)), trail)
            covers = self._last
        else:
            covers = self._sample(run)
        (updates, mistakes, losses), checked = self._curve, min(self._last, self._budget)
        return Survey(updates, mistakes, losses, tuple(self._records), checked, covers)

    def finish(self, progress: Progress = no_progress) -> Survey:
        run = self._replay.run
        while (survey := self.advance(run)).covers < run.updates:
            progress(survey.covers / run.updates)
        progress(1.0)
        return survey

    @property
    def _compiles(self) -> bool:
        """A search with no curves is one of many, as in cross-validation."""
        return self._bounds is not None or (not self._curves and compiler_is_loaded())

    def _sample(self, run: Run) -> int:
        """Check the next checkpoints, which need no replay, ever further apart."""
        states, last = list[State](), self._last
        # Where an unfinished run ends is chance, and must not change the samples.
        usable = len(run.checkpoints) - (not run.finished)
        while last < run.updates and len(states) < self._chunk:
            wanted = max(last + 1, int(last * self._growth))
            wanted = min(wanted, run.updates) if run.finished else wanted
            index = bisect_left(run.checkpoints, wanted, key=updates_at)
            while index < len(run.checkpoints) - 1 and self._is_by_chance(run, index):
                index += 1
            states += run.checkpoints[index : min(index + 1, usable)]
            last = run.checkpoints[index].updates if index < usable else run.updates
        if states:
            trail = run.units.trail_of([state.weights for state in states])
            self._check(np.array([state.updates for state in states]), trail)
        return last

    def _is_by_chance(self, run: Run, index: int) -> bool:
        """Whether the checkpoint is there only for the close calls before it."""
        return self._place(run.checkpoints[index]) == self._place(run.checkpoints[index - 1])

    def _check(self, updates: Indices, trail: Floats) -> None:
        self._last = int(updates[-1])
        known = self._extend_curves(updates, trail) if self._curves else None
        run, records = self._replay.run, self._records
        fewest = (records[-1].rank + 1) // 2 if records else len(run.problem) + 1  # to get below
        if self._bounds and not known:
            hopeful = self._bounds.below(trail, fewest)
            updates, trail = updates[hopeful], trail[hopeful]
        counts = known or tally(run.units, trail, fewest, compiled=self._compiles)
        # Only a line that may beat all before it is counted again, by its own arithmetic.
        limits = np.minimum.accumulate(np.append(fewest, counts.most + 1))
        to_beat = limits[:-1] if self._curves else limits[-1]
        for index in np.flatnonzero(counts.fewest < to_beat).tolist():
            number, mistakes = int(updates[index]), int(counts.most[index])
            if counts.fewest[index] >= fewest:
                continue
            if counts.fewest[index] < mistakes:
                mistakes = Moment(run, self._replay.state(number)).mistakes
            if mistakes < fewest:
                found = Best(number, self._replay.classifier(number), mistakes)
                records += [found] * (not records or found.rank < records[-1].rank)
                fewest = (records[-1].rank + 1) // 2

    def _extend_curves(self, updates: Indices, trail: Floats) -> Tally | None:
        """Returns the counts, if it needed those of every line."""
        while min(self._last, self._budget) // self._stride > _CURVE_POINTS:
            self._stride *= 2
        run, plotted = self._replay.run, self._is_plotted(updates)
        updates, (fewest, most, losses) = updates[plotted], tally(run.units, trail[plotted])
        for index in np.flatnonzero(fewest < most):
            moment = Moment(run, self._replay.state(int(updates[index])))
            fewest[index], most[index], losses[index] = (
                moment.mistakes,
                moment.mistakes,
                moment.loss,
            )
        kept, new = self._is_plotted(self._curve[0]), (updates, most, losses)
        self._curve = tuple(np.append(a[kept], b) for a, b in zip(self._curve, new, strict=True))
        return Tally(fewest, most, losses) if plotted.all() else None

    def _is_plotted(self, updates: Indices) -> np.ndarray:
        """About one update in each stride, and only ones that a shorter stride plots too.

        Multiples of the golden ratio spread evenly but never repeat, so no cycle is flattened.
        """
        return (updates * _GOLDEN % 1 * self._stride < 1) | (updates > self._budget)
