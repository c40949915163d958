"""Moving a run's state forward, through hand picks, batches and limits.

Training and replay both go through here, so they agree.
"""

from collections.abc import Callable
from enum import StrEnum

import numpy as np

from perceptron_gui.learning.loops import loop, one_vector
from perceptron_gui.learning.points import Floats
from perceptron_gui.learning.runs.driver import NO_TRAIL, Driver
from perceptron_gui.learning.runs.state import State, Status
from perceptron_gui.learning.settings import Form, Order, Training
from perceptron_gui.learning.units.adaline import AdalineUnits
from perceptron_gui.learning.units.floats import FloatUnits
from perceptron_gui.learning.units.totals import Steps

UNLIMITED = 2**62


class Unit(StrEnum):
    """What a run is counted in."""

    UPDATE = "update"
    VISIT = "visit"
    PASS = "pass"


class Walker:
    """For one thread, as its Driver is."""

    listener: Callable[[Steps], None] | None = None  # is told of every update

    def __init__(self, units: FloatUnits, training: Training) -> None:
        """`training` may differ from that of the units in hand picks and limits."""
        self._training, self._units, self._count = training, units, len(units.problem)
        self.driver = Driver(units)

    def first_state(self) -> State:
        units, shape = self._units, (len(self._units.starts), self._count)
        counts = np.zeros(shape, np.int64) if self._training.form == Form.DUAL else None
        sums = np.zeros(self._count) if units.learner == one_vector.FLOAT_DUAL else None
        return State(units.starts, counts, sums)

    def walk(
        self,
        state: State,
        stop: int,
        until: int = UNLIMITED,
        trail: Floats = NO_TRAIL,
        close_calls: int = UNLIMITED,
    ) -> State:
        """The state at visit `stop`, just after update `until`, or where the run ends.

        It also stops soon after so many `close_calls`.
        """
        training, first = self._training, state.updates
        most = training.max_updates or UNLIMITED
        limit = training.pass_limit(self._count) * self._count
        move = self._visit_in_batch if training.order == Order.BATCH else self._visit
        while state.visit < stop and state.updates < until and state.status == Status.RUNNING:
            rest, room = trail[state.updates - first :], min(until, most) - state.updates
            after, point = next(iter(training.picks[state.picks :]), (-1, -1))
            if after == state.updates and room and 0 <= point < self._count:
                state = self.driver.settled(state)
                visit = self.driver.next_visit_to(point, state.visit)
                if move(state.skipping_to(visit), visit + 1, 0, rest).status.at_limit:
                    if visit >= stop:
                        return state.skipping_to(stop)
                    state = move(state.skipping_to(visit), visit + 1, 1, rest)
                    state = state._replace(picks=state.picks + 1)
                    continue
            if after > state.updates:
                room = min(room, after - state.updates)
            if room and state.visit < limit:
                state = move(state, min(stop, limit), room, rest)
            else:  # at a limit, the run goes on only to look for a mistake
                state = move(state, stop, 0, rest)
            if state.close_calls >= close_calls:
                break
        return state

    def batch_at(self, state: State) -> tuple[int, Steps]:
        """Why the loop stopped, and the steps of this pass if the weights stand still for it."""
        count = self._count
        start = state.visit - state.visit % count
        state = state._replace(visit=start, last_visit=start)
        why, _state, steps = self.driver.run(state, start + count, count, still=True)
        steps.ages[:] = self.driver.age_at(start, 0)
        return why, steps

    def _visit(self, state: State, stop: int, room: int, trail: Floats) -> State:
        """Make up to `room` updates. With no room, a mistake ends the run."""
        room = min(room, 1 if self._is_exact_adaline(state) else stop - state.visit)
        why, after, steps = self.driver.run(state, stop, room, trail)
        return self._ended(self._updated(state, after, steps, len(steps)), why)

    def _visit_in_batch(self, state: State, stop: int, room: int, trail: Floats) -> State:
        end = state.visit - state.visit % self._count + self._count
        if stop < end:
            return state._replace(visit=stop)
        (why, steps), after = self.batch_at(state), state._replace(visit=end)
        if why == loop.DIVERGED:
            return self._ended(after, why)
        if not len(steps) or not room:
            return self._ended(after, loop.UPDATE if len(steps) else loop.CLEAN_PASS)
        after = after.plus(self._units, steps.sum())._replace(last_visit=end - 1)
        if len(trail):
            trail[:1] = self._units.trail_of([after.weights])
        return self._updated(state, after, steps, 1)

    def _updated(self, before: State, state: State, steps: Steps, updates: int) -> State:
        if not updates:
            return state
        units, number = self._units, before.updates + updates
        if isinstance(units, AdalineUnits) and self._is_exact_adaline(before):
            state = state._replace(weights=units.exactly_after(before.weights, steps, number))
        if self.listener:
            self.listener(steps)
        return state._replace(updates=number, last_point=steps.last_point)

    def _ended(self, state: State, why: int) -> State:
        if why == loop.PAUSED:
            return state
        full = state.updates == self._training.max_updates
        limit = Status.UPDATE_LIMIT if full else Status.PASS_LIMIT
        statuses = {loop.CLEAN_PASS: Status.CONVERGED, loop.DIVERGED: Status.DIVERGED}
        return state._replace(status=statuses.get(why, limit))

    def _is_exact_adaline(self, state: State) -> bool:
        return isinstance(self._units, AdalineUnits) and bool(state.weights[0].exact)
