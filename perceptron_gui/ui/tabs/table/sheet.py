"""A table view that takes keys as a spreadsheet does."""

from typing import Any

from PySide6.QtCore import QEvent, QItemSelectionModel, QModelIndex, QObject, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QMenu, QStyledItemDelegate, QWidget

from perceptron_gui.i18n import _
from perceptron_gui.ui.widgets import ENTER_KEYS
from perceptron_gui.ui.widgets.tables import Index, TableView, TextModel

Key, Keys = Qt.Key, QKeySequence.StandardKey
FIRST = 1  # the column before this one is read-only
_TAB_KEYS = (Key.Key_Tab, Key.Key_Backtab)
_ENDING_KEYS = (*ENTER_KEYS, *_TAB_KEYS, Key.Key_Up, Key.Key_Down, Key.Key_F6)


class _CellEditing(QStyledItemDelegate):
    def __init__(self, sheet: SheetView) -> None:
        super().__init__(sheet)
        self._sheet = sheet

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        # The model changes when the last edit has been prepared, perhaps in mid-word.
        idle = isinstance(editor, QLineEdit) and not editor.isModified()
        if idle and editor.property("text") != index.data(Qt.ItemDataRole.EditRole):
            super().setEditorData(editor, index)

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        if isinstance(editor, QLineEdit) and isinstance(event, QKeyEvent) and _ends(editor, event):
            # At once: Qt would queue Enter, and a quick next key would join this cell.
            self.commitData.emit(editor)
            self.closeEditor.emit(editor, self.EndEditHint.NoHint)
            self._sheet.keyPressEvent(event)
            return True
        return super().eventFilter(editor, event)


def _ends(editor: QLineEdit, event: QKeyEvent) -> bool:
    """Whether the key is meant for the table, not for the text of one cell."""
    if event.type() != QEvent.Type.KeyPress:
        return False
    if event.matches(Keys.Paste):
        return any(mark in QGuiApplication.clipboard().text().strip() for mark in "\t\n")
    edges: dict[int, int] = {Key.Key_Left: 0, Key.Key_Right: len(editor.text())}
    at_edge = edges.get(event.key()) == editor.cursorPosition() and not editor.hasSelectedText()
    return at_edge or event.key() in _ENDING_KEYS


class SheetView(TableView):
    """Tab and Enter stay among the editable cells. F6 leaves them."""

    paste_wanted = Signal()
    clear_wanted = Signal()

    def __init__(self, name: str, model: TextModel) -> None:
        super().__init__(name, model)
        self._tabbed_from: int | None = None
        self.setItemDelegate(_CellEditing(self))
        self.setShowGrid(True)
        self.verticalHeader().show()
        self.horizontalHeader().setStretchLastSection(False)

    def go_to(self, row: int, column: int) -> None:
        """Put the cursor on the nearest editable cell."""
        model = self.text_model
        row = min(max(row, 0), model.length - 1)
        index = model.index(row, min(max(column, FIRST), len(model.header) - 1))
        self.selectionModel().setCurrentIndex(
            index, QItemSelectionModel.SelectionFlag.ClearAndSelect
        )

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            if event.type() == QEvent.Type.ShortcutOverride and event.matches(Keys.Paste):
                event.accept()
                return True
            if event.type() == QEvent.Type.KeyPress and event.key() in _TAB_KEYS:
                self.keyPressEvent(event)
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, modifiers = event.key(), event.modifiers()
        back = key == Key.Key_Backtab or bool(modifiers & Qt.KeyboardModifier.ShiftModifier)
        row, column = self.currentIndex().row(), self.currentIndex().column()
        if key == Key.Key_F6:
            self.focusNextPrevChild(not back)
        elif key in _TAB_KEYS:
            start = self._tabbed_from or column
            rows, place = divmod(column - FIRST + (-1 if back else 1), self._width)
            if row + rows >= 0:
                self.go_to(row + rows, place + FIRST)
            self._tabbed_from = min(start, self.currentIndex().column())
        elif key in ENTER_KEYS:
            self.go_to(row + (-1 if back else 1), self._tabbed_from or column)
        elif event.matches(Keys.Paste):
            self.paste_wanted.emit()
        elif key in (Key.Key_Delete, Key.Key_Backspace):
            self.clear_wanted.emit()
        else:
            super().keyPressEvent(event)

    def moveCursor(self, action: Any, modifiers: Qt.KeyboardModifier) -> QModelIndex:
        index = super().moveCursor(action, modifiers)
        return index.siblingAtColumn(max(index.column(), FIRST))

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        self._tabbed_from = None
        if current.isValid() and current.column() < FIRST:
            self.selectionModel().setCurrentIndex(
                current.sibling(current.row(), FIRST), QItemSelectionModel.SelectionFlag.NoUpdate
            )
        elif current.column() == FIRST:
            self.horizontalScrollBar().setValue(0)

    def closeEditor(self, editor: QWidget, hint: Any) -> None:
        super().closeEditor(editor, hint)
        if self.window().focusWidget() is None:  # saving ends an edit by taking the focus away
            self.setFocus()

    def add_commands(self, menu: QMenu) -> None:
        super().add_commands(menu)
        menu.addAction(_("Paste"), self.paste_wanted.emit)
        menu.addAction(_("Clear the cells"), self.clear_wanted.emit)

    @property
    def _width(self) -> int:
        return len(self.text_model.header) - FIRST
