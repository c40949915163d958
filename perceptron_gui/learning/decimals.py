"""Recovering the decimals that people typed from the floats that hold them."""

from typing import Any

import numpy as np

from perceptron_gui.learning.compiled import compiled
from perceptron_gui.learning.problem import Floats, Labels

# About 13 digits. A float64 counts exactly to 2**53, which leaves room for sums of such values.
LARGEST_WHOLE = 2.0**44
_LARGEST_SCALE = 1e15


@compiled()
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


@compiled()
def sign_points(
    x: Floats, y: Labels, features: Any, scale: float, one: float, out: Floats, peaks: Floats
) -> bool:
    """Fill `out` with y·(x, one), and `peaks` with the largest sizes at each place of a block.

    Unless `scale` is 0, x is scaled to whole numbers; the result says whether they all were.
    The arrays are flat, and only the length of `features` counts, as in the kernels.
    """
    count, block = len(features), len(peaks) // len(features)
    misfits = 0
    for first in range(0, len(y), block):
        last = first + block if first + block < len(y) else len(y)
        for index in range((last - first) * count):
            size = abs(x[np.uint64(first * count + index)])
            peaks[index] = size if size > peaks[index] else peaks[index]
        for row in range(first, last):
            sign = np.float64(y[np.uint64(row)])
            for column in range(count):
                value = x[np.uint64(row * count + column)]
                if scale != 0.0:
                    scaled = np.rint(value * scale)
                    misfits += scaled / scale != value
                    value = scaled
                out[np.uint64(row * (count + 1) + column)] = sign * value
            out[np.uint64(row * (count + 1) + count)] = sign * one
    return misfits == 0
