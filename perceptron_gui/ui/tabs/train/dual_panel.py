"""The dual form: α for each point, the Gram or kernel matrix, and w = Σ αyx."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor

from perceptron_gui.data.preparation import Dataset
from perceptron_gui.i18n import _
from perceptron_gui.learning.combinations import conflict
from perceptron_gui.learning.runs.snapshot import Snapshot
from perceptron_gui.learning.settings import Form, Kept
from perceptron_gui.notation import number
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.tabs.train.playhead_panel import PlayheadPanel
from perceptron_gui.ui.widgets import STRETCH, Message, button, column, holder, label
from perceptron_gui.ui.widgets.fit_text import FitText
from perceptron_gui.ui.widgets.tables import DISPLAY, HORIZONTAL, Index, TableView, TextModel
from perceptron_gui.ui.widgets.theme import colors
from perceptron_gui.wording.books import Notation
from perceptron_gui.wording.brief import brief
from perceptron_gui.wording.step import gram
from perceptron_gui.wording.symbols import symbol
from perceptron_gui.wording.working import dual_weights


class GramModel(TextModel):
    """α for each vector, then the point's row of the matrix. Only cells in view are computed."""

    def __init__(self) -> None:
        super().__init__()
        self._snapshot: Snapshot | None = None
        self._dataset: Dataset | None = None
        self.letter = "x"
        self.marks = [""]
        self._products: dict[tuple[int, int], str] = {}

    def show(self, snapshot: Snapshot | None, dataset: Dataset | None) -> bool:
        """Returns whether the matrix itself is new."""
        old, self._snapshot = self._snapshot, snapshot
        if old and snapshot and old.run.units is snapshot.run.units:
            return False
        self.beginResetModel()
        self._dataset, self._products = dataset, {}
        self.length = len(dataset.train) if snapshot and dataset else 0
        self.header = ("α",) * (self.length + len(self.marks))
        self.endResetModel()
        return True

    def title(self, column: int) -> str:
        point = column - len(self.marks)
        if point >= 0:
            return self._name(point)
        return f"αᵢ,{mark}" if (mark := self.marks[column]) else "α"

    def text(self, row: int, column: int) -> str:
        snapshot = self._snapshot
        if snapshot is None or snapshot.counts is None:
            return ""
        if (point := column - len(self.marks)) < 0:
            several = len(self.marks) > 1
            return number(snapshot.coefficients(row)[column] if several else snapshot.alpha(row))
        if len(self._products) > 10_000:
            self._products.clear()
        if (row, column) not in self._products:
            self._products[row, column] = number(gram(snapshot, row, point))
        return self._products[row, column]

    def lit(self, row: int) -> bool:
        snapshot = self._snapshot
        return snapshot is not None and (snapshot.point == row or row in snapshot.batch)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if role == DISPLAY and orientation != HORIZONTAL:
            return self._name(section)
        return super().headerData(section, orientation, role)

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role == Qt.ItemDataRole.ForegroundRole and index.column() < len(self.marks):
            return QColor(colors().margin)
        found = super().data(index, role)
        return brief(found) if role == DISPLAY else found

    def _name(self, point: int) -> str:
        dataset = self._dataset
        return symbol(self.letter, dataset, point) if dataset and point < self.length else ""


class DualPanel(PlayheadPanel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.changed)
        self.weights = FitText(_("w and b from α"), lines=3, rounds=True)
        self.model = GramModel()
        self.table = TableView(_("α and the Gram matrix"), self.model)
        self.table.verticalHeader().show()
        self.table.horizontalHeader().setStretchLastSection(False)
        self.caption = label(muted=True, wrap=True)
        content = column(self.weights, self.caption, self.table, STRETCH)
        content.setStretchFactor(self.table, 1000)
        self._content = holder(content)
        text = _(
            "The dual form keeps a number α for each point instead of w, and sees the data only "
            "through inner products. From a zero start it takes the same updates."
        )
        self.switch = button(_("Use the dual form"), "", self._use_dual_form)
        self.why_not = Message()
        self._invitation = holder(
            column(label(text, wrap=True), self.switch, self.why_not, STRETCH)
        )
        self.setLayout(column(self._invitation, self._content, margin=8))

    def refresh(self) -> None:
        notation = self.workspace.notation
        dual, letter = notation.dual, notation.input
        outcome, caption = self.workspace.shown.outcome, _caption(notation)
        if outcome and outcome.kept != Kept.LAST:  # the headline means another classifier
            caption = _("After the last update: {caption}").format(caption=caption)
        self.caption.setText(caption)
        if (letter, notation.marks) != (self.model.letter, self.model.marks):
            self.model.letter, self.model.marks = letter, notation.marks
            self.model.show(None, None)
        self._invitation.setVisible(not dual)
        self._content.setVisible(dual)
        self.why_not.say(conflict(replace(notation.training, form=Form.DUAL), len(notation.ys)))
        self.switch.setEnabled(not self.why_not.text())
        snapshot = self.workspace.playback.snapshot if dual else None
        dataset = self.workspace.dataset.value
        if self.model.show(snapshot, dataset) and self.model.length:
            sample = max(
                (
                    self.model.text(row, len(notation.marks))
                    for row in range(min(self.model.length, 20))
                ),
                key=len,
            )
            width = self.table.fontMetrics().horizontalAdvance(brief(sample).ljust(4, "0") + "00")
            self.table.horizontalHeader().setDefaultSectionSize(width)
        if snapshot is None or dataset is None or snapshot.counts is None:
            self.weights.show_lines([])
            return
        self.weights.show_lines(dual_weights(snapshot, dataset, notation, fold=True))
        if snapshot.point is not None:
            self.table.reveal_row(snapshot.point)
        self.table.hug_rows()
        self.table.viewport().update()

    def _use_dual_form(self) -> None:
        changed = self.workspace.experiment.with_training(form=Form.DUAL)
        self.workspace.document.change(_("Form"), changed)


def _caption(notation: Notation) -> str:
    x = notation.input
    matrix = _("the Gram matrix Gᵢⱼ = {x}ᵢ·{x}ⱼ").format(x=x)
    if notation.kernel:
        matrix = _("the kernel matrix K({x}ᵢ, {x}ⱼ)").format(x=x)
    text = (
        _("A signed α for each class, and {matrix}") if notation.several else _("α, and {matrix}")
    )
    return text.format(matrix=matrix)
