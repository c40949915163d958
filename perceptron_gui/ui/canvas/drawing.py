"""Painting a Picture: the classes' regions at the back, then points, lines and words."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QPolygonF

from perceptron_gui.i18n import _
from perceptron_gui.learning.classifiers.classifier import Classifier
from perceptron_gui.learning.classifiers.line import Line
from perceptron_gui.learning.points import Floats
from perceptron_gui.learning.theory.separability import Theory
from perceptron_gui.notation import number
from perceptron_gui.state.pins import LETTERS
from perceptron_gui.ui.canvas.boundaries import (
    explanation,
    handles,
    leading_kind,
    line_kinds,
    line_pen,
    own_lines,
)
from perceptron_gui.ui.canvas.cloud import FEW_POINTS, Cloud
from perceptron_gui.ui.canvas.frame import Frame
from perceptron_gui.ui.canvas.markers import Marker, halo, training_marker
from perceptron_gui.ui.canvas.picture import FEW_CLASSES, Picture, Sketch
from perceptron_gui.ui.canvas.regions import TINT, RegionCache, Regions
from perceptron_gui.ui.widgets import scaled_font
from perceptron_gui.ui.widgets.theme import colors, faded

_MAX_HULL_VERTICES = 1000


class Drawing:
    def __init__(
        self,
        painter: QPainter,
        frame: Frame,
        font: QFont,
        em: float,
        cloud: Cloud,
        picture: Picture,
        region_cache: RegionCache,
    ) -> None:
        self._painter, self._frame, self._font, self._em = painter, frame, font, em
        self._cloud, self._picture, self._trace = cloud, picture, cloud.projection.trace
        self._region_cache = region_cache

    def draw(self, sketch: Sketch) -> None:
        painter, picture, projection = self._painter, self._picture, self._cloud.projection
        snapshot = picture.snapshot
        painter.setFont(self._font)
        flat: Classifier | None = sketch.start_line
        if flat is None and snapshot and (picture.line or picture.classifier.exists):
            flat = projection.flattened(picture.sides)
        kinds = line_kinds(picture, projection, self._frame)
        for kind, each in kinds:  # the previous one first, while the cache has it as the current
            if not isinstance(each, Line):
                self._regions(each, kind)
        line, regions = flat if isinstance(flat, Line) else None, None
        if line and (line.exists or line.b) and not picture.concealed:
            self._half_planes(line)
        elif flat and not line and (regions := self._regions(flat, leading_kind(picture))):
            if not picture.concealed:
                regions.tint(painter, self._frame)
            if picture.margin:
                regions.shade(
                    painter, self._frame, picture.margin, line_pen("band", self._em).color()
                )
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if not projection.has_height:
            self._line(Line((0.0, 1.0), 0.0), "last")
        if line and picture.margin and not sketch.start_line:
            self._band(self._trace(picture.line) if picture.line else line, picture.margin)
        if picture.hulls:
            self._hulls(picture.hulls)
        if picture.widest:
            self._gutters(picture.widest)
        if picture.line and picture.distances and picture.line.exists:
            self._distances(self._trace(picture.line))
        for code, own in enumerate(own_lines(picture, projection)):
            self._line(own, "own", colors().of_class(code))
        self._cloud.draw(painter, self._frame, picture)
        for kind, each in kinds:
            self._line(each, kind)
        if line and line.exists and (picture.line or sketch.start_line):
            self._normal(line)
            if not projection.has_height:
                self._threshold(line)
        if picture.hulls and picture.hulls.witness:
            self._text(self._frame.to_point(picture.hulls.witness), "✕", bold=True, backed=True)
        for kind, each in kinds:
            if kind in LETTERS:
                self._letter(each, kind)
        self._names()
        self._sketch(sketch)
        if snapshot and not sketch.start_line:
            caveat = projection.caveat if picture.classifier.exists else ""
            absence, taken = explanation(picture, projection, self._frame), QRectF()
            if regions and not regions.outlines and not picture.concealed:
                absence = _("One class takes the whole view: no boundary crosses it.")
            for caption in filter(None, (caveat, absence)):
                taken = self._caption(caption, taken)

    def _half_planes(self, line: Line) -> None:
        self._painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        self._painter.setPen(Qt.PenStyle.NoPen)
        for y in (-1, 1):
            if self._cloud.projection.sides_are_classes:
                self._painter.setBrush(faded(colors().of_class(y), TINT))
            else:
                self._painter.setBrush(faded(colors().mistake, TINT / 2 * (y < 0)))
            self._painter.drawPolygon(QPolygonF(self._frame.boundary(line).side(y)))

    def _band(self, line: Line, margin: float) -> None:
        """Where the score is within the margin of 0."""
        above, below = (
            QPolygonF(self._frame.boundary(Line(line.w, float(line.b) + y * margin)).side(y))
            for y in (1, -1)
        )
        self._painter.setPen(Qt.PenStyle.NoPen)
        self._painter.setBrush(line_pen("band", self._em).color())
        self._painter.drawPolygon(above.intersected(below))

    def _threshold(self, line: Line) -> None:
        """The value at which the class changes, on a number line."""
        if ends := self._frame.boundary(line).ends():
            text = f"{self._picture.notation.input} = {number(-line.b / line.w[0])}"
            room = QFontMetricsF(self._font).horizontalAdvance(text) / 2 + self._em
            side = 1 if ends[0].x() < self._frame.width / 2 else -1
            self._text(QPointF(ends[0].x() + side * room, self._em), text, bold=True, backed=True)

    def _regions(self, flat: Classifier, kind: str) -> Regions | None:
        return self._region_cache.of(kind, flat, self._cloud.projection.plane, self._frame)

    def _line(self, flat: Classifier, kind: str, color: str = "") -> None:
        pen = line_pen(kind, self._em)
        if color:
            pen.setColor(QColor(color))
        if not isinstance(flat, Line):
            if self._cloud.dataset.train.classes > FEW_CLASSES:
                pen.setWidthF(pen.widthF() / 2)
            if regions := self._regions(flat, kind):
                regions.outline(self._painter, self._frame, pen)
        elif ends := self._frame.boundary(flat).ends():
            self._painter.setPen(pen)
            self._painter.drawLine(ends[0], ends[1])

    def _letter(self, flat: Classifier, name: str) -> None:
        """Each pinned run has its own place along its boundary, so that letters do not collide."""
        share = 0.06 + 0.07 * LETTERS.index(name)
        if isinstance(flat, Line):
            left, right = sorted(self._frame.boundary(flat).ends()[:2], key=QPointF.x)
            place = left + (right - left) * share
        elif (regions := self._regions(flat, name)) and regions.outlines:
            path = max(regions.outlines, key=len)
            place = self._frame.to_point(path[int(len(path) * share)])
        else:
            return
        self._painter.setPen(QPen(QColor(colors().of_pin(LETTERS.index(name))), 2))
        self._painter.setBrush(QColor(colors().surface))
        self._painter.drawEllipse(place, 0.7 * self._em, 0.7 * self._em)
        self._text(place, name, bold=True)

    def _normal(self, line: Line) -> None:
        """At a right angle on any scales: stretching an axis shrinks its weight alike."""
        if not (ends := self._frame.boundary(line).ends()):
            return
        direction = line.floats()[0] / line.norm * self._frame.pixel
        along = QPointF(*(direction / np.hypot(*direction))) * self._em
        sideways = QPointF(-along.y(), along.x())
        # Near an end of the line, away from most points, if the arrow fits there.
        edge = 0.7 * self._em
        view = QRectF(edge, edge, self._frame.width - 2 * edge, self._frame.height - 2 * edge)
        left, right = sorted(ends[:2], key=lambda end: (end.x(), end.y()))
        feet = [left + (right - left) * share for share in (0.9, 0.1, 0.75, 0.25, 0.5)]
        marks = self._marks()

        def is_crowded(place: QPointF, ems: float) -> bool:
            return bool((np.hypot(*(marks - (place.x(), place.y())).T) < ems * self._em).any())

        feet.sort(key=lambda foot: is_crowded(foot + along * 2.4, 3))
        arrows = [(foot, foot + along * length) for length in (3.2, 1.6, 0.4) for foot in feet]
        arrows += [(foot - along * 4.5, foot - along * 2.2) for foot in feet]  # behind the line
        arrows = [each for each in arrows if view.contains(each[1] + along * 1.4)] or arrows[-1:]
        if len(self._cloud.places) <= FEW_POINTS:  # a name must not cover the arrow's letter
            arrows.sort(key=lambda arrow: is_crowded(arrow[1] + along * 1.4, 1.6))
        foot, neck = arrows[0]
        ink = QColor(colors().ink)
        self._painter.setPen(QPen(ink, self._em * 0.13))
        self._painter.drawLine(foot, neck)
        self._painter.setBrush(ink)
        head = [neck + along * 0.6, neck + sideways * 0.25, neck - sideways * 0.25]
        self._painter.drawPolygon(QPolygonF(head))
        self._text(neck + along * 1.4, self._picture.notation.normal, bold=True)

    def _marks(self) -> Floats:
        """The pixels to keep clear of: the markers, and their names if all are named."""
        markers = self._cloud.pixels(self._frame, self._cloud.shown)
        if len(self._cloud.places) > FEW_POINTS:
            return markers
        return np.vstack([markers, markers + np.array([1.6, -1.6]) * self._em])

    def _hulls(self, theory: Theory) -> None:
        for y, hull in zip((-1, 1), theory.hulls, strict=True):
            vertices = self._frame.to_pixels(hull[:: 1 + len(hull) // _MAX_HULL_VERTICES])
            self._painter.setPen(QPen(QColor(colors().of_class(y)), 1))
            self._painter.setBrush(faded(colors().of_class(y), 0.15))
            self._painter.drawPolygon(QPolygonF([QPointF(*at) for at in vertices.tolist()]))

    def _gutters(self, theory: Theory) -> None:
        if theory.widest and theory.widest_margin:
            shift, line = theory.widest_margin * theory.widest.norm, self._trace(theory.widest)
            for side in (-1, 1):
                self._line(Line(line.w, float(line.b) + side * shift), "gutter")

    def _distances(self, line: Line) -> None:
        cloud = self._cloud
        wrong = cloud.shown[self._picture.mistakes_among(cloud.shown)]
        (w, b), places = line.floats(), cloud.places[wrong]
        drops = np.outer((places @ w + b) / line.norm, w / line.norm) / self._frame.pixel
        starts = cloud.pixels(self._frame, wrong)
        ends = np.hstack([starts, starts - drops])
        self._painter.setPen(QPen(faded(colors().mistake, 0.75), 1))
        self._painter.drawLines([QLineF(*each) for each in ends.tolist()])

    def _names(self) -> None:
        """Name every point of a tiny dataset, and otherwise the one just visited."""
        cloud, picture, points = self._cloud, self._picture, self._cloud.shown[:0]
        if len(cloud.places) <= FEW_POINTS:
            points = cloud.shown
        elif picture.visited is not None:
            points = np.array([picture.visited])
        spots: dict[tuple[float, ...], list[int]] = {}
        for point, place in zip(points.tolist(), cloud.pixels(self._frame, points), strict=True):
            spots.setdefault(tuple(place.round(1)), []).append(point)
        for spot, together in spots.items():
            away = 0.8 * halo(max(cloud.sizes(np.array(together), picture.snapshot))).radius
            text = " ".join(picture.notation.point(cloud.dataset, point) for point in together)
            width = QFontMetricsF(self._font).horizontalAdvance(text)
            # A raised name would stand beside the wrong point of a stack, or off the top.
            stacked = sum(x == spot[0] and abs(y - spot[1]) < 4 * self._em for x, y in spots) > 1
            level = stacked or spot[1] < away + self._em
            shift = QPointF(0.3 * away, 0) if level else QPointF(0, -away - self._em / 2)
            across = QPointF(away + width / 2 + 2, 0) + shift
            if spot[0] + across.x() + 0.6 * width > self._frame.width:
                across.setX(-across.x())
            centre = QPointF(*spot) + across
            self._text(centre, text, bold=True, backed=True)

    def _sketch(self, sketch: Sketch) -> None:
        painter, frame, radius = self._painter, self._frame, self._cloud.radius
        if sketch.moved:
            training_marker(sketch.moved[1], radius * 1.4).trace(
                painter, frame.to_point(sketch.moved[0])
            )
        if sketch.start_line and sketch.start_line.exists:
            self._line(sketch.start_line, "current")
            grip = Marker(0, self._em * 0.5, colors().surface, colors().ink, 2)
            for place in handles(frame.boundary(sketch.start_line), self._cloud.projection):
                grip.trace(painter, place)
        if sketch.trial and sketch.trial.exists and not self._cloud.projection.turns_with_line:
            self._line(self._trace(sketch.trial), "trial")
        if sketch.ringed is not None:
            halo(radius, False).draw(painter, self._cloud.pixels(frame, np.array([sketch.ringed])))
        if sketch.probe:
            place = frame.to_point(sketch.probe)
            Marker(0, self._em * 0.75, colors().surface, colors().ink, 2).trace(painter, place)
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

    def _caption(self, text: str, taken: QRectF) -> QRectF:
        """Along an edge or in a corner, wherever it hides the fewest markers. Returns its box."""
        font, em = scaled_font(self._font, 0.92), self._em
        view = QRectF(0, 0, self._frame.width, self._frame.height).adjusted(2, 2, -2, -2)
        markers = self._marks()
        reach = 1.3 * em if len(self._cloud.places) <= FEW_POINTS else self._cloud.radius

        def cost(box: QRectF) -> tuple[bool, int]:
            half = np.array([box.width(), box.height()]) / 2 + reach
            hidden = (np.abs(markers - (box.center().x(), box.center().y())) < half).all(axis=1)
            return box.intersects(taken), int(hidden.sum())

        boxes, wrap = [], Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignCenter
        for share in (1, 0.6, 0.42):
            room = QRectF(0, 0, share * view.width() - em, view.height())
            size = QFontMetricsF(font).boundingRect(room, wrap, text).size() + QSizeF(em, 4)
            spare = view.size() - size
            boxes += [
                QRectF(view.topLeft() + QPointF(x * spare.width(), y * spare.height()), size)
                for y in (1, 0, 0.5)
                for x in (0.5, 1, 0)
            ]
        box = min(boxes, key=cost)
        self._painter.setPen(QPen(QColor(colors().border), 1))
        self._painter.setBrush(faded(colors().surface, 0.92))
        self._painter.drawRoundedRect(box, em / 3, em / 3)
        self._painter.setFont(font)
        self._painter.setPen(QColor(colors().ink))
        self._painter.drawText(box.adjusted(em / 2 - 1, 0, 1 - em / 2, 0), wrap, text)
        return box
