import threading

import pytest

from perceptron_gui.analysis.sklearn_fit import SklearnSettings, fit_sklearn, parse_tol
from perceptron_gui.errors import Cancelled, InputError
from perceptron_gui.learning.points import Problem
from perceptron_gui.learning.settings import Training
from perceptron_gui.wording.sklearn_fit import sklearn_ending
from tests.oracles import IRIS, PETALS


def test_by_default_scikit_learn_stops_early_on_iris():
    run = fit_sklearn(IRIS, Training(), SklearnSettings())
    assert (*run.line.w, run.line.b) == pytest.approx((23.2, -38.7, -5))
    assert "stopped early, after 8 passes, with 1 mistake left" in sklearn_ending(run)
    assert "tol = 0.001" in sklearn_ending(run)


@pytest.mark.parametrize(
    ("shuffle", "line"), [(True, (70.7, -87.9, -117)), (False, (79.8, -101.4, -126))]
)
@pytest.mark.parametrize("max_iter", [1000, 20_000])
def test_without_tol_it_separates_iris(shuffle, line, max_iter):
    run = fit_sklearn(IRIS, Training(), SklearnSettings(None, shuffle, max_iter))
    assert (*run.line.w, run.line.b) == pytest.approx(line)
    assert "no mistake" in sklearn_ending(run)


def test_it_takes_our_rate_and_bias_and_reaches_max_iter_without_a_warning(recwarn):
    settings = SklearnSettings(max_iter=2)
    whole = fit_sklearn(PETALS, Training(bias=False), settings)
    half = fit_sklearn(PETALS, Training(rate=0.5, bias=False), settings)
    assert [2 * w for w in half.line.w] == list(whole.line.w)
    assert half.line.b == 0
    assert "reached max_iter after 2 passes" in sklearn_ending(half)
    assert not recwarn.list


def test_a_cancelled_fit_stops_running():
    before, started = set(threading.enumerate()), set()

    def cancel_once_fitting(share):
        started.update(set(threading.enumerate()) - before)
        if started:
            raise Cancelled

    with pytest.raises(Cancelled):
        fit_sklearn(PETALS, Training(), SklearnSettings(None, True, 10**9), cancel_once_fitting)
    for thread in started:
        thread.join(30)
        assert not thread.is_alive()


@pytest.mark.parametrize("rows", [0, 10])
def test_it_needs_both_classes(rows):
    with pytest.raises(InputError, match="both classes"):
        fit_sklearn(Problem(IRIS.x[:rows], IRIS.y[:rows]), Training(), SklearnSettings())


@pytest.mark.parametrize(("text", "tol"), [(" none", None), ("", None), ("1e−4", 1e-4), ("0", 0)])
def test_typed_tol(text, tol):
    assert parse_tol(text) == tol


@pytest.mark.parametrize("text", ["soon", "-1", "nan", "inf"])
def test_a_bad_tol_is_refused(text):
    with pytest.raises(InputError, match="tol must be"):
        SklearnSettings(parse_tol(text))
