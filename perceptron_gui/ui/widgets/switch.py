"""Buttons that turn a tab's pages."""

from collections.abc import Sequence

from PySide6.QtWidgets import QButtonGroup, QToolButton, QWidget

from perceptron_gui.ui.widgets import described, literal, row
from perceptron_gui.ui.widgets.theme import colors


class Switch(QWidget):
    """A row of buttons, given as (text, tooltip), of which one is down."""

    def __init__(self, options: Sequence[tuple[str, str]]) -> None:
        super().__init__()
        self.group = QButtonGroup(self)
        for index, (text, tip) in enumerate(options):
            option = described(QToolButton(), text, tip)
            option.setText(literal(text))
            option.setCheckable(True)
            option.setChecked(index == 0)
            self.group.addButton(option, index)
        self.setLayout(row(*self.group.buttons(), spacing=2))
        scheme = colors()
        self.setStyleSheet(
            "QToolButton { border: 1px solid transparent; border-radius: 5px; padding: 3px 6px }"
            f"QToolButton:hover {{ border-color: {scheme.border} }}"
            f"QToolButton:checked {{ background: {scheme.selection} }}"
            f"QToolButton:focus {{ border-color: {scheme.muted} }}"
        )
