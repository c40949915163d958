"""What the user sees of an exception that nothing expected."""

import platform
import traceback
from types import TracebackType

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QMessageBox
from shiboken6 import isValid

from perceptron_gui import __version__
from perceptron_gui.i18n import _


class ErrorBox(QMessageBox):
    def __init__(self, details: str) -> None:
        super().__init__(QApplication.activeWindow())
        self.setIcon(QMessageBox.Icon.Warning)
        self.setWindowTitle("Perceptron Lab")
        self.setText(_("Something unexpected went wrong. Your work is still open, so save it."))
        self.setInformativeText(
            _("If it happens again, please send the details to the developers.")
        )
        self.setDetailedText(details)
        self.setStandardButtons(QMessageBox.StandardButton.Close)
        self.copy_button = self.addButton(_("Copy the details"), QMessageBox.ButtonRole.ActionRole)
        self.copy_button.clicked.connect(lambda: QGuiApplication.clipboard().setText(details))
        self.setWindowModality(Qt.WindowModality.NonModal)


_shown: list[ErrorBox] = []


def show_unexpected_error(
    kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    """A sys.excepthook. One box at a time, since a fault in painting repeats."""
    if any(isValid(box) and box.isVisible() for box in _shown):
        return
    details = "".join(traceback.format_exception(kind, error, trace))
    _shown[:] = [ErrorBox(f"Perceptron Lab {__version__}, {platform.platform()}\n\n{details}")]
    _shown[0].show()
