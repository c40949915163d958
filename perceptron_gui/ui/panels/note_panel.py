"""The experiment's note: what to look for, or a lecturer's words."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QInputDialog, QPlainTextEdit, QScrollArea

from perceptron_gui.i18n import _
from perceptron_gui.ui.widgets import label
from perceptron_gui.ui.workspace import Workspace


class NotePanel(QScrollArea):
    """As tall as its text up to `lines` lines; a longer note scrolls."""

    def __init__(self, workspace: Workspace, lines: int = 7) -> None:
        super().__init__()
        self._workspace, self._lines = workspace, lines
        self.text = label(wrap=True, muted=True)
        self.setAccessibleName(_("Note"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setWidgetResizable(True)
        self.setWidget(self.text)
        workspace.document.changed.connect(self._refresh)
        self.text.setText(workspace.experiment.note)
        self._fit()

    def edit(self) -> None:
        dialog = QInputDialog(self.window())
        dialog.setOption(QInputDialog.InputDialogOption.UsePlainTextEditForTextInput)
        dialog.setWindowTitle(_("Note"))
        dialog.setLabelText(_("Shown beside the canvas, and saved with the experiment:"))
        dialog.setTextValue(self._workspace.experiment.note)
        if editor := dialog.findChild(QPlainTextEdit):
            editor.setLineWrapMode(QPlainTextEdit.LineWrapMode.WidgetWidth)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.textValueSelected.connect(self._set_note)
        dialog.resize(520, 300)
        dialog.open()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _set_note(self, note: str) -> None:
        self._workspace.document.change(_("Note"), replace(self._workspace.experiment, note=note))

    def _refresh(self) -> None:
        self.text.setText(self._workspace.experiment.note)
        self._fit()

    def _fit(self) -> None:
        wanted = self.text.heightForWidth(self.width()) + 2 if self.text.text() else 0
        self.setFixedHeight(min(wanted, self._lines * self.fontMetrics().lineSpacing() + 2))
        self.setFocusPolicy(
            Qt.FocusPolicy.TabFocus if wanted > self.height() else Qt.FocusPolicy.NoFocus
        )
