"""Which tabs and columns are open: the part of a scene's View that the window holds."""

from collections.abc import Mapping

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QBoxLayout, QWidget

from perceptron_gui.files.lesson import View
from perceptron_gui.i18n import _
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.bindings import watch
from perceptron_gui.ui.tabs.train.tab import TrainTab
from perceptron_gui.ui.widgets import action, column, em, holder
from perceptron_gui.ui.widgets.pages import Pages


class Arrangement(QObject):
    def __init__(
        self, workspace: Workspace, train: TrainTab, tabs: Pages, pages: Mapping[str, QWidget]
    ) -> None:
        super().__init__(tabs)
        self._document, self._presenting = workspace.document, workspace.preferences.presenting
        self._train, self._tabs, self._pages = train, tabs, pages
        tip = _("Show or hide the data and training settings")
        self.settings = action(self, _("Settings"), self._suit_columns, "S", tip)
        tip = _("Show or hide the arithmetic and the tabs below it")
        self.working = action(self, _("Side panel"), self._suit_columns, "W", tip)
        self.switches = [self.settings, self.working]
        for switch in self.switches:
            switch.setCheckable(True)
        workspace.keeper.window_view = self.view
        watch(self._suit_columns, workspace.document.changed)
        watch(self._show_scene, workspace.document.opened)

    def left_column(self, panels: QWidget, *words: QWidget) -> QWidget:
        """The settings, and the words that follow them, or in a lesson lead them."""
        self._panels = panels
        self._box = column(holder(column(panels)))
        self._box.setStretch(0, 1)
        if words:
            self._box.addLayout(column(*words, margin=6, spacing=4))
        self._left = holder(self._box)
        self._left.setMinimumWidth(round(19 * em(panels)))
        return self._left

    def view(self) -> View:
        train, kept = self._train, self._document.scene.view or View()
        page = next((name for name, each in self._pages.items() if not each.isHidden()), "train")
        shown = train.details.currentWidget()
        panel = next((name for name, each in train.panels.items() if each is shown), "updates")
        settings = kept.settings if self._presenting else self.settings.isChecked()
        zoom, pair = train.canvas.own_zoom, train.canvas.pair
        return View((), zoom, pair, page, panel, settings, self.working.isChecked(), kept.up_to)

    def open_tabs(self, view: View) -> None:
        train = self._train
        self._tabs.show_page(self._pages.get(view.page, train))
        train.details.setCurrentWidget(train.panels.get(view.panel, train.updates))
        self.settings.setChecked(view.settings and not self._presenting)
        self.working.setChecked(view.working)
        self._suit_columns()

    def _show_scene(self) -> None:
        view = self._document.scene.view
        self.open_tabs(view or View(panel=self.view().panel))
        if view:
            self._train.canvas.show_view(view.pair, view.zoom)

    def _suit_columns(self) -> None:
        """In a lecture, the settings take the working's room."""
        shown, leads = self.settings.isChecked(), self._document.is_lesson and not self._presenting
        self._panels.setVisible(shown)
        self._left.setVisible(shown or leads)
        self._train.show_side(self.working.isChecked() and not (shown and self._presenting))
        direction = QBoxLayout.Direction
        self._box.setDirection(direction.BottomToTop if leads else direction.TopToBottom)
