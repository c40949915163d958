"""The mapping between data and pixels.

Everything is drawn in pixels, so data near 1e-9 or 1e12 needs no extreme Qt transforms.
"""

import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF

from perceptron_gui.learning.classifiers.line import Line
from perceptron_gui.learning.points import Floats, Indices

type Range = tuple[float, float]
_CHUNK_ROWS = 32_768


@dataclass(frozen=True)
class Frame:
    x_range: Range
    y_range: Range
    width: float
    height: float

    @property
    def corner(self) -> Floats:
        """The data at pixel (0, 0), top left."""
        return np.array([self.x_range[0], self.y_range[1]])

    @property
    def pixel(self) -> Floats:
        """How the data changes for one pixel right and one down."""
        (left, right), (bottom, top) = self.x_range, self.y_range
        return np.array([(right - left) / self.width, (bottom - top) / self.height])

    def to_pixels(self, points: ArrayLike) -> Floats:
        return (np.asarray(points) - self.corner) / self.pixel

    def to_point(self, point: ArrayLike) -> QPointF:
        return QPointF(*self.to_pixels(point))

    def to_data(self, place: QPointF) -> Floats:
        return self.corner + self.pixel * (place.x(), place.y())

    def around(self, place: QPointF, radius: float) -> Frame:
        """The square of this many pixels on each side of a place."""
        (x, y), (dx, dy) = self.to_data(place), np.abs(self.pixel) * radius
        return Frame((x - dx, x + dx), (y - dy, y + dy), 2 * radius, 2 * radius)

    def inside(self, x: Floats, most: int) -> Indices:
        """The rows of x within the frame. It stops looking once it has more than `most`."""
        (left, right), (bottom, top) = self.x_range, self.y_range
        found, count = [np.empty(0, np.int64)], 0
        for start in range(0, len(x), _CHUNK_ROWS):
            first, second = x[start : start + _CHUNK_ROWS].T
            rows = np.flatnonzero((first >= left) & (first <= right))
            rows = rows[(second[rows] >= bottom) & (second[rows] <= top)]
            found.append(rows + start)
            if (count := count + len(rows)) > most:
                break
        return np.concatenate(found)

    def boundary(self, line: Line) -> Boundary:
        w, b = line.floats()
        across, down = (w * self.pixel).tolist()
        size = math.hypot(across, down) or 1.0
        return Boundary(across / size, down / size, float(w @ self.corner + b) / size, self)


@dataclass(frozen=True)
class Boundary:
    """A line in pixels: across·x + down·y + offset is the signed distance from it."""

    across: float
    down: float
    offset: float
    frame: Frame

    def distance(self, place: QPointF) -> float:
        return self.across * place.x() + self.down * place.y() + self.offset

    def side(self, y: int) -> list[QPointF]:
        """The part of the frame that is classed as y."""
        polygon = []
        for corner, crossing in self._outline():
            if (self.distance(corner) >= 0) == (y > 0):
                polygon.append(corner)
            if crossing is not None:
                polygon.append(crossing)
        return polygon

    def ends(self) -> list[QPointF]:
        """Where the line meets the frame's edge: twice, or not at all."""
        return [crossing for _corner, crossing in self._outline() if crossing is not None]

    def _outline(self) -> list[tuple[QPointF, QPointF | None]]:
        """Each corner, and where the line crosses the edge from there to the next."""
        width, height = self.frame.width, self.frame.height
        corners = [
            (QPointF(x, y), self.across * x + self.down * y + self.offset)
            for x, y in ((0, 0), (width, 0), (width, height), (0, height), (0, 0))
        ]
        return [
            (
                start,
                start + (end - start) * (near / (near - far))
                if (near >= 0) != (far >= 0)
                else None,
            )
            for (start, near), (end, far) in pairwise(corners)
        ]


def fitted_range(low: float, high: float, sparse: bool) -> Range:
    """A range with room around the values. For a sparse few, it takes in 0 when 0 is close."""
    span = high - low or abs(high) / 2 or 1.0
    if sparse and low != high and max(low, -high) <= 0.51 * span:
        low, high = min(low, 0.0), max(high, 0.0)
        return low - 0.16 * (high - low), high + 0.16 * (high - low)
    room = span * (0.12 if low != high else 1)
    return low - room, high + room


def steadied(view: Range, wanted: Range) -> Range:
    """`view`, if it holds all but the edges of `wanted` and is not much larger."""
    span = wanted[1] - wanted[0]
    holds = view[0] <= wanted[0] + span / 16 and wanted[1] - span / 16 <= view[1]
    return view if holds and view[1] - view[0] < 1.5 * span else wanted


def widened(view: tuple[Range, ...], data: tuple[Range, ...], line: Line) -> tuple[Range, ...]:
    """`view`, grown to take in the part of the line that is nearest to the data."""
    low, high = np.transpose(data)
    (w, b), centre, span = line.floats(), (low + high) / 2, high - low
    slope = w * span / np.abs(w * span).max()
    foot = centre - span * slope * (w @ centre + b) / (w * span @ slope)
    room = np.maximum(span, np.abs(foot - centre)) / 5
    low, high = np.transpose(view)
    return tuple(zip(np.minimum(low, foot - room), np.maximum(high, foot + room), strict=True))
