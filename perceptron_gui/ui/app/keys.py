"""Who gets a key: the window's shortcuts, or the control that has the focus."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLineEdit,
    QTableView,
    QWidget,
)

from perceptron_gui.ui.tabs.table.sheet import SheetView
from perceptron_gui.ui.widgets import ENTER_KEYS

_FIELDS = QLineEdit | QAbstractSpinBox
_TYPED_IN = _FIELDS | QComboBox | SheetView
_STEPPING_KEYS = {
    Qt.Key.Key_Space,
    Qt.Key.Key_Left,
    Qt.Key.Key_Right,
    Qt.Key.Key_Home,
    Qt.Key.Key_End,
}
_PAGING_KEYS = {Qt.Key.Key_PageUp, Qt.Key.Key_PageDown}
_HISTORY_KEYS = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)
_COMMAND_MODIFIERS = (
    Qt.KeyboardModifier.ControlModifier
    | Qt.KeyboardModifier.AltModifier
    | Qt.KeyboardModifier.MetaModifier
)
_TABBING = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)


class Keyboard(QObject):
    """Follows the focus within `root`, so it covers controls that are built later too.

    The stepping keys always work from the `stage`. Its first widget is where Enter leads.
    While `presenting`, a clicker's keys always turn the scenes.
    """

    def __init__(self, root: QWidget, stage: Sequence[QWidget], presenting: bool) -> None:
        super().__init__(root)
        self._root, self._stage, self._presenting = root, stage, presenting
        self._tabbing = False
        self._tabbed_to: QWidget | None = None
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow)

    def eventFilter(self, focus: QObject, event: QEvent) -> bool:
        if isinstance(event, QFocusEvent):
            self._tabbing = event.lostFocus() and event.reason() in _TABBING
        elif isinstance(event, QKeyEvent) and focus is self._root.focusWidget():
            if event.type() == QEvent.Type.ShortcutOverride:
                if self._keeps(focus, event):
                    event.accept()
                    return True
                return _is_idle(focus) and any(map(event.matches, _HISTORY_KEYS))
            entered = event.type() == QEvent.Type.KeyPress and event.key() in ENTER_KEYS
            if entered and isinstance(focus, _FIELDS) and self._stage[0].isVisible():
                self._stage[0].setFocus()  # a field hands over its value as it loses the focus
                return True
        return False

    def _follow(self, old: QWidget | None, focus: QWidget | None) -> None:
        if focus and self._root.isAncestorOf(focus):
            focus.installEventFilter(self)
            if self._tabbing:
                self._tabbed_to = None if focus in self._stage else focus
            # Predict's fields are hidden while presenting, and would swallow the keys unseen.
            if old and old.isVisible() and not focus.isVisibleTo(self._root):
                old.setFocus()
        self._tabbing = False

    def _keeps(self, focus: QObject, event: QKeyEvent) -> bool:
        character = event.key() < Qt.Key.Key_Escape  # Qt numbers all other keys from here up
        if character and isinstance(focus, _TYPED_IN):
            return not event.modifiers() & _COMMAND_MODIFIERS
        # A control reached with Tab needs Space and the arrows; one that was clicked does not.
        numbered_rows = isinstance(focus, QTableView) and focus.verticalHeader().isVisible()
        if event.key() in _PAGING_KEYS:
            return isinstance(focus, SheetView) and not self._presenting
        has_cursor = numbered_rows or isinstance(focus, _FIELDS)
        return event.key() in _STEPPING_KEYS and (has_cursor or focus is self._tabbed_to)


def _is_idle(focus: QObject) -> bool:
    """Whether this is a field with no typing of its own to undo."""
    editor = focus.findChild(QLineEdit) if isinstance(focus, QAbstractSpinBox) else focus
    return isinstance(editor, QLineEdit) and not editor.isModified()
