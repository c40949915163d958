import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint
from PySide6.QtGui import QHelpEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip

from perceptron_gui.data.scaling import Scaling
from perceptron_gui.learning.books import Book
from perceptron_gui.state.preferences import DIAGRAMS, Overlay
from tests.ui.driver import LEFT


def said(app):
    return app.train.effect.scores.text(), app.train.effect.sentence.text()


def tip(widget, x, y):
    QApplication.sendEvent(widget, QHelpEvent(QEvent.Type.ToolTip, QPoint(x, y), QPoint(x, y)))
    return QToolTip.text()


def show(app, diagram):
    app.workspace.preferences.show_overlay(diagram, True)
    app.settle()
    app.train.diagrams.grab()
    return app.train.diagrams


def test_each_update_of_the_books_example_is_put_into_words(app):
    app.example("example-2.1")
    assert not app.train.effect.isVisible()
    app.keys("Right")
    assert said(app) == (
        "Score of x₁: 0 → 19",
        "It is now right. 1 other changed to the right side.",
    )
    app.keys("Right")
    assert said(app) == (
        "Score of x₃: 7 → 4",
        "It is nearer, but still wrong. No other point changed side.",
    )
    app.keys("Right", "Right")
    assert said(app)[1] == "It is now right. 2 others changed to the wrong side."
    assert not app.train.effect.swing.isVisible()


def test_a_swinging_line_offers_scaling_which_ends_the_swings(app):
    app.keys("Right", "Right")
    assert said(app)[1].endswith("99 others changed side: 49 now right, 50 now wrong.")
    app.click(app.train.effect.scale)
    assert app.workspace.experiment.preparation.scaling == Scaling.Z_SCORE
    app.keys("Right", "Right")
    assert app.train.effect.isVisible()
    assert not app.train.effect.swing.isVisible()


def test_a_diagram_takes_the_place_of_the_details_until_it_is_closed(app):
    app.keys("Right")
    app.click(app.train.effect.why)
    panel = app.train.diagrams
    assert panel.arrows.isVisible()
    assert not app.train.details.isVisible()
    QTest.mouseClick(panel.bar, LEFT, pos=panel.bar.tabRect(3).center())
    assert app.workspace.preferences.overlays & set(DIAGRAMS) == {Overlay.PROOF}
    app.views.arrangement.working.trigger()
    app.settle()
    assert panel.proof.isVisible()
    assert panel.y() == app.canvas.y()
    app.views.arrangement.working.trigger()
    app.settle()
    assert not app.train.details.isVisible()
    app.press(panel.leave)
    assert app.train.details.isVisible()
    assert not panel.isVisible()


def test_weight_space_and_the_canvas_point_at_each_other(app):
    app.example("example-2.1")
    app.keys("End")
    space = show(app, Overlay.WEIGHT_SPACE).weight_space
    app.qtbot.waitUntil(lambda: len(space.path.updates) == 8)
    space.grab()
    on_edge = space.frame.to_point((2.5, 0.5)).toPoint()  # x₃ = (1, 1) scores 0 there, as b = −3
    QTest.mouseMove(space, on_edge)
    assert app.canvas.sketch.ringed == 2
    assert np.append(*app.canvas.sketch.trial.floats()) == pytest.approx([2.5, 0.5, -3], abs=0.05)
    QTest.mouseMove(app.canvas.viewport(), app.pixel(4, 3))
    assert space.hovered == 1
    QTest.mouseClick(space, LEFT, pos=space.frame.to_point((3, 3)).toPoint())
    assert app.playback.snapshot.line.w == (3, 3)


@pytest.mark.parametrize(
    ("example", "drawn"),
    [
        ("and", [True] * 4),
        ("xor", [True, True, True, False]),
        ("iris-adaline", [True, True, True, False]),
        ("iris-species", [True, True, False, False]),
        ("xor-kernel", [False] * 4),
    ],
)
def test_a_diagram_is_drawn_or_says_why_not(app, example, drawn):
    app.example(example)
    app.keys("Right", "Right")
    for diagram, expected in zip(DIAGRAMS, drawn, strict=True):
        panel = show(app, diagram)
        view = getattr(panel, diagram.replace("-", "_"))
        assert bool(panel.caption.text()) == expected != bool(view.accessibleDescription())


def test_the_opening_figures_explain_themselves(app):
    lead, timeline = app.train.headline.lead, app.train.transport.timeline
    assert "why the loss is 0 although there are mistakes" in tip(timeline, 120, 8)
    assert "w: the weights" in tip(lead, 10, 10)
    assert "every score is 0, so all are mistakes" in tip(lead, lead.width() - 5, 10)
    lines = app.train.working.lines
    assert "η: the learning rate" in tip(lines, 40, lines.height() // 2)
    app.keys("Right")
    assert "although" not in tip(timeline, 120, 8)
    app.workspace.choose_book(Book.NEGNEVITSKY)
    app.settle()
    assert "α: the learning rate" in tip(app.views.training.rule, 5, 5)
