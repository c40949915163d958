"""The points z = y·(x, 1) that the theory is about, in Fractions.

They stay in their units as typed, less the centre. A metric does the scaling, so no root is taken.
"""

from dataclasses import replace
from fractions import Fraction
from functools import cached_property

import numpy as np

from perceptron_gui.errors import Progress
from perceptron_gui.learning.classifiers.line import Line
from perceptron_gui.learning.decimals import Decimals
from perceptron_gui.learning.points import Floats, Problem, Scale, root
from perceptron_gui.learning.theory.nearest import Vector, nearest_to_origin
from perceptron_gui.learning.theory.solver import Nearest


class SignedPoints:
    """Without a bias the 1 is 0. A `side` adds a last point, (0, side), to fix the sign of b."""

    def __init__(self, problem: Problem, bias: bool, side: int, progress: Progress) -> None:
        self._problem, self._bias, self._side, self._progress = problem, bias, side, progress
        self._scale = problem.scale or Scale.identity(problem.x.shape[1])
        self.metric = np.array([*(1 / square for square in self._scale.squares), Fraction(1)])
        members = {y: np.flatnonzero(problem.y == y) for y in (-1, 1)}
        self.classes = {y: rows for y, rows in members.items() if len(rows)}

    def corner(self, row: int) -> Vector:
        if row == len(self._problem):
            return np.array([*0 * self.metric[:-1], Fraction(self._side)])
        centred = self._scale.centred(self._problem.typed.row(row))
        return int(self._problem.y[row]) * np.array([*centred, Fraction(self._bias)])

    def in_floats(self) -> Floats:
        x, y = self._problem.x, self._problem.y
        z = np.zeros((len(y) + abs(self._side), x.shape[1] + 1))
        z[-1, -1], z[: len(y), -1] = self._side, y * self._bias
        np.multiply(x, y[:, np.newaxis], z[: len(y), :-1])
        return z

    def lowest(self, direction: Vector) -> Vector:
        corners = [self._lowest_of(y, direction) for y in self.classes]
        corners += [self.corner(len(self._problem))] * abs(self._side)
        return min(corners, key=direction.dot)

    def widest_by(self, found: Nearest, z: Floats) -> Line | None:
        """The solver's line with ‖(w, b)‖ = 1, if it truly separates and none has more margin."""
        assert found.direction is not None
        *w, b = unit = found.direction / np.linalg.norm(found.direction)
        # No margin is wider than any point of the hull is far.
        if (z @ unit).min() < (1 - 1e-6) * np.linalg.norm(found.shares @ z[found.rows]):
            return None
        exact = Line(tuple(map(Fraction, w)), Fraction(b * self._bias))
        exact = replace(exact, original=exact.in_units_as_typed(self._problem))
        separates = not exact.mistakes(self._problem).any()
        return Line(tuple(map(float, w)), float(exact.b)) if separates else None

    def unit_line(self, vector: Vector, square: Fraction) -> Line:
        vector = vector / root(square)
        return Line(tuple(map(float, self._scale.divided(vector[:-1]))), float(vector[-1]))

    def witness(self, corners: Vector, shares: Vector) -> tuple[float, ...] | None:
        """Where shares mix to the origin, each class's part is a mean at the same place."""
        if not self._bias or self._side:
            return None
        half = shares[corners[:, -1] > 0] @ corners[corners[:, -1] > 0]
        return tuple(map(float, self._scale.divided(half[:-1] / half[-1])))

    def bisector(self) -> tuple[Line, float]:
        """The line that halves the shortest gap between the hulls, and its distance from them."""
        corners, shares = nearest_to_origin(
            lambda v: self._lowest_of(1, v) + self._lowest_of(-1, v), self.metric, self._progress
        )
        gap = shares @ corners
        square, direction = self.metric @ gap**2, gap * self.metric
        gap[-1] = direction @ (self._lowest_of(-1, direction) - self._lowest_of(1, direction)) / 2
        return self.unit_line(gap, square), float(root(square) / 2)

    @cached_property
    def _typed(self) -> dict[int, Decimals]:
        return {y: self._problem.typed.take(rows) for y, rows in self.classes.items()}

    def _lowest_of(self, y: int, direction: Vector) -> Vector:
        self._progress(0.5)
        return self.corner(int(self.classes[y][_lowest(self._typed[y], y * direction[:-1])]))


def _lowest(points: Decimals, w: Vector) -> int:
    """The point with the least w·x. Floats narrow the field, and whole numbers decide."""
    if not any(w):
        return 0
    w = w / max(np.abs(w))
    scores = points.floats @ w.astype(float)
    error = (len(w) + 4) * 2.0**-51 * (np.abs(w.astype(float)) + 1e-300) @ points.largest + 1e-290
    near = np.flatnonzero(scores <= scores.min() + error)
    return int(near[np.argmin(Line(tuple(w), Fraction(0)).typed_scores(points.take(near))[0])])
