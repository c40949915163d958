"""Moving a run's state forward. Training and replay both go through here, so they agree."""

import math
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from perceptron_gui.learning import loop
from perceptron_gui.learning.arithmetic import FloatUnits, Weights
from perceptron_gui.learning.compiled import Loop
from perceptron_gui.learning.decimals import FEW_VALUES
from perceptron_gui.learning.exact import ExactUnits, Ledger
from perceptron_gui.learning.loop import Operands, Schedule, visit_points
from perceptron_gui.learning.order import shuffle
from perceptron_gui.learning.points import Floats, Indices, Problem
from perceptron_gui.learning.settings import Arithmetic, Decay, Form, Order, Training
from perceptron_gui.notation import as_typed

UNLIMITED = 2**62
NO_TRAIL = np.empty((0, 0))
_shuffle = Loop(shuffle)


class Status(StrEnum):
    RUNNING = "running"
    CONVERGED = "converged"
    PASS_LIMIT = "pass-limit"
    UPDATE_LIMIT = "update-limit"

    @property
    def at_limit(self) -> bool:
        return self in (Status.PASS_LIMIT, Status.UPDATE_LIMIT)


class Unit(StrEnum):
    """What a run is counted in."""

    UPDATE = "update"
    VISIT = "visit"
    PASS = "pass"


class State(NamedTuple):
    """One moment of a run. Visits count from 0, on through all the passes. Never changed."""

    weights: Weights
    counts: Indices | None = None  # α/η, in the dual form
    sums: Floats | None = None  # the dual form's Σ αⱼyⱼGⱼᵢ, in floats
    visit: int = 0  # the next to make
    skipped: int = 0  # visits passed over, by a hand pick or a restart
    updates: int = 0
    last_visit: int = -1  # of the latest update
    last_point: int = -1
    picks: int = 0  # how many hand picks have been made
    status: Status = Status.RUNNING

    def skipping_to(self, visit: int) -> "State":
        return self._replace(visit=visit, skipped=self.skipped + visit - self.visit)


class Walker:
    """It keeps the current pass's order, so each thread needs a Walker of its own.

    It walks on from any settled state, or from the last that it gave.
    """

    _ledger: Ledger

    def __init__(self, problem: Problem, training: Training, units: FloatUnits) -> None:
        self._problem, self._training, self._units = problem, training, units
        order, count = training.order, len(problem)
        self._count, self._batch = count, order == Order.BATCH
        self._order = np.zeros(count + 1, np.int32) if order.is_random else None
        decays = (training.decay == Decay.PASS, training.decay == Decay.VISIT)
        self.schedule = Schedule(
            training.seed, order != Order.SHUFFLED_ONCE, order.restarts, *decays
        )
        # In exact arithmetic the dual form's sums equal w·x, which is quicker to find.
        floats = training.arithmetic == Arithmetic.FLOAT
        self._has_sums = training.form == Form.DUAL and floats and not self._batch
        x = units.operands.scored
        self._kind = (x.shape[1] == 2, order.is_random, self._has_sums, x.flags.writeable)
        self.compiled = x.size > (FEW_VALUES // 32 if self._has_sums else FEW_VALUES)
        self.compiled |= self._batch or self.is_ready

    @property
    def is_ready(self) -> bool:
        """Whether the compiled loop would start at once."""
        return visit_points.is_compiled(self._kind)

    def first_state(self) -> State:
        kind = np.int64 if self._training.decay == Decay.NONE else object
        counts = np.zeros(self._count, kind) if self._training.form == Form.DUAL else None
        return State(self._units.start, counts, np.zeros(self._count) if self._has_sums else None)

    def walk(
        self, state: State, stop: int, until: int = UNLIMITED, trail: Floats = NO_TRAIL
    ) -> State:
        """The state at visit `stop`, or just after update `until`, or where the run ends."""
        training, first = self._training, state.updates
        most, limit = (
            training.max_updates or UNLIMITED,
            training.pass_limit(self._count) * self._count,
        )
        move = self._visit_in_batch if self._batch else self._visit
        while state.visit < stop and state.updates < until and state.status == Status.RUNNING:
            rest, room = trail[state.updates - first :], min(until, most) - state.updates
            after, point = next(iter(training.picks[state.picks :]), (-1, -1))
            if after == state.updates and room and 0 <= point < self._count:
                state, visit = self.settled(state), self._next_visit_to(point, state.visit)
                picked = move(state.skipping_to(visit), visit + 1, 1, rest)
                if picked.updates > state.updates:
                    made = picked._replace(picks=state.picks + 1)
                    state = made if visit < stop else state.skipping_to(stop)
                    continue
            if after > state.updates:
                room = min(room, after - state.updates)
            if room and state.visit < limit:
                state = move(state, min(stop, limit), room, rest)
            else:  # at a limit, the run goes on only to look for a mistake
                state = move(state, stop, 0, rest)
        return state

    def settled(self, state: State) -> State:
        """The state that `walk` last gave, with its exact weights. Only then has it a Line."""
        if self._units.is_settled(state.weights):
            return state
        return state._replace(weights=self._ledger.settled())

    def point_at(self, visit: int) -> int:
        position = visit % self._count
        return position if self._order is None else int(self._order_at(visit)[position])

    def _visit(self, state: State, stop: int, room: int, trail: Floats) -> State:
        """Make up to `room` updates. With no room, a mistake ends the run."""
        units, problem, weights = self._units, self._problem, state.weights
        log = np.empty((min(room, stop - state.visit), 2), np.int64)
        sums = None if state.sums is None else state.sums.copy()
        cursor, made, known = (state.visit, state.last_visit, state.skipped), 0, math.nan
        while True:
            w = weights.w.copy()
            why, cursor, more, b, drift = self._run_loop(
                (w, *weights[1:3]), sums, cursor, stop, known, log[made:], trail[made:]
            )
            if more:
                weights = self._record(weights, log[made : made + more], Weights(w, b, drift))
            made += more
            if why != loop.CLOSE_CALL:
                break
            weights = self.settled(state._replace(weights=weights)).weights
            point, margin = self.point_at(cursor[0]), as_typed(self._training.margin)
            beyond = units.line(weights).score(problem, point) - int(problem.y[point]) * margin
            known = float((beyond > 0) - (beyond < 0))
        state = state._replace(weights=weights, sums=sums, updates=state.updates + made)
        return self._moved(state, why, cursor, log[:made])

    def _record(self, before: Weights, log: Indices, after: Weights) -> Weights:
        if isinstance(self._units, ExactUnits) and after.drift:
            if self._units.is_settled(before):
                self._ledger = Ledger(self._units, before)
            self._ledger.add(log)
        return after

    def _visit_in_batch(self, state: State, stop: int, room: int, trail: Floats) -> State:
        """The line stands still for a pass, and then takes all of its steps at once."""
        units, start = self._units, state.visit - state.visit % self._count
        if stop < (end := start + self._count):
            return state._replace(visit=stop)
        line = units.line(state.weights)
        rows = np.flatnonzero(line.within_margin(self._problem, self._training.margin))
        ages = np.full(len(rows), loop.age_at(self.schedule, start, 0, self._count))
        log = np.column_stack([rows, ages])
        if not len(rows) or not room:
            why = loop.MISTAKE_LEFT if len(rows) else loop.CLEAN_PASS
            return self._moved(state, why, (end, state.last_visit, 0), log[:0])
        weights = units.after_batch(state.weights, log)
        if len(trail):
            trail[:1] = units.trail_of([weights])
        state = state._replace(weights=weights, updates=state.updates + 1)
        return self._moved(state, loop.PAUSED, (end, end - 1, 0), log)

    def _moved(self, state: State, why: int, cursor: tuple[int, int, int], log: Indices) -> State:
        counts, status = (
            state.counts,
            Status.CONVERGED if why == loop.CLEAN_PASS else Status.RUNNING,
        )
        if why == loop.MISTAKE_LEFT:
            full = state.updates == self._training.max_updates
            status = Status.UPDATE_LIMIT if full else Status.PASS_LIMIT
        if counts is not None:
            steps: Any = (
                list(map(self._units.decay, log[:, 1].tolist())) if counts.dtype == object else 1
            )
            np.add.at(counts := counts.copy(), log[:, 0], steps)
        visit, last, skipped = cursor
        point = int(log[-1, 0]) if len(log) else state.last_point
        moved = (visit, skipped, state.updates, last, point, state.picks, status)
        return State(state.weights, counts, state.sums, *moved)

    def _run_loop(self, weights: Any, *arguments: Any) -> Any:
        fixed = (self._units.precision, self.schedule)
        if self.compiled:
            operands = self._units.operands
            return visit_points(operands, *fixed, self._order, weights, *arguments, kind=self._kind)
        # Python reads lists and memory views several times as fast as arrays.
        order, w, *views = (
            each.data if isinstance(each, np.ndarray) else each
            for each in (self._order, weights[0], *arguments)
        )
        return visit_points.plain(self._lists, *fixed, order, (w, *weights[1:]), *views)

    @cached_property
    def _lists(self) -> Operands:
        scored, added, y = (each.tolist() for each in self._units.operands[:3])
        return self._units.operands._replace(scored=scored, added=added, y=y)

    def _next_visit_to(self, point: int, earliest: int) -> int:
        start = earliest - earliest % self._count
        visits = (first + self._position(point, first) for first in (start, start + self._count))
        return next(visit for visit in visits if visit >= earliest)

    def _position(self, point: int, visit: int) -> int:
        return point if self._order is None else int(np.argmax(self._order_at(visit) == point))

    def _order_at(self, visit: int) -> Indices:
        order: Any = self._order
        arguments = (self.schedule.seed, 1 + visit // self._count * self.schedule.reshuffles)
        if self._count > FEW_VALUES:
            _shuffle(order, *arguments)
        else:
            shuffle(order.data, *arguments)
        return order[:-1]
