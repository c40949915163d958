"""A dataset's points on the canvas: markers while few are in view, a density when many are."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from perceptron_gui.data.preparation import Dataset
from perceptron_gui.learning.points import Floats, Indices, Problem
from perceptron_gui.learning.snapshot import Snapshot
from perceptron_gui.ui.canvas.density import Density
from perceptron_gui.ui.canvas.frame import Frame, Range, fitted_range
from perceptron_gui.ui.canvas.markers import halo, held_out_marker, mistake_ring, training_marker

FEW_POINTS = 12  # as in an exercise worked on paper
MAX_MARKERS = 1500
_MAX_TEST_MARKERS_ON_DENSITY = 150
_MAX_GROWN_MARKERS = 200
_MAX_GROWN_MARKERS_ON_DENSITY = 20
_BLANK_RANGE = (-1.0, 6.0)
_GRAB_PIXELS = 12
_MAX_HITS = 100


class Hit(NamedTuple):
    """A point under the pointer. `point` counts within its part, and `row` within the table."""

    held_out: bool
    point: int
    row: int
    x: Floats
    y: int


class Cloud:
    """Make it on a worker when the dataset is large: it measures the data and compiles loops."""

    def __init__(self, dataset: Dataset) -> None:
        self.dataset = dataset
        self.ranges = tuple(self._range(axis) for axis in (0, 1))
        self.frame: Frame | None = None
        self.density: Density | None = None
        self.shown: Indices = np.empty(0, np.int64)
        self._shown_test = self.shown
        if len(dataset.train) > MAX_MARKERS:
            Density(dataset.train, Frame(self.ranges[0], self.ranges[1], 8, 8)).image(None)

    def look_through(self, frame: Frame) -> None:
        if frame == self.frame:
            return
        self.frame = frame
        train, test = self.dataset.train, self.dataset.test
        self.shown, self.density = frame.inside(train.x, MAX_MARKERS), None
        most = MAX_MARKERS
        if len(self.shown) > MAX_MARKERS:
            self.density, most = Density(train, frame), _MAX_TEST_MARKERS_ON_DENSITY
            self.shown = self.shown[:0]
        # An even sample, since test rows can be sorted by class.
        stride = 1 + len(test) // (20 * MAX_MARKERS) if self.density else 1
        self._shown_test = _thinned(frame.inside(test.x[::stride], len(test)) * stride, most)

    def radius(self, em: float) -> float:
        """The size of a marker, given the font's height."""
        count = MAX_MARKERS if self.density else len(self.shown) + len(self._shown_test)
        return round(em * float(np.interp(count, [10, 150, 1500], [0.55, 0.38, 0.22])) * 2) / 2

    def draw(self, painter: QPainter, frame: Frame, snapshot: Snapshot | None, em: float) -> None:
        train, test, radius = self.dataset.train, self.dataset.test, self.radius(em)
        if self.density:
            self.density.draw(painter, frame.boundary(snapshot.line) if snapshot else None)
        most = _MAX_GROWN_MARKERS_ON_DENSITY if self.density else _MAX_GROWN_MARKERS
        special = _special_points(snapshot, most) if snapshot else self.shown[:0]
        plain = self.shown[~np.isin(self.shown, special)]
        for y in (1, -1):  # a triangle still shows under a circle at the same spot
            held_out_marker(y, max(radius, 4)).draw(
                painter, _of_class(test, self._shown_test, y, frame)
            )
            training_marker(y, radius).draw(painter, _of_class(train, plain, y, frame))
        if snapshot is None:
            return
        # With w = 0 and b = 0 every point is a mistake, and rings would only hide the data.
        ringed = snapshot.line.exists or snapshot.line.b != 0
        if ringed:
            wrong = plain[snapshot.mistakes_among(plain)]
            mistake_ring(radius).draw(painter, frame.to_pixels(train.x[wrong]))
        sizes = self.sizes(special, snapshot, em)
        for point, size, mistake in zip(
            special, sizes, snapshot.mistakes_among(special), strict=True
        ):
            place = frame.to_pixels(train.x[[point]])
            if snapshot.update and point == snapshot.update.point:
                halo(size).draw(painter, place)
            training_marker(int(train.y[point]), size).draw(painter, place)
            if mistake and ringed:
                mistake_ring(size).draw(painter, place)

    def sizes(self, points: Indices, snapshot: Snapshot | None, em: float) -> list[float]:
        """The radius of each of these markers. In the dual form its area grows with α."""
        radius = max(self.radius(em), 4)
        if snapshot is None or snapshot.counts is None:
            return [radius] * len(points)
        growth = np.sqrt(1 + 4 * snapshot.counts[points] / snapshot.counts.max(initial=5))
        return list(np.round(2 * radius * growth) / 2)

    def nearest(self, frame: Frame, place: QPointF) -> list[Hit]:
        """The point under the pointer, and any others at the same spot."""
        dataset, least, hits = self.dataset, float(_GRAB_PIXELS), list[Hit]()
        for part, index in (
            (dataset.train, dataset.train_index),
            (dataset.test, dataset.test_index),
        ):
            near = frame.around(place, _GRAB_PIXELS).inside(part.x, MAX_MARKERS)
            gaps = np.hypot(*(frame.to_pixels(part.x[near]) - (place.x(), place.y())).T)
            if gaps.min(initial=least) < least:
                least, hits = gaps.min(), []
            for point in near[gaps == least][:_MAX_HITS].tolist():
                row = int(dataset.selected.rows[index[point]])
                hits.append(
                    Hit(part is dataset.test, point, row, part.x[point], int(part.y[point]))
                )
        return hits

    def _range(self, axis: int) -> Range:
        parts = [part.x[:, axis] for part in (self.dataset.train, self.dataset.test) if len(part)]
        if not parts:
            return _BLANK_RANGE
        # Training refuses larger values; the view only has to stay finite.
        ends = np.clip([min(map(np.min, parts)), max(map(np.max, parts))], -1e150, 1e150)
        return fitted_range(float(ends[0]), float(ends[1]), sum(map(len, parts)) <= FEW_POINTS)


def _special_points(snapshot: Snapshot, most: int) -> Indices:
    """Those with the largest α, large before small, and on top the one that caused the update."""
    points = np.empty(0, np.int64)
    if snapshot.counts is not None:
        active = np.flatnonzero(snapshot.counts)
        points = active[np.argsort(-snapshot.counts[active])[:most]]
    if snapshot.update:
        points = np.append(points[points != snapshot.update.point], snapshot.update.point)
    return points


def _thinned(points: Indices, most: int) -> Indices:
    return points[:: 1 + (len(points) - 1) // most] if len(points) > most else points


def _of_class(problem: Problem, points: Indices, y: int, frame: Frame) -> Floats:
    return frame.to_pixels(problem.x[points[problem.y[points] == y]])
