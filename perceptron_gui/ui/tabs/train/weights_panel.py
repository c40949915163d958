"""The weights as named bars. Only the rows in view are painted, so hundreds cost no more."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea

from perceptron_gui.i18n import _
from perceptron_gui.notation import Number, number
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.tabs.train.playhead_panel import PlayheadPanel
from perceptron_gui.ui.widgets import check_box, column, described, em, label, scaled_font
from perceptron_gui.ui.widgets.theme import colors

_LONGEST_VALUE = 9


class Bars(QAbstractScrollArea):
    def __init__(self) -> None:
        super().__init__()
        described(self, _("Weights"))
        self.setFont(scaled_font(self.font(), 1))
        self.rows: list[tuple[str, Number]] = []
        self._largest = 1.0
        self._row_height = round(1.75 * em(self))

    def show_rows(self, rows: list[tuple[str, Number]], largest: float) -> None:
        self.rows, self._largest = rows, largest or 1.0
        self._fit_scroll_bar()
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_scroll_bar()

    def _fit_scroll_bar(self) -> None:
        page = self.viewport().height() // self._row_height
        self.verticalScrollBar().setPageStep(page)
        self.verticalScrollBar().setMaximum(max(len(self.rows) - page, 0))

    def paintEvent(self, event: QPaintEvent) -> None:
        height, metrics, gap = self._row_height, self.fontMetrics(), em(self) / 2
        first, scheme, align = self.verticalScrollBar().value(), colors(), Qt.AlignmentFlag
        rows = self.rows[first : first + 1 + self.viewport().height() // height]
        width = self.viewport().width() - 2 * gap
        longest = max((metrics.horizontalAdvance(name) for name, _value in rows), default=0)
        names, values = min(longest + 2, 0.5 * width), metrics.horizontalAdvance("0" * 9)
        half = (width - names - values) / 2 - gap
        zero = 2 * gap + names + half
        with QPainter(self.viewport()) as painter:
            for place, (name, value) in enumerate(rows):
                box = QRectF(gap, place * height, width, height)
                length = half * float(value) / self._largest
                bar = QRectF(zero, box.top() + 0.2 * height, length, 0.6 * height)
                painter.fillRect(bar.normalized(), QColor(scheme.of_class(1 if value > 0 else -1)))
                short = metrics.elidedText(name, Qt.TextElideMode.ElideMiddle, int(names))
                painter.drawText(box, align.AlignVCenter, short)
                painter.drawText(box, align.AlignVCenter | align.AlignRight, _short(value))
            painter.fillRect(QRectF(zero, 0, 1, len(rows) * height), QColor(scheme.muted))


class WeightsPanel(PlayheadPanel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.changed)
        self.bars = Bars()
        tip = _("Put the weights in order of size")
        self.largest_first = check_box(_("Largest first"), tip, lambda checked: self.refresh())
        self._key = label(muted=True, wrap=True)
        self.setLayout(column(self.largest_first, self.bars, self._key, margin=8))

    def refresh(self) -> None:
        snapshot, dataset = self.workspace.shown.snapshot, self.workspace.dataset.value
        if snapshot is None or dataset is None or snapshot.run.problem is not dataset.train:
            self.bars.show_rows([], 0)
            return
        notation, line, names = self.workspace.notation, snapshot.line, dataset.selected
        sizes = np.abs(line.floats()[0])
        order = np.argsort(-sizes * self.largest_first.isChecked(), kind="stable")
        self.bars.show_rows([(names.feature_names[j], line.w[j]) for j in order], sizes.max())
        message = _("A bar to the right counts for {positive}, and one to the left for {negative}.")
        negative, positive = map(notation.class_name, (-1, 1), names.class_names)
        self._key.setText(message.format(positive=positive, negative=negative))


def _short(value: Number) -> str:
    text = number(value)
    return text if len(text) <= _LONGEST_VALUE else "≈" + number(value, 3)
