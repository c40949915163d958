"""Standard questions, asked the same way everywhere."""

from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QMessageBox,
    QPushButton,
    QWidget,
)

from perceptron_gui.i18n import _
from perceptron_gui.ui.widgets import em

Answer = QMessageBox.StandardButton

_OPENED = "*.csv *.txt *.tsv *.data *.dat *.arff *.xlsx *.xls *.ods *.perceptron"


def _box(parent: QWidget, icon: QMessageBox.Icon, text: str, answers: Answer) -> QMessageBox:
    box = QMessageBox(icon, "Perceptron Lab", "", answers, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    without_icons(box)
    return box


def ask(parent: QWidget, text: str, answers: Answer, default: Answer) -> Answer:
    box = _box(parent, QMessageBox.Icon.Warning, text, answers)
    box.setDefaultButton(default)
    answer = Answer(box.exec())
    box.deleteLater()
    return answer


def choose(
    parent: QWidget, text: str, ways: Mapping[str, Callable[[], object]], usual: int
) -> None:
    """Go the way whose button is pressed, or none. Enter takes the `usual` one."""
    box = _box(parent, QMessageBox.Icon.Question, text, Answer.Cancel)
    buttons = [box.addButton(name, QMessageBox.ButtonRole.AcceptRole) for name in ways]
    box.setDefaultButton(buttons[usual])
    box.exec()
    box.deleteLater()
    for button, go in zip(buttons, ways.values(), strict=True):
        if button is box.clickedButton():
            go()


def _label_file_dialog(parent: QWidget) -> None:
    """The one about to open. Qt's Chinese catalogue lacks two labels of its own dialog."""

    def label() -> None:
        for dialog in parent.findChildren(QFileDialog):
            dialog.setLabelText(QFileDialog.DialogLabel.LookIn, _("&Look in:"))
            dialog.setLabelText(QFileDialog.DialogLabel.FileType, _("Files of &type:"))

    QTimer.singleShot(0, parent, label)


def file_to_open(parent: QWidget, title: str, folder: Path) -> Path | None:
    kinds = _("Data and experiments") + f" ({_OPENED})"
    filters = _("All files") + f" (*);;{kinds}"
    _label_file_dialog(parent)
    name = QFileDialog.getOpenFileName(parent, title, str(folder), filters)[0]
    return Path(name) if name else None


def file_to_save(parent: QWidget, title: str, suggestion: Path, kind: str) -> Path | None:
    """The result always has the suggestion's suffix, and replacing a file was agreed to."""
    suffix = suggestion.suffix
    _label_file_dialog(parent)
    name = QFileDialog.getSaveFileName(parent, title, str(suggestion), f"{kind} (*{suffix})")[0]
    if not name or name.lower().endswith(suffix):
        return Path(name) if name else None
    path = Path(name + suffix)
    return path if may_write(parent, path) else None


def confirm(parent: QWidget, question: str) -> bool:
    return ask(parent, question, Answer.Yes | Answer.No, Answer.No) == Answer.Yes


def may_write(parent: QWidget, path: Path) -> bool:
    question = _("“{name}” already exists. Replace it?").format(name=path.name)
    return not path.exists() or confirm(parent, question)


def without_icons(dialog: QWidget) -> None:
    """Some desktops put old-fashioned pictures on OK and Cancel."""
    for each in dialog.findChildren(QPushButton):
        each.setIcon(QIcon())


def ok_or_cancel(dialog: QDialog) -> QDialogButtonBox:
    kind = QDialogButtonBox.StandardButton
    buttons = QDialogButtonBox(kind.Ok | kind.Cancel)
    without_icons(buttons)
    buttons.setMinimumWidth(round(24 * em(dialog)))  # or a small dialog has no room for its title
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return buttons
