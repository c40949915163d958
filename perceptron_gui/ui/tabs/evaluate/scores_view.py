"""The table of accuracies with its plot alongside."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QKeyEvent, QPalette, QResizeEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QSizePolicy

from perceptron_gui.analysis.candidates import Comparison
from perceptron_gui.i18n import _
from perceptron_gui.state.evaluator import Evaluator
from perceptron_gui.ui.tabs.evaluate.plot import ScorePlot, band_color
from perceptron_gui.ui.widgets import (
    ENTER_KEYS,
    column,
    holder,
    row,
    scaled_font,
    smaller_fonts,
    tooltip,
)
from perceptron_gui.ui.widgets.tables import DISPLAY, FiguresModel, Index, TableView
from perceptron_gui.ui.widgets.theme import colors
from perceptron_gui.wording.scores import score_grid

_NAME_COLUMNS = 2
# The table takes this share of the width when that is more than its text needs.
_TABLE_SHARE = 0.56
_Role = Qt.ItemDataRole


@dataclass(frozen=True)
class _Row:
    cells: tuple[str, ...]
    banded: bool  # rows with one name share a background
    repeats: bool  # the name of the row above
    leads: bool
    offered: bool  # for adoption


class _ScoresModel(FiguresModel):
    """Its last column holds the links that adopt a row."""

    rows: tuple[_Row, ...] = ()
    font = QFont()

    def text(self, row: int, column: int) -> str:
        return self.rows[row].cells[column]

    def is_link(self, index: Index) -> bool:
        return index.column() == len(self.header) - 1 and self.rows[index.row()].offered

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        shown, place, link = self.rows[index.row()], index.column(), self.is_link(index)
        if role == _Role.BackgroundRole and shown.banded:
            return band_color()
        if role == _Role.ForegroundRole and (link or (shown.repeats and not place)):
            return QColor(colors().negative if link else colors().muted)
        if role == _Role.FontRole:
            cross_validated = _NAME_COLUMNS <= place < len(self.header) - 2
            font = scaled_font(self.font, 1, bold=shown.leads and cross_validated)
            font.setUnderline(link)
            return font
        if role == _Role.ToolTipRole and link:
            return tooltip(_("Train with this row's settings. Undo brings yours back."))
        return super().data(index, role)


class _ScoresTable(TableView):
    adopted = Signal(int)

    def __init__(self, model: _ScoresModel) -> None:
        super().__init__(_("Cross-validation and test accuracy"), model)
        self._model = model
        self.setMouseTracking(True)
        self.entered.connect(self._point)
        self.clicked.connect(self._click)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and self.currentIndex().isValid():
            self._click(self.currentIndex().siblingAtColumn(len(self._model.header) - 1))
        else:
            super().keyPressEvent(event)

    def _point(self, index: QModelIndex) -> None:
        shape = Qt.CursorShape
        self.setCursor(
            shape.PointingHandCursor if self._model.is_link(index) else shape.ArrowCursor
        )

    def _click(self, index: QModelIndex) -> None:
        if self._model.is_link(index):
            self.clearSelection()
            self.adopted.emit(index.row())


class ScoresView(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setAutoFillBackground(True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._model = _ScoresModel()
        table = self.table = _ScoresTable(self._model)
        table.setFrameShape(QFrame.Shape.NoFrame)
        table.setAlternatingRowColors(False)
        table.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        line_height = self.fontMetrics().height()
        table.horizontalHeader().setFixedHeight(line_height + 10)

        self.plot = ScorePlot()
        self.plot.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        legend = self._legend = holder(self.plot.legend)
        legend.setFixedHeight(line_height + 10)
        legend.setMinimumWidth(1)
        left, right = column(table, spacing=0), column(legend, self.plot, spacing=0)
        left.addSpacing(self.plot.axis_height)
        self.setLayout(row(left, right, spacing=0))

    def show_results(self, evaluator: Evaluator, comparison: Comparison) -> None:
        question, found = evaluator.question, evaluator.value
        candidates, scores = question.tables[comparison], found.scores if found else {}
        grid = score_grid(question, comparison, scores)
        leaders, rows = found.leaders(comparison) if found else [], list[_Row]()
        for band, (_name, group) in enumerate(groupby(grid.rows, lambda cells: cells[0])):
            for place, cells in enumerate(group):
                candidate = candidates[len(rows)]
                adopted = evaluator.adopted(candidate)
                offered = adopted is not None and not evaluator.is_in_use(candidate)
                cells += (_("Use") if offered else _("in use") if adopted else "",)
                rows.append(_Row(cells, band % 2 == 1, place > 0, candidate in leaders, offered))
        self._model.rows = tuple(rows)
        self._model.reshape((*grid.header, ""), len(rows))
        line_height = self.fontMetrics().height()
        self.table.setMinimumHeight(line_height + 10 + len(rows) * line_height)
        self.plot.show_rows([each.banded for each in rows])
        folds = tuple(dict.fromkeys(question.settings.folds))
        self.plot.show_scores(folds, [scores.get(each) for each in candidates])
        self._fit_columns()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    def _widths(self, font: QFont) -> list[int]:
        """Wide enough for any result, so that nothing moves as the rows arrive."""
        model, measure = self._model, QFontMetrics(font).horizontalAdvance
        bold = QFontMetrics(scaled_font(font, 1, bold=True)).horizontalAdvance
        widths = []
        for index, title in enumerate(model.header):
            if index < _NAME_COLUMNS:
                width = max(measure(model.text(each, index)) for each in range(model.length))
            elif title:
                width = (
                    measure("0.000") if index == len(model.header) - 2 else bold("0.000 ± 0.000")
                )
            else:
                width = max(measure(_("Use")), measure(_("in use")))
            widths.append(max(width, measure(title)) + measure("0") + 4)
        return widths

    def _fit_columns(self) -> None:
        for font in smaller_fonts(scaled_font(self.font(), 1)):
            if sum(widths := self._widths(font)) <= self.width():
                break
        self._model.font = font
        self.table.set_type(font)
        # A sliver of a plot tells nothing.
        plotted = self.width() - sum(widths) >= self._legend.sizeHint().width()
        for part in (self.plot, self._legend):
            part.setVisible(plotted)
        share = _TABLE_SHARE if plotted else 1
        spare = max(0, int(share * self.width()) - sum(widths)) // max(len(widths), 1)
        self.table.setFixedWidth(sum(widths) + spare * len(widths))
        for index, width in enumerate(widths):
            self.table.setColumnWidth(index, width + spare)
