"""The experiment's note: what to look for, or a lecturer's words."""

from dataclasses import replace

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QInputDialog, QPlainTextEdit, QScrollArea

from perceptron_gui.i18n import _
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.bindings import watch
from perceptron_gui.ui.widgets import label, tooltip
from perceptron_gui.ui.widgets.theme import colors

_PADDING = 7
# A note about other settings leaves the room to those now in force.
_OUTDATED_LINES = 4


class NotePanel(QScrollArea):
    """As tall as its text up to `lines` lines; a longer note scrolls."""

    def __init__(self, workspace: Workspace, lines: int = 7) -> None:
        super().__init__()
        self._workspace, self._lines = workspace, lines
        self.text = label(wrap=True)
        self.text.setMargin(_PADDING)
        self.text.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.text.setStyleSheet(f"QLabel {{ background: {colors().selection} }}")
        self.setAccessibleName(_("Note"))
        self.setToolTip(tooltip(_("The experiment's note. Edit ▸ Note changes it.")))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWidgetResizable(True)
        self.setWidget(self.text)
        watch(self._refresh, workspace.document.changed)
        self._refresh()

    def edit(self) -> None:
        dialog = QInputDialog(self.window())
        dialog.setOption(QInputDialog.InputDialogOption.UsePlainTextEditForTextInput)
        dialog.setWindowTitle(_("Note"))
        dialog.setLabelText(_("Shown beside the canvas, and saved with the experiment:"))
        dialog.setTextValue(self._workspace.experiment.note)
        if editor := dialog.findChild(QPlainTextEdit):
            editor.setLineWrapMode(QPlainTextEdit.LineWrapMode.WidgetWidth)
            editor.setTabChangesFocus(True)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        # The dialog may outlive this panel, which is rebuilt when the theme changes.
        document = self._workspace.document
        dialog.textValueSelected.connect(lambda note: document.edit(_("Note"), replace, note=note))
        dialog.resize(520, 300)
        dialog.open()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        # Later, since a change of height is lost while the layout is being applied.
        QTimer.singleShot(0, self, self._fit)

    def _refresh(self) -> None:
        document = self._workspace.document
        note = document.experiment.note
        if note and not document.note_is_current:
            note = _("Written for other data or settings: {note}").format(note=note)
        self.text.setText(note)
        self._fit()

    def _fit(self) -> None:
        wanted = self.text.heightForWidth(self.width()) + 2 if self.text.text() else 0
        lines = self._lines if self._workspace.document.note_is_current else _OUTDATED_LINES
        tallest = lines * self.fontMetrics().lineSpacing() + _PADDING + 2
        self.setFixedHeight(min(wanted, tallest))
        scrolls, policy = wanted > self.height(), Qt.ScrollBarPolicy
        self.setVerticalScrollBarPolicy(
            policy.ScrollBarAlwaysOn if scrolls else policy.ScrollBarAlwaysOff
        )
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if scrolls else Qt.FocusPolicy.NoFocus)
