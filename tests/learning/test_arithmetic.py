from decimal import Decimal, localcontext
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import Perceptron

from perceptron_gui.data.scaling import Scaling
from perceptron_gui.learning.decimals import Decimals
from perceptron_gui.learning.loops.order import shuffle
from perceptron_gui.learning.points import Problem
from perceptron_gui.learning.results.survey import best_line
from perceptron_gui.learning.runs.replay import Replay
from perceptron_gui.learning.runs.run import Runner
from perceptron_gui.learning.runs.snapshot import snapshot
from perceptron_gui.learning.settings import Arithmetic, Form, Order, Pick
from perceptron_gui.learning.theory.separability import analyse
from tests.oracles import (
    IRIS,
    PETALS,
    fractions,
    margin,
    on_paper,
    problem_of,
    scaled_on_paper,
    train,
    unfused_sklearn,
    updates_of,
)

PASSES = 12
RATES = st.sampled_from([1, 0.1, 0.3, 2.5, 0.001, Fraction(1, 3), 0.1234567890123457])
UNITS = ["1", "0.1", "1000", "1e-9", "1234.567891", "1/3", "0.14285714285714285", "1e40", "1e-60"]
OFFSETS = ["0", "0", "5", "1700000000000000", "0.123456789012345678901234567"]
RATIONAL = st.sampled_from([Scaling.NONE, Scaling.Z_SCORE, Scaling.MIN_MAX])


@st.composite
def typed_points(draw, units=UNITS, offsets=OFFSETS):
    """Each column is small multiples of an awkward unit, so that ties are common."""
    count, columns = draw(st.integers(2, 8)), []
    for _column in range(draw(st.integers(1, 3))):
        unit, offset = (Fraction(draw(st.sampled_from(each))) for each in (units, offsets))
        columns.append([offset + unit * draw(st.integers(-4, 4)) for _row in range(count)])
    others = [draw(st.sampled_from([-1, 1])) for _row in range(count - 2)]
    return list(zip(*columns, strict=True)), [-1, 1, *others]


def steps(run):
    """As `on_paper` gives them: w for the centred values, and b."""
    lines = [(each, each.line.original or each.line) for each in updates_of(run)]
    return [(each.pass_number, each.point, line.w, each.line.b) for each, line in lines]


def with_random_pick(run, draw):
    replay, earliest = Replay(run), max((pick.after + 1 for pick in run.training.picks), default=0)
    moment = snapshot(replay, draw(st.integers(min(earliest, run.updates), run.updates)))
    wrong = [point for point in range(len(run.problem)) if moment.is_mistake(point)]
    if not wrong:
        return run
    pick = Pick(moment.number, draw(st.sampled_from(wrong)))
    return Runner(run.problem, run.training.with_pick(pick), run).finish()


@settings(max_examples=250)
@given(typed_points(), RATES, st.booleans(), RATIONAL, st.sampled_from(Form), st.data())
def test_exact_arithmetic_is_the_calculation_in_fractions(
    either_tier, points, rate, bias, scaling, form, data
):
    x, y = points
    free = form == Form.PRIMAL and scaling == Scaling.NONE
    start = [data.draw(st.sampled_from([0, 1, -0.7, Fraction(2, 7)])) * free] * (len(x[0]) + 1)
    problem = problem_of(x, y, scaling)
    run = train(problem, rate=rate, start=tuple(start), bias=bias, max_passes=PASSES, form=form)
    for _pick in range(data.draw(st.integers(0, 2))):
        run = with_random_pick(run, data.draw)
    centred, squares = scaled_on_paper(x, scaling)
    start = fractions(*start[:-1], start[-1] * bias)
    paper = on_paper(centred, y, *fractions(rate), start, bias, PASSES, squares, run.training.picks)
    assert steps(run) == paper

    lines = [(start[:-1], start[-1]), *(update[2:] for update in paper)]
    margins = [[margin(*line, *pair) for pair in zip(centred, y, strict=True)] for line in lines]
    counts = [sum(value <= 0 for value in each) for each in margins]
    ranks = [2 * count + (not any(w)) for count, (w, _b) in zip(counts, lines, strict=True)]
    best, end = best_line(run), snapshot(Replay(run), run.updates)
    assert (best.update, best.mistakes) == (np.argmin(ranks), min(counts))
    assert (end.mistakes, run.status == "converged") == (counts[-1], not counts[-1])
    assert end.mistakes_among(np.arange(len(y))).tolist() == [value <= 0 for value in margins[-1]]
    assert [y[point] * end.score(point) for point in range(len(y))] == margins[-1]
    assert end.loss == -sum(min(value, 0) for value in margins[-1])
    scores = [value * label for value, label in zip(margins[-1], y, strict=True)]
    assert end.line.predict(problem).tolist() == [1 if each >= 0 else -1 for each in scores]
    assert analyse(problem, bias).separable or counts[-1]
    if form == Form.DUAL:
        caused = np.bincount([update[1] for update in paper], minlength=len(y))
        assert end.counts.tolist() == caused.tolist()


@given(typed_points(), RATES, st.sampled_from([1, -0.7, Fraction(1, 3)]))
def test_a_start_on_min_max_scaled_points_is_exact(either_tier, points, rate, first):
    (x, y), start = points, (first,) * (len(points[0][0]) + 1)
    spans = [max(column) - min(column) or 1 for column in zip(*x, strict=True)]
    centred = scaled_on_paper(x, Scaling.MIN_MAX)[0]
    scaled = [[v / span for v, span in zip(row, spans, strict=True)] for row in centred]
    run = train(problem_of(x, y, Scaling.MIN_MAX), rate=rate, start=start, max_passes=PASSES)
    paper = on_paper(scaled, y, *fractions(rate), fractions(*start), max_passes=PASSES)
    assert [(u.pass_number, u.point, u.line.w, u.line.b) for u in updates_of(run)] == paper


@given(typed_points(["1", "0.1", "3"], ["0"]), st.booleans())
def test_unit_norm_finds_the_ties_of_long_arithmetic(either_tier, points, bias):
    x, y = points
    with localcontext(prec=80):
        lengths = [Decimal(int(100 * sum(v * v for v in row))).sqrt() / 10 for row in x]
    rows = [[v / Fraction(n or 1) for v in row] for row, n in zip(x, lengths, strict=True)]
    w, b, expected = [0] * len(x[0]), 0, []
    for visit in range(PASSES * len(y)):
        row, label = rows[visit % len(y)], y[visit % len(y)]
        if margin(w, b, row, label) < 1e-60:
            w, b = [v + label * u for v, u in zip(w, row, strict=True)], b + label * bias
            expected.append(visit % len(y))
    run = train(problem_of(x, y, Scaling.UNIT_NORM), bias=bias, max_passes=PASSES)
    assert [update.point for update in updates_of(run)] == expected
    assert [value == 0 for value in run.line.w] == [abs(value) < 1e-60 for value in w]


@given(
    typed_points(["0.1", "0.3", "1/3"], ["0", "5"]),
    *map(
        st.sampled_from,
        (Arithmetic, Form, [each for each in Order if each != Order.BATCH], Scaling),
    ),
    st.data(),
)
def test_every_pick_is_made_and_its_run_ends(
    either_tier, points, arithmetic, form, order, scaling, data
):
    problem = problem_of(*points, scaling)
    run = train(problem, arithmetic=arithmetic, form=form, order=order, max_passes=PASSES)
    for _pick in range(3):
        run = with_random_pick(run, data.draw)
        assert run.finished and not run.stray_picks
    replay = Replay(run)
    assert all(replay.update(after + 1).point == point for after, point in run.training.picks)
    for number in range(1, run.updates + 1):
        moment = snapshot(replay, number)
        assert problem.y[moment.update.point] * moment.score_before <= 0


def test_the_float_dual_form_judges_a_pick_by_its_own_sums():
    settings = {"arithmetic": Arithmetic.FLOAT, "form": Form.DUAL}
    assert not snapshot(Replay(train(PETALS, **settings)), 109).is_mistake(71)
    run = train(PETALS, **settings, picks=(Pick(109, 71),))
    assert run.stray_picks == (Pick(109, 71),)
    assert run.line == train(PETALS, **settings).line


@unfused_sklearn
@given(typed_points(UNITS[:7], OFFSETS[:3]), RATES, st.booleans())
def test_float_arithmetic_is_scikit_learns_to_the_last_bit(either_tier, points, rate, bias):
    problem, rate = problem_of(*points), float(rate)
    line = train(problem, rate=rate, bias=bias, max_passes=PASSES, arithmetic=Arithmetic.FLOAT).line
    peer = Perceptron(shuffle=False, tol=None, eta0=rate, fit_intercept=bias, max_iter=PASSES)
    peer.fit(problem.x, problem.y)
    assert [*line.w, line.b] == [*peer.coef_[0], peer.intercept_[0]]


def test_millions_beside_long_decimals_converge():
    x = [[25000001, 0.8333333333333334], [12500000.5, 1 / 7], [12500000.5, 0.8333333333333334]]
    run = train(Problem(np.array(x), [-1, 1, -1]))
    assert (run.updates, run.status) == (5, "converged")


def test_long_decimals_late_in_a_file_are_still_exact():
    x = np.vstack([np.tile(IRIS.x, (200, 1)), [[4.123456, 3.5]]])
    y = np.append(np.tile(IRIS.y, 200), 1)
    paper = on_paper([fractions(*row) for row in x], y.tolist(), max_passes=2)
    assert steps(train(Problem(x, y), max_passes=2)) == paper


@pytest.mark.parametrize("divisor", [10, 3])
@pytest.mark.parametrize("order", [Order.FILE, Order.SHUFFLED])
def test_a_large_run_full_of_ties_is_the_run_on_paper(order, divisor):
    random = np.random.default_rng(0)
    x, y = random.integers(-9, 10, (20_003, 2)) / divisor, random.choice([-1, 1], 20_003)
    visits = [*range(len(y)), 0, 0]
    if order == Order.SHUFFLED:
        shuffle(visits, 0, 1)
    visits = visits[:-2]
    assert sorted(visits) == list(range(len(y)))
    paper = on_paper([fractions(*row) for row in x[visits]], y[visits].tolist(), max_passes=1)
    expected = [(1, visits[place], w, b) for _pass, place, w, b in paper]
    assert steps(train(Problem(x, y), order=order, max_passes=1)) == expected


@unfused_sklearn
@pytest.mark.parametrize("features", [2, 60])
def test_a_large_float_run_is_scikit_learns(features):
    random = np.random.default_rng(0)
    x, y = random.integers(-3, 4, (20_003, features)) / 10, random.choice([-1, 1], 20_003)
    line = train(Problem(x, y), rate=0.1, max_passes=5, arithmetic=Arithmetic.FLOAT).line
    peer = Perceptron(shuffle=False, tol=None, eta0=0.1, max_iter=5).fit(x, y)
    assert [*line.w, line.b] == [*peer.coef_[0], peer.intercept_[0]]


@pytest.mark.parametrize("power", [1, 2])
def test_long_sums_read_every_float_as_its_shortest_decimal(power):
    random = np.random.default_rng(0)
    normal = random.normal(size=9000)
    columns = [
        normal,
        normal.round(3),
        normal.astype(np.float32),
        normal * 10.0 ** random.integers(-320, 100, 9000),
        np.ldexp(1.0, random.integers(-60, -20, 9000)),
        (normal * 1e17).round(),
        normal * 1e-305,
    ]
    x, times = np.column_stack(columns), random.integers(-9, 10, 9000)
    weights = times.tolist()
    expected = [
        sum(map(lambda v, k: k * v**power, fractions(*each), weights, strict=True)) for each in x.T
    ]
    assert Decimals(x).sums(np.arange(9000), times, power) == expected


@pytest.mark.parametrize("decimals", [2, 17])
@pytest.mark.parametrize("bits", [10, 70, 3000])
def test_sums_take_multiples_of_any_length(decimals, bits):
    random = np.random.default_rng(0)
    x, rows = random.normal(size=(5000, 2)).round(decimals), random.integers(5000, size=300)
    times = random.integers(-999, 999, 300).astype(object) * (2**bits // 3) + 1
    expected = [times @ fractions(*column) for column in x[rows].T]
    assert Decimals(x).sums(rows, times) == expected
