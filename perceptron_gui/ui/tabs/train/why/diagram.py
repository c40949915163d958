"""What the diagrams share: the step that they show, their type, arrows, keys and hover notes."""

import math
from collections.abc import Sequence
from typing import cast

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QHelpEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QToolTip, QWidget

from perceptron_gui.data.preparation import Dataset
from perceptron_gui.i18n import _
from perceptron_gui.learning.points import Floats
from perceptron_gui.learning.runs.snapshot import Snapshot
from perceptron_gui.notation import number
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.canvas.frame import Frame
from perceptron_gui.ui.widgets import em, scaled_font, tooltip
from perceptron_gui.ui.widgets.plots import round_stride
from perceptron_gui.ui.widgets.theme import colors, faded
from perceptron_gui.wording.books import Notation

type Color = str | QColor
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
_ROUND = Qt.PenCapStyle.RoundCap


class Diagram(QWidget):
    """Sizes are in ems, and the em follows the widget, so it fills a laptop or a projector."""

    step: Snapshot
    dataset: Dataset
    notation: Notation
    painter: QPainter

    def __init__(self, workspace: Workspace, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMouseTracking(True)
        self.workspace = workspace
        self.hovered: int | None = None  # the training point under the pointer, here or elsewhere
        self.ready = False
        self.em = em(self)
        self._excuse = ""
        self._notes: list[tuple[QRectF, str]] = []

    def why_not(self) -> str:
        """Why it cannot show this step, if it cannot."""
        if self.notation.kernel:
            return _("A kernel has no w to draw. Choose the plain perceptron under Algorithm.")
        return ""

    def caption(self) -> str:
        raise NotImplementedError

    def draw(self) -> None:
        raise NotImplementedError

    def follow(self) -> str:
        """Take up the playhead's step. Returns the caption."""
        step, dataset = self.workspace.playback.snapshot, self.workspace.dataset.value
        self.ready, self._excuse = False, ""
        if step and dataset and step.run.problem is dataset.train:
            self.step, self.dataset = step, dataset
            self.notation = Notation.of_run(self.workspace.experiment.book, step.run, dataset)
            self._excuse = self.why_not()
            self.ready = not self._excuse
        self.setAccessibleDescription(self._excuse)
        self.update()
        return self.caption() if self.ready else ""

    def paintEvent(self, event: QPaintEvent) -> None:
        self._notes, usual = [], em(self)
        size = round(10 * min(self.width() / 24, self.height() / 21) / usual) / 10
        size = min(max(size, 0.75 if self.workspace.preferences.presenting else 0.9), 1.5)
        self.em = usual * size
        with QPainter(self) as self.painter:
            self.painter.fillRect(self.rect(), QColor(colors().surface))
            self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.painter.setFont(scaled_font(self.font(), size))
            if self.ready:
                self.draw()
            else:
                self.painter.setPen(QColor(colors().muted))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                self.painter.drawText(self.rect().adjusted(20, 0, -20, 0), flags, self._excuse)

    def note_at(self, place: QPointF) -> str:
        return next((note for box, note in reversed(self._notes) if box.contains(place)), "")

    def event(self, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ToolTip:
            return super().event(event)
        asked = cast(QHelpEvent, event)
        QToolTip.showText(asked.globalPos(), tooltip(self.note_at(QPointF(asked.pos()))), self)
        return True

    def pen(self, color: Color, width: float, dashed: bool = False) -> None:
        style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
        self.painter.setPen(
            QPen(QColor(color), width * self.em, style, _ROUND, Qt.PenJoinStyle.RoundJoin)
        )

    def width_of(self, text: str) -> float:
        return QFontMetricsF(self.painter.font()).horizontalAdvance(text)

    def write(
        self,
        place: QPointF,
        text: str,
        color: Color = "",
        note: str = "",
        align: float = CENTRE,
        backed: bool = True,
    ) -> QRectF:
        """It is kept within the widget. `note` explains it on hover."""
        metrics = QFontMetricsF(self.painter.font())
        text = metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, self.width() - 8)
        width, height = metrics.horizontalAdvance(text) + 4, 1.25 * self.em
        left = min(max(place.x() - align * width, 2), self.width() - width - 2)
        top = min(max(place.y() - height / 2, 0), self.height() - height)
        box = QRectF(left, top, width, height)
        if backed:
            self.painter.fillRect(box, faded(colors().surface, 0.82))
        self.painter.setPen(QColor(color or colors().ink))
        self.painter.drawText(QPointF(left + 2, box.center().y() + metrics.capHeight() / 2), text)
        self.explain(box, note)
        return box

    def explain(self, box: QRectF, note: str) -> None:
        if note:
            self._notes.append((box, note))

    def disc(self, centre: QPointF, radius: float, fill: Color, edge: Color) -> None:
        self.pen(edge, 0.11)
        self.painter.setBrush(QColor(fill))
        self.painter.drawEllipse(centre, radius * self.em, radius * self.em)

    def arrow(self, tail: QPointF, tip: QPointF, color: Color, width: float) -> None:
        if (length := math.hypot((tip - tail).x(), (tip - tail).y())) < 1:
            return
        along = (tip - tail) * (min((0.4 + 2.2 * width) * self.em, 0.8 * length) / length)
        sideways = QPointF(-along.y(), along.x()) * 0.4
        self.pen(color, width)
        self.painter.drawLine(tail, tip - along)
        self.fill([tip, tip - along + sideways, tip - along - sideways], color)

    def fill(self, corners: Sequence[QPointF], color: Color) -> None:
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(QColor(color))
        self.painter.drawPolygon(QPolygonF(corners))

    def key(self, rows: Sequence[tuple[Color, bool, str, str]]) -> float:
        """Rows of colour, dashes, text and note, from the top. Returns the height taken."""
        for place, (color, dashed, text, note) in enumerate(rows):
            y = (0.95 + 1.3 * place) * self.em
            self.pen(color, 0.14 if dashed else 0.24, dashed)
            self.painter.drawLine(QPointF(0.7 * self.em, y), QPointF(2.1 * self.em, y))
            self.write(QPointF(2.5 * self.em, y), text, note=note, align=LEFT)
        return (0.6 + 1.3 * len(rows)) * self.em

    def frame_around(self, places: Floats, room: float, top: float = 0) -> Frame:
        """Of the whole widget, on equal scales, with these places `room` ems from its edges."""
        low, high = places.min(axis=0), places.max(axis=0)
        size = np.array([self.width(), self.height()], float)
        inner = np.maximum(size - (0, top) - 2 * room * self.em, size / 4)
        pixel = float(((high - low) / inner).max()) or 2 / inner.min()
        (x, y), (dx, dy) = (low + high) / 2 + (0, pixel * top / 2), pixel * size / 2
        return Frame((x - dx, x + dx), (y - dy, y + dy), *size)

    def axes(self, frame: Frame, names: Sequence[str], top: float = 0) -> None:
        """Through the origin, or along the edge that is nearest to it, over a faint grid."""
        scheme, origin, gap = colors(), frame.to_point((0, 0)), self.em
        x = min(max(origin.x(), 1), frame.width - 1)
        y = min(max(origin.y(), top + 1), frame.height - 1)
        stride = round_stride(3.5 * gap * frame.pixel[0])
        below = QPointF(0, 0.8 * gap * (1 if y < frame.height - 1.5 * gap else -1))
        beside = LEFT if x < 3 * gap else RIGHT
        for axis, (low, high) in enumerate((frame.x_range, frame.y_range)):
            for count in range(math.ceil(low / stride), math.floor(high / stride) + 1):
                at, text = frame.to_point((count * stride,) * 2), number(count * stride, 6)
                self.pen(faded(scheme.border, 0.4), 0.06)
                if not axis:
                    self.painter.drawLine(QPointF(at.x(), top), QPointF(at.x(), frame.height))
                    if count and gap < at.x() < frame.width - 1.5 * gap:
                        self.write(QPointF(at.x(), y) + below, text, scheme.muted, backed=False)
                elif at.y() > top:
                    self.painter.drawLine(QPointF(0, at.y()), QPointF(frame.width, at.y()))
                    if count and top + gap < at.y() < frame.height - gap:
                        self.write(QPointF(x, at.y()), text, scheme.muted, "", beside, False)
        self.pen(scheme.muted, 0.07)
        self.painter.drawLine(QPointF(0, y), QPointF(frame.width, y))
        self.painter.drawLine(QPointF(x, top), QPointF(x, frame.height))
        note = _("Each axis is one of the weights.")
        self.write(QPointF(frame.width, y) - below, names[0], note=note)
        self.write(QPointF(x + 2, top + 0.7 * gap), names[1], note=note, align=1 - beside)


def points_of(pixels: Floats) -> list[QPointF]:
    return [QPointF(x, y) for x, y in pixels.tolist()]
