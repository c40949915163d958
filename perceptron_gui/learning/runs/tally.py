"""Counting the mistakes and the loss of many lines at once, in the loop's units."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from perceptron_gui.learning.classifiers.classifier import as_two_classes
from perceptron_gui.learning.decimals import FEW_VALUES
from perceptron_gui.learning.loops import loop
from perceptron_gui.learning.loops.compiled import Loop, inlined
from perceptron_gui.learning.loops.loop import is_mistake, quick_score, score
from perceptron_gui.learning.points import Floats, Indices
from perceptron_gui.learning.runs.mistakes import squared_errors
from perceptron_gui.learning.settings import Rule
from perceptron_gui.learning.units.floats import FloatUnits

# NumPy counts up to this many scores in the time that it takes to load the compiler.
FEW_SCORES = 2 * 10**7
_BLOCK_POINTS = 1024
_BLOCK_SCORES = 2**17
_ALL = 2**62


class Tally(NamedTuple):
    """For each line. The two counts differ where only its Fractions can settle a close call."""

    fewest: Indices
    most: Indices
    losses: Floats


def tally(units: FloatUnits, trail: Floats, enough: int = _ALL, compiled: bool = False) -> Tally:
    """Given `enough`, a line's count may stop there, and its loss means nothing."""
    x, y, precision = units.operands.scored, units.operands.y, units.precision
    totals, settling = np.zeros((3, len(trail))), (precision.close_calls, units.tie)
    kind, values = (x.shape[1] == 2, x.flags.writeable), x.size * units.problem.vectors
    compiled |= values * len(trail) > FEW_SCORES
    # A matrix product sums in its own order, which float arithmetic must not.
    many = len(trail) > 8 and x.shape[1] != 2 and precision.close_calls != loop.FLOAT
    if units.stacked or many:
        _tally_products(units, trail, totals, compiled, enough)
    elif compiled or x.size > FEW_VALUES or _count.is_compiled(kind):
        room = np.empty(_BLOCK_POINTS)
        _count(x, y, precision.largest, settling, trail, enough, room, totals, kind=kind)
    else:
        for first in range(0, len(trail), step := 1 + 2**15 // len(y)):
            *w, b, error = trail[first : first + step].T[:, :, np.newaxis]
            outcome = _judge(y, score(w, b, x.T), error, settling)
            totals[:, first : first + step] = np.sum(outcome, axis=2)
    fewest, most = totals[:2].astype(np.int64)
    return Tally(fewest, most, totals[2] * units.score_unit)


def _tally_products(
    units: FloatUnits, trail: Floats, totals: Floats, compiled: bool, enough: int
) -> None:
    problem, vectors, adaline = (
        units.problem,
        units.problem.vectors,
        units.training.rule == Rule.ADALINE,
    )
    records, errors = (
        trail[:, :-1].reshape(-1, vectors, (trail.shape[1] - 1) // vectors),  # it may be empty
        trail[:, -1] * (1 + units.stacked),
    )
    settling = loop.EXACT if units.stacked else units.precision.close_calls, units.tie
    points = min(len(problem), max(512, _BLOCK_SCORES // (vectors * len(trail) or 1)))
    lines, room = _BLOCK_SCORES // (vectors * points), np.empty((2, points))
    kind = problem.y.flags.writeable
    for rows, part in _blocks(len(problem), points, lines, totals[0], enough):
        y, scores = problem.y[rows], units.scores_of(records[part], rows)
        counts = np.empty((3, len(scores)))
        if units.midpoint:
            scores -= units.midpoint
        if compiled or _count_scores.is_compiled(kind):
            _count_scores(
                np.ascontiguousarray(scores), y, errors[part], settling, room, counts, kind=kind
            )
        else:
            outcome = _judge(*as_two_classes(y, scores), errors[part, np.newaxis], settling)
            counts[:] = np.sum(outcome, axis=2)
        if adaline and enough == _ALL:
            counts[2] = squared_errors(units, y, scores, 1) / (4 * len(problem) * vectors)
        totals[:, part] += counts


def _blocks(
    count: int, points: int, lines: int, found: Floats, enough: int
) -> Iterator[tuple[slice, Indices]]:
    """Some points, and some of the lines that still have fewer than `enough` mistakes."""
    for first in range(0, count, points):
        hopeful = np.flatnonzero(found < enough)
        for start in range(0, len(hopeful), lines):
            yield slice(first, first + points), hopeful[start : start + lines]


@inlined
def _judge(y: Any, s: Any, error: Any, settling: tuple[int, int]) -> tuple[Any, Any, Any]:
    """Whether it is surely a mistake, whether it may be one, and its loss."""
    close_calls, tie = settling
    s = s * (abs(s) >= error * (close_calls == loop.ROUNDED))
    leeway = y * (error * (close_calls == loop.EXACT))
    sure = is_mistake(y, s + leeway, tie)
    return sure, is_mistake(y, s - leeway, tie), -y * s * sure


@Loop
def _count(
    x: Any, y: Any, largest: Any, settling: Any, trail: Any, enough: int, room: Any, totals: Any
) -> None:
    if x.shape[1] != len(largest):  # as in the loop, this unrolls the sums
        raise AssertionError
    for first in range(0, len(y), _BLOCK_POINTS):  # a block stays in the cache for all the lines
        points, labels = x[first : first + _BLOCK_POINTS], y[first : first + _BLOCK_POINTS]
        for k in range(len(trail)):
            if totals[0, k] < enough:
                line, b, error = trail[k], trail[k, x.shape[1]], trail[k, x.shape[1] + 1]
                if settling[0] == loop.FLOAT:
                    for i in range(len(labels)):
                        room[i] = score(line, b, points[i])
                else:
                    for i in range(len(labels)):
                        room[i] = quick_score(line, b, points[i])
                counts = _quick_sum_up(room, labels, True, error, settling)
                for row in range(3):
                    totals[row, k] += counts[row]


@inlined
def _leads(scores: Any, y: Any, own: Any, others: Any) -> Any:
    """`as_two_classes` for several, in two arrays that it is lent."""
    for i in range(len(y)):
        others[i] = -np.inf
    for k in range(len(scores)):
        for i in range(len(y)):
            s, mine = scores[k, i], y[i] == k
            own[i], others[i] = s if mine else own[i], others[i] if mine else max(s, others[i])
    for i in range(len(y)):
        own[i] -= others[i]
    return own


def _sum_up(
    s: Any, y: Any, signed: bool, error: float, settling: Any
) -> tuple[float, float, float]:
    sure, possible, loss = 0, 0, 0.0
    for i in range(len(y)):
        outcome = _judge(np.float64(y[i]) if signed else 1.0, s[i], error, settling)
        sure, possible, loss = sure + outcome[0], possible + outcome[1], loss + outcome[2]
    return float(sure), float(possible), loss


_quick_sum_up = inlined(_sum_up, any_order=True)


@Loop
def _count_scores(scores: Any, y: Any, errors: Any, settling: Any, room: Any, counts: Any) -> None:
    for line in range(len(scores)):
        lone = scores.shape[1] == 1
        s = scores[line, 0] if lone else _leads(scores[line], y, room[0], room[1])
        counts[0, line], counts[1, line], counts[2, line] = _quick_sum_up(
            s, y, lone, errors[line], settling
        )
