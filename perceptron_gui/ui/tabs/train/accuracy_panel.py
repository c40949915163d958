"""Training and test accuracy of the chosen classifier, and the confusion matrix of either."""

import numpy as np
from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtWidgets import QRadioButton

from perceptron_gui.analysis.accuracy import Confusion
from perceptron_gui.i18n import _
from perceptron_gui.learning.results.outcome import Outcome
from perceptron_gui.learning.settings import Kept
from perceptron_gui.notation import percent
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.tabs.train.confusion_matrix import ConfusionModel, ConfusionView
from perceptron_gui.ui.tabs.train.playhead_panel import PlayheadPanel
from perceptron_gui.ui.widgets import STRETCH, column, described, label, row, scaled_font
from perceptron_gui.ui.widgets.fit_text import Prose
from perceptron_gui.ui.widgets.theme import colors
from perceptron_gui.wording import verdict
from perceptron_gui.wording.books import Notation


class AccuracyPanel(PlayheadPanel):
    rows_wanted = Signal(object, object, str)  # a table, some of its rows, and what they are

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.changed)
        names = (_("Training accuracy"), _("Test accuracy"))
        self.titles = [Prose(name, bold=True) for name in names]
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
        self.whose.setFont(scaled_font(self.font(), 0.9))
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
                title.say("")
            self.model.show(None, self.model.names)
            self.whose.setText("")
            return
        found, held_out = [*map(shown.confusion, (dataset.train, dataset.test))], len(dataset.test)
        for title, part, confusion in zip(self.titles, self.parts, found, strict=True):
            title.say(_title(title.accessibleName(), confusion))
            part.setVisible(held_out > 0)
        if not held_out:
            self.titles[1].say(_("For a test accuracy, choose a Test split."), colors().muted)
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
