"""The theory against independent methods, and against real runs."""

import math
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog, nnls
from scipy.spatial import ConvexHull
from sklearn.svm import SVC

from perceptron_gui.data.scaling import Scaling
from perceptron_gui.learning.points import Problem
from perceptron_gui.learning.runs.run import Runner
from perceptron_gui.learning.runs.state import Status
from perceptron_gui.learning.settings import Training
from perceptron_gui.learning.theory.separability import analyse
from tests.oracles import fractions, problem_of

BY_COLUMN = [Scaling.Z_SCORE, Scaling.MIN_MAX]

# So small a grid is full of duplicate, collinear and touching points.
cells = st.integers(-3, 3)
grids = st.lists(st.tuples(cells, cells, st.sampled_from([-1, 1])), min_size=1, max_size=7).map(
    lambda rows: Problem(np.array(rows)[:, :2], np.array(rows)[:, 2])
)

# Each column's step, then the offset of both.
UNITS = [
    ("1", "1", "0"),
    ("0.1", "0.1", "5"),
    ("1e-6", "1e-6", "0"),
    ("1e-9", "1e-9", "0"),
    ("1e12", "1e12", "0"),
    ("1", "1", "1e12"),
    ("0.001", "0.001", "1e6"),
    ("1e9", "1e-9", "0"),
    ("1e99", "1e-100", "0"),
    ("1e-100", "1e-100", "0"),
]


def scaled(x, y, scaling):
    return problem_of([fractions(*row) for row in x], y, scaling)


def signed(problem, bias):
    return np.column_stack((problem.x, np.full(len(problem), bias))) * problem.y[:, None]


def linear_program_separates(problem, bias):
    z = signed(problem, bias)
    return linprog(np.zeros(3), A_ub=-z, b_ub=-np.ones(len(z)), bounds=(None, None)).success


def gamma_squared(z):
    """Try every corner, edge and plane, in Fractions. None if no direction separates."""
    directions = [*z]
    directions += [a * (b @ (b - a)) + b * (a @ (a - b)) for a, b in combinations(z, 2)]
    for a, b, c in combinations(z, 3):
        normal = np.cross(b - a, c - a)
        directions += [normal, -normal]
    margins = [(min(z @ v), v) for v in directions]
    return max((margin**2 / (v @ v) for margin, v in margins if margin > 0), default=None)


def holds(points, point):
    system = np.vstack((points.T, np.ones(len(points))))
    return nnls(system, np.append(point, 1))[1] < 1e-9


def clouds(seed, count):
    random = np.random.default_rng(seed)
    y = random.choice([-1, 1], count)
    angle = random.uniform(0, 2 * np.pi, count)
    rings = np.column_stack((np.cos(angle), np.sin(angle))) * random.uniform(0.5, 1, 2)
    return Problem(rings + np.outer(y, [1.2, -0.9]) + random.uniform(-0.2, 0.2, 2), y)


@given(grids, st.booleans())
def test_the_verdict_matches_a_linear_program(problem, bias):
    assert analyse(problem, bias).separable == linear_program_separates(problem, bias)


@pytest.mark.parametrize("units", UNITS, ids=" ".join)
@given(grid=grids, bias=st.booleans())
def test_gamma_matches_brute_force_in_any_units(units, grid, bias):
    *steps, offset = map(Fraction, units)
    typed = grid.x.astype(int).astype(object) * steps + offset
    z = np.column_stack((typed, [Fraction(bias)] * len(grid))) * grid.y.astype(object)[:, None]
    expected = gamma_squared(z)
    theory = analyse(Problem(typed, grid.y), bias)
    assert theory.separable == (expected is not None)
    assert math.isclose(theory.radius**2, max(point @ point for point in z), rel_tol=1e-14)
    if expected:
        assert math.isclose(Fraction(theory.gamma) ** 2 / expected, 1, rel_tol=1e-14)


def test_gamma_matches_brute_force_when_sizes_differ_wildly():
    random = np.random.default_rng(0)
    for _case in range(300):
        x = random.normal(size=(3, 2)) * 10.0 ** random.integers(-99, 99, (3, 2))
        z = np.array([[Fraction(str(x1)), Fraction(str(x2)), 0] for x1, x2 in x])
        gamma = analyse(Problem(x, np.ones(3)), bias=False).gamma
        assert Fraction(gamma or 0) ** 2 == pytest.approx(gamma_squared(z) or 0, rel=1e-9, abs=0)


@pytest.mark.parametrize("scaling", BY_COLUMN)
@given(grid=grids)
def test_scaling_keeps_the_verdict(scaling, grid):
    problem = scaled(np.round(grid.x / 10 + 5.3, 1), grid.y, scaling)
    theory = analyse(problem, bias=True)
    assert theory.separable == linear_program_separates(grid, bias=True)
    if theory.separable:
        in_floats = analyse(Problem(problem.x, grid.y), bias=True)
        assert (theory.radius, theory.gamma) == pytest.approx((in_floats.radius, in_floats.gamma))


@pytest.mark.parametrize("scaling", BY_COLUMN)
@pytest.mark.parametrize("offset", [0, 10**7])
@pytest.mark.parametrize("seed", range(10))
def test_a_corner_on_an_edge_still_touches_after_scaling(scaling, offset, seed):
    random = np.random.default_rng(seed)
    corner, (run, rise) = random.integers(20, 70, 2), random.integers(1, 6, 2)
    along, across = np.array([run, rise]), np.array([-rise, run])
    x = (offset + corner + np.array([-along, 2 * along, -across, 0 * along, across])) / 10
    problem = scaled(x, [-1, -1, -1, 1, 1], scaling)
    theory = analyse(problem, True)
    assert not theory.separable
    assert theory.witness == pytest.approx(problem.x[3], abs=1e-8)


@given(grids)
def test_the_witness_lies_in_both_hulls(problem):
    theory = analyse(problem, bias=True)
    assert theory.separable == (theory.witness is None)
    if theory.witness:
        assert all(holds(problem.x[problem.y == y], theory.witness) for y in (-1, 1))


@given(grids)
def test_hulls_hold_every_point_with_no_spare_vertex(problem):
    for y, hull in zip((-1, 1), analyse(problem, bias=True).hulls, strict=True):
        points = problem.x[problem.y == y]
        assert {*map(tuple, hull)} <= {*map(tuple, points)}
        assert all(holds(hull, point) for point in points)
        if len(hull) > 1:
            assert not any(holds(np.delete(hull, at, 0), hull[at]) for at in range(len(hull)))


@pytest.mark.parametrize("count", [40, 10_000])
@pytest.mark.parametrize("decimals", [2, 17])
def test_hulls_match_qhull(count, decimals):
    x = np.random.default_rng(count).normal(size=(count, 2)).round(decimals)
    hull = analyse(Problem(x, np.ones(count)), bias=True).hulls[1]
    expected = x[ConvexHull(x).vertices].tolist()
    first = expected.index(min(expected))
    assert hull.tolist() == expected[first:] + expected[:first]


@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize(("seed", "count"), [(0, 10), (1, 100), (2, 1000), (3, 10_000)])
def test_novikoffs_line_matches_least_distance_programming(seed, count, bias):
    problem = clouds(seed, count)
    z = signed(problem, bias)
    shares = nnls(np.vstack((z.T, np.ones(count))), np.array([0, 0, 0, 1.0]))[0]
    nearest = shares @ z / shares.sum()
    theory = analyse(problem, bias)
    line = theory.novikoff_line
    assert theory.gamma == pytest.approx(np.linalg.norm(nearest), rel=1e-9)
    assert (z @ [*line.w, line.b]).min() == pytest.approx(theory.gamma, rel=1e-12)
    assert math.hypot(*line.w, line.b) == pytest.approx(1)


@pytest.mark.parametrize("seed", range(5))
def test_the_widest_line_matches_a_hard_margin_svm(seed):
    problem = clouds(seed, 60)
    svm = SVC(kernel="linear", C=1e6, tol=1e-9).fit(problem.x, problem.y)
    margin = 1 / np.linalg.norm(svm.coef_)
    theory = analyse(problem, bias=True)
    expected = np.append(svm.coef_, svm.intercept_) * margin
    assert theory.widest_margin == pytest.approx(margin, rel=1e-5)
    assert [*theory.widest.w, theory.widest.b] == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("seed", range(20))
def test_vertices_a_rounding_error_apart_do_not_mislead(seed):
    """Unit norm sends proportional rows to almost the same point."""
    x = np.random.default_rng(seed).integers(1, 12, (400, 2))
    x = x[x[:, 0] != x[:, 1]]
    problem = scaled(x / 10, np.sign(x[:, 0] - x[:, 1]), Scaling.UNIT_NORM)
    theory = analyse(problem, bias=True)
    margins = problem.y * theory.widest.scores(problem)
    assert margins.min() == pytest.approx(theory.widest_margin, rel=1e-9)


@pytest.mark.parametrize("scaling", Scaling)
@given(grid=grids, bias=st.booleans())
def test_runs_converge_within_the_bound_or_never(scaling, grid, bias):
    problem = scaled(grid.x, grid.y, scaling)
    theory = analyse(problem, bias)
    run = Runner(problem, Training(bias=bias, max_passes=3000)).finish()
    assert (run.status == Status.CONVERGED) == theory.separable
    if theory.separable:
        assert run.updates <= theory.bound


def wide(seed, count, features, gap, kind):
    random = np.random.default_rng(seed)
    x = random.normal(size=(count, features))
    y = np.where(x.sum(axis=1) > 0, 1, -1) if gap else random.choice([-1, 1], count)
    x += gap * y[:, None]
    if kind == "one-hot":
        x = np.column_stack([x[:, :-3].round(1), np.eye(3)[random.integers(3, size=count)]])
    if kind == "lopsided":
        x = (x * 10.0 ** random.integers(-2, 4, features) + 50).round(4)
    return x.round(1) if kind == "short" else x, y


@pytest.mark.parametrize("kind", ["short", "long", "one-hot", "lopsided"])
@pytest.mark.parametrize("scaling", [Scaling.NONE, Scaling.Z_SCORE])
@pytest.mark.parametrize(("count", "gap", "bias"), [(200, 0, 1), (200, 0.3, 1), (12, 0, 0)])
def test_many_features_match_a_linear_program_and_the_search_in_fractions(
    kind, scaling, count, gap, bias, monkeypatch
):
    problem = scaled(*wide(count, count, 7, gap, kind), scaling)
    theory, z = analyse(problem, bias), signed(problem, bias)
    solved = linprog(np.zeros(8), A_ub=-z, b_ub=-np.ones(len(z)), bounds=(None, None))
    assert theory.separable == solved.success
    monkeypatch.setattr("perceptron_gui.learning.theory.separability._MOST_WITHOUT_SOLVER", 99)
    exact = analyse(problem, bias)
    assert (theory.gamma or 0) == pytest.approx(exact.gamma or 0, rel=1e-5, abs=0)


@pytest.mark.parametrize(("nudge", "separable"), [("1e-30", True), ("0", False), ("-1e-30", False)])
def test_a_gap_that_floats_cannot_see_decides_the_verdict_in_nine_dimensions(nudge, separable):
    face = [[Fraction(i == j) for j in range(9)] for i in range(9)] + [[Fraction(0)] * 9]
    middle = [Fraction(1, 9) + Fraction(nudge)] * 9
    problem = problem_of([*face, middle, [Fraction(1)] * 9], [-1] * 10 + [1] * 2)
    assert analyse(problem, bias=True).separable == separable


def test_hundreds_of_features_are_solved_in_another_process():
    theory = analyse(Problem(np.eye(150), np.ones(150)), bias=False)
    assert theory.bound == pytest.approx(150)


def test_many_points_near_the_boundary_are_found_separable_in_few_rounds():
    x, rounds = np.random.default_rng(0).normal(size=(3000, 100)), []
    assert analyse(Problem(x + 3, np.sign(x.sum(axis=1))), True, rounds.append).separable
    assert len(rounds) < 15
