"""Two classes: the line, or hyperplane, w·x + b = 0."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from perceptron_gui.learning import rule
from perceptron_gui.learning.classifiers.classifier import TINY, Classifier, snapped
from perceptron_gui.learning.decimals import Decimals, over_one_denominator
from perceptron_gui.learning.points import Floats, Points
from perceptron_gui.notation import Number

_FEW_FEATURES = 16  # plain Python scores one point sooner than NumPy can start


@dataclass(frozen=True)
class Line(Classifier):
    """In exact arithmetic, w and b are Fractions wherever they are rational."""

    w: tuple[Number, ...]
    b: Number
    tie: int = 0  # the class that a score of 0 is right for, if any
    tolerance: float = 0.0  # on irrational points, a score within this of 0 is 0
    original: Line | None = None  # on scaled points, the exact line in the units as typed
    midpoint: Number = 0  # Adaline parts 0/1 targets at ½, so b is the learned b less that

    @property
    def exact(self) -> bool:
        return isinstance(self.b, Fraction)

    @property
    def exists(self) -> bool:
        """With w = 0 every point has the same score, and there is no line to draw."""
        return any(self.w)

    @property
    def norm(self) -> float:
        return math.hypot(*self.w)

    @property
    def on_paper(self) -> bool:
        return self.exact or bool(self.tolerance)

    def in_units_as_typed(self, points: Points) -> Line:
        """The same line before the points' z-score or min-max scaling."""
        if self.original or not points.scale:
            return self.original or self
        w = tuple(Fraction(v) / s for v, s in zip(self.w, points.scale.spreads, strict=True))
        return Line(w, Fraction(self.b) - rule.score(w, 0, points.scale.centres), self.tie)

    @property
    def learned(self) -> Line:
        """With the b that the rule learned, and that the working shows."""
        return self.cut_at(-self.midpoint) if self.midpoint else self

    def cut_at(self, score: Number) -> Line:
        """The parallel line where this one has the given score."""
        original = self.original and self.original.cut_at(score)
        return replace(self, b=self.b - score, original=original, midpoint=self.midpoint + score)

    def floats(self) -> tuple[Floats, float]:
        return self._w.copy(), float(self.b)

    def point(self, points: Points, index: int) -> tuple[Number, ...]:
        """A point's coordinates in this line's arithmetic."""
        return points.exactly(index) if self.exact else tuple(points.x[index].tolist())

    def score(self, points: Points, index: int) -> Number:
        return self.scores_at(points, index)[0]

    def scores_at(self, points: Points, index: int) -> tuple[Number, ...]:
        if len(self.w) > _FEW_FEATURES:
            return super().scores_at(points, index)
        if not self.exact:
            score = rule.score(self.w, self.b, points.x[index].tolist())
            return (0.0 if abs(score) < self.tolerance else float(score),)
        tops, bottom = (self.original or self)._wholes
        x, one = points.typed.whole_row(index)
        return (Fraction(rule.score(tops, tops[-1] * one, x), bottom * one),)

    def estimates(self, points: Points) -> tuple[Floats, float]:
        scores, error = linear_estimates(self._w[np.newaxis], np.array([float(self.b)]), points)
        return scores, error + self.tolerance

    def reckoned(self, points: Points) -> tuple[Any, int]:
        if not self.exact:
            return snapped(rule.score(*self.floats(), points.x.T)[np.newaxis], self.tolerance), 1
        tops, bottom = self.typed_scores(points.typed)
        return tops[np.newaxis], bottom

    def typed_scores(self, typed: Decimals) -> tuple[Any, int]:
        """Whole numbers over one denominator: in floats where those hold them, as is quicker."""
        weights, shared = (self.original or self)._wholes
        x, denominator = typed.wholes or typed.integers
        w, b, shared = weights[:-1], weights[-1] * denominator, shared * denominator
        if typed.wholes and max(shared, *map(abs, w), abs(b)) < 2**53:
            w_floats = w.astype(float)
            if np.abs(w_floats) @ typed.largest * denominator + abs(b) < 2**52:
                return x @ w_floats + b, shared
        return typed.integers[0] @ w + b, shared

    @cached_property
    def _w(self) -> Floats:
        return np.array([top / bottom for top, bottom in (v.as_integer_ratio() for v in self.w)])

    @cached_property
    def _wholes(self) -> tuple[Any, int]:
        return over_one_denominator([Fraction(value) for value in (*self.w, self.b)])


def as_line(classifier: Classifier) -> Line:
    """For callers that know that there are two classes, and no kernel or vote."""
    assert isinstance(classifier, Line), "this classifier is not one line"
    return classifier


def linear_estimates(w: Floats, b: Floats, points: Points) -> tuple[Floats, float]:
    """Scores for each row of w, and a bound on their error."""
    scores = w @ points.x.T
    scores += b[:, np.newaxis]
    relative = (w.shape[1] + 4) * 2.0**-52
    errors = np.abs(w) @ (relative * points.largest + points.error) + relative * np.abs(b)
    return scores, float(errors.max()) + TINY * bool(w.any())
