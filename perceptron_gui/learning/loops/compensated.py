"""The primal Learner, made to carry its rounding error forward so that the weights hardly drift.

It is for columns of very unlike sizes. There the largest term of a score often cancels, and
the usual bound on the drift would make a close call of all that is left.
"""

from typing import Any

from perceptron_gui.learning.classifiers.classifier import TINY
from perceptron_gui.learning.long_sums import REST_ERROR
from perceptron_gui.learning.loops.compiled import inlined
from perceptron_gui.learning.loops.loop import EPSILON, Held, Operands, Precision
from perceptron_gui.learning.loops.one_vector import PRIMAL

apply, bound = PRIMAL.apply, PRIMAL.bound


@inlined
def _lost(a: float, b: float) -> float:
    """Exactly what rounding takes from a + b (Knuth's TwoSum)."""
    from_b = (a + b) - a
    return (a - ((a + b) - from_b)) + (b - from_b)


@inlined
def _apply(
    operands: Operands, precision: Precision, held: Held, i: int, steps: Any, eta: float
) -> Held:
    """η is 1, or 0 to stand still, so each step is exact. The drift includes what is carried."""
    (w, b, drift, error, carried), x, sign = held, operands.added[i], eta * operands.y[i]
    drift += 4 * len(w) * EPSILON * drift + abs(_lost(b, sign * operands.one)) + eta * TINY
    for j in range(len(w)):
        owed, lost = carried[j], _lost(w[j], carried[j])
        w[j] += owed
        carried[j] = lost + _lost(w[j], sign * x[j]) + sign * operands.rests[i][j]
        slack = eta * (REST_ERROR * abs(x[j]) + 2.0**-90 * abs(w[j]))
        drift += (abs(carried[j]) - abs(owed) + slack) * precision.largest[j]
    return apply(operands, precision, (w, b, drift, error, carried), i, steps, eta)


@inlined
def _bound(operands: Operands, precision: Precision, held: Held) -> Held:
    w, b, drift, _error, carried = held
    return w, b, drift, bound(operands, precision, held)[3], carried


COMPENSATED = PRIMAL._replace(name="compensated", apply=_apply, bound=_bound)
