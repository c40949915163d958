"""The table of accuracies with its plot alongside."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette, QResizeEvent
from PySide6.QtWidgets import QFrame, QHeaderView

from perceptron_gui.analysis.scores import ROWS, Evaluation, EvaluationSettings, Learner
from perceptron_gui.i18n import _
from perceptron_gui.ui.tabs.evaluate.plot import ScorePlot, band_color
from perceptron_gui.ui.widgets import column, holder, row
from perceptron_gui.ui.widgets.tables import DISPLAY, GridModel, Index, TableView
from perceptron_gui.ui.widgets.theme import colors
from perceptron_gui.wording.scores import score_grid

_NAME_COLUMNS = 2
# The table takes this share of the width when that is more than its text needs.
_TABLE_SHARE = 0.52


class _BandedModel(GridModel):
    """The rows of one scaling share a background."""

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        band, place = divmod(index.row(), len(Learner))
        if role == Qt.ItemDataRole.BackgroundRole and band % 2:
            return band_color()
        if role == Qt.ItemDataRole.ForegroundRole and place and not index.column():
            return QColor(colors().muted)
        return super().data(index, role)


class ScoresView(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setAutoFillBackground(True)
        self._model = _BandedModel()
        table = self.table = TableView(_("Cross-validation and test accuracy"), self._model)
        table.setFrameShape(QFrame.Shape.NoFrame)
        table.setAlternatingRowColors(False)
        table.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        line_height = self.fontMetrics().height()
        table.horizontalHeader().setFixedHeight(line_height + 10)
        table.setMinimumHeight(line_height + 10 + len(ROWS) * (line_height + 1))

        self.plot = ScorePlot()
        legend = holder(self.plot.legend)
        legend.setFixedHeight(line_height + 10)
        left, right = column(table, spacing=0), column(legend, self.plot, spacing=0)
        left.addSpacing(self.plot.axis_height)
        self.setLayout(row(left, right, spacing=0))

    def show_results(self, settings: EvaluationSettings, evaluation: Evaluation | None) -> None:
        self._model.show_grid(score_grid(settings, evaluation))
        self.plot.show_scores(tuple(dict.fromkeys(settings.folds)), evaluation)
        self._fit_columns()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    def _fit_columns(self) -> None:
        """Wide enough for any result, so that nothing moves as the rows arrive."""
        model, measure = self._model, self.table.fontMetrics().horizontalAdvance
        widths = []
        for index, title in enumerate(model.header):
            if index < _NAME_COLUMNS:
                texts = [model.text(each, index) for each in range(model.length)]
            else:
                texts = ["0.000" if index == len(model.header) - 1 else "0.000 ± 0.000"]
            widths.append(max(map(measure, [title, *texts])) + measure("00"))
        spare = max(0, int(_TABLE_SHARE * self.width()) - sum(widths)) // max(len(widths), 1)
        self.table.setFixedWidth(sum(widths) + spare * len(widths))
        for index, width in enumerate(widths):
            self.table.setColumnWidth(index, width + spare)
