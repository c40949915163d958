from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from perceptron_gui.data.scaling import Scaling
from perceptron_gui.learning.runs.replay import Replay
from perceptron_gui.learning.runs.run import Runner
from perceptron_gui.learning.runs.snapshot import snapshot
from perceptron_gui.learning.runs.stream import snapshots
from perceptron_gui.learning.runs.walker import Unit
from perceptron_gui.learning.settings import Arithmetic, Order, Pick, Rule, Training
from tests.learning.test_other_rules import exercises
from tests.oracles import problem_of


def told(step):
    scores = None if step.point is None else step.before.scores(step.point)
    alphas = None if step.counts is None else step.state.counts.tolist()
    counts = step.number, step.updates_in_step, step.pass_number, step.age, step.mistakes
    every = [step.scores(point) for point in range(min(len(step.run.problem), 5))]
    return step.position, step.point, step.picked, step.status, scores, alphas, counts, every


def assert_is_the_replay(run):
    replay = Replay(run)
    for unit in Unit:
        last = min(run.length(unit), 500)
        replayed = [told(snapshot(replay, position, unit)) for position in range(last + 1)]
        assert list(map(told, snapshots(run, unit, last))) == replayed


@settings(max_examples=120)
@given(exercises() | exercises(Rule.ADALINE), st.booleans())
def test_every_moment_is_the_one_that_replay_finds(either_tier, exercise, picked):
    paper, problem = exercise
    picks = (Pick(1, 0),) * (picked and paper.t.order != Order.BATCH)
    assert_is_the_replay(Runner(problem, replace(paper.t, picks=picks)).finish())


@pytest.mark.parametrize("scaling", [Scaling.NONE, Scaling.Z_SCORE, Scaling.UNIT_NORM])
@pytest.mark.parametrize(
    "rule",
    [{}, {"arithmetic": Arithmetic.FLOAT}, {"rule": Rule.ADALINE, "rate": 0.01}],
    ids=["exact", "float", "adaline"],
)
def test_long_decimals_stay_exact_over_many_pieces(monkeypatch, scaling, rule):
    monkeypatch.setattr("perceptron_gui.learning.runs.stream._TRAIL_VALUES", 100)
    random = np.random.default_rng(0)
    problem = problem_of(random.normal(size=(8, 2)).tolist(), [1, -1] * 4, scaling)
    run = Runner(problem, Training(max_passes=40, order=Order.SHUFFLED, **rule)).finish()
    assert run.updates > 100
    assert_is_the_replay(run)
