"""Weights as pictures, for features that are the pixels of a square image."""

import math
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from perceptron_gui.i18n import _
from perceptron_gui.learning.points import Floats
from perceptron_gui.ui.widgets import described, scaled_font
from perceptron_gui.ui.widgets.theme import colors

_GAP = 6


class Tile(NamedTuple):
    caption: str
    shades: Floats  # from −1 to 1, row by row
    inks: tuple[str, str, str]  # at −1, 0 and 1
    lit: bool = False  # the point, and the weights that it moved


def image_side(features: int) -> int:
    """0 if they make no square of at least 3 × 3."""
    side = math.isqrt(features)
    return side if side > 2 and side * side == features else 0


class WeightPictures(QWidget):
    def __init__(self) -> None:
        super().__init__()
        described(self, _("Weights as pictures"))
        self.setFont(scaled_font(self.font(), 0.9))
        self.tiles: list[Tile] = []

    def show_tiles(self, tiles: list[Tile]) -> None:
        self.tiles = tiles
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (count := len(self.tiles)):
            return
        metrics, scheme = self.fontMetrics(), colors()

        def side_with(columns: int, caption: int) -> int:
            height = self.height() // math.ceil(count / columns) - caption
            return min(self.width() // columns, height) - _GAP

        for caption in (metrics.height(), 0):  # where there is room for only one, the pictures stay
            side, columns = max((side_with(n, caption), n) for n in range(1, count + 1))
            if side >= caption:
                break
        with QPainter(self) as painter:
            for place, tile in enumerate(self.tiles):
                row, column = divmod(place, columns)
                left, top = column * (side + _GAP) + _GAP / 2, row * (side + _GAP + caption) + 2
                box = QRectF(left, top, side, side)
                painter.drawImage(box, _image(tile))
                painter.setPen(
                    QPen(QColor(scheme.ink if tile.lit else scheme.border), 1 + tile.lit)
                )
                painter.drawRect(box)
                painter.setPen(QColor(scheme.ink if tile.lit else scheme.muted))
                text = metrics.elidedText(tile.caption, Qt.TextElideMode.ElideMiddle, side + _GAP)
                below = QRectF(left - _GAP / 2, box.bottom() + 1, side + _GAP, caption)
                painter.drawText(below, Qt.AlignmentFlag.AlignCenter, text)


def _image(tile: Tile) -> QImage:
    side = image_side(len(tile.shades))
    below, paper, above = (np.array(QColor(ink).getRgb()) for ink in tile.inks)
    shades = tile.shades[:, np.newaxis]
    pixels = (paper + np.abs(shades) * (np.where(shades > 0, above, below) - paper)).astype(
        np.uint8
    )
    return QImage(pixels.data, side, side, QImage.Format.Format_RGBA8888).copy()
