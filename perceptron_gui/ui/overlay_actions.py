"""The switches for what the canvas draws, shared by the View menu and the panels."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction

from perceptron_gui.i18n import _
from perceptron_gui.state.preferences import Overlay
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.bindings import watch
from perceptron_gui.ui.widgets import action


class OverlayActions(QObject):
    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self._preferences, self._peer = workspace.preferences, workspace.sklearn
        captions = {
            Overlay.EQUAL_SCALES: _("Equal axis scales"),
            Overlay.FOLLOW: _("Keep the line in view"),
            Overlay.PREVIOUS: _("Previous line"),
            Overlay.BEST: _("Best line"),
            Overlay.DISTANCES: _("Distances of the mistakes"),
            Overlay.HULLS: _("Convex hulls"),
            Overlay.WIDEST: _("Widest-margin line"),
        }
        self.of = {overlay: self._switch(text, overlay) for overlay, text in captions.items()}
        self.peer = action(self, _("scikit-learn's line"), self._toggle_peer)
        self.peer.setCheckable(True)
        watch(self._refresh, self._preferences.overlays_changed, self._peer.changed)
        self._refresh()

    @property
    def all(self) -> list[QAction]:
        return [*self.of.values(), self.peer]

    def _switch(self, text: str, overlay: Overlay) -> QAction:
        preferences = self._preferences
        result = action(
            self,
            text,
            lambda: preferences.show_overlay(overlay, overlay not in preferences.overlays),
        )
        result.setCheckable(True)
        return result

    def _toggle_peer(self) -> None:
        self._peer.set_enabled(not self._peer.enabled)

    def _refresh(self) -> None:
        for overlay, switch in self.of.items():
            switch.setChecked(overlay in self._preferences.overlays)
        self.peer.setChecked(self._peer.enabled)
