import doctest
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, load_digits, load_iris, load_wine
from sklearn.linear_model import Perceptron, SGDClassifier, SGDRegressor
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

from perceptron_gui import estimator
from perceptron_gui.errors import InputError
from perceptron_gui.estimator import TextbookPerceptron
from perceptron_gui.learning.runs.run import Runner
from perceptron_gui.learning.settings import Form, Order, Training
from tests.oracles import AND, BOOK, IRIS, PETALS, unfused_sklearn


@parametrize_with_checks(
    [
        TextbookPerceptron(),
        TextbookPerceptron(max_passes=50, arithmetic="float", line="best", multiclass="ovr"),
        TextbookPerceptron(max_passes=5, kernel="rbf", line="averaged"),
        TextbookPerceptron(max_passes=5, line="voted"),
    ]
)
def test_scikit_learns_checks(estimator, check):
    check(estimator)


def test_the_docstring_runs():
    results = doctest.testmod(estimator)
    assert results.attempted and not results.failed


def test_importing_it_imports_no_qt():
    code = "import sys, perceptron_gui.estimator; sys.exit('PySide6' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_iris_with_named_classes_in_any_order():
    model = TextbookPerceptron().fit(IRIS.x, np.where(IRIS.y > 0, "versicolor", "setosa"))
    assert (model.coef_.tolist(), model.intercept_.tolist()) == ([[79, -100.7]], [-124])
    assert (model.n_updates_, model.n_iter_, model.converged_) == (1518, 700, True)
    assert model.predict([[5, 4], [7, 3]]).tolist() == ["setosa", "versicolor"]
    assert TextbookPerceptron().fit(IRIS.x, IRIS.y < 0).coef_.tolist() == [[-79, 100.7]]


def test_float_arithmetic_equals_scikit_learn_on_thirty_features():
    x, y = load_breast_cancer(return_X_y=True)
    ours = TextbookPerceptron(rate=0.5, max_passes=40, arithmetic="float").fit(x, y)
    peer = Perceptron(eta0=0.5, max_iter=40, shuffle=False, tol=None).fit(x, y)
    assert ours.coef_ == pytest.approx(peer.coef_)
    assert ours.intercept_ == pytest.approx(peer.intercept_)


def test_the_best_line_comes_with_the_last():
    model = TextbookPerceptron(line="best").fit(PETALS.x, PETALS.y)
    assert (model.coef_.tolist(), model.intercept_.tolist()) == ([[-3.3, 59.7]], [-86])
    assert (model.last_line_.b, model.converged_) == (-183, False)


def test_a_point_exactly_on_the_line_is_positive():
    model = TextbookPerceptron(rate=0.1).fit(BOOK.x, BOOK.y)
    on_line = [[tenths / 10, (30 - tenths) / 10] for tenths in range(31)]
    assert not model.decision_function(on_line).any()
    assert (model.predict(on_line) == 1).all()


def test_it_works_in_a_pipeline_and_one_against_the_rest():
    pipeline = make_pipeline(StandardScaler(), TextbookPerceptron()).fit(IRIS.x, IRIS.y)
    assert (pipeline[-1].n_updates_, pipeline.score(IRIS.x, IRIS.y)) == (11, 1)
    x, species = load_iris(return_X_y=True)
    assert set(OneVsRestClassifier(pipeline).fit(x, species).predict(x)) == {0, 1, 2}


@pytest.mark.parametrize(
    "settings",
    [
        {"rate": Fraction(1, 3), "start": (1, 1, 0), "max_passes": 30},
        {"order": Order.SHUFFLED, "seed": 4, "bias": False, "form": Form.DUAL},
    ],
)
def test_it_takes_every_setting_of_a_run_but_the_hand_picks(settings):
    model = TextbookPerceptron(**settings)
    assert model.fit(IRIS.x, IRIS.y).line_ == Runner(IRIS, Training(**settings)).finish().line


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"line": "first"}, "line must be one of 'last', 'best'"),
        ({"arithmetic": "fast"}, "'exact', 'float'"),
        ({"max_passes": 2.5}, "whole number"),
        ({"rate": 0}, "learning rate"),
        ({"start": [1]}, "needs 3 numbers"),
    ],
)
def test_bad_settings_are_named(settings, cause):
    with pytest.raises(InputError, match=cause):
        TextbookPerceptron(**settings).fit(BOOK.x, BOOK.y)


@pytest.mark.parametrize(("y", "cause"), [([1] * 60, "one class"), (range(60), "limit is 50")])
def test_it_needs_from_two_to_fifty_classes(y, cause):
    with pytest.raises(InputError, match=cause):
        TextbookPerceptron().fit(np.ones((120, 1)), [*y, *y])


@unfused_sklearn
@pytest.mark.parametrize("load", [load_digits, load_wine])
def test_one_versus_rest_in_floats_is_scikit_learns(load):
    x, y = load(return_X_y=True)
    ours = TextbookPerceptron(0.1, 30, "float", multiclass="ovr").fit(x, y)
    peer = Perceptron(eta0=0.1, max_iter=30, shuffle=False, tol=None).fit(x, y)
    assert ours.coef_ == pytest.approx(peer.coef_, rel=1e-12)
    assert ours.intercept_ == pytest.approx(peer.intercept_, rel=1e-12)
    assert (ours.predict(x) == peer.predict(x)).all()


@pytest.mark.parametrize("load", [load_breast_cancer, load_wine])
@pytest.mark.parametrize("arithmetic", ["exact", "float"])
def test_the_average_is_scikit_learns(load, arithmetic):
    x, y = load(return_X_y=True)
    ours = TextbookPerceptron(1, 20, arithmetic, "averaged", multiclass="ovr").fit(x, y)
    plain = {"penalty": None, "learning_rate": "constant", "eta0": 1, "shuffle": False}
    peer = SGDClassifier("perceptron", average=True, max_iter=20, tol=None, **plain).fit(x, y)
    assert ours.coef_ == pytest.approx(peer.coef_)
    assert ours.intercept_ == pytest.approx(peer.intercept_)


def test_adaline_is_scikit_learns_least_squares_descent():
    ours = TextbookPerceptron(0.001, 40, rule="adaline", targets="binary").fit(IRIS.x, IRIS.y)
    plain = {"penalty": None, "learning_rate": "constant", "eta0": 0.001, "shuffle": False}
    peer = SGDRegressor(max_iter=40, tol=None, **plain).fit(IRIS.x, IRIS.y > 0)
    assert ours.coef_[0] == pytest.approx(peer.coef_)
    assert ours.intercept_ == pytest.approx(peer.intercept_)
    assert (ours.predict(IRIS.x) > 0).tolist() == (peer.predict(IRIS.x) >= 0.5).tolist()


def test_a_rate_that_diverges_is_refused_with_one_that_does_not():
    with pytest.raises(InputError, match=r"below 0\.0332"):
        TextbookPerceptron(rule="adaline").fit(IRIS.x, IRIS.y)
    assert np.abs(TextbookPerceptron(0.0332, rule="adaline").fit(IRIS.x, IRIS.y).coef_).max() < 9


@pytest.mark.parametrize("kernel", ["poly", "rbf"])
def test_a_kernel_scores_as_scikit_learns_formula_does(kernel):
    x, y = load_iris(return_X_y=True)
    shape = {"gamma": 0.5, "degree": 3, "coef0": 2}
    model = TextbookPerceptron(max_passes=30).fit(x, y).set_params(kernel=kernel, **shape).fit(x, y)
    values = pairwise_kernels(x + 0.05, x[model.support_], kernel, filter_params=True, **shape)
    expected = values @ model.dual_coef_.T + model.intercept_
    assert model.decision_function(x + 0.05) == pytest.approx(expected)
    assert not hasattr(model, "coef_")


def test_a_book_sets_the_rule_and_a_parameter_overrides_it():
    model = TextbookPerceptron(book="fausett").fit(AND.x, AND.y)
    assert (model.coef_.tolist(), model.intercept_.tolist()) == ([[3, 2]], [-4])
    model = TextbookPerceptron(book="learning-from-data", start=(1, 1, -1)).fit(AND.x, AND.y)
    assert (model.n_updates_, model.predict([[0, 1], [1, 1]]).tolist()) == (0, [-1, 1])
    assert model.set_params(tie="mistake").fit(AND.x, AND.y).n_updates_ > 0


def test_picks_give_the_books_other_answer():
    model = TextbookPerceptron(picks=[0, 2, 2, 2, 1, 2, 2, 2, 0, 2, 2]).fit(BOOK.x, BOOK.y)
    assert (model.line_.w, model.line_.b) == ((2, 1), -5)
    with pytest.raises(InputError, match=r"picks\[1\]"):
        model.set_params(picks=[0, 1]).fit(BOOK.x, BOOK.y)
