"""What the mouse does on the canvas. Places are pixels within the plot."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtWidgets import QToolTip

from perceptron_gui import editing
from perceptron_gui.experiment import Experiment
from perceptron_gui.i18n import _
from perceptron_gui.learning.decimals import Decimals
from perceptron_gui.learning.line import Line
from perceptron_gui.learning.points import Floats
from perceptron_gui.notation import Number, class_name, label, number, subscript, vector
from perceptron_gui.state.picking import pick
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.canvas.cloud import Cloud, Hit
from perceptron_gui.ui.canvas.drawing import handles
from perceptron_gui.ui.canvas.plot import Plot
from perceptron_gui.ui.canvas.scene import Sketch
from perceptron_gui.ui.widgets import tooltip

_GRIP_PIXELS = 14


class Tool:
    """By default a drag pans the view, and hovering describes a point."""

    cursor = Qt.CursorShape.ArrowCursor
    answers = False

    def __init__(self, workspace: Workspace, canvas: Plot) -> None:
        self.workspace, self.canvas, self.edit = workspace, canvas, workspace.document.edit

    def hint(self) -> str:
        return ""

    def answer(self) -> str:
        """What the tool has found out about the current line."""
        return ""

    def sketch(self) -> Sketch:
        return Sketch()

    def grab(self, cloud: Cloud, place: QPointF) -> bool:
        """Whether a drag from here is the tool's own."""
        return False

    def drag(self, cloud: Cloud, place: QPointF) -> None: ...

    def drop(self, cloud: Cloud, place: QPointF) -> None: ...

    def click(self, cloud: Cloud, place: QPointF) -> None: ...

    def hover(self, cloud: Cloud, place: QPointF, on_screen: QPoint) -> None:
        hit = self.hit(cloud, place)
        QToolTip.showText(
            on_screen, tooltip(self._describe(cloud, hit) if hit else ""), self.canvas
        )

    def hit(self, cloud: Cloud, place: QPointF) -> Hit | None:
        return next(iter(cloud.nearest(self.canvas.frame, place)), None)

    def snapped(self, cloud: Cloud, place: QPointF) -> Floats:
        frame = self.canvas.frame
        return editing.snapped(cloud.dataset.scaler, frame.to_data(place), frame.pixel)

    def _describe(self, cloud: Cloud, hit: Hit) -> str:
        name = cloud.dataset.selected.class_names[hit.y > 0]
        place = _("Row {row:,}, a test point") if hit.held_out else _("Row {row:,}")
        lines = [f"{place.format(row=hit.row + 1)}: {class_name(hit.y, name)}"]
        if snapshot := self.workspace.shown.snapshot:
            line, part = snapshot.line, cloud.dataset.test if hit.held_out else cloud.dataset.train
            typed = vector(line.point(part, hit.point))
            score = line.score(part, hit.point) if hit.held_out else snapshot.score(hit.point)
            lines.append(f"{subscript('x', hit.row + 1)} = {typed}")
            lines.append(f"w·x + b = {number(score)}")
            if not hit.held_out and snapshot.is_mistake(hit.point):
                lines.append(_("A mistake"))
        return "\n".join(lines)


class PickTool(Tool):
    def hint(self) -> str:
        return _("Press Step, or click a mistake to update on it. F fits the points, L the line.")

    def click(self, cloud: Cloud, place: QPointF) -> None:
        hits = cloud.nearest(self.canvas.frame, place)
        if hits and (why := pick(self.workspace, [hit.point for hit in hits if not hit.held_out])):
            self.canvas.said.emit(why, True)


class _PointTool(Tool):
    """Every tool that edits points can also drag one."""

    _held: Hit | None = None

    def grab(self, cloud: Cloud, place: QPointF) -> bool:
        self._held = self.hit(cloud, place)
        return self._held is not None

    def drag(self, cloud: Cloud, place: QPointF) -> None:
        if self._held:
            point = self.snapped(cloud, place)
            shown = cloud.dataset.scaler.transform(point[np.newaxis])[0]
            self.canvas.show_sketch(Sketch(moved=((shown[0], shown[1]), self._held.y)))
            self.canvas.said.emit(
                f"{subscript('x', self._held.row + 1)} = {vector(point, 15)}", False
            )

    def drop(self, cloud: Cloud, place: QPointF) -> None:
        if self._held:
            point = self.snapped(cloud, place)
            self.edit(_("Move point"), editing.with_point_moved, self._held.row, point)


class AddTool(_PointTool):
    cursor = Qt.CursorShape.CrossCursor

    def __init__(self, workspace: Workspace, canvas: Plot, y: int) -> None:
        super().__init__(workspace, canvas)
        self._y = y

    def hint(self) -> str:
        message = _("Click to add a point of class {label}. Drag a point to move it.")
        return message.format(label=label(self._y))

    def click(self, cloud: Cloud, place: QPointF) -> None:
        point = self.snapped(cloud, place)
        self.edit(_("Add point"), editing.with_point, point, self._y)


class RelabelTool(_PointTool):
    def hint(self) -> str:
        return _("Click a point to move it to the other class.")

    def click(self, cloud: Cloud, place: QPointF) -> None:
        if hit := self.hit(cloud, place):
            self.edit(_("Relabel point"), editing.with_point_labelled, hit.row, -hit.y)


class DeleteTool(_PointTool):
    def hint(self) -> str:
        return _("Click a point to delete it. The source file is never changed.")

    def click(self, cloud: Cloud, place: QPointF) -> None:
        if hit := self.hit(cloud, place):
            self.edit(_("Delete point"), editing.without_point, hit.row)


class StartLineTool(Tool):
    cursor = Qt.CursorShape.CrossCursor
    _line_at: Callable[[Floats], Line | None]

    def hint(self) -> str:
        return _(
            "Drag to draw the starting line, or drag it or its grips. Click to flip its sides."
        )

    def sketch(self) -> Sketch:
        return Sketch(start_line=self._start() if self._start().exists else None)

    def grab(self, cloud: Cloud, place: QPointF) -> bool:
        frame, start = self.canvas.frame, self._start()
        boundary, pivot, turn = frame.boundary(start), frame.to_data(place), 1.0
        grips = handles(boundary) if start.exists else []
        held = [grip for grip in grips if (grip - place).manhattanLength() < _GRIP_PIXELS]
        if held:
            pivot = frame.to_data(grips[1 - grips.index(held[0])])
            along = frame.to_data(held[0]) - pivot
            turn = float(np.sign(start.floats()[0] @ (-along[1], along[0])))
        elif grips and abs(boundary.distance(place)) < _GRIP_PIXELS / 2:
            self._line_at = lambda to: editing.parallel_through(start, to, frame.pixel)
            return True
        self._line_at = lambda to: (
            editing.line_through(pivot, turn * (to - pivot), frame.pixel)
            if (to != pivot).any()
            else None
        )
        return True

    def drag(self, cloud: Cloud, place: QPointF) -> None:
        if line := self._dragged_to(place):
            self.canvas.show_sketch(Sketch(start_line=line))
            self.canvas.said.emit(f"w = {vector(line.w)},  b = {number(line.b)}", False)

    def drop(self, cloud: Cloud, place: QPointF) -> None:
        if line := self._dragged_to(place):
            self._set_start(*line.w, line.b)

    def click(self, cloud: Cloud, place: QPointF) -> None:
        start = self._start()
        if start.exists:
            self._set_start(*(0.0 - value for value in (*start.w, start.b)))

    def _dragged_to(self, place: QPointF) -> Line | None:
        line = self._line_at(self.canvas.frame.to_data(place))
        return (
            line if line is None or self.workspace.experiment.training.bias else Line(line.w, 0.0)
        )

    def _start(self) -> Line:
        *w, b = self.workspace.experiment.training.start_weights(2)
        return Line(tuple(w), b)

    def _set_start(self, *values: object) -> None:
        start = tuple(np.array(values, np.float64).tolist())
        self.edit(_("Set the starting line"), Experiment.with_training, start=start)


class PredictTool(Tool):
    answers = True
    cursor = Qt.CursorShape.CrossCursor

    def __init__(
        self, workspace: Workspace, canvas: Plot, chosen: Callable[[Floats], None]
    ) -> None:
        super().__init__(workspace, canvas)
        self._chosen = chosen
        self.point: list[Number] | None = None  # in the file's units

    def hint(self) -> str:
        return _("Click the canvas, or type a point in the file's units, to classify it.")

    def answer(self) -> str:
        dataset, snapshot = self.workspace.dataset.value, self.workspace.shown.snapshot
        if self.point is None or dataset is None or snapshot is None:
            return ""
        line, point = snapshot.line, dataset.scaler.points(Decimals.of([self.point]))
        y, score = int(line.predict(point)[0]), line.score(point, 0)
        return _("Classed {name}:  w·x + b = {score},  distance to the line {distance}").format(
            name=class_name(y, dataset.selected.class_names[y > 0]),
            score=number(score),
            distance=number(abs(float(score)) / line.norm, 4) if line.exists else "—",
        )

    def sketch(self) -> Sketch:
        dataset = self.workspace.dataset.value
        if self.point is None or dataset is None:
            return Sketch()
        shown = dataset.scaler.transform(np.array([self.point], float))[0]
        return Sketch(probe=(float(shown[0]), float(shown[1])))

    def click(self, cloud: Cloud, place: QPointF) -> None:
        self._chosen(self.snapped(cloud, place))
