"""What the loop's floats stand for, and the way from them to a Classifier. See also exact.py."""

from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from perceptron_gui.learning import other_rules, rule
from perceptron_gui.learning.classifiers.classifier import Classifier
from perceptron_gui.learning.classifiers.line import Line
from perceptron_gui.learning.classifiers.lines import Lines
from perceptron_gui.learning.loops import loop, one_vector, stacked_vectors
from perceptron_gui.learning.loops.loop import EPSILON, Operands, Precision
from perceptron_gui.learning.loops.screening import rough_copy
from perceptron_gui.learning.points import ROUNDING, Floats, Indices, Problem
from perceptron_gui.learning.settings import (
    Arithmetic,
    Decay,
    Form,
    Multiclass,
    Order,
    Targets,
    Training,
)
from perceptron_gui.notation import Number, as_typed

# Exact sums of 1/k have thousands of digits by here, so later rates are rounded to floats.
EXACT_RATES = 2000


class Weights(NamedTuple):
    """One w and b as the loop holds them. Unless `drift` is 0 they are near; `exact` is true."""

    w: Floats
    b: float
    drift: float = 0.0
    exact: tuple[Fraction, ...] | None = None
    rest: Floats | None = None  # what w lacks, if compensated.py carries that outside the drift


class Sum(NamedTuple):
    """Many updates at a stroke: vector k gains η·times[k, i]/shared times (x, 1) of points[i]."""

    points: Indices
    times: Any
    shared: int = 1

    def floats(self) -> Floats:
        return (self.times / self.shared).astype(float, copy=False)


class FloatUnits:
    """Plain float64, as NumPy and scikit-learn compute."""

    score_unit = 1.0
    midpoint = 0.0  # the score at which two classes part
    drifts = False  # whether every checkpoint needs an exact sum
    in_fractions = False  # whether α and the rates are exact

    def __init__(self, problem: Problem, training: Training) -> None:
        self.problem, self.training, vectors = problem, training, problem.vectors
        starts = np.zeros((vectors, problem.x.shape[1] + 1))
        if training.start:
            starts[:] = training.starts(problem.x.shape[1], vectors)
        self.starts = tuple(Weights(start[:-1], float(start[-1])) for start in starts)
        self.tie, self.decays = training.tie.output * (vectors == 1), training.decay != Decay.NONE
        # In exact arithmetic the dual form's sums equal w·x, which is quicker to find.
        sums = (training.arithmetic, training.form) == (Arithmetic.FLOAT, Form.DUAL)
        sums &= training.order != Order.BATCH
        single = one_vector.FLOAT_DUAL if sums else one_vector.PRIMAL
        self.learner = single if vectors == 1 else stacked_vectors.SEVERAL
        eta, one, margin = map(float, (training.eta, training.learns_bias, training.margin))
        losers = list(Multiclass).index(training.multiclass) if vectors > 1 else other_rules.OVR
        low = 0.0 if training.targets == Targets.BINARY else -1.0
        self.operands = Operands(
            problem.x, problem.x, problem.y, eta, one, margin, training.margin_tie, losers, low
        )
        self.precision = precision_of(loop.FLOAT, self.operands, problem.largest, problem.largest)

    @property
    def stacked(self) -> bool:
        return self.learner not in (one_vector.PRIMAL, one_vector.FLOAT_DUAL)

    @cached_property
    def arrays(self) -> Operands:
        """The operands, as the compiled loop takes them."""
        if self.learner != stacked_vectors.SEVERAL:
            return self.operands
        rough = rough_copy(self.operands.scored, np.array(self.precision.largest))
        return self.operands._replace(rough=rough)

    @property
    def rests(self) -> Floats | None:
        """What the added points lack of their true values, if the loop can make up for it."""
        return None

    def with_rest(self, weights: Weights) -> Weights:
        return weights

    @property
    def keeps_sums(self) -> bool:
        """Whether an update touches every point."""
        return self.learner in (one_vector.FLOAT_DUAL, stacked_vectors.KERNEL)

    def classifier(self, weights: tuple[Weights, ...], counts: Any) -> Classifier:
        lines = tuple(map(self.line, weights))
        return lines[0] if len(lines) == 1 else Lines(lines)

    def line(self, weights: Weights) -> Line:
        return Line(tuple(weights.w.tolist()), weights.b, self.tie)

    def steps(self, scores: tuple[Number, ...], point: int) -> tuple[Number, ...]:
        """What a point with these scores adds to each vector, in multiples of η(x, 1)."""
        label, steps, margin = int(self.problem.y[point]), [0] * len(scores), self.training.margin
        band = as_typed(margin) if isinstance(scores[0], Fraction) else float(margin)
        if self.operands.losers == other_rules.OVR:
            other_rules.one_versus_rest(scores, label, band, self.operands.tie, steps)
        else:
            other_rules.multiclass(scores, label, self.operands.losers, band, steps)
        return tuple(steps)

    def size(self, weights: Weights) -> float:
        return float(np.abs(weights.w) @ self.precision.largest) + abs(weights.b)

    def error_bound(self, weights: tuple[Weights, ...]) -> float:
        return max(loop.error_bound(self.precision, self.size(v), v.drift) for v in weights)

    def trail_of(self, moments: list[tuple[Weights, ...]]) -> Floats:
        """Weights as the loop records them."""
        records = [np.concatenate([np.append(v.w, v.b) for v in each]) for each in moments]
        return np.column_stack([records, list(map(self.error_bound, moments))])

    def scores_of(self, records: Floats, rows: slice) -> Floats:
        """These points' scores, for each w and b that the last axis holds."""
        flat = records.reshape(-1, records.shape[-1])
        scores = np.dot(flat[:, :-1], self.operands.scored[rows].T)  # @ is slow on one feature
        scores += flat[:, -1:]
        return scores.reshape(*records.shape[:-1], -1)

    def decay(self, age: int) -> Any:
        """The share of the rate that is left."""
        if not self.in_fractions:
            return rule.decayed(1.0, age)
        return Fraction(rule.decayed(Fraction(1) if age < EXACT_RATES else 1.0, age))

    def is_settled(self, weights: tuple[Weights, ...]) -> bool:
        """Whether they give a Classifier as they stand."""
        return True

    def plus(self, weights: tuple[Weights, ...], added: Sum) -> tuple[Weights, ...]:
        times, operands = added.floats(), self.operands
        sums = zip(weights, times @ operands.added[added.points], times.sum(axis=1), strict=True)
        return tuple(
            Weights(v.w + operands.eta * x, v.b + operands.eta * operands.one * float(n), v.drift)
            for v, x, n in sums
        )


class RoundedUnits(FloatUnits):
    """Exact arithmetic on irrational points. It counts in units of η, so η cannot bend the path."""

    def __init__(self, problem: Problem, training: Training) -> None:
        super().__init__(problem, training)
        rate = self.score_unit = float(training.eta)
        largest = problem.largest
        # Updates that cancel leave rounding error where paper has 0.
        leftover = ROUNDING * float(largest @ largest)
        self.starts = tuple(Weights(v.w / rate, v.b / rate, leftover) for v in self.starts)
        self.operands = self.operands._replace(eta=1.0, margin=self.operands.margin / rate)
        precision = precision_of(loop.ROUNDED, self.operands, largest, largest)
        self.precision = precision._replace(relative=ROUNDING)

    def line(self, weights: Weights) -> Line:
        w, rate, largest = weights.w, self.score_unit, np.array(self.precision.largest)
        moved = (w != [start.w for start in self.starts]).all(axis=0)
        w = np.where((np.abs(w) < ROUNDING / 16 * largest) & moved, 0, w)
        tolerance = self.error_bound((weights,)) * rate
        return Line(tuple((w * rate).tolist()), weights.b * rate, self.tie, tolerance)


def precision_of(close_calls: int, operands: Operands, scored: Floats, added: Floats) -> Precision:
    """From the largest sizes in each column."""
    largest = tuple(scored.tolist()) if len(scored) == 2 else scored
    of_w = operands.eta * float(scored @ added)
    growth, relative = of_w + operands.eta * operands.one, (len(scored) + 4) * EPSILON
    span = 256 if len(scored) < 8 else 32  # with many features, `growth` is a loose bound
    return Precision(close_calls, largest, relative, growth, growth_of_w=of_w, span=span)
