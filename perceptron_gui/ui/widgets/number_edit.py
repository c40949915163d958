"""Fields for a typed number or vector."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QLineEdit

from perceptron_gui.data.cells import format_number, parse_number
from perceptron_gui.data.exact_values import exact_number, typed_numbers
from perceptron_gui.errors import InputError
from perceptron_gui.i18n import _
from perceptron_gui.notation import MINUS, Number, folded, plain
from perceptron_gui.ui.widgets import described


class _ExactEdit(QLineEdit):
    """What cannot be read is complained of, and the value before it comes back."""

    chosen = Signal(object)

    def __init__(self, complain: Callable[[str], None]) -> None:
        super().__init__()
        self._shown, self._complain = "", complain
        self.editingFinished.connect(self._take)

    def show_value(self, value: Any) -> None:
        self._shown = self._written(value)
        self.setText(self._shown)
        self.setCursorPosition(0)

    def _written(self, value: Any) -> str:
        return in_full(value)

    def _read(self) -> Any:
        return exact_number(self.text())

    def _take(self) -> None:
        if self.text() == self._shown:
            return
        try:
            value = self._read()
        except InputError as error:
            self.setText(self._shown)
            self._complain(str(error))
        else:
            self.show_value(value)
            self.chosen.emit(value)


class NumberEdit(_ExactEdit):
    """Takes any size of number, unlike a spin box, and never depends on the system's locale."""

    def __init__(self, name: str, tip: str, complain: Callable[[str], None]) -> None:
        super().__init__(complain)
        described(self, name, tip)

    @property
    def value(self) -> Number | None:
        return None if parse_number(self.text()) is None else self._read()

    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance("0" * 6), super().sizeHint().height())


class VectorEdit(_ExactEdit):
    """Numbers between commas or spaces, in brackets or not. One number stands for them all."""

    def __init__(self, complain: Callable[[str], None]) -> None:
        super().__init__(complain)
        self._count = 0
        self.setMaxLength(2**24)

    def _written(self, value: Sequence[Number]) -> str:
        self._count = len(value)
        alike = None in folded(value) and len(set(value)) == 1
        return ", ".join(map(in_full, value[:1] if alike else value))

    def _read(self) -> tuple[Number, ...]:
        values = typed_numbers(self.text())
        if len(values) not in (1, self._count):
            message = _(
                "Type one number for each weight ({count:,} in all), or one for them all. "
                "Put commas between them."
            )
            raise InputError(message.format(count=self._count))
        return tuple(values) * (self._count // len(values))


def in_full(value: Number) -> str:
    """Text that reads back as the same value."""
    return (plain(value) if isinstance(value, Fraction) else format_number(value)).replace(
        "-", MINUS
    )
