"""The best line of a finished run, found without counting every line's mistakes.

Points are grouped into boxes. A box wholly on one side of a line is counted at a stroke, and a
line is dropped as soon as it has as many mistakes as the best before it. In long runs most are
dropped unseen, by their Floors. The few left get the careful count, so the answer is always the
Surveyor's.
"""

import math
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from perceptron_gui.errors import Progress, no_progress
from perceptron_gui.learning.compiled import compiled
from perceptron_gui.learning.floors import Floors
from perceptron_gui.learning.history import History, updates_at
from perceptron_gui.learning.kernels import LOG_WEIGHTS
from perceptron_gui.learning.line import ROUNDING
from perceptron_gui.learning.problem import Floats, Indices, Labels
from perceptron_gui.learning.replay import Replay
from perceptron_gui.learning.survey import Best, check_budget, samples

# Boxes pay only in the plane, and only once there are enough points to fill them.
_FEWEST_BOXED = 600
# Floors pay only when lines far outnumber points.
_FEWEST_LINES = 10_000
_CHUNK_VALUES = 10**8


class _Boxes(NamedTuple):
    """One row for each coordinate, so that loops vectorise. Box i is starts[i]:starts[i + 1]."""

    points: Floats
    starts: Indices
    centres: Floats
    radii: Floats


def best_line(history: History, progress: Progress = no_progress) -> Best:
    """The earliest line with the fewest mistakes, among those that a Surveyor checks."""
    if history.converged_at(history.updates):
        return Best(history.updates, history.line, 0)
    encoding = history.encoding
    boxes = _box(encoding.points, history.problem.y)
    scratch = np.empty(len(encoding.points))
    update, weights, fewest = 0, encoding.start, len(encoding.points) + 1
    every = min(history.updates, check_budget(history))
    repetitive = len(encoding.reach) == 2 and every >= max(_FEWEST_LINES, 4 * len(encoding.points))
    floors = Floors(encoding, history.problem.y, every) if repetitive else None
    for updates, lines in _candidates(history, every, progress):
        least = floors.of(lines) if floors else np.zeros(len(lines), np.int64)
        kept = np.empty(len(lines), np.int64)
        operands = (*boxes, encoding.reach, encoding.step, encoding.scale)
        kept = kept[: _contenders(*operands, lines, least, fewest, scratch, kept)]
        if len(kept):
            mistakes = encoding.tally(lines[kept]).mistakes
            if mistakes.min() < fewest:
                index = kept[mistakes.argmin()]
                update, weights, fewest = int(updates[index]), lines[index], int(mistakes.min())
    return Best(update, encoding.line(weights), fewest)


def _candidates(
    history: History, every: int, progress: Progress
) -> Iterator[tuple[Indices, Floats]]:
    """Update numbers and their weights, in order, in pieces that are quick to check."""
    size = max(1, _CHUNK_VALUES // history.encoding.points.size)
    yield np.zeros(1, np.int64), history.encoding.start[np.newaxis]
    for done, log in Replay(history).logs(0, every):
        updates, lines = np.arange(done + 1, done + 1 + len(log)), log[:, LOG_WEIGHTS:]
        for first in range(0, len(log), size):
            progress((done + first) / every)
            yield updates[first : first + size], lines[first : first + size]
    later = samples(history, every)
    while states := list(islice(later, size)):
        progress(1.0)
        yield (
            np.array([updates_at(state) for state in states]),
            np.array([history.weights(state) for state in states]),
        )


def _box(points: Floats, y: Labels) -> _Boxes:
    count, width = points.shape
    if width != 3 or count < _FEWEST_BOXED:
        nothing = np.empty((width, 0))
        return _Boxes(np.ascontiguousarray(points.T), np.zeros(1, np.int64), nothing, nothing)
    # Testing every box then costs about as much as testing the points of those that a line cuts.
    side = math.ceil(0.7 * count ** (1 / 3))
    cells = np.empty(count, np.int64)
    _place(points, y, side, cells)
    sizes = np.bincount(cells)
    firsts = np.cumsum(sizes) - sizes
    starts = np.append(firsts[sizes > 0], count)
    grouped = np.empty((width, count))
    _group(points, cells, firsts, grouped)
    low, high = (end.reduceat(grouped, starts[:-1], axis=1) for end in (np.minimum, np.maximum))
    return _Boxes(grouped, starts, (high + low) / 2, (high - low) / 2)


@compiled()
def _place(points: Floats, y: Labels, side: int, cells: Indices) -> None:
    """Each point's cell in a side × side grid, of which each class has its own."""
    for row in range(len(y)):
        cells[row] = y[row] > 0
    for column in range(2):
        low, high = np.inf, -np.inf
        for row in range(len(y)):
            value = y[row] * points[row, column]
            low, high = min(low, value), max(high, value)
        gain = side / max(high - low, 1e-300)
        for row in range(len(y)):
            place = int((y[row] * points[row, column] - low) * gain)
            cells[row] = cells[row] * side + min(place, side - 1)


@compiled()
def _group(points: Floats, cells: Indices, free: Indices, grouped: Floats) -> None:
    for row in range(len(cells)):
        for column in range(points.shape[1]):
            grouped[column, free[cells[row]]] = points[row, column]
        free[cells[row]] += 1


@compiled(inner=True, any_order=True)
def _count_in_plane(
    points: Floats, first: int, last: int, w1: float, w2: float, b: float, bound: float
) -> int:
    """How many of these points have a margin below `bound`."""
    count = 0
    for row in range(np.uint64(first), np.uint64(last)):
        count += w1 * points[0, row] + w2 * points[1, row] + b * points[2, row] < bound
    return count


@compiled(inner=True, any_order=True)
def _count_below(
    points: Floats,
    starts: Indices,
    centres: Floats,
    radii: Floats,
    weights: Floats,
    bound: float,
    enough: int,
    scratch: Floats,
) -> int:
    """How many points have a margin below `bound`. It may stop once it reaches `enough`."""
    count, rows, boxes = 0, points.shape[1], len(starts) - 1
    if len(weights) != 3:
        for first in range(0, rows, 512):
            block = range(np.uint64(first), np.uint64(min(first + 512, rows)))
            for row in block:
                scratch[row] = 0.0
            for column in range(len(weights)):
                weight = weights[column]
                for row in block:
                    scratch[row] += weight * points[column, row]
            for row in block:
                count += scratch[row] < bound
            if count >= enough:
                break
        return count
    w1, w2, b = weights[0], weights[1], weights[2]
    if not boxes:
        return _count_in_plane(points, 0, rows, w1, w2, b, bound)
    for box in range(boxes):
        middle = w1 * centres[0, box] + w2 * centres[1, box] + b * centres[2, box]
        spread = abs(w1) * radii[0, box] + abs(w2) * radii[1, box]
        below = middle + spread < bound
        count += (starts[box + 1] - starts[box]) * below
        scratch[box] = np.inf if below else middle - spread
    for box in range(boxes):
        if count >= enough:
            break
        if scratch[box] < bound:
            count += _count_in_plane(points, starts[box], starts[box + 1], w1, w2, b, bound)
    return count


@compiled(any_order=True)
def _contenders(
    points: Floats,
    starts: Indices,
    centres: Floats,
    radii: Floats,
    reach: Any,
    step: float,
    one: float,
    lines: Floats,
    least: Indices,
    fewest: int,
    scratch: Floats,
    kept: Indices,
) -> int:
    """List in `kept` each line that may beat `fewest` and all lines before it. Returns how many."""
    found = 0
    for line in range(len(lines)):
        if least[line] >= fewest:
            continue
        weights = lines[line]
        # Wider than any rounding here, and than any arithmetic's idea of a tie.
        size = abs(weights[len(reach)]) * one
        for column in range(len(reach)):
            size += (abs(weights[column]) + step * reach[column]) * reach[column]
        slack = (8 + len(reach)) * ROUNDING * size + 1e-300
        if _count_below(points, starts, centres, radii, weights, -slack, fewest, scratch) < fewest:
            kept[found] = line
            found += 1
            most = _count_below(points, starts, centres, radii, weights, slack, fewest, scratch)
            fewest = min(fewest, most)
    return found
