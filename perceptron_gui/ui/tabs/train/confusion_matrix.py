"""The confusion matrix, which with very many classes becomes a heat map."""

from collections.abc import Sequence
from itertools import product
from typing import Any

from PySide6.QtCore import QModelIndex, QRect, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QKeyEvent, QPainter, QPaintEvent

from perceptron_gui.analysis.accuracy import Confusion
from perceptron_gui.i18n import _, ngettext
from perceptron_gui.notation import percent
from perceptron_gui.ui.widgets import (
    ENTER_KEYS,
    scaled_font,
    shrunk_font,
    tooltip,
)
from perceptron_gui.ui.widgets.tables import DISPLAY, HORIZONTAL, FiguresModel, Index, TableView
from perceptron_gui.ui.widgets.theme import colors, faded
from perceptron_gui.wording import headings

_Role = Qt.ItemDataRole


class ConfusionModel(FiguresModel):
    """A row for each true class and a column for each predicted one, then recall and precision.

    The first column, which the view hides, names the rows in a copy of the table.
    """

    def __init__(self) -> None:
        super().__init__()
        self.confusion: Confusion | None = None
        self.names: tuple[str, ...] = ()

    def show(self, confusion: Confusion | None, names: tuple[str, ...]) -> None:
        self.confusion, self.names = confusion, names
        self.reshape((_("True class"), *names, _("Recall")), len(names) + 1)

    def cell(self, index: Index) -> tuple[int, int] | None:
        """The true and the predicted class, if it holds a count."""
        true, predicted = index.row(), index.column() - 1
        classes = range(len(self.names) if self.confusion else 0)
        return (true, predicted) if true in classes and predicted in classes else None

    def text(self, row: int, column: int) -> str:
        count, predicted, found = len(self.names), column - 1, self.confusion
        if not column:
            return self.names[row] if row < count else _("Precision")
        if found is None or row == predicted == count:
            return ""
        if count not in (row, predicted):
            return f"{found.counts[row][predicted]:,}"
        share = found.recall(row) if row < count else found.precision(predicted)
        return "—" if share is None else percent(share)

    def meaning(self, true: int, predicted: int) -> str:
        count = self.confusion.counts[true][predicted] if self.confusion else 0
        message = ngettext(
            "{count:,} row of “{true}” classed as “{predicted}”",
            "{count:,} rows of “{true}” classed as “{predicted}”",
            count,
        )
        return message.format(count=count, true=self.names[true], predicted=self.names[predicted])

    def _about(self, true: int, predicted: int) -> str:
        """With the two figures that a narrow matrix has no room for."""
        fact, last = _("{name}: {value}"), len(self.names)
        recall = fact.format(
            name=f"{_('Recall')} ({self.names[true]})", value=self.text(true, last + 1)
        )
        precision = fact.format(
            name=f"{_('Precision')} ({self.names[predicted]})", value=self.text(last, predicted + 1)
        )
        return "\n".join((self.meaning(true, predicted), recall, precision))

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        cell = self.cell(index)
        if role == _Role.ToolTipRole and index.column():
            about = headings.meaning(
                _("Recall") if index.row() < len(self.names) else _("Precision")
            )
            return tooltip(self._about(*cell) if cell else about)
        return super().data(index, role)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if role == DISPLAY and orientation != HORIZONTAL:
            return self.text(section, 0)
        return super().headerData(section, orientation, role)


class ConfusionView(TableView):
    """Its columns share the width. A narrow one gives up recall and precision, then the names."""

    chosen = Signal(QModelIndex)

    def __init__(self, model: ConfusionModel) -> None:
        super().__init__(_("Confusion matrix"), model)
        self._model, self._usual = model, scaled_font(self.font(), 0.92)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.horizontalHeader().setStretchLastSection(False)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignCenter)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setTextElideMode(Qt.TextElideMode.ElideRight)
            header.setSectionResizeMode(header.ResizeMode.Fixed)
        self.clicked.connect(self.chosen)
        model.modelReset.connect(self._fit)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.chosen.emit(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        """A delegate is too slow for many classes. A count too wide leaves only its colour."""
        model, scheme, metrics = self._model, colors(), self.fontMetrics()
        if not model.confusion:
            return
        counts, named = model.confusion.counts, not self.horizontalHeader().isHidden()
        size = len(counts) + (not self.isRowHidden(len(counts)))
        with QPainter(self.viewport()) as painter:
            painter.setFont(self.font())
            for true, predicted in product(range(size), repeat=2):
                is_share = len(counts) in (true, predicted)
                count = 0 if is_share else counts[true][predicted]
                if not (count or named):
                    continue
                box = self._box(true, predicted + 1)
                if count:
                    color = scheme.negative if true == predicted else scheme.mistake
                    painter.fillRect(box, faded(color, 0.2 + 0.3 * count / sum(counts[true])))
                text = model.text(true, predicted + 1)
                if named and metrics.horizontalAdvance(text) <= box.width():
                    painter.setPen(QColor(scheme.ink if count or is_share else scheme.muted))
                    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
            painter.setPen(QColor(scheme.negative))
            for cell in self.selectedIndexes():
                painter.drawRect(self._box(cell.row(), cell.column()).adjusted(0, 0, -1, -1))

    def _box(self, row: int, column: int) -> QRect:
        return self.visualRect(self._model.index(row, column))

    def resizeEvent(self, event: Any) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        if not (names := self._model.names):
            return
        count, usual, room = len(names), QFontMetrics(self._usual), self.room

        def side_for(texts: Sequence[str]) -> int:
            return min(max(map(usual.horizontalAdvance, texts)) + 10, round(0.3 * room))

        side = side_for([*names, _("Precision")])
        share = (room - side) / (count + 1) / (usual.horizontalAdvance("99.9%") + 4)
        shares = shrunk_font(self._usual, share).pointSizeF() <= share * self._usual.pointSizeF()
        if not shares:
            side = side_for(names)
            share = (room - side) / count / (usual.horizontalAdvance("888") + 2)
        self.set_type(shrunk_font(self._usual, share))
        line = self.fontMetrics().height()
        named = (room - side) // count >= line
        width = max((room - side * named) // (count + shares), 1)
        self.verticalHeader().setFixedWidth(side)
        height = line + (6 if shares else 2)
        if not named:  # a heat map is seen whole
            height = min(max((self.height() - 2 * self.frameWidth()) // count, 1), width)
        for header, size in ((self.horizontalHeader(), width), (self.verticalHeader(), height)):
            header.setVisible(named)
            header.setDefaultSectionSize(size)
        self.hideColumn(0)
        self.setColumnHidden(count + 1, not shares)
        self.setRowHidden(count, not shares)
        if named:
            self.hug_rows()
        else:
            self.setMaximumHeight(count * width + 2 * self.frameWidth())
