"""The point to classify as one line, for when it has too many values for the toolbar, or words."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from perceptron_gui.data.features import words_of
from perceptron_gui.data.table import Column, listing
from perceptron_gui.errors import InputError
from perceptron_gui.i18n import _
from perceptron_gui.notation import Number
from perceptron_gui.state.typed_point import cells_of, read_point, write_point
from perceptron_gui.ui.canvas.plot import Plot
from perceptron_gui.ui.widgets import described, label, row

_LONGEST = 100_000


class PointEdit(QWidget):
    chosen = Signal(object)

    def __init__(self, canvas: Plot) -> None:
        super().__init__()
        self._canvas, self._columns = canvas, list[Column]()
        tip = _("Type or paste a value for each column, with commas between")
        self.field = described(QLineEdit(maxLength=_LONGEST), _("New point"), tip)
        self.setLayout(row(label(_("New point")), self.field))
        self.setFocusProxy(self.field)
        self.field.editingFinished.connect(self._read)
        self.field.cursorPositionChanged.connect(self._name_column)
        self.hide()

    def ask_for(self, columns: list[Column]) -> None:
        self._columns = columns
        self.field.setPlaceholderText(listing([column.name for column in columns]))

    def show_point(self, point: list[Number]) -> None:
        self.field.setText(write_point(point, self._columns))
        self.field.setCursorPosition(0)

    def _read(self) -> None:
        if self.field.isModified():
            try:
                self.chosen.emit(read_point(self.field.text(), self._columns))
            except InputError as error:
                self.chosen.emit(None)
                self._canvas.said.emit(str(error), True)

    def _name_column(self) -> None:
        """Say which column the cursor is in."""
        place = max(len(cells_of(self.field.text()[: self.field.cursorPosition()])), 1)
        if self.field.hasFocus() and place <= len(self._columns):
            column = self._columns[place - 1]
            name = column.name + (f" ({listing(words)})" if (words := words_of(column)) else "")
            message = _("Value {place:,} of {count:,}: {name}")
            text = message.format(place=place, count=len(self._columns), name=name)
            self._canvas.said.emit(text, False)
