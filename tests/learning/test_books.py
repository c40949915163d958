from collections import Counter
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from perceptron_gui.errors import InputError
from perceptron_gui.learning.books import Book, rule_of
from perceptron_gui.learning.points import Problem
from perceptron_gui.learning.results.survey import best_line
from perceptron_gui.learning.runs.replay import Replay
from perceptron_gui.learning.runs.run import Runner
from perceptron_gui.learning.runs.snapshot import snapshot
from perceptron_gui.learning.runs.walker import Unit
from perceptron_gui.learning.settings import (
    Arithmetic,
    Decay,
    Form,
    Order,
    Pick,
    Step,
    Targets,
    Tie,
    Training,
)
from perceptron_gui.learning.theory.separability import theory_for
from tests.oracles import (
    AND,
    BOOK,
    IRIS,
    any_book_on_paper,
    fractions,
    margin,
    order_of,
    problem_of,
    train,
)

RULES = {
    "bias": st.booleans(),
    "order": st.sampled_from(Order),
    "seed": st.integers(0, 9),
    "max_passes": st.integers(1, 6),
    "tie": st.sampled_from(Tie),
    "fixed_bias": st.sampled_from([False, False, True]),
    "targets": st.sampled_from(Targets),
    "step": st.sampled_from(Step),
    "max_updates": st.sampled_from([None, None, 1, 4]),
    "form": st.sampled_from(Form),
}
EXACT = {
    "rate": st.sampled_from([1, 0.1, Fraction(1, 3)]),
    "margin": st.sampled_from([0, 0, 0.2, 1, Fraction(2, 3)]),
    "decay": st.sampled_from([Decay.NONE, *Decay]),
}
# Floats hold these exactly, so float arithmetic must be the run on paper too.
HALVES = {
    "rate": st.sampled_from([1, 0.5]),
    "margin": st.sampled_from([0, 0.5]),
    "arithmetic": st.just(Arithmetic.FLOAT),
}


@st.composite
def exercises(draw):
    in_floats = draw(st.booleans())
    training = draw(st.builds(Training, **RULES, **(HALVES if in_floats else EXACT)))
    unit = Fraction(draw(st.sampled_from(["1", "1/2"] if in_floats else ["1", "0.1", "1/3"])))
    features, count = draw(st.integers(1, 3)), draw(st.integers(1, 6))
    x = [[unit * draw(st.integers(-2, 2)) for _j in range(features)] for _i in range(count)]
    y = [draw(st.sampled_from([-1, 1])) for _i in range(count)]
    if training.form == Form.PRIMAL:
        start = tuple(unit * draw(st.integers(-1, 1)) for _j in range(features + 1))
        training = replace(training, start=start)
    problem = problem_of(x, y)
    for after in range(draw(st.integers(0, 2)) * (training.order != Order.BATCH)):
        run = Runner(problem, training).finish()
        if after < run.updates:
            moment = snapshot(Replay(run), after)
            point = draw(st.sampled_from(list(filter(moment.calls_for_update, range(count)))))
            training = training.with_pick(Pick(after, point))
    return (
        x,
        y,
        problem,
        replace(training, max_passes=max(training.max_passes, len(training.picks))),
    )


@settings(max_examples=400)
@given(exercises())
def test_any_mix_of_settings_is_the_calculation_on_paper(either_tier, exercise):
    x, y, problem, training = exercise
    visits, status = any_book_on_paper(x, y, training, order_of(training, len(y)))
    run = Runner(problem, training).finish()
    replay = Replay(run)

    def steps(unit):
        return [snapshot(replay, k, unit) for k in range(1, run.length(unit) + 1)]

    ours = steps(Unit.VISIT)
    told = [(v.pass_number, v.point, v.score_before, v.updated, v.line.w, v.line.b) for v in ours]
    assert (told, run.status, run.stray_picks) == (visits, status, ())
    moved = [visit for visit in ours if visit.update]
    assert [(u.line, u.rate, u.picked) for u in steps(Unit.UPDATE)] == [
        (visit.line, visit.rate, visit.picked) for visit in moved
    ]
    for visit in moved:
        rows = visit.batch.tolist() or [visit.point]
        step = visit.rate * training.step_factor * sum(y[i] * x[i][0] for i in rows)
        assert visit.line.w[0] == visit.previous.w[0] + step
    by_pass = Counter(visit.pass_number for visit in moved)
    expected = [by_pass[number] for number in range(1, visits[-1][0] + 1)]
    assert [each.updates_in_step for each in steps(Unit.PASS)] == expected
    assert replay.updates_by_pass(1000)[1].tolist() == expected

    def mistakes(line):
        scores = [margin(line.w, line.b, point, 1) for point in x]
        return sum((np.sign(s) or training.tie.output) != t for s, t in zip(scores, y, strict=True))

    counts = [mistakes(replay.line(k)) for k in range(run.updates + 1)]
    assert [snapshot(replay, k).mistakes for k in range(run.updates + 1)] == counts
    assert best_line(run).mistakes == min(counts)
    if training.form == Form.DUAL:
        end = snapshot(replay, run.updates)
        assert sum(end.alpha(i) * y[i] * x[i][0] for i in range(len(y))) == end.line.w[0]
    if training.tie == Tie.MISTAKE and status == "converged":
        assert theory_for(problem, training).separable


def test_a_fixed_threshold_learns_and():
    run = train(AND, **rule_of(Book.NEGNEVITSKY), rate=0.1, start=(0.3, -0.1, -0.2))
    assert (run.line.w, run.line.b, run.updates) == (fractions(0.1, 0.1), Fraction(-1, 5), 6)


def test_a_fixed_bias_of_the_wrong_sign_cannot_separate():
    assert theory_for(AND, Training(start=(0, 0, -1), fixed_bias=True)).separable
    assert not theory_for(AND, Training(start=(0, 0, 1), fixed_bias=True)).separable


@pytest.mark.parametrize(("tie", "y"), [(Tie.MISTAKE, 1), (Tie.POSITIVE, 1), (Tie.NEGATIVE, -1)])
def test_the_tie_rule_classes_a_point_on_the_line(tie, y):
    line = train(BOOK, tie=tie, start=(1, 1, -3)).line
    assert line.predict(Problem([[1.1, 1.9]], [1])).tolist() == [y]


def test_a_random_mistake_is_any_mistake_equally_often():
    problem = Problem([[1], [-1], [-2], [3], [-3]], [1] * 5)
    rule = {"order": Order.RANDOM_MISTAKE, "start": (1, 0), "max_updates": 1}
    chosen = Counter(Replay(train(problem, **rule, seed=k)).update(1).point for k in range(900))
    assert set(chosen) == {1, 2, 4}
    assert all(250 < count < 350 for count in chosen.values())


@pytest.mark.parametrize("classes", [2, 3])
def test_a_random_mistake_among_many_is_the_first_in_its_pass_of_a_whole_order(classes):
    random = np.random.default_rng(0)
    x = random.integers(-9, 10, (4500, 2))
    y = np.digitize(x[:, 0], [-3, 3]) if classes == 3 else np.where(x[:, 0] > 0, 1, -1)
    run = train(Problem(x, y, classes), order=Order.RANDOM_MISTAKE, max_updates=40)
    assert run.updates > 10
    for step in map(snapshot, [Replay(run)] * run.updates, range(1, run.updates + 1), strict=True):
        order = np.array(order_of(run.training, len(x))(step.number))
        assert step.point == order[step.before.mistakes_among(order).argmax()]


def test_late_rates_of_a_long_decay_are_rounded_and_the_run_says_so():
    training = Training(decay=Decay.VISIT, max_passes=30)
    x = [fractions(*row) for row in IRIS.x]
    visits = any_book_on_paper(x, IRIS.y.tolist(), training, lambda number: range(100))[0]
    run = Runner(IRIS, training).finish()
    assert run.rates_rounded and not train(IRIS, decay=Decay.VISIT, max_passes=20).rates_rounded
    assert run.updates == sum(visit[3] for visit in visits)
    assert run.line.floats()[0] == pytest.approx(list(map(float, visits[-1][4])), rel=1e-14)


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ({"margin": -1}, "margin"),
        ({"max_updates": 0}, "update limit"),
        ({"order": Order.BATCH, "picks": (Pick(0, 0),)}, "batch"),
    ],
)
def test_settings_that_mean_nothing_are_refused(rule, cause):
    with pytest.raises(InputError, match=cause):
        Training(**rule)
