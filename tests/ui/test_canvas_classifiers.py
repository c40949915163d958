"""The canvas, its tools and the weights, with several classes, kernels, averages and votes."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from PySide6.QtGui import QColor

from perceptron_gui import editing
from perceptron_gui.data.selection import Selection
from perceptron_gui.data.table import Table
from perceptron_gui.experiment import Experiment
from perceptron_gui.learning.points import Points
from perceptron_gui.learning.settings import MAX_CLASSES, Kept, Kernel, Rule, Targets
from perceptron_gui.ui.canvas.legend import class_rows
from perceptron_gui.ui.widgets.theme import DARK, LIGHT, class_corners, colors
from tests.ui.test_many_features import CUBE, change, click_point, legend, load

THREE = [(0, 0, "a"), (1, 0, "a"), (6, 0, "b"), (7, 1, "b"), (3, 6, "c"), (4, 7, "c")]


def several(rows):
    names = list(dict.fromkeys(str(row[-1]) for row in rows))
    table = Table.from_rows("", ["u", "v", "class"], [list(map(str, row)) for row in rows])
    return Experiment(table, Selection((0, 1), 2, *names[:2], more=(*names[2:],)))


def show(app, experiment):
    app.document.open(experiment)
    app.wait_for_canvas()


def tinted_as(app, *place):
    """The class whose colour the background leans to."""
    app.canvas.grab()
    app.settle()
    paper = np.array(QColor(colors().surface).getRgb())
    lean = np.array(app.canvas.grab().toImage().pixelColor(app.pixel(*place)).getRgb()) - paper
    classes = range(app.workspace.experiment.classes)
    inks = np.array([QColor(colors().of_class(code)).getRgb() for code in classes]) - paper
    assert lean.any()
    return int(np.argmax(inks @ lean / np.linalg.norm(inks, axis=1)))


@pytest.mark.parametrize("scheme", [LIGHT, DARK])
def test_no_two_classes_look_alike(scheme):
    looks = {(scheme.of_class(code), *class_corners(code)) for code in range(MAX_CLASSES)}
    assert len(looks) == MAX_CLASSES


@pytest.mark.parametrize("kept", list(Kept))
@pytest.mark.parametrize("kernel", [Kernel.LINEAR, Kernel.RBF])
def test_regions_have_the_tint_of_the_predicted_class(app, kept, kernel):
    show(app, replace(several(THREE).with_training(kernel=kernel, gamma=0.1), line=kept))
    app.keys("End")
    places = np.array([(-0.5, 0.5), (7.3, 0.1), (3.2, 7.2)])
    predicted = app.workspace.shown.outcome.classifier.predict(Points(places)).tolist()
    assert [tinted_as(app, *place) for place in places] == predicted == [0, 1, 2]
    assert (kept.value in legend(app)) == (kept in (Kept.AVERAGED, Kept.VOTED))


def test_xor_falls_to_a_kernel(app):
    app.example("xor-kernel")
    app.keys("End")
    corners = [(0.1, -0.1), (-0.1, 0.9), (0.9, -0.1), (0.9, 0.9)]
    assert [tinted_as(app, *corner) for corner in corners] == [0, 1, 1, 0]
    assert not app.train.toolbar.edits[-1].isEnabled()


def test_the_legend_counts_the_classes_that_do_not_fit(app):
    show(app, several([(k % 7, k // 7, f"a long name, number {k}") for k in range(50)]))
    canvas = app.canvas
    rows = class_rows(canvas.cloud, canvas.picture, canvas.font(), canvas.em, 600)
    *named, more = (text for row in rows for _key, text in row)
    assert more == f"and {50 - len(named)} more"
    assert canvas.box.height() > canvas.height() / 2


@pytest.mark.parametrize(("example", "kernel"), [("wine", Kernel.LINEAR), ("wine", Kernel.RBF)])
def test_three_classes_lie_in_the_regions_that_win_them(app, example, kernel):
    app.example(example)
    change(app, kernel=kernel, gamma=0.1)
    app.playback.seek(9)
    app.settle()
    cloud, classifier = app.canvas.cloud, app.playback.snapshot.classifier
    drawn = cloud.projection.flattened(classifier).predict(Points(cloud.places))
    assert (drawn == classifier.predict(cloud.dataset.train)).all() and len(set(drawn)) > 1


def test_digits_show_their_leads_and_their_weights_as_pictures(app):
    app.example("digits")
    app.train.details.setCurrentWidget(app.train.weights)
    app.playback.seek(40)
    app.settle()
    now, cloud = app.playback.snapshot, app.canvas.cloud
    assert ((cloud.places[:, 0] <= 0) == now.mistakes_among(None)).all()
    assert (np.rint(cloud.places[:, 1]) == cloud.dataset.train.y).all()
    digit, *weights = app.train.weights.pictures.tiles
    assert np.corrcoef(digit.shades, cloud.dataset.train.x[now.point])[0, 1] == pytest.approx(1)
    arrows = {1: " ↑", 0: "", -1: " ↓"}
    steps = now.before.steps(now.point)
    assert [tile.caption for tile in weights] == [f"{k}{arrows[s]}" for k, s in enumerate(steps)]
    assert {QColor(ink).saturation() for tile in weights for ink in tile.inks} == {0}  # no class's
    panel = app.train.weights
    panel.as_pictures.click()
    app.choose(panel.shown_class, "8")
    assert [value for _name, value in panel.bars.rows] == list(now.classifier.members[8].w)


def test_every_tool_takes_a_third_class(app):
    show(app, several(THREE))
    toolbar = app.train.toolbar
    click_point(app, 4)
    assert app.playback.snapshot.point == 4
    click_point(app, 5)
    assert "its class leads by" in app.status
    app.press(toolbar.predict)
    app.click_at(2, 5)
    assert "Classed c" in app.train.readings.prediction.text()
    app.press(toolbar.edit)
    app.choose(toolbar.chosen_class, "c")
    app.click_at(2, 5)
    assert app.rows()[-1] == ("2", "5", "c")
    app.press(toolbar.edits[2])
    click_point(app, 0)
    assert app.rows()[0] == ("0", "0", "c")
    click_point(app, 1)
    assert app.workspace.experiment.selection.classes == ("b", "c") and not app.workspace.error


def test_a_typed_label_joins_only_when_every_class_is_in_use():
    def typed(experiment):
        return editing.with_cells(experiment, [0], {2: ["e"]}).selection.classes

    assert typed(several(THREE)) == ("a", "b", "c", "e")
    assert typed(several([*THREE, (9, 9, "d")]).with_selection(more=("c",))) == ("a", "b", "c")


def test_a_third_feature_leaves_no_tool_that_a_stray_click_would_use(app):
    load(app, "abc", CUBE)
    app.document.change("", app.workspace.experiment.with_selection(features=(0, 2)))
    app.wait_for_canvas()
    app.press(app.train.toolbar.edit)
    app.document.change("", app.workspace.experiment.with_selection(features=(0, 1, 2)))
    app.wait_for_canvas()
    before = app.rows()
    click_point(app, 0)
    assert app.train.toolbar.pick.isChecked() and app.rows() == before


def test_adalines_drawn_start_is_its_boundary(app):
    load(app, "ab", [(0, 0, 0), (4, 4, 1)], rule=Rule.ADALINE, targets=Targets.BINARY, rate=0.01)
    app.press(app.train.toolbar.edit)
    app.press(app.train.toolbar.edits[-1])
    app.drag((1, 3), (3, 1))
    line = app.playback.snapshot.classifier
    assert line.scores(Points(np.array([[2.0, 2.0]])))[0] / line.norm == pytest.approx(0, abs=0.1)


@pytest.mark.parametrize("kept", [Kept.LAST, Kept.VOTED])
def test_pictures_and_animations_of_several_classes(app, answers, tmp_path, kept):
    show(app, replace(several(THREE).with_training(max_passes=2), line=kept))
    app.keys("End")
    answers.files.extend([svg := tmp_path / "a.svg", gif := tmp_path / "a.gif"])
    app.menu("Picture as SVG…")
    assert colors().of_class(2) in svg.read_text(encoding="utf-8")
    app.window.exporter.save_gif()
    app.settle()
    with Image.open(gif) as film:
        assert film.n_frames == app.workspace.trainer.run.updates + 1
