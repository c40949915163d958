"""A kernel between two sets of points, and the classifier Σ αᵢyᵢK(xᵢ, x) + b."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, Self

import numpy as np

from perceptron_gui.learning import other_rules, rule
from perceptron_gui.learning.classifiers.classifier import TINY, Classifier, snapped
from perceptron_gui.learning.decimals import over_one_denominator
from perceptron_gui.learning.loops.loop import EPSILON
from perceptron_gui.learning.points import ROUNDING, Floats, Indices, Points
from perceptron_gui.learning.settings import Kernel, Training
from perceptron_gui.notation import Number, as_typed

BLOCK_VALUES = 2**18


@dataclass(frozen=True)
class KernelFunction:
    """(γ x·z + c)ᵈ, which by default is x·z. Degree 0 stands for exp(−γ‖x − z‖²)."""

    gamma: Fraction = Fraction(1)
    coef0: Fraction = Fraction(0)
    degree: int = 1

    @classmethod
    def of(cls, training: Training) -> Self:
        if training.kernel == Kernel.LINEAR:
            return cls()
        degree = training.degree * (training.kernel == Kernel.POLY)
        return cls(as_typed(training.gamma), as_typed(training.coef0), degree)

    @property
    def floats(self) -> tuple[float, float, int]:
        return float(self.gamma), float(self.coef0), self.degree

    def is_rational(self, points: Points) -> bool:
        return bool(self.degree) and not points.irrational

    def is_whole(self, *sets: Points) -> bool:
        """Whether every value between these is a whole number."""
        typed = all(not each.scale and (each.typed.wholes or (0, 0))[1] == 1 for each in sets)
        return typed and bool(self.degree) and self.gamma.denominator == self.coef0.denominator == 1

    def bounds(self, a: Points, b: Points) -> tuple[float, float]:
        """On the size of a value, and on the error of one that is summed term by term."""
        (gamma, coef0, degree), terms = self.floats, a.x.shape[1] + 8
        if not degree:
            return 1.0, terms * EPSILON
        misplaced = float(a.error @ (b.largest + b.error) + b.error @ a.largest)
        base = gamma * (float(a.largest @ b.largest) + misplaced) + abs(coef0) + TINY
        size = other_rules.polynomial(base, 1.0, 0.0, degree)
        return size, size * degree * (terms * EPSILON + gamma * misplaced / base)

    def estimates(self, a: Points, b: Points) -> tuple[Floats, float]:
        """With a row for each point of `a`, and a bound on the error."""
        (gamma, coef0, degree), error = self.floats, self.bounds(a, b)[1]
        if degree:
            return other_rules.polynomial(a.x @ b.x.T, gamma, coef0, degree), error
        x, z = (
            each.x - b.x[:1] for each in (a, b)
        )  # far from the origin, the squares would cancel
        squares = [np.einsum("ij,ij->i", each, each) for each in (x, z)]
        distances = np.maximum(squares[0][:, np.newaxis] + squares[1] - 2 * x @ z.T, 0)
        error *= 1 + 4 * gamma * sum(float(each.max(initial=0)) for each in squares)
        return other_rules.gaussian(distances, gamma), error

    def in_floats(self, a: Points, b: Points) -> Floats:
        """Term by term, so that a value does not depend on what else is asked for."""
        (gamma, coef0, degree), x, z = self.floats, a.x.T[:, :, np.newaxis], b.x.T
        if degree:
            return other_rules.polynomial(rule.score(x, 0, z), gamma, coef0, degree)
        return other_rules.gaussian(other_rules.squared_distance(x, z), gamma)

    def exactly(self, a: Points, b: Points) -> tuple[Any, int]:
        """Whole numbers and their denominator, if it `is_rational`."""
        (x, x_bottom), (z, z_bottom) = a.centred_integers, b.centred_integers
        squares = a.scale.squares if a.scale else [Fraction(1)] * x.shape[1]
        terms = [self.gamma / (square * x_bottom * z_bottom) for square in squares]
        factors, bottom = over_one_denominator([*terms, self.coef0])
        tops = other_rules.polynomial((x * factors[:-1]) @ z.T, 1, factors[-1], self.degree)
        return tops, bottom**self.degree


@dataclass(frozen=True, eq=False)
class KernelSum(Classifier):
    """Vector k scores η·Σᵢ counts[k, i]·(K(xᵢ, x) + one), over the points with a count."""

    kernel: KernelFunction
    training_points: Points
    all_counts: Any  # αy/η, with a row for each vector: whole numbers, Fractions or floats
    rate: Fraction
    one: int  # 0 if b stays 0
    tie: int
    in_floats: bool  # float arithmetic

    @cached_property
    def rows(self) -> Indices:
        """Which training points have a count."""
        return np.flatnonzero(self.all_counts.astype(bool).any(axis=0))

    @cached_property
    def support(self) -> Points:
        return self.training_points.take(self.rows)

    @cached_property
    def coefficients(self) -> Floats:
        """αy for each vector and each point of the support."""
        return self._counts.astype(float) * float(self.rate)

    @cached_property
    def b(self) -> tuple[Number, ...]:
        totals = (self.rate * self.one * total for total in self._counts.sum(axis=1).tolist())
        return tuple(map(float, totals) if self.in_floats else totals)

    @property
    def exact(self) -> bool:
        return not self.in_floats and self.kernel.is_rational(self.training_points)

    @property
    def on_paper(self) -> bool:
        return not self.in_floats

    @property
    def exists(self) -> bool:
        return bool(len(self.rows))

    def estimates(self, points: Points) -> tuple[Floats, float]:
        scores, worst = np.zeros((len(self.all_counts), len(points))), 0.0
        for block in blocks(len(points) * self.exists, len(self.rows)):
            values, error = self.kernel.estimates(points.take(block), self.support)
            scores[:, block], worst = self.coefficients @ values.T, max(worst, error)
        size = self.kernel.bounds(points, self.support)[0] + 1
        worst += (len(self.rows) * EPSILON + 2 * ROUNDING) * size
        scores += np.array(self.b, float)[:, np.newaxis]
        return scores, worst * float(np.abs(self.coefficients).sum(axis=1).max())

    def reckoned(self, points: Points) -> tuple[Any, int]:
        if self.exact:
            (support, counts, shared), (top, below) = self._merged, self.rate.as_integer_ratio()
            distinct, places = np.unique(points.twins, return_inverse=True)
            values, bottom = self.kernel.exactly(support, points.take(distinct))
            tops = counts @ (values + self.one * bottom) * top
            return tops[:, places], bottom * shared * below
        scores, counts = np.zeros((len(self.all_counts), len(points))), self._counts.astype(float)
        b = (self._counts.sum(axis=1, keepdims=True) * self.one).astype(float)
        for block in blocks(len(points), counts.size):
            terms = counts[:, np.newaxis] * self.kernel.in_floats(points.take(block), self.support)
            sizes = (np.abs(terms).sum(axis=2) + np.abs(b)).max(axis=0)
            scores[:, block] = snapped(terms.sum(axis=2) + b, self.on_paper * ROUNDING * sizes)
        return scores * float(self.rate), 1

    @cached_property
    def _merged(self) -> tuple[Points, Any, int]:
        """The support with each value once, and whole counts. Ties abound where values repeat."""
        rows, places = np.unique(self.training_points.twins[self.rows], return_inverse=True)
        counts = np.zeros((len(self._counts), len(rows)), self._counts.dtype)
        np.add.at(counts.T, places, self._counts.T)
        return self.training_points.take(rows), *over_one_denominator(counts)

    @cached_property
    def _counts(self) -> Any:
        return self.all_counts[:, self.rows]


def blocks(count: int, width: int) -> list[Indices]:
    """Row numbers, in pieces that make a table of this width fit the cache."""
    pieces = math.ceil(count / max(1, BLOCK_VALUES // max(width, 1)))
    return np.array_split(np.arange(count), pieces) if count else []
