"""Lines of text that change every frame: they shrink to fit, and never move the layout."""

import re
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QFont,
    QFontMetricsF,
    QGuiApplication,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from perceptron_gui.i18n import _
from perceptron_gui.ui.widgets import em, scaled_font
from perceptron_gui.ui.widgets.theme import colors

_SMALLEST_POINTS = 7.0
_SHRINK_LIMIT = 0.86
_OPERATOR = re.compile(" [+−] ")


class FitText(QWidget):
    def __init__(self, name: str, size: float = 1, bold: bool = False, lines: int = 1) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFont(scaled_font(self.font(), size, bold))
        self._lines: list[str] = []
        self._color = colors().ink
        self._line_height = round(em(self) * 1.5)
        self.setFixedHeight(lines * self._line_height)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def text(self) -> str:
        return "\n".join(self._lines)

    def show_lines(self, lines: Sequence[str], color: str = "") -> None:
        color = color or colors().ink
        if (list(lines), color) != (self._lines, self._color):
            self._lines, self._color = list(lines), color
            self.setAccessibleDescription(self.text())
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(4 * self._line_height, self.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        room = self.width() - 2
        lines, usual = self._broken(room), self.font()
        line_height = min(self._line_height, self.height() / max(len(lines), 1))
        usual.setPointSizeF(
            round(2 * usual.pointSizeF() * (line_height / self._line_height) ** 0.7) / 2
        )
        metrics = QFontMetricsF(usual)
        baseline = (line_height + metrics.capHeight()) / 2
        with QPainter(self) as painter:
            painter.setPen(QColor(self._color))
            for index, line in enumerate(lines):
                font, width = QFont(usual), metrics.horizontalAdvance(line)
                if width > room:
                    # Half-point steps keep the number of rasterised fonts small.
                    points = int(2 * 0.97 * font.pointSizeF() * room / width) / 2
                    font.setPointSizeF(max(points, _SMALLEST_POINTS))
                    line = QFontMetricsF(font).elidedText(line, Qt.TextElideMode.ElideRight, room)
                painter.setFont(font)
                painter.drawText(QPointF(0, baseline + index * line_height), line)

    def _broken(self, room: float) -> list[str]:
        """In a block of lines, a long sum goes on to a second line rather than become tiny."""
        if self.height() <= 2 * self._line_height:
            return self._lines
        lines = []
        for line in self._lines:
            operators = [found.start() for found in _OPERATOR.finditer(line)]
            if operators and _SHRINK_LIMIT * self.fontMetrics().horizontalAdvance(line) > room:
                cut = min(operators, key=lambda place: abs(2 * place - len(line)))
                lines += [line[:cut], " " * 8 + line[cut:]]
            else:
                lines.append(line)
        return lines

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(_("Copy"), self._copy)
        menu.popup(event.globalPos())

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.text())
