import numpy as np
import pytest

from perceptron_gui.errors import InputError
from perceptron_gui.learning.points import Problem
from perceptron_gui.learning.results.survey import LineChecker
from perceptron_gui.learning.runs.replay import Replay
from perceptron_gui.learning.runs.snapshot import snapshot
from perceptron_gui.learning.settings import Arithmetic, Form, Pick
from tests.oracles import AND, BOOK, IRIS, PETALS, XOR, fractions, train, updates_of

FLOAT = Arithmetic.FLOAT
OTHER_ANSWER = tuple(Pick(*pair) for pair in enumerate([0, 2, 2, 2, 1, 2, 2, 2, 0, 2, 2]))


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
    run = train(problem, **settings)
    assert (*run.line.w, run.line.b) == fractions(*line)
    assert (run.updates, run.passes, run.status) == (updates, passes, status)


@pytest.mark.parametrize(
    ("settings", "line", "updates", "passes"),
    [
        ({}, (79.8, -101.4, -126), 1562, 720),
        ({"rate": 0.1, "start": (1, 1, 0)}, (7.8, -10, -12.1), 1473, 678),
    ],
)
def test_float_runs(settings, line, updates, passes):
    run = train(IRIS, arithmetic=FLOAT, **settings)
    assert (*run.line.w, run.line.b) == pytest.approx(line)
    assert (run.updates, run.passes) == (updates, passes)


@pytest.mark.parametrize("form", Form)
def test_example_2_1_update_by_update(form):
    run = train(BOOK, form=form)
    steps = [(u.point + 1, *u.line.w, u.line.b) for u in updates_of(run)]
    assert steps == [
        (1, 3, 3, 1),
        (3, 2, 2, 0),
        (3, 1, 1, -1),
        (3, 0, 0, -2),
        (1, 3, 3, -1),
        (3, 2, 2, -2),
        (3, 1, 1, -3),
    ]
    assert not Replay(run).line(4).exists


def test_alpha_of_the_known_runs():
    assert Replay(train(BOOK, form=Form.DUAL)).state(7).counts.tolist() == [[2, 0, -5]]
    assert Replay(train(IRIS, form=Form.DUAL)).state(1518).counts[0, 41] == -477


def test_hand_picks_give_the_books_other_answer():
    run = train(BOOK, form=Form.DUAL, picks=OTHER_ANSWER)
    replay = Replay(run)
    assert (run.line.w, run.line.b, run.updates) == ((2, 1), -5, 11)
    assert replay.state(11).counts.tolist() == [[2, 1, -8]]
    assert snapshot(replay, 8).score_before == 0
    assert replay.line(8).w == (1, 0)


@pytest.mark.parametrize("stray", [(Pick(1, 1), Pick(2, 2)), (Pick(1, 9),), (Pick(99, 0),)])
def test_picks_that_are_not_on_the_run_are_left_out_and_listed(stray):
    run = train(BOOK, picks=(Pick(0, 0), *stray))
    assert (run.stray_picks, run.line, run.updates) == (stray, train(BOOK).line, 7)


def test_the_best_line_on_overlapping_iris():
    run = train(PETALS)
    best = LineChecker(run).finish().best(run.updates)
    assert (best.update, best.mistakes) == (1132, 5)
    assert (*best.line.w, best.line.b) == fractions(-3.3, 59.7, -86)
    assert snapshot(Replay(run), run.updates).mistakes == 21


def test_identical_points_in_both_classes_never_converge():
    run = train(Problem(np.array([[1.5, 2], [1.5, 2]]), np.array([-1, 1])), max_passes=5)
    assert (run.status, run.updates) == ("pass-limit", 10)


def test_a_constant_column_acts_as_a_second_bias():
    run = train(Problem(np.array([[1, 7], [3, 7]]), np.array([-1, 1])))
    assert run.status == "converged"
    assert run.line.w[1] == 7 * run.line.b


@pytest.mark.parametrize("arithmetic", Arithmetic)
@pytest.mark.parametrize(("size", "cause"), [(1e200, "overflow"), (1e-200, "round to zero")])
def test_values_out_of_range_are_refused(arithmetic, size, cause):
    with pytest.raises(InputError, match=cause):
        train(Problem(BOOK.x * size, BOOK.y), arithmetic=arithmetic)


def test_the_dual_form_states_its_limits():
    with pytest.raises(InputError, match="starts from α = 0"):
        train(BOOK, form=Form.DUAL, start=(1, 0, 0))
    with pytest.raises(InputError, match="up to 20,000"):
        train(Problem(np.zeros((20_001, 2)), np.ones(20_001)), form=Form.DUAL)
