"""The classifier: the line, or hyperplane, w·x + b = 0."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

import numpy as np

from perceptron_gui.learning import rule
from perceptron_gui.learning.decimals import Decimals
from perceptron_gui.learning.points import Floats, Labels, Points, Problem
from perceptron_gui.notation import Number, as_typed

_BLOCK_VALUES = 2**16
TINY = 1e-290  # more than underflow can take from a score


@dataclass(frozen=True)
class Line:
    """In exact arithmetic, w and b are Fractions wherever they are rational."""

    w: tuple[Number, ...]
    b: Number
    tie: int = 0  # the class that a score of 0 is right for, if any
    tolerance: float = 0.0  # on irrational points, a score within this of 0 is 0
    original: "Line | None" = None  # on scaled points, the exact line in the units as typed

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
        """Whether any float in it is a rounded irrational value, not a float's own result."""
        return self.exact or bool(self.tolerance)

    def in_units_as_typed(self, points: Points) -> "Line":
        """The same line before the points' z-score or min-max scaling."""
        if self.original or not points.scale:
            return self.original or self
        w = tuple(Fraction(v) / s for v, s in zip(self.w, points.scale.spreads, strict=True))
        return Line(w, Fraction(self.b) - rule.score(w, 0, points.scale.centres), self.tie)

    def floats(self) -> tuple[Floats, float]:
        return np.array([float(value) for value in self.w]), float(self.b)

    def point(self, points: Points, index: int) -> tuple[Number, ...]:
        """A point's coordinates in this line's arithmetic."""
        return points.exactly(index) if self.exact else tuple(points.x[index].tolist())

    def score(self, points: Points, index: int) -> Number:
        if not self.exact:
            return float(self._float_scores(points.x[[index]])[0])
        line = self.original or self
        return Fraction(rule.score(line.w, line.b, points.typed.row(index)))

    def scores(self, points: Points, level: Number = 0) -> Floats:
        """Every point's score, less `level`. Floats settle the clear ones; all signs are right."""
        x, largest = points.x, points.largest
        if self.exact:
            x, largest = points.typed.floats, points.typed.largest
        line = self.original or self
        if level:
            line = replace(line, b=line.b - as_typed(level))
        w, b = line.floats()
        error = self.tolerance + (len(w) + 4) * 2.0**-52 * (
            np.abs(w) @ largest + abs(b) + math.fabs(level)
        )
        scores, step = np.empty(len(x)), 1 + _BLOCK_VALUES // len(w)
        close = [np.empty(0, np.int64)]
        for first in range(0, len(x), step):
            block = np.add(x[first : first + step] @ w, b, scores[first : first + step])
            close.append(first + np.flatnonzero(np.abs(block) < error + TINY * self.exists))
        if len(rows := np.concatenate(close)) and self.exact:
            tops, bottom = line.exact_scores(points.typed.take(rows))
            # Beyond a float's range a score still keeps its sign.
            scores[rows] = np.sign(tops) * np.maximum(np.abs(tops) / bottom, 5e-324)
        elif len(rows):
            scores[rows] = self._float_scores(x[rows], float(level))
        return scores

    def exact_scores(self, typed: Decimals) -> tuple[Any, int]:
        """The scores under an exact line, as whole numbers over one denominator."""
        line, (x, denominator) = self.original or self, typed.wholes or typed.integers
        weights = [*(Fraction(value) / denominator for value in line.w), Fraction(line.b)]
        shared = math.lcm(*(value.denominator for value in weights))
        *w, b = (int(value * shared) for value in weights)
        if typed.wholes and max(shared, *map(abs, w), abs(b)) < 2**53:
            size = rule.score(np.abs(w), abs(b), typed.largest * denominator)
            if size < 2**52:  # floats hold these, and are far quicker
                return rule.score(w, b, x.T), shared
        return rule.score(w, b, typed.integers[0].T), shared

    def predict(self, points: Points) -> Labels:
        return 2 * rule.is_positive(self.scores(points), self.tie).view(np.int8) - 1

    def within_margin(self, problem: Problem, margin: Number) -> Any:
        """Which points call for an update: the mistakes, or all with y(w·x + b) ≤ margin."""
        if not margin:
            return rule.is_mistake(problem.y, self.scores(problem), self.tie)
        above, below = (self.scores(problem, y * margin) for y in (1, -1))
        return rule.is_mistake(problem.y, np.where(problem.y > 0, above, below))

    def _float_scores(self, x: Floats, level: float = 0.0) -> Floats:
        scores = rule.score(*self.floats(), x.T) - level
        return np.where(np.abs(scores) < self.tolerance, 0.0, scores)
