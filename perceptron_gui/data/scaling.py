"""The four scalings, which give the same floats as scikit-learn's without its slow import."""

from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction

import numpy as np

from perceptron_gui.i18n import _
from perceptron_gui.learning.decimals import Decimals
from perceptron_gui.learning.points import Floats, Points, Scale
from perceptron_gui.learning.settings import SMALLEST_VALUE, check_size

# Ten units in the last place, as in scikit-learn.
_NEGLIGIBLE = 10 * 2.0**-52


class Scaling(StrEnum):
    NONE = "none"
    Z_SCORE = "z-score"
    MIN_MAX = "min-max"
    UNIT_NORM = "unit-norm"

    @property
    def caption(self) -> str:
        return {
            Scaling.NONE: _("None"),
            Scaling.Z_SCORE: _("z-score"),
            Scaling.MIN_MAX: _("min-max"),
            Scaling.UNIT_NORM: _("unit norm"),
        }[self]


@dataclass(frozen=True, eq=False)
class Scaler:
    """In floats, z-score is (x − shift) / factor and min-max is x × factor + shift.

    `scale` is the same scaling, known exactly.
    """

    scaling: Scaling = Scaling.NONE
    shift: Floats | float = 0.0
    factor: Floats | float = 1.0
    scale: Scale | None = None

    @property
    def invertible(self) -> bool:
        """Unit norm forgets each row's length."""
        return self.scaling != Scaling.UNIT_NORM

    def points(self, typed: Decimals) -> Points:
        x = self.transform(typed.floats)
        if not self.invertible:
            # Only a length such as that of (3, 4) leaves a row rational.
            wholes = Decimals(x).wholes
            exact = wholes and wholes[1] < 2**26 and _on_circle(*wholes)
            return Points(x, irrational=not exact)
        points = Points(x, typed=typed, scale=self.scale)
        if self.scale and typed.exceptions is not None and len(x):
            centres, spreads = self.scale.floats
            if (spreads < 1e-12 * np.abs(centres)).any():  # floats cannot tell these rows apart
                return replace(points, x=np.array(list(map(points.exactly, range(len(x)))), float))
        return points

    def transform(self, x: Floats) -> Floats:
        if self.scaling == Scaling.NONE or not len(x):
            return x
        if self.scaling == Scaling.UNIT_NORM:
            x = _lift_tiny_rows(x)
            lengths = np.sqrt(np.einsum("ij,ij->i", x, x))
            return x / np.where(lengths, lengths, 1)[:, np.newaxis]
        if self.scaling == Scaling.Z_SCORE:
            return (x - self.shift) / self.factor
        return x * self.factor + self.shift

    def inverse(self, x: Floats) -> Floats:
        """Back to the file's units, if `invertible`."""
        if self.scaling == Scaling.Z_SCORE:
            return x * self.factor + self.shift
        return (x - self.shift) / self.factor if self.scaling == Scaling.MIN_MAX else x

    def axis_name(self, feature: str) -> str:
        return feature if self.scaling == Scaling.NONE else f"{feature} ({self.scaling.caption})"


def fit_scaler(scaling: Scaling, typed: Decimals) -> Scaler:
    """Constant columns become 0, and rows of zeros stay zeros."""
    x = typed.floats
    if scaling == Scaling.NONE or not len(x):
        return Scaler()
    check_size(typed.largest.max())
    if scaling == Scaling.UNIT_NORM:
        return Scaler(scaling)
    # scikit-learn takes a column for constant if it is tiny, or narrow for its size, and leaves
    # rounding error in one that is constant.
    low, high = (np.array([end(column) for column in x.T]) for end in (np.min, np.max))
    varies = high - low > SMALLEST_VALUE
    if scaling == Scaling.Z_SCORE:
        mean = x.sum(axis=0) / len(x)
        offsets = x - mean
        correction = offsets.sum(axis=0) ** 2 / len(x)
        variance = (np.square(offsets, out=offsets).sum(axis=0) - correction) / len(x)
        shift, factor = np.where(low == high, low, mean), np.sqrt(np.where(varies, variance, 1))
        centres, squares = _means_and_variances(typed)
    else:
        factor = 1 / np.where(varies, high - low, 1)
        shift = 0 - low * factor
        centres, tops = typed.ends(low, min), typed.ends(high, max)
        squares = [(top - least) ** 2 for least, top in zip(centres, tops, strict=True)]
    squares = [each if each > SMALLEST_VALUE**2 else Fraction(1) for each in squares]
    return Scaler(scaling, shift, factor, Scale(tuple(centres), tuple(squares)))


def _means_and_variances(typed: Decimals) -> tuple[list[Fraction], list[Fraction]]:
    count = len(typed.floats)
    rows, once = np.arange(count), np.ones(count, np.int64)
    means, squares = ([total / count for total in typed.sums(rows, once, k)] for k in (1, 2))
    return means, [square - mean**2 for mean, square in zip(means, squares, strict=True)]


def _on_circle(wholes: Floats, radius: int) -> bool:
    return bool(np.isin((wholes**2).sum(axis=1), (0, radius**2)).all())


def _lift_tiny_rows(x: Floats) -> Floats:
    """A tiny row's squares would underflow. A power of two lifts it and keeps its direction."""
    tiny = np.flatnonzero(np.einsum("ij,ij->i", x, x) < (2 * _NEGLIGIBLE) ** 2)
    if len(tiny):
        x = x.copy()
        _fractions, exponents = np.frexp(np.abs(x[tiny]).max(axis=1, keepdims=True))
        x[tiny] = np.ldexp(x[tiny], -exponents)
    return x
