"""The place beside the canvas that holds one diagram, linked to the points."""

from PySide6.QtWidgets import QBoxLayout, QStackedWidget, QWidget

from perceptron_gui.i18n import _
from perceptron_gui.state.preferences import DIAGRAMS
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.bindings import watch
from perceptron_gui.ui.canvas.canvas import Canvas
from perceptron_gui.ui.tabs.train.playhead_panel import PlayheadPanel
from perceptron_gui.ui.tabs.train.why.arrows import Arrows
from perceptron_gui.ui.tabs.train.why.neuron import Neuron
from perceptron_gui.ui.tabs.train.why.proof import Proof
from perceptron_gui.ui.tabs.train.why.weight_space import WeightSpace
from perceptron_gui.ui.widgets import action, column, row, tool_button
from perceptron_gui.ui.widgets.fit_text import Prose
from perceptron_gui.ui.widgets.icons import icon
from perceptron_gui.ui.widgets.pages import PanelTabs


class DiagramPanel(PlayheadPanel):
    """It is there while one of the diagrams is switched on."""

    def __init__(self, workspace: Workspace, canvas: Canvas) -> None:
        preferences = workspace.preferences
        super().__init__(workspace, workspace.theory.changed, workspace.document.changed)
        self.arrows = Arrows(workspace, _("Arrows"))
        self.neuron = Neuron(workspace, _("Neuron"))
        self.weight_space = WeightSpace(workspace, _("Weight space"))
        self.proof = Proof(workspace, _("Proof"))
        self._diagrams = (self.arrows, self.neuron, self.weight_space, self.proof)
        self._stack, self.bar = QStackedWidget(), PanelTabs(_("Why it works"))
        for each in self._diagrams:
            self.bar.addTab(each.accessibleName())
            self._stack.addWidget(each)
        self.bar.currentChanged.connect(self._choose)
        self.leave = action(self, _("Close"), self._close, picture=icon("close"))
        self.caption = Prose(_("What the diagram shows"), lines=3)
        top = row(self.bar, tool_button(self.leave, text=False))
        top.setStretch(0, 1)
        self.setLayout(column(top, self._stack, self.caption, spacing=2))
        self.weight_space.pointed.connect(canvas.point_out)
        canvas.hovered.connect(self._follow_pointer)
        watch(self._forget_points, workspace.dataset.changed)
        self._displaced: QWidget | None = None
        watch(self._appear, preferences.overlays_changed)

    def stand_in(self, box: QBoxLayout, instead_of: QWidget | None = None) -> None:
        """Beside what the box holds, or while it is on, in the place of one of those widgets."""
        if box.indexOf(self) < 0:
            if self._displaced:
                self._displaced.show()
            self._displaced = instead_of
            box.insertWidget(box.indexOf(instead_of) if instead_of else -1, self, 1)
            self._appear()

    def refresh(self) -> None:
        self.caption.say(self._diagrams[self._stack.currentIndex()].follow())

    def _choose(self, place: int) -> None:
        if self.workspace.preferences.diagram != DIAGRAMS[place]:
            self.workspace.preferences.show_overlay(DIAGRAMS[place], True)

    def _close(self) -> None:
        self.workspace.preferences.show_overlay(DIAGRAMS[self.bar.currentIndex()], False)

    def _appear(self) -> None:
        if diagram := self.workspace.preferences.diagram:
            self._stack.setCurrentIndex(DIAGRAMS.index(diagram))
            self.bar.setCurrentIndex(DIAGRAMS.index(diagram))
        self.setVisible(diagram is not None)
        if self._displaced:
            self._displaced.setVisible(diagram is None)
        self.refresh_if_visible()

    def _follow_pointer(self, point: int | None) -> None:
        if point != self.neuron.hovered:
            self.neuron.hovered = self.weight_space.hovered = point
            self.refresh_if_visible()

    def _forget_points(self) -> None:
        self.neuron.hovered = self.weight_space.hovered = None
        self.weight_space.forget_zoom()
