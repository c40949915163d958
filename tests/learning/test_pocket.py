import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from perceptron_gui.errors import Cancelled
from perceptron_gui.learning import survey
from perceptron_gui.learning.floors import Floors
from perceptron_gui.learning.kernels import LOG_WEIGHTS
from perceptron_gui.learning.model import Model
from perceptron_gui.learning.pocket import best_line
from perceptron_gui.learning.problem import Problem
from perceptron_gui.learning.replay import Replay
from perceptron_gui.learning.settings import Arithmetic, Order, Training
from perceptron_gui.learning.survey import Surveyor
from tests.oracles import IRIS, PETALS, XOR, fractions


def overlapping(rows, features=2, seed=0, decimals=2, size=1.0, offset=0.0):
    random = np.random.default_rng(seed)
    y = random.choice([-1, 1], rows)
    x = np.round(random.normal(size=(rows, features)) + 0.6 * y[:, None], decimals)
    return Problem((x + offset) * size, y)


def problems(rows, features):
    return st.builds(
        overlapping,
        rows,
        features,
        seed=st.integers(0, 999),
        decimals=st.sampled_from([0, 2, 17]),
        size=st.sampled_from([1.0, 1e-9, 1e12]),
        offset=st.sampled_from([0.0, 3.0, 1e6]),
    )


trainings = st.builds(
    Training,
    rate=st.sampled_from([1.0, 0.1]),
    bias=st.booleans(),
    order=st.sampled_from(Order),
    arithmetic=st.sampled_from(Arithmetic),
    max_passes=st.sampled_from([2, 80]),
)


def surveyed(history):
    return Surveyor(history).finish().best(history.updates)


def test_the_best_line_between_versicolor_and_virginica():
    best = best_line(Model(PETALS, Training()).finish())
    assert (best.update, best.mistakes) == (1132, 5)
    assert (*best.line.w, best.line.b) == fractions(-3.3, 59.7, -86)


@pytest.mark.parametrize("problem", [IRIS, XOR, Problem(np.ones((700, 2)), [-1, 1] * 350)])
def test_converged_cycling_and_coinciding_points(problem):
    history = Model(problem, Training()).finish()
    assert best_line(history) == surveyed(history)


@settings(max_examples=80)
@given(problems(st.sampled_from([7, 90, 700]), st.sampled_from([2, 2, 1, 5])), trainings)
def test_pruning_never_changes_the_answer(problem, training):
    history = Model(problem, training).finish()
    assert best_line(history) == surveyed(history)


def test_a_run_past_the_budget_is_sampled_as_the_survey_samples_it(monkeypatch):
    monkeypatch.setattr(survey, "CHECK_BUDGET", 3 * 2000)
    history = Model(overlapping(2000), Training()).finish()
    best = best_line(history)
    assert best.update > 3
    assert best == surveyed(history)


@settings(max_examples=60)
@given(problems(st.just(60), st.just(2)), trainings, st.sampled_from([100, 10**5]))
def test_a_floor_is_never_above_the_mistakes(problem, training, line_count):
    history = Model(problem, training).finish()
    floors = Floors(history.encoding, problem.y, line_count)
    for _done, log in Replay(history).logs(0, history.updates):
        lines = log[:, LOG_WEIGHTS:]
        assert (floors.of(lines) <= history.encoding.tally(lines).mistakes).all()


def test_floors_are_close_enough_to_prune():
    history = Model(overlapping(500), Training(max_passes=20)).finish()
    lines = next(Replay(history).logs(0, history.updates))[1][:, LOG_WEIGHTS:]
    floors = Floors(history.encoding, history.problem.y, 10**5).of(lines)
    assert floors.sum() > 0.9 * history.encoding.tally(lines).mistakes.sum()


def test_the_search_can_be_cancelled():
    def cancel(share):
        raise Cancelled

    with pytest.raises(Cancelled):
        best_line(Model(PETALS, Training()).finish(), cancel)
