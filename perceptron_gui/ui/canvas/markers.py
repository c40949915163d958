"""The marks that stand for single points."""

from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPaintEngine, QPainter, QPen, QPolygonF

from perceptron_gui.learning.points import Floats
from perceptron_gui.ui.widgets.theme import class_corners, colors, faded

_VECTOR_ENGINES = (QPaintEngine.Type.SVG,)


@dataclass(frozen=True)
class Marker:
    shape: int  # that of this class; 0 is a circle
    radius: float
    fill: str | None
    edge: str
    edge_width: float

    def draw(self, painter: QPainter, pixels: Floats) -> None:
        """Draw the marker at each of the places."""
        if painter.paintEngine().type() in _VECTOR_ENGINES:
            for x, y in pixels.tolist():
                self.trace(painter, QPointF(x, y))
            return
        sprite = _sprite(self, round(abs(painter.deviceTransform().m11()), 2))
        half = sprite.deviceIndependentSize().width() / 2
        for x, y in (pixels - half).tolist():
            painter.drawImage(QPointF(x, y), sprite)

    def trace(self, painter: QPainter, centre: QPointF) -> None:
        painter.setPen(QPen(QColor(self.edge), self.edge_width))
        painter.setBrush(QBrush(faded(self.fill, 0.92)) if self.fill else Qt.BrushStyle.NoBrush)
        if corners := class_corners(self.shape):
            painter.drawPolygon(QPolygonF([centre + QPointF(*at) * self.radius for at in corners]))
        else:
            painter.drawEllipse(centre, self.radius, self.radius)


def training_marker(y: int, radius: float) -> Marker:
    return Marker(y, radius, colors().of_class(y), colors().surface, radius / 8)


def held_out_marker(y: int, radius: float) -> Marker:
    return Marker(y, radius * 0.85, colors().surface, colors().of_class(y), radius / 3.2)


def mistake_ring(radius: float) -> Marker:
    return Marker(0, radius * 1.35 + 2, None, colors().mistake, min(radius / 4, 2.0))


def halo(radius: float, updated: bool = True) -> Marker:
    """Behind the point just visited. It is hollow if that called for no update."""
    fill, width = (colors().highlight, 1.5) if updated else (None, 2.5)
    return Marker(0, radius * 1.35 + 7, fill, colors().ink, width)


@lru_cache(maxsize=1024)
def _sprite(marker: Marker, ratio: float) -> QImage:
    side = 2 * int(marker.radius * 1.4 + marker.edge_width + 2)
    image = QImage(
        round(side * ratio), round(side * ratio), QImage.Format.Format_ARGB32_Premultiplied
    )
    image.setDevicePixelRatio(ratio)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        marker.trace(painter, QPointF(side / 2, side / 2))
    return image
