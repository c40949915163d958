"""The theory's known answers and corner cases."""

import math
from itertools import combinations

import numpy as np
import pytest
from sklearn.datasets import load_iris

from perceptron_gui.errors import Cancelled, InputError
from perceptron_gui.learning.points import Problem
from perceptron_gui.learning.theory.separability import analyse

SQUARE = [(0, 0), (0, 1), (1, 0), (1, 1)]


def classes(negative, positive):
    x = np.array([*negative, *positive], dtype=float).reshape(-1, 2)
    return Problem(x, np.repeat([-1, 1], [len(negative), len(positive)]))


def iris(negative, positive, columns):
    x, species = load_iris(return_X_y=True)
    return classes(x[species == negative][:, columns], x[species == positive][:, columns])


def weights(line):
    return [*line.w, line.b]


def test_the_books_example():
    theory = analyse(classes([(1, 1)], [(3, 3), (4, 3)]), bias=True)
    assert theory.separable and theory.witness is None
    assert theory.bound == 117.0
    assert theory.radius == math.sqrt(26)
    assert theory.gamma == pytest.approx(math.sqrt(2) / 3)
    assert weights(theory.novikoff_line) == pytest.approx(np.array([1, 1, -4]) / math.sqrt(18))
    assert weights(theory.widest) == pytest.approx(np.array([1, 1, -4]) / math.sqrt(2))
    assert theory.widest_margin == math.sqrt(2)
    assert [hull.tolist() for hull in theory.hulls] == [[[1, 1]], [[3, 3], [4, 3]]]


def test_iris():
    theory = analyse(iris(0, 1, [0, 1]), bias=True)
    assert theory.radius == pytest.approx(7.76144, abs=5e-6)
    assert theory.gamma == pytest.approx(0.0521693, abs=5e-8)
    assert theory.bound == pytest.approx(22133.8, abs=0.05)


@pytest.mark.parametrize("columns", list(combinations(range(4), 2)))
def test_only_setosa_is_separable(columns):
    assert analyse(iris(0, 1, columns), bias=True).separable
    assert analyse(iris(0, 2, columns), bias=True).separable
    assert not analyse(iris(1, 2, columns), bias=True).separable


def test_and_needs_a_bias():
    problem = classes(SQUARE[:3], SQUARE[3:])
    theory = analyse(problem, bias=True)
    assert theory.bound == 51.0
    assert weights(theory.novikoff_line) == pytest.approx(np.array([2, 2, -3]) / math.sqrt(17))
    without = analyse(problem, bias=False)
    assert (without.separable, without.radius, without.witness) == (False, math.sqrt(2), None)


def test_xor_crosses_in_the_middle():
    theory = analyse(classes(SQUARE[::3], SQUARE[1:3]), bias=True)
    assert (theory.separable, theory.witness, theory.radius) == (False, (0.5, 0.5), math.sqrt(3))
    assert {theory.gamma, theory.bound, theory.novikoff_line, theory.widest} == {None}
    assert theory.widest_margin is None


@pytest.mark.parametrize(
    ("negative", "positive", "witness"),
    [
        ([(0.1, 0.7), (0.3, 0.1), (0, 0)], [(0.2, 0.4), (1, 1)], (0.2, 0.4)),
        ([(1, 2), (0, 0)], [(1, 2), (5, 2)], (1, 2)),
        ([(0.1, 0.1), (0.7, 0.7)], [(0.3, 0.3)], (0.3, 0.3)),
        ([(0, 0), (9, 0), (0, 9)], [(1, 2)], (1, 2)),
    ],
    ids=["corner on an edge", "duplicate", "collinear", "inside"],
)
def test_hulls_that_meet(negative, positive, witness):
    theory = analyse(classes(negative, positive), bias=True)
    assert (theory.separable, theory.witness) == (False, witness)


def test_a_gap_far_below_rounding_error_counts_on_whole_numbers():
    far = 10**13
    theory = analyse(classes([(0, 0), (far, far - 1)], [(far - 1, far - 2)]), bias=True)
    assert theory.widest_margin == pytest.approx(0.5 / math.hypot(far, far - 1), rel=1e-12, abs=0)


def test_a_far_point_does_not_hide_a_gap_between_near_ones():
    theory = analyse(classes([(1e-100, 0)], [(3e-100, 0), (1e100, 1e100)]), bias=True)
    assert theory.widest_margin == 1e-100
    assert theory.bound == math.inf


def test_no_line_through_the_origin_clears_a_point_there():
    problem = classes([(0, 0)], [(1, 1)])
    assert analyse(problem, bias=True).separable
    assert not analyse(problem, bias=False).separable


def test_without_a_bias_the_widest_line_passes_through_the_origin():
    theory = analyse(classes([(-1, 0)], [(3, 0), (3, 4)]), bias=False)
    assert weights(theory.widest) == [1, 0, 0]
    assert (theory.radius, theory.gamma, theory.widest_margin, theory.bound) == (5, 1, 1, 25)


def test_one_class():
    problem = classes([(-1, 0), (1, 0)], [])
    theory = analyse(problem, bias=True)
    assert (theory.separable, theory.bound, theory.widest) == (True, 2, None)
    assert weights(theory.novikoff_line) == [0, 0, -1]
    assert theory.hulls[1].shape == (0, 2)
    assert not analyse(problem, bias=False).separable


def test_no_points():
    theory = analyse(classes([], []), bias=True)
    assert (theory.separable, theory.radius, theory.bound) == (True, 0, None)
    assert [hull.shape for hull in theory.hulls] == [(0, 2), (0, 2)]


def test_refuses_what_it_cannot_answer():
    with pytest.raises(InputError, match="overflow"):
        analyse(classes([(-1e200, 0)], [(1, 1)]), bias=True)


def test_more_than_two_features():
    theory = analyse(Problem(np.eye(3), np.ones(3)), bias=False)
    assert (theory.gamma, theory.bound, theory.hulls) == (pytest.approx(3**-0.5), 3, ())


def test_can_be_cancelled():
    def cancel(share):
        raise Cancelled

    with pytest.raises(Cancelled):
        analyse(iris(0, 1, [0, 1]), True, cancel)


@pytest.mark.parametrize("features", range(2, 16))
def test_unit_vectors_meet_the_bound_exactly(features):
    """Each needs one update, and R = 1 and γ = 1/√d."""
    problem = Problem(np.eye(features), np.resize([1, -1], features))
    assert analyse(problem, bias=False).bound == features
