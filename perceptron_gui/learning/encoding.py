"""A problem in the units that the loops work in, and the way back to w and b."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from perceptron_gui.learning import kernels
from perceptron_gui.learning.decimals import LARGEST_WHOLE, decimal_scale, sign_points
from perceptron_gui.learning.line import ROUNDING, Line
from perceptron_gui.learning.problem import Floats, Indices, Problem
from perceptron_gui.learning.settings import LARGEST_VALUE, Arithmetic, Training, check_size
from perceptron_gui.notation import Number, as_typed

_SAMPLE_VALUES = 2048
_LARGEST_START = 2**52


class Tally(NamedTuple):
    mistakes: Indices
    losses: Floats


@dataclass(frozen=True, eq=False)
class Encoding:
    """Exact arithmetic scales typed decimals to whole numbers, which float64 adds without error.

    points = scale·y·(x, 1) and (w, b) = unit·weights; an update is weights += step·point.
    """

    points: Floats
    reach: Floats | tuple[float, ...]
    step: float
    dust: Floats  # 1 for each weight that updates can leave rounding error in, else 0
    ties: int
    start: Floats
    unit: Number
    scale: float

    @property
    def operands(self) -> tuple[Floats, Floats | tuple[float, ...], float, Floats, int]:
        """The leading arguments of the kernels."""
        return self.points.reshape(-1), self.reach, self.step, self.dust, self.ties

    @property
    def score_unit(self) -> float:
        return float(self.unit) / self.scale

    def line(self, weights: Floats) -> Line:
        values: list[Number]
        if self.ties == kernels.WHOLE:
            values = [self.unit * int(weight) for weight in weights]
            return Line(tuple(values[:-1]), values[-1])
        if self.ties == kernels.FLOAT:
            return Line(tuple(weights[:-1].tolist()), float(weights[-1]))
        # Updates that cancel leave dust where paper has 0.
        tiny = np.abs(weights) < ROUNDING * self.dust * np.append(self.reach, 0.0) / 16
        values = (
            np.where(tiny & (weights != self.start), 0.0, weights) * float(self.unit)
        ).tolist()
        return Line(tuple(values[:-1]), values[-1], ROUNDING)

    def tally(self, lines: Floats, wrong: NDArray[np.bool_] | None = None) -> Tally:
        """Mistakes and loss for each row of weights. `wrong` receives the last row's mask."""
        mistakes, losses = np.empty(len(lines), np.int64), np.empty(len(lines))
        mask = np.empty(0, np.bool_) if wrong is None else wrong
        lines = np.ascontiguousarray(lines)
        kernels.tally(*self.operands, lines, mistakes, losses, mask)
        return Tally(mistakes, losses * self.score_unit)

    def is_mistake(self, point: int, weights: Floats) -> bool:
        flat = self.points.reshape(-1)
        return kernels.careful_margin(flat, int(point), weights, self.dust, self.ties) <= 0


def encode(problem: Problem, training: Training) -> Encoding:
    start = training.start_weights(problem.x.shape[1])
    exact = training.arithmetic == Arithmetic.EXACT
    if exact and (encoding := _in_whole_numbers(problem, training, start)):
        return encoding
    points, reach, _whole = _signed(problem, training.bias, scale=0.0)
    check_size(max(reach))
    if exact:
        # In units of η, so that from a zero start η cannot change the path.
        in_rates = np.array(start) / training.rate
        # Sums of whole numbers leave none, so a large such column does not drown a fine one.
        dust = np.array([*(not _is_whole(values) for values in problem.x.T), False], np.float64)
        return Encoding(points, reach, 1.0, dust, kernels.ROUNDED, in_rates, training.rate, 1.0)
    weights = np.array(start, dtype=np.float64)
    clean = np.zeros(len(start))
    return Encoding(points, reach, float(training.rate), clean, kernels.FLOAT, weights, 1.0, 1.0)


def _in_whole_numbers(
    problem: Problem, training: Training, start: tuple[float, ...]
) -> Encoding | None:
    # The first rows nearly always tell the scale, and signing the points checks it.
    for rows in (problem.x[: 1 + _SAMPLE_VALUES // problem.x.shape[1]], problem.x):
        if not (scale := decimal_scale(rows)):
            return None
        points, reach, whole = _signed(problem, training.bias, scale)
        if whole:
            break
    unit = as_typed(training.rate) / int(scale)
    in_units = [as_typed(value) / unit if value else Fraction(0) for value in start]
    step = math.lcm(*(value.denominator for value in in_units))
    weights = [int(value * step) for value in in_units]
    if step > _LARGEST_START / scale or step * max(reach) > LARGEST_WHOLE:
        return None
    if max(map(abs, weights)) > _LARGEST_START:
        return None
    first = np.array(weights, dtype=np.float64)
    clean = np.zeros(len(start))
    return Encoding(points, reach, float(step), clean, kernels.WHOLE, first, unit / step, scale)


def _signed(
    problem: Problem, bias: bool, scale: float
) -> tuple[Floats, Floats | tuple[float, ...], bool]:
    count, features = problem.x.shape
    points = np.empty((count, features + 1))
    peaks = np.zeros((min(count, _SAMPLE_VALUES // features) + 1, features))
    one = (scale or 1.0) if bias else 0.0
    flat = (problem.x.reshape(-1), problem.y, _unrollable(peaks[0]), scale, one)
    whole = sign_points(*flat, points.reshape(-1), peaks.reshape(-1))
    reach = np.ascontiguousarray(peaks.T).max(axis=1)
    if scale:
        reach = np.rint(np.minimum(reach, LARGEST_VALUE) * scale)
    return points, _unrollable(reach), whole


def _is_whole(values: Floats) -> bool:
    return all(
        (np.rint(some) == some).all() and np.abs(some).max(initial=0) <= LARGEST_WHOLE
        for some in (values[:_SAMPLE_VALUES], values)
    )


def _unrollable(values: Floats) -> Floats | tuple[float, ...]:
    return tuple(values.tolist()) if len(values) == 2 else values
