"""What a run learns: something that scores and classes any points."""

from abc import ABC, abstractmethod
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptron_gui.learning import rule
from perceptron_gui.learning.points import Floats, Indices, Labels, Points, Problem
from perceptron_gui.notation import Number

TINY = 1e-290  # more than underflow can take from a score


class Classifier(ABC):
    """Two classes have one score, whose sign decides. More have one each, and the highest wins."""

    tie: int  # with two classes, the one that a score of 0 is right for, if any

    @property
    @abstractmethod
    def exact(self) -> bool:
        """Whether its scores are Fractions."""

    @property
    @abstractmethod
    def on_paper(self) -> bool:
        """Whether any float in it is a rounded true value, not a float's own result."""

    @property
    @abstractmethod
    def exists(self) -> bool:
        """If every point has the same scores, there is no boundary to draw."""

    @abstractmethod
    def estimates(self, points: Points) -> tuple[Floats, float]:
        """Quick scores, with a row for each vector, and a bound on their error."""

    @abstractmethod
    def reckoned(self, points: Points) -> tuple[Any, int]:
        """The same in its own arithmetic, over a denominator: whole numbers if it is exact."""

    def scores_at(self, points: Points, index: int) -> tuple[Number, ...]:
        """One point's score for each vector."""
        tops, bottom = self.reckoned(points.take([index]))
        column = tops[:, 0].tolist()
        return tuple(Fraction(int(top), bottom) if self.exact else top for top in column)

    def scores(self, points: Points) -> Floats:
        """One for each point, or a row with one for each class. Signs and winners are right."""
        return self.refined(points, *self.estimates(points))

    def refined(self, points: Points, scores: Floats, error: float) -> Floats:
        """The scores, from estimates, which it uses up."""
        if len(rows := self._doubtful(scores, error)):
            scores[:, rows] = faithful(*self.reckoned(points.take(rows)))
        return scores[0] if len(scores) == 1 else scores.T

    def predict(self, points: Points) -> Labels:
        """−1 or +1 with two classes, and otherwise the class's number."""
        return self.labels(self.scores(points))

    def labels(self, scores: Floats) -> Labels:
        if scores.ndim > 1:
            return scores.argmax(axis=1).astype(np.int8)
        return 2 * rule.is_positive(scores, self.tie).view(np.int8) - 1

    def mistakes(self, problem: Problem) -> NDArray[np.bool_]:
        """Which points are on the wrong side, or in a tie that is not forgiven."""
        return self.mistakes_by(problem.y, self.scores(problem))

    def mistakes_by(self, y: Labels, scores: Floats) -> NDArray[np.bool_]:
        return rule.is_mistake(*as_two_classes(y, np.atleast_2d(scores.T)), self.tie)

    def _doubtful(self, scores: Floats, error: float) -> Indices:
        if len(scores) == 1:
            return np.flatnonzero(np.abs(scores[0]) < error)
        return np.flatnonzero((scores > scores.max(axis=0) - 2 * error).sum(axis=0) > 1)


def as_two_classes(y: Labels, scores: Any) -> tuple[Any, Any]:
    """A sign and a score for each point. With several classes: +1, and the true one's lead.

    The last two axes of `scores` are the vectors and the points.
    """
    if (vectors := scores.shape[-2]) == 1:
        return y, scores[..., 0, :]
    others = np.where(np.arange(vectors)[:, np.newaxis] == y, -np.inf, scores)
    return 1, scores[..., y, np.arange(len(y))] - others.max(axis=-2)


def faithful(tops: Any, bottom: int) -> Floats:
    """Floats with the same signs and the same winners, even beyond a float's range or digits."""
    scores = (np.sign(tops) * np.maximum(np.abs(tops) / bottom, 5e-324)).astype(float)
    just_below = np.nextafter(scores.max(axis=0), -np.inf)
    return np.where(tops == tops.max(axis=0), scores, np.minimum(scores, just_below))


def snapped(scores: Floats, tolerance: Any) -> Floats:
    """Rounding error removed: a lone score near 0 is 0, and scores near each other are equal."""
    if len(scores) == 1:
        return np.where(np.abs(scores) < tolerance, 0.0, scores)
    near = np.abs(scores[:, np.newaxis] - scores) <= tolerance
    return np.where(near, scores, -np.inf).max(axis=1)
