"""Many points as a picture of where each class is dense.

Binning is redone only when the view changes; moving the line costs the same at any size.
"""

import math

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from perceptron_gui.learning.compiled import Loop
from perceptron_gui.learning.points import Floats, Labels, Problem
from perceptron_gui.ui.canvas.frame import Boundary, Frame
from perceptron_gui.ui.widgets.theme import colors

_FAINTEST = 0.3
_MISTAKE_INK = 0.45


@Loop
def _bin(x: Floats, y: Labels, corner: Floats, per_cell: Floats, counts: NDArray[np.int32]) -> None:
    rows, columns = counts.shape[0], counts.shape[1]
    left, top, x_gain, y_gain = corner[0], corner[1], 1 / per_cell[0], 1 / per_cell[1]
    for point in range(len(y)):
        column, row = (x[point, 0] - left) * x_gain, (x[point, 1] - top) * y_gain
        if (column >= 0) & (column < columns) & (row >= 0) & (row < rows):
            counts[np.uint32(row), np.uint32(column), np.uint8(y[point] > 0)] += 1


@Loop
def _shade(
    counts: NDArray[np.int32],
    opacity: Floats,
    inks: Floats,
    side: tuple[float, float, float],
    pixels: NDArray[np.uint8],
) -> None:
    """Mix the classes' inks by their share of each cell. inks[class][is a mistake] is RGB."""
    for row in range(counts.shape[0]):
        for column in range(counts.shape[1]):
            positives = counts[row, column, 1]
            total = counts[row, column, 0] + positives
            if total == 0:
                continue
            score = side[0] * (column + 0.5) + side[1] * (row + 0.5) + side[2]
            alpha = opacity[total if total < len(opacity) else len(opacity) - 1]
            share = positives / total
            for channel in range(3):
                negative = inks[0, np.uint8(score >= 0), channel]
                positive = inks[1, np.uint8(score <= 0), channel]
                pixels[row, column, channel] = alpha * (negative + share * (positive - negative))
            pixels[row, column, 3] = 255 * alpha


def _rgb(color: str) -> Floats:
    return np.array(list(bytes.fromhex(color.removeprefix("#"))), np.float64)


class Density:
    def __init__(self, problem: Problem, frame: Frame) -> None:
        self._cell = 2 if len(problem) > 100_000 else 3
        shape = (math.ceil(frame.height / self._cell), math.ceil(frame.width / self._cell), 2)
        self._counts = np.zeros(shape, np.int32)
        _bin(problem.x, problem.y, frame.corner, frame.pixel * self._cell, self._counts)
        # Opacity follows the square root of the count: lone points show, and cores stand out.
        most = min(max(int(self._counts.max()), 1), 4096)
        self._opacity = _FAINTEST + (1 - _FAINTEST) * np.sqrt(np.linspace(0, 1, most + 1))

    def image(self, boundary: Boundary | None) -> NDArray[np.uint8]:
        """Premultiplied RGBA. Points on the wrong side of the boundary are a deeper shade."""
        ink = _rgb(colors().ink)
        plain = np.array([_rgb(colors().of_class(y)) for y in (-1, 1)])
        side, mistaken = (0.0, 0.0, 0.0), plain
        if boundary:
            side = (boundary.across * self._cell, boundary.down * self._cell, boundary.offset)
            mistaken = plain + _MISTAKE_INK * (ink - plain)
        pixels = np.zeros((*self._counts.shape[:2], 4), np.uint8)
        _shade(self._counts, self._opacity, np.stack([plain, mistaken], axis=1), side, pixels)
        return pixels

    def draw(self, painter: QPainter, boundary: Boundary | None) -> None:
        pixels = self.image(boundary)
        rows, columns = pixels.shape[:2]
        image = QImage(pixels.data, columns, rows, QImage.Format.Format_RGBA8888_Premultiplied)
        native = image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
        painter.drawImage(QRectF(0, 0, columns * self._cell, rows * self._cell), native)
