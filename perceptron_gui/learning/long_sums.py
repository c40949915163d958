"""Exact sums of very many decimals, each known only by its float.

A float is m·2ᵉ. Times the power of ten that puts it near 10¹⁷, its shortest decimal is the nearest
multiple of 100, 10 or 1 that lies within half a step of m. Those whole numbers are summed in
pieces, apart for each e. The few values that this cannot settle are left to Python.
"""

import math
from fractions import Fraction
from functools import cache
from typing import Any

import numpy as np

from perceptron_gui.learning.loops.compiled import Loop, inlined
from perceptron_gui.notation import as_typed

_EXPONENTS = 32  # summed below each column's largest
_PIECE_BITS, _PIECE = 20, 2**20 - 1
_MARGIN = 1e-5  # more than the error in `rest`
_UNSETTLED = 1


class LongSums:
    def __init__(self, x: Any, largest: Any) -> None:
        self._x, self._tops = x, largest.view(np.int64) >> 52
        # Each value's signed digits and, in the low bits, how far e is below the top; 0 until met.
        self._known = np.zeros(x.shape, np.int64)

    def of(self, rows: Any, times: Any, power: int) -> list[Fraction]:
        """Σ times·xᵖᵒʷᵉʳ over these rows, for each column."""
        (factors, places), x, tops = _tables(), self._x, self._tops
        sums = np.zeros((len(tops), _EXPONENTS, 2 * power + 1), np.int64)
        rows, left = rows.astype(np.int64), np.empty(len(rows) * len(tops), np.int64)
        count = _add_up(x.view(np.int64), tops, factors, self._known, rows, times, sums, left)
        finest = [places[max(top - _EXPONENTS, 0)] for top in tops.tolist()]
        wholes = [0] * len(tops)
        for j, below in np.argwhere(sums.any(axis=2)).tolist():
            whole = sum(v << (_PIECE_BITS * k) for k, v in enumerate(sums[j, below].tolist()))
            wholes[j] += whole * 10 ** (power * (finest[j] - places[tops[j] - below]))
        totals = [v / Fraction(10) ** (power * p) for v, p in zip(wholes, finest, strict=True)]
        for index, j in zip(*np.divmod(left[:count], len(tops)), strict=True):
            totals[j] += int(times[index]) * as_typed(x[rows[index], j]) ** power
        return totals


@cache
def _tables() -> tuple[Any, list[int]]:
    """For each exponent: 2ᵉ·10ᵖ as a short head and a tail, and the decimal places p."""
    places = [16 - math.floor((stored - 1023) * math.log10(2)) for stored in range(2048)]
    factors = [Fraction(2) ** (e - 1075) * Fraction(10) ** p for e, p in enumerate(places)]
    return np.array([divmod(factor, Fraction(1, 2**21)) for factor in factors], float), places


@inlined
def _digits(bits: int, top: int, factors: Any) -> int:
    exponent, m = (bits >> 52) & 2047, (bits & (2**52 - 1)) + 2**52
    head, tail = factors[exponent, 0], factors[exponent, 1]
    whole = (m >> 26) * int(head) * 32
    rest = (m & (2**26 - 1)) * head / 2**21 + m * tail + whole % 100
    outer = (head / 2**21 + tail) / 2 + _MARGIN
    inner = outer * (0.5 if m == 2**52 else 1) - 2 * _MARGIN  # floats are denser below 2ᵉ
    step = 1 + 9 * (abs(rest - np.rint(rest * 0.1) * 10) < outer)
    step *= 1 + 9 * (abs(rest - np.rint(rest * 0.01) * 100) < outer)
    nearest = np.rint(rest / step) * step
    if abs(rest - nearest) > min(inner, step / 2 - _MARGIN) or exponent <= max(top - _EXPONENTS, 0):
        return _UNSETTLED if bits << 1 else 0
    return (whole - whole % 100 + int(nearest)) * (1 + 2 * (bits >> 63)) * 32 + top - exponent


@Loop
def _add_up(
    bits: Any, tops: Any, factors: Any, known: Any, rows: Any, times: Any, sums: Any, left: Any
) -> int:
    """Returns how many values are listed in `left`."""
    count = 0
    for index in range(len(rows)):
        i, weight = np.uint64(rows[index]), times[index]
        for j in range(len(tops)):
            if not known[i, j]:
                known[i, j] = _digits(bits[i, j], tops[j], factors)
            if known[i, j] == _UNSETTLED:
                left[count], count = index * len(tops) + j, count + 1
            digits, pieces = known[i, j] >> 5, sums[j, known[i, j] & 31]
            low, middle, high = digits & _PIECE, (digits >> 20) & _PIECE, digits >> 40
            if len(pieces) == 5:  # of the square
                pieces[3] += weight * 2 * middle * high
                pieces[4] += weight * high * high
                low, middle, high = low * low, 2 * low * middle, 2 * low * high + middle * middle
            pieces[0] += weight * low
            pieces[1] += weight * middle
            pieces[2] += weight * high
    return count
