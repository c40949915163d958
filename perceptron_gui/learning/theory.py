"""What can be proved before training: separability, Novikoff's bound and the widest margin.

A line separates the classes when (w, b)·z > 0 for every z = y·(x, 1). One exists exactly when the
convex hull of the z misses the origin, and then that hull's nearest point is γ·(w, b).
"""

from dataclasses import dataclass, replace
from decimal import Context
from itertools import product
from operator import mul

import numpy as np

from perceptron_gui.errors import Progress, no_progress
from perceptron_gui.learning.decimals import decimal_scale
from perceptron_gui.learning.hull import Hull, whole_unit
from perceptron_gui.learning.line import ROUNDING, Line
from perceptron_gui.learning.nearest import Blend, Vector, blend, dot, nearest_to_origin
from perceptron_gui.learning.problem import Floats, Problem
from perceptron_gui.learning.settings import check_size

# The whole numbers here outgrow a float, so quotients and roots are taken as long decimals.
_LONG = Context(prec=40)
_ROUNDING_PARTS = round(1 / ROUNDING)


@dataclass(frozen=True, eq=False)
class Theory:
    """With no points at all, the data is separable, R is 0 and the rest is None."""

    separable: bool
    # The vertices of class −1 and of class +1, anticlockwise.
    hulls: tuple[Floats, Floats]
    radius: float
    gamma: float | None = None
    # (R/γ)², which is infinite where it passes the largest float.
    bound: float | None = None
    # ‖(w, b)‖ = 1. With one class w can be 0, and then there is no line to draw.
    novikoff_line: Line | None = None
    # ‖w‖ = 1, and the nearest points of both classes are at least `widest_margin` from it.
    widest: Line | None = None
    widest_margin: float | None = None
    # A point in both hulls, when there is a bias and no separating line.
    witness: tuple[float, float] | None = None


@dataclass(frozen=True)
class _SignedPoints:
    """The points unit·y·(x, 1), with 0 in place of the 1 when there is no bias."""

    hulls: dict[int, Hull]
    one: int

    def lowest(self, v: Vector) -> Vector:
        corners = []
        for y, hull in self.hulls.items():
            x1, x2 = hull.lowest(y * v[0], y * v[1])
            corners.append((y * x1, y * x2, y * self.one))
        return min(corners, key=lambda corner: dot(v, corner))

    def lowest_blurred(self, v: Vector) -> Vector:
        """The same, enlarged, with each coordinate free to move by ROUNDING of its size.

        A line clears these points when every score is above ROUNDING of its terms.
        """
        corners = [
            tuple(map(mul, stretch, self.lowest(tuple(map(mul, stretch, v)))))
            for stretch in product((_ROUNDING_PARTS - 1, _ROUNDING_PARTS + 1), repeat=3)
        ]
        return min(corners, key=lambda corner: dot(v, corner))


def analyse(
    problem: Problem, bias: bool, progress: Progress = no_progress, unscaled: Floats | None = None
) -> Theory:
    """The theory of a problem with two features.

    The verdict is exact on short decimals. On longer ones, hulls within rounding error of each
    other touch, because training counts such scores as zero.

    `unscaled` holds the same rows before a z-score or min-max scaling. Centring columns that lie
    far from zero magnifies their rounding error, and only those rows show that the hulls touched.
    """
    if unscaled is None or not bias:
        return _analyse(problem, bias, progress)
    theory = _analyse(problem, bias, lambda share: progress(share / 2))
    if not theory.separable:
        return theory
    before = _analyse(Problem(unscaled, problem.y), bias, lambda share: progress((1 + share) / 2))
    if before.witness is None:
        return theory
    x1, x2 = (
        float(np.interp(value, (old.min(), old.max()), (new.min(), new.max())))
        for value, old, new in zip(before.witness, unscaled.T, problem.x.T, strict=True)
    )
    return Theory(False, theory.hulls, theory.radius, witness=(x1, x2))


def _analyse(problem: Problem, bias: bool, progress: Progress) -> Theory:
    if problem.x.shape[1] != 2:
        raise ValueError("the theory needs exactly two features")
    check_size(max(problem.x.max(initial=0), -problem.x.min(initial=0)))
    scale = decimal_scale(problem.x)
    unit = int(scale) or whole_unit(problem.x)

    def hull_of(y: int, done: float) -> Hull:
        progress(done)
        x = problem.x.take(np.flatnonzero(problem.y == y), axis=0)
        return Hull(x, scale, unit, lambda share: progress(done + share / 2))

    negative, positive = hull_of(-1, 0.0), hull_of(1, 0.5)
    vertices = negative.vertices, positive.vertices
    if not len(problem):
        return Theory(True, vertices, 0.0)

    hulls = {y: hull for y, hull in ((-1, negative), (1, positive)) if len(hull)}
    points = _SignedPoints(hulls, unit if bias else 0)
    reach = max(dot(x, x) for x in map(Hull.farthest, hulls.values())) + points.one**2
    radius = _root(reach, unit**2)
    nearest = nearest_to_origin(points.lowest, (1, 0, 0))
    if contact := _contact(points, nearest, rounded=not scale):
        return Theory(False, vertices, radius, witness=_witness(contact) if bias else None)

    square = dot(nearest.vector, nearest.vector)
    theory = Theory(
        True,
        vertices,
        radius,
        gamma=_root(square, (nearest.total * unit) ** 2),
        bound=float(_LONG.divide(reach * nearest.total**2, square)),
        novikoff_line=_line(nearest.vector, square),
    )
    if len(hulls) < 2:
        return theory
    if not bias:
        return replace(theory, widest=theory.novikoff_line, widest_margin=theory.gamma)
    widest, margin = _bisector(negative, positive, unit)
    return replace(theory, widest=widest, widest_margin=margin)


def _contact(points: _SignedPoints, nearest: Blend, rounded: bool) -> Blend | None:
    """Signed points whose weighted mean is the origin, which proves that no line separates."""
    v = nearest.vector
    if rounded and any(v) and dot(v, points.lowest_blurred(v)) <= 0:
        # Novikoff's line is within rounding error of a point, but another line may not be.
        nearest = nearest_to_origin(points.lowest_blurred, v)
    return None if any(nearest.vector) else nearest


def _witness(contact: Blend) -> tuple[float, float]:
    """The two classes' shares of a contact cancel, so each is a mean at the same place."""
    pairs = zip(contact.corners, contact.weights, strict=True)
    weights = tuple(weight if corner[2] > 0 else 0 for corner, weight in pairs)
    x1, x2, one = blend(contact.corners, weights).vector
    return x1 / one, x2 / one


def _bisector(negative: Hull, positive: Hull, unit: int) -> tuple[Line, float]:
    """The perpendicular bisector of the hulls' closest points, and its distance from them."""

    def lowest_difference(w: Vector) -> Vector:
        high, low = positive.lowest(w[0], w[1]), negative.lowest(-w[0], -w[1])
        return high[0] - low[0], high[1] - low[1]

    gap = nearest_to_origin(lowest_difference, (1, 0))
    w1, w2 = w = gap.vector
    both_edges = dot(w, positive.lowest(w1, w2)) + dot(w, negative.lowest(-w1, -w2))
    twice = 2 * unit
    line = _line((twice * w1, twice * w2, -both_edges), twice**2 * dot(w, w))
    return line, _root(dot(w, w), (twice * gap.total) ** 2)


def _root(numerator: int, denominator: int) -> float:
    return float(_LONG.sqrt(_LONG.divide(numerator, denominator)))


def _line(weights: Vector, square: int) -> Line:
    """The line (w, b) = weights / √square."""
    length = _LONG.sqrt(square)
    w1, w2, b = (float(_LONG.divide(weight, length)) for weight in weights)
    return Line((w1, w2), b)
