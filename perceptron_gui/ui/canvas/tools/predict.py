"""Classifying a new point."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QPointF, Qt

from perceptron_gui import editing
from perceptron_gui.errors import InputError
from perceptron_gui.i18n import _
from perceptron_gui.learning.classifiers.line import Line
from perceptron_gui.learning.decimals import Decimals
from perceptron_gui.notation import Number, number
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.canvas.cloud import Cloud
from perceptron_gui.ui.canvas.picture import Sketch
from perceptron_gui.ui.canvas.plot import Plot
from perceptron_gui.ui.canvas.tools.scores import scores_of, scores_text
from perceptron_gui.ui.canvas.tools.tool import Tool, place_of


class PredictTool(Tool):
    answers = True
    cursor = Qt.CursorShape.CrossCursor

    def __init__(
        self, workspace: Workspace, canvas: Plot, chosen: Callable[[Iterable[Number]], None]
    ) -> None:
        super().__init__(workspace, canvas)
        self._chosen = chosen
        self.point: list[Number] | None = None  # in the file's units

    def hint(self) -> str:
        if editing.why_not_placeable(self.workspace.experiment):
            return _("Type a value for each column, or click a point to start from its values.")
        return _("Click the canvas, or type a point in the file's units, to classify it.")

    def answer(self) -> str:
        dataset, outcome = self.workspace.dataset.value, self.workspace.shown.outcome
        if self.point is None or dataset is None or outcome is None:
            return ""
        if (
            outcome.at.run.problem is not dataset.train
            or len(self.point) != dataset.train.x.shape[1]
        ):
            return ""  # the points have just changed
        notation, names = self.workspace.notation, dataset.selected.class_names
        found = outcome.classifier
        point = dataset.scaler.points(Decimals.of([self.point]))
        y = int(found.predict(point)[0])
        text = _("Classed {name}:  {scores}").format(
            name=notation.class_name(y, names[max(y, 0)]),
            scores=scores_text(scores_of(outcome, point), outcome, notation, names),
        )
        if not isinstance(found, Line):
            return text
        distance = (
            number(abs(float(found.score(point, 0))) / found.norm, 4) if found.exists else "—"
        )
        return _("{text},  distance to the line {distance}").format(text=text, distance=distance)

    def sketch(self, cloud: Cloud) -> Sketch:
        if self.point is None or len(self.point) != cloud.projection.space.features:
            return Sketch()
        return Sketch(probe=place_of(cloud, self.point))

    def click(self, cloud: Cloud, place: QPointF) -> None:
        if not editing.why_not_placeable(self.workspace.experiment):
            self._chosen(self.snapped(cloud, place))
        elif hit := self.hit(cloud, place):
            dataset = cloud.dataset
            if hit.held_out and dataset.test_file:
                self._chosen(dataset.test_file.typed.row(hit.point))
            else:
                index = dataset.test_index if hit.held_out else dataset.train_index
                self._chosen(dataset.selected.typed.row(index[hit.point]))
        else:
            raise InputError(self.hint())
