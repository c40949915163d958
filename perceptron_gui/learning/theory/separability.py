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
from perceptron_gui.learning.classifiers.line import Line
from perceptron_gui.learning.points import ROUNDING, Floats, Problem, root
from perceptron_gui.learning.settings import Training, check_size
from perceptron_gui.learning.theory.hull import hull
from perceptron_gui.learning.theory.nearest import nearest_to_origin
from perceptron_gui.learning.theory.signed_points import SignedPoints
from perceptron_gui.learning.theory.solver import nearest_in_floats, surely_hold_origin

# With more features, SciPy proposes an answer and Fractions only check it.
_MOST_WITHOUT_SOLVER = 4
# When it takes more points than this to show that the hulls meet, SciPy is taken at its word.
MOST_PROVED = 200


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
    features = problem.x.shape[1]
    classes = (problem.x.compress(problem.y == y, axis=0) for y in (-1, 1))
    hulls = tuple(map(hull, classes)) if features == 2 else ()
    if not len(problem):
        return Theory(True, hulls, 0.0)
    points, guess = SignedPoints(problem, bias, side, progress), None
    farthest = points.corner(int(np.einsum("ij,ij->i", problem.x, problem.x).argmax()))
    reach = points.metric @ farthest**2
    theory = Theory(False, hulls, float(root(reach)))
    if features > _MOST_WITHOUT_SOLVER:
        found = nearest_in_floats(z := points.in_floats(), progress)
        if found.direction is not None and (line := points.widest_by(found, z)):
            gamma = float((z @ [*line.w, line.b]).min())
            bound = _whole_if_near((theory.radius / gamma) ** 2)
            return Theory(True, hulls, theory.radius, gamma, bound, line)
        if len(found.rows) > MOST_PROVED and found.direction is None:
            return theory
        guess = np.array([points.corner(row) for row in found.rows.tolist()])
        if found.direction is None:
            if problem.irrational or surely_hold_origin(guess.astype(float)):
                return theory
            # Holding the origin does not depend on the metric, whose numbers are long.
            guess, shares = nearest_to_origin(points.lowest, points.metric**0, progress, guess)
            if not any(shares @ guess):
                return theory
    corners, shares = nearest_to_origin(points.lowest, points.metric, progress, guess)
    nearest = shares @ corners
    square = points.metric @ nearest**2
    if square <= problem.irrational * Fraction(ROUNDING) ** 2 * reach:
        return replace(theory, witness=points.witness(corners, shares))
    bound = float(reach / square) if reach / square < sys.float_info.max else math.inf
    if problem.irrational:
        bound = _whole_if_near(bound)
    line, gamma = points.unit_line(nearest, square), float(root(square))
    theory = Theory(True, hulls, theory.radius, gamma, bound, line)
    if len(points.classes) < 2 or side or features > _MOST_WITHOUT_SOLVER:
        return theory
    widest, margin = points.bisector() if bias else (line, gamma)
    return replace(theory, widest=widest, widest_margin=margin)


def _whole_if_near(bound: float) -> float:
    """A run can meet the bound exactly, so rounding error must not put it just below."""
    whole = round(bound, 0)
    return whole if math.isclose(bound, whole, rel_tol=ROUNDING) else bound
