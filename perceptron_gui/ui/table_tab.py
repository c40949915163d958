"""The data as it was read, with what became of each row. Cells can be typed in."""

from typing import Any

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QColor, QShowEvent
from PySide6.QtWidgets import QWidget

from perceptron_gui.data.selection import skip_reason
from perceptron_gui.data.table import parse_number
from perceptron_gui.editing import without_point
from perceptron_gui.i18n import _
from perceptron_gui.learning.problem import Indices
from perceptron_gui.notation import label as sign
from perceptron_gui.ui.tables import DISPLAY, HORIZONTAL, Index, TableView, TextModel
from perceptron_gui.ui.theme import colors, faded
from perceptron_gui.ui.widgets import STRETCH, Message, button, check_box, column, row, tool_button
from perceptron_gui.ui.workspace import Workspace

_UNUSED, _SKIPPED = 0, 3  # otherwise y for a training row, and 2y for a test row
_EDIT = Qt.ItemDataRole.EditRole
_MEASURED_COLUMNS = 16


class DataModel(TextModel):
    """A column for each row's use, then the table's own. A blank last row takes new points."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._experiment = workspace.experiment
        self._uses = np.zeros(0, np.int8)
        self._rows: Indices | None = None

    def show(self, only_skipped: bool) -> None:
        self._experiment, dataset = self._workspace.experiment, self._workspace.preparer.dataset
        table = self._experiment.table
        self._uses = np.zeros(len(table) + 1, np.int8)
        if dataset:
            selected = dataset.selected
            self._uses[selected.rows] = selected.y
            self._uses[selected.rows[dataset.test_index]] *= 2
            self._uses[selected.skipped] = _SKIPPED
        self._rows = np.flatnonzero(self._uses == _SKIPPED) if only_skipped else None
        length = len(table) + 1 if self._rows is None else len(self._rows)
        self.reshape((_("Used as"), *table.column_names), length)

    def table_row(self, row: int) -> int:
        return row if self._rows is None else int(self._rows[row])

    def text(self, row: int, column: int) -> str:
        table, row = self._experiment.table, self.table_row(row)
        if column:
            return table.columns[column - 1].cell(row) if row < len(table) else ""
        use = int(self._uses[row])
        if use == _SKIPPED:
            reason = skip_reason(table, self._experiment.selection, row)
            return _("Skipped. {reason}").format(reason=reason)
        if use == _UNUSED:
            return "" if row < len(table) else _("new row")
        return sign(use) if abs(use) == 1 else _("{label}, test").format(label=sign(use))

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role == Qt.ItemDataRole.BackgroundRole:
            skipped = self._uses[self.table_row(index.row())] == _SKIPPED
            return faded(colors().mistake, 0.13) if skipped else None
        if role == Qt.ItemDataRole.ForegroundRole:
            use = self._uses[self.table_row(index.row())]
            if use == _UNUSED:
                return QColor(colors().muted)
            if index.column() == 0:
                return QColor(colors().mistake if use == _SKIPPED else colors().of_class(use))
        return super().data(index, DISPLAY if role == _EDIT else role)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if orientation != HORIZONTAL and section < self.length:
            section = self.table_row(section)
        return super().headerData(section, orientation, role)

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags | Qt.ItemFlag.ItemIsEditable if index.column() else flags

    def setData(self, index: Index, value: Any, role: int = _EDIT) -> bool:
        if value == self.text(index.row(), index.column()):
            return False
        experiment, row = self._workspace.experiment, self.table_row(index.row())
        chosen, text = experiment.selection, str(value)
        if index.column() - 1 == chosen.label and (number := parse_number(text)) is not None:
            # A typed -1 is the class −1, not one more spelling of it.
            names = (name for name in (chosen.negative, chosen.positive) if name)
            text = next((name for name in names if parse_number(name) == number), text)
        table, cells = experiment.table, {index.column() - 1: text}
        table = table.with_cells(row, cells) if row < len(table) else table.with_row(cells)
        self._workspace.document.change(_("Type in the table"), experiment.with_data(table=table))
        return True


class TableTab(QWidget):
    def __init__(self, workspace: Workspace, import_options: QAction) -> None:
        super().__init__()
        self._workspace = workspace
        self.model = DataModel(workspace)
        self.table = TableView(_("The data"), self.model)
        self.table.verticalHeader().show()
        self.table.horizontalHeader().setStretchLastSection(False)
        self._notes = Message()
        self.only_skipped = check_box(_("Only skipped rows"), "", lambda checked: self._refresh())
        self.add = button(_("Add a row"), _("Type a new point in the last row"), self._add_row)
        tip = _("Delete the current row. The source file is never changed")
        self.delete = button(_("Delete the row"), tip, self._delete_row)
        options = tool_button(import_options, flat=False)
        top = row(self.add, self.delete, self.only_skipped, STRETCH, options)
        self.setLayout(column(top, self._notes, self.table, margin=8))
        self._measured: object = None
        workspace.preparer.changed.connect(self._refresh)

    def show_skipped(self) -> None:
        self.only_skipped.setChecked(True)
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        current, dataset = self.table.currentIndex(), self._workspace.preparer.dataset
        place = (current.row(), current.column())
        skipped = len(dataset.selected.skipped) if dataset else None
        if skipped is not None:
            self.only_skipped.setEnabled(skipped > 0)
            self.only_skipped.setChecked(self.only_skipped.isChecked() and skipped > 0)
        self.model.show(self.only_skipped.isChecked())
        self._notes.say(" ".join(self._workspace.experiment.table.notes))
        if place[0] >= 0 and not self.table.currentIndex().isValid():
            self.table.setCurrentIndex(
                self.model.index(min(place[0], self.model.length - 1), place[1])
            )
        subject = (self.model.header, bool(skipped), self.only_skipped.isChecked())
        if dataset and subject != self._measured:
            self._measured = subject
            least = self.fontMetrics().horizontalAdvance("0" * 12)
            most = least * (8 if self.only_skipped.isChecked() else 3)
            for index in range(min(len(self.model.header), _MEASURED_COLUMNS)):
                self.table.resizeColumnToContents(index)
                self.table.setColumnWidth(
                    index, min(max(self.table.columnWidth(index), least), most)
                )

    def _add_row(self) -> None:
        self.only_skipped.setChecked(False)
        self._refresh()
        first = min(self._workspace.experiment.selection.features) + 1
        index = self.model.index(self.model.length - 1, first)
        self.table.setCurrentIndex(index)
        self.table.setFocus()
        self.table.edit(index)

    def _delete_row(self) -> None:
        current, experiment = self.table.currentIndex(), self._workspace.experiment
        if current.isValid() and (row := self.model.table_row(current.row())) < len(
            experiment.table
        ):
            self._workspace.document.change(_("Delete point"), without_point(experiment, row))
