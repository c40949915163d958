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
    x: Any, y: Any, order: Any, at: int, end: int, w: Any, b: float, error: float, erratic: bool
) -> int:
    """The first position from `at` on whose point is not clearly right, or `end`."""
    # Where mistakes are erratic, scoring several points without a branch beats mispredicting one.
    while erratic and at + _LOOK_AHEAD <= end:
        suspects = 0
        for ahead in range(_LOOK_AHEAD):
            i = _point_at(order, at + ahead)
            suspects |= (y[i] * quick_score(w, b, x[i]) <= error) << ahead
        if suspects:
            return at + int(_LOWEST_BIT[suspects & 255])
        at += _LOOK_AHEAD
    for position in range(at, end):
        i = _point_at(order, position)
        if y[i] * quick_score(w, b, x[i]) <= error:
            return position
    return end


@Loop
def visit_points(
    operands: Operands,
    precision: Precision,
    order: Any,  # None for file order
    seed: int,
    w: Any,
    b: float,
    sums: Any,  # None in the primal form
    drift: float,
    visits: tuple[int, int, int],  # the last that updated; the first to make; where to stop
    known: float,  # the exact sign of the first visit's score, if it was a close call
    updated: Any,  # receives the point of each update, until it is full
    trail: Any,  # unless empty, receives w, b and the error bound after each update
) -> tuple[int, int, int, int, float, float]:
    """Returns why it stopped, the next visit, the last that updated, the updates made, b, drift."""
    scored, added, y, eta, one = operands
    (last, first, stop), count, made = visits, len(y), 0
    features = len(precision.largest)  # where this is a constant, the assertion unrolls the sums
    assert len(scored[0]) == features and len(added[0]) == features and len(w) == features
    look_ahead = features == 2 and (order is not None or count > 2**14)
    error = error_bound(precision, w, b, drift)
    for start in range(first - first % count, stop, count):
        if last < start - count:
            return CLEAN_PASS, start, last, made, b, drift
        if order is not None:
            shuffle(order, seed, start // count + 1)
        position, end = max(first - start, 0), min(stop - start, count)
        while position < end:
            if sums is None:
                erratic = look_ahead and start + position - last < 64
                position = _next_suspect(scored, y, order, position, end, w, b, error, erratic)
                if position == end:
                    break
            i = _point_at(order, position)
            visit, position = start + position, position + 1
            s = quick_score(w, b, scored[i]) if sums is None else sums[i] + b
            if sums is None and abs(s) < error and abs(s) < error_bound(precision, w, b, drift):
                if precision.close_calls == FLOAT:
                    s = score(w, b, scored[i])
                elif precision.close_calls == ROUNDED:
                    s = 0.0
                elif visit == first and not np.isnan(known):
                    s = known
                else:
                    return CLOSE_CALL, visit, last, made, b, drift
            if not is_mistake(y[i], s):
                continue
            if not len(updated):
                return MISTAKE_LEFT, visit, last, made, b, drift
            if made % _UPDATES_PER_BOUND == 0:
                drift, error = _allow_for_updates(precision, w, b, drift)

            b = update(w, b, added[i], y[i], eta, one)
            if sums is not None:
                update_dual(sums, added, i, y[i], eta)

            if len(trail):
                for j in range(len(w)):
                    trail[made, j] = w[j]
                trail[made, len(w)] = b
                trail[made, len(w) + 1] = error_bound(precision, w, b, drift)
            updated[made], last, made = i, visit, made + 1
            if made == len(updated):
                return PAUSED, visit + 1, last, made, b, drift
    return PAUSED, stop, last, made, b, drift
