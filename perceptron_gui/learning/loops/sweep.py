"""The primal form on two features, where mistakes are too erratic for a processor to predict.

A mispredicted branch costs more than several visits, so here every visit makes an update, at the
rate 0 if the point was right. Nor does a score wait for the update before it: as in the dual
form, that adds ηy(x·x′ + 1) to the score.
"""

from collections.abc import Callable
from typing import Any

from perceptron_gui.learning.loops.compiled import inlined, registers
from perceptron_gui.learning.loops.loop import (
    INDEX,
    Held,
    Operands,
    Precision,
    Schedule,
    age_at,
    decayed,
    point_at,
    quick_score,
)


@inlined
def sweep(
    apply: Callable[..., Held],
    fixed: tuple[Operands, Precision, Schedule],
    order: Any,
    held: Held,
    stretch: tuple[int, int, int, int],  # the pass's first visit, those skipped, and two positions
    log: Any,
) -> tuple[int, int, Held]:
    """Up to a score near the margin, or a full log. Returns the position, updates and weights."""
    (operands, precision, schedule), (start, skipped, position, end) = fixed, stretch
    (w, b, drift, error, spare), x, y = held, operands.scored, operands.y
    held = _copy(w, registers()), b, drift, error, _copy(spare, registers())
    end = min(end, position + 8 * precision.span)  # mistakes may have become rare
    made, before, rate = 0, 0, 0.0
    while position < end and made < len(log):
        i, visit = point_at(order, position), start + position
        gain = y[i] * y[before] * quick_score(operands.added[before], operands.one, x[i])
        lead = y[i] * quick_score(held[0], held[1], x[i]) + (rate * gain - operands.margin)
        if abs(lead) <= error:
            break
        held = apply(operands, precision, held, before, None, rate)
        age, row = age_at(schedule, visit, skipped, len(y)), made & INDEX
        log[row, 0], log[row, 1], log[row, 2] = i, age, visit - skipped
        eta = decayed(operands.eta, age)
        # Given the same comparison twice, the compiler would branch on it.
        rate, made = eta if lead < 0 else 0.0, made + int(lead <= 0)
        before, position = i, position + 1
    held = apply(operands, precision, held, before, None, rate)
    return position, made, (_copy(held[0], w), held[1], drift, error, _copy(held[4], spare))


@inlined
def _copy(pair: Any, to: Any) -> Any:
    to[0], to[1] = pair[0], pair[1]
    return to
