"""The loop's floats with a kernel: each point's sum Σⱼ αⱼyⱼK(xⱼ, xᵢ), counted in units of η."""

from fractions import Fraction
from typing import Any

import numpy as np

from perceptron_gui.learning.classifiers.kernels import KernelFunction, KernelSum, blocks
from perceptron_gui.learning.loops import loop, stacked_vectors
from perceptron_gui.learning.loops.loop import EPSILON, Precision
from perceptron_gui.learning.points import ROUNDING, Floats, Problem
from perceptron_gui.learning.settings import Arithmetic, Decay, Training
from perceptron_gui.learning.units.floats import FloatUnits, Sum, Weights
from perceptron_gui.notation import as_typed


class KernelUnits(FloatUnits):
    """α is exact in either arithmetic. The sums only spare the classifier the clear cases."""

    def __init__(self, problem: Problem, training: Training) -> None:
        super().__init__(problem, training)
        self.kernel = KernelFunction.of(training)
        self.learner, self.score_unit = stacked_vectors.KERNEL, float(training.eta)
        self.in_fractions = training.arithmetic == Arithmetic.EXACT
        self.starts = (Weights(np.zeros(len(problem)), 0.0),) * problem.vectors
        margin = as_typed(training.margin) / training.eta
        self.operands = self.operands._replace(
            eta=1.0, margin=float(margin), kernel=self.kernel.floats
        )
        size, error = self.kernel.bounds(problem, problem)
        whole = self.kernel.is_whole(problem) and margin.denominator == 1 and size < 2**44
        whole &= training.decay == Decay.NONE
        # The drift is the whole error, so the sums have no size of their own to allow for.
        relative = error / (size + 1) + 2 * ROUNDING
        self.precision = Precision(loop.EXACT, np.empty(0), relative, size + 1, 2.0**51 * whole)

    def classifier(self, weights: tuple[Weights, ...], counts: Any) -> KernelSum:
        rate, one = Fraction(self.training.eta), int(self.training.learns_bias)
        return KernelSum(
            self.kernel, self.problem, counts, rate, one, self.tie, not self.in_fractions
        )

    def size(self, weights: Weights) -> float:
        return 0.0

    def error_bound(self, weights: tuple[Weights, ...]) -> float:
        return max(each.drift for each in weights)

    def scores_of(self, records: Floats, rows: slice) -> Floats:
        return records[..., :-1][..., rows] + records[..., -1:]

    def plus(self, weights: tuple[Weights, ...], added: Sum) -> tuple[Weights, ...]:
        counts, sums = added.floats(), np.array([each.w for each in weights])
        worst = 0.0
        for block in blocks(len(added.points), len(self.problem)):
            points = self.problem.take(added.points[block])
            values, error = self.kernel.estimates(points, self.problem)
            sums, worst = sums + counts[:, block] @ values, max(worst, error)
        b = [each.b for each in weights] + self.operands.one * counts.sum(axis=1)
        drift, steps = weights[0].drift, float(np.abs(counts).sum())
        size = float(np.abs(sums).max() + np.abs(b).max()) + steps * self.precision.growth
        if drift or added.shared > 1 or size >= self.precision.exact_scores:
            drift += (len(added.points) + 2) * EPSILON * size
            drift += steps * (worst + self.precision.relative * self.precision.growth)
        return tuple(Weights(w, bias, drift) for w, bias in zip(sums, b.tolist(), strict=True))
