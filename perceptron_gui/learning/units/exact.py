"""Exact arithmetic: the Fractions behind the loop's floats.

The exact weights are b and v = σw, where σ is a column's spread (1 without scaling). An update
adds ηy(typed − centre) to v, and a score divides by σ², so no square root is ever taken.

Where it can, the loop gets whole numbers, which floats add without error. Otherwise its weights
drift within a known bound, and are set right from the exact sum of the points that it added.
"""

import math
from fractions import Fraction
from itertools import chain
from operator import mul, sub
from typing import NamedTuple

import numpy as np

from perceptron_gui.learning import rule
from perceptron_gui.learning.classifiers.classifier import TINY
from perceptron_gui.learning.classifiers.line import Line
from perceptron_gui.learning.decimals import Decimals, size_of_sums
from perceptron_gui.learning.loops import loop
from perceptron_gui.learning.loops.loop import EPSILON
from perceptron_gui.learning.points import Floats, Indices, Problem, Scale
from perceptron_gui.learning.settings import Training
from perceptron_gui.learning.units.floats import FloatUnits, Sum, Weights, precision_of
from perceptron_gui.notation import as_typed

_LARGEST_WHOLE = 2**52
_ZERO = Fraction(0)


class _Centred(NamedTuple):
    """values = gain·(typed − centre), column by column."""

    values: Floats
    gains: list[int]
    largest: Floats
    error: Floats | None  # in units of ε; None for whole numbers


type Exact = tuple[Fraction, ...]  # v, then b


class Paper:
    """The arithmetic of a run in Fractions."""

    def __init__(self, problem: Problem, training: Training) -> None:
        self._problem, self._rate, self._bias = problem, training.eta, training.learns_bias
        self._tie, features = training.tie.output * (problem.vectors == 1), problem.x.shape[1]
        self.scale = problem.scale or Scale.identity(features)
        starts = training.starts(features, problem.vectors) if training.start else []
        spreads = (*(self.scale.spreads if problem.scale else [1] * features), 1)
        self.starts = [
            tuple(as_typed(v) * s if v else _ZERO for v, s in zip(start, spreads, strict=True))
            for start in starts
        ] or [(_ZERO,) * (features + 1)] * problem.vectors

    def line(self, exact: Exact) -> Line:
        (*v, b), scale = exact, self.scale
        if not self._problem.scale:
            return Line(tuple(v), b, self._tie)
        w = tuple(value / square for value, square in zip(v, scale.squares, strict=True))
        original = Line(w, b - rule.score(w, 0, scale.centres), self._tie)
        return Line(scale.divided(v), b, self._tie, original=original)

    def plus(self, vectors: list[Exact], added: Sum) -> list[Exact]:
        pairs = zip(vectors, added.times, strict=True)
        return [self._plus(exact, added.points, times, added.shared) for exact, times in pairs]

    def _plus(self, exact: Exact, rows: Indices, times: Indices, shared: int) -> Exact:
        *v, b = exact
        if not times.all():
            rows, times = rows[times != 0], times[times != 0]
        if not len(rows):
            return exact
        x, count = self._problem.typed.sums(rows, times), _total(times)
        if self._problem.scale:
            x = [total - count * mean for total, mean in zip(x, self.scale.centres, strict=True)]
        b = rule.update(v, b, x, 1, self._rate / shared, count * self._bias)
        return (*v, b)


def _total(times: Indices) -> int:
    """Where it would overflow, in Python's whole numbers."""
    return int(times.sum(dtype=np.int64 if size_of_sums(times) < 2**62 else object))


class ExactUnits(FloatUnits):
    in_fractions = True

    def __init__(self, problem: Problem, training: Training) -> None:
        super().__init__(problem, training)
        self._paper, rate = Paper(problem, training), training.eta
        added, gains, largest, error = _centred(problem)

        # Times `one`, a score is Σ weight·added·metric + b. Whole metrics make whole scores.
        divisors = [gain**2 for gain in gains]
        if problem.scale:
            divisors = list(map(mul, divisors, problem.scale.squares, strict=True))
        one = math.lcm(*(divisor.numerator for divisor in divisors))
        whole_scores = error is None and one < 2**44 / max(1.0, float(problem.largest.max())) ** 2
        if not whole_scores:
            one = 1 if problem.scale else gains[0]
        metric = np.array([one * each.denominator / each.numerator for each in divisors])
        scored = added * metric if problem.scale else added if whole_scores else problem.x

        # The loop's η is the least that makes its start and margin whole too.
        self._gains, margin = (*gains, one), as_typed(training.margin)
        typed = [
            zip(start, self._gains, strict=True) for start in self._paper.starts if training.start
        ]
        in_steps = (value * gain / rate for value, gain in chain([(margin, one)], *typed) if value)
        eta = math.lcm(*(value.denominator for value in in_steps))
        eta = eta if eta < _LARGEST_WHOLE / max(one, largest.max()) else 1
        self._unit = rate / eta
        self._bottoms = [self._unit.denominator * gain for gain in self._gains]
        self._are_whole = self._unit == 1 == max(self._gains)
        self.score_unit = float(self._unit) / one
        margin = margin and margin * one / self._unit
        self.operands = self.operands._replace(
            scored=scored,
            added=added,
            eta=float(eta),
            one=float(one * training.learns_bias),
            margin=float(margin),
        )

        if error is None and not self.decays:
            sizes, whole_scores = largest * metric, whole_scores and margin.denominator == 1
            self.precision = precision_of(loop.EXACT, self.operands, sizes, largest)._replace(
                exact_scores=float(_LARGEST_WHOLE * whole_scores),
                exact_weights=_LARGEST_WHOLE * min([1.0, *filter(None, sizes.tolist())]),
            )
        else:
            self.drifts, error = True, 0 * largest if error is None else error
            sizes = (largest + error) * metric
            self.precision = precision_of(
                loop.EXACT, self.operands, sizes, largest + EPSILON * error
            )
            if problem.x.size > 2**16:  # a close call is dear, so keep the bound tight
                self.precision = self.precision._replace(span=32)
        biases = [start[-1] * one / self._unit for start in self._paper.starts if start[-1]]
        if not self.decays and all(b.denominator == 1 for b in biases):
            step = math.gcd(one, *map(int, biases))  # its factors of 2 take no digits of a float
            exact_bias = float(_LARGEST_WHOLE * (step & -step))
            self.precision = self.precision._replace(exact_bias=exact_bias)
        if training.start:
            self.starts = tuple(map(self._in_floats, self._paper.starts))

    @property
    def rests(self) -> Floats | None:
        if self.stacked or self.decays or self.problem.scale or self.operands.eta != 1:
            return None
        return self.problem.typed.rests if self.drifts else np.zeros(self.problem.x.shape)

    def with_rest(self, weights: Weights) -> Weights:
        if not weights.exact:
            return weights
        floats = map(Fraction, [*weights.w.tolist(), weights.b])
        *rest, of_b = map(float, map(sub, self._in_units(weights.exact), floats, strict=True))
        drift = EPSILON * weights.drift + 2 * abs(of_b) + TINY
        return weights._replace(drift=drift, rest=np.array(rest))

    def line(self, weights: Weights) -> Line:
        return self._paper.line(self.exactly(weights))

    def is_settled(self, weights: tuple[Weights, ...]) -> bool:
        return all(each.exact or not each.drift for each in weights)

    def plus(self, weights: tuple[Weights, ...], added: Sum) -> tuple[Weights, ...]:
        after = self._paper.plus(list(map(self.exactly, weights)), added)
        return tuple(map(self._in_floats, after))

    def step(self, point: int, size: int, age: int) -> Exact:
        """What one update adds."""
        x, times = self.problem.typed.row(point), self.training.eta * size
        x = self._paper.scale.centred(x) if self.problem.scale else x
        times *= self.decay(age) if age else 1
        return (*(times * value for value in x), times * self.training.learns_bias)

    def exactly(self, weights: Weights) -> Exact:
        if weights.exact:
            return weights.exact
        wholes = map(int, (*weights.w.tolist(), weights.b))
        if self._are_whole:
            return tuple(map(Fraction, wholes))  # twice as quick without a denominator
        top = self._unit.numerator
        return tuple(map(Fraction, [whole * top for whole in wholes], self._bottoms, strict=True))

    def _in_units(self, exact: Exact) -> list[Fraction]:
        return [v and v * gain / self._unit for v, gain in zip(exact, self._gains, strict=True)]

    def _in_floats(self, exact: Exact) -> Weights:
        *w, b = map(float, values := self._in_units(exact))
        size = self.size(weights := Weights(np.array(w), b))
        whole = all(v.denominator == 1 and abs(v.numerator) < _LARGEST_WHOLE for v in values)
        if (whole and size < self.precision.exact_weights) or not any(values):
            return weights
        return weights._replace(drift=EPSILON * size + TINY, exact=exact)


def _centred(problem: Problem) -> _Centred:
    typed, scale, ones = problem.typed, problem.scale, [1] * problem.x.shape[1]
    if not scale:
        if not typed.wholes:
            return _Centred(typed.floats, ones, typed.largest, typed.largest / 8 + TINY)
        wholes, power = typed.wholes
        return _Centred(wholes, [power] * len(ones), np.rint(typed.largest * power), None)
    if typed.wholes:
        wholes, power = typed.wholes
        # Measured from the first point, values far from zero stay small.
        firsts = zip(scale.centres, wholes[0].tolist(), strict=True)
        shifts = [centre * power - int(first) for centre, first in firsts]
        tops, bottoms = np.array([shift.as_integer_ratio() for shift in shifts], float).T
        values = Decimals((wholes - wholes[0]) * bottoms - tops)
        if (values.largest + np.abs(tops)).max() < _LARGEST_WHOLE:
            gains = [power * shift.denominator for shift in shifts]
            return _Centred(values.floats, gains, values.largest, None)
    values = Decimals(typed.floats - np.array(scale.centres, float))
    return _Centred(values.floats, ones, values.largest, typed.largest + TINY)
