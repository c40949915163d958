"""A field for a typed vector."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit

from perceptron_gui.data.exact_values import typed_numbers
from perceptron_gui.errors import InputError
from perceptron_gui.i18n import _
from perceptron_gui.notation import Number, folded
from perceptron_gui.ui.widgets.number_edit import in_full


class VectorEdit(QLineEdit):
    """Numbers between commas or spaces, in brackets or not. One number stands for them all."""

    chosen = Signal(object)

    def __init__(self, complain: Callable[[str], None]) -> None:
        super().__init__()
        self._shown, self._count, self._complain = "", 0, complain
        self.setMaxLength(2**24)
        self.editingFinished.connect(self._read)

    def show_value(self, values: Sequence[Number]) -> None:
        self._count = len(values)
        if None in folded(values) and len(set(values)) == 1:
            values = values[:1]
        self._shown = ", ".join(map(in_full, values))
        self.setText(self._shown)
        self.setCursorPosition(0)

    def _read(self) -> None:
        if self.text() == self._shown:
            return
        try:
            values = typed_numbers(self.text())
            if len(values) not in (1, self._count):
                message = _(
                    "Type one number for each weight ({count:,} in all), or one for them all. "
                    "Put commas between them."
                )
                raise InputError(message.format(count=self._count))
        except InputError as error:
            self.setText(self._shown)
            self._complain(str(error))
        else:
            values *= self._count // len(values)
            self.show_value(values)
            self.chosen.emit(tuple(values))
