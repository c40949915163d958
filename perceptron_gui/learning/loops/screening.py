"""Passing over the points that several classes clearly get right, in single precision.

Reading the points and the weights is most of the work, and this halves it.
"""

from typing import Any, NamedTuple

import numpy as np

from perceptron_gui.learning.loops.compiled import inlined
from perceptron_gui.learning.loops.loop import Held, Operands, Precision, point_at
from perceptron_gui.learning.other_rules import OVR
from perceptron_gui.learning.points import Floats

_AHEAD = 4


class Room(NamedTuple):
    """What the loop holds beside several vectors."""

    scores: Any  # the visited point's
    w: Any  # a rough copy
    ahead: Any  # rough scores, with a row for each of a few points
    current: Any  # for each vector, whether it has stood still since those were found
    error: float = 0.0  # of a rough score

    @classmethod
    def beside(cls, w: Floats, x: Floats | None) -> Room:
        """`x` is the rough points, if this rule screens."""
        vectors, ahead = len(w), np.empty((_AHEAD, len(w)))
        with np.errstate(over="ignore"):  # such weights have an infinite error
            rough = w if x is None else w.astype(x.dtype)
        return cls(np.empty(vectors), rough, ahead, np.zeros(vectors, np.int64))


def rough_copy(x: Floats, largest: Floats) -> Floats:
    """In single precision, if no product of a long run can leave its range."""
    fits = ((largest == 0) | ((largest > 1e-9) & (largest < 1e9))).all()
    return x.astype(np.float32) if fits else x


@inlined
def with_error(room: Room, size: float, features: int) -> Room:
    error = (features + 4) * 2.0**-23 * size + 1e-25 if size < 1e25 else np.inf
    return Room(room.scores, room.w, room.ahead, room.current, error)


@inlined
def follow(room: Room, k: int, w: Any) -> None:
    """Vector k has moved to w."""
    room.current[k], rough = 0, room.w[k]
    for j in range(len(w)):
        rough[j] = w[j]


def _four_dots(w: Any, p: Any, q: Any, r: Any, s: Any) -> tuple[float, ...]:
    """Four points share each fetch of a weight."""
    first = second = third = fourth = w[0] - w[0]
    for j in range(len(p)):
        first, second = first + w[j] * p[j], second + w[j] * q[j]
        third, fourth = third + w[j] * r[j], fourth + w[j] * s[j]
    return first, second, third, fourth


four_dots = inlined(_four_dots, any_order=True)


@inlined
def _lead(scores: Any, label: int, losers: int) -> float:
    """Above the margin, the point calls for nothing."""
    own, scores[label], others = scores[label], -np.inf, -np.inf
    for k in range(len(scores)):
        others = others if others > scores[k] else scores[k]
    return min(own, -others) if losers == OVR else own - others


@inlined
def next_suspect(
    operands: Operands, precision: Precision, held: Held, order: Any, at: int, end: int
) -> int:
    """Scores four points at a time, and again only under a vector that has moved."""
    (_w, b, _drift, error, room), x, last = held, operands.rough, len(operands.y) - 1
    clear = operands.margin + 2 * (error + room.error)
    for position in range(at, end):
        first, place = position - (position & 3), position & 3
        if not place or position == at:
            p, q = x[point_at(order, first)], x[point_at(order, min(first + 1, last))]
            r, s = (
                x[point_at(order, min(first + 2, last))],
                x[point_at(order, min(first + 3, last))],
            )
            for k in range(len(b)):
                if not place or not room.current[k]:
                    dots, room.current[k] = four_dots(room.w[k], p, q, r, s), 1
                    for each in range(_AHEAD):
                        room.ahead[each][k] = dots[each] + b[k]
        label = operands.y[point_at(order, position)]
        if not _lead(room.ahead[place], label, operands.losers) > clear:
            return position
    return end
