"""A few sentences that change every frame: they wrap and shrink, and never move the layout."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from perceptron_gui.ui.widgets import scaled_font
from perceptron_gui.ui.widgets.theme import colors

_SIZES = (1.0, 0.92, 0.84, 0.76, 0.68)


class Prose(QWidget):
    def __init__(self, name: str, lines: int) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFixedHeight(lines * self.fontMetrics().lineSpacing() + 2)
        self._text = ""

    def text(self) -> str:
        return self._text

    def say(self, text: str) -> None:
        if text != self._text:
            self._text = text
            self.setAccessibleDescription(text)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        box, wrap = self.rect(), Qt.TextFlag.TextWordWrap
        for size in _SIZES:
            font = scaled_font(self.font(), size)
            if QFontMetrics(font).boundingRect(box, wrap, self._text).height() <= box.height():
                break
        with QPainter(self) as painter:
            painter.setFont(font)
            painter.setPen(QColor(colors().ink))
            painter.drawText(box, wrap, self._text)
