"""The main window. It only assembles parts."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QMainWindow, QSplitter

from perceptron_gui.state.preferences import SYSTEM, Preferences
from perceptron_gui.state.worker import Worker
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.app.look import apply_look
from perceptron_gui.ui.app.menus import Menus
from perceptron_gui.ui.app.views import Views
from perceptron_gui.ui.bindings import FrameTimer, QtWorker, gui_post, watch
from perceptron_gui.ui.commands.exporter import Exporter
from perceptron_gui.ui.commands.opener import Opener, first_file
from perceptron_gui.ui.commands.recovery import Recovery
from perceptron_gui.ui.commands.saver import Saver
from perceptron_gui.ui.widgets.icons import app_icon


class MainWindow(QMainWindow):
    def __init__(self, preferences: Preferences, recovery_folder: Path) -> None:
        apply_look(preferences)
        super().__init__()
        self._preferences = preferences
        self._presenting = self._may_close = False
        self.workspace = Workspace(preferences, gui_post())
        FrameTimer(self.workspace.playback, self)
        self.saver = Saver(self.workspace, self)
        self.opener = Opener(self.workspace, self.saver, self)
        self.exporter = Exporter(self.workspace, self, lambda: self.views.train.canvas)
        self.recovery = Recovery(self.workspace, recovery_folder, self)
        self.setWindowIcon(app_icon())
        self.setAcceptDrops(True)
        if not self.restoreGeometry(self._layout("window")):
            self.resize(self.screen().availableSize().boundedTo(QSize(1366, 800)) - QSize(0, 32))
        self._build()
        watch(self._rebuild_soon, preferences.look_changed)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_system_theme)
        watch(self._show_title, self.workspace.document.changed, self.workspace.document.saved)

    @property
    def workers(self) -> list[Worker]:
        return [*self.workspace.workers, *self.findChildren(QtWorker)]

    @property
    def busy(self) -> bool:
        return any(worker.busy for worker in self.workers)

    def _build(self) -> None:
        self.views = Views(self.workspace, self.opener, self.saver, self.exporter)
        self.menus = Menus(self, self.views)
        self.setCentralWidget(self.views)
        self.setMenuBar(self.menus)
        self.views.train.updates.copy_wanted.connect(self.exporter.copy_updates)
        if self._presenting:
            self.views.addActions(self.menus.commands)
            self.menus.hide()
        for key, splitter in self._splitters().items():
            splitter.restoreState(self._layout(key))
        self.views.train.canvas.setFocus()
        self._show_title()

    def _follow_system_theme(self) -> None:
        if self._preferences.look("theme") == SYSTEM:
            self._rebuild_soon()

    def _rebuild_soon(self) -> None:
        """Not at once, because the menu that asked is among the things rebuilt."""
        QTimer.singleShot(0, self, self._rebuild)

    def _rebuild(self) -> None:
        self._save_layout()
        old = self.views
        keeper = self.workspace.keeper
        keeper.set_presenting(self._preferences.presenting)
        old.hide()
        apply_look(self._preferences)
        was_presenting = self._presenting
        if was_presenting != self._preferences.presenting:
            self._presenting = self._preferences.presenting
            self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)
        self._build()
        self.views.take_over(old)
        page = self.views.tabs.bar.currentIndex()
        self.opener.translate_example()  # reopens it, which turns to the Train tab
        self.views.tabs.bar.setCurrentIndex(page)
        self.workspace.restate_error()
        if was_presenting:
            keeper.take_as_unmoved()

    def _splitters(self) -> dict[str, QSplitter]:
        if self._presenting:
            return {"presentation": self.views.train}
        return {"settings": self.views.splitter, "train": self.views.train}

    def _layout(self, key: str) -> QByteArray:
        stored = self._preferences.store.value(f"layout/{key}")
        return stored if isinstance(stored, QByteArray) else QByteArray()

    def _save_layout(self) -> None:
        if not self._presenting:
            self._preferences.store.setValue("layout/window", self.saveGeometry())
        for key, splitter in self._splitters().items():
            self._preferences.store.setValue(f"layout/{key}", splitter.saveState())

    def _show_title(self) -> None:
        document = self.workspace.document
        self.setWindowTitle(document.name.replace("[*]", "[*][*]") + "[*] — Perceptron Lab")
        self.setWindowModified(document.modified)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if first_file(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        if path := first_file(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            self.opener.open(path)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._may_close:
            self.saver.after_offering_save(self._close_now)
        event.setAccepted(self._may_close)
        if self._may_close:
            self._save_layout()
            self.workspace.playback.pause()
            for worker in self.workers:
                worker.cancel()
            self.recovery.close()

    def _close_now(self) -> None:
        """May come at once or after a save; closing a closed window does no harm."""
        self._may_close = True
        QTimer.singleShot(0, self, self.close)
