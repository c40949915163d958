"""The QApplication, and the process-wide care that keeps the window alive and smooth."""

import gc
import signal
import sys
from pathlib import Path

from PySide6.QtCore import QEvent, QSettings, QStandardPaths, Qt, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from perceptron_gui import __version__
from perceptron_gui.ui.main_window import MainWindow
from perceptron_gui.ui.preferences import Preferences
from perceptron_gui.ui.surprise import show_surprise

NAME = "perceptron-lab"
_COLLECT_MILLISECONDS = 100


class Application(QApplication):
    window: MainWindow | None = None

    def __init__(self) -> None:
        super().__init__([NAME])
        self.setApplicationName(NAME)
        self.setApplicationVersion(__version__)
        self.setDesktopFileName(NAME)
        self.setStyle("Fusion")
        # A worker that is running Python gives way to the GUI thread this soon.
        sys.setswitchinterval(0.0005)
        # Collecting Qt objects on a worker crashes, so only this thread collects. A full
        # collection is slow, and waits until the user turns to another program.
        gc.disable()
        gc.freeze()
        collector = QTimer(self, interval=_COLLECT_MILLISECONDS)
        collector.timeout.connect(lambda: gc.collect(1))
        collector.start()
        self.applicationStateChanged.connect(self._collect_when_idle)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and self.window:  # macOS sends files this way
            self.window.opener.open(Path(event.file()))
        return super().event(event)

    def _collect_when_idle(self, state: Qt.ApplicationState) -> None:
        if state != Qt.ApplicationState.ApplicationActive:
            gc.collect()


def open_window(application: Application) -> MainWindow:
    settings = QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, NAME, NAME)
    folder = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation)
    application.window = MainWindow(Preferences(settings, application), Path(folder) / "recovery")
    application.window.show()
    return application.window


def run(file: Path | None) -> int:
    application = Application()
    sys.excepthook = show_surprise
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window = open_window(application)
    # Work left by a crash comes back first, so opening the file asks what to do with it.
    window.recovery.restore(lambda: window.opener.open(file) if file else None)
    return application.exec()
