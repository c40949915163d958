"""Any update of a Run, recomputed from the nearest state before it."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from perceptron_gui.learning.line import Line
from perceptron_gui.learning.points import Floats
from perceptron_gui.learning.run import Run, segment_visits, updates_at
from perceptron_gui.learning.walker import NO_TRAIL, State, Status, Walker

_STATES_KEPT = 64
_TRAIL_VALUES = 2**16


@dataclass(frozen=True)
class Update:
    """Update `number` was caused by `point` and left `line`. Number 0 is the start."""

    number: int
    pass_number: int
    point: int
    line: Line


class Replay:
    """A reader with a small cache, for one thread. Set `run` as the same run grows."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self._walker = Walker(run.problem, run.training, run.units)
        self._segment = segment_visits(run.problem, run.training, run.units)
        self._recent: dict[int, State] = {}

    def state(self, number: int) -> State:
        """Just after update `number`."""
        if not 0 <= number <= self.run.updates:
            raise IndexError(f"the run has no update {number}")
        if number not in self._recent:
            self._remember(self._walk(self._before(number), number, NO_TRAIL))
        return self._recent[number]

    def line(self, number: int) -> Line:
        return self.run.units.line(self.state(number).weights)

    def update(self, number: int) -> Update:
        state = self.state(number)
        return Update(number, self.run.pass_of(state), state.last_point, self.line(number))

    def trails(self, done: int, last: int) -> Iterator[tuple[int, Floats]]:
        """The loop's w, b and error bound after each update beyond `done`, in pieces."""
        width = self.run.problem.x.shape[1] + 2
        while done < last:
            # A piece ends within a few checkpoints, which bounds its time when updates are sparse.
            nearby = bisect_left(self.run.checkpoints, done + 1, key=updates_at) + 16
            until = self.run.checkpoints[min(nearby, len(self.run.checkpoints) - 1)].updates
            until = min(until, last, done + 1 + _TRAIL_VALUES // width)
            trail = np.empty((until - done, width))
            self._remember(self._walk(self._before(done + 1), until, trail, done))
            yield done, trail
            done = until

    def _before(self, number: int) -> State:
        checkpoints = self.run.checkpoints
        known = [checkpoints[max(bisect_left(checkpoints, number, key=updates_at) - 1, 0)]]
        known += [state for state in self._recent.values() if state.updates < number]
        return max(known, key=lambda state: state.visit)

    def _walk(self, state: State, until: int, trail: Floats, done: int = 0) -> State:
        self._walker.compiled |= self._walker.is_ready
        while state.updates < until:
            assert state.status == Status.RUNNING, "a replay must take the run's own updates"
            goal, rest = (done, NO_TRAIL) if state.updates < done else (until, trail)
            stop = state.visit + self._segment
            state = self._walker.walk(state, stop, goal, rest[max(state.updates - done, 0) :])
        return state

    def _remember(self, state: State) -> None:
        self._recent[state.updates] = state
        if len(self._recent) > _STATES_KEPT:
            del self._recent[next(iter(self._recent))]
