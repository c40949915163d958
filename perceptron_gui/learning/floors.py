"""Quick lower bounds on the mistakes of very many lines in the plane.

A run that cannot converge keeps returning to nearly the same lines. With the points standardised,
a line is (p, q, r) with |p| + |q| + |r| = 1, and so falls in a cell of a grid over p and q. The
points that every line of a cell gets wrong are counted once, when the cell is first met.
"""

import math

import numpy as np

from perceptron_gui.learning.compiled import compiled
from perceptron_gui.learning.encoding import Encoding
from perceptron_gui.learning.line import ROUNDING
from perceptron_gui.learning.problem import Floats, Indices, Labels

_UNKNOWN = -1


class Floors:
    def __init__(self, encoding: Encoding, y: Labels, line_count: int) -> None:
        """More lines earn a finer grid."""
        self._encoding = encoding
        x = np.ascontiguousarray(encoding.points[:, :2].T) * y
        self._centre, spread = x.mean(axis=1), x.std(axis=1)
        self._spread = np.where(spread > 0, spread, 1.0)
        x = (x - self._centre[:, np.newaxis]) / self._spread[:, np.newaxis]
        side = math.ceil(math.sqrt(line_count) / 3)
        self._cells = np.full((2, side, side), _UNKNOWN)
        # In a cell p and q stray by 1/side at most, and r by twice that. The rest is for rounding.
        leeway = (np.abs(x).sum(axis=0) + 2.25) / side
        self._points = np.vstack([x * y, y, leeway])

    def of(self, lines: Floats) -> Indices:
        """For each row of weights, a number of mistakes that it has at least."""
        encoding, floors = self._encoding, np.zeros(len(lines), np.int64)
        sizes = (np.array(encoding.reach), encoding.step, encoding.scale)
        _look_up(self._points, self._centre, self._spread, *sizes, self._cells, lines, floors)
        return floors


@compiled(any_order=True)
def _look_up(
    points: Floats,
    centre: Floats,
    spread: Floats,
    reach: Floats,
    step: float,
    one: float,
    cells: Indices,
    lines: Floats,
    floors: Indices,
) -> None:
    side = cells.shape[1]
    tie = step * (reach[0] ** 2 + reach[1] ** 2)
    for line in range(len(lines)):
        w1, w2, b = lines[line, 0], lines[line, 1], lines[line, 2] * one
        p, q, r = w1 * spread[0], w2 * spread[1], w1 * centre[0] + w2 * centre[1] + b
        length = abs(p) + abs(q) + abs(r)
        size = abs(w1) * reach[0] + abs(w2) * reach[1] + abs(b) + tie
        if length <= 64 * side * ROUNDING * size:
            continue  # rounding could move this line out of its cell
        gain = side / 2 / length
        i = min(int((p + length) * gain), side - 1)
        j = min(int((q + length) * gain), side - 1)
        half = int(r > 0)
        if cells[half, i, j] == _UNKNOWN:
            p, q = (2 * i + 1) / side - 1, (2 * j + 1) / side - 1
            r = (2 * half - 1) * (1 - abs(p) - abs(q))
            count = 0
            for row in range(points.shape[1]):
                margin = p * points[0, row] + q * points[1, row] + r * points[2, row]
                count += margin < -points[3, row]
            cells[half, i, j] = count
        floors[line] = cells[half, i, j]
