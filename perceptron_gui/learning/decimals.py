"""Recovering the decimals that people typed from the floats that hold them."""

import numpy as np

from perceptron_gui.learning.compiled import compiled
from perceptron_gui.learning.problem import Floats, Labels

# About 13 digits. A float64 counts exactly to 2**53, which leaves room for sums of such values.
LARGEST_WHOLE = 2.0**44
_LARGEST_SCALE = 1e15


@compiled(_nrt=False)
def decimal_scale(x: Floats) -> float:
    """The least power of ten that makes every value whole, or 0 if the decimals are too long."""
    scale = 1.0
    largest = 0.0
    for row in range(x.shape[0]):
        for column in range(x.shape[1]):
            value = x[row, column]
            if abs(value) > largest:
                largest = abs(value)
            while np.rint(value * scale) / scale != value:
                scale *= 10.0
                if scale > _LARGEST_SCALE:
                    return 0.0
    return scale if largest * scale <= LARGEST_WHOLE else 0.0


@compiled(_nrt=False)
def sign_points(x: Floats, y: Labels, scale: float, one: float, out: Floats, reach: Floats) -> bool:
    """Fill `out` with y·(x, one) and `reach` with each feature's largest size.

    Unless `scale` is 0, x is scaled to whole numbers; the result says whether they all were.
    """
    features = x.shape[1]
    whole = True
    for row in range(x.shape[0]):
        sign = np.float64(y[row])
        for column in range(features):
            value = x[row, column]
            if scale != 0.0:
                scaled = np.rint(value * scale)
                whole &= scaled / scale == value
                value = scaled
            out[row, column] = sign * value
            if abs(value) > reach[column]:
                reach[column] = abs(value)
        out[row, features] = sign * one
    return whole
