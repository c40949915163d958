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
from perceptron_gui.learning.loop import Operands, visit_points
from perceptron_gui.learning.order import shuffle
from perceptron_gui.learning.points import Floats, Indices, Problem
from perceptron_gui.learning.settings import Arithmetic, Form, Order, Training

UNLIMITED = 2**62
NO_TRAIL = np.empty((0, 0))
_shuffle = Loop(shuffle)


class Status(StrEnum):
    RUNNING = "running"
    CONVERGED = "converged"
    PASS_LIMIT = "pass-limit"


class State(NamedTuple):
    """One moment of a run. Visits count from 0, on through all the passes. Never changed."""

    weights: Weights
    counts: Indices | None = None  # α/η, in the dual form
    sums: Floats | None = None  # the dual form's Σ αⱼyⱼGⱼᵢ, in floats
    visit: int = 0  # the next to make
    updates: int = 0
    last_visit: int = -1  # of the latest update
    last_point: int = -1
    picks: int = 0  # how many hand picks have been made
    status: Status = Status.RUNNING


class Walker:
    """It keeps the current pass's order, so each thread needs a Walker of its own."""

    def __init__(self, problem: Problem, training: Training, units: FloatUnits) -> None:
        self._problem, self._training, self._units = problem, training, units
        self._count = len(problem)
        shuffled = training.order == Order.SHUFFLED
        self._order = np.zeros(self._count + 1, np.int32) if shuffled else None
        # In exact arithmetic the dual form's sums equal w·x, which is quicker to find.
        self._has_sums = training.form == Form.DUAL and training.arithmetic == Arithmetic.FLOAT
        self._kind = (problem.x.shape[1] == 2, shuffled, self._has_sums, problem.x.flags.writeable)
        self.compiled = problem.x.size > (FEW_VALUES // 32 if self._has_sums else FEW_VALUES)
        self.compiled |= self.is_ready

    @property
    def is_ready(self) -> bool:
        """Whether the compiled loop would start at once."""
        return visit_points.is_compiled(self._kind)

    def first_state(self) -> State:
        counts = np.zeros(self._count, np.int64) if self._training.form == Form.DUAL else None
        return State(self._units.start, counts, np.zeros(self._count) if self._has_sums else None)

    def walk(
        self, state: State, stop: int, until: int = UNLIMITED, trail: Floats = NO_TRAIL
    ) -> State:
        """The state at visit `stop`, or just after update `until`, or where the run ends."""
        picks, first = self._training.picks, state.updates
        limit = self._training.max_passes * self._count
        while state.visit < stop and state.updates < until and state.status == Status.RUNNING:
            pick = picks[state.picks] if state.picks < len(picks) else None
            rest = trail[state.updates - first :]
            if pick and pick.after == state.updates and 0 <= pick.point < self._count:
                visit = self._next_visit_to(pick.point, state.last_visit + 1)
                picked = self._visit(state._replace(visit=visit), visit + 1, 1, rest)
                if picked.updates > state.updates:
                    state = picked._replace(picks=state.picks + 1)
                    continue
            room = min(until, pick.after if pick and pick.after > state.updates else until)
            if state.visit < limit:
                state = self._visit(state, min(stop, limit), room - state.updates, rest)
            else:  # one more pass only looks for a mistake
                state = self._visit(state, stop, 0, rest)
        return state

    def _visit(self, state: State, stop: int, room: int, trail: Floats) -> State:
        """Make up to `room` updates. With no room, a mistake ends the run."""
        units, before, (w, b, drift, _exact) = self._units, state.weights, state.weights
        updated = np.empty(min(room, stop - state.visit), np.int32)
        w, sums = w.copy(), None if state.sums is None else state.sums.copy()
        visit, last, made, settled, known = state.visit, state.last_visit, 0, 0, math.nan
        while True:
            arguments = (self._order, self._training.seed, w, b, sums, drift, (last, visit, stop))
            why, visit, last, more, b, drift = self._run_loop(
                *arguments, known, updated[made:], trail[made:]
            )
            made += more
            weights = units.settled(before, updated[settled:made], Weights(w, b, drift))
            if why != loop.CLOSE_CALL:
                break
            score = units.line(weights).score(self._problem, self._point_at(visit))
            known, before, settled = float((score > 0) - (score < 0)), weights, made
            w, b, drift = weights.w.copy(), weights.b, weights.drift
        counts, point = state.counts, int(updated[made - 1]) if made else state.last_point
        if counts is not None:
            counts = counts + np.bincount(updated[:made], minlength=self._count)
        status = _ENDINGS.get(why, Status.RUNNING)
        updates = state.updates + made
        return State(weights, counts, sums, visit, updates, last, point, state.picks, status)

    def _run_loop(self, *arguments: Any) -> Any:
        operands, precision = self._units.operands, self._units.precision
        if self.compiled:
            return visit_points(operands, precision, *arguments, kind=self._kind)
        # Python reads lists and memory views several times as fast as arrays.
        views = (each.data if isinstance(each, np.ndarray) else each for each in arguments)
        return visit_points.plain(self._lists, precision, *views)

    @cached_property
    def _lists(self) -> Operands:
        scored, added, y, eta, one = self._units.operands
        return Operands(scored.tolist(), added.tolist(), y.tolist(), eta, one)

    def _next_visit_to(self, point: int, earliest: int) -> int:
        start = earliest - earliest % self._count
        visits = (first + self._position(point, first) for first in (start, start + self._count))
        return next(visit for visit in visits if visit >= earliest)

    def _position(self, point: int, start: int) -> int:
        if self._order is None:
            return point
        arguments = (self._training.seed, start // self._count + 1)
        if self._count > FEW_VALUES:
            _shuffle(self._order, *arguments)
        else:
            shuffle(self._order.data, *arguments)
        return int(np.argmax(self._order[:-1] == point))

    def _point_at(self, visit: int) -> int:
        """Within the pass that the loop was last in."""
        position = visit % self._count
        return position if self._order is None else int(self._order[position])


_ENDINGS = {loop.CLEAN_PASS: Status.CONVERGED, loop.MISTAKE_LEFT: Status.PASS_LIMIT}
