from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import Perceptron

from perceptron_gui.analysis.accuracy import Scorer
from perceptron_gui.learning.kernels import shuffle
from perceptron_gui.learning.model import Model
from perceptron_gui.learning.problem import Problem
from perceptron_gui.learning.replay import Replay
from perceptron_gui.learning.settings import Arithmetic, Form, Order, Training
from perceptron_gui.learning.snapshot import snapshot
from perceptron_gui.learning.walker import Walker
from tests.oracles import IRIS, fractions, margin, on_paper

PASSES = 12
RATES = st.sampled_from([1, 0.1, 0.3, 2.5, 0.001])


@st.composite
def typed_points(draw):
    """Small multiples of an awkward unit, so that ties are common and products are long."""
    unit = Fraction(draw(st.sampled_from(["1", "0.1", "1000", "1e-6", "1e-9", "1234.567891"])))
    features = draw(st.integers(1, 4))
    point = st.tuples(*[st.integers(-6, 6).map(lambda k: k * unit)] * features)
    x = draw(st.lists(point, min_size=2, max_size=8))
    others = st.lists(st.sampled_from([-1, 1]), min_size=len(x) - 2, max_size=len(x) - 2)
    return x, [-1, 1, *draw(others)]


def problem_of(x, y):
    return Problem(np.array(x, dtype=float), np.array(y))


def updates_of(history):
    return [
        (update.pass_number, update.point, update.line.w, update.line.b)
        for update in Replay(history).updates(history.updates)
    ]


@settings(max_examples=300)
@given(typed_points(), RATES, st.booleans(), st.sampled_from([0, 1, -0.7]))
def test_exact_arithmetic_is_the_calculation_in_fractions(points, rate, bias, first):
    x, y = points
    start = (first,) * (len(x[0]) + 1)
    history = Model(problem_of(x, y), Training(rate, start, bias, max_passes=PASSES)).finish()
    paper = on_paper(x, y, *fractions(rate), fractions(*start), bias, PASSES)
    assert updates_of(history) == paper

    end = snapshot(Replay(history), history.updates)
    margins = [margin(end.line.w, end.line.b, *pair) for pair in zip(x, y, strict=True)]
    assert end.mistakes_among(np.arange(len(y))).tolist() == [value <= 0 for value in margins]
    assert end.mistakes == sum(value <= 0 for value in margins)
    assert end.loss == pytest.approx(
        float(-sum(min(value, 0) for value in margins)), rel=1e-9, abs=0
    )
    assert (history.status == "converged") == (end.mistakes == 0)

    right = sum(
        value > 0 or (value == 0 and label > 0) for value, label in zip(margins, y, strict=True)
    )
    assert Scorer(history.problem).confusion(end.line).right == right


@given(typed_points(), RATES, st.booleans())
def test_float_arithmetic_is_scikit_learns_to_the_last_bit(points, rate, bias):
    problem = problem_of(*points)
    training = Training(rate, bias=bias, max_passes=PASSES, arithmetic=Arithmetic.FLOAT)
    line = Model(problem, training).finish().line
    peer = Perceptron(shuffle=False, tol=None, eta0=rate, fit_intercept=bias, max_iter=PASSES)
    peer.fit(problem.x, problem.y)
    assert [*line.w, line.b] == [*peer.coef_[0], peer.intercept_[0]]


@given(typed_points(), RATES, st.booleans(), st.sampled_from(Order), st.sampled_from([1, 3]))
def test_the_dual_form_takes_the_primal_updates(points, rate, bias, order, divisor):
    problem = problem_of([[value / divisor for value in point] for point in points[0]], points[1])
    primal, dual = (
        Model(problem, Training(rate, None, bias, order, 5, PASSES, form=form)).finish()
        for form in Form
    )
    assert updates_of(dual) == updates_of(primal)
    # Those were replayed. The run's own end, reached through inner products, must agree too.
    assert (dual.line, dual.updates, dual.status) == (primal.line, primal.updates, primal.status)
    caused = np.bincount([update[1] for update in updates_of(primal)], minlength=len(problem))
    assert Walker(dual.encoding, dual.training).counts(dual.checkpoints[-1]).tolist() == list(
        caused
    )
    alpha = rate * Replay(dual).counts(dual.updates)
    size = np.abs(problem.x).max()
    assert (alpha * problem.y) @ problem.x == pytest.approx(dual.line.floats()[0], abs=size * 1e-9)


@given(typed_points(), st.sampled_from([3, 7]))
def test_ties_without_a_short_decimal_form_still_count_as_zero(points, divisor):
    x, y = [[value / divisor for value in point] for point in points[0]], points[1]
    history = Model(problem_of(x, y), Training(bias=False, max_passes=PASSES)).finish()
    paper = on_paper(x, y, bias=False, max_passes=PASSES)
    ours = updates_of(history)
    assert [update[:2] for update in ours] == [update[:2] for update in paper]
    assert [value == 0 for value in ours[-1][2]] == [value == 0 for value in paper[-1][2]]


def test_a_huge_column_does_not_drown_a_fine_one():
    x, y = [fractions(0, 0), fractions(3e9, 1e-6), fractions(-2e9, 1e-6)], [1, -1, -1]
    history = Model(problem_of(x, y), Training(max_passes=30)).finish()
    paper = on_paper(x, y, max_passes=30)
    assert [update[:2] for update in updates_of(history)] == [update[:2] for update in paper]


def test_the_loss_counts_a_small_mistake_beside_large_values():
    history = Model(problem_of([[0, 3_000_000], [1, 0]], [1, -1]), Training()).finish()
    assert snapshot(Replay(history), 1).loss == 1


def test_long_decimals_late_in_a_file_are_still_exact():
    x = np.vstack([np.tile(IRIS.x, (20, 1)), [[4.123456, 3.5]]])
    y = np.append(np.tile(IRIS.y, 20), 1)
    history = Model(Problem(x, y), Training(max_passes=2)).finish()
    assert updates_of(history) == on_paper([fractions(*row) for row in x], y.tolist(), max_passes=2)


@pytest.mark.parametrize("order", Order)
def test_a_large_run_full_of_ties_is_the_run_on_paper(order):
    random = np.random.default_rng(0)
    tenths, y = random.integers(-9, 10, (20_003, 2)), random.choice([-1, 1], 20_003)
    history = Model(Problem(tenths / 10, y), Training(order=order, max_passes=1)).finish()
    visits = np.append(np.arange(len(y), dtype=np.int32), np.int32(0))
    if order == Order.SHUFFLED:
        shuffle(visits, 0, 1)
    visits = visits[:-1]
    assert sorted(visits) == list(range(len(y)))
    x = [[Fraction(int(value), 10) for value in row] for row in tenths[visits]]
    paper = on_paper(x, y[visits].tolist(), max_passes=1)
    assert updates_of(history) == [(1, visits[place], w, b) for _pass, place, w, b in paper]


@pytest.mark.parametrize("features", [2, 60])
def test_a_large_float_run_is_scikit_learns(features):
    random = np.random.default_rng(0)
    x, y = random.integers(-3, 4, (20_003, features)) / 10, random.choice([-1, 1], 20_003)
    training = Training(0.1, max_passes=5, arithmetic=Arithmetic.FLOAT)
    line = Model(Problem(x, y), training).finish().line
    peer = Perceptron(shuffle=False, tol=None, eta0=0.1, max_iter=5).fit(x, y)
    assert [*line.w, line.b] == [*peer.coef_[0], peer.intercept_[0]]
