"""The one training loop: visit the points in turn, and apply a rule to each.

It computes in floats, and knows a bound on the error of its scores. A score farther from 0 than
that has the right sign. A nearer one is a close call, which each arithmetic settles its own way.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from perceptron_gui.learning import rule
from perceptron_gui.learning.loops.compiled import Loop, inlined
from perceptron_gui.learning.loops.order import draw, shuffle

score, is_mistake = inlined(rule.score), inlined(rule.is_mistake)
update, decayed = inlined(rule.update), inlined(rule.decayed)
quick_score = inlined(rule.score, any_order=True)

# A close call is: left to the caller's fractions; summed again in order; counted as 0.
EXACT, FLOAT, ROUNDED = range(3)
# What a point calls for, and why the loop returned.
NO_UPDATE, UPDATE, CLOSE_CALL, DIVERGED, PAUSED, CLEAN_PASS = range(6)
EPSILON = 2.0**-52
INDEX = 2**63 - 1  # as a mask, it tells the compiler that no index is negative
_OFTEN = 6  # a sweep pays if one visit in so many makes an update
_LEARNT_VISITS = 2**13  # a processor learns to predict the mistakes of a pass that is no longer

# w, b, a bound on their drift, a bound on a score's error, and whatever else the Learner keeps.
type Held = tuple[Any, Any, float, float, Any]


class Operands(NamedTuple):
    """Point i is scored as scored[i], and an update adds added[i]. They differ only in units."""

    scored: Any
    added: Any
    y: Any
    eta: float
    one: float
    margin: float
    tie: int  # on the margin
    losers: int  # see other_rules.py
    low: float  # Adaline's lower target
    kernel: tuple[float, float, int] = (1.0, 0.0, 1)  # γ, c and the degree; Gaussian if that is 0
    rough: Any = None  # `scored`, for screening.py
    rests: Any = None  # what `added` lacks of the typed values, for compensated.py


class Schedule(NamedTuple):
    seed: int
    reshuffles: bool  # for each pass
    restarts: bool  # an update ends its pass
    decays_by_pass: bool
    decays_by_visit: bool


class Precision(NamedTuple):
    """What bounds the error of a score. Its size is Σ|wⱼ|·largest[j] + |b|."""

    close_calls: int
    largest: Any  # for two features a tuple, whose length the compiler knows
    relative: float  # error for each unit of size
    growth: float  # the most that one update adds to the size
    exact_scores: float = 0.0  # below this size, scores are whole numbers that floats hold
    exact_weights: float = 0.0  # and below this, so are the weights
    exact_bias: float = 0.0  # and below this, b at least
    growth_of_w: float = 0.0  # the part of `growth` that is then rounded
    span: int = 256  # for how many updates a bound holds; a power of 2


class Learner(NamedTuple):
    """A rule and its kind of weights, as the loop uses them."""

    name: str
    next_suspect: Callable[..., int]  # passes over points that surely call for nothing
    judge: Callable[..., int]  # what a point calls for
    apply: Callable[..., Held]  # makes the update
    bound: Callable[..., Held]  # bounds the error throughout the next few updates
    record: Callable[..., None]  # writes each vector's w and b, and then the error bound
    sweep: Any = None  # goes faster where mistakes are many and erratic; see sweep.py


@inlined
def score_size(w: Any, b: float, largest: Any) -> float:
    size = abs(b)
    for j in range(len(largest)):
        size += abs(w[j] * largest[j])
    return size


@inlined
def error_bound(precision: Precision, size: float, drift: float) -> float:
    """`drift` bounds how far the error in the weights can move a score."""
    return drift + (precision.relative * size if drift or size >= precision.exact_scores else 0.0)


@inlined
def allow_for_updates(
    precision: Precision, w: float, b: float, drift: float
) -> tuple[float, float]:
    """From the sizes of w and b, a drift and an error bound for the next few updates."""
    size = w + b + precision.span * precision.growth
    if precision.close_calls == EXACT and (drift or size >= precision.exact_weights):
        rounded = size + 2 * precision.growth
        if size < precision.exact_bias:
            rounded = w + (precision.span + 2) * precision.growth_of_w
        drift += precision.span * EPSILON * rounded
    return drift, error_bound(precision, size, drift)


@inlined
def point_at(order: Any, position: int) -> int:
    return (position if order is None else order[position & INDEX]) & INDEX


@inlined
def every_point(
    operands: Operands, precision: Precision, held: Held, order: Any, at: int, end: int
) -> int:
    return at


@inlined
def age_at(schedule: Schedule, visit: int, skipped: int, count: int) -> int:
    """How many finished passes or visits the rate has decayed by."""
    return (
        visit // count if schedule.decays_by_pass else (visit - skipped) * schedule.decays_by_visit
    )


@cache
def loop_for(learner: Learner) -> Loop:
    name, next_suspect, judge, apply, bound, record, sweep = learner
    sweeps = sweep is not None

    def visit_points(
        operands: Operands,
        precision: Precision,
        schedule: Schedule,
        order: Any,  # None for file order
        held: Held,
        cursor: tuple[int, int, int],  # the next visit, the last that updated, how many skipped
        stop: int,
        known: Any,  # if the first visit was a close call, its step for each vector; else NaN
        log: Any,  # receives each update's point, age and number of earlier visits, until full
        sizes: Any,  # has room for the steps of those updates and one more
        trail: Any,  # unless empty, receives the record of each update
    ) -> tuple[int, tuple[int, int, int], int, Held]:
        """Returns why it stopped, the new cursor, how many updates it made, and the weights."""
        (first, last, skipped), count, made = cursor, len(operands.y), 0
        held, following, vectors = bound(operands, precision, held), stop, len(known)
        erratic = len(precision.largest) == 2 and (order is not None or count > _LEARNT_VISITS)
        erratic &= not (schedule.restarts or len(trail))
        fixed = operands, precision, schedule
        for start in range(first - first % count, stop, count):
            if last < start - count:
                return CLEAN_PASS, (start, last, skipped), made, held
            pass_number = 0 if order is None else 1 + start // count * schedule.reshuffles
            if order is not None and not schedule.restarts:
                shuffle(order, schedule.seed, pass_number)
            position, end = max(first - start, 0), min(stop - start, count)
            while position < end:
                if sweeps and erratic and _OFTEN * (made - 8) > start + position - first:
                    # The update that fills the log or needs a new bound is left for below.
                    room = log[made : min(made | (precision.span - 1), len(log) - 1)]
                    stretch = start, skipped, position, end
                    position, more, held = sweep(apply, fixed, order, held, stretch, room)
                    made, last = made + more, log[made + more - 1, 2] + skipped
                ready = end
                if order is not None and schedule.restarts:  # a Learner may look ahead
                    ready = min(end, draw(order, schedule.seed, pass_number, (position | 7) + 1))
                position = next_suspect(operands, precision, held, order, position, ready)
                if position == ready:
                    continue
                i, steps = point_at(order, position), sizes[made * vectors : (made + 1) * vectors]
                visit, position = start + position, position + 1
                call = judge(operands, precision, held, i, steps)
                if call == CLOSE_CALL and visit == first and not np.isnan(known[0]):
                    call = NO_UPDATE
                    for k in range(vectors):
                        steps[k], call = known[k], UPDATE if known[k] else call
                if call == NO_UPDATE:
                    continue
                if call != UPDATE or not len(log):
                    return call, (visit, last, skipped), made, held

                age = age_at(schedule, visit, skipped, count)
                held = apply(operands, precision, held, i, steps, decayed(operands.eta, age))

                if len(trail):
                    record(precision, held, trail, made)
                log[made, 0], log[made, 1], log[made, 2] = i, age, visit - skipped
                last, made = visit, made + 1
                if schedule.restarts:
                    skipped, position = skipped + count - position, count
                    following = max(stop, start + count)
                if made == len(log):
                    return PAUSED, (start + position, last, skipped), made, held
                if not made & (precision.span - 1):
                    held = bound(operands, precision, held)
        return PAUSED, (following, last, skipped), made, held

    return Loop(visit_points, name)
