"""The experiment's note: what to look for, or a lecturer's words."""

import re
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QInputDialog, QPlainTextEdit, QScrollArea, QWidget

from perceptron_gui.i18n import _
from perceptron_gui.state.scene_edits import write_note
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.bindings import watch
from perceptron_gui.ui.settings.column import SettingsColumn
from perceptron_gui.ui.widgets import (
    STRETCH,
    button,
    column,
    holder,
    label,
    row,
    set_text_color,
    tooltip,
)
from perceptron_gui.ui.widgets.dialogs import without_icons
from perceptron_gui.ui.widgets.theme import colors, slim_scroll_style

_PADDING = 7
# The most lines on show: under the settings, at the head of a lesson, and across a lecture.
_LINES, _LESSON_LINES, _LECTURE_LINES = 9, 24, 5
_FEWEST_LINES = 3
# Spaces at which a line must not break: around “=”, and within a vector such as (1, −2).
_BINDING = re.compile(r" (?==)|(?<==) |(?<=,) (?=(?:[−\w.]+, ){0,3}[−\w.]+\))")


class NotePanel(QWidget):
    """As tall as its text up to a limit; a longer note scrolls.

    A note about other settings steps aside, and leaves the room to those now in force.
    """

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._document = workspace.document
        self._presenting = workspace.preferences.presenting
        self._settings: SettingsColumn | None = None
        self.text = label(wrap=True)
        self.text.setMargin(_PADDING)
        self.text.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.text.setStyleSheet(f"QLabel {{ background: {colors().selection} }}")
        self._area = QScrollArea(widgetResizable=True)
        self._area.setAccessibleName(_("Note"))
        self._area.setToolTip(tooltip(_("The experiment's note. Edit ▸ Note changes it.")))
        self._area.setFrameShape(QFrame.Shape.NoFrame)
        self._area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._area.verticalScrollBar().setStyleSheet(slim_scroll_style(10, colors().selection))
        self._area.setWidget(self.text)

        self.read = button(_("Read"), _("Show the note all the same"), self._refresh)
        self.read.setCheckable(True)
        tip = _("Go back to the data and settings that the note was written for")
        self.restore = button(_("Restore"), tip, self._restore)
        tip = _("The note is true of the present settings too")
        self.keep = button(_("It still fits"), tip, self._keep)
        for each in (self.read, self.restore, self.keep):
            each.setMinimumWidth(1)
        why = label(_("The note was for other settings."), muted=True, wrap=not self._presenting)
        buttons = row(self.read, self.restore, self.keep, spacing=2)
        self.aside = holder(
            row(why, buttons, STRETCH) if self._presenting else column(why, buttons, spacing=2)
        )
        self.write = button(_("Write a note…"), _("Say what to look for in this scene"), self.edit)
        how = _(
            "Choose the data, the step, the zoom and the panel. The scene stays as you leave it."
        )
        self._blank = holder(column(label(how, muted=True, wrap=True), self.write, spacing=4))
        self.setLayout(column(self.aside, self._area, self._blank, spacing=4))
        watch(self._refresh, workspace.document.changed)
        self._refresh()

    def give_way_to(self, settings: SettingsColumn) -> None:
        """Take only the height that these leave, down to a few lines. A lesson's note leads."""
        self._settings = settings
        settings.reshaped.connect(self._fit_soon)

    def edit(self) -> None:
        dialog = QInputDialog(self.window())
        dialog.setOption(QInputDialog.InputDialogOption.UsePlainTextEditForTextInput)
        dialog.setWindowTitle(_("Note"))
        dialog.setLabelText(_("Shown beside the canvas, and saved with the experiment:"))
        dialog.setTextValue(self._document.experiment.note)
        if editor := dialog.findChild(QPlainTextEdit):
            editor.setLineWrapMode(QPlainTextEdit.LineWrapMode.WidgetWidth)
            editor.setTabChangesFocus(True)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        # The dialog may outlive this panel, which is rebuilt when the theme changes.
        dialog.textValueSelected.connect(partial(write_note, self._document))
        dialog.resize(520, 300)
        dialog.open()
        without_icons(dialog)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_soon()

    def _fit_soon(self) -> None:
        # Later, since a change of height is lost while the layout is being applied.
        QTimer.singleShot(0, self, self._fit)

    def _restore(self) -> None:
        if then := self._document.scene.written_for:
            self._document.change(_("Restore"), then)

    def _keep(self) -> None:
        write_note(self._document, self._document.experiment.note)

    def _refresh(self) -> None:
        scene = self._document.scene
        note = _BINDING.sub("\N{NO-BREAK SPACE}", scene.experiment.note)
        if self._presenting:  # the strip has no lines to spare
            note = note.replace("\n\n", "\n")
        if scene.note_fits:
            self.read.setChecked(False)
        if note != self.text.text():
            self.text.setText(note)
            self._area.verticalScrollBar().setValue(0)
        set_text_color(self.text, colors().ink if scene.note_fits else colors().muted)
        self.aside.setVisible(bool(note) and not scene.note_fits)
        self.restore.setEnabled(scene.written_for is not None)
        self._area.setVisible(bool(note) and (scene.note_fits or self.read.isChecked()))
        self._blank.setVisible(self._document.is_lesson and not note and not self._presenting)
        self._fit()

    def _fit(self) -> None:
        wanted, area = self.text.heightForWidth(self.width()) + 2, self._area
        lines = _LESSON_LINES if self._document.is_lesson else _LINES
        lines = _LECTURE_LINES if self._presenting else lines
        line, settings = self.fontMetrics().lineSpacing(), self._settings
        tallest = lines * line + 2 * _PADDING + 2
        if settings and settings.isVisible() and area.isVisible() and not self._document.is_lesson:
            aside = self.aside.height() + 4 if self.aside.isVisible() else 0
            left = self.height() + settings.height() - settings.wanted_height - aside
            tallest = min(tallest, max(left, _FEWEST_LINES * line + _PADDING))
        area.setFixedHeight(min(wanted, tallest))
        scrolls, policy = wanted > tallest, Qt.ScrollBarPolicy
        area.setVerticalScrollBarPolicy(
            policy.ScrollBarAlwaysOn if scrolls else policy.ScrollBarAlwaysOff
        )
        area.setFocusPolicy(Qt.FocusPolicy.TabFocus if scrolls else Qt.FocusPolicy.NoFocus)
