"""A table of finished text that never scrolls sideways."""

import math
from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QResizeEvent

from perceptron_gui.grid import Grid
from perceptron_gui.ui.widgets import described, smaller_fonts
from perceptron_gui.ui.widgets.tables import (
    DISPLAY,
    HORIZONTAL,
    GridModel,
    Index,
    TableView,
    TextModel,
    capped,
)
from perceptron_gui.ui.widgets.theme import colors

_PADDING = 10  # pixels, which Qt keeps clear in a cell or a heading
_WIDEST_COLUMN = 11  # in line heights. Longer text is cut before the table wraps


def _widths(texts: Sequence[str], metrics: QFontMetrics) -> list[int]:
    return [metrics.horizontalAdvance(text) + _PADDING for text in texts]


def _least(widths: Sequence[int], metrics: QFontMetrics) -> int:
    return sum(min(each, _WIDEST_COLUMN * metrics.height()) for each in widths)


class _Blocks(TextModel):
    """The columns in blocks, one below another. Each has its headings and the first column."""

    def __init__(self) -> None:
        super().__init__()
        self.grid = GridModel()

    def wrap(self, across: int) -> None:
        """With this many columns after the first."""
        blocks = math.ceil((len(self.grid.header) - 1) / across)
        self.reshape(self.grid.header[: 1 + across], max(blocks * (self.grid.length + 1) - 1, 0))

    def whole(self) -> TextModel:
        return self.grid

    def text(self, row: int, column: int) -> str:
        return self.data(self.index(row, column)) or ""

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        block, row = divmod(index.row() + 1, self.grid.length + 1)
        column = index.column() and index.column() + block * (len(self.header) - 1)
        if column >= len(self.grid.header):
            return None
        if row:
            return self.grid.data(self.grid.index(row - 1, column), role)
        if role == Qt.ItemDataRole.BackgroundRole:
            return QColor(colors().border)
        return self.grid.headerData(column, HORIZONTAL, role)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        known = orientation == HORIZONTAL and section < len(self.grid.header)
        return self.grid.headerData(section, orientation, role) if known else None


class FittedTable(TableView):
    """Its type shrinks, and then the columns that do not fit carry on below, if it `wraps`."""

    def __init__(self, name: str, tip: str = "", wraps: bool = True) -> None:
        self._blocks, self._wraps = _Blocks(), wraps
        self._longest: list[str] = []  # each column's text
        self._beside: list[list[str]] = []
        super().__init__(name, self._blocks)
        if tip:
            described(self, name, tip)
        self._usual = self.font()
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.horizontalHeader().setSectionResizeMode(self.horizontalHeader().ResizeMode.Fixed)
        for part in (self, self.horizontalHeader()):
            part.setTextElideMode(Qt.TextElideMode.ElideMiddle)

    @property
    def full_width(self) -> int:
        """For every column in the usual type, beside a scroll bar."""
        return sum(_widths(self._longest, QFontMetrics(self._usual))) + self.width() - self.room

    def minimumSizeHint(self) -> QSize:
        return QSize(1, min(super().minimumSizeHint().height(), self.maximumHeight()))

    def show_grid(self, grid: Grid | None, beside: Sequence[Grid] = ()) -> None:
        """Its type also suits the grids `beside` it, so that they all have one size."""
        self._blocks.grid.show_grid(grid)
        self._longest, *self._beside = map(self._longest_cells, (grid, *beside))
        self._fit()

    def copy(self, everything: bool = False) -> None:
        super().copy(everything or self._blocks.length > self._blocks.grid.length)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _longest_cells(self, grid: Grid | None) -> list[str]:
        columns = zip(grid.header, *grid.rows, strict=True) if grid else ()
        measure = QFontMetrics(self._usual).horizontalAdvance
        return [max(sorted(each, key=len)[-12:], key=measure) for each in columns]

    def _fit(self) -> None:
        room = self.room
        for font in smaller_fonts(self._usual):
            metrics = QFontMetrics(font)
            grids = (self._longest, *self._beside)
            if all(_least(_widths(each, metrics), metrics) <= room for each in grids):
                break
        first, *rest = _widths(self._longest, metrics) or [0]
        for blocks in range(1, len(rest) + 2):
            across = max(math.ceil(len(rest) / blocks), 1)
            widths = [first, *(max(rest[k::across], default=0) for k in range(across))]
            if _least(widths, metrics) <= room or not self._wraps:
                break
        self.set_type(font, leading=3)
        self._blocks.wrap(across)
        gap = min(max(room - sum(widths), 0) // len(widths), 2 * metrics.height())
        for column, width in enumerate(capped(widths, room)):
            self.setColumnWidth(column, width + gap)


class HuggingTable(FittedTable):
    """No taller than its rows."""

    def _fit(self) -> None:
        super()._fit()
        self.hug_rows()
