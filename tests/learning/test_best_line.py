import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from perceptron_gui.errors import Cancelled
from perceptron_gui.learning.points import Problem, labels_of
from perceptron_gui.learning.results import survey
from perceptron_gui.learning.results.lower_bounds import LowerBounds
from perceptron_gui.learning.results.survey import best_line
from perceptron_gui.learning.runs.replay import Replay
from perceptron_gui.learning.runs.run import Runner
from perceptron_gui.learning.runs.snapshot import snapshot
from perceptron_gui.learning.runs.tally import tally
from perceptron_gui.learning.settings import Arithmetic, Order, Training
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
    order=st.sampled_from([Order.FILE, Order.SHUFFLED, Order.BATCH]),
    arithmetic=st.sampled_from(Arithmetic),
    max_passes=st.sampled_from([2, 15]),
)


def counted(run, updates=None):
    """The best line, by counting the mistakes of each."""
    replay = Replay(run)
    moments = (snapshot(replay, number) for number in updates or range(run.updates + 1))
    best = min(moments, key=lambda moment: (moment.mistakes, not any(moment.line.w)))
    return survey.Best(best.number, best.line, best.mistakes)


def test_the_best_line_between_versicolor_and_virginica():
    best = best_line(Runner(PETALS, Training()).finish())
    assert (best.update, best.mistakes) == (1132, 5)
    assert (*best.line.w, best.line.b) == fractions(-3.3, 59.7, -86)


@pytest.mark.parametrize("problem", [IRIS, XOR, Problem(np.ones((700, 2)), [-1, 1] * 350)])
def test_converged_cycling_and_coinciding_points(problem):
    run = Runner(problem, Training(max_passes=5 if len(problem) > 100 else 1000)).finish()
    assert best_line(run) == counted(run)


@settings(max_examples=40)
@given(problems(st.sampled_from([7, 90, 700]), st.sampled_from([2, 2, 1, 5])), trainings)
def test_pruning_never_changes_the_answer(problem, training):
    run = Runner(problem, training).finish()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(survey, "FEW_SCORES", 0)
        assert best_line(run) == counted(run)


@pytest.mark.parametrize("classes", [2, 4])
def test_the_best_of_many_lines_with_many_features(either_tier, classes):
    x = overlapping(1100, features=5, decimals=0).x
    codes = np.digitize(x[:, 0] + x[:, 1] % 3, [1, 0, -1][: classes - 1])
    run = Runner(Problem(x, labels_of(codes, classes), classes), Training(max_passes=1)).finish()
    replay = Replay(run)
    counts = [replay.classifier(k).mistakes(run.problem).sum() for k in range(run.updates + 1)]
    best = best_line(run)
    assert (best.update, best.mistakes) == (np.argmin(counts), min(counts))


def test_a_run_past_the_budget_is_sampled_as_the_survey_samples_it(monkeypatch):
    monkeypatch.setattr(survey, "CHECK_BUDGET", 3 * 2000)
    run = Runner(overlapping(2000), Training()).finish()
    best = best_line(run)
    assert best.update > 3
    assert best == counted(run, survey.LineChecker(run).finish().updates.tolist())


def test_the_same_lines_are_sampled_while_the_run_grows_as_after_it(monkeypatch):
    monkeypatch.setattr(survey, "CHECK_BUDGET", 3 * 20_000)
    runner = Runner(overlapping(20_000), Training())
    checker = survey.LineChecker(run := runner.advance())
    while not run.finished:
        checker.advance(run := runner.advance())
    after = survey.LineChecker(run).finish().updates
    assert checker.finish().updates.tolist() == after.tolist()


@settings(max_examples=60)
@given(problems(st.just(60), st.just(2)), trainings, st.sampled_from([100, 10**5]))
def test_lower_bounds_never_rule_out_a_line_with_fewer_mistakes(problem, training, line_count):
    run = Runner(problem, training).finish()
    bounds = LowerBounds(run.units.operands, run.units.precision, line_count)
    lines = Replay(run).trail(0, run.updates)
    counts = tally(run.units, lines).fewest
    for enough in np.unique(counts + 1).tolist():
        assert set(np.flatnonzero(counts < enough)) <= set(bounds.below(lines, enough))


def test_lower_bounds_are_close_enough_to_prune():
    run = Runner(overlapping(500), Training(max_passes=20)).finish()
    lines = Replay(run).trail(0, run.updates)
    bounds, counts = (
        LowerBounds(run.units.operands, run.units.precision, 10**5),
        tally(run.units, lines).fewest,
    )
    enough = int(np.quantile(counts, 0.1))
    assert len(bounds.below(lines, enough)) < 1.05 * (counts < enough).sum()


def test_the_search_can_be_cancelled():
    def cancel(share):
        raise Cancelled

    with pytest.raises(Cancelled):
        best_line(Runner(PETALS, Training()).finish(), cancel)


def test_the_curve_of_several_classes_survives_a_chunk_with_nothing_to_plot(monkeypatch):
    monkeypatch.setattr(survey, "_CURVE_POINTS", 8)
    monkeypatch.setattr(survey, "_CHUNK_COST", 0)  # one update to a chunk
    x = overlapping(30).x
    run = Runner(Problem(x, labels_of(np.arange(30) % 3, 3), 3), Training(max_passes=3)).finish()
    found, replay = survey.LineChecker(run).finish(), Replay(run)
    assert 4 <= len(found.updates) < run.updates / 2
    assert found.mistakes.tolist() == [snapshot(replay, k).mistakes for k in found.updates.tolist()]


def test_a_long_curve_is_as_dense_at_its_start_as_at_its_end(monkeypatch):
    monkeypatch.setattr(survey, "_CURVE_POINTS", 256)
    monkeypatch.setattr(survey, "_CHUNK_COST", 10**5)
    run = Runner(overlapping(40), Training(max_passes=2000)).finish()
    plotted = survey.LineChecker(run).finish().updates
    assert 128 <= len(plotted) <= 260 < run.updates / 20
    assert np.diff(plotted, append=run.updates).max() < 3 * run.updates / len(plotted)
    assert all(len(set(plotted % period)) == period for period in range(2, 9))
