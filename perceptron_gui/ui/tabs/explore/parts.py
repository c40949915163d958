"""Small widgets that the Explore tab's pages share."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from perceptron_gui.grid import Grid
from perceptron_gui.ui.widgets import (
    SPACING,
    described,
    label,
    row,
    tooltip,
)
from perceptron_gui.ui.widgets.icons import class_icon
from perceptron_gui.ui.widgets.tables import GridView
from perceptron_gui.wording.books import Notation

_WIDEST_COLUMN = 170
_WIDEST_CLASS_NAME = 100


class Legend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.names = {-1: label(), 1: label()}
        layout = row()
        for y, name in self.names.items():
            marker = label()
            marker.setPixmap(class_icon(y).pixmap(self.fontMetrics().ascent()))
            layout.addWidget(marker)
            layout.addWidget(name)
            layout.addSpacing(SPACING)
        self.setLayout(layout)

    def show_names(self, class_names: tuple[str, ...], notation: Notation) -> None:
        for (y, shown), name in zip(self.names.items(), class_names, strict=True):
            elide = Qt.TextElideMode.ElideMiddle
            short = self.fontMetrics().elidedText(name, elide, _WIDEST_CLASS_NAME)
            shown.setText(notation.class_name(y, short))
            shown.setToolTip(tooltip(name))


class CompactTable(GridView):
    """`full_width` shows every column beside a scroll bar. Very long text is cut in the middle."""

    def __init__(self, name: str, tip: str) -> None:
        super().__init__(name)
        described(self, name, tip)
        self.full_width = 0
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 3)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)

    def show_grid(self, grid: Grid | None) -> None:
        header = self.horizontalHeader()
        header.setStretchLastSection(False)
        super().show_grid(grid)
        for index in range(header.count()):
            header.resizeSection(index, min(_WIDEST_COLUMN, header.sectionSize(index)) + SPACING)
        scroll_bar = self.verticalScrollBar().sizeHint().width()
        self.full_width = header.length() + scroll_bar + 2 * self.frameWidth()
        header.setStretchLastSection(True)
