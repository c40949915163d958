"""Table views whose cells can be copied into a spreadsheet."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QHeaderView, QMenu, QTableView, QToolTip

from perceptron_gui.files.spreadsheet import clipboard_text
from perceptron_gui.grid import Grid
from perceptron_gui.i18n import _
from perceptron_gui.ui.widgets import scaled_font, tooltip
from perceptron_gui.ui.widgets.theme import colors
from perceptron_gui.wording.headings import meaning

type Index = QModelIndex | QPersistentModelIndex
TOP = QModelIndex()
DISPLAY = Qt.ItemDataRole.DisplayRole
_BACKGROUND = Qt.ItemDataRole.BackgroundRole
_TOOLTIP = Qt.ItemDataRole.ToolTipRole
HORIZONTAL = Qt.Orientation.Horizontal
# Copying happens on the GUI thread; exports take the rest.
MAX_COPIED_CELLS = 20_000
_TALLEST = 10_000  # pixels; Qt refuses the height of a million rows


def capped(widths: Sequence[int], room: int) -> list[int]:
    """With the widest cut down alike, until they fit."""
    for place, width in enumerate(sorted(widths)):
        if width > (most := max(room // (len(widths) - place), 1)):
            return [min(each, most) for each in widths]
        room -= width
    return list(widths)


class TextModel(QAbstractTableModel):
    """A table of text made on demand. Subclasses give `header`, `length` and `text`."""

    header: tuple[str, ...] = ()
    length = 0

    def text(self, row: int, column: int) -> str:
        raise NotImplementedError

    def reshape(self, header: tuple[str, ...], length: int) -> None:
        """The cells have changed. The cursor, and typing under way, stay if the columns do."""
        if header != self.header:
            self.beginResetModel()
            self.header, self.length = header, length
            self.endResetModel()
        elif length > self.length:
            self.beginInsertRows(TOP, self.length, length - 1)
            self.length = length
            self.endInsertRows()
        elif length < self.length:
            self.beginRemoveRows(TOP, length, self.length - 1)
            self.length = length
            self.endRemoveRows()
        if header and length:
            self.dataChanged.emit(self.index(0, 0), self.index(length - 1, len(header) - 1))

    def title(self, column: int) -> str:
        return self.header[column]

    def lit(self, row: int) -> bool:
        """Whether this is the row that the playhead is on."""
        return False

    def whole(self) -> TextModel:
        """All of the table, if this is a part or an arrangement of it."""
        return self

    def rowCount(self, parent: Index = TOP) -> int:
        return self.length

    def columnCount(self, parent: Index = TOP) -> int:
        return len(self.header)

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role == DISPLAY:
            return self.text(index.row(), index.column())
        if role == _BACKGROUND and self.lit(index.row()):
            return QColor(colors().selection)
        if role == _TOOLTIP:
            return tooltip(self.text(index.row(), index.column()))
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if role != DISPLAY:
            return None
        return self.title(section) if orientation == HORIZONTAL else str(section + 1)


class FiguresModel(TextModel):
    """Its headings, along the top and in the first column, explain their figures on hover."""

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role != _TOOLTIP:
            return super().data(index, role)
        row, column = index.row(), index.column()
        about = meaning(self.text(row, 0), self.title(column))
        return tooltip(self.text(row, column)) + tooltip(about)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if role != _TOOLTIP:
            return super().headerData(section, orientation, role)
        title = self.title(section) if orientation == HORIZONTAL else self.text(section, 0)
        return tooltip(title) + tooltip(meaning(title))


class GridModel(FiguresModel):
    def __init__(self) -> None:
        super().__init__()
        self._rows: tuple[tuple[str, ...], ...] = ()

    def show_grid(self, grid: Grid | None) -> None:
        header, self._rows = (grid.header, grid.rows) if grid else ((), ())
        self.reshape(header, len(self._rows))

    def text(self, row: int, column: int) -> str:
        return self._rows[row][column]


class TableView(QTableView):
    """Ctrl+C copies the selected cells with their headings, or the whole table if none are."""

    def __init__(self, name: str, model: TextModel) -> None:
        super().__init__()
        self.text_model = model
        self.copied: str | None = None  # the last text that was copied from here
        model.setParent(self)
        self.setModel(model)
        self.setAccessibleName(name)
        self.setWordWrap(False)
        self.setShowGrid(False)
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.horizontalHeader().setDefaultAlignment(
            Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
        )
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setStretchLastSection(True)
        self.horizontalHeader().setResizeContentsPrecision(20)
        rows = self.verticalHeader()
        rows.hide()
        rows.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        rows.setMinimumSectionSize(0)
        self.horizontalHeader().setMinimumSectionSize(1)
        self.set_type(scaled_font(self.font(), 1))

    def set_type(self, font: QFont, leading: int = 6) -> None:
        """For the cells and the headings. A row is `leading` pixels taller than its text."""
        for part in (self, self.horizontalHeader(), self.verticalHeader()):
            part.setFont(font)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + leading)

    @property
    def room(self) -> int:
        """The width beside a scroll bar, shown or not, so that its coming changes no fit."""
        return self.width() - self.verticalScrollBar().sizeHint().width() - 2 * self.frameWidth()

    def reveal_row(self, row: int) -> None:
        """Scroll up or down to a row, and not sideways."""
        self.scrollTo(self.text_model.index(row, max(self.columnAt(0), 0)))

    def hug_rows(self) -> None:
        """Be no taller than they are."""
        header, rows = self.horizontalHeader(), self.verticalHeader()
        height = rows.length() + 2 * self.frameWidth()
        height += 0 if header.isHidden() else header.sizeHint().height()
        self.setMaximumHeight(min(height, _TALLEST))

    def selected_spans(self) -> list[tuple[range, range]]:
        """The rows and columns of each selected block."""
        selection = self.selectionModel().selection()
        return [
            (range(span.top(), span.bottom() + 1), range(span.left(), span.right() + 1))
            for span in map(selection.at, range(selection.count()))
        ]

    def copy(self, everything: bool = False) -> None:
        model, spans = self.text_model, self.selected_spans()
        if everything or not spans:
            model = model.whole()
            spans = [(range(model.length), range(len(model.header)))]
        if sum(len(rows) * len(columns) for rows, columns in spans) > MAX_COPIED_CELLS:
            message = _("Up to {count:,} cells can be copied. Select fewer, or use File ▸ Export.")
            place = self.mapToGlobal(self.rect().center())
            QToolTip.showText(place, tooltip(message.format(count=MAX_COPIED_CELLS)), self)
            return
        rows = sorted({each for span in spans for each in span[0]})
        columns = sorted({each for span in spans for each in span[1]})
        cells = [[model.text(row, column) for column in columns] for row in rows]
        if len(rows) * len(columns) > 1:
            cells.insert(0, [model.title(column) for column in columns])
        self.copied = clipboard_text(cells)
        QGuiApplication.clipboard().setText(self.copied)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: Any) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.add_commands(menu)
        menu.popup(event.globalPos())

    def add_commands(self, menu: QMenu) -> None:
        menu.addAction(_("Copy"), self.copy)
        menu.addAction(_("Copy the whole table"), lambda: self.copy(everything=True))
