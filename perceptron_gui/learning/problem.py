"""The points to learn from."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Labels = NDArray[np.int8]
Indices = NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class Problem:
    """x has one row for each point and any number of features; y is −1 or +1."""

    x: Floats
    y: Labels

    def __post_init__(self) -> None:
        object.__setattr__(self, "x", np.ascontiguousarray(self.x, dtype=np.float64))
        object.__setattr__(self, "y", np.ascontiguousarray(self.y, dtype=np.int8))
        if self.x.ndim != 2 or self.y.shape != self.x.shape[:1]:
            raise ValueError("x must have one row for each label in y")

    def __len__(self) -> int:
        return len(self.y)
