"""The one training loop: visit the points in turn, and apply the rule to each.

It computes in floats, and knows a bound on the error of its scores. A score farther from 0 than
that has the right sign. A nearer one is a close call, which each arithmetic settles its own way.
"""

from typing import Any, NamedTuple

import numpy as np

from perceptron_gui.learning import rule
from perceptron_gui.learning.compiled import Loop, inlined
from perceptron_gui.learning.order import shuffle

score, is_mistake = inlined(rule.score), inlined(rule.is_mistake)
update, update_dual = inlined(rule.update), inlined(rule.update_dual)
decayed = inlined(rule.decayed)
quick_score = inlined(rule.score, any_order=True)

# A close call is: left to the caller's fractions; summed again in order; counted as 0.
EXACT, FLOAT, ROUNDED = range(3)
# Why the loop returned.
PAUSED, MISTAKE_LEFT, CLEAN_PASS, CLOSE_CALL = range(4)
EPSILON = 2.0**-52
_UPDATES_PER_BOUND = 32
_INDEX = 2**63 - 1
_LOOK_AHEAD = 8
_LOWEST_BIT = np.array([(bits & -bits).bit_length() - 1 for bits in range(2**_LOOK_AHEAD)])


class Operands(NamedTuple):
    """Point i is scored as scored[i], and an update adds added[i]. They differ only in units."""

    scored: Any
    added: Any
    y: Any
    eta: float
    one: float
    margin: float
    tie: int  # on the margin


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


@inlined
def score_size(w: Any, b: float, largest: Any) -> float:
    size = abs(b)
    for j in range(len(largest)):
        size += abs(w[j]) * largest[j]
    return size


@inlined
def error_bound(precision: Precision, w: Any, b: float, drift: float, spare: float = 0.0) -> float:
    """`drift` bounds how far the error in the weights can move a score."""
    size = score_size(w, b, precision.largest) + spare
    return drift + (precision.relative * size if drift or size >= precision.exact_scores else 0.0)


@inlined
def _allow_for_updates(precision: Precision, w: Any, b: float, drift: float) -> tuple[float, float]:
    """The drift and the error bound that hold throughout the next few updates."""
    spare = _UPDATES_PER_BOUND * precision.growth
    size = score_size(w, b, precision.largest) + spare
    if precision.close_calls == EXACT and (drift or size >= precision.exact_weights):
        drift += _UPDATES_PER_BOUND * EPSILON * (size + 2 * precision.growth)
    return drift, error_bound(precision, w, b, drift, spare)


@inlined
def _point_at(order: Any, position: int) -> int:
    # The mask tells the compiler that no index is negative.
    return (position if order is None else order[position & _INDEX]) & _INDEX


@inlined
def _next_suspect(
    x: Any, y: Any, order: Any, at: int, end: int, w: Any, b: float, clear: float, erratic: bool
) -> int:
    """The first position from `at` on where y(w·x + b) is not above `clear`, or else `end`."""
    # Where mistakes are erratic, scoring several points without a branch beats mispredicting one.
    while erratic and at + _LOOK_AHEAD <= end:
        suspects = 0
        for ahead in range(_LOOK_AHEAD):
            i = _point_at(order, at + ahead)
            suspects |= (y[i] * quick_score(w, b, x[i]) <= clear) << ahead
        if suspects:
            return at + int(_LOWEST_BIT[suspects & 255])
        at += _LOOK_AHEAD
    for position in range(at, end):
        i = _point_at(order, position)
        if y[i] * quick_score(w, b, x[i]) <= clear:
            return position
    return end


@inlined
def age_at(schedule: Schedule, visit: int, skipped: int, count: int) -> int:
    """How many finished passes or visits the rate has decayed by."""
    return (
        visit // count if schedule.decays_by_pass else (visit - skipped) * schedule.decays_by_visit
    )


@Loop
def visit_points(
    operands: Operands,
    precision: Precision,
    schedule: Schedule,
    order: Any,  # None for file order
    weights: tuple[Any, float, float],  # w, b and their drift
    sums: Any,  # None in the primal form
    cursor: tuple[int, int, int],  # the next visit, the last that updated, how many were skipped
    stop: int,
    known: float,  # if the first visit was a close call, the exact sign of s − yM
    log: Any,  # receives the point and the age of each update, until it is full
    trail: Any,  # unless empty, receives w, b and the error bound after each update
) -> tuple[int, tuple[int, int, int], int, float, float]:
    """Returns why it stopped, the new cursor, how many updates it made, b and the drift."""
    scored, added, y, rate, one, margin, tie = operands
    (w, b, drift), (first, last, skipped), count, made = weights, cursor, len(y), 0
    features = len(precision.largest)  # where this is a constant, the check unrolls the sums
    if len(scored[0]) != features or len(added[0]) != features or len(w) != features:
        raise AssertionError
    look_ahead = features == 2 and (order is not None or count > 2**14)
    error, following = error_bound(precision, w, b, drift), stop
    for start in range(first - first % count, stop, count):
        if last < start - count:
            return CLEAN_PASS, (start, last, skipped), made, b, drift
        if order is not None:
            shuffle(order, schedule.seed, 1 + start // count * schedule.reshuffles)
        position, end = max(first - start, 0), min(stop - start, count)
        while position < end:
            if sums is None:
                erratic, clear = look_ahead and start + position - last < 64, margin + error
                position = _next_suspect(scored, y, order, position, end, w, b, clear, erratic)
                if position == end:
                    break
            i = _point_at(order, position)
            visit, position = start + position, position + 1
            s = (quick_score(w, b, scored[i]) if sums is None else sums[i] + b) - y[i] * margin
            if sums is None and abs(s) < error and abs(s) < error_bound(precision, w, b, drift):
                if precision.close_calls == FLOAT:
                    s = score(w, b, scored[i]) - y[i] * margin
                elif precision.close_calls == ROUNDED:
                    s = 0.0
                elif visit == first and not np.isnan(known):
                    s = known
                else:
                    return CLOSE_CALL, (visit, last, skipped), made, b, drift
            if not is_mistake(y[i], s, tie):
                continue
            if not len(log):
                return MISTAKE_LEFT, (visit, last, skipped), made, b, drift
            if made % _UPDATES_PER_BOUND == 0:
                drift, error = _allow_for_updates(precision, w, b, drift)

            age = age_at(schedule, visit, skipped, count)
            eta = decayed(rate, age)
            b = update(w, b, added[i], y[i], eta, one)
            if sums is not None:
                update_dual(sums, added, i, y[i], eta)

            if len(trail):
                for j in range(len(w)):
                    trail[made, j] = w[j]
                trail[made, len(w)] = b
                trail[made, len(w) + 1] = error_bound(precision, w, b, drift)
            log[made, 0], log[made, 1], last, made = i, age, visit, made + 1
            if schedule.restarts:
                skipped, position = skipped + count - position, count
                following = max(stop, start + count)
            if made == len(log):
                return PAUSED, (start + position, last, skipped), made, b, drift
    return PAUSED, (following, last, skipped), made, b, drift
