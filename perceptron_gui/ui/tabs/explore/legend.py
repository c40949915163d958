"""The classes' markers and names, above the Explore tab's pages."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from perceptron_gui.ui.widgets import SPACING, STRETCH, holder, label, row, tooltip
from perceptron_gui.ui.widgets.icons import class_icon
from perceptron_gui.wording.books import Notation

_WIDEST_CLASS_NAME = 100
_LEGEND_WIDTH = 700
_MOST_NAMED = 15


class Legend(QWidget):
    """In as many rows as it needs. Very many classes go by their labels alone."""

    def __init__(self) -> None:
        super().__init__()
        self.names: dict[int, QLabel] = {}
        self._shown: object = None
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(2 * SPACING)
        self._grid.setVerticalSpacing(0)

    def show_names(self, class_names: tuple[str, ...], notation: Notation) -> None:
        metrics, elide = self.fontMetrics(), Qt.TextElideMode.ElideMiddle
        short = (metrics.elidedText(name, elide, _WIDEST_CLASS_NAME) for name in class_names)
        texts = notation.class_names(short)
        if len(texts) > _MOST_NAMED:
            texts = list(map(notation.label, notation.ys))
        if (texts, class_names) == self._shown:
            return
        self._shown, self.names = (texts, class_names), {}
        while (item := self._grid.takeAt(0)) and (old := item.widget()):
            old.hide()
            old.deleteLater()
        entry = max(map(metrics.horizontalAdvance, texts)) + metrics.ascent() + 3 * SPACING
        for place, (y, text, name) in enumerate(zip(notation.ys, texts, class_names, strict=True)):
            marker, self.names[y] = label(), label(text)
            marker.setPixmap(class_icon(y).pixmap(metrics.ascent()))
            self.names[y].setToolTip(tooltip(name))
            cell = holder(row(marker, self.names[y], STRETCH, spacing=SPACING // 2))
            self._grid.addWidget(cell, *divmod(place, max(2, _LEGEND_WIDTH // entry)))
