"""The points to learn from or to classify."""

import math
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from perceptron_gui.learning.decimals import Decimals, Floats, Indices, over_one_denominator
from perceptron_gui.notation import Number

__all__ = ["ROUNDING", "Floats", "Indices", "Labels", "Points", "Problem", "Scale", "root"]

type Labels = NDArray[np.int8]
# On irrational points, a score this small beside its terms is rounding error.
ROUNDING = 2.0**-45


def root(square: Fraction) -> Fraction:
    """The square root: exact if it is rational, and otherwise good to 38 digits."""
    top, bottom = square.as_integer_ratio()
    return Fraction(math.isqrt(top * bottom << 256), bottom << 128)


@dataclass(frozen=True)
class Scale:
    """x = (typed − centre) / √square, column by column. Only the square enters a score."""

    centres: tuple[Fraction, ...]
    squares: tuple[Fraction, ...]

    @classmethod
    def identity(cls, features: int) -> Self:
        return cls((Fraction(0),) * features, (Fraction(1),) * features)

    @cached_property
    def spreads(self) -> tuple[Fraction, ...]:
        return tuple(map(root, self.squares))

    @cached_property
    def floats(self) -> Floats:
        """The centres and the spreads."""
        return np.array([self.centres, self.spreads], float)

    @cached_property
    def _rational(self) -> list[bool]:
        return [s * s == square for s, square in zip(self.spreads, self.squares, strict=True)]

    @property
    def is_rational(self) -> bool:
        return all(self._rational)

    def centred(self, typed: list[Fraction]) -> list[Fraction]:
        return [value - centre for value, centre in zip(typed, self.centres, strict=True)]

    def divided(self, values: Any) -> tuple[Number, ...]:
        """Each value over its column's spread: a float where that is irrational."""
        columns = zip(values, self.spreads, self._rational, strict=True)
        return tuple(v / s if rational else float(v / s) for v, s, rational in columns)


@dataclass(frozen=True, eq=False)
class Points:
    """x has a row for each point, as the model sees it.

    Exact arithmetic works from `typed` and `scale` instead, unless the points are `irrational`.
    """

    x: Floats
    _: KW_ONLY
    typed: Decimals = None  # type: ignore[assignment]  # by default, x itself
    scale: Scale | None = None
    irrational: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "x", np.ascontiguousarray(self.x, dtype=np.float64))
        object.__setattr__(self, "typed", self.typed or Decimals(self.x))

    def __len__(self) -> int:
        return len(self.x)

    @cached_property
    def largest(self) -> Floats:
        """The largest size in each column of x."""
        return (self.typed if self.typed.floats is self.x else Decimals(self.x)).largest

    @cached_property
    def error(self) -> Floats:
        """For each column, how far x may be from the exact value that it stands for."""
        if not self.scale:
            return 2.0**-52 * self.largest
        centres, spreads = self.scale.floats
        # A spread that was summed in floats is good to some dozens of its last digit.
        return 2.0**-44 * ((self.typed.largest + np.abs(centres)) / spreads + self.largest)

    @cached_property
    def centred_integers(self) -> tuple[Any, int]:
        """typed − centre, as whole numbers and their denominator."""
        tops, bottom = self.typed.integers
        if not self.scale:
            return tops, bottom
        centres, shared = over_one_denominator(self.scale.centres)
        return tops * shared - centres * bottom, bottom * shared

    @cached_property
    def twins(self) -> Indices:
        """For each point, the first that is known to have the same typed values."""
        floats = np.ascontiguousarray(self.typed.floats)
        if self.typed.exceptions is not None or len(floats) < 2:
            return np.arange(len(floats))
        whole_rows = floats.view(f"V{floats[0].nbytes}")[:, 0]
        _rows, firsts, places = np.unique(whole_rows, return_index=True, return_inverse=True)
        return firsts[places]

    def take(self, rows: Any) -> Points:
        typed = self.typed.take(rows)
        x = typed.floats if self.typed.floats is self.x else self.x.take(rows, axis=0)
        return Points(x, typed=typed, scale=self.scale, irrational=self.irrational)

    def exactly(self, index: int) -> tuple[Number, ...]:
        """A row of x, in Fractions wherever it is rational."""
        if self.irrational:
            return tuple(self.x[index].tolist())
        typed = self.typed.row(index)
        return self.scale.divided(self.scale.centred(typed)) if self.scale else tuple(typed)

    def labelled(self, y: Labels, classes: int = 2) -> Problem:
        return Problem(
            self.x, y, classes, typed=self.typed, scale=self.scale, irrational=self.irrational
        )


@dataclass(frozen=True, eq=False)
class Problem(Points):
    """Points with any number of features, each with its label y.

    With two classes y is −1 or +1. With more it is the class's number, from 0.
    """

    y: Labels
    classes: int = 2

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "y", np.ascontiguousarray(self.y, dtype=np.int8))
        if self.x.ndim != 2 or self.y.shape != self.x.shape[:1]:
            raise ValueError("x must have one row for each label in y")

    @property
    def vectors(self) -> int:
        return vectors_for(self.classes)

    @cached_property
    def codes(self) -> Labels:
        return codes_of(self.y, self.classes)

    def subset(self, rows: Any) -> Problem:
        return self.take(rows).labelled(self.y[rows], self.classes)


def vectors_for(classes: int) -> int:
    """How many (w, b) it takes."""
    return 1 if classes == 2 else classes


def codes_of(y: Labels, classes: int) -> Labels:
    """Labels as the classes' numbers, from 0."""
    return (y > 0).view(np.int8) if classes == 2 else y


def labels_of(codes: Indices, classes: int) -> Labels:
    return (2 * codes - 1 if classes == 2 else codes).astype(np.int8, copy=False)
