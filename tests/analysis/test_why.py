import numpy as np
import pytest

from perceptron_gui.analysis.effect import effect_of
from perceptron_gui.analysis.weight_space import HalfPlanes, Path, in_their_plane
from perceptron_gui.learning.points import Problem
from perceptron_gui.learning.runs.replay import Replay
from perceptron_gui.learning.runs.run import Runner
from perceptron_gui.learning.runs.snapshot import snapshot
from perceptron_gui.learning.settings import Tie, Training
from perceptron_gui.learning.theory.separability import theory_for


def replayed(seed, features=2):
    chance = np.random.default_rng(seed)
    x = chance.integers(-5, 6, (9, features)).astype(float)
    y = np.where(x @ chance.integers(1, 4, features) > 0.5, 1, -1)
    return Replay(Runner(Problem(x, y), Training(rate=0.5)).finish())


@pytest.mark.parametrize("seed", range(8))
def test_effects_against_the_textbook_loop(seed):
    replay = replayed(seed)
    x, y = replay.run.problem.x, replay.run.problem.y
    z, w = np.column_stack([x, np.ones(len(x))]), np.zeros(3)
    for k in range(1, replay.run.updates + 1):
        effect = effect_of(snapshot(replay, k))
        old, w = w, w + 0.5 * y[effect.point] * z[effect.point]
        was, now = (np.delete(y * (z @ each) <= 0, effect.point) for each in (old, w))
        assert effect.scores == (z[effect.point] @ old, z[effect.point] @ w)
        assert (effect.righted, effect.wronged) == ((was & ~now).sum(), (now & ~was).sum())


@pytest.mark.parametrize("features", [1, 2, 3])
@pytest.mark.parametrize("seed", range(4))
def test_the_overlap_holds_exactly_the_weights_without_a_mistake(seed, features):
    replay = replayed(seed, features)
    end, problem = snapshot(replay, replay.run.updates), replay.run.problem
    region = HalfPlanes.at(end).overlap(20 * np.array([(-1.0, -1), (1, -1), (1, 1), (-1, 1)]))
    weights = np.tile(np.append(*end.line.floats()), (2000, 1))
    weights[1:, :2] += np.random.default_rng(seed).uniform(-4, 4, (1999, 2))
    right = (problem.y * (weights[:, :-1] @ problem.x.T + weights[:, -1:]) > 0).all(axis=1)
    sides, to = np.roll(region, -1, axis=0) - region, weights[:, np.newaxis, :2] - region
    inside = (sides[:, 0] * to[..., 1] - sides[:, 1] * to[..., 0] >= 0).all(axis=1)
    assert right[0]
    assert inside.tolist() == right.tolist()


@pytest.mark.parametrize("seed", range(8))
def test_the_path_stays_between_novikoffs_limits(seed):
    replay = replayed(seed)
    theory, path = theory_for(replay.run.problem, replay.run.training), Path.of(replay)
    k, progress = path.updates, path.progress(theory.novikoff_line)
    assert k.tolist() == list(range(replay.run.updates + 1))
    chain = [k * 0.5 * theory.gamma, progress, path.lengths, np.sqrt(k) * 0.5 * theory.radius]
    assert (np.diff(chain, axis=0) > -1e-9).all()


@pytest.mark.parametrize(("tie", "solvable"), [(Tie.NEGATIVE, True), (Tie.MISTAKE, False)])
def test_a_point_at_the_origin_leaves_it_to_the_tie_rule(tie, solvable):
    problem = Problem(np.array([[0.0, 0], [1, 1]]), np.array([-1, 1]))
    replay = Replay(Runner(problem, Training(bias=False, tie=tie, max_passes=2)).finish())
    region = HalfPlanes.at(snapshot(replay, 1)).overlap(np.array([(-1.0, 0), (1, 0), (0, 1)]))
    assert bool(len(region)) == solvable


def test_long_vectors_keep_their_lengths_and_angle_in_a_plane():
    vectors = np.random.default_rng(0).normal(size=(2, 7))
    flat = in_their_plane(*vectors)
    assert flat @ flat.T == pytest.approx(vectors @ vectors.T)
