"""Plots of many runs. In each, the pointer finds a run and a click opens it."""

import math

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QSizePolicy

from perceptron_gui.analysis.runs import Bar, Runs
from perceptron_gui.data.random_problems import RandomProblems
from perceptron_gui.i18n import _
from perceptron_gui.learning.points import Floats
from perceptron_gui.notation import number, superscript
from perceptron_gui.ui.widgets import tooltip
from perceptron_gui.ui.widgets.plots import StillPlot, round_stride
from perceptron_gui.ui.widgets.theme import class_symbol, colors, faded
from perceptron_gui.wording.repeats import bar_facts, field_names, measure_name, measured

MOST_LINES, MOST_DOTS = 100, 100  # in the fan, and at each value of a sweep
_NEAR_PIXELS = 10
_LEFT = Qt.MouseButton.LeftButton


class RunsPlot(StillPlot):
    pointed = Signal(int)
    chosen = Signal(int)

    def __init__(self, name: str, tip: str) -> None:
        super().__init__(name, tip)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.plotItem.layout.setContentsMargins(4, 10, 12, 2)
        self.plotItem.disableAutoRange()
        self.x_axis, self.y_axis = map(self.plotItem.getAxis, ("bottom", "left"))

    def show_runs(self, runs: Runs, swept: str) -> None:
        raise NotImplementedError

    def mark(self, runs: Runs, run: int) -> None:
        raise NotImplementedError

    def run_at(self, place: Floats, pixel: Floats) -> int | None:
        """`pixel` is the size of one, in the plot's units."""
        raise NotImplementedError

    def _added(self, item: pg.GraphicsObject) -> pg.GraphicsObject:
        self.plotItem.addItem(item)
        return item

    def _run_under(self, event: QMouseEvent) -> int | None:
        box = self.plotItem.vb
        if not box.sceneBoundingRect().contains(at := self.mapToScene(event.position().toPoint())):
            return None
        place: QPointF = box.mapSceneToView(at)
        return self.run_at(np.array([place.x(), place.y()]), np.array(box.viewPixelSize()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        shapes, run = Qt.CursorShape, self._run_under(event)
        self.viewport().setCursor(shapes.ArrowCursor if run is None else shapes.PointingHandCursor)
        if run is not None:
            self.pointed.emit(run)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (run := self._run_under(event)) is not None and event.button() == _LEFT:
            self.chosen.emit(run)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """pyqtgraph's scene never saw the press."""

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Fan(RunsPlot):
    def __init__(self) -> None:
        tip = _("The lines that the first {count} runs ended with. Click one to open its run.")
        super().__init__(_("Final lines"), tip.format(count=MOST_LINES))
        scheme = colors()
        self._lines = self._added(pg.PlotCurveItem(pen=pg.mkPen(faded(scheme.muted, 0.25))))
        self._lines.setSegmentedLineMode("on")  # so that lines darken where they crowd
        self._points = [
            self._added(
                pg.ScatterPlotItem(
                    symbol=class_symbol(y), size=9, brush=scheme.of_class(y), pen=scheme.surface
                )
            )
            for y in (-1, 1)
        ]
        self._marked = self._added(pg.PlotCurveItem(pen=pg.mkPen(scheme.margin, width=2.5)))
        self._shown: object = None

    def show_runs(self, runs: Runs, swept: str) -> None:
        names, box = [superscript("x", 1), superscript("x", 2)], np.array([[-1, -1], [1, 1]])
        if not isinstance(source := runs.plans[0].source, RandomProblems):
            x = runs.points_of(0)[0]
            names, box = [*source.feature_names], np.array([x.min(axis=0), x.max(axis=0)])
        self._centre = box.mean(axis=0)
        self._half = 0.55 * np.where(box[1] > box[0], box[1] - box[0], np.abs(box[0]) + 1)
        x_range, y_range = np.array([self._centre - self._half, self._centre + self._half]).T
        self.plotItem.setRange(xRange=x_range, yRange=y_range, padding=0)
        self.x_axis.set_title(names[0])
        self.y_axis.set_title(names[1])
        self.segments, self._runs = self._cut(runs.results["line"][:MOST_LINES])
        self._lines.setData(*self.segments.reshape(-1, 2).T, connect="pairs")

    def mark(self, runs: Runs, run: int) -> None:
        self._marked.setData(*self._cut(runs.results["line"][run : run + 1])[0].reshape(-1, 2).T)
        plan = runs.plans[0]
        shown = (plan, run if isinstance(plan.source, RandomProblems) else 0)
        if shown != self._shown:
            self._shown, (x, y) = shown, runs.points_of(run)
            for points, rows in zip(self._points, (y < 0, y > 0), strict=True):
                points.setData(*x[rows].T)

    def run_at(self, place: Floats, pixel: Floats) -> int | None:
        first, last = ((self.segments - place) / pixel).transpose(1, 2, 0)
        distances = np.abs(first[0] * last[1] - first[1] * last[0]) / np.hypot(*(last - first))
        return _nearest(distances, self._runs)

    def _cut(self, lines: Floats) -> tuple[Floats, np.ndarray]:
        """The ends of the lines that cross the plot, and which those are."""
        with np.errstate(all="ignore"):  # w may be 0 or have overflowed, and then nothing crosses
            w, b = lines[:, :2] * self._half, lines[:, 2:] + lines[:, :2] @ self._centre[:, None]
            length = np.hypot(*w.T)[:, None]
            foot, along = -b / length * (w / length), w[:, ::-1] * (-1, 1) / length
            crossings = np.sort([(-1 - foot) / along, (1 - foot) / along], axis=0)
            ends = np.column_stack([crossings[0].max(axis=1), crossings[1].min(axis=1)])
            crossing = np.flatnonzero(ends[:, 0] < ends[:, 1])
            segments = foot[:, None] + ends[..., None] * along[:, None]
        return self._centre + segments[crossing] * self._half, crossing


class Histogram(RunsPlot):
    def __init__(self, measure: str) -> None:
        super().__init__(measure_name(measure), _("How many runs had each value"))
        self._measure, self._gain, scheme = measure, 100 if measure == "test_error" else 1, colors()
        self.bars: list[Bar] = []
        self._all, self._converged, self._marked = (
            self._added(pg.BarGraphItem(x=[], height=[], width=1, brush=brush, pen=pen))
            for brush, pen in (
                (scheme.best, scheme.surface),
                (scheme.converged, scheme.surface),
                (faded(scheme.margin, 0.3), pg.mkPen(scheme.margin, width=2.5)),
            )
        )
        self.y_axis.set_title(_("Runs"))

    def show_runs(self, runs: Runs, swept: str) -> None:
        self.bars = runs.histograms[self._measure]
        left, right, counts, converged = np.array(self.bars)[:, :4].T
        left, right, top = left * self._gain, right * self._gain, 1.05 * counts.max()
        for item, heights in ((self._all, counts), (self._converged, converged)):
            item.setOpts(x=(left + right) / 2, width=right - left, height=heights)
        spare = max(0, 8 * (right[0] - left[0]) - (right[-1] - left[0]))  # a few bars stay slim
        before = min(spare / 2, max(left[0], 0))
        x_range = (left[0] - before, right[-1] + spare - before)
        self.plotItem.setRange(xRange=x_range, yRange=(0, top), padding=0)
        self.y_axis.setTicks([[(tick, f"{tick:,}") for tick in _whole_ticks(top)], []])
        title, last = measure_name(self._measure) + " (%)" * (self._gain > 1), self.bars[-1]
        if last.most > last.right:
            tail = _("{measure}; the last bar goes up to {most}")
            title = tail.format(measure=title, most=measured(self._measure, last.most))
        self.x_axis.set_title(title)

    def mark(self, runs: Runs, run: int) -> None:
        bar = next(each for each in self.bars if runs.results[self._measure][run] <= each.most)
        middle, width = (bar.left + bar.right) / 2 * self._gain, (bar.right - bar.left) * self._gain
        self._marked.setOpts(x=[middle], width=width, height=[bar.runs])

    def run_at(self, place: Floats, pixel: Floats) -> int | None:
        for bar in self.bars:
            if bar.left <= place[0] / self._gain < bar.right:
                self.setToolTip(tooltip(bar_facts(self._measure, bar)))
                return bar.example
        self.setToolTip("")
        return None


class Sweep(RunsPlot):
    """A dot for each run, and a curve through the medians. Updates are on a logarithmic scale."""

    def __init__(self, measure: str) -> None:
        tip = _("Each dot is a run, up to {count} for each value. Click one to open it.")
        super().__init__(measure_name(measure), tip.format(count=MOST_DOTS))
        self._measure, scheme = measure, colors()
        self._dots = [
            self._added(pg.ScatterPlotItem(size=5, brush=faded(ink, 0.55), pen=None, symbol=shape))
            for ink, shape in ((scheme.converged, "o"), (scheme.best, "s"))
        ]
        pens = {measure: pg.mkPen(scheme.ink, width=2)}
        if measure == "updates":
            pens["bound"] = pg.mkPen(scheme.mistake, width=2, style=Qt.PenStyle.DashLine)
        self.curves = {name: self._added(pg.PlotCurveItem(pen=pen)) for name, pen in pens.items()}
        ring = pg.mkPen(scheme.margin, width=2.5)
        self._marked = self._added(pg.ScatterPlotItem(size=13, brush=None, pen=ring))
        self.y_axis.set_title(measure_name(measure) + " (%)" * (measure == "test_error"))

    def show_runs(self, runs: Runs, swept: str) -> None:
        values = [getattr(plan.source, swept) for plan in runs.plans]
        self._xs, each = np.log10(values), runs.plans[0].runs
        self._width = 0.4 * np.diff(self._xs).min()
        shown = each * np.arange(len(values))[:, None] + np.arange(min(each, MOST_DOTS))
        self._runs = shown[shown < len(runs)]
        self.places, converged = self._placed(runs, self._runs), runs.results["converged"]
        for dots, wanted in zip(self._dots, (True, False), strict=True):
            dots.setData(*self.places[converged[self._runs] == wanted].T)
        top = max(1.0, self.places[:, 1].max())
        for name, curve in self.curves.items():
            found = (group[name] for group in runs.spreads)
            medians = self._height(np.array([one.median if one else np.nan for one in found]))
            curve.setData(self._xs[: len(medians)], medians, connect="finite")
            top = np.nanmax([top, *medians])
        x_range = (self._xs[0] - self._width, self._xs[-1] + self._width)
        self.plotItem.setRange(xRange=x_range, yRange=(-0.03 * top, 1.05 * top), padding=0)
        self.x_axis.setTicks([[*zip(self._xs, map(number, values), strict=True)], []])
        self.x_axis.set_title(field_names()[swept])
        if self._measure == "updates":
            self.y_axis.setTicks([[(power, f"{10**power:,}") for power in range(int(top) + 1)], []])

    def mark(self, runs: Runs, run: int) -> None:
        self._marked.setData(*self._placed(runs, np.array([run])).T)

    def run_at(self, place: Floats, pixel: Floats) -> int | None:
        return _nearest(np.hypot(*((self.places - place) / pixel).T), self._runs)

    def _height(self, values: Floats) -> Floats:
        return np.log10(np.maximum(values, 1)) if self._measure == "updates" else 100 * values

    def _placed(self, runs: Runs, numbers: np.ndarray) -> Floats:
        aside = (numbers * 0.618034 % 1 - 0.5) * self._width  # so that equal runs can be told apart
        heights = self._height(runs.results[self._measure][numbers])
        return np.column_stack([self._xs[numbers // runs.plans[0].runs] + aside, heights])


def _nearest(distances: Floats, runs: np.ndarray) -> int | None:
    return int(runs[distances.argmin()]) if (distances < _NEAR_PIXELS).any() else None


def _whole_ticks(top: float) -> range:
    return range(0, int(top) + 1, math.ceil(round_stride(top / 4)))
