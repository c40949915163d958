"""Who gets a key: the transport's shortcuts, or the control that has the focus."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractSpinBox, QLineEdit, QWidget

from perceptron_gui.ui.tables import TableView

_TRANSPORT_KEYS = {
    Qt.Key.Key_Left,
    Qt.Key.Key_Right,
    Qt.Key.Key_Space,
    Qt.Key.Key_Home,
    Qt.Key.Key_End,
}
_HISTORY_KEYS = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)


def keeps_key(focus: QWidget | None, tabbed_to: bool, event: QKeyEvent) -> bool:
    """A control reached with Tab needs Space and the arrows; one that was clicked does not."""
    if isinstance(focus, TableView) and focus.verticalHeader().isVisible():
        tabbed_to = True
    return tabbed_to and event.key() in _TRANSPORT_KEYS


class FieldKeys(QObject):
    """Enter hands the keyboard back to the canvas. Space and Undo pass through an idle field."""

    def __init__(self, root: QWidget, canvas: QWidget) -> None:
        super().__init__(root)
        self._canvas = canvas
        for kind in (QLineEdit, QAbstractSpinBox):
            for field in root.findChildren(kind):
                field.installEventFilter(self)

    def eventFilter(self, field: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent):
            return False
        if event.type() == QEvent.Type.KeyRelease:
            if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self._canvas.isVisible():
                self._canvas.setFocus()
            return False
        editor = field if isinstance(field, QLineEdit) else field.findChild(QLineEdit)
        idle = editor is not None and not editor.isModified()
        passes = event.key() == Qt.Key.Key_Space or any(map(event.matches, _HISTORY_KEYS))
        return event.type() == QEvent.Type.ShortcutOverride and idle and passes
