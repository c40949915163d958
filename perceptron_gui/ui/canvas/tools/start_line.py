"""Dragging the starting line."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QPointF, Qt

from perceptron_gui.data import snapping
from perceptron_gui.experiment import Experiment
from perceptron_gui.i18n import _
from perceptron_gui.learning.classifiers.line import Line
from perceptron_gui.learning.points import Floats
from perceptron_gui.learning.settings import Kernel
from perceptron_gui.notation import sure_digits
from perceptron_gui.ui.canvas.boundaries import handles
from perceptron_gui.ui.canvas.cloud import Cloud
from perceptron_gui.ui.canvas.picture import Sketch
from perceptron_gui.ui.canvas.tools.tool import Tool
from perceptron_gui.wording.weights import weights_text

_GRIP_PIXELS = 14


def why_no_start(experiment: Experiment) -> str:
    """Why the start cannot be drawn. Blank if it can."""
    if experiment.training.kernel != Kernel.LINEAR:
        return _("A kernel starts from α = 0, so it has no starting line.")
    if experiment.classes > 2:
        return _("With several classes, type the start under More settings.")
    if experiment.feature_count > 2:
        return _("With more than two features, type the start under More settings.")
    return ""


class StartLineTool(Tool):
    cursor = Qt.CursorShape.CrossCursor
    _line_at: Callable[[Floats], Line | None]

    def hint(self) -> str:
        if self.workspace.experiment.feature_count == 1:
            return _("Drag to place the starting threshold. Click to flip its sides.")
        return _(
            "Drag to draw the starting line, or drag it or its grips. Click to flip its sides."
        )

    def sketch(self, cloud: Cloud) -> Sketch:
        if why_no_start(self.workspace.experiment) or cloud.projection.hides_features:
            return Sketch()
        if not (start := self._start()).exists:
            return Sketch()
        return Sketch(start_line=cloud.projection.trace(start))

    def grab(self, cloud: Cloud, place: QPointF) -> bool:
        frame, start = self.canvas.frame, cloud.projection.trace(self._start())
        boundary, pivot, turn = frame.boundary(start), frame.to_data(place), 1.0
        if not cloud.projection.has_height:
            start = start if start.exists else Line((1.0, 0.0), 0.0)
            self._line_at = lambda to: snapping.parallel_through(start, to, frame.pixel)
            return True
        grips = handles(boundary, cloud.projection) if start.exists else []
        held = [grip for grip in grips if (grip - place).manhattanLength() < _GRIP_PIXELS]
        if held:
            pivot = frame.to_data(grips[1 - grips.index(held[0])])
            along = frame.to_data(held[0]) - pivot
            turn = float(np.sign(start.floats()[0] @ (-along[1], along[0])))
        elif grips and abs(boundary.distance(place)) < _GRIP_PIXELS / 2:
            self._line_at = lambda to: snapping.parallel_through(start, to, frame.pixel)
            return True
        self._line_at = lambda to: (
            snapping.line_through(pivot, turn * (to - pivot), frame.pixel)
            if (to != pivot).any()
            else None
        )
        return True

    def drag(self, cloud: Cloud, place: QPointF) -> None:
        if line := self._dragged_to(place):
            self.canvas.show_sketch(Sketch(start_line=line))
            start = Line(line.w[: cloud.projection.space.features], line.b + self._midpoint)
            self.canvas.said.emit(weights_text(start, self.workspace.notation), False)

    def drop(self, cloud: Cloud, place: QPointF) -> None:
        if line := self._dragged_to(place):
            self._set_start(*line.w[: cloud.projection.space.features], line.b)

    def click(self, cloud: Cloud, place: QPointF) -> None:
        start = self._start()
        if start.exists:
            self._set_start(*(0.0 - value for value in (*start.w, start.b)))

    def _dragged_to(self, place: QPointF) -> Line | None:
        line = self._line_at(self.canvas.frame.to_data(place))
        return (
            line
            if line is None or self.workspace.experiment.training.bias
            else Line(line.w, -self._midpoint)
        )

    def _start(self) -> Line:
        experiment = self.workspace.experiment
        *w, b = experiment.training.start_weights(experiment.feature_count)
        return Line(tuple(w), b - self._midpoint)

    @property
    def _midpoint(self) -> float:
        return self.workspace.notation.training.midpoint

    def _set_start(self, *values: object) -> None:
        *w, b = np.array(values, np.float64).tolist()
        start = (*w, sure_digits(b + self._midpoint) if self._midpoint else b)
        self.workspace.document.edit(
            _("Set the starting line"), Experiment.with_training, start=start
        )
