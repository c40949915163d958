"""The primal Learner, made to carry its rounding error forward so that the weights hardly drift.

It is for columns of very unlike sizes. There the largest term of a score often cancels, and
the usual bound on the drift would make a close call of all that is left. The true weights are
w + rest, and the drift bounds the error of that sum.
"""

from typing import Any

from perceptron_gui.learning.classifiers.classifier import TINY
from perceptron_gui.learning.long_sums import REST_ERROR
from perceptron_gui.learning.loops.compiled import inlined
from perceptron_gui.learning.loops.loop import (
    EPSILON,
    Held,
    Operands,
    Precision,
    error_bound,
    score_size,
)
from perceptron_gui.learning.loops.one_vector import PRIMAL

judge, apply, bound, record = PRIMAL.judge, PRIMAL.apply, PRIMAL.bound, PRIMAL.record


@inlined
def _lost(a: float, b: float) -> float:
    """Exactly what rounding takes from a + b (Knuth's TwoSum)."""
    from_b = (a + b) - a
    return (a - ((a + b) - from_b)) + (b - from_b)


@inlined
def round_off(w: Any, rest: Any) -> None:
    """Make w the floats nearest to w + rest. Only then does the drift bound its error."""
    for j in range(len(w)):
        w[j], rest[j] = w[j] + rest[j], _lost(w[j], rest[j])


@inlined
def _judge(operands: Operands, precision: Precision, held: Held, i: int, steps: Any) -> int:
    """By the point's own size, which is far below the usual where its largest column has a 0."""
    w, b, drift, _error, rest = held
    round_off(w, rest)
    error = error_bound(precision, score_size(w, b, operands.scored[i]), drift)
    return judge(operands, precision, (w, b, drift, error, rest), i, steps)


@inlined
def _apply(
    operands: Operands, precision: Precision, held: Held, i: int, steps: Any, eta: float
) -> Held:
    """η is 1, or 0 to stand still, so each step is exact."""
    w, rest, sign = held[0], held[4], eta * operands.y[i]
    for j in range(len(precision.largest)):
        rest[j] += _lost(w[j], sign * operands.added[i][j]) + sign * operands.rests[i][j]
    return apply(operands, precision, held, i, steps, eta)


@inlined
def _bound(operands: Operands, precision: Precision, held: Held) -> Held:
    """A score leaves out the rest, so its error is bounded as the plain Learner bounds it."""
    round_off(held[0], held[4])
    w, b, _drift, error, rest = bound(operands, precision, held)
    of_w = score_size(w, 0.0, precision.largest) + precision.span * precision.growth_of_w
    of_b = abs(b) + precision.span * operands.eta * operands.one
    each = (REST_ERROR + precision.span * EPSILON**2) * of_w + operands.eta * TINY
    each += EPSILON * of_b * (of_b >= precision.exact_bias)
    return w, b, held[2] + precision.span * each, error + precision.span * each, rest


@inlined
def _record(precision: Precision, held: Held, trail: Any, row: int) -> None:
    round_off(held[0], held[4])
    record(precision, held, trail, row)


COMPENSATED = PRIMAL._replace(
    name="compensated", judge=_judge, apply=_apply, bound=_bound, record=_record
)
