"""Where each class wins, and the boundaries between them, for any classifier but one line."""

import math
from collections.abc import Callable
from copy import copy
from functools import cached_property, partial

import numpy as np
import pyqtgraph as pg
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from perceptron_gui.errors import InputError
from perceptron_gui.learning import rule
from perceptron_gui.learning.classifiers.classifier import Classifier
from perceptron_gui.learning.classifiers.kernels import KernelSum
from perceptron_gui.learning.classifiers.votes import Votes
from perceptron_gui.learning.points import Floats
from perceptron_gui.state.worker import Worker
from perceptron_gui.ui.canvas.fields import QUICK, grid_work, growth, scores_on_grid
from perceptron_gui.ui.canvas.frame import Frame
from perceptron_gui.ui.canvas.outlines import outlines, smoothed
from perceptron_gui.ui.canvas.projection import Plane
from perceptron_gui.ui.widgets.theme import colors, faded

TINT = 0.1
_CELL = 5  # pixels
_MOST_NODES, _FEWEST_NODES = 30_000, 600
_MOST_WORK = 300_000_000  # beyond it the grid gets coarser


def _nodes(frame: Frame) -> int:
    return min(round(frame.width * frame.height / _CELL**2), _MOST_NODES) + 1


def _grid(classifier: Classifier, plane: Plane, frame: Frame) -> tuple[Floats, Floats]:
    """From left to right, and from top to bottom."""
    nodes = _nodes(frame)
    share = _MOST_WORK / grid_work(classifier, nodes, len(plane.origin))
    nodes = min(nodes, max(round(nodes * share), _FEWEST_NODES))
    cell = math.sqrt(frame.width * frame.height / nodes)
    xs = np.linspace(*frame.x_range, 2 + int(frame.width / cell))
    return xs, np.linspace(*frame.y_range[::-1], 2 + int(frame.height / cell))


class Regions:
    """They are found for one frame, and can be drawn in another until its own are ready."""

    def __init__(
        self, classifier: Classifier, plane: Plane, frame: Frame, start: Start | None = None
    ) -> None:
        self.classifier, self.plane, self.frame = classifier, plane, frame
        self._grid: tuple[Floats, Floats] = (
            start[0]._grid if start else _grid(classifier, plane, frame)
        )
        self._step = np.array([ticks[1] - ticks[0] for ticks in self._grid])
        self._sums: Floats = scores_on_grid(start[1] if start else classifier, plane, *self._grid)
        if start:
            with np.errstate(all="ignore"):  # zoomed far out, a polynomial overflows
                self._sums += start[0]._sums
        b = classifier.b if isinstance(classifier, KernelSum) else 0
        scores = np.clip(self._sums + np.array(b, float).reshape(-1, 1, 1), -1e300, 1e300)
        self._scores = scores = np.where(np.isnan(scores), 0.0, scores)
        if len(scores) == 1:
            self._scores = np.concatenate([np.zeros_like(scores), scores])
            self.winners = rule.is_positive(scores[0], classifier.tie).astype(np.uint8)
        else:
            self.winners = scores.argmax(axis=0).astype(np.uint8)
        paths = outlines(self._scores, self.winners)
        if isinstance(classifier, Votes):  # counts jump, so they place a crossing only to a cell
            paths = list(map(smoothed, paths))
        self.outlines = [frame.corner + self._step * path for path in paths]

    def tint(self, painter: QPainter, frame: Frame) -> None:
        classes = range(len(self._scores))
        opacity = TINT if len(classes) == 2 else 1.5 * TINT  # more hues are harder to tell apart
        inks = [faded(colors().of_class(code), opacity) for code in classes]
        self._fill(painter, frame, self.winners, inks)

    def shade(self, painter: QPainter, frame: Frame, margin: float, ink: QColor) -> None:
        """Where no class leads by more than the margin."""
        self._fill(painter, frame, (self._lead <= margin).view(np.uint8), [QColor(0, 0, 0, 0), ink])

    def outline(self, painter: QPainter, frame: Frame, pen: QPen) -> None:
        painter.setPen(pen)
        for each in self.outlines:
            pixels = np.clip(frame.to_pixels(each), -1e4, 1e4)
            polygon = pg.functions.create_qpolygonf(len(pixels))
            pg.functions.ndarray_from_qpolygonf(polygon)[:] = pixels
            painter.drawPolyline(polygon)

    @cached_property
    def _lead(self) -> Floats:
        second, first = np.partition(self._scores, -2, axis=0)[-2:]
        return first - second

    def _fill(
        self, painter: QPainter, frame: Frame, codes: NDArray[np.uint8], inks: list[QColor]
    ) -> None:
        rows, columns = codes.shape
        pixels = np.array([ink.rgba() for ink in inks], np.uint32)[codes]
        image = QImage(pixels.data, columns, rows, QImage.Format.Format_ARGB32)
        corner = self.frame.corner - self._step / 2
        box = QRectF(frame.to_point(corner), frame.to_point(corner + self._step * (columns, rows)))
        painter.drawImage(box, image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied))


type Start = tuple[Regions, KernelSum]  # those of an earlier kernel sum, and the terms added since


class RegionCache:
    """The regions for each kind of boundary in a picture. With a worker, slow ones come late."""

    def __init__(self) -> None:
        self._worker: Worker | None = None
        self._known: dict[str, Regions] = {}

    def work_on(
        self, worker: Worker, arrived: Callable[[], None], failed: Callable[[InputError], None]
    ) -> None:
        self._worker, self._arrived, self._failed = worker, arrived, failed

    def borrow(self, other: RegionCache) -> None:
        self._known = dict(other._known)

    def of(self, kind: str, classifier: Classifier, plane: Plane, frame: Frame) -> Regions | None:
        near = [each for each in self._known.values() if (each.plane, each.frame) == (plane, frame)]
        if same := next((each for each in near if each.classifier == classifier), None):
            self._known[kind] = same
            return same
        starts = [(each, added) for each in near if (added := growth(each.classifier, classifier))]
        start = min(starts, key=lambda pair: len(pair[1].rows), default=None)
        if start and not start[1].exists:  # the same sum, reached again
            self._known[kind] = again = copy(start[0])
            again.classifier = classifier
            return again
        find = partial(Regions, classifier, plane, frame, start)
        work = grid_work(start[1] if start else classifier, _nodes(frame), len(plane.origin))
        if (
            not self._worker
            and work > QUICK
            and self._has_at_another_size(kind, classifier, plane, frame)
        ):
            return self._known[kind]
        if not self._worker or work <= QUICK:
            self._known[kind] = find()
        elif not self._worker.busy:  # the next paint asks again, and can build on this one
            self._worker.submit(lambda progress: find(), partial(self._arrive, kind), self._failed)
        latest = self._known.get(kind)
        return latest if latest and latest.plane is plane else None

    def _has_at_another_size(
        self, kind: str, classifier: Classifier, plane: Plane, frame: Frame
    ) -> bool:
        known = self._known.get(kind)
        if known is None or (known.classifier, known.plane) != (classifier, plane):
            return False
        return (known.frame.x_range, known.frame.y_range) == (frame.x_range, frame.y_range)

    def _arrive(self, kind: str, regions: Regions) -> None:
        self._known[kind] = regions
        self._arrived()
