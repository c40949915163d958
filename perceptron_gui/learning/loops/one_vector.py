"""The loop's Learners for rule.py: one w and b, in the primal form or the dual."""

from typing import Any

from perceptron_gui.learning import rule
from perceptron_gui.learning.loops import loop
from perceptron_gui.learning.loops.compiled import inlined
from perceptron_gui.learning.loops.loop import (
    Held,
    Learner,
    Operands,
    Precision,
    error_bound,
    is_mistake,
    point_at,
    quick_score,
    score,
    score_size,
    update,
)
from perceptron_gui.learning.loops.sweep import sweep

update_dual = inlined(rule.update_dual)


@inlined
def _is_suspect(operands: Operands, held: Held, i: int) -> Any:
    """Whether y(w·x + b) is not clearly above the margin."""
    agreement = operands.y[i] * quick_score(held[0], held[1], operands.scored[i])
    return agreement <= operands.margin + held[3]


@inlined
def _next_suspect(
    operands: Operands, precision: Precision, held: Held, order: Any, at: int, end: int
) -> int:
    while at + 8 <= end:  # the compiler writes out a loop of fixed length, which is twice as fast
        for ahead in range(8):
            if _is_suspect(operands, held, point_at(order, at + ahead)):
                return at + ahead
        at += 8
    while at < end and not _is_suspect(operands, held, point_at(order, at)):
        at += 1
    return at


@inlined
def _judge(operands: Operands, precision: Precision, held: Held, i: int, steps: Any) -> int:
    (w, b, drift, error, _sums), x, y = held, operands.scored[i], operands.y[i]
    s = quick_score(w, b, x) - y * operands.margin
    if abs(s) < error and abs(s) < error_bound(
        precision, score_size(w, b, precision.largest), drift
    ):
        if precision.close_calls == loop.EXACT:
            return loop.CLOSE_CALL
        s = score(w, b, x) - y * operands.margin if precision.close_calls == loop.FLOAT else 0.0
    return loop.UPDATE if is_mistake(y, s, operands.tie) else loop.NO_UPDATE


@inlined
def _judge_dual(operands: Operands, precision: Precision, held: Held, i: int, steps: Any) -> int:
    (_w, b, _drift, _error, sums), y = held, operands.y[i]
    wrong = is_mistake(y, sums[i] + b - y * operands.margin, operands.tie)
    return loop.UPDATE if wrong else loop.NO_UPDATE


@inlined
def _apply(
    operands: Operands, precision: Precision, held: Held, i: int, steps: Any, eta: float
) -> Held:
    w, b, drift, error, sums = held
    return w, update(w, b, operands.added[i], operands.y[i], eta, operands.one), drift, error, sums


@inlined
def _apply_dual(
    operands: Operands, precision: Precision, held: Held, i: int, steps: Any, eta: float
) -> Held:
    update_dual(held[4], operands.added, i, operands.y[i], eta)
    return _apply(operands, precision, held, i, steps, eta)


@inlined
def _bound(operands: Operands, precision: Precision, held: Held) -> Held:
    w, b, drift, _error, sums = held
    features = len(precision.largest)  # where this is a constant, the check unrolls the sums
    if len(operands.scored[0]) != features or len(operands.added[0]) != features:
        raise AssertionError
    if len(w) != features:
        raise AssertionError
    drift, error = loop.allow_for_updates(
        precision, score_size(w, 0.0, precision.largest), abs(b), drift
    )
    return w, b, drift, error, sums


@inlined
def _record(precision: Precision, held: Held, trail: Any, row: int) -> None:
    w, b, drift, _error, _sums = held
    for j in range(len(w)):
        trail[row, j] = w[j]
    trail[row, len(w)] = b
    trail[row, len(w) + 1] = error_bound(precision, score_size(w, b, precision.largest), drift)


PRIMAL = Learner("primal", _next_suspect, _judge, _apply, _bound, _record, sweep)
FLOAT_DUAL = Learner("dual", loop.every_point, _judge_dual, _apply_dual, _bound, _record)
