"""The offer of the tour to a newcomer."""

from functools import partial

from PySide6.QtWidgets import QWidget

from perceptron_gui.files.examples import TOUR
from perceptron_gui.i18n import _
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.bindings import watch
from perceptron_gui.ui.commands.opener import Opener
from perceptron_gui.ui.widgets import (
    action,
    button,
    label,
    row,
    tool_button,
)
from perceptron_gui.ui.widgets.icons import icon


class TourOffer(QWidget):
    """On the opening screen only, until it is taken or closed."""

    def __init__(self, workspace: Workspace, opener: Opener) -> None:
        super().__init__()
        self._workspace, self._page = workspace, 0
        self.take = button(_("Take the tour"), "", partial(opener.open_example, TOUR))
        close = action(self, _("Do not offer this again"), self._decline, picture=icon("close"))
        self.decline = tool_button(close, text=False)
        self.setLayout(row(label(_("New here?")), self.take, self.decline))
        watch(self.refresh, workspace.document.changed, workspace.playback.moved)
        watch(self.refresh, workspace.practice.changed)

    def follow_page(self, page: int) -> None:
        self._page = page
        self.refresh()

    def _decline(self) -> None:
        self._workspace.preferences.stop_offering_tour()
        self.hide()

    def refresh(self) -> None:
        workspace = self._workspace
        document, preferences = workspace.document, workspace.preferences
        if document.origin.example == TOUR and preferences.offers_tour:
            preferences.stop_offering_tour()
        opening = document.origin.example == "iris" and not document.done and not self._page
        quiet = opening and workspace.playback.at_start and not preferences.presenting
        self.setVisible(quiet and preferences.offers_tour and not workspace.practice.active)
