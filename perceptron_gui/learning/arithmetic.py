"""What the loop's floats stand for, and the way from them to a Line. See also exact.py."""

from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from perceptron_gui.learning import loop, rule
from perceptron_gui.learning.line import Line
from perceptron_gui.learning.loop import EPSILON, Operands, Precision
from perceptron_gui.learning.points import Floats, Indices, Problem
from perceptron_gui.learning.settings import Training

# On irrational points, a score this small beside its terms is rounding error.
ROUNDING = 2.0**-45


class Weights(NamedTuple):
    """w and b as the loop holds them. Unless `drift` is 0 they are near, and `exact` is true."""

    w: Floats
    b: float
    drift: float = 0.0
    exact: tuple[Fraction, ...] | None = None


class FloatUnits:
    """Plain float64, as NumPy and scikit-learn compute."""

    score_unit = 1.0

    def __init__(self, problem: Problem, training: Training) -> None:
        *w, b = map(float, training.start_weights(problem.x.shape[1]))
        self.start = Weights(np.array(w), b)
        self.tie = training.tie.output
        eta, one, margin = map(float, (training.eta, training.learns_bias, training.margin))
        self.operands = Operands(
            problem.x, problem.x, problem.y, eta, one, margin, training.margin_tie
        )
        self.precision = precision_of(loop.FLOAT, self.operands, problem.largest, problem.largest)

    def line(self, weights: Weights) -> Line:
        return Line(tuple(weights.w.tolist()), weights.b, self.tie)

    def error_bound(self, weights: Weights) -> float:
        return float(loop.error_bound(self.precision, weights.w, weights.b, weights.drift))

    def trail_of(self, weights: list[Weights]) -> Floats:
        """Weights as the loop records them."""
        return np.array([(*each.w, each.b, self.error_bound(each)) for each in weights])

    def decay(self, age: int) -> Any:
        """The share of the rate that is left."""
        return rule.decayed(1.0, age)

    def is_settled(self, weights: Weights) -> bool:
        """Whether they give a Line as they stand."""
        return True

    def after_batch(self, before: Weights, log: Indices) -> Weights:
        """One update on the sum of the logged points."""
        operands, w, rows = self.operands, before.w.copy(), log[:, 0]
        y, eta = operands.y[rows].astype(float), rule.decayed(operands.eta, int(log[0, 1]))
        b = rule.update(w, before.b, y @ operands.added[rows], 1, eta, operands.one * y.sum())
        return before._replace(w=w, b=float(b))


class RoundedUnits(FloatUnits):
    """Exact arithmetic on irrational points. It counts in units of η, so η cannot bend the path."""

    def __init__(self, problem: Problem, training: Training) -> None:
        super().__init__(problem, training)
        rate = self.score_unit = float(training.eta)
        largest = problem.largest
        # Updates that cancel leave rounding error where paper has 0.
        leftover = ROUNDING * float(largest @ largest)
        self.start = Weights(self.start.w / rate, self.start.b / rate, leftover)
        self.operands = self.operands._replace(eta=1.0, margin=self.operands.margin / rate)
        precision = precision_of(loop.ROUNDED, self.operands, largest, largest)
        self.precision = precision._replace(relative=ROUNDING)

    def line(self, weights: Weights) -> Line:
        w, rate, largest = weights.w, self.score_unit, np.array(self.precision.largest)
        w = np.where((np.abs(w) < ROUNDING / 16 * largest) & (w != self.start.w), 0, w)
        tolerance = self.error_bound(weights) * rate
        return Line(tuple((w * rate).tolist()), weights.b * rate, self.tie, tolerance)


def precision_of(close_calls: int, operands: Operands, scored: Floats, added: Floats) -> Precision:
    """From the largest sizes in each column."""
    largest = tuple(scored.tolist()) if len(scored) == 2 else scored
    growth = operands.eta * (float(scored @ added) + operands.one)
    return Precision(close_calls, largest, (len(scored) + 4) * EPSILON, growth)
