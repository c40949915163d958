"""The QApplication, and the process-wide care that keeps the window alive and smooth."""

import gc
import signal
import sys
from pathlib import Path

from PySide6.QtCore import QEvent, QSettings, QStandardPaths, Qt, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QWidget

from perceptron_gui import __version__
from perceptron_gui.state.preferences import Preferences
from perceptron_gui.ui.app.main_window import MainWindow
from perceptron_gui.ui.app.unexpected_error import show_unexpected_error
from perceptron_gui.ui.commands.recovery import crashed_copies

NAME = "perceptron-lab"
_COLLECT_MILLISECONDS = 100
_CASCADE = 32


class Application(QApplication):
    def __init__(self) -> None:
        # macOS sends each argument, main.py too, as a file to open. Qt drops those it is told of.
        super().__init__([NAME, *sys.argv])
        self.setApplicationName(NAME)
        self.setApplicationVersion(__version__)
        self.setDesktopFileName(NAME)
        self.setStyle("Fusion")
        self.windows: list[MainWindow] = []
        settings = QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, NAME, NAME)
        self.preferences = Preferences(settings)
        # Each call into Qt drops the GIL, and a busy worker keeps it this long. A frame has many.
        sys.setswitchinterval(0.00005)
        # Collecting Qt objects on a worker crashes, so only this thread collects. A full
        # collection is slow, and waits until the user turns to another program.
        gc.disable()
        gc.freeze()
        collector = QTimer(self, interval=_COLLECT_MILLISECONDS)
        collector.timeout.connect(lambda: gc.collect(1))
        collector.start()
        self.applicationStateChanged.connect(self._collect_when_idle)

    def event(self, event: QEvent) -> bool:
        # macOS sends files this way.
        if isinstance(event, QFileOpenEvent) and (
            shown := [*filter(QWidget.isVisible, self.windows)]
        ):
            shown[-1].opener.open(Path(event.file()))
        return super().event(event)

    def _collect_when_idle(self, state: Qt.ApplicationState) -> None:
        if state != Qt.ApplicationState.ApplicationActive:
            gc.collect()


def _recovery_folder() -> Path:
    folder = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation)
    return Path(folder) / "recovery"


def open_window(application: Application) -> MainWindow:
    window = MainWindow(application.preferences, _recovery_folder())
    if application.windows:
        window.setGeometry(application.windows[-1].geometry().adjusted(_CASCADE, _CASCADE, 0, 0))
    application.windows.append(window)
    window.show()
    return window


def run(file: Path | None) -> int:
    application = Application()
    sys.excepthook = show_unexpected_error
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if file:
        open_window(application).opener.open(file)
    for copy, lock in crashed_copies(_recovery_folder()):
        open_window(application).recovery.restore(copy, lock)
    if not application.windows:
        open_window(application)
    return application.exec()
