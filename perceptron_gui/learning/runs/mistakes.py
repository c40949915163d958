"""Counting the mistakes and the loss of a classifier, or of many at once in the loop's units."""

from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from perceptron_gui.learning.classifiers.classifier import Classifier, as_two_classes
from perceptron_gui.learning.classifiers.kernels import KernelSum
from perceptron_gui.learning.decimals import FEW_VALUES, python_wholes
from perceptron_gui.learning.loops import loop
from perceptron_gui.learning.loops.compiled import Loop, inlined
from perceptron_gui.learning.loops.loop import is_mistake, quick_score, score
from perceptron_gui.learning.points import Floats, Indices, Labels, Problem
from perceptron_gui.learning.settings import Rule
from perceptron_gui.learning.units.floats import FloatUnits
from perceptron_gui.notation import Number

# NumPy counts up to this many scores in the time that it takes to load the compiler.
FEW_SCORES = 2 * 10**7
_FEW_FRACTIONS = 2**13
_BLOCK_POINTS = 1024
_BLOCK_SCORES = 2**16


class Tally(NamedTuple):
    """For each line. The two counts differ where only its Fractions can settle a close call."""

    fewest: Indices
    most: Indices
    losses: Floats


def is_small(classifier: Classifier, problem: Problem) -> bool:
    """Whether all its scores are quickly found in Fractions."""
    terms = len(classifier.rows) if isinstance(classifier, KernelSum) else problem.vectors
    return classifier.exact and problem.x.size * terms <= _FEW_FRACTIONS


def assess(
    units: FloatUnits, classifier: Classifier, known: Floats | None = None
) -> tuple[int, Number]:
    """Any classifier's mistakes on the training points, and its loss under this run's rule.

    `known` is their scores, if the caller has them.
    """
    problem, exact = units.problem, is_small(classifier, units.problem)
    if exact:
        tops, bottom = classifier.reckoned(problem)
        scores = python_wholes(tops)
    else:
        scores, bottom = (
            np.atleast_2d((classifier.scores(problem) if known is None else known).T),
            1,
        )
    y, s = as_two_classes(problem.y, scores)
    wrong = is_mistake(y, s, classifier.tie)
    loss = np.abs(s[wrong]).sum()
    if units.training.rule == Rule.ADALINE:
        loss = _squared_errors(units, problem.y, scores, bottom)
        bottom = 4 * bottom**2 * scores.size
    return int(wrong.sum()), Fraction(int(loss), bottom) if exact else float(loss) / bottom


def _squared_errors(units: FloatUnits, y: Labels, scores: Any, one: int) -> Any:
    """Of Adaline, times (2·one)². The scores are measured from the midpoint, in units of 1/one."""
    vectors, low = scores.shape[-2], int(units.operands.low)
    own = y > 0 if vectors == 1 else np.arange(vectors)[:, np.newaxis] == y
    targets = np.where(own, 2, 2 * low) - int(2 * units.midpoint)
    return ((targets.astype(scores.dtype) * one - 2 * scores) ** 2).sum(axis=(-2, -1))


def tally(units: FloatUnits, trail: Floats, enough: int = 2**62, compiled: bool = False) -> Tally:
    """The count for a line may stop once it has reached `enough`."""
    if units.stacked:
        return _tally_stacked(units, trail)
    x, y, precision = units.operands.scored, units.operands.y, units.precision
    totals, settling = np.zeros((3, len(trail))), (precision.close_calls, units.tie)
    kind = (x.shape[1] == 2, x.flags.writeable)
    if (
        compiled
        or x.size > FEW_VALUES
        or x.size * len(trail) > FEW_SCORES
        or _count.is_compiled(kind)
    ):
        _count(x, y, precision.largest, settling, trail, enough, totals, kind=kind)
    else:
        for first in range(0, len(trail), step := 1 + 2**15 // len(y)):
            *w, b, error = trail[first : first + step].T[:, :, np.newaxis]
            outcome = _judge(y, score(w, b, x.T), error, settling)
            totals[:, first : first + step] = np.sum(outcome, axis=2)
    fewest, most = totals[:2].astype(np.int64)
    return Tally(fewest, most, totals[2] * units.score_unit)


def _tally_stacked(units: FloatUnits, trail: Floats) -> Tally:
    problem, totals = units.problem, np.zeros((3, len(trail)))
    records, errors = trail[:, :-1].reshape(len(trail), problem.vectors, -1), trail[:, -1:]
    points = min(len(problem), _BLOCK_SCORES // problem.vectors // 16)
    lines = _BLOCK_SCORES // (problem.vectors * points)
    for first, start in product(range(0, len(problem), points), range(0, len(trail), lines)):
        rows, part = slice(first, first + points), slice(start, start + lines)
        scores = units.scores_of(records[part], rows) - units.midpoint
        y, s = as_two_classes(problem.y[rows], scores)
        sure, possible, losses = _judge(y, s, 2 * errors[part], (loop.EXACT, units.tie))
        losses = losses.sum(axis=1)
        if units.training.rule == Rule.ADALINE:
            losses = _squared_errors(units, problem.y[rows], scores, 1)
            losses /= 4 * len(problem) * problem.vectors
        totals[:, part] += sure.sum(axis=1), possible.sum(axis=1), losses
    fewest, most = totals[:2].astype(np.int64)
    return Tally(fewest, most, totals[2] * units.score_unit)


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
    x: Any, y: Any, largest: Any, settling: Any, trail: Any, enough: int, totals: Any
) -> None:
    if x.shape[1] != len(largest):  # as in the loop, this unrolls the sums
        raise AssertionError
    for first in range(0, len(y), _BLOCK_POINTS):  # a block stays in the cache for all the lines
        points = range(np.uint64(first), np.uint64(min(first + _BLOCK_POINTS, len(y))))
        for line in range(len(trail)):
            if totals[0, line] < enough:
                counts = _count_block(x, y, points, trail[line], settling)
                for k in range(3):
                    totals[k, line] += counts[k]


def _block(x: Any, y: Any, points: Any, line: Any, settling: Any) -> tuple[float, float, float]:
    b, error = line[x.shape[1]], line[x.shape[1] + 1]
    sure, possible, loss = 0, 0, 0.0
    for i in points:
        s = score(line, b, x[i]) if settling[0] == loop.FLOAT else quick_score(line, b, x[i])
        outcome = _judge(np.float64(y[i]), s, error, settling)
        sure, possible, loss = sure + outcome[0], possible + outcome[1], loss + outcome[2]
    return float(sure), float(possible), loss


_count_block = inlined(_block, any_order=True)
