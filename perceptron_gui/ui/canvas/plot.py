"""Axes, pan and zoom around a Drawing. It knows nothing of the window, so exports use it too."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontInfo, QPainter
from PySide6.QtWidgets import QGraphicsItem, QGraphicsWidget

from perceptron_gui.learning.classifiers.line import Line
from perceptron_gui.ui.canvas.cloud import Cloud
from perceptron_gui.ui.canvas.drawing import Drawing
from perceptron_gui.ui.canvas.frame import Frame, Range, steadied, widened
from perceptron_gui.ui.canvas.legend import Entry, class_entries, class_rows, draw_legend, entries
from perceptron_gui.ui.canvas.picture import Picture, Sketch
from perceptron_gui.ui.canvas.regions import RegionCache
from perceptron_gui.ui.widgets.plots import plot_item
from perceptron_gui.ui.widgets.theme import colors

_GRID_OPACITY = 70
_MOST_NAMED_STRIPS = 13


class _Layer(QGraphicsWidget):
    """A rectangle of pixels that a function paints."""

    def __init__(self, draw: Callable[[QPainter, QRectF], None]) -> None:
        super().__init__()
        self._draw = draw
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemClipsToShape)
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)

    def paint(self, painter: QPainter, *_unused: Any) -> None:
        self._draw(painter, self.rect())


class Plot(pg.GraphicsView):
    painted = Signal(object)  # the Picture that was drawn
    said = Signal(str, bool)  # a sentence about the last gesture, and whether it is an error

    def __init__(self, font: QFont) -> None:
        super().__init__(background=colors().surface)
        self.setFont(font)
        self.em = float(QFontInfo(font).pixelSize())
        self.cloud: Cloud | None = None
        self.picture = Picture()
        self.sketch = Sketch()
        self.region_cache = RegionCache()
        self._strips: tuple[str, ...] = ()
        self.fitted: tuple[Range, ...] | None = None  # None once the user pans or zooms
        self._held: tuple[Range, Range] | None = None  # a zoom that was asked for by its ranges

        self._item = plot_item()
        self._item.layout.setContentsMargins(self.em / 2, 2, self.em / 2, self.em / 3)
        self.box = self._item.getViewBox()
        self.box.setBorder(QColor(colors().border))
        self.box.disableAutoRange()
        self._legend = _Layer(self._draw_legend)
        self._item.layout.removeItem(self._item.titleLabel)
        self._item.layout.addItem(self._legend, 0, 1)
        self._fit_legend()
        self._layer = _Layer(self._draw_picture)
        self._layer.setParentItem(self.box)
        self._axes = [self._item.getAxis(side) for side in ("bottom", "left")]
        for axis in self._axes:
            axis.setTickFont(font)
            axis.label.setFont(font)
        self._axes[0].setHeight(3.2 * self.em)
        self.setCentralItem(self._item)
        self.box.sigResized.connect(self._follow_size)
        self.box.sigRangeChanged.connect(self.redraw)
        self.box.sigRangeChangedManually.connect(self._forget_fit)

    @property
    def frame(self) -> Frame:
        x_range, y_range = self.box.viewRange()
        width, height = max(self.box.width(), 1.0), max(self.box.height(), 1.0)
        return Frame(tuple(x_range), tuple(y_range), width, height)

    def show_cloud(self, cloud: Cloud | None) -> None:
        old, self.cloud = self.cloud, cloud
        if not (old and cloud and old.dataset is cloud.dataset):
            self._fit_legend()
        if cloud:
            self._name_strips(cloud.projection.strips)
            for axis, name in zip(self._axes, cloud.projection.titles, strict=True):
                axis.set_title(name)
            if (tall := cloud.projection.has_height) != self._axes[1].isVisible():
                self._item.showAxis("left", tall)
                self._axes[0].setGrid(not tall and _GRID_OPACITY)
                self.box.setMouseEnabled(y=tall)
            # Zooming stops before the ticks run out of digits, on both axes at once.
            ranges = np.array(cloud.ranges)
            spans = np.ptp(ranges, axis=1)
            least = spans * min(1.0, 1e-11 * (np.abs(ranges).max(axis=1) / spans).max())
            self.box.setLimits(minXRange=least[0], minYRange=least[1])
        self.viewport().update()

    def show_picture(self, cloud: Cloud | None, picture: Picture) -> None:
        """Both as staged. If the points have moved, the view holds still while they fit it."""
        if cloud and cloud is not self.cloud:
            self.show_cloud(cloud)
            if self.fitted:
                self.look_at(*map(steadied, self.fitted, cloud.ranges, strict=False))
        renamed, self.picture = picture.notation != self.picture.notation, picture
        if renamed:
            self._fit_legend()
        self.redraw()
        self._legend.update()

    def _name_strips(self, names: tuple[str, ...]) -> None:
        if names != self._strips:
            self._strips, stride = names, 1 + (len(names) - 1) // _MOST_NAMED_STRIPS
            ticks = list(enumerate(names))
            levels = (
                [ticks[::stride], [tick for tick in ticks if tick[0] % stride]] if names else None
            )
            self._axes[1].setTicks(levels)

    def _class_rows(self) -> list[list[Entry]]:
        # By the whole width: the plot's own changes with the numbers on its axis.
        width = self.width() - 6 * self.em
        return (
            class_rows(self.cloud, self.picture, self.font(), self.em, width) if self.cloud else []
        )

    @property
    def legend_rows(self) -> list[list[Entry]]:
        if not self.cloud:
            return []
        rows, others = self._class_rows(), entries(self.cloud, self.picture, self.frame, self.em)
        if not rows:
            others = class_entries(self.cloud, self.picture, self.em) + others
        # An empty row goes on top, so that the key stays close to the plot.
        return [*rows, others] if others else [[], *rows]

    def _fit_legend(self) -> None:
        height = (1.8 + 1.2 * len(self._class_rows())) * self.em
        if height != self._legend.maximumHeight():
            self._legend.setMinimumHeight(height)
            self._legend.setMaximumHeight(height)
            self._item.layout.setRowFixedHeight(0, height)

    def show_sketch(self, sketch: Sketch) -> None:
        self.sketch = sketch
        self._layer.update()

    @property
    def equal_scales(self) -> bool:
        return bool(self.box.state["aspectLocked"])

    def set_equal_scales(self, equal: bool) -> None:
        if equal != self.equal_scales:
            # pyqtgraph divides by the ratio of the two ranges, which can round to 0.
            x_range, y_range = self.fitted or self.box.viewRange()
            self.box.setRange(xRange=(0, 1), yRange=(0, 1))
            self.box.setAspectLocked(equal)
            self.box.setRange(xRange=x_range, yRange=y_range, padding=0)

    def look_at(self, x_range: Range, y_range: Range) -> None:
        self.fitted, self._held = (x_range, y_range), None
        self.box.setRange(xRange=x_range, yRange=y_range, padding=0)

    @property
    def own_zoom(self) -> tuple[Range, Range] | None:
        """The view, if the user chose it."""
        return None if self.fitted else self._held or (self.frame.x_range, self.frame.y_range)

    def hold(self, zoom: tuple[Range, Range]) -> None:
        self.look_at(*zoom)
        self.fitted, self._held = None, zoom

    def copy_view(self, other: Plot) -> None:
        if zoom := other.own_zoom:
            self.hold(zoom)
        elif other.fitted:
            self.look_at(*other.fitted)

    def fit(self, line: Line | None = None) -> None:
        """Show all the points, and the nearest part of `line` too."""
        if self.cloud:
            ranges = self.cloud.ranges
            line = line and self.cloud.projection.trace(line)
            self.look_at(*(widened(ranges, ranges, line) if line and line.exists else ranges))

    def zoom(self, factor: float) -> None:
        self._forget_fit()
        self.box.scaleBy((1 / factor, 1 / factor if self._axes[1].isVisible() else 1))

    def pan(self, right: float, up: float) -> None:
        """Move by these shares of the view."""
        self._forget_fit()
        up *= self._axes[1].isVisible()
        self.box.translateBy(
            x=right * np.ptp(self.frame.x_range), y=up * np.ptp(self.frame.y_range)
        )

    def redraw(self) -> None:
        self._layer.update()

    def _forget_fit(self) -> None:
        self.fitted = self._held = None

    def _follow_size(self) -> None:
        self._layer.setGeometry(self.box.rect())
        self._fit_legend()
        if self.fitted:
            self.look_at(*self.fitted)
        elif self._held:
            self.hold(self._held)

    def _draw_picture(self, painter: QPainter, box: QRectF) -> None:
        if self.cloud:
            frame = self.frame
            self.cloud.look_through(frame, self.em)
            drawing = Drawing(
                painter, frame, self.font(), self.em, self.cloud, self.picture, self.region_cache
            )
            drawing.draw(self.sketch)
        self.painted.emit(self.picture)

    def _draw_legend(self, painter: QPainter, box: QRectF) -> None:
        if self.cloud:
            self.cloud.look_through(self.frame, self.em)
            draw_legend(painter, box, self.font(), self.em, self.legend_rows)
