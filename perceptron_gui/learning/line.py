"""The line w·x + b = 0."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from perceptron_gui.learning.problem import Floats, Indices, Labels
from perceptron_gui.notation import Number, as_typed

# In exact arithmetic on values with no short decimal form, a sum this small beside its terms
# is rounding error: 128 units in the last place.
ROUNDING = 2.0**-45


@dataclass(frozen=True)
class Line:
    """w and b are Fractions where they are known exactly.

    `rounding` is the share of its terms below which a score counts as zero.
    """

    w: tuple[Number, ...]
    b: Number
    rounding: float = 0.0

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

    def floats(self) -> tuple[Floats, float]:
        return np.array([float(value) for value in self.w]), float(self.b)

    def number(self, value: float) -> Number:
        """A typed value in this line's arithmetic."""
        return as_typed(value) if self.exact else float(value)

    def score(self, point: Iterable[float]) -> Number:
        """w·x + b, summed in the order that training sums it."""
        terms = [w * self.number(x) for w, x in zip(self.w, point, strict=True)] + [self.b]
        total = self.number(0)
        for term in terms:
            total += term
        if self.rounding and math.fabs(total) <= self.rounding * sum(map(math.fabs, terms)):
            return 0.0
        return total

    def distance(self, point: Iterable[float]) -> float:
        """The distance to a line that exists."""
        return abs(float(self.score(point))) / self.norm

    def doubt(self, sizes: Floats) -> Floats:
        """How near zero a float score may have the wrong sign, for features of these sizes."""
        return sizes @ (4 * ROUNDING * np.abs(self.floats()[0]))

    def scores(self, x: Floats) -> Floats:
        """The score of each row, with the same sign as `score` gives."""
        w, b = self.floats()
        scores = x @ w + b
        # Rounding can decide the sign only of scores close to zero, so only those are redone.
        doubtful = np.flatnonzero(np.abs(scores) < self.doubt(np.abs(x)))
        if len(doubtful):
            first, which = _distinct_rows(x[doubtful])
            redone = [float(self.score(point)) for point in x[doubtful[first]]]
            scores[doubtful] = np.array(redone)[which]
        return scores

    def predict(self, x: Floats) -> Labels:
        """sign(w·x + b), with sign(0) = +1."""
        return np.where(self.scores(x) >= 0, np.int8(1), np.int8(-1))


def _distinct_rows(x: Floats) -> tuple[Indices, Indices]:
    """Like np.unique(x, axis=0) with its index and inverse, which is far slower."""
    which = np.zeros(len(x), np.int64)
    for column in x.T:
        values = np.unique(column)
        keys = which * len(values) + values.searchsorted(column)
        which = np.unique(keys).searchsorted(keys)
    first = np.empty(which.max() + 1, np.int64)
    first[which] = np.arange(len(x))
    return first, which
