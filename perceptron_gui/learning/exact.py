"""Exact arithmetic: the Fractions behind the loop's floats.

The exact weights are b and v = σw, where σ is a column's spread (1 without scaling). An update
adds ηy(typed − centre) to v, and a score divides by σ², so no square root is ever taken.

Where it can, the loop gets whole numbers, which floats add without error. Otherwise its weights
drift within a known bound, and are set right from the exact sum of the points that it added.
"""

import math
from fractions import Fraction
from operator import mul
from typing import NamedTuple

import numpy as np

from perceptron_gui.learning import loop, rule
from perceptron_gui.learning.arithmetic import FloatUnits, Weights, precision_of
from perceptron_gui.learning.decimals import Decimals
from perceptron_gui.learning.line import TINY, Line
from perceptron_gui.learning.loop import EPSILON, Operands
from perceptron_gui.learning.points import Floats, Indices, Problem, Scale
from perceptron_gui.learning.settings import Decay, Training
from perceptron_gui.notation import as_typed

_LARGEST_WHOLE = 2**52
# Exact sums of 1/k have thousands of digits by here, so later rates are rounded to floats.
EXACT_RATES = 2000


class _Centred(NamedTuple):
    """values = gain·(typed − centre), column by column."""

    values: Floats
    gains: list[int]
    largest: Floats
    error: Floats | None  # in units of ε; None for whole numbers


class ExactUnits(FloatUnits):
    def __init__(self, problem: Problem, training: Training) -> None:
        self._problem, self._rate, self._bias = problem, training.eta, training.learns_bias
        self.tie, self.decays = training.tie.output, training.decay != Decay.NONE
        scale = self._scale = problem.scale or Scale.identity(problem.x.shape[1])
        added, gains, largest, error = _centred(problem)

        # Times `one`, a score is Σ weight·added·metric + b. Whole metrics make whole scores.
        divisors = [gain**2 for gain in gains]
        if problem.scale:
            divisors = list(map(mul, divisors, scale.squares))
        one = math.lcm(*(divisor.numerator for divisor in divisors))
        whole_scores = error is None and one < 2**44 / max(1.0, problem.largest.max()) ** 2
        if not whole_scores:
            one = 1 if problem.scale else gains[0]
        metric = np.array([one * each.denominator / each.numerator for each in divisors])
        scored = added * metric if problem.scale else added if whole_scores else problem.x

        # The loop's η is the least that makes its start and margin whole too.
        start = tuple(map(as_typed, training.start_weights(len(gains))))
        if problem.scale:
            start = tuple(map(mul, start, (*scale.spreads, 1)))
        self._gains = (*gains, one)
        margin = as_typed(training.margin)
        typed = zip((*start, margin), (*self._gains, one), strict=True)
        in_steps = (value * gain / self._rate for value, gain in typed if value)
        eta = math.lcm(*(value.denominator for value in in_steps))
        eta = eta if eta < _LARGEST_WHOLE / max(one, largest.max()) else 1
        self._unit = self._rate / eta
        self.score_unit = float(self._unit) / one
        margin = margin and margin * one / self._unit
        numbers = float(eta), float(one * self._bias), float(margin)
        self.operands = Operands(scored, added, problem.y, *numbers, training.margin_tie)

        if error is None and not self.decays:
            sizes, whole_scores = largest * metric, whole_scores and margin.denominator == 1
            self.precision = precision_of(loop.EXACT, self.operands, sizes, largest)._replace(
                exact_scores=float(_LARGEST_WHOLE * whole_scores),
                exact_weights=_LARGEST_WHOLE * min([1.0, *filter(None, sizes.tolist())]),
            )
        else:
            error = 0 * largest if error is None else error
            sizes = (largest + error) * metric
            self.precision = precision_of(
                loop.EXACT, self.operands, sizes, largest + EPSILON * error
            )
        self.start = self._in_floats(start)

    def line(self, weights: Weights) -> Line:
        *v, b = self._exactly(weights)
        if not self._problem.scale:
            return Line(tuple(v), b, self.tie)
        w = tuple(value / square for value, square in zip(v, self._scale.squares, strict=True))
        original = Line(w, b - rule.score(w, 0, self._scale.centres), self.tie)
        return Line(self._scale.divided(v), b, self.tie, original=original)

    def decay(self, age: int) -> Fraction:
        return Fraction(rule.decayed(Fraction(1) if age < EXACT_RATES else 1.0, age))

    def is_settled(self, weights: Weights) -> bool:
        return not weights.drift or weights.exact is not None

    def after_batch(self, before: Weights, log: Indices) -> Weights:
        ledger = Ledger(self, before)
        ledger.add(log)
        return ledger.settled()

    def plus(self, before: Weights, rows: Indices, times: Indices, shared: int) -> Weights:
        """All the updates at a stroke: each row's step, times / shared times over."""
        times = times * self._problem.y[rows].astype(times.dtype)
        sums, count = self._problem.typed.sums(rows, times), int(times.sum())
        x = [total - count * mean for total, mean in zip(sums, self._scale.centres, strict=True)]
        *v, b = self._exactly(before)
        b = rule.update(v, b, x, 1, self._rate / shared, count * self._bias)
        return self._in_floats((*v, b))

    def _exactly(self, weights: Weights) -> tuple[Fraction, ...]:
        top, bottom = self._unit.as_integer_ratio()
        pairs = zip((*weights.w.tolist(), weights.b), self._gains, strict=True)
        return weights.exact or tuple(Fraction(int(v) * top, bottom * gain) for v, gain in pairs)

    def _in_floats(self, exact: tuple[Fraction, ...]) -> Weights:
        values = [v and v * gain / self._unit for v, gain in zip(exact, self._gains, strict=True)]
        *w, b = map(float, values)
        size = loop.score_size(w, b, self.precision.largest)
        whole = all(v.denominator == 1 and abs(v.numerator) < _LARGEST_WHOLE for v in values)
        if whole and size < self.precision.exact_weights:
            return Weights(np.array(w), b)
        return Weights(np.array(w), b, float(EPSILON * size) + TINY, exact)


class Ledger:
    """The updates made since the weights were last known exactly."""

    def __init__(self, units: ExactUnits, anchor: Weights) -> None:
        self._units, self._anchor, self._count = units, anchor, len(units.operands.y)
        self._rows: list[Indices] = []
        self._totals: Indices | None = None  # how often each point is in rows already counted

    def add(self, log: Indices) -> None:
        if self._units.decays:
            ages, places = np.unique(log[:, 1], return_inverse=True)
            shares = [self._units.decay(age) for age in ages.tolist()]
            shared = math.lcm(*{share.denominator for share in shares})
            wholes = [share.numerator * (shared // share.denominator) for share in shares]
            rows, repeats = np.unique(log[:, 0], return_inverse=True)
            np.add.at(
                times := np.zeros(len(rows), object), repeats, np.array(wholes, object)[places]
            )
            self._anchor = self._units.plus(self._anchor, rows, times, shared)
            return
        self._rows.append(log[:, 0].copy())
        if sum(map(len, self._rows)) > self._count or len(self._rows) > 256:
            self._count_rows()

    def settled(self) -> Weights:
        if self._totals is None:
            rows = np.concatenate([np.empty(0, np.int64), *self._rows])
            return self._units.plus(self._anchor, rows, np.ones(len(rows), np.int64), 1)
        rows = np.flatnonzero(totals := self._count_rows())
        return self._units.plus(self._anchor, rows, totals[rows], 1)

    def _count_rows(self) -> Indices:
        self._totals = np.zeros(self._count, np.int64) if self._totals is None else self._totals
        while self._rows:
            np.add.at(self._totals, self._rows.pop(), 1)
        return self._totals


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
