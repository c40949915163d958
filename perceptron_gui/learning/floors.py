"""Quick lower bounds on the mistakes of very many lines in the plane.

A run that cannot converge keeps returning to nearly the same lines. With the points standardised,
a line is (p, q, r) with |p| + |q| + |r| = 1, and so falls in a cell of a grid over p and q. The
points that every line of a cell gets wrong are counted once, when the cell is first met.
"""

import math

import numpy as np

from perceptron_gui.learning.compiled import Loop
from perceptron_gui.learning.loop import Operands
from perceptron_gui.learning.points import Floats, Indices

_UNKNOWN = -1


class Floors:
    def __init__(self, operands: Operands, line_count: int) -> None:
        """More lines earn a finer grid."""
        x, y = np.ascontiguousarray(operands.scored.T), operands.y
        centre, self._largest = x.mean(axis=1), np.abs(x).max(axis=1)
        x = x - centre[:, np.newaxis]
        # Along its own axes a thin cloud, as unit norm makes, gets as fine a grid as a round one.
        axes = np.linalg.eigh(x @ x.T)[1].T
        x = axes @ x
        spread = x.std(axis=1, keepdims=True)
        spread = np.where(spread > 0, spread, 1.0)
        x, self._frame = x / spread, np.vstack([axes * spread, centre])
        side = math.ceil(math.sqrt(line_count) / 2)
        self._cells = np.full((2, side, side), _UNKNOWN)
        # In a cell p and q stray by 1/side at most, and r by twice that. The rest is for rounding.
        leeway = (np.abs(x).sum(axis=0) + 2.25) / side
        self._points = np.vstack([x * y, y, leeway])

    def of(self, trail: Floats) -> Indices:
        """For each line, a number of mistakes that it has at least."""
        floors = np.zeros(len(trail), np.int64)
        _look_up(self._points, self._frame, self._largest, self._cells, trail, floors)
        return floors


@Loop
def _look_up(
    points: Floats, frame: Floats, largest: Floats, cells: Indices, trail: Floats, floors: Indices
) -> None:
    side = cells.shape[1]
    for line in range(len(trail)):
        w1, w2, b, error = trail[line, 0], trail[line, 1], trail[line, 2], trail[line, 3]
        p, q = w1 * frame[0, 0] + w2 * frame[0, 1], w1 * frame[1, 0] + w2 * frame[1, 1]
        r = w1 * frame[2, 0] + w2 * frame[2, 1] + b
        length = abs(p) + abs(q) + abs(r)
        if length <= 64 * side * (
            error + 1e-15 * (abs(w1) + abs(w2)) * max(largest[0], largest[1])
        ):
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
