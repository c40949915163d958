"""The table's accuracies as marks, each row level with its row in the table."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtGui import QColor, QPalette

from perceptron_gui.analysis.scores import Score
from perceptron_gui.i18n import _
from perceptron_gui.ui.widgets import STRETCH, label, row, set_text_color
from perceptron_gui.ui.widgets.plots import StillPlot
from perceptron_gui.ui.widgets.theme import colors, faded
from perceptron_gui.wording.scores import folds_caption

_HALF_GAP = 0.2  # between the marks of two numbers of folds, in rows
_NARROWEST_RANGE = 0.02


def band_color() -> QColor:
    """Behind every other group of rows. The grid shows through it."""
    return faded(colors().border, 0.25)


class _Series:
    """One column of the table: its marks, their bars and its entry in the legend."""

    def __init__(self, item: pg.PlotItem, symbol: str, glyph: str, color: str, size: int) -> None:
        self._glyph = glyph
        self.bars = pg.PlotCurveItem(pen=pg.mkPen(color, width=1.6), connect="pairs")
        self.marks = pg.ScatterPlotItem(
            symbol=symbol, size=size, brush=color, pen=pg.mkPen(colors().surface, width=0.8)
        )
        self.key = label()
        self.key.setForegroundRole(QPalette.ColorRole.WindowText)
        set_text_color(self.key, color)
        item.addItem(self.bars)
        item.addItem(self.marks)

    def show(self, name: str, entries: list[tuple[float, float, float]]) -> list[float]:
        """Entries are (height, mean, spread). Returns the ends of the bars."""
        self.key.setText(f"{self._glyph} {name}")
        self.key.setVisible(bool(name))
        heights, means, spreads = np.array(entries).reshape(-1, 3).T
        ends = np.column_stack([means - spreads, means + spreads]).ravel().clip(0, 1)
        self.marks.setData(means, heights)
        self.bars.setData(ends, heights.repeat(2), connect="pairs")
        return ends.tolist()


class ScorePlot(StillPlot):
    def __init__(self) -> None:
        tip = _("Each mark is a mean accuracy; its bar reaches one standard deviation each way.")
        super().__init__(_("Accuracy plot"), tip)
        item = self.plotItem
        self.axis_height = self.fontMetrics().height() + 8
        item.hideAxis("left")
        item.layout.setContentsMargins(0, 0, 0, 0)
        item.getAxis("bottom").setHeight(self.axis_height)
        item.getAxis("bottom").setTickDensity(1.3)
        item.getAxis("bottom").setZValue(-1000)  # its grid goes under the marks
        item.showGrid(x=True, alpha=0.5)
        item.invertY()
        self._bands: list[pg.LinearRegionItem] = []
        self.fold_series = (
            _Series(item, "o", "●", colors().ink, 9),
            _Series(item, "s", "■", colors().margin, 8),
        )
        self.test_series = _Series(item, "d", "◆", colors().accent, 13)
        keys = (series.key for series in (*self.fold_series, self.test_series))
        self.legend = row(STRETCH, *keys, STRETCH, spacing=12)

    def show_rows(self, banded: Sequence[bool]) -> None:
        self.plotItem.setYRange(-0.5, len(banded) - 0.5, padding=0)
        for height in range(len(self._bands), len(banded)):
            band = pg.LinearRegionItem(
                (height - 0.5, height + 0.5),
                orientation="horizontal",
                brush=band_color(),
                pen=pg.mkPen(None),
                movable=False,
            )
            band.setZValue(-10)
            self.plotItem.addItem(band)
            self._bands.append(band)
        for height, band in enumerate(self._bands):
            band.setVisible(height < len(banded) and banded[height])

    def show_scores(self, folds: tuple[int, ...], scores: Sequence[Score | None]) -> None:
        placed = [(height, score) for height, score in enumerate(scores) if score]
        ends = []
        for index, series in enumerate(self.fold_series):
            k = folds[index] if index < len(folds) else 0
            shift = _HALF_GAP * (2 * index - 1) if len(folds) > 1 else 0
            entries = [
                (height + shift, result.mean, result.std or 0.0)
                for height, score in placed
                if (result := score.by_folds.get(k)) and result.mean is not None
            ]
            ends += series.show(folds_caption(k) if k else "", entries)
        tests = [
            (float(height), score.test_accuracy, 0.0)
            for height, score in placed
            if score.test_accuracy is not None
        ]
        ends += self.test_series.show(_("Test") if tests else "", tests)
        low, high = min(ends, default=0.5), max(ends, default=1.0)
        self.plotItem.setXRange(min(low, high - _NARROWEST_RANGE), high, padding=0.09)
