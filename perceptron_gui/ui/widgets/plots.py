"""pyqtgraph, set up once for every plot in the app."""

import html
import math
from collections.abc import Sequence
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetrics

from perceptron_gui.notation import numbers_alike
from perceptron_gui.ui.widgets import described, scaled_font
from perceptron_gui.ui.widgets.theme import colors

pg.setConfigOptions(antialias=True, imageAxisOrder="row-major")
_TITLE_SIZES = (1.0, 0.9, 0.8, 0.72)


class Axis(pg.AxisItem):
    """Ticks show real values, with as many digits as it takes to tell them apart."""

    _title: str | None = None

    def __init__(self, orientation: str) -> None:
        super().__init__(orientation, pen=colors().border, textPen=colors().muted, maxTickLength=4)
        self._ink = colors().ink
        self.enableAutoSIPrefix(False)
        self.setStyle(maxTickLevel=1, maxTextLevel=0)

    def set_title(self, text: str) -> None:
        self._title = text
        self.resizeEvent()

    def resizeEvent(self, event: Any = None) -> None:
        """Shrink the title to the axis, then break it in two, then shorten it, and centre it."""
        if self._title is not None:
            length = self.height() if self.orientation == "left" else self.width()
            font, room, lines = self.label.font(), int(length) - 10, [self._title]
            fonts = [scaled_font(font, size) for size in _TITLE_SIZES]

            def fits(font: QFont) -> bool:  # measured, since small type is not narrower in step
                return max(map(QFontMetrics(font).horizontalAdvance, lines)) < room

            if not fits(fonts[-1]):
                lines = _halves(self._title)
            font = next(filter(fits, fonts[len(lines) - 1 :]), fonts[-1])
            cut = QFontMetrics(font).elidedText
            text = "<br>".join(
                html.escape(cut(line, Qt.TextElideMode.ElideMiddle, room)) for line in lines
            )
            size = f"{font.pixelSize()}px" if font.pixelSize() > 0 else f"{font.pointSizeF():.1f}pt"
            style = {"color": self._ink, "font-size": size}
            if (text, style) != (self.labelText, self.labelStyle):
                self.setLabel(text, **style)
        super().resizeEvent(event)

    def tickStrings(self, values: Sequence[float], scale: float, spacing: float) -> list[str]:
        largest = max(map(abs, values), default=0.0)
        digits = min(15, 3 + math.floor(math.log10(max(largest / spacing, 1))))
        texts = numbers_alike([value * (abs(value) > spacing / 1000) for value in values], digits)
        if self.orientation == "left" or not texts:
            return texts
        # Labels that are wider than the gap between ticks would run together.
        widest = max(QFontMetrics(self.label.font()).horizontalAdvance(f"{t} ") for t in texts)
        gap = max(1.0, self.width() * spacing / abs(self.range[1] - self.range[0]))
        every = math.ceil(widest / gap)
        return ["" if place % every else text for place, text in enumerate(texts)]


def _halves(text: str) -> list[str]:
    """Parted at the space nearest to its middle, if it has one."""
    spaces = [at for at, letter in enumerate(text) if letter == " "]
    at = min(spaces, key=lambda at: abs(2 * at - len(text)), default=0)
    return [text[:at], text[at + 1 :]] if at else [text]


def plot_item() -> Any:
    """A themed PlotItem with none of pyqtgraph's own menus or buttons."""
    axes = {side: Axis(side) for side in ("left", "bottom")}
    item = pg.PlotItem(viewBox=pg.ViewBox(enableMenu=False), axisItems=axes, enableMenu=False)
    item.hideButtons()
    return item


class StillPlot(pg.PlotWidget):
    """One that is only looked at: it takes no focus, and is neither panned nor zoomed."""

    def __init__(self, name: str, tip: str) -> None:
        super().__init__(background=colors().surface, plotItem=plot_item())
        described(self, name, tip)
        self.setFrameShape(self.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.plotItem.setMouseEnabled(False, False)


def round_stride(least: float) -> float:
    """1, 2 or 5 times a power of ten."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * times for times in (1, 2, 5, 10, 20) if power * times >= least)
