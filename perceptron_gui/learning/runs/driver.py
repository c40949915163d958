"""Runs the loop from a State, plain or compiled, and settles its close calls."""

import math
from functools import cached_property
from typing import Any

import numpy as np

from perceptron_gui.learning.decimals import FEW_VALUES
from perceptron_gui.learning.loops import loop
from perceptron_gui.learning.loops.compensated import COMPENSATED, round_off
from perceptron_gui.learning.loops.compiled import Loop
from perceptron_gui.learning.loops.loop import Held, Operands, Schedule, loop_for
from perceptron_gui.learning.loops.order import blank_order, draw, shuffle
from perceptron_gui.learning.loops.screening import Room
from perceptron_gui.learning.points import Floats, Indices
from perceptron_gui.learning.runs.state import State
from perceptron_gui.learning.settings import Decay, Order
from perceptron_gui.learning.units.floats import FloatUnits, Weights
from perceptron_gui.learning.units.totals import Steps, Totals
from perceptron_gui.turns import TURNS

NO_TRAIL = np.empty((0, 0))
MANY_CLOSE_CALLS = 32  # so many take a few milliseconds, and the Driver pauses after them
_shuffle, _draw = Loop(shuffle), Loop(draw)


class Driver:
    """It keeps the current pass's order, so each thread needs a Driver of its own.

    It goes on from any settled state, or from the last that it gave.
    """

    # The last weights that were known exactly, and the updates since.
    _anchor: tuple[Weights, ...]
    _since: Totals

    def __init__(self, units: FloatUnits) -> None:
        problem, training, order = units.problem, units.training, units.training.order
        self._units, self._count, self._loop = units, len(problem), loop_for(units.learner)
        self._operands = units.arrays
        self._order = blank_order(self._count) if order.is_random else None
        decays = (training.decay == Decay.PASS, training.decay == Decay.VISIT)
        self._schedule = Schedule(
            training.seed, order != Order.SHUFFLED_ONCE, order.restarts, *decays
        )
        x, rough = units.operands.scored, units.arrays.rough
        self._kind = (x.shape[1] == 2, order.is_random, x.flags.writeable, rough is x)
        few = FEW_VALUES // (16 if units.keeps_sums else problem.vectors)
        self.compiled = x.size > few or self.is_ready

    @property
    def is_ready(self) -> bool:
        """Whether the compiled loop would start at once."""
        return self._loop.is_compiled(self._kind)

    @property
    def compensates(self) -> bool:
        return self._operands.rests is not None

    def compensate(self) -> None:
        """Turn, if it can, to the dearer loop that has fewer close calls."""
        if not self.compensates and (rests := self._units.rests) is not None:
            self._loop, self._operands = loop_for(COMPENSATED), self._operands._replace(rests=rests)
            vars(self).pop("_lists", None)

    def run(
        self, state: State, stop: int, room: int, trail: Floats = NO_TRAIL, still: bool = False
    ) -> tuple[int, State, Steps]:
        """Up to `room` updates. If `still`, they are listed and none is made."""
        units, vectors, made = self._units, len(state.weights), 0
        log, sizes = np.empty((room, 3), np.int64), np.empty((room + 1) * vectors)
        known = np.full(vectors, math.nan)
        while True:
            cursor, spare = (state.visit, state.last_visit, state.skipped), sizes[made * vectors :]
            why, (visit, last, skipped), more, held = self._run_loop(
                self._held(state), still, cursor, stop, known, log[made:], spare, trail[made:]
            )
            state = state._replace(visit=visit, last_visit=last, skipped=skipped)
            steps = Steps(units, log[made : made + more], spare)
            if more and not still:
                state = self._holding(state, held, steps)
            if why != loop.CLOSE_CALL:
                return why, state, Steps(units, log[: made + more], sizes) if made else steps
            made += more
            TURNS.give_way()
            state = self.settled(state)._replace(close_calls=state.close_calls + 1)
            if not state.close_calls % MANY_CLOSE_CALLS and not still:
                stop = visit + 1
            point = self.point_at(visit)
            known[:] = units.steps(state.classifier(units).scores_at(units.problem, point), point)

    def run_anew(self, operands: Operands, seed: int, held: Held, *arguments: Any) -> Any:
        """The compiled loop itself, on other points of the same shape and in the same units."""
        if self._order is not None:
            self._order[-1] = 0
        fixed = self._units.precision, Schedule(seed, *self._schedule[1:]), self._order
        return self._loop(operands, *fixed, held, *arguments, kind=self._kind)

    def settled(self, state: State) -> State:
        """The state that it last gave, with its exact weights. Only then can that classify."""
        if self._units.is_settled(state.weights):
            return state
        return state._replace(weights=self._units.plus(self._anchor, self._since.sum()))

    def age_at(self, visit: int, skipped: int) -> int:
        return loop.age_at(self._schedule, visit, skipped, self._count)

    def point_at(self, visit: int) -> int:
        position = visit % self._count
        return (
            position if self._order is None else int(self._order_at(visit, position + 1)[position])
        )

    def next_visit_to(self, point: int, earliest: int) -> int:
        start = earliest - earliest % self._count
        visits = (first + self._position(point, first) for first in (start, start + self._count))
        return next(visit for visit in visits if visit >= earliest)

    def _held(self, state: State) -> Held:
        weights, drift = state.weights, max(each.drift for each in state.weights)
        if self._units.stacked:
            w, b = np.array([each.w for each in weights]), np.array([each.b for each in weights])
            return w, b, drift, drift, Room.beside(w, self._units.arrays.rough)
        held = self._units.with_rest(weights[0]) if self.compensates else weights[0]
        spare = held.rest if self.compensates else state.sums
        spare = np.zeros_like(held.w) if spare is None else spare.copy()
        return held.w.copy(), held.b, held.drift, held.drift, spare

    def _holding(self, state: State, held: Held, steps: Steps) -> State:
        (w, b, drift, _error, spare), units = held, self._units
        if (rest := np.asarray(spare) if self.compensates else None) is not None:
            round_off(w, rest)
        vectors = zip(w, b, strict=True) if units.stacked else [(w, b)]
        weights = tuple(Weights(np.asarray(w), float(b), drift, rest=rest) for w, b in vectors)
        if not units.is_settled(weights):
            if units.is_settled(state.weights):
                self._anchor, self._since = state.weights, Totals(units.problem)
            self._since.add(steps.sum())
        if state.counts is not None:
            state = state.counting(units, steps.sum())
        sums = None if state.sums is None else np.asarray(spare)
        return state._replace(weights=weights, sums=sums)

    def _run_loop(self, held: Held, still: bool, *arguments: Any) -> Any:
        operands = self._operands if self.compiled else self._lists
        precision = self._units.precision
        if still:
            operands = operands._replace(eta=0.0)
            if precision.close_calls == loop.EXACT:  # or every score at w = 0 would be a close call
                precision = precision._replace(growth=0.0, growth_of_w=0.0)
        fixed = operands, precision, self._schedule
        if self.compiled:
            return self._loop(*fixed, self._order, held, *arguments, kind=self._kind)
        # Python reads lists and memory views several times as fast as arrays.
        order, *views = (
            each.data if isinstance(each, np.ndarray) else each
            for each in (self._order, *arguments)
        )
        *numbers, spare = _as_lists(held)
        spare = Room(*_as_lists(spare)) if isinstance(spare, Room) else spare
        return self._loop.plain(*fixed, order, (*numbers, spare), *views)

    @cached_property
    def _lists(self) -> Operands:
        operands = Operands(*_as_lists(self._operands._replace(rough=None)))
        return operands._replace(rough=operands.scored)

    def _position(self, point: int, visit: int) -> int:
        return (
            point
            if self._order is None
            else int(np.argmax(self._order_at(visit, self._count) == point))
        )

    def _order_at(self, visit: int, wanted: int) -> Indices:
        """Right in at least its first `wanted` places."""
        order: Any = self._order
        arguments = [self._schedule.seed, 1 + visit // self._count * self._schedule.reshuffles]
        arrange = _shuffle
        if self._schedule.restarts:
            arrange, arguments = _draw, [*arguments, wanted]
        if self._count > FEW_VALUES:
            arrange(order, *arguments)
        else:
            arrange.plain(order.data, *arguments)
        return order[:-2]


def _as_lists(values: tuple[Any, ...]) -> list[Any]:
    return [each.tolist() if isinstance(each, np.ndarray) else each for each in values]
