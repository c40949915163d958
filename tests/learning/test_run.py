import os
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from perceptron_gui.learning.results import survey
from perceptron_gui.learning.runs.replay import Replay
from perceptron_gui.learning.runs.run import Runner
from perceptron_gui.learning.runs.snapshot import snapshot
from perceptron_gui.learning.settings import Form, Order, Pick, Training
from tests.oracles import IRIS, PETALS, updates_of


@pytest.fixture
def short_segments(monkeypatch):
    def shorten():
        monkeypatch.setattr("perceptron_gui.learning.runs.run._SEGMENT_VALUES", 3 * 37)
        monkeypatch.setattr("perceptron_gui.learning.runs.run.MAX_CHECKPOINTS", 16)

    return shorten


@pytest.mark.parametrize("order", Order)
@pytest.mark.parametrize("form", Form)
def test_any_update_replays_from_thinned_checkpoints(short_segments, order, form):
    training = Training(order=order, form=form, max_passes=3 if order.restarts else 60)
    if order != Order.BATCH:
        training = training.with_pick(Pick(0, 77))
    expected = updates_of(Runner(PETALS, training).finish())
    short_segments()
    run = Runner(PETALS, training).finish()
    assert 4 < len(run.checkpoints) <= 17
    replay = Replay(run)
    for number in np.random.default_rng(0).permutation(len(expected))[:150]:
        assert replay.update(number + 1) == expected[number]


@pytest.mark.parametrize("order", [each for each in Order if each != Order.BATCH])
def test_a_branch_equals_a_fresh_run_with_the_same_picks(short_segments, order):
    short_segments()
    random = np.random.default_rng(1)
    run = Runner(PETALS, Training(order=order, max_passes=2 if order.restarts else 40)).finish()
    for _ in range(8):
        after = int(random.integers(run.updates))
        wrong = snapshot(Replay(run), after).mistakes_among(np.arange(100))
        point = int(random.choice(np.flatnonzero(wrong)))
        training = run.training.with_pick(Pick(after, point))
        branch = Runner(PETALS, training, earlier=run).finish()
        assert updates_of(branch) == updates_of(Runner(PETALS, training).finish())
        assert updates_of(branch)[:after] == updates_of(run)[:after]
        assert Replay(branch).update(after + 1).point == point
        run = branch


@pytest.mark.parametrize(("first", "second"), [(100, 1000), (1000, 100)])
def test_a_new_pass_limit_equals_a_fresh_run(short_segments, first, second):
    short_segments()
    earlier = Runner(IRIS, Training(max_passes=first)).finish()
    training = replace(earlier.training, max_passes=second)
    carried, fresh = Runner(IRIS, training, earlier).finish(), Runner(IRIS, training).finish()
    assert (carried.line, carried.updates, carried.status) == (
        fresh.line,
        fresh.updates,
        fresh.status,
    )


def test_a_seed_always_gives_the_same_shuffled_run():
    # Saved experiments rely on this run never changing.
    run = Runner(IRIS, Training(order=Order.SHUFFLED)).finish()
    assert (run.updates, run.passes, run.line.b) == (1465, 498, -111)
    assert Runner(IRIS, Training(order=Order.SHUFFLED, seed=1)).finish().line != run.line


def test_past_its_budget_the_survey_samples_and_says_so(short_segments, monkeypatch):
    short_segments()
    monkeypatch.setattr(survey, "CHECK_BUDGET", 100 * 50)
    run = Runner(PETALS, Training(max_passes=200)).finish()
    result, replay = survey.LineChecker(run).finish(), Replay(run)
    assert result.updates[:51].tolist() == list(range(51))
    assert 51 < len(result.updates) < run.updates == result.updates[-1]
    assert not result.sampled(50)
    assert result.sampled(51)
    assert result.mistakes.tolist() == [snapshot(replay, k).mistakes for k in result.updates]
    assert result.best(run.updates).mistakes == result.mistakes.min()


def launch(script, cache, checkout=None):
    environment = os.environ | {"NUMBA_CACHE_DIR": str(cache)}
    command = [sys.executable, "-c", script]
    return subprocess.check_output(command, env=environment, cwd=checkout, text=True).strip()


TRAIN = """
import sys, numpy
from perceptron_gui.learning.points import Problem
from perceptron_gui.learning.runs.run import Runner
from perceptron_gui.learning.settings import Training
from perceptron_gui.learning.results.survey import LineChecker
from perceptron_gui.learning.theory.separability import analyse
problem = Problem(numpy.tile([[3, 3], [4, 3], [1, 1]], ({0}, 1)), [1, 1, -1] * {0})
run = Runner(problem, Training()).finish()
LineChecker(run).finish(), analyse(problem, True)
print(run.line.b, "numba" in sys.modules)
"""


def test_a_small_problem_never_loads_the_compiler(tmp_path):
    assert launch(TRAIN.format(30), tmp_path) == "-3 False"


def test_cached_loops_run_without_the_rest_of_the_compiler(tmp_path):
    script = TRAIN.format(3000).replace('"numba"', '"numba.np.linalg"')
    assert [launch(script, tmp_path) for _time in range(2)] == ["-3 True", "-3 False"]


def test_compiled_loops_outlive_a_damaged_cache_and_follow_a_changed_rule(tmp_path):
    package, cache = tmp_path / "perceptron_gui", tmp_path / "cache"
    shutil.copytree(Path(survey.__file__).parents[2], package)
    script = TRAIN.format(3000).replace("LineChecker(run).finish(), analyse(problem, True)", "")
    assert launch(script, cache, tmp_path) == "-3 True"
    cached = list(cache.rglob("*.nb?"))
    assert cached
    whole = [file.read_bytes() for file in cached]
    for file in cached:
        file.write_bytes(file.read_bytes()[:40])
    assert launch(script, cache, tmp_path) == "-3 True"
    for file, content in zip(cached, whole, strict=True):
        file.write_bytes(content)
    rule = package / "learning" / "rule.py"
    rule.write_text(rule.read_text("utf-8").replace("y != tie", "y == tie"), "utf-8")
    assert launch(script, cache, tmp_path) == "0 True"
