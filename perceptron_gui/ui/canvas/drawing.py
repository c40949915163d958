"""Painting a Scene: half-planes at the back, then points, lines and words."""

import math
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QPolygonF

from perceptron_gui.i18n import _
from perceptron_gui.learning.line import Line
from perceptron_gui.learning.snapshot import Snapshot
from perceptron_gui.learning.theory import Theory
from perceptron_gui.notation import label
from perceptron_gui.ui.canvas.cloud import FEW_POINTS, Cloud
from perceptron_gui.ui.canvas.frame import Boundary, Frame
from perceptron_gui.ui.canvas.markers import Marker, halo, training_marker
from perceptron_gui.ui.canvas.scene import Scene, Sketch
from perceptron_gui.ui.widgets.theme import colors, faded
from perceptron_gui.wording.working import symbol

_MAX_HULL_VERTICES = 1000
_ARROWS = "→↘↓↙←↖↑↗"


def line_pen(kind: str, em: float) -> QPen:
    """The pen for each kind of line, shared with the legend."""
    scheme, style = colors(), Qt.PenStyle
    color, width, dashes = {
        "current": (QColor(scheme.ink), 0.2, style.SolidLine),
        "last": (QColor(scheme.muted), 0.11, style.SolidLine),
        "previous": (faded(scheme.ink, 0.3), 0.12, style.DashLine),
        "best": (QColor(scheme.best), 0.13, style.DashLine),
        "leading": (QColor(scheme.best), 0.26, style.SolidLine),
        "widest": (QColor(scheme.margin), 0.13, style.SolidLine),
        "gutter": (faded(scheme.margin, 0.6), 0.07, style.DashLine),
        "sklearn": (QColor(scheme.muted), 0.17, style.DashDotLine),
    }[kind]
    return QPen(color, width * em, dashes, Qt.PenCapStyle.FlatCap)


def line_kinds(scene: Scene, frame: Frame) -> list[tuple[str, Line]]:
    """The lines in view, from back to front."""
    lines = {
        "previous": scene.previous,
        "widest": scene.widest.widest if scene.widest else None,
        "sklearn": scene.sklearn,
        "best": scene.best,
        "last": scene.last,
        "leading" if scene.last else "current": scene.snapshot.line if scene.snapshot else None,
    }
    existing = [(kind, line) for kind, line in lines.items() if line and line.exists]
    return [(kind, line) for kind, line in existing if frame.boundary(line).ends()]


def handles(boundary: Boundary) -> list[QPointF]:
    """The two grips that turn the starting line."""
    ends = boundary.ends()
    return [ends[0] + (ends[1] - ends[0]) * share for share in (0.2, 0.8)] if ends else []


def explanation(snapshot: Snapshot, frame: Frame) -> str:
    """Why no line is to be seen, if none is."""
    line = snapshot.line
    if not line.exists:
        if line.b:
            message = _("w = 0, so there is no line: every point is classed {label}.")
            return message.format(label=label(1 if line.b > 0 else -1))
        return _("w = 0, so there is no line: every score is 0, a mistake.")
    boundary = frame.boundary(line)
    if boundary.ends():
        return ""
    towards = -math.copysign(1, boundary.offset)
    angle = math.atan2(towards * boundary.down, towards * boundary.across)
    arrow = _ARROWS[round(angle / (math.pi / 4)) % 8]
    return f"{arrow} " + _("The line is outside the view.")


class Drawing:
    def __init__(self, painter: QPainter, frame: Frame, font: QFont, em: float) -> None:
        self._painter, self._frame, self._font, self._em = painter, frame, font, em

    def draw(self, cloud: Cloud, scene: Scene, sketch: Sketch) -> None:
        painter, snapshot = self._painter, scene.snapshot
        painter.setFont(self._font)
        tinted = sketch.start_line or (snapshot.line if snapshot else None)
        if tinted and (tinted.exists or tinted.b):
            self._half_planes(tinted)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if scene.hulls:
            self._hulls(scene.hulls)
        if scene.widest:
            self._gutters(scene.widest)
        if snapshot and scene.distances and snapshot.line.exists:
            self._distances(cloud, snapshot)
        cloud.draw(painter, self._frame, snapshot, self._em)
        for kind, line in line_kinds(scene, self._frame):
            self._line(line, kind)
        if snapshot and snapshot.line.exists and not sketch.start_line:
            self._normal(snapshot.line)
        if scene.hulls and scene.hulls.witness:
            self._text(self._frame.to_point(scene.hulls.witness), "✕", bold=True, backed=True)
        self._names(cloud, snapshot)
        self._sketch(sketch, cloud.radius(self._em))
        if snapshot and not sketch.start_line:
            self._caption(explanation(snapshot, self._frame))

    def _half_planes(self, line: Line) -> None:
        self._painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        self._painter.setPen(Qt.PenStyle.NoPen)
        for y in (-1, 1):
            self._painter.setBrush(faded(colors().of_class(y), 0.1))
            self._painter.drawPolygon(QPolygonF(self._frame.boundary(line).side(y)))

    def _line(self, line: Line, kind: str) -> None:
        if ends := self._frame.boundary(line).ends():
            self._painter.setPen(line_pen(kind, self._em))
            self._painter.drawLine(ends[0], ends[1])

    def _normal(self, line: Line) -> None:
        """w's true direction in the data, which looks perpendicular only on equal scales."""
        if not (ends := self._frame.boundary(line).ends()):
            return
        direction = line.floats()[0] / line.norm / self._frame.pixel
        along = QPointF(*(direction / np.hypot(*direction))) * self._em
        sideways = QPointF(-along.y(), along.x())
        # Near an end of the line, away from most points, if the arrow fits there.
        view = QRectF(0, 0, self._frame.width, self._frame.height)
        left, right = sorted(ends[:2], key=lambda end: (end.x(), end.y()))
        feet = [left + (right - left) * share for share in (0.9, 0.1, 0.75, 0.25, 0.5)]
        foot = next((each for each in feet if view.contains(each + along * 5.2)), feet[-1])
        neck, ink = foot + along * 3.2, QColor(colors().ink)
        self._painter.setPen(QPen(ink, self._em * 0.13))
        self._painter.drawLine(foot, neck)
        self._painter.setBrush(ink)
        head = [neck + along * 0.6, neck + sideways * 0.25, neck - sideways * 0.25]
        self._painter.drawPolygon(QPolygonF(head))
        self._text(neck + along * 1.4, "w", bold=True)

    def _hulls(self, theory: Theory) -> None:
        for y, hull in zip((-1, 1), theory.hulls, strict=True):
            vertices = self._frame.to_pixels(hull[:: 1 + len(hull) // _MAX_HULL_VERTICES])
            self._painter.setPen(QPen(QColor(colors().of_class(y)), 1))
            self._painter.setBrush(faded(colors().of_class(y), 0.15))
            self._painter.drawPolygon(QPolygonF([QPointF(*at) for at in vertices.tolist()]))

    def _gutters(self, theory: Theory) -> None:
        if theory.widest and theory.widest_margin:
            shift = theory.widest_margin * theory.widest.norm
            for side in (-1, 1):
                self._line(
                    replace(theory.widest, b=float(theory.widest.b) + side * shift), "gutter"
                )

    def _distances(self, cloud: Cloud, snapshot: Snapshot) -> None:
        points = cloud.dataset.train.x[cloud.shown[snapshot.mistakes_among(cloud.shown)]]
        w, b = snapshot.line.floats()
        feet = points - np.outer((points @ w + b) / snapshot.line.norm, w / snapshot.line.norm)
        ends = np.hstack([self._frame.to_pixels(points), self._frame.to_pixels(feet)])
        self._painter.setPen(QPen(faded(colors().mistake, 0.75), 1))
        self._painter.drawLines([QLineF(*each) for each in ends.tolist()])

    def _names(self, cloud: Cloud, snapshot: Snapshot | None) -> None:
        """Name every point of a tiny dataset, and otherwise the one that caused the update."""
        dataset, points = cloud.dataset, []
        if len(dataset.train) <= FEW_POINTS:
            points = cloud.shown.tolist()
        elif snapshot and snapshot.update:
            points = [snapshot.update.point]
        spots: dict[tuple[float, ...], list[int]] = {}
        for point in points:
            spots.setdefault(tuple(dataset.train.x[point]), []).append(point)
        for place, together in spots.items():
            away = 0.8 * halo(max(cloud.sizes(np.array(together), snapshot, self._em))).radius
            text = " ".join(symbol("x", dataset, point) for point in together)
            width = QFontMetricsF(self._font).horizontalAdvance(text)
            centre = self._frame.to_point(place) + QPointF(
                away + width / 2 + 2, -away - self._em / 2
            )
            self._text(centre, text, bold=True, backed=True)

    def _sketch(self, sketch: Sketch, radius: float) -> None:
        painter, frame = self._painter, self._frame
        if sketch.moved:
            training_marker(sketch.moved[1], radius * 1.4).trace(
                painter, frame.to_point(sketch.moved[0])
            )
        if sketch.start_line and sketch.start_line.exists:
            self._line(sketch.start_line, "current")
            self._normal(sketch.start_line)
            grip = Marker(False, self._em * 0.5, colors().surface, colors().ink, 2)
            for place in handles(frame.boundary(sketch.start_line)):
                grip.trace(painter, place)
        if sketch.probe:
            place = frame.to_point(sketch.probe)
            Marker(False, self._em * 0.75, colors().surface, colors().ink, 2).trace(painter, place)
            self._text(place, "?", bold=True)

    def _text(self, centre: QPointF, text: str, bold: bool = False, backed: bool = False) -> None:
        font = QFont(self._font)
        font.setBold(bold)
        self._painter.setFont(font)
        self._painter.setPen(QColor(colors().ink))
        metrics = QFontMetricsF(font)
        offset = QPointF(-metrics.horizontalAdvance(text), metrics.capHeight()) / 2
        if backed:  # so that a line through it leaves it readable
            box = metrics.tightBoundingRect(text).translated(centre + offset)
            self._painter.fillRect(box.adjusted(-2, -2, 2, 2), faded(colors().surface, 0.7))
        self._painter.drawText(centre + offset, text)

    def _caption(self, text: str) -> None:
        if not text:
            return
        metrics, em = QFontMetricsF(self._font), self._em
        text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, self._frame.width - 2 * em)
        box = QRectF(0, 0, metrics.horizontalAdvance(text) + 1.4 * em, 1.9 * em)
        box.moveCenter(QPointF(self._frame.width / 2, self._frame.height - 1.3 * em))
        self._painter.setPen(QPen(QColor(colors().border), 1))
        self._painter.setBrush(faded(colors().surface, 0.92))
        self._painter.drawRoundedRect(box, em / 2, em / 2)
        self._text(box.center(), text)
