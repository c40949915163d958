import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from perceptron_gui.learning import model, survey
from perceptron_gui.learning.model import Model
from perceptron_gui.learning.replay import Replay
from perceptron_gui.learning.settings import Form, Order, Pick, Training
from perceptron_gui.learning.snapshot import snapshot
from tests.oracles import IRIS, PETALS


def all_updates(history):
    return list(Replay(history).updates(history.updates))


@pytest.fixture
def short_segments(monkeypatch):
    def shorten():
        monkeypatch.setattr(model, "_SEGMENT_VALUES", 3 * 37)
        monkeypatch.setattr(model, "MAX_CHECKPOINTS", 16)

    return shorten


@pytest.mark.parametrize("order", Order)
@pytest.mark.parametrize("form", Form)
def test_any_update_replays_from_thinned_checkpoints(short_segments, order, form):
    training = Training(order=order, form=form, max_passes=60, picks=(Pick(0, 77),))
    expected = all_updates(Model(PETALS, training).finish())
    short_segments()
    history = Model(PETALS, training).finish()
    assert 4 < len(history.checkpoints) <= 17
    replay = Replay(history)
    for number in np.random.default_rng(0).permutation(len(expected))[:150]:
        assert replay.update(number + 1) == expected[number]


@pytest.mark.parametrize("order", Order)
def test_a_branch_equals_a_fresh_run_with_the_same_picks(short_segments, order):
    short_segments()
    random = np.random.default_rng(1)
    history = Model(PETALS, Training(order=order, max_passes=40)).finish()
    for _ in range(8):
        after = int(random.integers(history.updates))
        wrong = snapshot(Replay(history), after).mistakes_among(np.arange(100))
        point = int(random.choice(np.flatnonzero(wrong)))
        training = history.training.with_pick(Pick(after, point))
        branch = Model(PETALS, training, earlier=history).finish()
        assert all_updates(branch) == all_updates(Model(PETALS, training).finish())
        assert all_updates(branch)[:after] == all_updates(history)[:after]
        assert Replay(branch).update(after + 1).point == point
        history = branch


@pytest.mark.parametrize(("first", "second"), [(100, 1000), (1000, 100)])
def test_a_new_pass_limit_equals_a_fresh_run(short_segments, first, second):
    short_segments()
    earlier = Model(IRIS, Training(max_passes=first)).finish()
    training = replace(earlier.training, max_passes=second)
    carried, fresh = Model(IRIS, training, earlier).finish(), Model(IRIS, training).finish()
    assert (carried.line, carried.updates, carried.status) == (
        fresh.line,
        fresh.updates,
        fresh.status,
    )


def test_a_seed_always_gives_the_same_shuffled_run():
    # Saved experiments rely on this run never changing.
    history = Model(IRIS, Training(order=Order.SHUFFLED)).finish()
    assert (history.updates, history.passes, history.line.b) == (1465, 498, -111)
    assert Model(IRIS, Training(order=Order.SHUFFLED, seed=1)).finish().line != history.line


def test_past_its_budget_the_survey_samples_and_says_so(short_segments, monkeypatch):
    short_segments()
    monkeypatch.setattr(survey, "CHECK_BUDGET", 100 * 50)
    history = Model(PETALS, Training(max_passes=200)).finish()
    result, replay = survey.Surveyor(history).finish(), Replay(history)
    assert result.updates[:51].tolist() == list(range(51))
    assert 51 < len(result.updates) < history.updates == result.updates[-1]
    assert not result.sampled(50)
    assert result.sampled(51)
    assert result.mistakes.tolist() == [snapshot(replay, k).mistakes for k in result.updates]
    assert result.best(history.updates).mistakes == result.mistakes.min()


def test_a_damaged_loop_cache_costs_only_a_compilation(tmp_path):
    script = (
        "import numpy; from perceptron_gui.learning.decimals import decimal_scale;"
        "print(decimal_scale(numpy.array([[0.25]])))"
    )

    def launch():
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
        return subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)

    assert launch() == "100.0\n"
    cached = list(tmp_path.rglob("*.nb?"))
    assert cached
    for file in cached:
        file.write_bytes(file.read_bytes()[:40])
    assert launch() == "100.0\n"
