"""The convex hull of points in the plane, by Andrew's monotone chain."""

import math
from bisect import bisect_left
from typing import Any

import numpy as np

from perceptron_gui.errors import Progress
from perceptron_gui.learning.compiled import compiled
from perceptron_gui.learning.problem import Floats
from perceptron_gui.notation import as_typed

# Up to here the interpreter takes a few milliseconds, and a first launch compiles nothing.
_INTERPRETED_POINTS = 2000
_SPLITTER = 2.0**27 + 1
_FLOAT_DIGITS = 17


def _lower_chain(xs: Any, ys: Any) -> int:
    """Move the lower hull of points sorted by x to the front, and return its length.

    Turns are judged exactly on whole numbers. Elsewhere only the two edges are rounded, so a far
    point cannot blur the corners among near ones.
    """

    def product_error(a: float, b: float) -> float:
        """What rounding takes from a·b, exactly (Dekker)."""
        a_high = _SPLITTER * a - (_SPLITTER * a - a)
        b_high = _SPLITTER * b - (_SPLITTER * b - b)
        a_low, b_low = a - a_high, b - b_high
        return a_high * b_high - a * b + a_high * b_low + a_low * b_high + a_low * b_low

    length = 0
    for point in range(len(xs)):
        x, y = xs[point], ys[point]
        if length > 0 and x == xs[length - 1]:
            if y >= ys[length - 1]:
                continue
            length -= 1
        while length > 1:
            run, rise = xs[length - 1] - xs[length - 2], ys[length - 1] - ys[length - 2]
            next_run, next_rise = x - xs[length - 1], y - ys[length - 1]
            turn = run * next_rise - rise * next_run
            if turn == 0:
                turn = product_error(run, next_rise) - product_error(rise, next_run)
            if turn > 0:
                break
            length -= 1
        xs[length], ys[length] = x, y
        length += 1
    return length


_compiled_lower_chain = compiled()(_lower_chain)


def _chain(xs: Floats, ys: Floats) -> Floats:
    """The lower hull of points sorted by x. The arrays may be overwritten."""
    if len(xs) > _INTERPRETED_POINTS:
        length = _compiled_lower_chain(xs, ys)
        return np.column_stack((xs[:length], ys[:length]))
    x_list, y_list = xs.tolist(), ys.tolist()
    length = _lower_chain(x_list, y_list)
    return np.column_stack((x_list[:length], y_list[:length]))


def whole_unit(x: Floats) -> int:
    """A power of ten that makes every value whole as typed, however long its decimals."""
    sizes = np.abs(x)
    smallest = sizes.min(where=sizes > 0, initial=1.0)
    return 10 ** (_FLOAT_DIGITS - math.floor(math.log10(smallest)))


class Hull:
    """`vertices` run anticlockwise from the lowest of the leftmost, with none inside an edge."""

    def __init__(self, x: Floats, scale: float, unit: int, progress: Progress):
        """`scale` is the points' `decimal_scale`. Exact answers come multiplied by `unit`."""
        order = np.argsort(x[:, 0])
        progress(0.5)
        points = x.take(order, axis=0)
        if scale:
            points *= scale
            np.rint(points, out=points)
        xs, ys = points.T
        lower = _chain(xs.copy(), ys.copy())
        # Half a turn makes the upper chain a lower one.
        upper = -_chain(-xs[::-1], -ys[::-1])
        progress(1.0)
        if len(x):
            # The chains share their ends, except where a side is vertical.
            first = int((upper[0] == lower[-1]).all())
            last = len(upper) - int((upper[-1] == lower[0]).all())
            self._lower = range(len(lower))
            self._upper = range(len(lower) - first, len(lower) - first + len(upper))
            upper = upper[first:last]
        self._scaled = np.concatenate((lower, upper))
        self.vertices: Floats = self._scaled / (scale or 1.0)
        self._unit = unit

    def __len__(self) -> int:
        return len(self.vertices)

    def lowest(self, w1: int, w2: int) -> tuple[int, int]:
        """The vertex with the least w·x. Along one chain w·x falls and then rises, so bisect."""

        def rises(start: int) -> bool:
            # The edge is rounded as it was when the chain was built, so the turns are the same.
            edge = self._scaled[(start + 1) % len(self)] - self._scaled[start]
            (run, per_run), (rise, per_rise) = map(float.as_integer_ratio, edge.tolist())
            return w1 * run * per_rise + w2 * rise * per_run >= 0

        chain = self._lower if w2 >= 0 else self._upper
        bottom = chain[bisect_left(chain[:-1], True, key=rises)]
        # Rounding can tip an edge that is almost level, so its ends are compared exactly.
        nearby = (self._exact((bottom + step) % len(self)) for step in (0, -1, 1))
        return min(nearby, key=lambda x: w1 * x[0] + w2 * x[1])

    def farthest(self) -> tuple[int, int]:
        """The vertex farthest from the origin."""
        return self._exact(int(np.einsum("ij,ij->i", self._scaled, self._scaled).argmax()))

    def _exact(self, vertex: int) -> tuple[int, int]:
        x1, x2 = (int(as_typed(value) * self._unit) for value in self.vertices[vertex])
        return x1, x2
