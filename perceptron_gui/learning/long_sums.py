"""Exact sums of very many decimals, each known only by its float.

A float is m·2ᵉ. Times the power of ten that puts it near 10¹⁷, its shortest decimal is the nearest
multiple of 100, 10 or 1 that lies within half a step of m. Those whole numbers are summed in
pieces, apart for each e. The few values that this cannot settle are left to Python.
"""

import math
from fractions import Fraction
from functools import cache
from operator import mul
from typing import Any

import numpy as np

from perceptron_gui.learning.loops.compiled import Loop, inlined
from perceptron_gui.notation import as_typed

_EXPONENTS = 32  # summed below each column's largest
_PIECE_BITS, _PIECE = 20, 2**20 - 1
_MARGIN = 2.0**-44  # more than the error in `rest`
REST_ERROR = _MARGIN * 2.0**-52  # of rests_of, beside the value
_UNSETTLED = 1


class LongSums:
    def __init__(self, x: Any, largest: Any) -> None:
        self._x, self._tops = x, largest.view(np.int64) >> 52
        # Each value's signed digits and, in the low bits, how far e is below the top; 0 until met.
        self._known = np.zeros(x.shape, np.int64)

    def of(self, rows: Any, times: Any, power: int) -> list[Fraction]:
        """Σ times·xᵖᵒʷᵉʳ over these rows, for each column."""
        factors, x, tops = _tables()[0], self._x, self._tops
        sums = np.zeros((len(tops), _EXPONENTS, 2 * power + 1), np.int64)
        rows, left = rows.astype(np.int64, copy=False), np.empty(len(rows) * len(tops), np.int64)
        count = _add_up(x.view(np.int64), tops, factors, self._known, rows, times, sums, left)
        totals = []
        for top, pieces in zip(tops.tolist(), sums.reshape(len(tops), -1).tolist(), strict=True):
            worths, unit = _worths(top, power)
            totals.append(sum(map(mul, pieces, worths, strict=True)) * unit)
        for index, j in zip(*np.divmod(left[:count], len(tops)), strict=True):
            totals[j] += int(times[index]) * as_typed(x[rows[index], j]) ** power
        return totals


@cache
def _tables() -> tuple[Any, list[int]]:
    """For each exponent: 2ᵉ·10ᵖ in multiples of 2⁻⁵⁷ as a head and a tail, and the places p."""
    places = [16 - math.floor((stored - 1023) * math.log10(2)) for stored in range(2048)]
    factors = [Fraction(2) ** (e - 1075) * Fraction(10) ** p for e, p in enumerate(places)]
    heads, tails = zip(*(divmod(factor, Fraction(1, 2**57)) for factor in factors), strict=True)
    return (np.array(heads, np.uint64), np.array(tails, float)), places


@cache
def _worths(top: int, power: int) -> tuple[list[int], Fraction]:
    """What 1 in each piece of a column's sums is worth, as whole numbers of a unit."""
    places = [_tables()[1][max(top - below, 0)] for below in range(_EXPONENTS)]
    tens = (10 ** (power * (places[-1] - each)) for each in places)
    worths = [ten << (_PIECE_BITS * k) for ten in tens for k in range(2 * power + 1)]
    return worths, Fraction(10) ** (-power * places[-1])


def rests_of(x: Any) -> Any:
    """Each value's decimal less its float, or NaN where that is left to Python."""
    values, rests = x.reshape(-1), np.empty(x.shape)
    _find_rests(values, values.view(np.int64), _tables()[0], rests.reshape(-1))
    return rests


@inlined
def _decimal(bits: int, factors: Any) -> tuple[int, float]:
    """The digits, and by what share of the float they exceed it; NaN if they are unsettled."""
    exponent, m = (bits >> 52) & 2047, (bits & (2**52 - 1)) + 2**52
    head, tail = factors[0][exponent], factors[1][exponent]
    factor = head / 2**57
    whole = int(m * factor)
    # `whole` is within 64 of the product, so all that overflows here would cancel.
    beyond = np.int64(np.uint64(m) * head - (np.uint64(whole) << np.uint64(57)))
    rest = beyond / 2**57 + m * tail + whole % 100
    outer = factor / 2 + _MARGIN
    inner = outer * (0.5 if m == 2**52 else 1) - 2 * _MARGIN  # floats are denser below 2ᵉ
    step = 1 + 9 * (abs(rest - np.rint(rest * 0.1) * 10) < outer)
    step *= 1 + 9 * (abs(rest - np.rint(rest * 0.01) * 100) < outer)
    nearest = np.rint(rest / step) * step
    if abs(rest - nearest) > min(inner, step / 2 - _MARGIN) or not exponent:
        return 0, np.nan
    return whole - whole % 100 + int(nearest), (nearest - rest) / whole


@inlined
def _digits(bits: int, top: int, factors: Any) -> int:
    (digits, gap), below = _decimal(bits, factors), top - ((bits >> 52) & 2047)
    if np.isnan(gap) or below >= _EXPONENTS:
        return _UNSETTLED if bits << 1 else 0
    return digits * (1 + 2 * (bits >> 63)) * 32 + below


@Loop
def _find_rests(values: Any, bits: Any, factors: Any, rests: Any) -> None:
    for i in range(len(bits)):
        rests[i] = _decimal(bits[i], factors)[1] * values[i] if values[i] else 0.0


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
