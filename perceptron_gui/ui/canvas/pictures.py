"""The canvas as a picture for export, drawn on a plot of its own that is never shown."""

from copy import copy

import numpy as np
from PySide6.QtCore import QBuffer, QByteArray, QIODevice, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QImage, QPainter
from PySide6.QtSvg import QSvgGenerator

from perceptron_gui.analysis.verdict import describe_line
from perceptron_gui.files.animation import Frame
from perceptron_gui.i18n import _
from perceptron_gui.ui.canvas.plot import Plot
from perceptron_gui.ui.canvas.scene import Scene
from perceptron_gui.ui.theme import colors

SIZE = QSize(800, 600)
_FONT_PIXELS = 14
_TITLE_HEIGHT = 36


class Photographer(Plot):
    """Keeps the points and the view that the canvas had, whatever the window does next."""

    def __init__(self, canvas: Plot) -> None:
        font = QFont(canvas.font())
        font.setPixelSize(_FONT_PIXELS)
        super().__init__(font)
        self.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.resize(SIZE.width(), SIZE.height() - _TITLE_HEIGHT)
        self.show_cloud(copy(canvas.cloud))
        self.show_scene(canvas.picture)
        self.set_equal_scales(canvas.equal_scales)
        self.copy_view(canvas)
        self.show()
        # The axes learn how wide their numbers are by being drawn once.
        self.grab()
        self.centralWidget.layout.activate()

    def image(self, sharpness: float = 1) -> QImage:
        image = QImage(SIZE * sharpness, QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            painter.scale(sharpness, sharpness)
            self._draw(painter)
        return image

    def svg(self) -> bytes:
        buffer, generator = QBuffer(), QSvgGenerator()
        generator.setOutputDevice(buffer)
        generator.setSize(SIZE)
        generator.setResolution(self.logicalDpiY())
        generator.setViewBox(QRect(0, 0, SIZE.width(), SIZE.height()))
        generator.setTitle("Perceptron Lab")
        generator.setDescription(_title(self.picture))
        with QPainter(generator) as painter:
            self._draw(painter)
        return bytes(buffer.data().data())

    def _draw(self, painter: QPainter) -> None:
        painter.fillRect(QRect(0, 0, SIZE.width(), SIZE.height()), QColor(colors().surface))
        font = QFont(self.font())
        font.setBold(True)
        title = QFontMetrics(font).elidedText(
            _title(self.picture), Qt.TextElideMode.ElideRight, SIZE.width()
        )
        painter.setFont(font)
        painter.setPen(QColor(colors().ink))
        painter.drawText(
            QRect(0, 4, SIZE.width(), _TITLE_HEIGHT), Qt.AlignmentFlag.AlignCenter, title
        )
        source = QRectF(self.rect())
        self.scene().render(painter, source.translated(0, _TITLE_HEIGHT), source)


def rgb(image: QImage) -> Frame:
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


def _title(scene: Scene) -> str:
    if (snapshot := scene.snapshot) is None:
        return ""
    update = (_("Best line, update {update:,}") if scene.last else _("Update {update:,}")).format(
        update=snapshot.number
    )
    line = describe_line(snapshot.line, snapshot.mistakes, len(snapshot.history.problem))
    return f"{update}    {line}"
