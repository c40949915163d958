"""How the user likes the app, remembered between launches. None of it affects a run."""

from enum import StrEnum
from pathlib import Path

from PySide6.QtCore import QByteArray, QLocale, QObject, QSettings, Qt, Signal
from PySide6.QtGui import QGuiApplication

from perceptron_gui.i18n import LANGUAGES, supported_language
from perceptron_gui.ui.playback import DEFAULT_SPEED, SPEEDS

SYSTEM = "system"
_RECENT_FILES = 8


class Overlay(StrEnum):
    PREVIOUS = "previous"
    BEST = "best"
    DISTANCES = "distances"
    HULLS = "hulls"
    WIDEST = "widest"
    FOLLOW = "follow"
    EQUAL_SCALES = "equal-scales"


class Preferences(QObject):
    look_changed = Signal()  # language, theme or presentation mode
    overlays_changed = Signal()

    def __init__(self, settings: QSettings, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._settings = settings
        # Each launch starts calm, so these two are not remembered.
        self.overlays = {Overlay.FOLLOW, Overlay.PREVIOUS, Overlay.BEST}
        self.presenting = False
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_system)

    def look(self, key: str) -> str:
        """The choice for "language" or "theme"."""
        return str(self._settings.value(key, SYSTEM))

    def set_look(self, key: str, choice: str) -> None:
        if choice != self.look(key):
            self._settings.setValue(key, choice)
            self.look_changed.emit()

    @property
    def language(self) -> str:
        if (choice := self.look("language")) in LANGUAGES:
            return choice
        return supported_language(next(iter(QLocale.system().uiLanguages()), ""))

    @property
    def dark(self) -> bool:
        if (choice := self.look("theme")) != SYSTEM:
            return choice == "dark"
        return QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark

    def set_presenting(self, presenting: bool) -> None:
        if presenting != self.presenting:
            self.presenting = presenting
            self.look_changed.emit()

    def show_overlay(self, overlay: Overlay, shown: bool) -> None:
        self.overlays = self.overlays | {overlay} if shown else self.overlays - {overlay}
        self.overlays_changed.emit()

    @property
    def speed(self) -> float:
        stored = str(self._settings.value("speed"))
        return next((speed for speed in SPEEDS if str(speed) == stored), DEFAULT_SPEED)

    def set_speed(self, speed: float) -> None:
        self._settings.setValue("speed", str(speed))

    @property
    def recent_files(self) -> list[Path]:
        stored = (self._settings.value(f"recent/{place}") for place in range(_RECENT_FILES))
        return [Path(str(name)) for name in stored if name]

    def add_recent_file(self, path: Path) -> None:
        paths = list(dict.fromkeys([path.resolve(), *self.recent_files]))
        for place, each in enumerate(paths[:_RECENT_FILES]):
            self._settings.setValue(f"recent/{place}", str(each))

    @property
    def folder(self) -> Path:
        """Where file dialogs start."""
        return next((path.parent for path in self.recent_files), Path.home())

    def layout(self, key: str) -> QByteArray:
        stored = self._settings.value(f"layout/{key}")
        return stored if isinstance(stored, QByteArray) else QByteArray()

    def set_layout(self, key: str, state: QByteArray) -> None:
        self._settings.setValue(f"layout/{key}", state)

    def _follow_system(self) -> None:
        if self.look("theme") == SYSTEM:
            self.look_changed.emit()
