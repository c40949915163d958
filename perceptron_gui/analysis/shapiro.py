"""The Shapiro–Wilk test by Royston's approximation, as in scipy.stats, which takes 70 MB."""

import math
from functools import lru_cache
from statistics import NormalDist

import numpy as np

from perceptron_gui.learning.points import Floats

# Polynomials in 1/√n that correct the weights of the two outermost pairs.
_OUTERMOST = (
    (-2.706056, 4.434685, -2.07119, -0.147981, 0.221157, 0),
    (-3.582633, 5.682633, -1.752461, -0.293762, 0.042981, 0),
)


def shapiro_wilk(values: Floats) -> tuple[float, float]:
    """W and p, for three or more values that are not all equal."""
    n, offsets = len(values), np.sort(values) - values.mean()
    w = min(1.0, float((_weights(n) @ offsets) ** 2 / (offsets @ offsets)))
    if n == 3:
        return w, max(0.0, 1 - 6 / math.pi * math.acos(math.sqrt(w)))
    # This function of W is nearly normal.
    y = math.log(max(1 - w, 1e-300))
    if n < 12:
        y = -math.log(0.459 * n - 2.273 - y)
        mean = np.polyval((-6.714e-4, 0.025054, -0.39978, 0.544), n)
        log_std = np.polyval((-0.0020322, 0.062767, -0.77857, 1.3822), n)
    else:
        mean = np.polyval((0.0038915, -0.083751, -0.31082, -1.5861), math.log(n))
        log_std = np.polyval((0.0030302, -0.082676, -0.4803), math.log(n))
    return w, math.erfc((y - mean) / math.exp(log_std) / math.sqrt(2)) / 2


@lru_cache(64)
def _weights(n: int) -> Floats:
    """Of the sorted values. Their squares add up to 1."""
    shares = (np.arange(n // 2) + 0.625) / (n + 0.25)
    half = -np.array(list(map(NormalDist().inv_cdf, shares.tolist())))
    half /= math.sqrt(2 * half @ half)
    if n > 3:
        ends = 1 + (n > 5)
        half[:ends] += [np.polyval(each, n**-0.5) for each in _OUTERMOST[:ends]]
        half[ends:] *= math.sqrt((0.5 - half[:ends] @ half[:ends]) / (half[ends:] @ half[ends:]))
    return np.concatenate([-half, np.zeros(n % 2), half[::-1]])
