"""Quick lower bounds on the mistakes of very many lines in the plane.

A run that cannot converge keeps returning to nearly the same lines. With the points standardised,
a line is (p, q, r) with |p| + |q| + |r| = 1, and so falls in a cell of a grid over p and q. The
points that every line of a cell gets wrong are counted once, when the cell is first met.
A line that is still in the running then has its clear mistakes counted, in single precision.
"""

import math
from typing import Any

import numpy as np

from perceptron_gui.learning.loops.compiled import Loop, inlined
from perceptron_gui.learning.loops.loop import Operands, Precision
from perceptron_gui.learning.points import Floats, Indices

_UNKNOWN = -1
_BLOCK_POINTS = 1024


class LowerBounds:
    def __init__(self, operands: Operands, precision: Precision, line_count: int) -> None:
        """More lines earn a finer grid."""
        x, y = operands.scored, operands.y
        sample, self._largest = x[:: 1 + len(x) // 4096], max(precision.largest)
        centre = sample.mean(axis=0)  # any frame is right, and a sample's is good enough
        # Along its own axes a thin cloud, as unit norm makes, gets as fine a grid as a round one.
        axes = np.linalg.eigh((sample - centre).T @ (sample - centre))[1].T
        spread = (axes @ (sample - centre).T).std(axis=1, keepdims=True)
        spread = np.maximum(spread, 1e-18 * self._largest or 1.0)
        self._frame = tuple(map(tuple, np.vstack([axes * spread, centre]).tolist()))
        # Cells pay only when lines far outnumber points.
        side = math.ceil(math.sqrt(line_count) / 2) * (line_count >= 4 * len(y))
        self._cells = np.full((2, side, side), _UNKNOWN, np.int32)
        # If p and q stray by 1, and r by 2, a score strays by the last row. The rest is rounding.
        self._points = np.empty((4, len(y)), np.float32)
        for first in range(0, len(y), 16 * _BLOCK_POINTS):
            rows = slice(first, first + 16 * _BLOCK_POINTS)
            part = axes / spread @ (x[rows] - centre).T
            self._points[:, rows] = *part * y[rows], y[rows], np.abs(part).sum(axis=0) + 2.25

    def of(self, trail: Floats, enough: int) -> Indices:
        """For each line, a number of mistakes that it has at least. It may stop at `enough`."""
        bounds, hopeful = np.zeros(len(trail), np.int64), np.empty(len(trail), np.int64)
        lines = np.empty((len(trail), 4), np.float32)
        fixed = self._points, self._frame, self._largest, self._cells
        _look_up(*fixed, trail, enough, bounds, hopeful, lines)
        return bounds


@inlined
def _clear_mistakes(points: Any, first: int, last: int, p: Any, q: Any, r: Any, slack: Any) -> int:
    count, (across, along, y, strays) = np.int32(0), (points[0], points[1], points[2], points[3])
    for i in range(np.uint64(first), np.uint64(last)):
        wrong = p * across[i] + q * along[i] + r * y[i] + slack * strays[i] < np.float32(0)
        count = np.int32(count + np.int32(wrong))
    return int(count)


@inlined
def _place(share: float, side: int) -> Any:
    """The row or column of the grid. Unsigned, it needs no check for an index from the end."""
    return np.uint32(min((share + 1) * (side / 2), side - 0.5))


@Loop
def _look_up(
    points: Any,
    frame: Any,
    largest: float,
    cells: Indices,
    trail: Floats,
    enough: int,
    bounds: Indices,
    hopeful: Indices,  # room for the lines that their cells do not rule out
    lines: Any,  # and for their p, q, r and slack
) -> None:
    side, count, left, single = cells.shape[1], points.shape[1], 0, np.float32
    (a1, a2), (l1, l2), (c1, c2) = frame
    for line in range(len(trail)):
        w1, w2, b, error = trail[line, 0], trail[line, 1], trail[line, 2], trail[line, 3]
        across, along, centre = w1 * a1 + w2 * a2, w1 * l1 + w2 * l2, w1 * c1 + w2 * c2 + b
        error += 1e-15 * largest * (abs(w1) + abs(w2))
        length = abs(across) + abs(along) + abs(centre)
        if length <= 64 * (side + 1) * error:
            continue  # rounding could move this line out of its cell
        shrink = 1 / length
        p, q, r = across * shrink, along * shrink, centre * shrink
        if side:
            i, j, half = _place(p, side), _place(q, side), np.uint32(r > 0)
            if cells[half, i, j] == _UNKNOWN:
                u, v = (2 * i + 1) / side - 1, (2 * j + 1) / side - 1
                t = (1 if half else -1) * (1 - abs(u) - abs(v))
                middle = single(u), single(v), single(t), single(1 / side)
                cells[half, i, j] = _clear_mistakes(points, 0, count, *middle)
            if cells[half, i, j] >= enough:
                bounds[line] = cells[half, i, j]
                continue
        lines[left, 0], lines[left, 1], lines[left, 2] = p, q, r
        lines[left, 3], hopeful[left], left = 2.0**-20 + 4 * error * shrink, line, left + 1
    for first in range(0, count, _BLOCK_POINTS):  # a block stays in the cache for all the lines
        last = min(first + _BLOCK_POINTS, count)
        for k in range(left):
            if bounds[hopeful[k]] < enough:
                own = lines[k, 0], lines[k, 1], lines[k, 2], lines[k, 3]
                bounds[hopeful[k]] += _clear_mistakes(points, first, last, *own)
