"""Mistakes and loss along a run, and with them the best line so far (the pocket)."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from perceptron_gui.errors import Progress, no_progress
from perceptron_gui.learning.history import History, updates_at
from perceptron_gui.learning.kernels import LOG_WEIGHTS
from perceptron_gui.learning.line import Line
from perceptron_gui.learning.problem import Floats, Indices
from perceptron_gui.learning.replay import Replay
from perceptron_gui.learning.snapshot import Snapshot

# Every update is checked while rows × updates stays within this. Later ones are sampled.
CHECK_BUDGET = 10**9
_SAMPLE_GROWTH = 1 + 1 / 128
_CURVE_POINTS = 4096
_CHUNK_VALUES = 2 * 10**8


@dataclass(frozen=True)
class Best:
    update: int
    line: Line
    mistakes: int


@dataclass(frozen=True, eq=False)
class Survey:
    """The curves, thinned to what a plot can show, and each line that beat all before it."""

    updates: Indices
    mistakes: Indices
    losses: Floats
    records: tuple[Best, ...]
    checked_through: int  # every update up to this one was checked
    covers: int  # the length of the history that it describes

    def best(self, update: int) -> Best:
        """The earliest line with the fewest mistakes, among those checked up to `update`."""
        return self.records[bisect_right(self.records, update, key=lambda best: best.update) - 1]

    def best_at(self, snapshot: Snapshot) -> Best:
        """The same, counting the snapshot's own line, which sampling may have passed over."""
        best = self.best(snapshot.number)
        if snapshot.mistakes < best.mistakes:
            return Best(snapshot.number, snapshot.line, snapshot.mistakes)
        return best

    def sampled(self, update: int) -> bool:
        return update > self.checked_through


def check_budget(history: History) -> int:
    """How many updates are all checked."""
    return CHECK_BUDGET // max(len(history.problem), 1)


def samples(history: History, last: int) -> Iterator[Floats]:
    """Checkpoints after update `last`, which need no replay, ever further apart."""
    # Where an unfinished history ends is chance, and must not change the samples.
    usable = len(history.checkpoints) - (not history.finished)
    while last < history.updates:
        wanted = min(max(last + 1, int(last * _SAMPLE_GROWTH)), history.updates)
        index = bisect_left(history.checkpoints, wanted, key=updates_at)
        if index >= usable:
            return
        yield history.checkpoints[index]
        last = updates_at(history.checkpoints[index])


class Surveyor:
    """Follows one run as it grows, in bounded chunks. Use it from one thread at a time."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._replay = Replay(history)
        self._budget = check_budget(history)
        self._chunk = max(1, _CHUNK_VALUES // max(history.encoding.points.size, 1024))
        self._curve = (np.empty(0, np.int64), np.empty(0, np.int64), np.empty(0))
        self._stride = 1
        self._records: list[Best] = []
        self._last = 0
        self._check(np.zeros(1, np.int64), history.encoding.start[np.newaxis])

    def advance(self, history: History) -> Survey:
        """Survey one more chunk of `history`, which is the same run, possibly longer."""
        self._history = self._replay.history = history
        every = min(history.updates, self._budget)
        if self._last < every:
            for done, log in self._replay.logs(self._last, min(every, self._last + self._chunk)):
                self._check(np.arange(done + 1, done + 1 + len(log)), log[:, LOG_WEIGHTS:])
            covers = self._last
        else:
            covers = self._sample()
        checked = min(self._last, self._budget)
        return Survey(*self._curve, tuple(self._records), checked, covers)

    def finish(self, progress: Progress = no_progress) -> Survey:
        history = self._history
        while (survey := self.advance(history)).covers < history.updates:
            progress(survey.covers / history.updates)
        return survey

    def _sample(self) -> int:
        """Check the next samples. Returns how far it got."""
        history = self._history
        later = samples(history, self._last)
        for _sample in range(min(self._chunk, 256)):
            if (state := next(later, None)) is None:
                return history.updates
            self._check(np.array([updates_at(state)]), history.weights(state)[np.newaxis])
        return self._last

    def _check(self, updates: Indices, lines: Floats) -> None:
        encoding = self._history.encoding
        mistakes, losses = encoding.tally(lines)
        self._last = int(updates[-1])
        if self._history.converged_at(self._last):
            mistakes[-1] = 0  # the run's own test decides; see Snapshot
        fewest = self._records[-1].mistakes if self._records else len(encoding.points) + 1
        if mistakes.min() < fewest:
            running = np.minimum.accumulate(np.append(fewest, mistakes))
            for index in np.flatnonzero(running[1:] < running[:-1]):
                line = encoding.line(lines[index])
                self._records.append(Best(int(updates[index]), line, int(mistakes[index])))
        self._extend_curve((updates, mistakes, losses))

    def _extend_curve(self, new: tuple[Indices, Indices, Floats]) -> None:
        while min(self._last, self._budget) // self._stride > _CURVE_POINTS:
            self._stride *= 2
        updates, mistakes, losses = map(np.concatenate, zip(self._curve, new, strict=True))
        # One point from each stride, at a shifting offset, so that a cycle is not flattened.
        offsets = (updates // self._stride * 40503) % self._stride
        keep = (updates % self._stride == offsets) | (updates > self._budget)
        self._curve = (updates[keep], mistakes[keep], losses[keep])
