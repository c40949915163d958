"""A field for a typed number."""

from collections.abc import Callable
from fractions import Fraction

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QLineEdit

from perceptron_gui.data.cells import format_number, parse_number
from perceptron_gui.data.exact_values import exact_number
from perceptron_gui.errors import InputError
from perceptron_gui.notation import MINUS, Number, plain
from perceptron_gui.ui.widgets import described


class NumberEdit(QLineEdit):
    """Takes any size of number, unlike a spin box, and never depends on the system's locale."""

    chosen = Signal(object)

    def __init__(self, name: str, tip: str, complain: Callable[[str], None]) -> None:
        super().__init__()
        described(self, name, tip)
        self._shown, self._complain = "", complain
        self.editingFinished.connect(self._read)

    @property
    def value(self) -> Number | None:
        return None if parse_number(self.text()) is None else exact_number(self.text())

    def show_value(self, value: Number) -> None:
        self._shown = in_full(value)
        self.setText(self._shown)
        self.setCursorPosition(0)

    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance("0" * 6), super().sizeHint().height())

    def _read(self) -> None:
        typed = self.text()
        if typed == self._shown:
            return
        try:
            value = exact_number(typed)
        except InputError as error:
            self.setText(self._shown)
            self._complain(str(error))
        else:
            self.show_value(value)
            self.chosen.emit(value)


def in_full(value: Number) -> str:
    """Text that reads back as the same value."""
    return (plain(value) if isinstance(value, Fraction) else format_number(value)).replace(
        "-", MINUS
    )
