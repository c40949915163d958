"""The tables outside the Train tab's own say what their figures mean."""

import pytest
from PySide6.QtCore import QEvent, QPoint
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QApplication, QToolTip

from perceptron_gui.i18n import set_language
from perceptron_gui.wording.headings import meaning
from perceptron_gui.wording.scores import folds_caption


def tip(widget, place):
    QApplication.sendEvent(widget, QHelpEvent(QEvent.Type.ToolTip, place, place))
    return QToolTip.text()


def cell_tip(table, row, column):
    return tip(table.viewport(), table.visualRect(table.model().index(row, column)).center())


def heading_tip(table, column):
    header = table.horizontalHeader()
    return tip(header.viewport(), QPoint(header.sectionViewportPosition(column) + 8, 5))


def test_dual_accuracy_and_compare(app):
    app.example("example-2.2")
    app.train.details.setCurrentWidget(app.train.dual)
    app.settle()
    gram = app.train.dual.table
    assert "how much of this point" in cell_tip(gram, 0, 0)
    assert "<p>21</p><p>The inner product" in cell_tip(gram, 0, 2)
    assert "x₂: a point" in heading_tip(gram, 2)
    app.train.details.setCurrentWidget(app.train.accuracy)
    app.settle()
    assert "share of this class" in heading_tip(app.train.accuracy.matrix, 3)
    assert "training rows" in tip(app.train.accuracy.titles[0], QPoint(5, 5))
    app.keys("C")
    assert "weights were changed" in cell_tip(app.train.compare.table, 1, 1)


def test_evaluate(app):
    app.views.turn_to(3)
    app.settle()
    table = app.views.evaluate.page.results.table
    assert "cut into this many parts" in heading_tip(table, 2)
    assert "straight line" in cell_tip(table, 0, 0)


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_only_the_apps_own_headings_have_a_meaning(language):
    set_language(language)
    assert meaning(folds_caption(7))
    assert not meaning("7 petals", "setosa", "")
