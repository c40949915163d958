"""The number of updates in each pass, as bars."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from perceptron_gui.i18n import _
from perceptron_gui.learning.runs.walker import Unit
from perceptron_gui.state.playback import Playback
from perceptron_gui.ui.tabs.train.run_reading import RunReading
from perceptron_gui.ui.widgets import described, scaled_font
from perceptron_gui.ui.widgets.theme import colors

_MOST_BARS = 150
_Align = Qt.AlignmentFlag


class PassesPlot(QWidget):
    def __init__(self, playback: Playback) -> None:
        super().__init__()
        described(self, _("Updates in each pass"), _("Click a bar to go to the end of that pass."))
        self.setFont(scaled_font(self.font(), 0.85))
        self.setFixedHeight(6 * self.fontMetrics().height())
        self._playback = playback
        self.bars = RunReading(
            self,
            playback,
            lambda replay, unit, progress: replay.updates_by_pass(_MOST_BARS, progress),
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (bars := self.bars.value()) and len(passes := bars[0]):
            area = self._area(max(bars[1]))
            bar = int((event.position().x() - area.left()) / area.width() * len(passes))
            self._playback.seek(int(passes[min(max(bar, 0), len(passes) - 1)]), Unit.PASS)

    def paintEvent(self, event: QPaintEvent) -> None:
        scheme, line = colors(), self.fontMetrics().height()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(scheme.surface))
            painter.setPen(QColor(scheme.muted))
            painter.drawText(self.rect(), _Align.AlignHCenter, self.accessibleName())
            if not (bars := self.bars.value()) or not len(bars[0]):
                return
            passes, updates = (np.asarray(each).tolist() for each in bars)
            area, tallest = self._area(max(updates)), max(*updates, 1)
            painter.drawLine(area.bottomLeft(), area.bottomRight())
            scale = QRectF(0, area.top() - line / 2, area.left() - 4, area.height() + line)
            painter.drawText(scale, _Align.AlignRight | _Align.AlignTop, f"{tallest:,}")
            painter.drawText(scale, _Align.AlignRight | _Align.AlignBottom, "0")
            width = area.width() / len(passes)
            for index in {0, len(passes) - 1}:
                text = f"{passes[index]:,}"
                half = self.fontMetrics().horizontalAdvance(text) / 2
                middle = min(area.left() + (index + 0.5) * width, self.width() - half - 2)
                painter.drawText(QPointF(middle - half, area.bottom() + line), text)
            gap = width / 8 if width > 4 else 0
            for index, (number, count) in enumerate(zip(passes, updates, strict=True)):
                # A clean pass has a sliver, in the colour of convergence.
                height = max(area.height() * count / tallest, 3)
                color = scheme.mistake if count else scheme.accent
                left = area.left() + index * width + gap
                painter.fillRect(
                    QRectF(left, area.bottom() - height, width - 2 * gap, height),
                    QColor(color if number <= self._playback.playhead else scheme.border),
                )

    def _area(self, tallest: int) -> QRectF:
        metrics = self.fontMetrics()
        left, line = metrics.horizontalAdvance(f"{tallest:,}") + 12, metrics.height()
        return QRectF(self.rect()).adjusted(left, 1.3 * line, -8, -1.3 * line)
