"""The canvas as a picture for export, drawn on a plot of its own that is never shown."""

from copy import copy

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter

from perceptron_gui.i18n import _
from perceptron_gui.learning.walker import Unit
from perceptron_gui.ui.canvas.plot import Plot
from perceptron_gui.ui.canvas.scene import Scene
from perceptron_gui.ui.widgets.figure import Figure
from perceptron_gui.ui.widgets.theme import colors
from perceptron_gui.wording.verdict import describe_line
from perceptron_gui.wording.working import step_title

SIZE = QSize(800, 600)
_FONT_PIXELS = 14
_TITLE_HEIGHT = 36


class OffscreenCanvas(Plot):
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

    @property
    def figure(self) -> Figure:
        return Figure(SIZE, self._draw, _title(self.picture))

    def _draw(self, painter: QPainter) -> None:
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


def _title(scene: Scene) -> str:
    if (snapshot := scene.snapshot) is None:
        return ""
    update = step_title(snapshot) if snapshot.unit != Unit.UPDATE and snapshot.position else ""
    message = _("Best line, update {update:,}") if scene.last else _("Update {update:,}")
    update = update or message.format(update=snapshot.number)
    line = describe_line(
        snapshot.line, snapshot.mistakes, len(snapshot.run.problem), scene.notation
    )
    return f"{update}    {line}"
