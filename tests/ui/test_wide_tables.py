"""No table of results scrolls sideways, and none loses a figure by fitting."""

import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QTableView

from perceptron_gui.data.generator import Recipe, Shape
from perceptron_gui.grid import Grid
from perceptron_gui.learning.runs.walker import Unit
from perceptron_gui.learning.settings import Form
from perceptron_gui.ui.app import look
from perceptron_gui.ui.tabs.table.sheet import SheetView
from perceptron_gui.ui.widgets.fitted_table import FittedTable
from tests.ui.driver import LEFT
from tests.ui.test_appearance import switch, visible
from tests.ui.test_compare import change
from tests.ui.test_explore import generated
from tests.ui.test_fit import rest, shrink
from tests.ui.test_hover import cell_tip


def overflowing(app):
    rest(app)
    tables = [each for each in visible(app.window) if isinstance(each, QTableView)]
    assert tables
    return [
        t.accessibleName() for t in tables if t.horizontalHeader().length() > t.viewport().width()
    ]


def copied(table):
    table.copy(everything=True)
    return [line.split("\t") for line in QGuiApplication.clipboard().text().splitlines()]


@pytest.mark.parametrize(("blobs", "points"), [(3, 12.5), (10, 10), (50, 10)])
def test_every_table_fits_a_small_screen(launch, monkeypatch, blobs, points):
    monkeypatch.setattr(look, "_SMALLEST_POINTS", points)
    shrink(app := launch())
    app.document.change("", generated(Recipe(200, shape=Shape.BLOBS, blobs=blobs)))
    change(app, form=Form.DUAL, max_passes=2)
    app.keys("End", "C")
    for name in ("compare", "updates", "dual", "accuracy"):
        app.train.details.setCurrentWidget(app.train.panels[name])
        assert overflowing(app) == []
    assert len(copied(app.train.accuracy.matrix)[0]) == blobs + 2
    assert "Precision (" in cell_tip(app.train.accuracy.matrix, 0, 1)
    app.menu("Explore")
    assert overflowing(app) == []


def test_the_gram_matrix_shows_the_column_of_the_step_or_of_a_clicked_row(app):
    shrink(app)
    change(app, form=Form.DUAL)
    app.keys("Right", "Right")
    table, model = app.train.dual.table, app.train.dual.model
    titles = [model.title(column) for column in range(len(model.header))]
    assert titles[0] == "α" and "x₅₁" in titles and "x₁" not in titles
    assert model.text(0, titles.index("x₅₁")) == "46.9"  # (5.1, 3.5)·(7, 3.2)
    table.reveal_row(0)
    QTest.mouseClick(table.viewport(), LEFT, pos=table.visualRect(model.index(0, 0)).center())
    assert (model.title(1), model.text(0, 1)) == ("x₁", "38.26")
    assert [len(row) for row in copied(table)] == [101] * 101


def test_columns_that_do_not_fit_carry_on_below(qtbot):
    rows = [(name, *(f"{name}{k}00000" for k in range(7))) for name in "ab"]
    qtbot.addWidget(table := FittedTable(""))
    table.resize(QSize(330, 300))
    table.show()
    table.show_grid(Grid("", header := ("", *"ABCDEFG"), tuple(rows)))
    model = table.text_model
    assert [[model.text(row, column) for column in range(5)] for row in (1, 2, 3)] == [
        [*rows[1][:5]],
        ["", "E", "F", "G", ""],
        ["a", *rows[0][5:], ""],
    ]
    table.selectAll()
    table.copy()
    assert QGuiApplication.clipboard().text().split("\n")[0] == "\t".join(header)
    table.show_grid(Grid("", ("", "A"), (("a", "1"),)))
    assert (model.header, model.length) == (("", "A"), 1)


def test_a_heading_wider_than_cells_of_as_many_letters_is_whole(app):
    switch(app, "简体中文")
    app.keys("Right", "Right")
    app.playback.set_unit(Unit.VISIT)
    app.settle()
    table = app.train.updates.table
    assert table.text_model.header[2] == "样本点"
    assert table.columnWidth(2) >= table.fontMetrics().horizontalAdvance("样本点")


def test_late_updates_keep_their_equation_on_a_laptop(app):
    app.keys("End")
    table = app.train.updates.table
    assert table.shown(table.text_model.cells[1514])[-1] == "77.2x⁽¹⁾ − 102.1x⁽²⁾ − 124 = 0"


def test_wider_type_leaves_room_for_the_scores_a_diagram_and_the_practice_points(
    launch, monkeypatch
):
    monkeypatch.setattr(look, "_SMALLEST_POINTS", 12.5)
    shrink(app := launch())
    app.example("iris-species")
    app.keys("Right")
    app.click(app.train.effect.why)
    rest(app)
    assert app.train.diagrams.arrows.height() > 200
    app.menu("Evaluate")
    rest(app)
    results = app.views.evaluate.page.results
    assert results.table.width() <= results.width()
    app.menu("Practise on a new problem")
    rest(app)
    (points,) = [each for each in visible(app.window) if isinstance(each, QTableView)]
    assert not points.verticalScrollBar().maximum()


def test_the_used_as_column_widens_only_for_a_reason_that_needs_it(app):
    switch(app, "简体中文")
    app.shortcut("Ctrl+2")
    table = app.window.findChild(SheetView)
    width = table.fontMetrics().horizontalAdvance
    assert table.columnWidth(0) < 2 * width(table.model().text(149, 0))
    table.model().setData(table.model().index(0, 1), "?")
    app.shortcut("Ctrl+1")
    app.shortcut("Ctrl+2")
    assert table.columnWidth(0) > 3 * width(table.model().text(149, 0))


def test_cells_hold_still_while_a_new_row_is_typed(app):
    app.example("and")
    app.shortcut("Ctrl+2")
    tab = app.views.table.page
    app.click(tab.add)
    left = tab.table.columnViewportPosition(1)
    for keys in ("-2\t", "-0.5\t", "-1\n"):
        app.write(keys)
        assert tab.table.columnViewportPosition(1) == left
    assert len(app.workspace.dataset.value.train) == 5
