"""The decimals that people typed, recovered from the floats that hold them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from perceptron_gui.learning.long_sums import LongSums, rests_of
from perceptron_gui.notation import Number, as_typed

type Floats = NDArray[np.float64]
type Indices = NDArray[Any]

# Up to this many values, plain Python is quick enough.
FEW_VALUES = 2**13
_FEW_ROWS = 64
# No two decimals of up to 15 digits share a float.
_LONGEST_WHOLE = 1e15
_POWERS = (10 ** np.arange(16)).astype(float)
_BLOCK_VALUES = 2**15


@dataclass(frozen=True, eq=False)
class Decimals:
    """Each float stands for the shortest decimal that gives it: 0.1 is one tenth.

    `exceptions` holds None for such a value, and a Fraction for any other, such as 1/3.
    """

    floats: Floats
    exceptions: NDArray[np.object_] | None = None

    @classmethod
    def of(cls, rows: Sequence[Sequence[Number]]) -> Self:
        exact = np.array(
            [[None if as_typed(float(v)) == as_typed(v) else v for v in row] for row in rows]
        )
        return cls(np.array(rows, dtype=float), exact if exact.any() else None)

    def take(self, rows: Any) -> Self:
        exceptions = None if self.exceptions is None else self.exceptions.take(rows, axis=0)
        return type(self)(self.floats.take(rows, axis=0), exceptions)

    def row(self, index: int) -> list[Fraction]:
        floats = self.floats[index].tolist()
        known = [None] * len(floats) if self.exceptions is None else self.exceptions[index]
        return [each or as_typed(value) for each, value in zip(known, floats, strict=True)]

    def whole_row(self, index: int) -> tuple[Any, int]:
        """As whole numbers and their denominator."""
        if self.floats.size <= FEW_VALUES:
            return self.integers[0][index], self.integers[1]
        return over_one_denominator(self.row(index))

    def ends(self, floats: Floats, choose: Callable[..., Fraction]) -> list[Fraction]:
        """For each column, the min or the max of the values that have its given float."""
        if self.exceptions is None:
            return list(map(as_typed, floats))
        columns = zip(floats, self.floats.T, self.exceptions.T, strict=True)
        return [
            choose(v or as_typed(end) for v in set(exact[x == end])) for end, x, exact in columns
        ]

    @cached_property
    def largest(self) -> Floats:
        """The largest size in each column."""
        if self.floats.size < 512:
            return np.abs(self.floats).max(axis=0, initial=0)
        # NumPy is slow down a narrow array, so many rows are laid side by side.
        count, width = self.floats.shape
        abreast = max(1, min(count, 1024 // width))
        body = self.floats[: count - count % abreast].reshape(-1, abreast * width)
        ends, step = [self.floats[-abreast:]], 1 + _BLOCK_VALUES // body.shape[1]
        for block in (body[first : first + step] for first in range(0, len(body), step)):
            ends += block.max(axis=0), block.min(axis=0)  # the second finds it in the cache
        return np.abs(np.concatenate(ends, axis=None)).reshape(-1, width).max(axis=0, initial=0)

    @cached_property
    def wholes(self) -> tuple[Floats, int] | None:
        """The values times the least power of ten that makes them whole, if floats hold those."""
        values = self.floats.reshape(-1)
        powers = _POWERS[max(self.largest.max(), 1) * _POWERS <= _LONGEST_WHOLE, np.newaxis]
        fitting = (np.rint(values[:16] * powers) / powers == values[:16]).all(axis=1)
        wholes = np.empty_like(values)  # takes memory only where it is written
        for power in map(int, powers[fitting, 0] if self.exceptions is None else ()):
            for first in range(0, len(values), _BLOCK_VALUES):
                part, out = (each[first : first + _BLOCK_VALUES] for each in (values, wholes))
                rounded = np.rint(part * power, out) / power if power > 1 else np.rint(part)
                if (rounded != part).any():
                    break
            else:
                return wholes.reshape(self.floats.shape) if power > 1 else self.floats, power
        return None

    @cached_property
    def rests(self) -> Floats:
        """Each value less its float."""
        quick = self.floats.size > FEW_VALUES and self.exceptions is None
        rests = rests_of(self.floats) if quick else np.full(self.floats.shape, np.nan)
        for index in np.unique(np.flatnonzero(np.isnan(rests)) // len(rests[0])).tolist():
            pairs = zip(self.row(index), self.floats[index].tolist(), strict=True)
            rests[index] = [value - Fraction(rounded) for value, rounded in pairs]
        return rests

    @cached_property
    def integers(self) -> tuple[NDArray[np.object_], int]:
        """Python's whole numbers, and the denominator that they share."""
        if self.wholes:
            return python_wholes(self.wholes[0]), self.wholes[1]
        if self.exceptions is not None:
            rows = list(map(self.row, range(len(self.floats))))
            return over_one_denominator(np.array(rows, object).reshape(self.floats.shape))
        distinct, places = np.unique(self.floats, return_inverse=True)
        wholes, shared = over_one_denominator(list(map(as_typed, distinct.tolist())))
        return wholes[places], shared

    def sums(self, rows: Indices, times: Indices, power: int = 1) -> list[Fraction]:
        """Σ times·valueᵖᵒʷᵉʳ over these rows, for each column. The power is 1 or 2."""
        if self.floats.size <= FEW_VALUES:
            matrix, denominator = self.integers
            chosen = matrix[rows]
        elif len(rows) <= _FEW_ROWS or self.exceptions is not None or self._are_vast(times):
            chosen, denominator = self.take(rows).integers
        else:
            return self._many_sums(rows, times, power)
        totals = times.astype(object) @ chosen**power
        return [Fraction(total, denominator**power) for total in totals]

    def _are_vast(self, times: Indices) -> bool:
        """Whether summing them 16 bits at a time is slower than Python's whole numbers."""
        longest = min(64 * len(self.largest), 900)
        return times.dtype == object and np.abs(times).max() > 2**longest

    def _many_sums(self, rows: Indices, times: Indices, power: int) -> list[Fraction]:
        if (total := size_of_sums(times)) < 2**62:
            times = times.astype(np.int64, copy=False)
        size = self.largest.max() * self.wholes[1] if self.wholes and power == 1 else 2**52
        if self.wholes and total * size < 2**52:
            wholes = np.bincount(rows, times, len(self.floats)) @ self.wholes[0]
            return [Fraction(int(each), self.wholes[1]) for each in wholes.tolist()]
        if total < 2**42 and len(rows) * size >= 2**36:
            return self._long_sums.of(rows, times, power)
        high, low = (self._many_sums(rows, part, power) for part in (times >> 16, times & 0xFFFF))
        return [top * 2**16 + rest for top, rest in zip(high, low, strict=True)]

    @cached_property
    def _long_sums(self) -> LongSums:
        return LongSums(self.floats, self.largest)


def size_of_sums(times: Indices) -> Any:
    """A bound on any sum of these whole numbers."""
    return len(times) * max(int(times.max(initial=0)), -int(times.min(initial=0)))


def python_wholes(values: Any) -> NDArray[np.object_]:
    return values if values.dtype == object else values.astype(np.int64).astype(object)


def over_one_denominator(values: Any) -> tuple[NDArray[np.object_], int]:
    """Fractions as Python's whole numbers, in an array of the same shape."""
    array = np.array(values, dtype=object)
    shared = math.lcm(*{value.denominator for value in array.flat})
    wholes = [value.numerator * (shared // value.denominator) for value in array.flat]
    return np.array(wholes, dtype=object).reshape(array.shape), shared
