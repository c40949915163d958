"""What the mouse does on the canvas. Places are pixels within the plot."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtWidgets import QToolTip

from perceptron_gui import editing
from perceptron_gui.data.table import listing
from perceptron_gui.errors import InputError
from perceptron_gui.experiment import Experiment
from perceptron_gui.files.lesson import Idea
from perceptron_gui.i18n import _
from perceptron_gui.learning.classifiers.line import Line
from perceptron_gui.learning.decimals import Decimals
from perceptron_gui.learning.points import Floats, Points
from perceptron_gui.learning.results.outcome import Outcome
from perceptron_gui.learning.settings import Kept, Kernel, Order
from perceptron_gui.notation import Number, number, subscript, sure_digits, vector
from perceptron_gui.state.picking import pick
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.canvas.cloud import Cloud, Hit
from perceptron_gui.ui.canvas.drawing import handles
from perceptron_gui.ui.canvas.plot import Plot
from perceptron_gui.ui.canvas.scene import Point, Sketch
from perceptron_gui.ui.widgets import tooltip
from perceptron_gui.wording.books import Notation

_GRIP_PIXELS = 14
_MOST_EXACT_WEIGHTS = 1000  # more would hold up the pointer
_MOST_SCORES = 3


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

    def sketch(self, cloud: Cloud) -> Sketch:
        return Sketch()

    def grab(self, cloud: Cloud, place: QPointF) -> bool:
        """Whether a drag from here is the tool's own."""
        return False

    def drag(self, cloud: Cloud, place: QPointF) -> None: ...

    def drop(self, cloud: Cloud, place: QPointF) -> None: ...

    def click(self, cloud: Cloud, place: QPointF) -> None: ...

    def hover(self, cloud: Cloud, place: QPointF, on_screen: QPoint) -> None:
        hits = cloud.nearest(self.canvas.frame, place)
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
        return editing.snapped(cloud.dataset.scaler, frame.to_data(place)[kept], frame.pixel[kept])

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
            exact = outcome.classifier.exact and part.x.shape[1] <= _MOST_EXACT_WEIGHTS // 10
            typed = vector(
                part.exactly(hit.point) if exact else part.x[hit.point].tolist(), fold=True
            )
            lines.append(f"{subscript(notation.input, hit.row + 1)} = {typed}")
            own = not (hit.held_out or outcome.is_combined or notation.several)
            scores = now.scores(hit.point) if own else _scores(outcome, part.take([hit.point]))
            lines.append(_written(scores, outcome, notation, dataset.selected.class_names))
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


class _PointTool(Tool):
    """Every tool that edits points can also drag one."""

    _held: Hit | None = None

    def grab(self, cloud: Cloud, place: QPointF) -> bool:
        self._held = self.hit(cloud, place)
        return self._held is not None

    def hit(self, cloud: Cloud, place: QPointF) -> Hit | None:
        hit = super().hit(cloud, place)
        if hit and hit.held_out and cloud.dataset.test_source:
            message = _("That point is a row of “{file}”, which cannot be edited here.")
            raise InputError(message.format(file=cloud.dataset.test_source))
        return hit

    def drag(self, cloud: Cloud, place: QPointF) -> None:
        if self._held:
            point = self.snapped(cloud, place)
            self.canvas.show_sketch(Sketch(moved=(_place_of(cloud, point), self._held.y)))
            name = subscript(self.workspace.notation.input, self._held.row + 1)
            self.canvas.said.emit(f"{name} = {vector(point, 15)}", False)

    def drop(self, cloud: Cloud, place: QPointF) -> None:
        if self._held:
            point = self.snapped(cloud, place)
            self.edit(_("Move point"), editing.with_point_moved, self._held.row, point)


class AddTool(_PointTool):
    cursor = Qt.CursorShape.CrossCursor

    def __init__(self, workspace: Workspace, canvas: Plot, y: int) -> None:
        super().__init__(workspace, canvas)
        self.y = y

    def hint(self) -> str:
        if self.workspace.experiment.classes > 2:
            return _("Click to add a point of the chosen class. Drag a point to move it.")
        message = _("Click to add a point of class {label}. Drag a point to move it.")
        return message.format(label=self.workspace.notation.label(self.y))

    def click(self, cloud: Cloud, place: QPointF) -> None:
        point = self.snapped(cloud, place)
        self.edit(_("Add point"), editing.with_point, point, self.y)


class RelabelTool(_PointTool):
    y = 0  # the class to move to, if there are more than two

    def hint(self) -> str:
        if self.workspace.experiment.classes > 2:
            return _("Click a point to move it to the chosen class.")
        return _("Click a point to move it to the other class.")

    def click(self, cloud: Cloud, place: QPointF) -> None:
        hit = self.hit(cloud, place)
        if hit and (y := self.y if cloud.dataset.train.classes > 2 else -hit.y) != hit.y:
            self.edit(_("Relabel point"), editing.with_point_labelled, hit.row, y)


class DeleteTool(_PointTool):
    def hint(self) -> str:
        return _("Click a point to delete it. The source file is never changed.")

    def click(self, cloud: Cloud, place: QPointF) -> None:
        if hit := self.hit(cloud, place):
            self.edit(_("Delete point"), editing.without_point, hit.row)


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
            self._line_at = lambda to: editing.parallel_through(start, to, frame.pixel)
            return True
        grips = handles(boundary, cloud.projection) if start.exists else []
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
            start = Line(line.w[: cloud.projection.space.features], line.b + self._midpoint)
            self.canvas.said.emit(self.workspace.notation.weights(start), False)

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
        return self.workspace.notation.midpoint

    def _set_start(self, *values: object) -> None:
        *w, b = np.array(values, np.float64).tolist()
        start = (*w, sure_digits(b + self._midpoint) if self._midpoint else b)
        self.edit(_("Set the starting line"), Experiment.with_training, start=start)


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
        notation, names, found = (
            self.workspace.notation,
            dataset.selected.class_names,
            outcome.classifier,
        )
        point = dataset.scaler.points(Decimals.of([self.point]))
        y = int(found.predict(point)[0])
        text = _("Classed {name}:  {scores}").format(
            name=notation.class_name(y, names[max(y, 0)]),
            scores=_written(_scores(outcome, point), outcome, notation, names),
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
        return Sketch(probe=_place_of(cloud, self.point))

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


def _scores(outcome: Outcome, point: Points) -> Sequence[Number]:
    found = outcome.classifier
    if isinstance(found, Line):
        return found.learned.scores_at(point, 0)
    if point.x.size * outcome.at.run.problem.vectors > _MOST_EXACT_WEIGHTS:
        return np.ravel(found.scores(point)).tolist()
    return found.scores_at(point, 0)


def _written(
    scores: Sequence[Number], outcome: Outcome, notation: Notation, names: Sequence[str]
) -> str:
    """Of several classes, the highest few."""
    voted = outcome.kept == Kept.VOTED
    if len(scores) == 1:
        balance = _("votes for {positive} − votes for {negative}")
        balance = balance.format(positive=notation.label(1), negative=notation.label(-1))
        return f"{balance if voted else notation.score} = {number(scores[0])}"
    order = sorted(range(len(scores)), key=lambda code: -scores[code])
    best = [f"{names[code]}: {number(scores[code])}" for code in order[:_MOST_SCORES]]
    message = _("most votes  {scores}") if voted else _("highest scores  {scores}")
    return message.format(scores=",  ".join(best))


def _place_of(cloud: Cloud, point: Iterable[Number]) -> Point:
    """Where a point in the file's units lands."""
    x, y = cloud.projection.place(cloud.dataset.scaler.points(Decimals.of([list(point)])))[0]
    return float(x), float(y)
