"""Any moment of a Run, recomputed from the nearest state before it."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter

import numpy as np

from perceptron_gui.errors import Progress, no_progress
from perceptron_gui.learning.classifiers.classifier import Classifier
from perceptron_gui.learning.classifiers.line import Line, as_line
from perceptron_gui.learning.points import Floats, Indices
from perceptron_gui.learning.runs.driver import NO_TRAIL
from perceptron_gui.learning.runs.run import CHUNK_SEGMENTS, Run, segment_of, updates_at
from perceptron_gui.learning.runs.state import State, Status
from perceptron_gui.learning.runs.walker import UNLIMITED, Unit, Walker
from perceptron_gui.learning.units.totals import Steps
from perceptron_gui.turns import TURNS

_STATES_KEPT = 64
_TRAIL_VALUES = 2**18
_COUNTS: dict[Unit, Callable[[State], int]] = {
    Unit.UPDATE: updates_at,
    Unit.VISIT: lambda state: state.visit - state.skipped,
    Unit.PASS: attrgetter("visit"),
}


@dataclass(frozen=True)
class Update:
    """Update `number` was caused by `point` and left `classifier`. Number 0 is the start."""

    number: int
    pass_number: int
    point: int
    classifier: Classifier

    @property
    def line(self) -> Line:
        return as_line(self.classifier)


class Replay:
    """A reader with a small cache, for one thread. Set `run` as the same run grows."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.walker = Walker(run.units, run.training)
        self._segment = segment_of(run.units).visits
        self._recent: dict[tuple[Unit, int], State] = {}

    @property
    def chunk_visits(self) -> int:
        """How many replay in a few hundredths of a second."""
        return min(self._segment, 1 + self.run.end // len(self.run.checkpoints)) * CHUNK_SEGMENTS

    def state(self, position: int, unit: Unit = Unit.UPDATE) -> State:
        """Just after this many updates, visits or passes."""
        if not 0 <= position <= self.run.length(unit):
            raise IndexError(f"the run has no {unit} {position}")
        if (state := self._recent.get((unit, position))) is None:
            TURNS.give_way()
            count, target = _COUNTS[unit], position
            if unit == Unit.PASS:
                target = min(position * len(self.run.problem), self.run.end)
            state = self._before(count, target)
            while (left := target - count(state)) > 0:
                if unit == Unit.UPDATE:
                    state = self._walk(state, self._segment, target)
                else:
                    state = self._walk(state, min(left, self._segment), UNLIMITED)
            state = self._remember(unit, position, state)
        return state

    def classifier(self, number: int) -> Classifier:
        return self.run.classifier_at(self.state(number))

    def line(self, number: int) -> Line:
        return as_line(self.classifier(number))

    def update(self, number: int) -> Update:
        state = self.state(number)
        return Update(number, self.run.pass_of(state), state.last_point, self.classifier(number))

    def trail(self, done: int, last: int) -> Floats:
        """The loop's record of the updates after `done`: up to `last`, if that is quickly made."""
        width = sum(len(each.w) + 1 for each in self.run.units.starts) + 1
        nearby = bisect_left(self.run.checkpoints, done + 1, key=updates_at) + 16
        until = self.run.checkpoints[min(nearby, len(self.run.checkpoints) - 1)].updates
        until = min(until, last, done + 1 + _TRAIL_VALUES // width)
        state, trail = self._before(updates_at, done + 1), np.empty((until - done, width))
        while state.updates < done:
            state = self._walk(state, self._segment, done)
        while state.updates < until:
            state = self._walk(state, self._segment, until, trail[state.updates - done :])
        self._remember(Unit.UPDATE, until, state)
        return trail

    def steps(self, done: int, last: int) -> list[Steps]:
        """The updates made after `done` visits, up to `last` visits."""
        state, found = self.state(done, Unit.VISIT), list[Steps]()
        self.walker.listener = found.append
        try:
            while (left := last - _COUNTS[Unit.VISIT](state)) > 0:
                state = self._walk(state, min(left, self._segment), UNLIMITED)
        finally:
            self.walker.listener = None
        self._remember(Unit.VISIT, last, state)
        return found

    def updates_by_pass(
        self, most: int, progress: Progress = no_progress
    ) -> tuple[Indices, Indices]:
        """Up to `most` evenly spread pass numbers, and how many updates each of those made."""
        passes = self.run.length(Unit.PASS)
        numbers, made = np.unique(np.linspace(1, passes, min(most, passes)).astype(np.int64)), []
        for number in numbers.tolist():
            progress(number / passes)
            before, after = (self.state(each, Unit.PASS).updates for each in (number - 1, number))
            made.append(after - before)
        return numbers, np.array(made, np.int64)

    def _before(self, count: Callable[[State], int], target: int) -> State:
        checkpoints = self.run.checkpoints
        index = max(bisect_left(checkpoints, target, key=count) - 1, 0)
        while not self.run.units.is_settled(checkpoints[index].weights):
            index -= 1
        known = [checkpoints[index]]
        known += [state for state in self._recent.values() if count(state) < target]
        return max(known, key=attrgetter("visit"))

    def _walk(self, state: State, visits: int, until: int, trail: Floats = NO_TRAIL) -> State:
        assert state.status == Status.RUNNING, "a replay must take the run's own updates"
        if self.run.compensated:
            self.walker.driver.compensate()
        self.walker.driver.compiled |= self.walker.driver.is_ready
        return self.walker.walk(state, state.visit + visits, until, trail)

    def _remember(self, unit: Unit, position: int, state: State) -> State:
        state = self._recent[unit, position] = self.walker.driver.settled(state)
        if len(self._recent) > _STATES_KEPT:
            del self._recent[next(iter(self._recent))]
        return state
