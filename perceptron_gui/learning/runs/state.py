"""One moment of a run."""

from enum import StrEnum
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from perceptron_gui.learning.classifiers.classifier import Classifier
from perceptron_gui.learning.points import Floats
from perceptron_gui.learning.units.floats import FloatUnits, Sum, Weights
from perceptron_gui.learning.units.totals import add_to


class Status(StrEnum):
    RUNNING = "running"
    CONVERGED = "converged"
    PASS_LIMIT = "pass-limit"
    UPDATE_LIMIT = "update-limit"
    DIVERGED = "diverged"  # Adaline's next step would be beyond 1e100

    @property
    def at_limit(self) -> bool:
        return self in (Status.PASS_LIMIT, Status.UPDATE_LIMIT)


class State(NamedTuple):
    """Visits count from 0, on through all the passes. Never changed."""

    weights: tuple[Weights, ...]  # one for each vector
    counts: Any = None  # in the dual form αy/η, with a row for each vector
    sums: Floats | None = None  # the dual form's Σ αⱼyⱼGⱼᵢ, in floats
    visit: int = 0  # the next to make
    skipped: int = 0  # visits passed over, by a hand pick or a restart
    updates: int = 0
    last_visit: int = -1  # of the latest update
    last_point: int = -1
    picks: int = 0  # how many hand picks have been made
    status: Status = Status.RUNNING
    close_calls: int = 0  # a measure of the work so far; a replay may meet fewer

    def classifier(self, units: FloatUnits) -> Classifier:
        return units.classifier(self.weights, self.counts)

    def skipping_to(self, visit: int) -> State:
        return self._replace(visit=visit, skipped=self.skipped + visit - self.visit)

    def plus(self, units: FloatUnits, added: Sum) -> State:
        return self._replace(weights=units.plus(self.weights, added)).counting(units, added)

    def counting(self, units: FloatUnits, added: Sum) -> State:
        """With these updates in its α."""
        if self.counts is None:
            return self
        times = added.times
        if added.shared > 1:
            exact = units.in_fractions
            times = times.astype(object) * Fraction(1, added.shared) if exact else added.floats()
        add_to(
            counts := self.counts.astype(np.result_type(self.counts, times)), added.points, times
        )
        return self._replace(counts=counts)
