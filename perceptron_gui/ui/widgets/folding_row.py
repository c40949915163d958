"""A row of controls that becomes two in a narrow window."""

from PySide6.QtCore import QEvent, QSize
from PySide6.QtWidgets import QBoxLayout, QLayout, QSizePolicy, QWidget

from perceptron_gui.ui.widgets import SPACING, row


class FoldingRow(QWidget):
    """`second` stands at the right, or if it cannot, below. `grows` is 0 or 1, for either."""

    def __init__(self, first: QBoxLayout, second: QBoxLayout, grows: int = 0) -> None:
        super().__init__()
        self._parts, self._grows = (first, second), grows
        self._box = row(first, second)
        self._box.setStretch(grows, 1)
        self._box.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        for part in self._parts:
            part.addStretch(1)
        self.setLayout(self._box)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def minimumSizeHint(self) -> QSize:
        width = max(part.minimumSize().width() for part in self._parts)
        return QSize(width, self._box.minimumSize().height())

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._fold()
        return super().event(event)

    def _fold(self) -> None:
        fits = sum(part.minimumSize().width() for part in self._parts) + SPACING <= self.width()
        way = QBoxLayout.Direction
        if (wanted := way.LeftToRight if fits else way.TopToBottom) != self._box.direction():
            self._box.setDirection(wanted)
            self._box.setStretch(self._grows, fits)
