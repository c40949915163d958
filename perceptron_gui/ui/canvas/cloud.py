"""A dataset's points on the canvas: markers while few are in view, a density when many are."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from perceptron_gui.learning.classifiers.line import Line
from perceptron_gui.learning.points import Floats, Indices, Labels
from perceptron_gui.learning.runs.snapshot import Snapshot
from perceptron_gui.ui.canvas.density import Density
from perceptron_gui.ui.canvas.frame import Frame, Range, fitted_range
from perceptron_gui.ui.canvas.markers import halo, held_out_marker, mistake_ring, training_marker
from perceptron_gui.ui.canvas.picture import Picture
from perceptron_gui.ui.canvas.projection import Projection

FEW_POINTS = 12  # as in an exercise worked on paper
MAX_MARKERS = 1500
MAX_MARKERS_ON_DENSITY = 150
_MAX_GROWN_MARKERS = 200
_MAX_GROWN_MARKERS_ON_DENSITY = 20
_BLANK_RANGE = (-1.0, 6.0)
_LEAST_STACK = 6.0
_FEW_NEIGHBOURS = 4
_GRAB_PIXELS = 12
_MAX_HITS = 100


class Hit(NamedTuple):
    """A point under the pointer. `point` counts within its part, and `row` within its table."""

    held_out: bool
    point: int
    row: int
    y: int


class Cloud:
    """Make the first of a large dataset on a worker: it measures the data and compiles loops."""

    def __init__(self, projection: Projection) -> None:
        self.projection, self.dataset = projection, projection.space.dataset
        self.places, self._test_places = projection.layout()
        self.ranges = tuple(self._range(axis) for axis in (0, 1))
        self.frame: Frame | None = None
        self.density: Density | None = None
        self.shown: Indices = np.empty(0, np.int64)
        self._shown_test = self.shown
        # Of the points that share a spot with another class, those of its first class and the rest.
        self._under = self._over = self.shown
        self._em = 1.0
        if len(self.places) > MAX_MARKERS:
            corner, train = Frame(self.ranges[0], self.ranges[1], 8, 8), self.dataset.train
            Density(self.places[:1], train.codes[:1], train.classes, corner).image(None)

    def look_through(self, frame: Frame, em: float) -> None:
        """`em` is the font's height."""
        if (frame, em) == (self.frame, self._em):
            return
        self.frame, self._em = frame, em
        self.shown, self.density = frame.inside(self.places, MAX_MARKERS), None
        most, test, y = MAX_MARKERS, self._test_places, self.dataset.train.codes
        if len(self.shown) > MAX_MARKERS:
            self.density, most = (
                Density(self.places, y, self.dataset.train.classes, frame),
                MAX_MARKERS_ON_DENSITY,
            )
            self.shown = self.shown[:0]
        # An even sample, since test rows can be sorted by class.
        stride = 1 + len(test) // (20 * MAX_MARKERS) if self.density else 1
        self._shown_test = _thinned(frame.inside(test[::stride], len(test)) * stride, most)
        places = self.places[self.shown]
        if self.projection.hides_features:  # rounding can set one spot's points a hair apart
            places = np.rint(frame.to_pixels(places))
        spots, codes = np.unique(places @ (1, 1j), return_inverse=True)[1], y[self.shown]
        first = np.full(len(spots), self.dataset.train.classes, np.int8)
        np.minimum.at(first, spots, codes)
        over = codes > first[spots]
        self._over, self._under = self.shown[over], self.shown[~over & np.isin(spots, spots[over])]

    @property
    def radius(self) -> float:
        count = MAX_MARKERS if self.density else len(self.shown) + len(self._shown_test)
        share = float(np.interp(count, [10, 150, 1500], [0.55, 0.38, 0.22]))
        return round(self._em * share * 2) / 2

    def pixels(self, frame: Frame, points: Indices) -> Floats:
        """Where training points are drawn. Classes that the view puts on one spot part."""
        pixels = frame.to_pixels(self.places[points])
        if parting := self._parting:
            pixels[:, 1] -= parting * (
                1.0 * np.isin(points, self._over) - np.isin(points, self._under)
            )
        return pixels

    @property
    def _parting(self) -> float:
        parts = self.projection.hides_features and not self.projection.strips and len(self._over)
        return 1.3 * self.radius if parts else 0.0

    def draw(self, painter: QPainter, frame: Frame, picture: Picture) -> None:
        snapshot, labels, radius = picture.snapshot, self.dataset.train.codes, self.radius
        if self.density:
            self._draw_density(painter, frame, self.density, picture)
        special = self._special_points(picture)
        plain = self.shown[~np.isin(self.shown, special)]
        if picture.step and len(batch := picture.step.batch):
            if self.density:
                batch = _thinned(batch, MAX_MARKERS_ON_DENSITY)
                plain = batch[~np.isin(batch, special)]
            else:
                batch = self.shown[np.isin(self.shown, batch)]
            halo(radius * 0.7).draw(painter, self.pixels(frame, batch))
        # The visited point's halo goes behind a few neighbours, but a crowd would bury it.
        buried = picture.visited is not None and self._in_a_crowd(frame, picture.visited)
        if not buried:
            self._draw_halo(painter, frame, picture)
        # Where the classes are not parted, a larger triangle shows round the circle.
        enlarged = self._over[:0] if self._parting else self._over
        for code, points in _by_class(labels, enlarged):
            training_marker(code, 1.9 * radius).draw(painter, self.pixels(frame, points))
        # Far more test points than training points would hide those that the run is about.
        painter.setOpacity(0.2 if len(self.dataset.test) > 3 * len(labels) else 1)
        for code, points in _by_class(self.dataset.test.codes, self._shown_test):
            tested = frame.to_pixels(self._test_places[points])
            held_out_marker(code, max(radius, 4)).draw(painter, tested)
        painter.setOpacity(1)
        for code, points in _by_class(labels, plain[~np.isin(plain, enlarged)]):
            training_marker(code, radius).draw(painter, self.pixels(frame, points))
        if snapshot is None:
            return
        # Where one whole side is the mistakes, rings would only hide their classes.
        ringed = picture.marks_mistakes and self.projection.sides_are_classes
        if ringed:
            wrong = plain[picture.mistakes_among(plain)]
            mistake_ring(radius).draw(painter, self.pixels(frame, wrong))
        sizes, places = self.sizes(special, snapshot), self.pixels(frame, special)[:, np.newaxis]
        for point, place, size, mistake in zip(
            special, places, sizes, picture.mistakes_among(special), strict=True
        ):
            if buried and point == picture.visited:
                self._draw_halo(painter, frame, picture)
            training_marker(int(labels[point]), size).draw(painter, place)
            if mistake and ringed:
                mistake_ring(size).draw(painter, place)

    def sizes(self, points: Indices, snapshot: Snapshot | None) -> list[float]:
        """The radius of each of these markers. In the dual form its area grows with α."""
        radius = max(self.radius, 4)
        if snapshot is None or (counts := snapshot.counts) is None:
            return [radius] * len(points)
        growth = np.sqrt(1 + 4 * counts[points] / counts.max(initial=5))
        return list(np.round(2 * radius * growth) / 2)

    def nearest(self, frame: Frame, place: QPointF) -> list[Hit]:
        """The point under the pointer, and any others at the same spot."""
        dataset, least, hits = self.dataset, float(_GRAB_PIXELS), list[Hit]()
        around = frame.around(place, _GRAB_PIXELS + self._parting)
        trained, tested = (around.inside(x, MAX_MARKERS) for x in (self.places, self._test_places))
        for part, row, near, pixels in (
            (dataset.train, dataset.row, trained, self.pixels(frame, trained)),
            (dataset.test, dataset.test_row, tested, frame.to_pixels(self._test_places[tested])),
        ):
            gaps = np.hypot(*(pixels - (place.x(), place.y())).T).round(3)
            if gaps.min(initial=least) < least:
                least, hits = gaps.min(), []
            for point in near[gaps == least][:_MAX_HITS].tolist():
                hits.append(Hit(part is dataset.test, point, row(point), int(part.y[point])))
        return hits

    def _in_a_crowd(self, frame: Frame, point: int) -> bool:
        around = frame.around(frame.to_point(self.places[point]), halo(self.radius).radius)
        return len(around.inside(self.places[self.shown], _FEW_NEIGHBOURS)) > _FEW_NEIGHBOURS

    def _draw_halo(self, painter: QPainter, frame: Frame, picture: Picture) -> None:
        if picture.step and picture.visited is not None:
            point = np.array([picture.visited])
            ring = halo(self.sizes(point, picture.step)[0], picture.updated)
            ring.draw(painter, self.pixels(frame, point))

    def _draw_density(
        self, painter: QPainter, frame: Frame, density: Density, picture: Picture
    ) -> None:
        if picture.snapshot is None:
            density.draw(painter, None)
        elif picture.wrong is None and isinstance(sides := picture.sides, Line):
            density.draw(painter, frame.boundary(self.projection.trace(sides)))
        else:
            density.draw(painter, picture.wrong)

    def _special_points(self, picture: Picture) -> Indices:
        """Those with the largest α, large before small, and on top the one just visited."""
        points = np.empty(0, np.int64)
        if picture.snapshot and (counts := picture.snapshot.counts) is not None:
            most = _MAX_GROWN_MARKERS_ON_DENSITY if self.density else _MAX_GROWN_MARKERS
            active = np.flatnonzero(counts)
            points = active[np.argsort(-counts[active])[:most]]
        if picture.visited is not None:
            points = np.append(points[points != picture.visited], picture.visited)
        return points

    def _range(self, axis: int) -> Range:
        parts = [places[:, axis] for places in (self.places, self._test_places) if len(places)]
        if axis and not self.projection.has_height:
            top = 1.3 * max([_LEAST_STACK, *map(np.max, map(np.abs, parts))])
            return -top, top
        if axis and self.projection.strips:
            return -0.7, len(self.projection.strips) - 0.3
        if not parts:
            return _BLANK_RANGE
        # Training refuses larger values; the view only has to stay finite.
        ends = np.clip([min(map(np.min, parts)), max(map(np.max, parts))], -1e150, 1e150)
        if self.projection.turns_with_line:  # the boundary, at 0, stays in view
            ends = np.array([min(ends[0], 0), max(ends[1], 0)])
        return fitted_range(float(ends[0]), float(ends[1]), sum(map(len, parts)) <= FEW_POINTS)


def _thinned(points: Indices, most: int) -> Indices:
    return points[:: 1 + (len(points) - 1) // most] if len(points) > most else points


def _by_class(codes: Labels, points: Indices) -> list[tuple[int, Indices]]:
    """The last class first: a triangle still shows under a circle at the same spot."""
    theirs = codes[points]
    return [(code, points[theirs == code]) for code in np.unique(theirs)[::-1].tolist()]
