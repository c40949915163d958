"""Applying the language, theme and type size to the whole application."""

from functools import cache

from PySide6.QtCore import QLibraryInfo, QLocale, QSize, Qt, QTranslator
from PySide6.QtGui import QFont, QFontInfo
from PySide6.QtWidgets import QApplication

from perceptron_gui.i18n import LANGUAGES, set_language, supported_language
from perceptron_gui.state.preferences import SYSTEM, Preferences
from perceptron_gui.ui.widgets.theme import apply_theme

_SMALLEST_POINTS = 10.0
# In presentation mode the type grows with the screen, so that the canvas keeps its share of it.
_PRESENTING = (1.2, 1.5)
_SCREEN_FOR_USUAL_TYPE = QSize(850, 570)
# Without these, some systems fall back to Japanese forms of Chinese characters.
_CHINESE_FAMILIES = ["Microsoft YaHei UI", "PingFang SC", "Noto Sans CJK SC"]


@cache
def _system_font() -> QFont:
    return QApplication.font()


@cache
def _qt_translator() -> QTranslator:
    """For Qt's own buttons and dialogs."""
    return QTranslator()


def apply_look(preferences: Preferences) -> None:
    language, translator = preferences.look("language"), _qt_translator()
    if language not in LANGUAGES:
        language = supported_language(next(iter(QLocale.system().uiLanguages()), ""))
    set_language(language)
    QApplication.removeTranslator(translator)
    folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if language != "en" and translator.load(f"qtbase_{language}", folder):
        QApplication.installTranslator(translator)

    theme, scheme = preferences.look("theme"), QApplication.styleHints().colorScheme()
    apply_theme(scheme == Qt.ColorScheme.Dark if theme == SYSTEM else theme == "dark")
    font = QFont(_system_font())
    points = max(font.pointSizeF(), _SMALLEST_POINTS)
    if preferences.presenting:
        screen, usual = QApplication.primaryScreen().size(), _SCREEN_FOR_USUAL_TYPE
        room = min(screen.width() / usual.width(), screen.height() / usual.height())
        points *= min(max(room, _PRESENTING[0]), _PRESENTING[1])
    font.setPointSizeF(points)
    if language != "en":
        font.setFamilies([QFontInfo(font).family(), *_CHINESE_FAMILIES])
    QApplication.setFont(font)
