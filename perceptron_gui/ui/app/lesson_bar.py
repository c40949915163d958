"""Turning and arranging the scenes of a lesson."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QInputDialog, QToolButton, QWidget

from perceptron_gui.i18n import _
from perceptron_gui.state import scene_edits
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.bindings import watch
from perceptron_gui.ui.commands.opener import Opener
from perceptron_gui.ui.widgets import (
    STRETCH,
    action,
    button,
    column,
    drop_down,
    em,
    label,
    row,
    scaled_font,
    tool_button,
)
from perceptron_gui.ui.widgets.choices import Choice
from perceptron_gui.ui.widgets.dialogs import without_icons
from perceptron_gui.ui.widgets.icons import icon


class LessonBar(QWidget):
    """Hidden for a lone experiment. Its actions are in the Lesson menu too."""

    def __init__(self, workspace: Workspace, opener: Opener) -> None:
        super().__init__()
        document = self._document = workspace.document
        self._presenting = workspace.preferences.presenting
        self.previous = action(self, _("Previous scene"), partial(self._turn, -1), "PgUp")
        self.next = action(self, _("Next scene"), partial(self._turn, 1), "PgDown")
        tip = _("Add a copy of this scene after it")
        add = partial(scene_edits.add, document)
        self.add = action(self, _("Add a scene"), add, "Ctrl+M", tip, icon("add"))
        self.rename = action(self, _("Rename the scene…"), self._ask_title, "Ctrl+R")
        move = partial(scene_edits.move, document)
        self.earlier = action(self, _("Move the scene earlier"), partial(move, -1), "Ctrl+PgUp")
        self.later = action(self, _("Move the scene later"), partial(move, 1), "Ctrl+PgDown")
        self.delete = action(self, _("Delete the scene"), partial(scene_edits.delete, document))
        self.edits = [self.add, self.rename, self.earlier, self.later, self.delete]

        self.chooser = Choice(_("Scene"), _("Go to any scene"))
        self.chooser.setFont(scaled_font(self.font(), 1, bold=True))
        self.chooser.setMaxVisibleItems(20)
        self.chooser.chosen.connect(document.turn_to)
        self.back = button("", _("Previous scene") + " (PgUp)", self.previous.trigger)
        self.back.setAccessibleName(_("Previous scene"))
        self.back.setIcon(icon("previous"))
        self.forward = button(_("Next"), _("Next scene") + " (PgDown)", self.next.trigger)
        self.forward.setIcon(icon("closed"))
        self.forward.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
        tip = _("Close the lesson, and go back to Iris")
        self.done = button(_("Done"), tip, partial(opener.open_example, "iris"))
        self.count = label(muted=True)
        self._tools = (tool_button(self.add, text=False), self._menu_button())
        self._close = tool_button(
            action(self, tip, self.done.click, "", "", icon("close")), text=False
        )
        turning = (self.back, self.forward, self.done)
        if self._presenting:
            self.chooser.setMinimumWidth(round(17 * em(self)))
            self.setLayout(row(*turning, self.chooser, self.count))
        else:
            controls = row(*turning, self.count, STRETCH, *self._tools, self._close, spacing=4)
            self.setLayout(column(self.chooser, controls, spacing=4))
        watch(self.refresh, document.changed, document.saved)

    def _menu_button(self) -> QToolButton:
        more = action(self, _("Rename, move or delete the scene"), picture=icon("more"))
        result = tool_button(more, text=False)
        self.menu = drop_down(result, self.edits)
        return result

    def _turn(self, by: int) -> None:
        self._document.turn_to(self._document.place + by)

    def _ask_title(self) -> None:
        dialog = QInputDialog(self.window())
        dialog.setWindowTitle(_("Rename the scene"))
        dialog.setLabelText(_("Title:"))
        dialog.setTextValue(self._document.scene.name)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.textValueSelected.connect(partial(scene_edits.rename, self._document))
        dialog.resize(360, 0)
        dialog.open()
        without_icons(dialog)

    def refresh(self) -> None:
        document = self._document
        place, count, built_in = document.place, len(document.scenes), document.is_built_in_lesson
        # They stay on at either end, so that a clicker's key never reaches another control.
        for each in (self.previous, self.next, self.rename, self.delete):
            each.setEnabled(document.is_lesson)
        for back in (self.back, self.earlier):
            back.setEnabled(place > 0)
        for forward in (self.forward, self.later):
            forward.setEnabled(place < count - 1)
        names = [f"{number}. {scene.name}" for number, scene in enumerate(document.scenes, 1)]
        self.chooser.set_options((name, index) for index, name in enumerate(names))
        self.chooser.show_value(place)
        self.count.setText(f"{place + 1} / {count}")
        ending = built_in and place == count - 1 and not self._presenting
        self.forward.setVisible(not ending)
        self.done.setVisible(ending)
        if not self._presenting:
            self._close.setVisible(built_in)
            for tool in self._tools:
                tool.setVisible(not built_in)
        self.setVisible(document.is_lesson)
