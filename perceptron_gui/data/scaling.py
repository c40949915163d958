"""The four scalings, through scikit-learn's transformers."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import numpy as np

from perceptron_gui.i18n import _
from perceptron_gui.learning.line import Line
from perceptron_gui.learning.problem import Floats
from perceptron_gui.learning.settings import check_size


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
        return x if self.transformer is None or not len(x) else self.transformer.transform(x)

    def inverse(self, x: Floats) -> Floats:
        return x if self.transformer is None else self.transformer.inverse_transform(x)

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
    check_size(float(np.abs(x).max()))
    from sklearn import preprocessing  # slow to import

    transformer = {
        Scaling.Z_SCORE: preprocessing.StandardScaler,
        Scaling.MIN_MAX: preprocessing.MinMaxScaler,
        Scaling.UNIT_NORM: preprocessing.Normalizer,
    }[scaling]
    return Scaler(scaling, transformer().fit(x))
