"""Lesson files, and every figure that the notes of the built-in ones quote."""

import json
import math
import re
from dataclasses import replace

import numpy as np
import pytest

from perceptron_gui.data.scaling import Scaling
from perceptron_gui.errors import InputError
from perceptron_gui.files.examples import built_in_scenes, examples, lessons, load_example
from perceptron_gui.files.experiment_file import load_scenes, save_scenes
from perceptron_gui.files.lesson import Scene, View
from perceptron_gui.i18n import set_language
from perceptron_gui.learning.runs.replay import Replay
from perceptron_gui.learning.runs.run import Runner
from perceptron_gui.learning.runs.snapshot import snapshot
from perceptron_gui.learning.runs.state import Status
from perceptron_gui.learning.runs.walker import Unit
from perceptron_gui.learning.theory.separability import theory_for
from perceptron_gui.notation import number, vector
from perceptron_gui.state.preferences import Overlay


@pytest.fixture
def saved(tmp_path):
    iris, again, xor = (load_example(key).experiment for key in ("iris", "iris", "xor"))
    view = View(("hulls",), ((0, 1.5), (-2, 3)), (1, 0), "table", "dual", False, False)
    scenes = (
        Scene(xor, 3, title="一"),
        Scene(iris, 9, Unit.PASS, view=view),
        Scene(again.with_training(rate=2), note_fits=False),
    )
    save_scenes(tmp_path / "lesson.perceptron", scenes)
    return scenes, tmp_path / "lesson.perceptron"


def test_scenes_come_back_whole_and_equal_data_is_stored_once(saved):
    scenes, path = saved
    opened = load_scenes(path)
    for before, after in zip(scenes, opened, strict=True):
        table = before.experiment.table
        assert after.experiment.table.same_as(table)
        assert replace(after, experiment=replace(after.experiment, table=table)) == before
    assert path.read_text("utf-8").count('"rows"') == 2
    assert opened[1].experiment.table is opened[2].experiment.table


@pytest.mark.parametrize(
    ("entry", "value", "place"),
    [
        ("table", 2, "table"),
        ("table", -1, "table"),
        ("table", True, "table"),
        ("playhead", -1, "playhead"),
        ("title", 3, "title"),
        ("view", {"zoom": [[1, 1], [0, 1]]}, "view.zoom"),
        ("view", {"zoom": [[-1e308, 1e308], [0, 1]]}, "view.zoom"),
        ("view", {"pair": [0, -1]}, "view.pair"),
    ],
)
def test_damage_to_a_later_scene_is_named(saved, entry, value, place):
    document = json.loads(saved[1].read_bytes())
    document["later_scenes"][1][entry] = value
    saved[1].write_text(json.dumps(document))
    with pytest.raises(InputError, match=rf"later_scenes\[1\]\.{place} is"):
        load_scenes(saved[1])


class Shown:
    """A built-in scene, with its scores worked out in plain NumPy."""

    def __init__(self, lesson, title):
        (self.scene,) = [each for each in built_in_scenes(lesson) if each.title == title]
        self.experiment = self.scene.experiment
        self.points = self.experiment.dataset().train
        self.run = Runner(self.points, self.experiment.training).finish()
        self.signed = np.c_[self.points.x, np.ones(len(self.points))] * self.points.y[:, None]

    def says(self, *phrases):
        for phrase in phrases:
            assert phrase in self.experiment.note

    def at(self, update=None):
        return snapshot(Replay(self.run), self.scene.playhead if update is None else update)

    def weights(self, update=None):
        line = self.at(update).line
        return np.array([*line.w, line.b], float)

    def line(self, update=None, between=", "):
        line = self.at(update).line
        return f"w = {vector(line.w)}{between}b = {number(line.b)}"

    def score(self, *point, update=None):
        assert list(point) in self.points.x.tolist()
        return number(self.weights(update) @ [*point, 1])

    def margins(self, update=None):
        return self.signed @ self.weights(update)

    @property
    def theory(self):
        return theory_for(self.points, self.experiment.training)


@pytest.mark.parametrize("key", lessons())
def test_every_scene_has_words_and_can_be_shown(key):
    for scene in built_in_scenes(key):
        assert scene.title and scene.experiment.note and scene.note_fits
        assert set(scene.view.overlays) <= set(Overlay)
        assert scene.playhead <= Shown(key, scene.title).run.updates


def test_the_tour_quotes_its_own_figures():
    first = Shown("tour", "Two kinds of point")
    assert len(first.points) == 8 and np.abs(first.points.x.mean(axis=0)).max() < 0.5
    score = Shown("tour", "The score")
    score.says(score.line(between=" and "), f"(1, 3) scores 1×1 + 1×3 + 0 = {score.score(1, 3)}")
    assert (Shown("tour", "The line").margins() > 0).all() and (score.margins() > 0).all()
    wrong = Shown("tour", "A mistake")
    wrong.says(f"w = {vector(wrong.at().line.w)}", f"gets {wrong.score(1, 3)}.")
    wrong.says(f"There are {(wrong.margins() <= 0).sum()} mistakes")
    update = Shown("tour", "An update")
    update.says(f"from {vector(update.at().line.w)} to {vector(update.at(1).line.w)}")
    update.says(f"triangle x₁ at {vector(update.points.x[update.at(1).point].tolist())}")
    again = Shown("tour", "Again, until none is left")
    again.says(f"left {(again.margins() <= 0).sum()} mistake", f"takes {again.run.updates} in all")
    assert again.run.status == Status.CONVERGED
    assert (again.margins(2) <= 0).sum() > (again.margins(1) <= 0).sum()


def test_the_tours_challenge_can_be_met():
    last = Shown("tour", "Your turn")
    last.says(f"fewer than {last.run.updates} updates")
    reached = [last.weights()]
    for _update in range(last.run.updates - 1):
        reached += [w + z for w in reached for z in last.signed if z @ w <= 0]
    assert any((last.signed @ w > 0).all() for w in reached)


def chapter(title):
    return Shown("chapter-2", title)


def test_the_model_the_loss_and_one_update():
    model = chapter("The model")
    model.says(model.line(between=" and "))
    model.says(f"(3, 3) scores {model.score(3, 3)} and (1, 1) scores {model.score(1, 1)}")
    assert chapter("Separable data").theory.separable
    loss = chapter("The loss")
    terms = [int(-each) for each in loss.margins() if each <= 0]
    loss.says(f"L = {' + '.join(map(str, terms))} = {sum(terms)},")
    one = chapter("One update")
    one.says(f"from {one.score(1, 3, update=0)} to {one.score(1, 3)}.")
    assert one.at().point == 0 and one.margins()[0] - one.margins(0)[0] == 1 + 9 + 1


def test_the_primal_and_dual_runs():
    primal = chapter("The primal form")
    primal.says(
        f"Update {primal.run.updates} ends at {primal.line(7)}.", "After update 4, w is zero"
    )
    assert not primal.weights(4)[:2].any()
    other = chapter("Many answers")
    other.says(f"need {other.run.updates} updates and end at {other.line()}.")
    space = chapter("Weight space")
    space.says(f"all {len(space.points)} halves", f"in {space.run.updates} updates")
    assert space.run.status == Status.CONVERGED and not space.run.line.b
    dual = chapter("The dual form")
    alpha = vector([dual.at().alpha(point) for point in range(3)])
    dual.says(f"same {dual.run.updates} updates end at α = {alpha}, b = {number(dual.run.line.b)}")


def test_the_bound_and_the_margins():
    proof = chapter("Why it stops")
    proof.says(f"bound is {round(proof.theory.bound)}, and the run needs {proof.run.updates}.")
    iris = chapter("A narrow margin")
    scaled = iris.experiment.with_preparation(scaling=Scaling.Z_SCORE)
    few = Runner(scaled.dataset().train, scaled.training).finish().updates
    iris.says(f"takes {iris.run.updates:,} updates", f"flowers take {few}.")
    wide = chapter("The widest margin")
    best, nearest = wide.theory.widest, wide.margins() / math.hypot(*wide.weights()[:2])
    assert nearest.argmin() == 2 and best.w[0] == pytest.approx(best.w[1])
    wide.says(f"passes {nearest.min():.2f} from x₃", f"keeps {wide.theory.widest_margin:.2f} from")
    wide.says(f"x⁽¹⁾ + x⁽²⁾ = {round(-best.b / best.w[0], 9):g},")


def test_xor_without_and_with_a_kernel():
    xor = chapter("When no line will do")
    period = next(update for update in range(1, 9) if not xor.weights(update).any())
    xor.says(f"every {period} updates")
    assert not xor.theory.separable
    kernel = chapter("Kernels")
    kernel.says(f"XOR takes {kernel.run.updates} updates", "(x·z + 1)²")
    training = kernel.experiment.training
    assert (training.gamma, training.coef0, training.degree) == (1, 1, 2)
    assert kernel.run.status == Status.CONVERGED


def figures(text):
    """Chinese may order them otherwise, so they are sorted."""
    return sorted(re.findall(r"[+−]?\d+(?:[.,/]\d+)*%?|[₀-₉]+|[⁰¹²³⁴-⁹]+", text))


@pytest.mark.parametrize("key", [*lessons(), *(each.key for each in examples())])
def test_the_chinese_notes_quote_the_same_figures(key):
    english = [scene.experiment.note for scene in built_in_scenes(key)]
    set_language("zh_CN")
    for note, scene in zip(english, built_in_scenes(key), strict=True):
        assert scene.experiment.note != note
        assert figures(scene.experiment.note) == figures(note), note
