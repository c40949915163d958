"""The switches for what the canvas draws, shared by the View menu and the panels."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction

from perceptron_gui.i18n import _
from perceptron_gui.state.preferences import Overlay
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.bindings import watch
from perceptron_gui.ui.canvas.picture import meaningless_overlays
from perceptron_gui.ui.canvas.projection import Projection


class OverlayActions(QObject):
    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self._preferences, self._sklearn = workspace.preferences, workspace.sklearn
        self._document = workspace.document
        self._projection: Projection | None = None
        captions = {
            Overlay.EQUAL_SCALES: _("Equal axis scales"),
            Overlay.FOLLOW: _("Keep the line in view"),
            Overlay.PREVIOUS: _("Previous line"),
            Overlay.BEST: _("Best line"),
            Overlay.DISTANCES: _("Distances of the mistakes"),
            Overlay.HULLS: _("Convex hulls"),
            Overlay.WIDEST: _("Widest-margin line"),
            Overlay.EFFECT: _("What each update did"),
            Overlay.ARROWS: _("The update as arrows"),
            Overlay.NEURON: _("Neuron"),
            Overlay.WEIGHT_SPACE: _("Weight space"),
            Overlay.PROOF: _("Novikoff's proof"),
        }
        show = self._preferences.show_overlay
        self.of = {key: self._switch(text, partial(show, key)) for key, text in captions.items()}
        self.sklearn = self._switch(_("scikit-learn's line"), self._sklearn.set_enabled)
        self.all = [*self.of.values(), self.sklearn]
        watch(self._refresh, self._preferences.overlays_changed, self._sklearn.changed)
        watch(self._grey_out, workspace.document.changed)
        self._refresh()

    def suit(self, projection: Projection) -> None:
        self._projection = projection
        self._grey_out()

    def _grey_out(self) -> None:
        """What cannot be drawn truly."""
        if (projection := self._projection) is None:
            return
        meaningless = meaningless_overlays(projection, self._document.experiment)
        for overlay, switch in self.of.items():
            switch.setEnabled(overlay not in meaningless)
        self.sklearn.setEnabled(not projection.turns_with_line)

    def _switch(self, text: str, turn: Callable[[bool], None]) -> QAction:
        result = QAction(text, self, checkable=True)
        result.triggered.connect(lambda: turn(result.isChecked()))
        return result

    def _refresh(self) -> None:
        for overlay, switch in self.of.items():
            switch.setChecked(overlay in self._preferences.overlays)
        self.sklearn.setChecked(self._sklearn.enabled)
