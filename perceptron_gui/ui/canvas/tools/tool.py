"""What all tools do, and picking, which is the first."""

from collections.abc import Iterable

import numpy as np
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtWidgets import QToolTip

from perceptron_gui import editing
from perceptron_gui.data import snapping
from perceptron_gui.data.table import listing
from perceptron_gui.errors import InputError
from perceptron_gui.files.lesson import Idea
from perceptron_gui.i18n import _
from perceptron_gui.learning.decimals import Decimals
from perceptron_gui.learning.points import Floats
from perceptron_gui.learning.settings import Order
from perceptron_gui.notation import Number, subscript, vector
from perceptron_gui.state.picking import pick
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.canvas.cloud import Cloud, Hit
from perceptron_gui.ui.canvas.picture import Point, Sketch
from perceptron_gui.ui.canvas.plot import Plot
from perceptron_gui.ui.canvas.tools.scores import MOST_EXACT_WEIGHTS, scores_of, scores_text
from perceptron_gui.ui.widgets import tooltip


class Tool:
    """By default a drag pans the view, and hovering describes a point."""

    cursor = Qt.CursorShape.ArrowCursor
    answers = False
    edits = False  # the points, and so need not wait for the last edit to be drawn

    def __init__(self, workspace: Workspace, canvas: Plot) -> None:
        self.workspace, self.canvas = workspace, canvas

    def hint(self) -> str:
        return ""

    def answer(self) -> str:
        """What the tool has found out about the current line."""
        return ""

    def sketch(self, cloud: Cloud) -> Sketch:
        return Sketch()

    def grab(self, cloud: Cloud, place: QPointF) -> bool:
        """Whether a drag from here is the tool's own."""
        return False

    def drag(self, cloud: Cloud, place: QPointF) -> None: ...

    def drop(self, cloud: Cloud, place: QPointF) -> None: ...

    def click(self, cloud: Cloud, place: QPointF) -> None: ...

    def hover(self, cloud: Cloud, hits: list[Hit], on_screen: QPoint) -> None:
        QToolTip.showText(
            on_screen, tooltip(self._describe(cloud, hits) if hits else ""), self.canvas
        )

    def hit(self, cloud: Cloud, place: QPointF) -> Hit | None:
        return next(iter(cloud.nearest(self.canvas.frame, place)), None)

    def snapped(self, cloud: Cloud, place: QPointF) -> Floats:
        """The point at this place, in the file's units."""
        if reason := editing.why_not_placeable(self.workspace.experiment):
            raise InputError(reason)
        frame, kept = self.canvas.frame, slice(cloud.projection.space.features)
        return snapping.snapped(cloud.dataset.scaler, frame.to_data(place)[kept], frame.pixel[kept])

    def _describe(self, cloud: Cloud, hits: list[Hit]) -> str:
        hit, dataset, notation = hits[0], cloud.dataset, self.workspace.notation
        name = notation.class_name(hit.y, dataset.selected.class_names[max(hit.y, 0)])
        place = _("Row {row:,}, a test point") if hit.held_out else _("Row {row:,}")
        if hit.held_out and dataset.test_source:
            place = _("Row {row:,} of {file}")
        lines = [f"{place.format(row=hit.row + 1, file=dataset.test_source)}: {name}"]
        outcome = self.workspace.shown.outcome
        scored = self.workspace.document.scene.shows(Idea.SCORE)
        if scored and outcome and outcome.at.run.problem is dataset.train:
            part, now = dataset.test if hit.held_out else dataset.train, outcome.at
            exact = outcome.classifier.exact and part.x.shape[1] <= MOST_EXACT_WEIGHTS // 10
            typed = vector(
                part.exactly(hit.point) if exact else part.x[hit.point].tolist(), fold=True
            )
            lines.append(f"{subscript(notation.input, hit.row + 1)} = {typed}")
            own = not (hit.held_out or outcome.is_combined or notation.several)
            scores = now.scores(hit.point) if own else scores_of(outcome, part.take([hit.point]))
            lines.append(scores_text(scores, outcome, notation, dataset.selected.class_names))
            if not hit.held_out and outcome.mistakes_among(np.array([hit.point]))[0]:
                lines.append(_("A mistake"))
            elif own and not notation.adaline and now.calls_for_update(hit.point):
                lines.append(_("Inside the margin"))
        if others := [f"{each.row + 1:,}" for each in hits[1:]]:
            lines.append(_("Other rows at this spot: {rows}").format(rows=listing(others)))
        return "\n".join(lines)


class PickTool(Tool):
    def hint(self) -> str:
        if self.workspace.experiment.training.order == Order.BATCH:
            return _("Press Step. F fits the points, L the line.")
        if self.workspace.notation.adaline:
            return _("Press Step, or click any point to learn from it. F fits the points.")
        return _("Press Step, or click a mistake to update on it. F fits the points, L the line.")

    def click(self, cloud: Cloud, place: QPointF) -> None:
        hits = cloud.nearest(self.canvas.frame, place)
        if hits and (why := pick(self.workspace, [hit.point for hit in hits if not hit.held_out])):
            self.canvas.said.emit(why, True)


def place_of(cloud: Cloud, point: Iterable[Number]) -> Point:
    """Where a point in the file's units lands."""
    x, y = cloud.projection.place(cloud.dataset.scaler.points(Decimals.of([list(point)])))[0]
    return float(x), float(y)
