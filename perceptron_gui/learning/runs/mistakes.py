"""The mistakes and the loss of one classifier, in its own arithmetic."""

from fractions import Fraction
from typing import Any

import numpy as np

from perceptron_gui.learning.classifiers.classifier import Classifier, as_two_classes
from perceptron_gui.learning.classifiers.kernels import KernelSum
from perceptron_gui.learning.decimals import python_wholes
from perceptron_gui.learning.loops.loop import is_mistake
from perceptron_gui.learning.points import Floats, Labels, Problem
from perceptron_gui.learning.settings import Rule
from perceptron_gui.learning.units.floats import FloatUnits
from perceptron_gui.notation import Number

_FEW_FRACTIONS = 2**13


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
        loss = squared_errors(units, problem.y, scores, bottom)
        bottom = 4 * bottom**2 * scores.size
    return int(wrong.sum()), Fraction(int(loss), bottom) if exact else float(loss) / bottom


def squared_errors(units: FloatUnits, y: Labels, scores: Any, one: int) -> Any:
    """Of Adaline, times (2·one)². The scores are measured from the midpoint, in units of 1/one."""
    vectors, low = scores.shape[-2], int(units.operands.low)
    own = y > 0 if vectors == 1 else np.arange(vectors)[:, np.newaxis] == y
    targets = np.where(own, 2, 2 * low) - int(2 * units.midpoint)
    return ((targets.astype(scores.dtype) * one - 2 * scores) ** 2).sum(axis=(-2, -1))
