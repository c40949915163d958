"""Training and test accuracy of the chosen classifier, and the confusion matrix of either."""

from typing import Any

import numpy as np
from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QRadioButton

from perceptron_gui.analysis.accuracy import Confusion
from perceptron_gui.i18n import _, ngettext
from perceptron_gui.learning.results.outcome import Outcome
from perceptron_gui.learning.settings import Kept
from perceptron_gui.notation import percent
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.tabs.train.playhead_panel import PlayheadPanel
from perceptron_gui.ui.widgets import (
    ENTER_KEYS,
    STRETCH,
    column,
    described,
    em,
    label,
    row,
    scaled_font,
    tooltip,
)
from perceptron_gui.ui.widgets.fit_text import FitText
from perceptron_gui.ui.widgets.tables import DISPLAY, HORIZONTAL, FiguresModel, Index, TableView
from perceptron_gui.ui.widgets.theme import colors, faded
from perceptron_gui.wording import headings, verdict
from perceptron_gui.wording.books import Notation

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

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        cell, found = self.cell(index), self.confusion
        if role == _Role.TextAlignmentRole and index.column():
            return Qt.AlignmentFlag.AlignCenter
        if role == _Role.ToolTipRole and index.column():
            about = headings.meaning(
                _("Recall") if index.row() < len(self.names) else _("Precision")
            )
            return tooltip(self.meaning(*cell) if cell else about)
        if cell and found:
            counts = found.counts[cell[0]]
            if role == _Role.BackgroundRole and counts[cell[1]]:
                color = colors().negative if cell[0] == cell[1] else colors().mistake
                return faded(color, 0.12 + 0.25 * counts[cell[1]] / sum(counts))
            if role == _Role.ForegroundRole and not counts[cell[1]]:
                return QColor(colors().muted)
        return super().data(index, role)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if role == DISPLAY and orientation != HORIZONTAL:
            return self.text(section, 0)
        return super().headerData(section, orientation, role)


class ConfusionView(TableView):
    """Its columns share the width, down to what a percentage needs."""

    chosen = Signal(QModelIndex)

    def __init__(self, model: ConfusionModel) -> None:
        super().__init__(_("Confusion matrix"), model)
        self.setAlternatingRowColors(False)
        self.setShowGrid(True)
        self.setFont(scaled_font(self.font(), 0.92))
        self.verticalHeader().show()
        self.verticalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        self.verticalHeader().setMaximumWidth(round(7 * em(self)))
        header = self.horizontalHeader()
        header.setStretchLastSection(False)
        header.setTextElideMode(Qt.TextElideMode.ElideRight)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignCenter)
        self.clicked.connect(self.chosen)
        model.modelReset.connect(self._fit_columns)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.chosen.emit(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: Any) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    def _fit_columns(self) -> None:
        if columns := len(self.text_model.header[1:]):
            least = self.fontMetrics().horizontalAdvance("99.9%") + 8
            each = max(self.viewport().width() // columns, least)
            self.horizontalHeader().setDefaultSectionSize(each)
            self.hideColumn(0)
            self.hug_rows()


class AccuracyPanel(PlayheadPanel):
    rows_wanted = Signal(object, object, str)  # a table, some of its rows, and what they are

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.changed)
        names = (_("Training accuracy"), _("Test accuracy"))
        self.titles = [FitText(name, bold=True) for name in names]
        tips = (
            _("Confusion matrix of the training points"),
            _("Confusion matrix of the test points"),
        )
        self.parts = [described(QRadioButton(), tip) for tip in tips]
        self.parts[1].setChecked(True)
        for part in self.parts:
            part.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            part.clicked.connect(lambda: self.refresh())
        self.model = ConfusionModel()
        self.matrix = ConfusionView(self.model)
        self.matrix.chosen.connect(self._find_rows)
        self.whose = label(muted=True, wrap=True)
        titles = (row(*each, spacing=4) for each in zip(self.parts, self.titles, strict=True))
        layout = column(*titles, self.matrix, self.whose, STRETCH, margin=4, spacing=3)
        layout.setStretchFactor(self.matrix, 1000)
        self.setLayout(layout)
        self._tested = False  # whether the matrix is that of the test points

    def refresh(self) -> None:
        shown, dataset = self.workspace.shown, self.workspace.dataset.value
        outcome = shown.outcome
        if outcome is None or dataset is None or outcome.at.run.problem is not dataset.train:
            for title in self.titles:
                title.show_lines([])
            self.model.show(None, self.model.names)
            self.whose.setText("")
            return
        found, held_out = (
            list(map(shown.confusion, (dataset.train, dataset.test))),
            len(dataset.test),
        )
        for title, part, confusion in zip(self.titles, self.parts, found, strict=True):
            title.show_lines([_title(title.accessibleName(), confusion)])
            part.setVisible(held_out > 0)
        if not held_out:
            self.titles[1].show_lines(
                [_("For a test accuracy, choose a Test split.")], colors().muted
            )
        self._tested = held_out > 0 and self.parts[1].isChecked()
        self.model.show(found[self._tested], dataset.selected.class_names)
        self.whose.setText(_caption(outcome, found[0], self.workspace.notation))

    def _find_rows(self, index: QModelIndex) -> None:
        cell, dataset = self.model.cell(index), self.workspace.dataset.value
        if not (cell and dataset and self.model.confusion):
            return
        points, source = self.model.confusion.points_in(*cell), dataset.selected
        if self._tested and dataset.test_file:
            source = dataset.test_file
        else:
            points = (dataset.test_index if self._tested else dataset.train_index)[points]
        if len(points):
            self.matrix.clearSelection()  # it would hide the cell's colour
            caption = _("Test: {rows}") if self._tested else _("Training: {rows}")
            rows = np.sort(source.rows[points])
            self.rows_wanted.emit(
                source.table, rows, caption.format(rows=self.model.meaning(*cell))
            )


def _title(name: str, confusion: Confusion | None) -> str:
    if confusion is None or confusion.accuracy is None:
        return name
    return _("{name} {share} ({right:,} of {total:,})").format(
        name=name, share=percent(confusion.accuracy), right=confusion.right, total=confusion.total
    )


def _caption(outcome: Outcome, training: Confusion | None, notation: Notation) -> str:
    text = _("{title}. True classes go down, predicted across. Click a count for its rows.")
    title = verdict.kept_title(outcome.kept, notation)
    if outcome.kept == Kept.LAST:  # it may be the best as well
        title = _("After {updates}").format(updates=verdict.count_updates(outcome.at.number))
    text = text.format(title=title)
    # A slow matrix may still be that of an earlier step.
    if training is None or outcome.is_slow or training.total - training.right == outcome.mistakes:
        return text
    ties = _("A tie goes to the first class, although training counts it as a mistake.")
    if not notation.several:
        ties = _(
            "A point on the line is classed {label}, although training counts it as a mistake."
        )
    return f"{text} {ties.format(label=notation.label(1))}"
