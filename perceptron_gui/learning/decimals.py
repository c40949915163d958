"""The decimals that people typed, recovered from the floats that hold them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from perceptron_gui.learning.long_sums import LongSums
from perceptron_gui.notation import Number, as_typed

Floats = NDArray[np.float64]
Indices = NDArray[Any]

# Up to this many values, plain Python is quick enough.
FEW_VALUES = 2**13
_FEW_ROWS = 64
# No two decimals of up to 15 digits share a float.
_LONGEST_WHOLE = 1e15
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
        # NumPy is slow down a narrow array, so many rows are laid side by side.
        count, width = self.floats.shape
        abreast = max(1, min(count, 1024 // width))
        body = self.floats[: count - count % abreast].reshape(-1, abreast * width)
        ends = (body.max(axis=0, initial=0), body.min(axis=0, initial=0), self.floats[-abreast:])
        return np.abs(np.concatenate(ends, axis=None)).reshape(-1, width).max(axis=0)

    @cached_property
    def wholes(self) -> tuple[Floats, int] | None:
        """The values times the least power of ten that makes them whole, if floats hold those."""
        values, largest, power = self.floats.reshape(-1), self.largest.max(), 1
        wholes = np.empty_like(values)
        while self.exceptions is None and max(largest, 1) * power <= _LONGEST_WHOLE:
            for first in range(0, len(values), _BLOCK_VALUES):
                block = slice(first, first + _BLOCK_VALUES)
                if (np.rint(values[block] * power, wholes[block]) / power != values[block]).any():
                    break
            else:
                return wholes.reshape(self.floats.shape), power
            power *= 10
        return None

    @cached_property
    def integers(self) -> tuple[NDArray[np.object_], int]:
        """Python's whole numbers, and the denominator that they share."""
        if self.wholes:
            return self.wholes[0].astype(np.int64).astype(object), self.wholes[1]
        values = [value for index in range(len(self.floats)) for value in self.row(index)]
        shared = math.lcm(*{value.denominator for value in values})
        wholes = [value.numerator * (shared // value.denominator) for value in values]
        return np.array(wholes, dtype=object).reshape(self.floats.shape), shared

    def sums(self, rows: Indices, times: Indices, power: int = 1) -> list[Fraction]:
        """Σ times·valueᵖᵒʷᵉʳ over these rows, for each column. The power is 1 or 2."""
        if self.floats.size <= FEW_VALUES or self.exceptions is not None or times.dtype == object:
            matrix, denominator = self.integers
            chosen = matrix[rows]
        elif len(rows) <= _FEW_ROWS:
            chosen, denominator = self.take(rows).integers
        else:
            return self._long_sums.of(rows, times, power)
        totals = times.astype(object) @ chosen**power
        return [Fraction(total, denominator**power) for total in totals]

    @cached_property
    def _long_sums(self) -> LongSums:
        return LongSums(self.floats, self.largest)
