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
        self._side = math.ceil(math.sqrt(line_count) / 2) * (line_count >= 4 * len(y))
        self._cells = np.full(2 * self._side**2, _UNKNOWN, np.int32)
        # If p and q stray by 1, and r by 2, a score strays by the last row. The rest is rounding.
        self._points = np.empty((4, len(y)), np.float32)
        for first in range(0, len(y), 16 * _BLOCK_POINTS):
            rows = slice(first, first + 16 * _BLOCK_POINTS)
            part = _flushed(axes / spread @ (x[rows] - centre).T)
            self._points[:, rows] = *part * y[rows], y[rows], np.abs(part).sum(axis=0) + 2.25

    def below(self, trail: Floats, enough: int) -> Indices:
        """Which lines may have fewer than `enough` mistakes."""
        fixed, hopeful = (self._frame, self._largest, trail.reshape(-1)), np.empty(len(trail), int)
        hopeful = hopeful[
            : _look_up(self._points, self._cells, self._side, *fixed, enough, hopeful)
        ]
        mistakes = np.zeros(len(hopeful), np.int64)
        _count(
            self._points, *fixed, enough, hopeful, mistakes, np.empty((len(hopeful), 4), np.float32)
        )
        return hopeful[mistakes < enough]


@inlined
def _flushed(value: Any) -> Any:
    """0 for what is far within the slack. Intel processors crawl on subnormal products."""
    return value * (abs(value) > 2.0**-40)


@inlined
def _clear_mistakes(points: Any, first: int, last: int, p: Any, q: Any, r: Any, slack: Any) -> int:
    count, (across, along, y, strays) = np.int32(0), (points[0], points[1], points[2], points[3])
    for i in range(np.uint64(first), np.uint64(last)):
        wrong = p * across[i] + q * along[i] + r * y[i] + slack * strays[i] < np.float32(0)
        count = np.int32(count + np.int32(wrong))
    return int(count)


@inlined
def _standard(frame: Any, largest: float, trail: Floats, line: int) -> tuple[float, ...]:
    """A line's p, q and r, and a bound on their error. With w = b = 0 they are NaN."""
    at, ((a1, a2), (l1, l2), (c1, c2)) = 4 * line, frame
    w1, w2, b, error = trail[at], trail[at + 1], trail[at + 2], trail[at + 3]
    across, along, centre = w1 * a1 + w2 * a2, w1 * l1 + w2 * l2, w1 * c1 + w2 * c2 + b
    shrink = 1 / (abs(across) + abs(along) + abs(centre))
    error += 1e-15 * largest * (abs(w1) + abs(w2))
    return across * shrink, along * shrink, centre * shrink, error * shrink


@Loop
def _look_up(
    points: Any,
    known: Any,
    side: int,
    frame: Any,
    largest: float,
    trail: Floats,
    enough: int,
    hopeful: Indices,
) -> int:
    """Lists the lines that their cells do not rule out, and returns how many."""
    left = 0
    for line in range(len(hopeful)):  # apart from the rest, this goes many lines at a time
        p, q, r, error = _standard(frame, largest, trail, line)
        i = np.int32(min((p + 1) * (side / 2), side - 0.5))
        j = np.int32(min((q + 1) * (side / 2), side - 0.5))
        # Rounding could move a line out of its cell.
        placed = (side > 0) & (64 * (side + 1) * error < 1)
        hopeful[line] = ((r > 0) * side + i) * side + j if placed else _UNKNOWN
    for line in range(len(hopeful)):
        cell = hopeful[line]
        if cell >= 0 and known[cell] == _UNKNOWN:
            u, v = (2 * (cell // side % side) + 1) / side - 1, (2 * (cell % side) + 1) / side - 1
            t = (1 if cell >= side * side else -1) * (1 - abs(u) - abs(v))
            middle = np.float32(u), np.float32(v), np.float32(t), np.float32(1 / side)
            known[cell] = _clear_mistakes(points, 0, points.shape[1], *middle)
        if cell < 0 or known[cell] < enough:
            hopeful[left], left = line, left + 1
    return left


@Loop
def _count(
    points: Any,
    frame: Any,
    largest: float,
    trail: Floats,
    enough: int,
    hopeful: Indices,
    mistakes: Indices,
    lines: Any,  # room for their p, q, r and slack
) -> None:
    for k in range(len(hopeful)):
        p, q, r, error = _standard(frame, largest, trail, hopeful[k])
        lines[k, 0], lines[k, 1], lines[k, 2] = _flushed(p), _flushed(q), _flushed(r)
        lines[k, 3] = 2.0**-20 + 4 * error
    for first in range(0, points.shape[1], _BLOCK_POINTS):  # a block stays in the cache
        last = min(first + _BLOCK_POINTS, points.shape[1])
        for k in range(len(hopeful)):
            if mistakes[k] < enough:
                own = lines[k, 0], lines[k, 1], lines[k, 2], lines[k, 3]
                mistakes[k] += _clear_mistakes(points, first, last, *own)
