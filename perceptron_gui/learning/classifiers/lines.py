"""Several classes: one (w, b) each, and the highest score wins."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from perceptron_gui.learning import rule
from perceptron_gui.learning.classifiers.classifier import Classifier, snapped
from perceptron_gui.learning.classifiers.line import Line, linear_estimates
from perceptron_gui.learning.decimals import python_wholes
from perceptron_gui.learning.points import Floats, Indices, Points


@dataclass(frozen=True)
class Lines(Classifier):
    members: tuple[Line, ...]
    tie = 0

    @property
    def exact(self) -> bool:
        return self.members[0].exact

    @property
    def on_paper(self) -> bool:
        return self.members[0].on_paper

    @property
    def exists(self) -> bool:
        return len(self._distinct) > 1 and any(line.exists for line in self.members)

    def floats(self) -> tuple[Floats, Floats]:
        """w with a row for each class, and b."""
        w, b = zip(*(line.floats() for line in self.members), strict=True)
        return np.array(w), np.array(b)

    def estimates(self, points: Points) -> tuple[Floats, float]:
        # Classes that have not moved yet tie everywhere, so they must get the very same floats.
        (w, b), (firsts, copies) = self.floats(), (self._distinct, self._copies)
        scores, error = linear_estimates(w[firsts], b[firsts], points)
        return scores if len(firsts) == len(b) else scores[copies], error + self._tolerance

    def reckoned(self, points: Points) -> tuple[Any, int]:
        if not self.exact:
            scores = np.array([rule.score(*line.floats(), points.x.T) for line in self.members])
            return snapped(scores, self._tolerance), 1
        parts = [line.reckoned(points) for line in self.members]
        shared = math.lcm(*(bottom for _tops, bottom in parts))
        return np.vstack([python_wholes(tops) * (shared // by) for tops, by in parts]), shared

    def _doubtful(self, scores: Floats, error: float) -> Indices:
        distinct = self._distinct
        return super()._doubtful(scores[distinct], error) if len(distinct) > 1 else distinct[:0]

    @property
    def _tolerance(self) -> float:
        return max(line.tolerance for line in self.members)

    @cached_property
    def _copies(self) -> Indices:
        """For each class, which of the distinct lines it has."""
        seen: dict[Line, int] = {}
        return np.array([seen.setdefault(line, len(seen)) for line in self.members])

    @cached_property
    def _distinct(self) -> Indices:
        return np.unique(self._copies, return_index=True)[1]
