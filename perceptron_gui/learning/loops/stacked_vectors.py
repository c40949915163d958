"""The loop's Learners for other_rules.py. Here w has a row, and b an entry, for each vector.

With a kernel, w[k, i] is not a weight but point i's sum Σⱼ αⱼyⱼK(xⱼ, xᵢ).
"""

from typing import Any

from perceptron_gui.learning import other_rules
from perceptron_gui.learning.loops import loop
from perceptron_gui.learning.loops.compiled import inlined
from perceptron_gui.learning.loops.loop import (
    Held,
    Learner,
    Operands,
    Precision,
    quick_score,
    score,
    update,
)
from perceptron_gui.learning.loops.screening import follow, next_suspect, with_error
from perceptron_gui.learning.other_rules import OVR, TOP
from perceptron_gui.learning.settings import LARGEST_VALUE

label_for, top_rival = inlined(other_rules.label_for), inlined(other_rules.top_rival)
multiclass, one_versus_rest = inlined(other_rules.multiclass), inlined(other_rules.one_versus_rest)
adaline, polynomial = inlined(other_rules.adaline), inlined(other_rules.polynomial)
gaussian = inlined(other_rules.gaussian)
squared_distance = inlined(other_rules.squared_distance, any_order=True)
quick_size = inlined(loop.score_size, any_order=True)


@inlined
def _is_close(operands: Operands, scores: Any, label: int, error: float) -> bool:
    """Whether an error this large in each score could change the steps."""
    close, margin = False, operands.margin
    if operands.losers == OVR:
        for k in range(len(scores)):
            close |= abs(scores[k] - label_for(k, label, len(scores)) * margin) < error
        return close
    top = top_rival(scores, label)
    if scores[label] - scores[top] - margin >= 2 * error:
        return False
    for k in range(len(scores)):
        close |= k != label and abs(scores[label] - scores[k] - margin) < 2 * error
        if operands.losers == TOP:
            close |= k != label and k != top and scores[top] - scores[k] < 2 * error
    return close


@inlined
def _sizes(precision: Precision, held: Held) -> tuple[float, float]:
    """Of the largest w, and of the largest b."""
    w = b = 0.0
    for k in range(len(held[1])):
        w, b = max(w, quick_size(held[0][k], 0.0, precision.largest)), max(b, abs(held[1][k]))
    return w, b


@inlined
def _error_now(precision: Precision, held: Held) -> float:
    w, b = _sizes(precision, held)
    return loop.error_bound(precision, w + b, held[2])


@inlined
def _call_for(operands: Operands, scores: Any, label: int, steps: Any) -> int:
    if operands.losers == OVR:
        one_versus_rest(scores, label, operands.margin, operands.tie, steps)
    else:
        multiclass(scores, label, operands.losers, operands.margin, steps)
    moves = False
    for k in range(len(scores)):
        moves |= steps[k] != 0
    return loop.UPDATE if moves else loop.NO_UPDATE


@inlined
def _judge(operands: Operands, precision: Precision, held: Held, i: int, steps: Any) -> int:
    (w, b, _drift, error, room), x, label = held, operands.scored[i], operands.y[i]
    scores = room.scores
    for k in range(len(b)):
        scores[k] = quick_score(w[k], b[k], x)
    if _is_close(operands, scores, label, error) and _is_close(
        operands, scores, label, _error_now(precision, held)
    ):
        if precision.close_calls != loop.FLOAT:
            return loop.CLOSE_CALL
        for k in range(len(b)):
            scores[k] = score(w[k], b[k], x)
    return _call_for(operands, scores, label, steps)


@inlined
def _judge_kernel(operands: Operands, precision: Precision, held: Held, i: int, steps: Any) -> int:
    sums, b, drift, scores = held[0], held[1], held[2], held[4].scores
    for k in range(len(b)):
        scores[k] = sums[k][i] + b[k]
    if _is_close(operands, scores, operands.y[i], drift):
        return loop.CLOSE_CALL
    return _call_for(operands, scores, operands.y[i], steps)


@inlined
def _judge_adaline(operands: Operands, precision: Precision, held: Held, i: int, steps: Any) -> int:
    w, b, scores = held[0], held[1], held[4].scores
    for k in range(len(b)):
        scores[k] = score(w[k], b[k], operands.scored[i])
    adaline(scores, operands.y[i], operands.low, steps)
    for k in range(len(b)):
        if abs(steps[k]) * (1 + precision.growth) > LARGEST_VALUE:
            return loop.DIVERGED
    return loop.UPDATE


@inlined
def _apply(
    operands: Operands, precision: Precision, held: Held, i: int, steps: Any, eta: float
) -> Held:
    w, b = held[0], held[1]
    for k in range(len(b)):
        if steps[k]:
            b[k] = update(w[k], b[k], operands.added[i], steps[k], eta, operands.one)
    return held


@inlined
def _apply_screened(
    operands: Operands, precision: Precision, held: Held, i: int, steps: Any, eta: float
) -> Held:
    held = _apply(operands, precision, held, i, steps, eta)
    for k in range(len(steps)):
        if steps[k]:
            follow(held[4], k, held[0][k])
    return held


@inlined
def _apply_kernel(
    operands: Operands, precision: Precision, held: Held, i: int, steps: Any, eta: float
) -> Held:
    (sums, b, drift, _error, room), x = held, operands.added
    (gamma, coef0, degree), size = operands.kernel, 0.0
    for point in range(len(x) if eta else 0):
        if degree:
            value = polynomial(quick_score(x[i], 0.0, x[point]), gamma, coef0, degree)
        else:
            value = gaussian(squared_distance(x[i], x[point]), gamma)
        for k in range(len(b)):
            sums[k][point] += eta * steps[k] * value
            size = max(size, abs(sums[k][point]) + abs(b[k]) + 1)
    for k in range(len(b)):
        b[k] += eta * steps[k] * operands.one
    if drift or size >= precision.exact_scores:
        drift += 2 * loop.EPSILON * size + eta * precision.relative * precision.growth
    return sums, b, drift, drift, room


@inlined
def _bound(operands: Operands, precision: Precision, held: Held) -> Held:
    w, b, drift, _error, room = held
    features = len(precision.largest)  # where this is a constant, the check unrolls the sums
    if len(operands.scored[0]) != features or len(operands.added[0]) != features:
        raise AssertionError
    if len(w[0]) != features:
        raise AssertionError
    size, bias = _sizes(precision, held)
    drift, error = loop.allow_for_updates(precision, size, bias, drift)
    size += bias + precision.span * precision.growth
    return w, b, drift, error, with_error(room, size, features)


@inlined
def _as_it_is(operands: Operands, precision: Precision, held: Held) -> Held:
    return held


@inlined
def _record(precision: Precision, held: Held, trail: Any, row: int) -> None:
    w, b, width = held[0], held[1], len(held[0][0]) + 1
    for k in range(len(b)):
        for j in range(width - 1):
            trail[row, k * width + j] = w[k][j]
        trail[row, k * width + width - 1] = b[k]
    trail[row, len(b) * width] = _error_now(precision, held)


SEVERAL = Learner("several", next_suspect, _judge, _apply_screened, _bound, _record)
ADALINE = Learner("adaline", loop.every_point, _judge_adaline, _apply, _bound, _record)
KERNEL = Learner("kernel", loop.every_point, _judge_kernel, _apply_kernel, _as_it_is, _record)
