"""Lines of text that change every frame: they shrink to fit, and never move the layout."""

import math
import re
from collections.abc import Sequence

from PySide6.QtCore import QPoint, QPointF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QFont,
    QFontMetricsF,
    QGuiApplication,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextLayout,
)
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from perceptron_gui.i18n import _
from perceptron_gui.ui.widgets import em, legible_points, scaled_font, shrunk_font, smaller_fonts
from perceptron_gui.ui.widgets.theme import colors
from perceptron_gui.wording.brief import brief

_SMALLEST_POINTS = 7.0
_BLOCK_DIGITS = 26
_LEADING, _TIGHTEST = 1.5, 1.25  # the usual and the least height of a line, in ems
_ONE_PIECE = re.compile(" ([→/]) ")  # a sentence is not broken within “3 → 0” or “2 / 4”
# Where a line may break, from the best kind of place to the worst.
_BREAKS = [re.compile(each) for each in ("(?<=[,:]) (?= )", " (?=[=≈] )", " (?=[+−] )", " ")]


def _broken(line: str, metrics: QFontMetricsF, room: float) -> list[str]:
    if (width := metrics.horizontalAdvance(line)) <= room:
        return [line]
    last = int(len(line) * room / width)
    for kind in _BREAKS:
        for found in reversed(list(kind.finditer(line, 0, last + 3))):
            head, tail = line[: found.start()], line[found.start() :].strip()
            if len(head.strip()) > last / 3 and metrics.horizontalAdvance(head) <= room:
                return [head, *_broken(" " * 8 + tail, metrics, room)]
    return [line]


def _wrapped(text: str, font: QFont, room: float) -> list[str]:
    layout, lines = QTextLayout(_ONE_PIECE.sub("\xa0\\1\xa0", text), font), []
    layout.beginLayout()
    units = text.encode("utf-16-le", "replace")  # which Qt counts in
    while (line := layout.createLine()).isValid():
        line.setLineWidth(room)
        part = units[2 * line.textStart() :][: 2 * line.textLength()]
        lines.append(part.decode("utf-16-le", "replace"))
    layout.endLayout()
    return lines


class FitText(QWidget):
    """If it `rounds`, long decimals give up digits before the type shrinks. A copy has them all."""

    def __init__(
        self, name: str, size: float = 1, bold: bool = False, lines: int = 1, rounds: bool = False
    ) -> None:
        super().__init__()
        self._rounds = rounds
        self.setAccessibleName(name)
        self.setFont(scaled_font(self.font(), size, bold))
        self._lines: list[str] = []
        self._color = colors().ink
        self._line_height = round(em(self) * _LEADING)
        self._beside_buttons, self._block_lines = lines == 1, lines if lines > 2 else 0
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

    def say(self, text: str, color: str = "") -> None:
        self.show_lines([text] if text else [], color)

    def statement_at(self, place: QPoint) -> str:
        """The line there, with those that continue it. In a lone line, the part between gaps."""
        font, lines = self.fitted()
        if len(lines) == 1:
            ends = [gap.end() for gap in re.finditer(" {4}", lines[0])]
            passed = sum(
                QFontMetricsF(font).horizontalAdvance(lines[0][:e]) < place.x() for e in ends
            )
            return lines[0].split(" " * 4)[passed]
        index = int(place.y() / min(self._line_height, self.height() / max(len(lines), 1)))
        if index >= len(lines):
            return ""
        while index and lines[index].lstrip().startswith(tuple("=≈+−")):
            index -= 1
        return lines[index]

    def sizeHint(self) -> QSize:
        return QSize(4 * self._line_height, self.maximumHeight())

    def resizeEvent(self, event: QResizeEvent) -> None:
        if lines := self._block_lines:  # in smaller type it leaves height to what stands below
            size = self._pixels(self._usual_font().pointSizeF())
            self._line_height = round(size * _LEADING)
            height = max(lines * self._line_height, math.ceil((lines + 1) * _TIGHTEST * size))
            self.setMinimumHeight(min(self.minimumHeight(), height))
            self.setMaximumHeight(height)

    def paintEvent(self, event: QPaintEvent) -> None:
        font, lines = self.fitted()
        metrics, room = QFontMetricsF(font), self.width() - 2
        line_height = min(self._line_height, self.height() / max(len(lines), 1))
        baseline = (line_height + metrics.capHeight()) / 2
        if self._beside_buttons:
            baseline += (self.height() - len(lines) * line_height) / 2
        with QPainter(self) as painter:
            painter.setPen(QColor(self._color))
            painter.setFont(font)
            for index, line in enumerate(lines):
                line = metrics.elidedText(line, Qt.TextElideMode.ElideRight, room)
                painter.drawText(QPointF(0, baseline + index * line_height), line)

    def fitted(self) -> tuple[QFont, list[str]]:
        """One size for all the lines: the largest at which they fit, broken if they are a block."""
        font, room, is_block = self._usual_font(), self.width() - 2, self._block_lines > 0
        whole = self._lines
        if (
            self._rounds
            and max(map(QFontMetricsF(font).horizontalAdvance, whole), default=0) > room
        ):
            whole = brief(self.text()).split("\n")
        while True:
            metrics, lines = QFontMetricsF(font), whole
            if is_block:
                lines = [part for line in lines for part in _broken(line, metrics, room)]
            widest = max(map(metrics.horizontalAdvance, lines), default=0)
            fits = widest <= room and len(lines) <= self._most_lines(font)
            if fits or font.pointSizeF() <= _SMALLEST_POINTS:
                return font, lines
            # Half-point steps keep the number of rasterised fonts small.
            points = font.pointSizeF() * (1 if is_block else min(1, room / max(widest, 1)))
            font.setPointSizeF(max(math.ceil(2 * points - 1) / 2, _SMALLEST_POINTS))

    def _usual_font(self) -> QFont:
        """A block's follows the width alone, so it is steady from step to step."""
        if not self._block_lines:
            return self.font()
        digits = QFontMetricsF(self.font()).horizontalAdvance("0" * _BLOCK_DIGITS)
        return shrunk_font(self.font(), (self.width() - 2) / digits)

    def _pixels(self, points: float) -> float:
        return points * self.logicalDpiY() / 72

    def _most_lines(self, font: QFont) -> int:
        return max(int(self.height() / (_TIGHTEST * self._pixels(font.pointSizeF()))), 1)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(_("Copy"), self._copy)
        menu.popup(event.globalPos())

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.text())


class CutText(FitText):
    """A name or a list. It keeps its size, and its end is cut off."""

    def fitted(self) -> tuple[QFont, list[str]]:
        return self.font(), self._lines


class Prose(FitText):
    """Sentences. They wrap, in type as much smaller as more lines need, and then are cut."""

    def __init__(self, name: str, size: float = 1, bold: bool = False, lines: int = 1) -> None:
        super().__init__(name, size, bold)
        self._beside_buttons, self._line_height = lines == 1, round(em(self) * 1.3)
        # Room for one line more, in the least type.
        self.setFixedHeight(math.ceil((lines + 1) * _TIGHTEST * self._pixels(legible_points())))

    def fitted(self) -> tuple[QFont, list[str]]:
        for font in smaller_fonts(self.font()):
            lines, most = _wrapped(self.text(), font, self.width() - 2), self._most_lines(font)
            if len(lines) <= most:
                break
        else:
            lines[most - 1 :] = ["".join(lines[most - 1 :])]
        return font, [line.rstrip() for line in lines]
