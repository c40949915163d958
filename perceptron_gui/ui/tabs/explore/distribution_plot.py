"""One feature's box plots, above its histograms and density curves."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetrics, QPainterPath
from PySide6.QtWidgets import QApplication, QFrame, QGraphicsPathItem

from perceptron_gui import notation
from perceptron_gui.analysis.distributions import (
    Bins,
    Box,
    ClassDistribution,
    Distribution,
    round_bins,
)
from perceptron_gui.i18n import _
from perceptron_gui.ui.widgets import described
from perceptron_gui.ui.widgets.plots import Axis, plot_item
from perceptron_gui.ui.widgets.theme import class_symbol, colors, faded
from perceptron_gui.wording.books import Notation
from perceptron_gui.wording.summary import MOST_SIDE_BY_SIDE

_BOX_HALF_HEIGHT = 0.31
_MOST_LABELS = 10
_MOST_WIDTHS_FROM_ZERO = 100_000
_STRIDES = (1, 2, 4, 5, 10, 20, 25, 40, 50)


class EdgeAxis(Axis):
    """An axis measured in bins, that shows the values at their edges."""

    def __init__(self) -> None:
        super().__init__("bottom")
        self.show_bins(round_bins(0.0, 1.0, 1))

    def show_bins(self, bins: Bins) -> None:
        """A narrow range far from zero is counted from a round value, which the title gives."""
        origin = 0
        if abs(bins.first) > _MOST_WIDTHS_FROM_ZERO:
            origin = round(bins.first + bins.count // 2, -2)
            shift = notation.signed(-origin * bins.width)
            self.set_title(_("value {shift}").format(shift=shift))
        self.showLabel(origin != 0)
        self._bins = replace(bins, first=bins.first - origin)
        self.picture = None
        self.update()

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[int, list[int]]]:
        """The closest round steps whose numbers fit, and never fewer than two."""
        bins, metrics = self._bins, QFontMetrics(QApplication.font())
        level = []
        for stride in filter(self._is_round, _STRIDES):
            ticks = [at for at in range(1, bins.count) if (bins.first + at) % stride == 0]
            if len(ticks) < 2:
                break
            level = [(stride, ticks)]
            widest = max(map(metrics.horizontalAdvance, self.tickStrings(ticks, 1, stride)))
            if stride * size / bins.count >= widest + 2 * metrics.height():
                break
        return level

    def tickStrings(self, values: Sequence[float], scale: float, spacing: float) -> list[str]:
        return [notation.number(self._bins.edge(round(value))) for value in values]

    def _is_round(self, stride: int) -> bool:
        digits = notation.plain(stride * self._bins.width).partition("e")[0]
        return digits.strip("0.") in ("1", "2", "5")


class ClassItems:
    """What is drawn for one class. Its box is `level` rows from the top."""

    def __init__(self, y: int, level: int) -> None:
        color = colors().of_class(y)
        self._level = level
        self.bars = pg.PlotCurveItem(fillLevel=0, brush=faded(color, 0.25), pen=faded(color, 0.55))
        self.curve = pg.PlotCurveItem(pen=pg.mkPen(color, width=2))
        self.box = QGraphicsPathItem()
        self.box.setPen(pg.mkPen(color, width=1.5))
        self.box.setBrush(faded(color, 0.25))
        self.outliers = pg.ScatterPlotItem(symbol=class_symbol(y), size=6, pen=None, brush=color)

    def show_shape(self, shape: ClassDistribution | None) -> None:
        for item in (self.bars, self.curve, self.box, self.outliers):
            item.setVisible(shape is not None)
        if shape is None:
            return
        self.bars.setData(np.arange(len(shape.shares) + 1), 100 * shape.shares, stepMode="center")
        self.curve.setVisible(shape.curve is not None)
        if shape.curve:
            self.curve.setData(shape.curve[0], 100 * shape.curve[1])
        self.box.setPath(self._outline(shape.box))
        self.outliers.setData(shape.box.outliers, np.full(len(shape.box.outliers), self._level))

    def _outline(self, box: Box) -> QPainterPath:
        level, half = self._level, _BOX_HALF_HEIGHT
        path = QPainterPath()
        path.addRect(QRectF(box.q1, level - half, box.q3 - box.q1, 2 * half))
        for x, arm in ((box.low, half / 2), (box.median, half), (box.high, half / 2)):
            path.moveTo(x, level - arm)
            path.lineTo(x, level + arm)
        for end, side in ((box.low, box.q1), (box.high, box.q3)):
            path.moveTo(end, level)
            path.lineTo(side, level)
        return path


class DistributionPlot(pg.GraphicsLayoutWidget):
    def __init__(self) -> None:
        super().__init__()
        tip = _(
            "Above: each class's quartiles and median, with whiskers to the last value within "
            "1.5 box lengths. Below: its histogram and density curve."
        )
        described(self, _("Box plots and histograms"), tip)
        self.setBackground(colors().surface)
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.axis, self._box_axis = EdgeAxis(), EdgeAxis()
        self._boxes, self._histograms = plot_item(), plot_item()
        self._histograms.setAxisItems({"bottom": self.axis})
        self._histograms.getAxis("left").set_title(_("% of class"))
        self._boxes.setAxisItems({"bottom": self._box_axis})
        self._boxes.getAxis("left").setPen(None)
        self._boxes.invertY()
        line = self.fontMetrics().height()
        self.ci.setContentsMargins(4, 6, 14, 4)
        self.ci.setSpacing(2)
        for place, plot in enumerate((self._boxes, self._histograms)):
            plot.setMouseEnabled(False, False)
            plot.getAxis("left").setWidth(3.3 * line)
            self.ci.addItem(plot, place, 0)
        self.classes: dict[int, ClassItems] = {}

    def show_classes(self, notation: Notation) -> None:
        ys = list(notation.ys)
        if ys != list(self.classes):
            self._lay_out(ys)
        ticks = list(enumerate(map(notation.label, ys)))
        self._boxes.getAxis("left").setTicks([ticks[:: math.ceil(len(ys) / _MOST_LABELS)]])

    def _lay_out(self, ys: list[int]) -> None:
        """Many histograms would hide each other, so many classes get box plots only."""
        self._boxes.clear()
        self._histograms.clear()
        self.classes = {y: ClassItems(y, level) for level, y in enumerate(ys)}
        for items in self.classes.values():
            self._histograms.addItem(items.bars)
            self._histograms.addItem(items.curve)
            self._boxes.addItem(items.box)
            self._boxes.addItem(items.outliers)
        few, height = len(ys) <= MOST_SIDE_BY_SIDE, (len(ys) + 1) * self.fontMetrics().height()
        self._boxes.setYRange(-0.5, len(ys) - 0.5, padding=0)
        self._boxes.showAxis("bottom", not few)
        self._boxes.setMinimumHeight(height * few)
        self._boxes.setMaximumHeight(height if few else -1)
        self._histograms.setVisible(few)
        self._histograms.setMaximumHeight(-1 if few else 0)

    def show_distribution(self, found: Distribution) -> None:
        for axis in (self.axis, self._box_axis):
            axis.show_bins(found.bins)
        for y, items in self.classes.items():
            items.show_shape(found.shapes.get(y))
        heights = [shape.shares for shape in found.shapes.values()]
        heights += [shape.curve[1] for shape in found.shapes.values() if shape.curve]
        self._histograms.setYRange(0, 106 * max(map(np.max, heights), default=1), padding=0)
        for plot in (self._boxes, self._histograms):
            plot.setXRange(0, found.bins.count, padding=0)
