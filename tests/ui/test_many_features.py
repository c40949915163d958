"""The Train tab with one feature, with many, and under other books' rules."""

from itertools import product

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPoint, QPointF
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolTip

from perceptron_gui.data.selection import Selection
from perceptron_gui.data.table import Table
from perceptron_gui.experiment import Experiment
from perceptron_gui.learning.books import Book
from perceptron_gui.learning.runs.walker import Unit
from perceptron_gui.learning.settings import Order, Tie
from perceptron_gui.state.preferences import Overlay
from perceptron_gui.ui.canvas.boundaries import explanation
from perceptron_gui.ui.canvas.markers import halo
from perceptron_gui.ui.widgets.theme import colors
from tests.ui.driver import LEFT

# Class 1 where c = 1, so in the plane of a and b every corner holds both classes.
CUBE = [(*corner, corner[2]) for corner in product((0, 1), repeat=3)]


def load(app, names, rows, **training):
    table = Table.from_rows("", [*names, "class"], [list(map(str, row)) for row in rows])
    selection = Selection(tuple(range(len(names))), len(names), "0", "1")
    app.document.open(Experiment(table, selection).with_training(**training))
    app.wait_for_canvas()


def change(app, **training):
    app.document.change("", app.workspace.experiment.with_training(**training))
    app.settle()


def show_two(app):
    app.choose(app.train.view.kind, "Two features")
    app.qtbot.waitUntil(lambda: not app.canvas.cloud.projection.turns_with_line)


def spot(app, point):
    app.canvas.grab()
    place = app.canvas.cloud.pixels(app.canvas.frame, np.array([point]))[0]
    return app.canvas.mapFromScene(app.canvas.box.mapToScene(QPointF(*place)))


def click_point(app, point):
    QTest.mouseClick(app.canvas.viewport(), LEFT, pos=spot(app, point))
    app.settle()


def class_drawn_at(app, place):
    drawn = np.array(app.canvas.grab().toImage().pixelColor(place).getRgb())
    inks = {y: QColor(colors().of_class(y)).getRgb() for y in (-1, 1)}
    return next((y for y, ink in inks.items() if np.abs(drawn - ink).max() < 40), None)


def legend(app):
    canvas = app.canvas
    return [text for row in canvas.legend_rows for _key, text in row]


def caption(app):
    return explanation(app.canvas.picture, app.canvas.cloud.projection, app.canvas.frame)


def test_two_features_need_no_chooser_and_no_bars(app):
    assert not app.train.view.isVisible()
    assert not app.train.details.isTabVisible(app.train.details.indexOf(app.train.weights))
    app.train.details.setCurrentWidget(app.train.theory)
    assert app.train.theory.scope.text().startswith("This is about 2 of 4 features only: sepal")


def test_along_w_every_point_is_at_its_true_distance_and_in_view(app):
    app.document.change("", app.workspace.experiment.with_selection(features=(0, 1, 2, 3)))
    app.wait_for_canvas()
    assert app.train.view.isVisible() and "w = 0" in caption(app)
    assert np.ptp(app.canvas.cloud.places, axis=0).min() > 1
    x = app.workspace.dataset.value.train.x
    for _update in range(5):
        app.keys("Right")
        w, b = app.playback.snapshot.line.floats()
        places, frame = app.canvas.cloud.places, app.canvas.frame
        assert places[:, 0] == pytest.approx((x @ w + b) / np.linalg.norm(w))
        assert len(frame.inside(places, 100)) == 100 and caption(app) == ""
    assert not app.train.overlays.of[Overlay.PREVIOUS].isEnabled()
    app.train.details.setCurrentWidget(app.train.theory)
    assert app.train.theory.verdict.text().startswith("Linearly separable")
    assert app.train.theory.scope.text() == ""


def test_a_slice_says_where_it_is_and_parts_the_classes_of_a_corner(app):
    load(app, "abc", CUBE, start=(1.0, 0.0, 4.0, -2.5))
    show_two(app)
    projection = app.canvas.cloud.projection
    assert projection.caveat.endswith("c = 0.5")
    trace = projection.trace(app.playback.snapshot.line)
    assert (trace.w, trace.b) == ((1, 0), -0.5)
    picture = app.canvas.grab().toImage()
    for point, row in enumerate(CUBE):
        drawn = picture.pixelColor(spot(app, point))
        assert (drawn.red() > drawn.blue()) == (row[3] == 1)
    app.choose(app.train.view.across, "b")
    assert app.canvas.cloud.projection.titles == ("b", "a")


def test_either_point_of_a_corner_can_be_hovered_and_picked(app):
    load(app, "abc", CUBE)
    show_two(app)
    QTest.mouseMove(app.canvas.viewport(), spot(app, 7))
    assert "x₈ = (1, 1, 1)" in QToolTip.text()
    click_point(app, 7)
    assert app.headline.startswith("w = (1, 1, 1) b = 1 ")
    click_point(app, 6)
    assert app.headline.startswith("w = (0, 0, 1) b = 0 ")
    assert "does not cross this slice" in caption(app)


def test_the_density_of_a_slice_shades_only_real_mistakes(app):
    x = np.random.default_rng(0).normal(size=(3000, 3)).round(2)
    rows = [(*point, int(point[0] + 9 * point[2] > 0.001)) for point in x.tolist()]

    def deepest(*start):
        load(app, "abc", rows, start=start)
        show_two(app)
        app.canvas.grab()
        density, wrong = app.canvas.cloud.density, app.playback.snapshot.mistakes_among(None)
        return np.abs(density.image(None).astype(int) - density.image(wrong)).max()

    # Half the points are on the wrong side of the slice, and none is a mistake.
    assert deepest(1.0, 0.0, 9.0, -0.001) <= 1
    assert deepest(1.0, 0.0, 0.0, 0.0) > 20


def test_one_feature_is_a_number_line(app):
    load(app, "a", [(1, 0), (2, 0), (2, 0), (2, 1), (4, 1)])
    assert not app.train.view.isVisible()
    assert app.canvas.cloud.places.tolist() == [[1, 0], [2, -1], [2, 0], [2, 1], [4, 0]]
    height = app.canvas.frame.y_range
    app.canvas.zoom(0.8)
    app.canvas.pan(0, 0.1)
    assert app.canvas.frame.y_range == height
    app.keys("E")
    app.click_at(3, 2)
    assert app.rows()[-1] == ("3", "0")
    app.press(app.train.toolbar.edits[-1])
    app.drag((1.5, 3), (3.5, 3))
    assert app.headline.startswith("w = (1) b = −3.5 ")
    app.keys("N")
    app.type(app.train.toolbar.fields[0], "5")
    assert "w·x + b = 1.5," in app.train.readings.prediction.text()


def test_the_two_fields_of_predict_are_no_point_of_many_features(app):
    app.example("wine")
    app.keys("N")
    for field in app.train.toolbar.fields:
        field.show_value(1.0)
    field.chosen.emit(1.0)
    assert app.train.readings.prediction.text() == ""


def test_predict_takes_a_value_or_a_word_for_each_column(app):
    rows = [(1, "red", 0), (2, "dark, blue", 1), (3, "green", 0), (4, "red", 1)]
    load(app, ("size", "colour"), rows)
    names = app.workspace.dataset.value.selected.feature_names
    change(app, start=(1.0, *(10.0 * (name == "colour=green") for name in names[1:]), -3.0))
    app.keys("N")
    field, answer = app.train.toolbar.point_edit.field, app.train.readings.prediction
    app.type(field, "0.5, green")
    assert "w·x + b = 7.5," in answer.text()
    for text, complaint in (("1, pink", "not a word"), ("1", "needs 2 values"), ("x,red", "size")):
        app.type(field, text)
        assert complaint in app.status and answer.text() == ""
    click_point(app, 1)
    assert field.text() == '2, "dark, blue"' and "w·x + b = −1," in answer.text()


def test_tools_that_need_a_whole_point_are_off_or_say_why(app):
    load(app, "abc", CUBE)
    app.keys("E")
    assert [each.isEnabled() for each in app.train.toolbar.edits] == [0, 0, 1, 1, 0]
    click_point(app, 0)
    assert app.rows()[0] == ("0", "0", "0", "1")
    app.drag(app.canvas.cloud.places[1], (0, 0))
    assert "a point here has 3" in app.status


def test_many_weights_are_named_bars_and_fold_in_the_headline(app):
    load(app, [f"p{j}" for j in range(40)], [(*range(40), 1), (*[-1] * 40, 0)])
    app.keys("Right")
    assert app.headline.startswith("w = (0, 1, 2, …, 39) ")
    assert app.train.weights.bars.rows[:2] == [("p0", 0), ("p1", 1)]
    app.train.weights.largest_first.click()
    assert app.train.weights.bars.rows[:2] == [("p39", 39), ("p38", 38)]


@pytest.mark.parametrize("names", ["a", "abc"])
def test_an_animation_shows_each_update(app, answers, tmp_path, names):
    load(app, names, [row[-1 - len(names) :] for row in CUBE])
    answers.files.append(tmp_path / "run.gif")
    app.window.exporter.save_gif()
    app.settle()
    with Image.open(tmp_path / "run.gif") as animation:
        assert animation.n_frames == app.playback.snapshot.run.updates + 1


def test_a_correct_visit_is_marked_unlike_an_update_and_picks_still_work(app):
    app.example("example-2.1")
    app.playback.set_unit(Unit.VISIT)
    app.keys("Right")
    assert "this update" in legend(app)
    app.keys("Right")
    assert app.canvas.picture.visited == 1
    assert "visited, no update" in legend(app) and "previous" not in legend(app)
    click_point(app, 2)
    assert app.headline.startswith("w = (2, 2) b = 0 ")


def test_a_batch_marks_all_its_points_and_takes_no_picks(app):
    app.example("example-2.1")
    change(app, order=Order.BATCH)
    app.keys("Right")
    picture = app.canvas.grab().toImage()
    for point in range(3):
        below = picture.pixelColor(spot(app, point) + QPoint(0, 10))
        assert below.blue() < 170 < below.red(), f"not near {colors().highlight}"
    click_point(app, 2)
    assert "choose another order" in app.status and app.playback.snapshot.number == 1


def test_a_correct_point_inside_the_margin_can_be_picked(app):
    app.example("example-2.1")
    change(app, start=(1.0, 1.0, -3.0), margin=2.0)
    assert "margin ±2" in legend(app)
    click_point(app, 0)
    assert "no update" in app.status
    click_point(app, 2)
    assert app.headline.startswith("w = (0, 0) b = −4 ")


@pytest.mark.parametrize(("tie", "label"), [(Tie.POSITIVE, "+1"), (Tie.NEGATIVE, "−1")])
def test_the_tie_rule_classes_every_point_at_the_start(app, tie, label):
    change(app, tie=tie)
    assert caption(app).endswith(f"every point is classed {label}.")


def test_the_best_line_leads_at_the_update_limit(app):
    change(app, max_updates=700)
    app.keys("End")
    assert app.workspace.shown.on_best and app.canvas.picture.visited is None


def test_the_canvas_is_written_as_the_book_writes(app):
    app.document.change("", app.workspace.experiment.with_book(Book.HAGAN))
    app.settle()
    assert legend(app)[:2] == ["setosa (0)", "versicolor (1)"]
    assert app.headline.startswith("W = (0, 0) ")
    QTest.mouseMove(app.canvas.viewport(), app.pixel(7, 3.2))
    assert "p₅₁ = (7, 3.2)" in QToolTip.text() and "Wp + b = 0" in QToolTip.text()


def test_both_classes_show_at_one_point_of_the_plane(app):
    load(app, "ab", [(0, 0, 0), (1, 1, 0), (1, 1, 1), (2, 2, 1)])
    centre, reach = spot(app, 1), round(1.4 * app.canvas.cloud.radius)
    assert class_drawn_at(app, centre) == -1
    assert class_drawn_at(app, centre - QPoint(0, reach)) == 1


def test_a_caption_hides_no_corner_on_a_small_screen(app):
    app.window.resize(1024, 600)
    load(app, ("a", "b", "the third feature"), CUBE, start=(1.0, 0.0, 4.0, -2.5))
    show_two(app)
    drawn = [class_drawn_at(app, spot(app, point)) for point in range(len(CUBE))]
    assert drawn == [2 * row[3] - 1 for row in CUBE]


def test_a_crowd_of_mistakes_does_not_bury_the_visited_point(app):
    x = np.random.default_rng(0).normal(size=(400, 2)).round(2).tolist()
    load(app, "ab", [(*point, row % 2) for row, point in enumerate(x)] + [(60, 60, 1)])
    app.keys("Right")
    below = spot(app, 0) + QPoint(0, round(halo(app.canvas.cloud.radius).radius) - 3)
    drawn = app.canvas.grab().toImage().pixelColor(below)
    assert drawn.blue() < 170 < min(drawn.red(), drawn.green())


@pytest.mark.parametrize(
    ("book", "radius", "margin"),
    [
        (Book.HAGAN, "‖(p, 1)‖ = 5.09902", "‖(W, b)‖ = 1"),
        (Book.AUGMENTED, "‖(x, 1)‖ = 5.09902", "‖a‖ = 1"),
        (Book.NEGNEVITSKY, "‖x‖ = 5", "γ does not exist"),
    ],
)
def test_the_theory_is_written_as_the_book_writes(app, book, radius, margin):
    app.example("example-2.1")
    app.train.details.setCurrentWidget(app.train.theory)
    app.document.change("", app.workspace.experiment.with_book(book))
    app.settle()
    assert radius in app.train.theory.figures.text() and margin in app.train.theory.figures.text()


def test_two_features_can_be_chosen_in_views_that_have_only_shown_all(app):
    load(app, "abc", CUBE)
    app.workspace.preferences.set_look("theme", "dark")
    app.wait_for_canvas()
    show_two(app)
    assert app.canvas.cloud.projection.titles == ("a", "b")
