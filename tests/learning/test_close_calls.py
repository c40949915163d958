"""Data whose scores often cancel: columns far from 1 or from each other, and repeating decimals."""

from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from perceptron_gui.learning.decimals import Decimals
from perceptron_gui.learning.long_sums import REST_ERROR
from perceptron_gui.learning.points import Problem
from perceptron_gui.learning.results import survey
from perceptron_gui.learning.runs import driver
from perceptron_gui.learning.runs.replay import Replay
from perceptron_gui.learning.runs.run import Runner
from perceptron_gui.learning.settings import Order, Training
from tests.oracles import fractions, on_paper, train

SIZES = [(1e-9, 1e-9), (1e-9, 1e12), (1e12, 1.0, 1e-3), (1e-60,), (1.0, 1.0)]


def cloud(rows, sizes, decimals=17, seed=0):
    random = np.random.default_rng(seed)
    y = random.choice([-1, 1], rows)
    x = np.round(random.normal(size=(rows, len(sizes))) + 0.6 * y[:, None], decimals)
    return x * sizes, y


def compensating(problem, training):
    runner = Runner(problem, training)
    runner.walker.driver.compensate()
    return runner


@pytest.mark.parametrize("rows", [100, 5000])
@pytest.mark.parametrize("short", [False, True])
def test_tiny_values_follow_the_paper_with_few_close_calls(rows, short):
    x, y = cloud(rows, (1e-9, 1e-9))
    x = np.char.mod("%.3g", x).astype(float) if short else x
    assert close_calls_following_the_paper(x, y, 3) < 40


@pytest.mark.parametrize(("rows", "passes"), [(1000, 3), (5000, 1)])
def test_compensating_spares_most_close_calls(rows, passes, monkeypatch):
    x, y = cloud(rows, (1e-9, 1e12), decimals=2)
    x[:, 1] = (x[:, 1] / 1e12).round() * 1e12 + np.random.default_rng(0).normal(size=rows) / 50
    spared = close_calls_following_the_paper(x, y, passes)
    monkeypatch.setattr(driver.Driver, "compensate", lambda self: None)
    assert spared < close_calls_following_the_paper(x, y, passes) / 2


def close_calls_following_the_paper(x, y, passes):
    runner = Runner(Problem(x, y), Training(max_passes=passes))
    run = runner.finish()
    paper = on_paper([fractions(*row) for row in x], y.tolist(), max_passes=passes)
    assert (run.updates, run.line.w, run.line.b) == (len(paper), *paper[-1][2:])
    return run.checkpoints[-1].close_calls


def test_several_classes_of_small_values_make_few_close_calls():
    x, y = cloud(3000, (1e-6, 1e-6))[0], np.random.default_rng(1).integers(3, size=3000)
    runner = Runner(Problem(x, y, 3), Training(max_passes=2))
    end = runner.finish().checkpoints[-1]
    assert end.close_calls < 30 < 3000 < end.updates


@settings(max_examples=60)
@given(
    st.builds(
        cloud, st.just(40), st.sampled_from(SIZES), st.sampled_from([0, 1, 17]), st.integers(0, 99)
    ),
    st.sampled_from([Order.FILE, Order.SHUFFLED, Order.BATCH, Order.FIRST_MISTAKE]),
    st.booleans(),
)
def test_compensating_changes_no_run(points, order, bias):
    problem, chosen = Problem(*points), {"order": order, "bias": bias, "max_passes": 4}
    run, plain = compensating(problem, Training(**chosen)).finish(), train(problem, **chosen)
    assert (run.updates, run.status, run.line) == (plain.updates, plain.status, plain.line)


@pytest.mark.parametrize("sizes", SIZES[:3])
def test_the_drift_bounds_the_error_and_hardly_grows(sizes):
    runner = compensating(problem := Problem(*cloud(5000, sizes)), Training())
    walker = runner.walker
    state = walker.walk(walker.first_state(), 100)
    for stop in range(1000, 20_000, 1000):
        state = walker.walk(walker.driver.settled(state), stop)
        (held,), (true,) = state.weights, walker.driver.settled(state).weights
        values = [Fraction(w) + Fraction(rest) for w, rest in zip(held.w, held.rest, strict=True)]
        pairs = zip([*values, Fraction(held.b)], true.exact, strict=True)
        errors = [abs(value - exact) for value, exact in pairs]
        assert errors @ np.append(problem.largest, 1) <= held.drift
        assert (held.w + held.rest == held.w).all()
        assert held.drift < 2.0**-70 * (runner.units.size(held) + runner.units.precision.growth)


def test_a_zero_in_the_large_column_is_no_close_call():
    x, y = cloud(5000, (1.0, 1e9))
    x[::20, 1] = 0
    assert close_calls_following_the_paper(x, y, 3) < 2 * driver.MANY_CLOSE_CALLS


def test_the_last_update_is_replayed_from_nearby():
    run = train(Problem(*cloud(50_000, (1.0, 1.0))), max_passes=30)
    settled = [state.visit for state in run.checkpoints[:-1] if run.units.is_settled(state.weights)]
    assert len(settled) < 4
    assert run.end - 4 * 50_000 < settled[-1] < run.end - 50_000


def test_a_rest_is_what_the_float_lacks_of_its_decimal():
    random = np.random.default_rng(0)
    normal = random.normal(size=3000)
    wide = normal * 10.0 ** random.integers(-320, 100, 3000)
    x = np.column_stack([normal, normal.round(1), wide, normal.round(3) * 1e12])
    for value, rest in zip(x.flat, Decimals(x).rests.flat, strict=True):
        lacking = fractions(value)[0] - Fraction(value)
        assert abs(lacking - Fraction(rest)) <= REST_ERROR * abs(value) + 5e-324


def thirds(rows):
    x, y = cloud(rows, (1.0, 1.0), decimals=0)
    return x / 3, y


def test_many_close_calls_shorten_the_chunks_and_the_replays():
    x, y = thirds(5000)
    run = Runner(Problem(x, y), Training()).advance()
    counts = [state.close_calls for state in run.checkpoints]
    assert 500 < counts[-1] < 2000
    assert max(after - before for before, after in pairwise(counts)) <= driver.MANY_CLOSE_CALLS
    paper = on_paper([fractions(*row) for row in x], y.tolist(), max_passes=run.passes)
    for number in (1, run.updates // 2, run.updates):
        line = Replay(run).line(number)
        assert (line.w, line.b) == paper[number - 1][2:]


def test_close_calls_do_not_change_which_lines_are_sampled(monkeypatch):
    monkeypatch.setattr(survey, "CHECK_BUDGET", 3 * 200)
    monkeypatch.setattr("perceptron_gui.learning.runs.run._SEGMENT_VALUES", 3 * 500)
    problem = Problem(*thirds(200))
    with_close_calls = train(problem, max_passes=20)
    monkeypatch.setattr(driver, "MANY_CLOSE_CALLS", 10**9)
    without = train(problem, max_passes=20)
    first, second = (
        survey.LineChecker(run).finish().updates for run in (with_close_calls, without)
    )
    assert len(first) > 6
    assert first.tolist() == second.tolist()
