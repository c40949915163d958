"""Choosing a textbook, and changing its settings one by one."""

import pytest
from PySide6.QtGui import QFontMetricsF
from PySide6.QtWidgets import QTextBrowser

from perceptron_gui.learning.books import Book
from perceptron_gui.learning.runs.walker import Unit
from perceptron_gui.learning.settings import Tie
from perceptron_gui.wording.symbols import title_of


def test_one_choice_sets_rule_notation_and_unit_and_is_one_undo_step(app):
    app.example("example-2.1")
    panel, before = app.views.training, app.workspace.experiment
    app.choose(panel.book, "Hagan")
    assert app.workspace.experiment.training.tie == Tie.POSITIVE
    assert app.playback.unit == Unit.VISIT
    assert "hardlim(Wp + b)" in panel.rule.text()
    app.keys("Right")
    assert app.train.working.title.text() == "Visit 1 · pass 1"
    assert "e₁ = t₁ − a = 1 − 1 = 0, correct" in app.train.working.lines.text()
    app.menu("The perceptron")
    assert "a = hardlim(Wp + b)" in app.window.findChild(QTextBrowser).toPlainText()
    app.document.undo()
    assert app.workspace.experiment == before


def test_a_book_with_the_same_rule_rewrites_the_working(app):
    app.example("example-2.1")
    app.choose(app.views.training.book, "Duda and Hart")
    app.keys("Right")
    assert "a·y₁" in app.train.working.lines.text()
    app.undo()
    assert "y₁(w·x₁ + b)" in app.train.working.lines.text()


def test_the_choice_is_remembered_for_new_points_but_not_for_examples(launch, tmp_path):
    first = launch()
    first.choose(first.views.training.book, "Fausett")
    first.window.close()
    app = launch()
    assert app.views.training.book.currentText() == "Fausett"
    app.example("example-2.1")
    assert (app.workspace.experiment.book, app.playback.unit) == (Book.LI_HANG, Unit.UPDATE)
    (tmp_path / "points.csv").write_text("p,q,t\n1,2,0\n3,4,1\n")
    app.open(tmp_path / "points.csv")
    assert (app.workspace.experiment.training.margin, app.playback.unit) == (0.2, Unit.VISIT)


@pytest.mark.parametrize(
    ("book", "weights", "bias", "start"),
    [
        (Book.NEGNEVITSKY, "0.3, -0.1", "0.2", (0.3, -0.1, -0.2)),
        (Book.LEARNING_FROM_DATA, "(1 2 3)", None, (2, 3, 1)),
        (Book.AUGMENTED, "1", None, (1, 1, 1)),
    ],
)
def test_the_start_is_typed_as_the_book_gives_it(app, book, weights, bias, start):
    panel = app.views.training
    app.choose(panel.book, title_of(book))
    app.press(panel.more)
    app.type(panel.start, weights)
    assert panel.start_bias.isVisible() == bool(bias)
    if bias:
        app.type(panel.start_bias, bias)
    assert app.workspace.experiment.training.start == start
    app.type(panel.start, "1, 2, 3, 4")
    assert "one number for each weight" in panel.message.text()
    assert app.workspace.experiment.training.start == start


def test_continue_lifts_the_update_limit(app):
    app.example("example-2.1")
    app.press(app.views.training.more)
    app.type(app.views.training.max_updates, "2")
    app.keys("End")
    assert app.status.startswith("Stopped at the limit of 2 updates")
    app.click(app.train.status.more)
    assert app.status.startswith("Converged after 7 updates")


@pytest.mark.parametrize("book", Book)
def test_the_working_fits_a_small_screen_in_a_readable_size(app, book):
    app.window.resize(1024, 600)
    app.choose(app.views.training.book, title_of(book))
    app.playback.seek(9, Unit.UPDATE)
    app.settle()
    text = app.train.working.lines
    font, lines = text.fitted()
    assert max(map(QFontMetricsF(font).horizontalAdvance, lines)) <= text.width()
    assert font.pointSizeF() >= app.window.font().pointSizeF()


def test_the_data_panel_and_the_table_use_the_books_labels(app):
    app.example("example-2.1")
    app.menu("Table")
    app.choose(app.views.training.book, "Hagan")
    panel = app.views.data
    assert [each.text() for each in (*panel.symbols, *panel.classes.targets)] == [
        "p⁽¹⁾",
        "p⁽²⁾",
        "0",
        "1",
    ]
    assert [app.views.table.page.model.text(row, 0) for row in range(3)] == ["1", "1", "0"]
    app.menu("Explore")
    app.choose(app.views.training.book, "Duda and Hart")
    assert app.views.explore.page.legend.names[1].text() == "ω₁"
