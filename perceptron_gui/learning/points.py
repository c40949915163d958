"""The points to learn from or to classify."""

import math
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from perceptron_gui.learning.decimals import Decimals, Floats, Indices
from perceptron_gui.notation import Number

__all__ = ["Floats", "Indices", "Labels", "Points", "Problem", "Scale", "root"]

Labels = NDArray[np.int8]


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

    @property
    def is_rational(self) -> bool:
        return all(s * s == square for s, square in zip(self.spreads, self.squares, strict=True))

    def centred(self, typed: list[Fraction]) -> list[Fraction]:
        return [value - centre for value, centre in zip(typed, self.centres, strict=True)]

    def divided(self, values: Any) -> tuple[Number, ...]:
        """Each value over its column's spread: a float where that is irrational."""
        columns = zip(values, self.spreads, self.squares, strict=True)
        return tuple(v / s if s * s == square else float(v / s) for v, s, square in columns)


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

    def take(self, rows: Any) -> "Points":
        x, typed = self.x.take(rows, axis=0), self.typed.take(rows)
        return Points(x, typed=typed, scale=self.scale, irrational=self.irrational)

    def exactly(self, index: int) -> tuple[Number, ...]:
        """A row of x, in Fractions wherever it is rational."""
        if self.irrational:
            return tuple(self.x[index].tolist())
        typed = self.typed.row(index)
        return self.scale.divided(self.scale.centred(typed)) if self.scale else tuple(typed)

    def labelled(self, y: Labels) -> "Problem":
        return Problem(self.x, y, typed=self.typed, scale=self.scale, irrational=self.irrational)


@dataclass(frozen=True, eq=False)
class Problem(Points):
    """Points with any number of features, each with its label y, which is −1 or +1."""

    y: Labels

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "y", np.ascontiguousarray(self.y, dtype=np.int8))
        if self.x.ndim != 2 or self.y.shape != self.x.shape[:1]:
            raise ValueError("x must have one row for each label in y")
