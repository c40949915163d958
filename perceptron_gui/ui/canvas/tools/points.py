"""Adding, moving, relabelling and deleting points."""

from PySide6.QtCore import QPointF, Qt

from perceptron_gui import editing
from perceptron_gui.errors import InputError
from perceptron_gui.i18n import _
from perceptron_gui.notation import subscript, vector
from perceptron_gui.state.editor import Make
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.canvas.cloud import Cloud, Hit
from perceptron_gui.ui.canvas.picture import Sketch
from perceptron_gui.ui.canvas.plot import Plot
from perceptron_gui.ui.canvas.tools.tool import Tool, place_of


class _PointTool(Tool):
    """Every tool that edits points can also drag one."""

    edits = True
    _held: Hit | None = None
    _grabbed: Cloud  # it may be replaced during the drag

    def grab(self, cloud: Cloud, place: QPointF) -> bool:
        self._held, self._grabbed = self.hit(cloud, place), cloud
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
            self.canvas.show_sketch(Sketch(moved=(place_of(cloud, point), self._held.y)))
            name = subscript(self.workspace.notation.input, self._held.row + 1)
            self.canvas.said.emit(f"{name} = {vector(point, 15)}", False)

    def drop(self, cloud: Cloud, place: QPointF) -> None:
        if self._held:
            point = self.snapped(cloud, place)
            self._edit(_("Move point"), editing.with_point_moved, self._grabbed, self._held, point)

    def _edit(self, name: str, make: Make, cloud: Cloud, hit: Hit, *args: object) -> None:
        self.workspace.editor.edit_row(name, make, cloud.dataset.selected.table, hit.row, *args)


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
        self.workspace.editor.edit(_("Add point"), editing.with_point, point, self.y)


class RelabelTool(_PointTool):
    y = 0  # the class to move to, if there are more than two

    def hint(self) -> str:
        if self.workspace.experiment.classes > 2:
            return _("Click a point to move it to the chosen class.")
        return _("Click a point to move it to the other class.")

    def click(self, cloud: Cloud, place: QPointF) -> None:
        hit = self.hit(cloud, place)
        if hit and (y := self.y if cloud.dataset.train.classes > 2 else -hit.y) != hit.y:
            self._edit(_("Relabel point"), editing.with_point_labelled, cloud, hit, y)


class DeleteTool(_PointTool):
    def hint(self) -> str:
        return _("Click a point to delete it. The source file is never changed.")

    def click(self, cloud: Cloud, place: QPointF) -> None:
        if hit := self.hit(cloud, place):
            self._edit(_("Delete point"), editing.without_point, cloud, hit)
