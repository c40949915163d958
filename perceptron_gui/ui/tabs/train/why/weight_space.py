"""Weight space: a point of the data is a half-plane here, and a line on the canvas is a point."""

from itertools import pairwise

import numpy as np
from PySide6.QtCore import QEvent, QLineF, QMarginsF, QPointF, QRectF, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPolygonF, QWheelEvent

from perceptron_gui.analysis.weight_space import HalfPlanes, Path, weights_of
from perceptron_gui.i18n import _, paragraph
from perceptron_gui.learning.classifiers.line import Line
from perceptron_gui.learning.points import Floats
from perceptron_gui.learning.runs.walker import Unit
from perceptron_gui.notation import subscript
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.canvas.cloud import FEW_POINTS
from perceptron_gui.ui.canvas.frame import Frame
from perceptron_gui.ui.canvas.picture import Sketch
from perceptron_gui.ui.tabs.train.run_reading import RunReading
from perceptron_gui.ui.tabs.train.why.diagram import LEFT, Diagram, points_of
from perceptron_gui.ui.widgets.theme import colors, faded
from perceptron_gui.wording.effect import short_number
from perceptron_gui.wording.verdict import count_mistakes

_MOST_VALUES = 60_000
_MOST_EDGES = 100
_MOST_ARROWS = 40
_NEAR_PIXELS = 6
_ALONG_EDGE = (0.15, 0.85, 0.25, 0.75, 0.35, 0.65, 0.5)  # where a name may go, best first
_SQUARE = np.array([(-1.0, -1), (1, -1), (1, 1), (-1, 1)])


class PathDiagram(Diagram):
    """One that shows the run so far."""

    def __init__(self, workspace: Workspace, name: str) -> None:
        super().__init__(workspace, name)
        self._path = RunReading(
            self, workspace.playback, lambda replay, unit, progress: Path.of(replay, progress)
        )

    def why_not(self) -> str:
        if self.notation.several:
            return _("This picture is for two classes. Choose two under Data.")
        return super().why_not()

    @property
    def path(self) -> Path:
        """Of the whole run, once it has been read."""
        here = Path(np.array([self.step.number]), weights_of(self.step.line)[np.newaxis])
        return self._path.value() or here


class WeightSpace(PathDiagram):
    pointed = Signal(Sketch)  # what the place under the pointer is on the canvas

    def __init__(self, workspace: Workspace, name: str) -> None:
        super().__init__(workspace, name)
        self.frame = Frame((0, 1), (0, 1), 1, 1)
        self._zoom = 1.0
        self._planes: HalfPlanes
        self._solutions: Floats

    def why_not(self) -> str:
        x = self.dataset.train.x
        if reason := super().why_not():
            return reason
        if x.shape[1] + self.notation.training.learns_bias < 2:
            return _("Only one weight is learned here. Add a feature, or let the bias be learned.")
        if x.size > _MOST_VALUES:
            return _("There is too much data to draw a half-plane for each point.")
        return ""

    def caption(self) -> str:
        self._planes = HalfPlanes.at(self.step)
        here = weights_of(self.step.line)
        far = 1e4 * max(np.abs(here).max(), self._stride)
        self._solutions = self._planes.overlap(_SQUARE * far)
        end = _("Those sides do not all overlap, so there is no solution.")
        if len(self._solutions):
            end = _("The solutions, in green, are where all those sides overlap.")
        elif self._slice():
            end = _("In this slice those sides do not all overlap: no solution.")
        return paragraph(_("Each point is right on one side of its edge."), end)

    @property
    def _stride(self) -> float:
        """About how far an update goes."""
        return float(self.notation.training.eta) * (float(self.dataset.train.largest.max()) or 1)

    def _slice(self) -> str:
        line, notation = self.step.line.learned, self.notation
        if len(line.w) > 2:
            return _("slice at the other weights' current values")
        if len(line.w) == 1 or not notation.training.bias:
            return ""
        value = short_number(notation.bias_value(line.b))
        return _("slice at {b} = {value}").format(b=notation.bias, value=value)

    def draw(self) -> None:
        scheme, whole = colors(), self.path
        walked = whole.up_to(self.step).weights[:, :2]
        # The whole run is in view from the start, so that the view holds still.
        places = np.vstack([whole.weights[:, :2], walked, _SQUARE * self._stride / 3])
        places = walked[-1] + (places - walked[-1]) / self._zoom
        self.frame = frame = self.frame_around(places, 2.6)
        view = _corners(frame)
        planes, y = self._planes, self.dataset.train.y
        few = len(y) <= FEW_POINTS
        for point in range(len(y) * few):
            self._shade(planes.part(view, point, -1), faded(scheme.ink, 0.3 / (len(y) + 2)))
        lit = self.step.point if self.hovered is None else self.hovered
        if lit is not None and (lit == self.hovered or not few):
            self._shade(planes.part(view, lit), faded(scheme.of_class(y[lit]), 0.13))
        shown = np.arange(len(y))[:: 1 + (len(y) - 1) // _MOST_EDGES]
        for label in (-1, 1):
            self.pen(faded(scheme.of_class(label), 0.8 if few else 0.22), 0.12 if few else 0.05)
            self.painter.drawLines(self._edges(shown[y[shown] == label].tolist()))
        second = subscript(self.notation.normal.lower(), 2) if len(self.step.line.w) > 1 else "b"
        self.axes(frame, (subscript(self.notation.normal.lower(), 1), second))
        if lit is not None:
            self.pen(scheme.of_class(y[lit]), 0.17)
            self.painter.drawLines(self._edges([lit]))
        if len(region := planes.overlap(view)):
            self._shade(region, faded(scheme.converged, 0.3))
            self.pen(scheme.converged, 0.13)
            self.painter.drawPolygon(QPolygonF(points_of(frame.to_pixels(region))))
        stops = points_of(frame.to_pixels(walked))
        taken = [stops[-1], frame.to_point((0, 0)), QPointF(3 * self.em, self.height())]
        for point in range(len(y)) if few else [lit] if lit is not None else []:
            self._name_edge(point, taken)
        self._draw_path(stops)
        note = _("Only two weights can vary in a picture. The edges shift when the others change.")
        outside = len(self._solutions) and not len(region)
        titles = (self._slice(), _("the solutions are out of view") if outside else "")
        for row, title in enumerate(filter(None, titles)):
            place = QPointF(0.4 * self.em, self.height() - (0.9 + 1.3 * row) * self.em)
            self.write(place, title, note=note, align=LEFT)

    def _shade(self, polygon: Floats, color: QColor) -> None:
        self.fill(points_of(self.frame.to_pixels(polygon)), color)

    def _edges(self, points: list[int]) -> list[QLineF]:
        """Longer than the view, and centred on the place nearest to its middle."""
        normals, middle = self._planes.normals[points], QRectF(self.rect()).center()
        centre, lengths = self.frame.to_data(middle), np.hypot(*normals.T)
        real = lengths > 0
        units = normals[real] / lengths[real, np.newaxis]
        depths = (normals @ centre + self._planes.offsets[points])[real] / lengths[real]
        far = (self.width() + self.height()) * self.frame.pixel[0]
        feet, along = centre - units * depths[:, np.newaxis], units[:, ::-1] * (far, -far)
        ends = np.hstack([self.frame.to_pixels(feet + side * along) for side in (1, -1)])
        return [QLineF(*each) for each in ends[np.abs(depths) < far].tolist()]

    def _name_edge(self, point: int, taken: list[QPointF]) -> None:
        """Away from what is `taken`, with an arrow into the side on which the point is right."""
        normal, offset = self._planes.normals[point], self._planes.offsets[point]
        ends = self.frame.boundary(Line(tuple(normal), offset)).ends() if normal.any() else []
        if len(ends) < 2:
            return
        inwards = QPointF(normal[0], -normal[1]) / float(np.hypot(*normal)) * self.em
        room = QRectF(self.rect()).marginsRemoved(QMarginsF(1, 1, 1, 1) * 1.6 * self.em)
        feet = [ends[0] + (ends[1] - ends[0]) * share for share in _ALONG_EDGE]
        if not (feet := [foot for foot in feet if room.contains(foot + inwards * 1.9)]):
            return

        def clearance(foot: QPointF) -> float:
            gaps = (QLineF(foot + inwards * 1.4, other).length() for other in taken)
            return min(*gaps, 3.5 * self.em)

        foot = max(feet, key=clearance)
        taken.append(foot + inwards * 1.4)
        color = colors().of_class(self.dataset.train.y[point])
        self.arrow(foot, foot + inwards, color, 0.1)
        self.write(
            foot + inwards * 1.9, self.notation.point(self.dataset, point), color, backed=False
        )

    def _draw_path(self, stops: list[QPointF]) -> None:
        scheme = colors()
        if len(stops) > _MOST_ARROWS:
            self.pen(scheme.muted, 0.06)
            self.painter.drawLines([QLineF(*pair) for pair in pairwise(stops[:-1])])
        else:
            for tail, tip in pairwise(stops[:-1]):
                self.arrow(tail, tip, scheme.muted, 0.12)
        self.disc(stops[0], 0.2, scheme.muted, scheme.muted)
        self.disc(stops[-1], 0.45, scheme.highlight, scheme.ink)
        self.arrow(stops[-2], stops[-1], scheme.ink, 0.2)

    def _edge_at(self, place: QPointF) -> int | None:
        distances = self._planes.distances(self.frame.to_data(place)) / self.frame.pixel[0]
        return int(distances.argmin()) if distances.min() < _NEAR_PIXELS else None

    def _line_at(self, place: QPointF) -> Line:
        weights = weights_of(self.step.line)
        weights[:2] = self.frame.to_data(place)
        return Line(tuple(weights[:-1]), float(weights[-1]), self.step.line.tie)

    def note_at(self, place: QPointF) -> str:
        if (note := super().note_at(place)) or not self.ready:
            return note
        problem = self.dataset.train
        message = _("The dotted line on the canvas has these weights: {mistakes}.")
        wrong = int(self._line_at(place).mistakes(problem).sum())
        lines = [message.format(mistakes=count_mistakes(wrong, len(problem)))]
        if (point := self._edge_at(place)) is not None:
            message = _("This is the edge of {point}, which is right on the tinted side.")
            lines.append(message.format(point=self.notation.point(self.dataset, point)))
        return "\n".join([*lines, _("Scroll to zoom. Click on the path to go to that update.")])

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.ready:
            self.hovered = self._edge_at(event.position())
            self.pointed.emit(Sketch(trial=self._line_at(event.position()), ringed=self.hovered))
            self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self.hovered = None
        self.pointed.emit(Sketch())
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.ready:
            path, place = self.path.up_to(self.step), event.position()
            gaps = np.hypot(*(self.frame.to_pixels(path.weights[:, :2]) - (place.x(), place.y())).T)
            if gaps.min() < 2 * _NEAR_PIXELS:
                self.workspace.playback.seek(int(path.updates[gaps.argmin()]), Unit.UPDATE)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._zoom = min(max(self._zoom * 1.3 ** (event.angleDelta().y() / 120), 0.05), 1e4)
        self.update()

    def forget_zoom(self) -> None:
        self._zoom = 1.0


def _corners(frame: Frame) -> Floats:
    (left, right), (bottom, top) = frame.x_range, frame.y_range
    return np.array([(left, bottom), (right, bottom), (right, top), (left, top)])
