"""The live plot: it follows the workspace, and hands the mouse to the current tool."""

from typing import Any

from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QFont, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication

from perceptron_gui.errors import InputError, Progress, no_progress
from perceptron_gui.files.lesson import Zoom
from perceptron_gui.i18n import _
from perceptron_gui.state.latest import Latest
from perceptron_gui.state.preferences import Overlay
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.bindings import QtWorker, watch
from perceptron_gui.ui.canvas.cloud import MAX_MARKERS, Cloud
from perceptron_gui.ui.canvas.follower import Follower
from perceptron_gui.ui.canvas.picture import Picture, Sketch, meaningless_overlays, picture_of
from perceptron_gui.ui.canvas.plot import Plot
from perceptron_gui.ui.canvas.projection import ALONG_W, Pair, Space
from perceptron_gui.ui.canvas.staging import is_quick, staged
from perceptron_gui.ui.canvas.tools.tool import PickTool, Tool

_FEW_VALUES = 100_000
_PAN_KEYS = {
    Qt.Key.Key_Left: (-0.1, 0.0),
    Qt.Key.Key_Right: (0.1, 0.0),
    Qt.Key.Key_Up: (0.0, 0.1),
    Qt.Key.Key_Down: (0.0, -0.1),
}


class Canvas(Plot):
    projected = Signal()  # the points, or the way of looking at them, have changed
    hovered = Signal(object)  # the training point under the pointer, or None

    def __init__(self, workspace: Workspace, font: QFont) -> None:
        super().__init__(font)
        self.setAccessibleName(_("Canvas"))
        self.setAccessibleDescription(_("The points and the line. Shift and the arrow keys pan."))
        self.setAcceptDrops(False)
        self._workspace = workspace
        self._worker = QtWorker(self)
        self._stager = Latest(QtWorker(self), self._arrive, workspace.report)
        self._mapper = QtWorker(self)
        self.region_cache.work_on(self._mapper, self.redraw, workspace.report)
        self.pair: Pair | None = ALONG_W  # how to look at more than two features
        self._subject: object = None
        self._first_zoom: Zoom | None = None  # for when the points arrive
        self._follower = Follower(self)
        self._unpainted = False
        self._pressed: QPointF | None = None
        self._dragging = False
        self.tool: Tool = PickTool(workspace, self)
        self.painted.connect(self._note_paint)
        watch(self._forget_subject, workspace.document.opened)
        watch(self._follow_dataset, workspace.dataset.changed)
        watch(self._follow_playhead, workspace.shown.changed)
        watch(self._refresh, workspace.theory.changed, workspace.sklearn.changed)
        watch(self._refresh, workspace.preferences.overlays_changed, workspace.pins.changed)
        watch(self._follow_book, workspace.document.changed)
        self._follow_dataset()
        self._refresh()

    def use(self, tool: Tool) -> None:
        self.tool = tool
        self.viewport().setCursor(tool.cursor)
        self.show_sketch(Sketch())
        self._show_tool()
        self.said.emit("", False)

    def show_pair(self, pair: Pair | None) -> None:
        """Look at these two features, or ALONG_W."""
        self.pair = pair
        self._follow_dataset()

    def show_view(self, pair: Pair | None, zoom: Zoom | None) -> None:
        self._subject, self._first_zoom, self._follower = None, zoom, Follower(self)
        self.show_pair(pair)

    @property
    def own_zoom(self) -> Zoom | None:
        return self._first_zoom if self._subject is None else super().own_zoom

    def copy_view(self, other: Plot) -> None:
        if isinstance(other, Canvas) and (other.pair != self.pair or other.own_zoom):
            self.show_view(other.pair, other.own_zoom)
        super().copy_view(other)

    def point_out(self, sketch: Sketch) -> None:
        """For another view, until the next step. An empty sketch brings back the tool's."""
        if sketch == Sketch():
            self._show_tool()
        else:
            self.show_sketch(sketch)

    def fit_with_line(self) -> None:
        self.fit(self.picture.line)

    @property
    def _wanted_subject(self) -> object:
        experiment = self._workspace.experiment
        return experiment.selection, experiment.preparation.scaling, self.pair

    def _forget_subject(self) -> None:
        self._subject = self._first_zoom = None

    def _follow_book(self) -> None:
        if self._workspace.notation.book != self.picture.notation.book:
            self._refresh()

    def _follow_dataset(self) -> None:
        dataset = self._workspace.dataset.value
        self._worker.cancel()
        if dataset is None:
            # The old points stay for the moment it takes to prepare the new ones.
            if self._workspace.dataset.error:
                self.show_cloud(None)
            return
        pair = self.pair

        def project(progress: Progress = no_progress) -> Cloud:
            return Cloud(Space(dataset).projection(pair))

        if (
            len(dataset.train) + len(dataset.test) <= MAX_MARKERS
            and dataset.train.x.size < _FEW_VALUES
        ):
            self._adopt(project())
        else:
            self._worker.submit(project, self._adopt, self._workspace.report)

    def _adopt(self, cloud: Cloud) -> None:
        self._stager.forget()
        self.picture, self.sketch = Picture(notation=self._workspace.notation), Sketch()
        self.show_cloud(cloud)
        self.set_equal_scales(Overlay.EQUAL_SCALES in self.overlays)
        # Editing a point must not move the view under the pointer.
        subject = self._wanted_subject
        if self._subject is None and self._first_zoom:
            self.hold(self._first_zoom)
        elif subject != self._subject or (self.fitted and not self.hasFocus()):
            self.fit()
        self._subject = subject
        self._refresh()
        self.projected.emit()

    def _follow_playhead(self) -> None:
        shown, new = self.picture.snapshot, self._workspace.shown.snapshot
        # Qt merges repaints, but consecutive steps each get a frame.
        if self._unpainted and shown and new and new.position == shown.position + 1:
            self.viewport().repaint()
        self._refresh()
        self._unpainted = True

    def _note_paint(self) -> None:
        self._unpainted = False

    def _refresh(self) -> None:
        workspace, overlays = self._workspace, self.overlays
        self.set_equal_scales(Overlay.EQUAL_SCALES in overlays)
        cloud, picture = self.current_cloud, picture_of(workspace, overlays)
        if cloud is None or (
            picture.snapshot and picture.snapshot.run.problem is not cloud.dataset.train
        ):
            self._stager.forget()
            self.show_picture(self.cloud, Picture(notation=workspace.notation))
        elif is_quick(cloud, picture):
            self._stager.forget()
            self._arrive(staged(cloud, picture))
        else:
            self._stager.ask(object(), lambda progress: staged(cloud, picture))

    def _arrive(self, ready: tuple[Cloud, Picture]) -> None:
        self.show_picture(*ready)
        if Overlay.FOLLOW in self.overlays:
            self._follower.follow()
        if not self._dragging:
            self._show_tool()

    def _show_tool(self) -> None:
        if cloud := self.current_cloud:
            self.show_sketch(self.tool.sketch(cloud))

    @property
    def up_to_date(self) -> bool:
        """Whether no worker still owes a part of the picture."""
        return not (self._stager.worker.busy or self._mapper.busy)

    @property
    def overlays(self) -> set[Overlay]:
        """Those that are on, and mean something here."""
        chosen = self._workspace.preferences.overlays
        if self.cloud is None:
            return chosen
        return chosen - meaningless_overlays(self.cloud.projection, self._workspace.experiment)

    @property
    def current_cloud(self) -> Cloud | None:
        """The points on screen, unless they are about to be replaced."""
        cloud = self.cloud
        return cloud if cloud and cloud.dataset is self._workspace.dataset.value else None

    def _place(self, event: QMouseEvent) -> QPointF:
        return self.box.mapFromScene(event.position())

    def _act(self, gesture: Any, *arguments: Any) -> Any:
        editing = self.tool.edits and self._subject == self._wanted_subject
        if (cloud := self.cloud if editing else self.current_cloud) is None:
            return None
        try:
            return gesture(cloud, *arguments)
        except InputError as error:
            self.said.emit(str(error), True)
            return None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        place = self._place(event)
        if event.button() == Qt.MouseButton.LeftButton and self.box.rect().contains(place):
            self.setFocus()
            self._pressed = place
            self._dragging = bool(self._act(self.tool.grab, place))
        if not self._dragging:
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        place = self._place(event)
        if self._pressed is not None and event.buttons():
            travel = (place - self._pressed).manhattanLength()
            if travel >= QApplication.startDragDistance() / 2:
                self._pressed = None
        if not self._dragging:
            super().mouseMoveEvent(event)
            if not event.buttons():
                hits = cloud.nearest(self.frame, place) if (cloud := self.current_cloud) else []
                self._act(self.tool.hover, hits, event.globalPosition().toPoint())
                self.hovered.emit(hits[0].point if hits and not hits[0].held_out else None)
        elif self._pressed is None:
            self._act(self.tool.drag, place)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, dragging = self._pressed, self._dragging
        self._pressed, self._dragging = None, False
        if not dragging:
            super().mouseReleaseEvent(event)
        self.said.emit("", False)
        if pressed is not None:
            self._act(self.tool.click, pressed)
        elif dragging:
            self._act(self.tool.drop, self._place(event))
        self._show_tool()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier and event.key() in _PAN_KEYS:
            self.pan(*_PAN_KEYS[Qt.Key(event.key())])
        else:
            event.ignore()

    def viewportEvent(self, event: QEvent) -> bool:
        # Qt's own tooltip, which is empty, would replace the one for the point under the pointer.
        return event.type() == QEvent.Type.ToolTip or bool(super().viewportEvent(event))

    def dragEnterEvent(self, event: QEvent) -> None:
        event.ignore()
