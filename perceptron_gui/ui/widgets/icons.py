"""The app's SVG icons, in the theme's colours."""

from collections.abc import Callable
from functools import cache

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from perceptron_gui.resources import ROOT
from perceptron_gui.ui.widgets.theme import class_symbol, colors

_SIZES = (16, 32, 64)


def icon(name: str, color: str = "") -> QIcon:
    return _icon(name, color or colors().ink)


def class_icon(y: int) -> QIcon:
    return _class_icon(y, colors().of_class(y))


def app_icon() -> QIcon:
    return QIcon(str(ROOT / "icons" / "app.svg"))


@cache
def _class_icon(y: int, color: str) -> QIcon:
    def draw(painter: QPainter) -> None:
        side = painter.device().width()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(side / 2, side / 2)
        painter.scale(0.85 * side, 0.85 * side)
        painter.fillPath(class_symbol(y), QColor(color))

    return _drawn(draw)


@cache
def _icon(name: str, color: str) -> QIcon:
    source = (ROOT / "icons" / f"{name}.svg").read_bytes()
    renderer = QSvgRenderer(QByteArray(source.replace(b"currentColor", color.encode())))
    return _drawn(renderer.render)


def _drawn(draw: Callable[[QPainter], None]) -> QIcon:
    result = QIcon()
    for size in _SIZES:
        for mode, opacity in ((QIcon.Mode.Normal, 1.0), (QIcon.Mode.Disabled, 0.35)):
            pixmap = QPixmap(size, size)
            pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(pixmap) as painter:
                painter.setOpacity(opacity)
                draw(painter)
            result.addPixmap(pixmap, mode)
    return result
