"""pyqtgraph, set up once for every plot in the app."""

import html
import math
from collections.abc import Sequence
from typing import Any

import pyqtgraph as pg

from perceptron_gui.notation import number
from perceptron_gui.ui.theme import colors

pg.setConfigOptions(antialias=True, imageAxisOrder="row-major")


class Axis(pg.AxisItem):
    """Ticks show real values, with as many digits as it takes to tell them apart."""

    def __init__(self, orientation: str) -> None:
        super().__init__(orientation, pen=colors().border, textPen=colors().muted, maxTickLength=4)
        self.enableAutoSIPrefix(False)
        self.setStyle(maxTickLevel=1, maxTextLevel=0)

    def set_title(self, text: str) -> None:
        self.setLabel(html.escape(text), color=colors().ink)

    def tickStrings(self, values: Sequence[float], scale: float, spacing: float) -> list[str]:
        largest = max(map(abs, values), default=0.0)
        digits = min(15, 3 + math.floor(math.log10(max(largest / spacing, 1))))
        return [number(value if abs(value) > spacing / 1000 else 0.0, digits) for value in values]


def plot_item(view: Any = None) -> Any:
    """A themed PlotItem with none of pyqtgraph's own menus or buttons."""
    axes = {side: Axis(side) for side in ("left", "bottom")}
    item = pg.PlotItem(
        viewBox=view or pg.ViewBox(enableMenu=False), axisItems=axes, enableMenu=False
    )
    item.hideButtons()
    return item
