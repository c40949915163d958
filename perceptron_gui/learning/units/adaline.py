"""Adaline's weights: Fractions while they are short enough to write down, and floats from then on.

Every update multiplies the denominators, so no long run can stay exact.
"""

from dataclasses import replace
from fractions import Fraction

import numpy as np

from perceptron_gui.learning import other_rules
from perceptron_gui.learning.classifiers.classifier import TINY
from perceptron_gui.learning.classifiers.line import Line
from perceptron_gui.learning.decimals import over_one_denominator
from perceptron_gui.learning.loops import loop, stacked_vectors
from perceptron_gui.learning.points import ROUNDING, Problem
from perceptron_gui.learning.settings import Arithmetic, Order, Training
from perceptron_gui.learning.units.exact import Paper
from perceptron_gui.learning.units.floats import FloatUnits, Sum, Weights
from perceptron_gui.learning.units.totals import Steps
from perceptron_gui.notation import Number

# Exact arithmetic ends at whichever of these comes first.
EXACT_DIGITS = 100
EXACT_PRODUCTS = 1000  # of a weight and a coordinate


class AdalineUnits(FloatUnits):
    def __init__(self, problem: Problem, training: Training) -> None:
        super().__init__(problem, training)
        self.learner = stacked_vectors.ADALINE
        self.midpoint = training.midpoint * (problem.vectors == 1)
        self._on_paper = training.arithmetic == Arithmetic.EXACT
        self.precision = self.precision._replace(close_calls=loop.ROUNDED, relative=ROUNDING)
        points = len(problem) if training.order == Order.BATCH else 1
        self._exact_updates = EXACT_PRODUCTS // (
            points * problem.vectors * (problem.x.shape[1] + 1)
        )
        if self._on_paper and not problem.irrational and self._exact_updates:
            self._paper, self.in_fractions = Paper(problem, training), True
            self.starts = tuple(map(self._in_floats, self._paper.starts))

    def line(self, weights: Weights) -> Line:
        if weights.exact:
            return self._paper.line(weights.exact).cut_at(Fraction(self.midpoint))
        tolerance = self._on_paper * (self.error_bound((weights,)) + TINY)
        return replace(super().line(weights), tolerance=tolerance).cut_at(self.midpoint)

    def steps(self, scores: tuple[Number, ...], point: int) -> tuple[Number, ...]:
        steps: list[Number] = [0] * len(scores)
        other_rules.adaline(scores, int(self.problem.y[point]), int(self.operands.low), steps)
        return tuple(steps)

    def exactly_after(
        self, weights: tuple[Weights, ...], steps: Steps, update: int
    ) -> tuple[Weights, ...]:
        """Update number `update` made again in Fractions."""
        before = [each.exact or () for each in weights]
        lines, points = list(map(self._paper.line, before)), steps.points.tolist()
        scores = (tuple(line.score(self.problem, point) for line in lines) for point in points)
        errors = np.array(list(map(self.steps, scores, points, strict=True))).T
        added = Sum(steps.points, *over_one_denominator(errors * self.decay(int(steps.ages[0]))))
        after = self._paper.plus(before, added)
        longest = max(max(map(abs, value.as_integer_ratio())) for each in after for value in each)
        short = longest < 10**EXACT_DIGITS and update <= self._exact_updates
        return tuple(self._in_floats(v)._replace(exact=v if short else None) for v in after)

    def _in_floats(self, exact: tuple[Fraction, ...]) -> Weights:
        return Weights(*self._paper.line(exact).floats(), exact=exact)


def stable_rate(problem: Problem, training: Training) -> float:
    """Below this rate no update overshoots, and the run cannot diverge.

    It is 2/‖(x, 1)‖² of the farthest point, and for a batch 2/λ, the top eigenvalue of XᵀX.
    """
    x, one = problem.x, float(training.learns_bias)
    if training.order != Order.BATCH:
        return 2 / (float(np.einsum("ij,ij->i", x, x).max()) + one + TINY)
    sums = x.sum(axis=0, keepdims=True) * one
    products = np.block([[x.T @ x, sums.T], [sums, len(x) * one]])
    return 2 / (float(np.linalg.eigvalsh(products)[-1]) + TINY)
