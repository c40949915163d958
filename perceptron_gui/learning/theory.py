"""What can be proved before training: separability, Novikoff's bound and the widest margin.

A line separates the classes when (w, b)·z > 0 for every z = y·(x, 1). One exists exactly when the
convex hull of the z misses the origin, and then that hull's nearest point is γ·(w, b).
"""

import math
import sys
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from perceptron_gui.errors import Progress, no_progress
from perceptron_gui.learning.arithmetic import ROUNDING
from perceptron_gui.learning.decimals import Decimals
from perceptron_gui.learning.hull import hull
from perceptron_gui.learning.line import Line
from perceptron_gui.learning.nearest import Vector, nearest_to_origin
from perceptron_gui.learning.points import Floats, Problem, Scale, root
from perceptron_gui.learning.settings import Training, check_size


@dataclass(frozen=True, eq=False)
class Theory:
    """With no points at all, the data is separable, R is 0 and the rest is None."""

    separable: bool
    # In the plane, the vertices of class −1 and of class +1, anticlockwise.
    hulls: tuple[Floats, ...]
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
    witness: tuple[float, ...] | None = None


def theory_for(problem: Problem, training: Training, progress: Progress = no_progress) -> Theory:
    """Of the lines that this run can reach. A fixed b keeps its sign, and its size is no limit."""
    b = training.start_weights(problem.x.shape[1])[-1] * training.fixed_bias
    return analyse(problem, training.learns_bias or bool(b), progress, (b > 0) - (b < 0))


def analyse(
    problem: Problem, bias: bool, progress: Progress = no_progress, side: int = 0
) -> Theory:
    """Exact, except that on irrational points hulls within rounding error of each other touch.

    With a `side`, only lines whose b has that sign count, and only the verdict means anything.
    """
    check_size(problem.largest.max())
    rows = {y: np.flatnonzero(problem.y == y) for y in (-1, 1)}
    planar = problem.x.shape[1] == 2
    hulls = tuple(hull(problem.x.take(each, axis=0)) for each in rows.values() if planar)
    if not len(problem):
        return Theory(True, hulls, 0.0)
    # Points stay in their units as typed, less the centre. The metric does the scaling.
    scale = problem.scale or Scale.identity(problem.x.shape[1])
    metric = np.array([*(1 / square for square in scale.squares), Fraction(1)])
    classes = {y: problem.typed.take(each) for y, each in rows.items() if len(each)}

    def lowest_of(y: int, direction: Vector) -> Vector:
        progress(0.5)
        typed = classes[y].row(_lowest(classes[y], y * direction[:-1]))
        return y * np.array([*scale.centred(typed), Fraction(bias)])

    def lowest(direction: Vector) -> Vector:
        corners = [lowest_of(y, direction) for y in classes]
        corners += [np.array([*0 * metric[:-1], Fraction(side)])] * abs(side)
        return min(corners, key=direction.dot)

    def unit_line(vector: Vector, square: Fraction) -> Line:
        vector = vector / root(square)
        return Line(tuple(map(float, scale.divided(vector[:-1]))), float(vector[-1]))

    farthest = problem.typed.row(int(np.einsum("ij,ij->i", problem.x, problem.x).argmax()))
    reach = metric @ np.array([*scale.centred(farthest), bias]) ** 2
    theory = Theory(False, hulls, float(root(reach)))
    corners, shares = nearest_to_origin(lowest, metric)
    nearest = shares @ corners
    square = metric @ nearest**2
    if square <= problem.irrational * Fraction(ROUNDING) ** 2 * reach:
        # The two classes' shares cancel, so each is a mean at the same place.
        half = shares[corners[:, -1] > 0] @ corners[corners[:, -1] > 0]
        witness = (
            tuple(map(float, scale.divided(half[:-1] / half[-1]))) if bias and not side else None
        )
        return replace(theory, witness=witness)
    bound = float(reach / square) if reach / square < sys.float_info.max else math.inf
    line, gamma = unit_line(nearest, square), float(root(square))
    theory = replace(theory, separable=True, gamma=gamma, bound=bound, novikoff_line=line)
    if len(classes) < 2 or side:
        return theory
    if not bias:
        return replace(theory, widest=line, widest_margin=gamma)
    # The widest line bisects the shortest gap between the hulls.
    corners, shares = nearest_to_origin(lambda v: lowest_of(1, v) + lowest_of(-1, v), metric)
    gap = shares @ corners
    square, direction = metric @ gap**2, gap * metric
    gap[-1] = direction @ (lowest_of(-1, direction) - lowest_of(1, direction)) / 2
    return replace(theory, widest=unit_line(gap, square), widest_margin=float(root(square) / 2))


def _lowest(points: Decimals, w: Vector) -> int:
    """The point with the least w·x. Floats narrow the field, and whole numbers decide."""
    if not any(w):
        return 0
    w = w / max(np.abs(w))
    scores = points.floats @ w.astype(float)
    error = (len(w) + 4) * 2.0**-51 * (np.abs(w.astype(float)) + 1e-300) @ points.largest + 1e-290
    near = np.flatnonzero(scores <= scores.min() + error)
    return int(near[np.argmin(Line(tuple(w), Fraction(0)).exact_scores(points.take(near))[0])])
