"""The Train tab: the canvas between its headline and its transport, and the working beside it."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter, QWidget

from perceptron_gui.data.preparation import Split
from perceptron_gui.files.lesson import Idea
from perceptron_gui.i18n import _
from perceptron_gui.learning.runs.walker import Unit
from perceptron_gui.learning.settings import Form
from perceptron_gui.state.preferences import Overlay
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.bindings import watch
from perceptron_gui.ui.canvas.canvas import Canvas
from perceptron_gui.ui.canvas.overlay_actions import OverlayActions
from perceptron_gui.ui.canvas.toolbar import Toolbar
from perceptron_gui.ui.canvas.view_chooser import ViewChooser
from perceptron_gui.ui.tabs.train.accuracy_panel import AccuracyPanel
from perceptron_gui.ui.tabs.train.compare_panel import ComparePanel
from perceptron_gui.ui.tabs.train.dual_panel import DualPanel
from perceptron_gui.ui.tabs.train.headline import Headline
from perceptron_gui.ui.tabs.train.readings import Readings
from perceptron_gui.ui.tabs.train.status_line import StatusLine
from perceptron_gui.ui.tabs.train.theory_panel import TheoryPanel
from perceptron_gui.ui.tabs.train.transport import Transport
from perceptron_gui.ui.tabs.train.updates_panel import UpdatesPanel
from perceptron_gui.ui.tabs.train.weights_panel import WeightsPanel
from perceptron_gui.ui.tabs.train.why.effect_panel import EffectPanel
from perceptron_gui.ui.tabs.train.why.panel import DiagramPanel
from perceptron_gui.ui.tabs.train.working_panel import WorkingPanel
from perceptron_gui.ui.widgets import column, em, holder, row
from perceptron_gui.ui.widgets.pages import PanelPages
from perceptron_gui.ui.widgets.theme import colors

_MANY_FEATURES = 6  # too many to read in the headline or the table
_NARROWEST_SIDE, _LOW_SIDE, _TALL_SIDE = 16, 36, 48  # in ems


class TrainTab(QSplitter):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._workspace = workspace
        self.overlays = OverlayActions(workspace, self)
        self.headline = Headline(workspace)
        self.canvas = Canvas(workspace, self.font())
        self.readings = Readings(workspace, self.canvas)
        self.status = StatusLine(workspace, self.canvas)
        self.toolbar = Toolbar(workspace, self.canvas, self.overlays)
        self.transport = Transport(workspace)
        self.view = ViewChooser(self.canvas)
        self.effect = EffectPanel(workspace)
        self._effect_room = holder(column(self.effect))
        self.diagrams = DiagramPanel(workspace, self.canvas)
        self._pictures = pictures = row(self.canvas)
        pictures.setStretch(0, 1)
        below = (self.toolbar.point_edit, self.readings, self.transport, self.status)
        layout = column(self.headline, self.view, pictures, *below, margin=8, spacing=2)
        layout.setContentsMargins(10, 2, 8, 4)
        layout.setStretchFactor(pictures, 1)
        stage = holder(layout, colors().surface)

        self.working = WorkingPanel(workspace)
        self.updates = UpdatesPanel(workspace)
        self.weights = WeightsPanel(workspace)
        self.dual = DualPanel(workspace)
        self.theory = TheoryPanel(workspace, self.overlays)
        self.accuracy = AccuracyPanel(workspace)
        self.compare = ComparePanel(workspace, self.canvas)
        self.details = PanelPages(_("Details of the run"))
        self.panels: dict[str, QWidget] = {}  # by the names that a saved view gives them
        for key, title, panel in (
            ("updates", _("Updates"), self.updates),
            ("weights", _("Weights"), self.weights),
            ("dual", _("Dual"), self.dual),
            ("theory", _("Theory"), self.theory),
            ("accuracy", _("Accuracy"), self.accuracy),
            ("compare", _("Compare"), self.compare),
        ):
            self.panels[key] = panel
            self.details.addTab(panel, title)
        side = column(self.working, self._effect_room, self.details, margin=6)
        side.setStretchFactor(self.details, 1)

        self.addWidget(stage)
        self.side = holder(side)
        self.side.setMinimumWidth(round(_NARROWEST_SIDE * em(self)))
        self.addWidget(self.side)
        self._side_box = side
        self.show_side(True)
        self.setChildrenCollapsible(False)
        self.setStretchFactor(0, 2)
        self.setStretchFactor(1, 1)
        self.setSizes([6700, 4400])
        self._seen = self._subject()
        self.canvas.projected.connect(self._suit_projection)
        self._suit_projection()
        watch(self._name_table, workspace.playback.state_changed)
        self._name_table()
        self._pinned = 0
        self.details.currentChanged.connect(self._suit_comparison)
        watch(self._follow_pins, workspace.pins.changed)
        self._follow_pins()
        watch(self._share_height, workspace.preferences.overlays_changed)
        watch(self._bring_forward, workspace.document.changed)
        watch(self._hold_back, workspace.document.changed)
        self._hold_back()

    def show_side(self, shown: bool) -> None:
        """A diagram stands beside the canvas where there is room, and otherwise at the side."""
        self.side.setVisible(shown)
        if shown and not self._workspace.preferences.presenting:
            self.diagrams.stand_in(self._side_box, instead_of=self.details)
        else:
            self.diagrams.stand_in(self._pictures)

    def _hold_back(self) -> None:
        shows = self._workspace.document.scene.shows
        self.transport.setVisible(shows(Idea.UPDATE))
        for part in (self.transport.timeline, self.status):
            part.setVisible(shows(Idea.REST))

    def _name_table(self) -> None:
        names = {Unit.UPDATE: _("Updates"), Unit.VISIT: _("Visits"), Unit.PASS: _("Passes")}
        self.details.setTabText(0, names[self._workspace.playback.unit])

    def _suit_comparison(self) -> None:
        """It needs a pin."""
        if self.details.currentWidget() is self.compare and not self._workspace.pins.all:
            self.details.setCurrentWidget(self.updates)
        self._share_height()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_height()

    def _share_height(self) -> None:
        """Compare takes the whole side. In a low window the remarks yield to the other panels."""
        panel = None if self.details.isHidden() else self.details.currentWidget()
        tall = self.height() >= _TALL_SIDE * em(self)
        proving = panel is None and self._workspace.preferences.diagram == Overlay.PROOF
        crowded = (proving and not tall) or (panel is None and self.height() < _LOW_SIDE * em(self))
        self.working.setHidden(panel is self.compare or crowded)
        self.working.remark.setVisible(tall and panel is not None)
        self._effect_room.setVisible(
            panel in (None, self.updates) or (tall and panel is not self.compare)
        )

    def _follow_pins(self) -> None:
        before, self._pinned = self._pinned, len(self._workspace.pins.all)
        self._suit_comparison()
        self.details.setTabVisible(self.details.indexOf(self.compare), self._pinned > 0)
        if self._pinned > before:
            self.details.setCurrentWidget(self.compare)

    def _suit_projection(self) -> None:
        if cloud := self.canvas.cloud:
            self.overlays.suit(cloud.projection)
        features = cloud.projection.space.features if cloud else 0
        place = self.details.indexOf(self.weights)
        if self.details.isTabVisible(place) != (features > 2):
            self.details.setTabVisible(place, features > 2)

    def _subject(self) -> tuple[bool, bool, bool]:
        experiment = self._workspace.experiment
        dual, split = experiment.training.form == Form.DUAL, experiment.preparation.split
        return dual, split != Split.NONE, len(experiment.selection.features) > _MANY_FEATURES

    def _bring_forward(self) -> None:
        """The dual form, a split or many features show their panel, and put it away when gone."""
        before, self._seen = self._seen, self._subject()
        if self.details.currentWidget() is self.compare:  # changing settings is its purpose
            return
        panels = (self.dual, self.accuracy, self.weights)
        for panel, was, now in zip(panels, before, self._seen, strict=True):
            if now and not was:
                self.details.setCurrentWidget(panel)
            elif was and not now and self.details.currentWidget() is panel:
                self.details.setCurrentWidget(self.updates)
