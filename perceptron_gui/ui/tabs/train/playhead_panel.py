"""The base of the panels that follow the playhead."""

from psygnal import SignalInstance
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.bindings import watch


class PlayheadPanel(QWidget):
    """A hidden panel costs a frame nothing: it catches up when it is shown."""

    def __init__(self, workspace: Workspace, *more_news: SignalInstance) -> None:
        super().__init__()
        self.workspace = workspace
        watch(self.refresh_if_visible, workspace.shown.changed, *more_news)

    def refresh(self) -> None:
        raise NotImplementedError

    def refresh_if_visible(self) -> None:
        if self.isVisible():
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()
