"""The point of a convex polytope nearest the origin, by Wolfe's method, in Fractions.

Nothing is rounded, so the search ends at the true answer, however ill-conditioned the polytope.
"""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np

from perceptron_gui.errors import Progress
from perceptron_gui.learning.decimals import over_one_denominator

Vector = Any  # a NumPy array of Fractions
# A polytope is known only by this: given a direction, its corner with the least product with it.
type Lowest = Callable[[Vector], Vector]


def nearest_to_origin(
    lowest: Lowest, metric: Vector, progress: Progress, guess: Vector = None
) -> tuple[Vector, Vector]:
    """Some corners, and the shares in which they mix to the nearest point.

    The inner product of a and b is Σ metric·a·b. `guess` holds corners to start from.
    """
    corners = np.array([lowest(metric)]) if guess is None else guess
    shares = np.array([Fraction(1, len(corners))] * len(corners))
    while True:
        # Go towards the foot of the perpendicular, and drop any corner whose share runs out.
        while min(foot := _foot(corners, metric, progress)) <= 0:
            way = min(s / (s - f) for s, f in zip(shares, foot, strict=True) if f <= 0 < s)
            shares = shares + way * (foot - shares)
            corners, shares = corners[shares > 0], shares[shares > 0]
        point = foot @ corners
        corner = lowest(direction := point * metric)
        if direction @ corner >= direction @ point:
            return corners, foot
        corners, shares = np.vstack([corners, corner]), np.array([*foot, Fraction(0)])


def _foot(corners: Vector, metric: Vector, progress: Progress) -> Vector:
    """The shares, which may be negative, of the nearest point of the corners' flat."""
    corners, metric = (over_one_denominator(each)[0] for each in (corners, metric))
    rows = np.array([[*(corners @ (corner * metric) + 1), 1] for corner in corners], dtype=object)
    # Bareiss's elimination stays in whole numbers. A pivot of 0 marks a corner that adds nothing.
    previous, pivots = 1, []
    for k, pivot in enumerate(rows):
        if pivot[k]:
            for i in range(k + 1, len(rows)):
                progress(0.5)
                rows[i, i:] = (rows[i, i:] * pivot[k] - pivot[i] * pivot[i:]) // previous
            previous = pivot[k]
            pivots.append(k)
    shares = np.zeros(len(rows), dtype=object)
    for k in reversed(pivots):
        shares[k] = (rows[k, -1] * previous - rows[k, k:-1] @ shares[k:]) // rows[k, k]
    return shares * Fraction(1, sum(shares))
