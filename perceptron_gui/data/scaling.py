"""The four scalings, through scikit-learn's transformers."""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import numpy as np

from perceptron_gui.i18n import _
from perceptron_gui.learning.line import Line
from perceptron_gui.learning.problem import Floats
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
    scaling: Scaling = Scaling.NONE
    transformer: Any = None

    @property
    def invertible(self) -> bool:
        """Unit norm forgets each row's length."""
        return self.scaling != Scaling.UNIT_NORM

    def transform(self, x: Floats) -> Floats:
        if self.transformer is None or not len(x):
            return x
        if self.scaling == Scaling.UNIT_NORM:
            x = _lift_tiny_rows(x)
        with _trusting():
            return self.transformer.transform(x)

    def inverse(self, x: Floats) -> Floats:
        """Back to the file's units, if `invertible`."""
        if self.transformer is None or not len(x):
            return x
        return self.transformer.inverse_transform(x)

    def original_line(self, line: Line) -> Line | None:
        """The same line in the file's units; None if nothing was scaled, or it is no line there."""
        if self.transformer is None or not self.invertible:
            return None
        if self.scaling == Scaling.Z_SCORE:
            gain = 1 / self.transformer.scale_
            offset = -self.transformer.mean_ * gain
        else:
            gain, offset = self.transformer.scale_, self.transformer.min_
        return Line(tuple((line.floats()[0] * gain).tolist()), float(line.score(offset)))

    def axis_name(self, feature: str) -> str:
        return feature if self.scaling == Scaling.NONE else f"{feature} ({self.scaling.caption})"


def fit_scaler(scaling: Scaling, x: Floats) -> Scaler:
    """Constant columns become 0, and rows of zeros stay zeros."""
    if scaling == Scaling.NONE or not len(x):
        return Scaler()
    low, high = (np.array([end(column) for column in x.T]) for end in (np.min, np.max))
    check_size(float(max(high.max(), -low.min())))
    from sklearn import preprocessing  # slow to import

    transformer = {
        Scaling.Z_SCORE: preprocessing.StandardScaler,
        Scaling.MIN_MAX: preprocessing.MinMaxScaler,
        Scaling.UNIT_NORM: preprocessing.Normalizer,
    }[scaling]()
    with _trusting():
        transformer.fit(x)
    # scikit-learn takes a column for constant if it is tiny, or narrow for its size, and leaves
    # rounding error in one that is constant.
    varies = high - low > np.maximum(_NEGLIGIBLE * np.maximum(high, -low), SMALLEST_VALUE)
    if scaling == Scaling.Z_SCORE:
        transformer.mean_ = np.where(low == high, low, transformer.mean_)
        transformer.scale_ = np.sqrt(np.where(varies, transformer.var_, 1))
    elif scaling == Scaling.MIN_MAX:
        transformer.scale_ = 1 / np.where(varies, high - low, 1)
        transformer.min_ = 0 - low * transformer.scale_
    return Scaler(scaling, transformer)


def _lift_tiny_rows(x: Floats) -> Floats:
    """scikit-learn takes a tiny row for zeros. A power of two lifts it and keeps its direction."""
    tiny = np.flatnonzero(np.einsum("ij,ij->i", x, x) < (2 * _NEGLIGIBLE) ** 2)
    if len(tiny):
        x = x.copy()
        _fractions, exponents = np.frexp(np.abs(x[tiny]).max(axis=1, keepdims=True))
        x[tiny] = np.ldexp(x[tiny], -exponents)
    return x


def _trusting() -> AbstractContextManager[None]:
    """Spares scikit-learn checks that the points have already passed, on this thread only."""
    from sklearn import config_context  # slow to import

    return config_context(assume_finite=True, skip_parameter_validation=True)
