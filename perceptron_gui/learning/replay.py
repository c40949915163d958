"""Any update of a History, recomputed from the checkpoint before it."""

from bisect import bisect_left
from collections import OrderedDict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from perceptron_gui.learning.history import History, updates_at
from perceptron_gui.learning.kernels import LOG_MARGIN, LOG_PASS, LOG_POINT, LOG_WEIGHTS
from perceptron_gui.learning.line import Line
from perceptron_gui.learning.model import segment_visits
from perceptron_gui.learning.problem import Floats
from perceptron_gui.learning.walker import Walker

_BLOCK_UPDATES = 256
_BLOCKS_KEPT = 8
_SCAN_VALUES = 2**16


@dataclass(frozen=True)
class Update:
    """Update number `number` was caused by `point` and left `line`."""

    number: int
    pass_number: int
    point: int
    line: Line


@dataclass(frozen=True, eq=False)
class _Block:
    """Consecutive updates: the states before and after them, and a log row for each."""

    before: Floats
    after: Floats
    log: Floats

    def __contains__(self, number: int) -> bool:
        return updates_at(self.before) < number <= updates_at(self.after)

    def index(self, number: int) -> int:
        return number - updates_at(self.before) - 1


class Replay:
    """A reader with a small cache, for one thread. Set `history` as the same run grows."""

    def __init__(self, history: History) -> None:
        self.history = history
        self._walker = Walker(history.encoding, history.training, replaying=True)
        self._visits = segment_visits(history.problem)
        self._blocks: OrderedDict[int, _Block] = OrderedDict()

    def update(self, number: int) -> Update:
        """Updates are numbered from 1."""
        return self._update(number, self._entry(number))

    def weights(self, number: int) -> Floats:
        return self._entry(number)[LOG_WEIGHTS:] if number else self.history.encoding.start

    def line(self, number: int) -> Line:
        """The line after `number` updates."""
        return self.history.encoding.line(self.weights(number))

    def margin(self, number: int) -> float:
        """y(w·x + b) as the loop saw it before this update, rounding error included."""
        return float(self._entry(number)[LOG_MARGIN]) * self.history.encoding.score_unit

    def counts(self, number: int) -> Floats:
        """α/η after `number` updates of the dual form."""
        if not number:
            return self._walker.counts(self.history.checkpoints[0])
        block = self._block(number)
        counts = self._walker.counts(block.before)
        points = block.log[: block.index(number) + 1, LOG_POINT].astype(np.int64)
        return counts + np.bincount(points, minlength=len(counts))

    def updates(self, last: int) -> Iterator[Update]:
        """Updates 1 to `last`, in order."""
        for done, log in self.logs(0, last):
            for number, entry in enumerate(log, start=done + 1):
                yield self._update(number, entry)

    def logs(self, done: int, last: int) -> Iterator[tuple[int, Floats]]:
        """The log of the updates after `done` up to `last`, in pieces, each with its `done`."""
        state = self._state_at(done)
        size = max(1, _SCAN_VALUES // len(self.history.encoding.start))
        while done < last:
            # A piece ends at a checkpoint, which bounds its time when updates are sparse.
            reach = bisect_left(self.history.checkpoints, done + 1, key=updates_at) + 16
            nearby = self.history.checkpoints[min(reach, len(self.history.checkpoints) - 1)]
            log = self._record(state, min(last, done + size, updates_at(nearby)))
            yield done, log
            done += len(log)

    def _update(self, number: int, entry: Floats) -> Update:
        line = self.history.encoding.line(entry[LOG_WEIGHTS:])
        return Update(number, int(entry[LOG_PASS]), int(entry[LOG_POINT]), line)

    def _entry(self, number: int) -> Floats:
        block = self._block(number)
        entry: Floats = block.log[block.index(number)]
        return entry

    def _block(self, number: int) -> _Block:
        if not 0 < number <= self.history.updates:
            raise IndexError(f"the history has no update {number}")
        for key, block in self._blocks.items():
            if number in block:
                self._blocks.move_to_end(key)
                return block
        following = bisect_left(self.history.checkpoints, number, key=updates_at)
        first, last = map(updates_at, self.history.checkpoints[following - 1 : following + 1])
        done = number - 1 - (number - 1 - first) % _BLOCK_UPDATES
        state = self._state_at(done)
        before = state.copy()
        log = self._record(state, min(last, done + _BLOCK_UPDATES))
        block = self._blocks[done] = _Block(before, state, log)
        if len(self._blocks) > _BLOCKS_KEPT:
            self._blocks.popitem(last=False)
        return block

    def _state_at(self, done: int) -> Floats:
        """A fresh state after `done` updates, walked from the nearest one known."""
        checkpoints = self.history.checkpoints
        known = [checkpoints[bisect_left(checkpoints, done + 1, key=updates_at) - 1]]
        known += [block.after for block in self._blocks.values() if updates_at(block.after) <= done]
        state = max(known, key=updates_at).copy()
        while updates_at(state) < done:
            self._walker.walk(state, self._visits, until=done)
        return state

    def _record(self, state: Floats, until: int) -> Floats:
        done = updates_at(state)
        log = np.empty((until - done, LOG_WEIGHTS + len(self.history.encoding.start)))
        while updates_at(state) < until:
            self._walker.walk(state, self._visits, until, log[updates_at(state) - done :])
        return log
