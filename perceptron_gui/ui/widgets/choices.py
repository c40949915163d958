"""A drop-down and a spin box that report only the user's own choices."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, cast

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QPaintEvent, QStandardItemModel, QWheelEvent
from PySide6.QtWidgets import QComboBox, QSpinBox, QStyle, QStyleOptionComboBox, QStylePainter

from perceptron_gui.ui.widgets import SPACING, described, em, tooltip


def options_of(names: Mapping[Any, str]) -> list[tuple[str, Any]]:
    return [(name, value) for value, name in names.items()]


class Choice(QComboBox):
    """A drop-down of (text, value). `chosen` fires for the user's choices only."""

    chosen = Signal(object)

    def __init__(self, name: str, tip: str = "", options: Iterable[tuple[str, Any]] = ()) -> None:
        super().__init__()
        described(self, name, tip)
        self._options: list[tuple[str, Any]] = []
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(5)
        # Typing chooses an option, so a click must leave the keyboard where it was.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.set_options(options)
        self.activated.connect(self._announce)

    def set_options(self, options: Iterable[tuple[str, Any]]) -> None:
        if (options := list(options)) != self._options:
            self._options = options
            self.clear()
            self.addItems([text for text, _value in options])

    @property
    def value(self) -> Any:
        return self._options[self.currentIndex()][1]

    def show_value(self, value: Any) -> None:
        values = [each for _text, each in self._options]
        self.setCurrentIndex(values.index(value) if value in values else -1)

    def grey_out(self, why_not: Callable[[Any], str]) -> None:
        """An option with a reason against it cannot be chosen, and its tooltip is that reason."""
        model = cast(QStandardItemModel, self.model())
        for place, (_text, value) in enumerate(self._options):
            reason = why_not(value)
            model.item(place).setEnabled(not reason)
            model.item(place).setToolTip(tooltip(reason))

    def showPopup(self) -> None:
        # The list may be wider than a box in a narrow column.
        wanted = self.view().sizeHintForColumn(0) + 2 * SPACING
        self.view().setMinimumWidth(min(wanted, round(30 * em(self))))
        super().showPopup()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt would cut a long option in the middle of a letter."""
        option, box = QStyleOptionComboBox(), QStyle.ComplexControl.CC_ComboBox
        self.initStyleOption(option)
        room = self.style().subControlRect(
            box, option, QStyle.SubControl.SC_ComboBoxEditField, self
        )
        width = room.width() - (0 if option.currentIcon.isNull() else option.iconSize.width() + 4)
        option.currentText = self.fontMetrics().elidedText(
            option.currentText, Qt.TextElideMode.ElideRight, width
        )
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(box, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def wheelEvent(self, event: QWheelEvent) -> None:
        # Scrolling a panel must not change its settings.
        event.ignore()

    def _announce(self) -> None:
        self.chosen.emit(self.value)


class WholeNumber(QSpinBox):
    """A spin box that reports a typed value once, when typing ends."""

    def __init__(self, name: str, tip: str, lowest: int, highest: int) -> None:
        super().__init__()
        described(self, name, tip)
        self.setRange(lowest, highest)
        self.setKeyboardTracking(False)
        self.chosen = self.valueChanged
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def show_value(self, value: int) -> None:
        if value != self.value():  # or it would wipe what is being typed
            with QSignalBlocker(self):
                self.setValue(value)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
