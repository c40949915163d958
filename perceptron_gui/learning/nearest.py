"""The point of a convex polytope nearest the origin, by Wolfe's method, in Fractions.

Nothing is rounded, so the search ends at the true answer, however ill-conditioned the polytope.
"""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np

Vector = Any  # a NumPy array of Fractions
# A polytope is known only by this: given a direction, its corner with the least product with it.
Lowest = Callable[[Vector], Vector]


def nearest_to_origin(lowest: Lowest, metric: Vector) -> tuple[Vector, Vector]:
    """Some corners, and the shares in which they mix to the nearest point.

    The inner product of a and b is Σ metric·a·b.
    """
    corners, shares = np.array([lowest(metric)]), np.array([Fraction(1)])
    while True:
        point = shares @ corners
        corner = lowest(direction := point * metric)
        if direction @ corner >= direction @ point:
            return corners, shares
        corners, shares = np.vstack([corners, corner]), np.array([*shares, Fraction(0)])
        # Go towards the foot of the perpendicular, and drop any corner whose share runs out.
        while min(foot := _foot(corners, metric)) <= 0:
            way = min(s / (s - f) for s, f in zip(shares, foot, strict=True) if f <= 0 < s)
            shares = shares + way * (foot - shares)
            corners, shares = corners[shares > 0], shares[shares > 0]
        shares = foot


def _foot(corners: Vector, metric: Vector) -> Vector:
    """The shares, which may be negative, of the nearest point of the corners' flat."""
    shares = _solve((corners * metric) @ corners.T + 1, [Fraction(1)] * len(corners))
    return shares / sum(shares)


def _solve(matrix: Vector, target: Vector) -> Vector:
    """Gauss–Jordan elimination. The matrix is positive definite, so no pivot is 0."""
    rows = np.column_stack([matrix, target])
    for k in range(len(rows)):
        pivot = rows[k] / rows[k, k]
        rows -= np.outer(rows[:, k], pivot)
        rows[k] = pivot
    return rows[:, -1]
