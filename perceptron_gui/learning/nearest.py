"""The point of a convex polytope nearest the origin, in whole numbers (Gilbert–Johnson–Keerthi).

Nothing is rounded, so the search ends at the true answer, however ill-conditioned the polytope.
"""

from collections.abc import Callable, Sequence
from itertools import combinations
from operator import mul, sub
from typing import NamedTuple

Vector = tuple[int, ...]
# A polytope is known only by this: given v, its corner with the least v·corner.
Lowest = Callable[[Vector], Vector]


class Blend(NamedTuple):
    """The weighted mean of some corners: the point `vector` / `total`."""

    corners: tuple[Vector, ...]
    weights: Vector
    vector: Vector
    total: int

    def is_improved_by(self, corner: Vector) -> bool:
        """Whether a step towards the corner leads nearer the origin."""
        return dot(self.vector, corner) * self.total < dot(self.vector, self.vector)


def dot(a: Sequence[int], b: Sequence[int]) -> int:
    return sum(map(mul, a, b))


def blend(corners: tuple[Vector, ...], weights: Vector) -> Blend:
    vector = tuple(dot(weights, column) for column in zip(*corners, strict=True))
    return Blend(corners, weights, vector, sum(weights))


def nearest_to_origin(lowest: Lowest, guess: Vector) -> Blend:
    """`guess` is any direction in the polytope's space."""
    nearest = blend((lowest(guess),), (1,))
    while nearest.is_improved_by(corner := lowest(nearest.vector)):
        nearest = _nearest_with(corner, nearest.corners)
    return nearest


def _nearest_with(new: Vector, old: tuple[Vector, ...]) -> Blend:
    """The nearest point of a simplex, which lies inside one of the faces at its new corner."""
    faces = (
        (new, *others) for count in range(len(old), -1, -1) for others in combinations(old, count)
    )
    return next(
        foot
        for foot in map(_foot, faces)
        if min(foot.weights) > 0 and not any(map(foot.is_improved_by, old))
    )


def _foot(face: tuple[Vector, ...]) -> Blend:
    """The foot of the perpendicular from the origin to the face's span, by Cramer's rule."""
    edges = [tuple(map(sub, corner, face[0])) for corner in face[1:]]
    gram = [[dot(a, b) for b in edges] for a in edges]
    target = [-dot(edge, face[0]) for edge in edges]
    steps = [_determinant([*gram[:row], target, *gram[row + 1 :]]) for row in range(len(edges))]
    return blend(face, (_determinant(gram) - sum(steps), *steps))


def _determinant(rows: list[list[int]]) -> int:
    if len(rows) < 2:
        return rows[0][0] if rows else 1
    return sum(
        (-1) ** column * value * _determinant([r[:column] + r[column + 1 :] for r in rows[1:]])
        for column, value in enumerate(rows[0])
    )
