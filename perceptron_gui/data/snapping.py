"""Places on the canvas as points and lines with short decimals."""

import math

import numpy as np

from perceptron_gui.data.scaling import Scaler
from perceptron_gui.errors import InputError
from perceptron_gui.i18n import _
from perceptron_gui.learning.classifiers.line import Line
from perceptron_gui.learning.points import Floats

# A place snaps to the power of ten that moves it by no more than about this many pixels.
_SNAP_PIXELS = 22


def snapped(scaler: Scaler, place: Floats, pixel: Floats) -> Floats:
    """The nearest point with short decimals, in the file's units. `pixel` is one pixel's size."""
    if not scaler.invertible:
        raise InputError(
            _(
                "With unit-norm scaling a place on the canvas is not one point of the file. "
                "Type the point instead, or choose another scaling."
            )
        )
    point, beside = scaler.inverse(np.array([place, place + pixel * _SNAP_PIXELS]))
    return np.array([_rounded(*pair) for pair in zip(point, np.abs(beside - point), strict=True)])


def line_through(place: Floats, direction: Floats, pixel: Floats) -> Line:
    """A line with short coefficients along `direction`, with class +1 on its left."""
    w = np.array([-direction[1], direction[0]]) / np.abs(direction).max()
    # Each coefficient keeps the digits that change how the line looks.
    finest = np.abs(w * pixel).max()
    w = np.array(
        [_rounded(value, finest / abs(size) / 20) for value, size in zip(w, pixel, strict=True)]
    )
    return parallel_through(Line(tuple(w.tolist()), 0.0), place, pixel)


def parallel_through(line: Line, place: Floats, pixel: Floats) -> Line:
    w = line.floats()[0]
    return Line(tuple(w.tolist()), _rounded(float(-w @ place), 5 * np.abs(w * pixel).max()))


def _rounded(value: float, coarsest: float) -> float:
    if not coarsest:
        return float(value)
    return round(float(value), -math.floor(math.log10(coarsest))) + 0.0
