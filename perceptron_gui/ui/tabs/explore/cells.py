"""Painting what is inside one cell of the scatter matrix."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from perceptron_gui.analysis.pairs import Matrix, Variable
from perceptron_gui.ui.canvas.markers import training_marker
from perceptron_gui.ui.widgets.theme import colors, faded

# A lone point stays visible beside a bin of thousands.
_FAINTEST = 0.22


def paint_scatter(
    painter: QPainter, area: QRectF, matrix: Matrix, x: Variable, y: Variable
) -> None:
    """Markers for a few rows, and a picture of their density for many."""
    if x.places is None or y.places is None:
        counts = matrix.counts[min(x.column, y.column), max(x.column, y.column)]
        upright = counts.transpose(0, 2, 1) if x.column < y.column else counts
        painter.drawImage(area, density_image(upright[:, ::-1]))
        return
    radius = round(min(9, max(5, area.width() / 20))) / 2.4
    across, down = area.left() + x.places * area.width(), area.bottom() - y.places * area.height()
    for code in range(matrix.classes):
        shown = (matrix.codes == code) & ~np.isnan(across + down)
        training_marker(code, radius).draw(painter, np.column_stack([across, down])[shown])


def density_image(counts: NDArray[np.int64]) -> QImage:
    """From [class, row, column]. Each class is measured against its own densest bin."""
    strength = np.sqrt(counts / np.maximum(counts.max(axis=(1, 2), keepdims=True), 1))
    # A mix of many colours is grey, so among several the densest class has most of the say.
    say = strength ** (1 if len(counts) == 2 else 4)
    inks = np.array([QColor(colors().of_class(code)).getRgb() for code in range(len(counts))])
    pixels = np.einsum("kij,kc->ijc", say / np.maximum(say.sum(axis=0), 1e-300), inks).round()
    densest = strength.max(axis=0)
    pixels[..., 3] = 255 * (densest > 0) * (_FAINTEST + (1 - _FAINTEST) * densest)
    data = pixels.astype(np.uint8).tobytes()
    return QImage(data, counts.shape[2], counts.shape[1], QImage.Format.Format_RGBA8888).copy()


def paint_profile(painter: QPainter, area: QRectF, variable: Variable) -> None:
    """Each class's histogram, as shares of the class."""
    shares = variable.profile / np.maximum(variable.profile.sum(axis=1, keepdims=True), 1)
    heights = shares * (area.height() / (shares.max() or 1))
    edges = np.linspace(area.left(), area.right(), shares.shape[1] + 1).round().tolist()
    for code, bars in enumerate(heights.tolist()):
        color = faded(colors().of_class(code), 0.6)
        for left, right, height in zip(edges, edges[1:], bars, strict=False):
            painter.fillRect(QRectF(left, area.bottom() - height, right - left, height), color)
