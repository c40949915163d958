"""Many points as a picture of where each class is dense.

Binning is redone only when the view changes. Where a cell's side of the line tells its mistakes,
moving the line costs the same at any size; elsewhere the mistakes are binned too.
"""

from math import ceil

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from perceptron_gui.learning.loops.compiled import Loop
from perceptron_gui.learning.points import Floats, Labels
from perceptron_gui.ui.canvas.frame import Boundary, Frame
from perceptron_gui.ui.widgets.theme import colors

# The points on the wrong side of a boundary, or a flag for each point.
type Mistakes = Boundary | NDArray[np.bool_] | None

_FAINTEST = 0.3
_MISTAKE_INK = 0.45


@Loop
def _bin(x: Floats, y: Labels, corner: Floats, per_cell: Floats, counts: NDArray[np.int32]) -> None:
    rows, columns = counts.shape[0], counts.shape[1]
    left, top, x_gain, y_gain = corner[0], corner[1], 1 / per_cell[0], 1 / per_cell[1]
    for point in range(len(y)):
        column, row = (x[point, 0] - left) * x_gain, (x[point, 1] - top) * y_gain
        if (column >= 0) & (column < columns) & (row >= 0) & (row < rows):
            counts[np.uint32(row), np.uint32(column), np.uint8(y[point])] += 1


@Loop
def _shade(
    counts: NDArray[np.int32],
    totals: NDArray[np.int32],
    mistakes: NDArray[np.int32],
    opacity: Floats,
    inks: Floats,
    side: tuple[float, float, float],
    pixels: NDArray[np.uint8],
) -> None:
    """Mix the classes' inks by their share of each cell. inks[class][is a mistake] is RGB.

    If `mistakes` is empty, they are the points on the wrong `side`.
    """
    for row in range(counts.shape[0]):
        for column in range(counts.shape[1]):
            total = totals[row, column]
            if total == 0:
                continue
            score = side[0] * (column + 0.5) + side[1] * (row + 0.5) + side[2]
            red = green = blue = 0.0
            for code in range(counts.shape[2]):
                count = counts[row, column, code]
                if count == 0:
                    continue
                if len(mistakes):
                    wrong = mistakes[row, column, code]
                else:
                    wrong = count * (score <= 0 if code else score >= 0)
                red += (count - wrong) * inks[code, 0, 0] + wrong * inks[code, 1, 0]
                green += (count - wrong) * inks[code, 0, 1] + wrong * inks[code, 1, 1]
                blue += (count - wrong) * inks[code, 0, 2] + wrong * inks[code, 1, 2]
            alpha = opacity[total if total < len(opacity) else len(opacity) - 1]
            pixels[row, column, 0] = red * alpha / total
            pixels[row, column, 1] = green * alpha / total
            pixels[row, column, 2] = blue * alpha / total
            pixels[row, column, 3] = 255 * alpha


def _rgb(color: str) -> Floats:
    return np.array(list(bytes.fromhex(color.removeprefix("#"))), np.float64)


class Density:
    def __init__(self, places: Floats, y: Labels, classes: int, frame: Frame) -> None:
        """`y` has the classes' numbers, from 0."""
        self._places, self._y, self._classes, self._frame = places, y, classes, frame
        self._cell = 2 if len(y) > 100_000 and classes <= 10 else 3
        self._counts = self._binned(places, y)
        self._totals = (
            np.einsum("ijk->ij", self._counts)
            if classes > 2
            else np.add(*self._counts.transpose(2, 0, 1))
        )
        # Opacity follows the square root of the count: lone points show, and cores stand out.
        most = min(max(int(self._counts.max()), 1), 4096)
        self._opacity = _FAINTEST + (1 - _FAINTEST) * np.sqrt(np.linspace(0, 1, most + 1))

    def _binned(self, places: Floats, y: Labels) -> NDArray[np.int32]:
        frame, cell = self._frame, self._cell
        counts = np.zeros(
            (ceil(frame.height / cell), ceil(frame.width / cell), self._classes), np.int32
        )
        _bin(places, y, frame.corner, frame.pixel * cell, counts)
        return counts

    def image(self, wrong: Mistakes) -> NDArray[np.uint8]:
        """Premultiplied RGBA, with the mistakes in a deeper shade."""
        plain = np.array([_rgb(colors().of_class(y)) for y in range(self._classes)])
        deep = plain if wrong is None else plain + _MISTAKE_INK * (_rgb(colors().ink) - plain)
        side, mistakes = (0.0, 0.0, 0.0), self._counts[:0]
        if isinstance(wrong, Boundary):
            side = (wrong.across * self._cell, wrong.down * self._cell, wrong.offset)
        elif wrong is not None:
            mistakes = self._binned(self._places.compress(wrong, axis=0), self._y[wrong])
        pixels = np.zeros((*self._counts.shape[:2], 4), np.uint8)
        _shade(
            self._counts,
            self._totals,
            mistakes,
            self._opacity,
            np.stack([plain, deep], 1),
            side,
            pixels,
        )
        return pixels

    def draw(self, painter: QPainter, wrong: Mistakes) -> None:
        pixels = self.image(wrong)
        rows, columns = pixels.shape[:2]
        image = QImage(pixels.data, columns, rows, QImage.Format.Format_RGBA8888_Premultiplied)
        native = image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
        painter.drawImage(QRectF(0, 0, columns * self._cell, rows * self._cell), native)
