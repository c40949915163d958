"""A picture for export, as pixels or as SVG."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np
from PySide6.QtCore import QBuffer, QByteArray, QIODevice, QPoint, QPointF, QRect, QSize
from PySide6.QtGui import QColor, QImage, QPainter, QRegion, QTransform
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication, QWidget

from perceptron_gui.files.animation import Pixels
from perceptron_gui.ui.widgets.theme import Colors, colors, drawn_in

SHARPNESS = 2  # of an exported picture, in pixels to one on the screen
_GAP = 8
# Qt passes these on from a user's labels, and no XML reader takes them.
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# Qt leaves the last clip on an axis's lines, which would hide its tick marks.
_CLIP_ON_AXIS = re.compile(r' clip-path="[^"]*"(?=><g [^>]*>\s*<polyline [^>]*non-scaling-stroke)')
_GROUP = re.compile(r'<g [^>]*transform="matrix\(([^)]*)\)".*?</g>', re.DOTALL)
_UNSCALED_STROKE = re.compile(
    r'(<(?:path|polyline) [^>]*)vector-effect="non-scaling-stroke"([^>]*>)'
)
_POINT = re.compile(r"(-?[\d.]+(?:e[-+]\d+)?),(-?[\d.]+(?:e[-+]\d+)?)")


class Illustrated(QWidget):
    """A tab that has a picture of its own to export."""

    def picture_parts(self) -> Sequence[QWidget]:
        """From top to bottom; none while there is nothing to see."""
        raise NotImplementedError


@dataclass(frozen=True)
class Figure:
    size: QSize
    draw: Callable[[QPainter], None]
    description: str = ""
    clipped: bool = True
    scheme: Colors = field(default_factory=colors)

    @classmethod
    def stacked(cls, parts: Sequence[QWidget]) -> Self:
        """The widgets as they are on the screen, one above another."""
        width = max(part.width() for part in parts) + 2 * _GAP
        height = sum(part.height() + _GAP for part in parts) + _GAP

        def draw(painter: QPainter) -> None:
            top = _GAP
            for part in parts:
                corner = QPoint((width - part.width()) // 2, top)
                # Not part.render, which a graphics view takes in another sense.
                QWidget.render(part, painter, corner, QRegion(), QWidget.RenderFlag.DrawChildren)
                top += part.height() + _GAP

        # In SVG, Qt puts a widget's clip in the wrong place. These parts need none.
        return cls(QSize(width, height), draw, clipped=False)

    def image(self, sharpness: float = 1) -> QImage:
        image = QImage(self.size * sharpness, QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            painter.scale(sharpness, sharpness)
            self._paint(painter)
        return image

    def svg(self) -> bytes:
        buffer, version = QBuffer(), QSvgGenerator.SvgVersion
        generator = QSvgGenerator(version.Svg11 if self.clipped else version.SvgTiny12)
        generator.setOutputDevice(buffer)
        generator.setSize(self.size)
        generator.setResolution(round(QApplication.primaryScreen().logicalDotsPerInchY()))
        generator.setViewBox(QRect(QPoint(), self.size))
        generator.setTitle("Perceptron Lab")
        generator.setDescription(self.description)
        with QPainter(generator) as painter:
            self._paint(painter)
        text = _NOT_XML.sub(" ", bytes(buffer.data().data()).decode())
        return _GROUP.sub(_with_strokes_in_pixels, _CLIP_ON_AXIS.sub("", text)).encode()

    def _paint(self, painter: QPainter) -> None:
        painter.fillRect(QRect(QPoint(), self.size), QColor(self.scheme.surface))
        with drawn_in(self.scheme):
            self.draw(painter)


def _with_strokes_in_pixels(group: re.Match[str]) -> str:
    """Many SVG readers scale a plot's thin pens with its data, so the points are scaled instead."""
    matrix = QTransform(*map(float, group[1].split(",")))
    back = matrix.inverted()[0]
    undo = (back.m11(), back.m12(), back.m21(), back.m22(), back.dx(), back.dy())

    def moved(point: re.Match[str]) -> str:
        place = matrix.map(QPointF(float(point[1]), float(point[2])))
        return f"{place.x():.2f},{place.y():.2f}"

    return _UNSCALED_STROKE.sub(
        lambda shape: f'{shape[1]}transform="matrix{undo}"{_POINT.sub(moved, shape[2])}', group[0]
    )


def rgb(image: QImage) -> Pixels:
    packed = image.convertToFormat(QImage.Format.Format_RGBX8888)
    return (
        np.frombuffer(packed.constBits(), np.uint8).reshape(image.height(), -1, 4)[..., :3].copy()
    )


def png(image: QImage) -> bytes:
    data = QByteArray()
    buffer = QBuffer(data)
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(data.data())
