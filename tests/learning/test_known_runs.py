import numpy as np
import pytest

from perceptron_gui.errors import InputError
from perceptron_gui.learning.model import Model
from perceptron_gui.learning.problem import Problem
from perceptron_gui.learning.replay import Replay
from perceptron_gui.learning.settings import Arithmetic, Form, Pick, Training
from perceptron_gui.learning.snapshot import snapshot
from perceptron_gui.learning.survey import Surveyor
from tests.oracles import AND, BOOK, IRIS, PETALS, XOR, fractions

FLOAT = Arithmetic.FLOAT
OTHER_ANSWER = tuple(Pick(*pair) for pair in enumerate([0, 2, 2, 2, 1, 2, 2, 2, 0, 2, 2]))


def run(problem, **settings):
    return Model(problem, Training(**settings)).finish()


@pytest.mark.parametrize(
    ("problem", "settings", "line", "updates", "passes", "status"),
    [
        (IRIS, {}, (79, -100.7, -124), 1518, 700, "converged"),
        (IRIS, {"form": Form.DUAL}, (79, -100.7, -124), 1518, 700, "converged"),
        (IRIS, {"max_passes": 700}, (79, -100.7, -124), 1518, 700, "converged"),
        (IRIS, {"rate": 0.1}, (7.9, -10.07, -12.4), 1518, 700, "converged"),
        (IRIS, {"rate": 0.1, "start": (1, 1, 0)}, (7.9, -10.03, -12.5), 1539, 711, "converged"),
        (PETALS, {}, (11.6, 96.5, -183), 3907, 1000, "pass-limit"),
        (AND, {}, (3, 2, -4), 18, 8, "converged"),
        (XOR, {}, (0, 0, 0), 4000, 1000, "pass-limit"),
    ],
)
def test_exact_runs(problem, settings, line, updates, passes, status):
    history = run(problem, **settings)
    assert (*history.line.w, history.line.b) == fractions(*line)
    assert (history.updates, history.passes, history.status) == (updates, passes, status)


@pytest.mark.parametrize(
    ("settings", "line", "updates", "passes"),
    [
        ({}, (79.8, -101.4, -126), 1562, 720),
        ({"rate": 0.1, "start": (1, 1, 0)}, (7.8, -10, -12.1), 1473, 678),
    ],
)
def test_float_runs(settings, line, updates, passes):
    history = run(IRIS, arithmetic=FLOAT, **settings)
    assert (*history.line.w, history.line.b) == pytest.approx(line)
    assert (history.updates, history.passes) == (updates, passes)


@pytest.mark.parametrize("form", Form)
def test_example_2_1_update_by_update(form):
    history = run(BOOK, form=form)
    steps = [(u.point + 1, *u.line.w, u.line.b) for u in Replay(history).updates(history.updates)]
    assert steps == [
        (1, 3, 3, 1),
        (3, 2, 2, 0),
        (3, 1, 1, -1),
        (3, 0, 0, -2),
        (1, 3, 3, -1),
        (3, 2, 2, -2),
        (3, 1, 1, -3),
    ]
    assert not Replay(history).line(4).exists


def test_alpha_of_the_known_runs():
    assert Replay(run(BOOK, form=Form.DUAL)).counts(7).tolist() == [2, 0, 5]
    assert Replay(run(IRIS, form=Form.DUAL)).counts(1518)[41] == 477


def test_hand_picks_give_the_books_other_answer():
    history = run(BOOK, form=Form.DUAL, picks=OTHER_ANSWER)
    replay = Replay(history)
    assert (history.line.w, history.line.b, history.updates) == ((2, 1), -5, 11)
    assert replay.counts(11).tolist() == [2, 1, 8]
    assert replay.margin(8) == 0
    assert replay.line(8).w == (1, 0)


def test_a_pick_that_is_no_mistake_is_refused():
    with pytest.raises(InputError, match="not a mistake"):
        run(BOOK, picks=(Pick(1, 1),))


def test_the_best_line_on_overlapping_iris():
    history = run(PETALS)
    best = Surveyor(history).finish().best(history.updates)
    assert (best.update, best.mistakes) == (1132, 5)
    assert (*best.line.w, best.line.b) == fractions(-3.3, 59.7, -86)
    assert snapshot(Replay(history), history.updates).mistakes == 21


def test_identical_points_in_both_classes_never_converge():
    history = run(Problem(np.array([[1.5, 2], [1.5, 2]]), np.array([-1, 1])), max_passes=5)
    assert (history.status, history.updates) == ("pass-limit", 10)


def test_a_constant_column_acts_as_a_second_bias():
    history = run(Problem(np.array([[1, 7], [3, 7]]), np.array([-1, 1])))
    assert history.status == "converged"
    assert history.line.w[1] == 7 * history.line.b


@pytest.mark.parametrize("arithmetic", Arithmetic)
@pytest.mark.parametrize(("size", "cause"), [(1e200, "overflow"), (1e-200, "round to zero")])
def test_values_out_of_range_are_refused(arithmetic, size, cause):
    with pytest.raises(InputError, match=cause):
        run(Problem(BOOK.x * size, BOOK.y), arithmetic=arithmetic)


def test_the_dual_form_states_its_limits():
    with pytest.raises(InputError, match="starts from α = 0"):
        run(BOOK, form=Form.DUAL, start=(1, 0, 0))
    with pytest.raises(InputError, match="up to 20,000"):
        run(Problem(np.zeros((20_001, 2)), np.ones(20_001)), form=Form.DUAL)
