"""The cells of a table, beside what became of each row."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor

from perceptron_gui.data.cells import with_minus
from perceptron_gui.data.selection import skip_reason
from perceptron_gui.data.table import Table
from perceptron_gui.editing import with_cells
from perceptron_gui.i18n import _
from perceptron_gui.learning.points import Indices
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.tabs.table.sheet import FIRST
from perceptron_gui.ui.widgets.tables import DISPLAY, HORIZONTAL, Index, TextModel
from perceptron_gui.ui.widgets.theme import colors, faded

_UNUSED, _TRAINING, _TEST, _SKIPPED = range(4)
_Role, _Flag = Qt.ItemDataRole, Qt.ItemFlag
_EDIT, _GROUND, _INK = _Role.EditRole, _Role.BackgroundRole, _Role.ForegroundRole
_ANSWERED = {DISPLAY, _EDIT, _GROUND, _INK, _Role.ToolTipRole}
_READ_ONLY = _Flag.ItemIsEnabled | _Flag.ItemIsSelectable
_EDITABLE = _READ_ONLY | _Flag.ItemIsEditable


class _CellsModel(TextModel):
    """The minus sign is only for the eye: editing and copying keep the hyphen that was typed."""

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        found = super().data(index, DISPLAY if role == _EDIT else role)
        return with_minus(found) if role == DISPLAY else found


class DataModel(_CellsModel):
    """A column for each row's use, then the table's own. A blank last row takes new points."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._experiment = workspace.experiment
        self._uses = self._y = np.zeros(0, np.int8)
        self._rows: Indices | None = None
        self._listed_for: object = None
        self._targets: dict[int, str] = {}

    def show(self, only_skipped: bool, found: Indices | None) -> None:
        """All the rows, the skipped ones, or those that were `found`."""
        self._experiment, dataset = self._workspace.experiment, self._workspace.dataset.value
        table = self._experiment.table
        typed_ahead = self._workspace.editor.pending and self._rows is None
        whole = max(len(table) + 1, self.length if typed_ahead else 0)
        self._uses, self._y = np.zeros((2, whole), np.int8)
        self.relabel()
        if dataset:
            selected = dataset.selected
            self._y[selected.rows], self._uses[selected.rows] = selected.y, _TRAINING
            self._uses[selected.rows[dataset.test_index]] = _TEST
            self._uses[selected.skipped] = _SKIPPED
        # A mended row stays in the list, or the next one would slide under the cursor.
        subject = (len(table), self._experiment.selection)
        if not only_skipped:
            self._rows, self._listed_for = found, None
        elif subject != self._listed_for:
            self._rows = np.flatnonzero(self._uses == _SKIPPED)
            self._listed_for = subject if dataset else None
        length = whole if self._rows is None else len(self._rows)
        self.reshape((_("Used as"), *table.column_names), length)

    def relabel(self) -> None:
        """In the book's symbols. Several classes have their names too."""
        notation, dataset = self._workspace.notation, self._workspace.dataset.value
        names = dataset.selected.class_names if dataset else ()
        for y, name in zip(notation.ys, names, strict=False):
            self._targets[y] = (
                notation.class_name(y, name) if notation.several else notation.label(y)
            )

    @property
    def reason(self) -> str:
        """Why some row is not used, if one is not. A skipped row's reason is the longest."""
        if _SKIPPED in self._uses:
            return self._why_skipped(int(np.argmax(self._uses == _SKIPPED)))
        return self._why_unused() if _UNUSED in self._uses[:-1] else ""

    def table_rows(self, shown: range) -> Sequence[int]:
        return shown if self._rows is None else self._rows[shown.start : shown.stop].tolist()

    def table_row(self, row: int) -> int:
        return row if self._rows is None else int(self._rows[row])

    def text(self, row: int, column: int) -> str:
        table, row = self._experiment.table, self.table_row(row)
        if column:
            return table.columns[column - 1].cell(row) if row < len(table) else ""
        use = int(self._uses[row])
        if use == _SKIPPED:
            return self._why_skipped(row)
        if use == _UNUSED:
            return self._why_unused() if row < len(table) else _("new row")
        target = self._targets[self._y[row]]
        return target if use == _TRAINING else _("{label}, test").format(label=target)

    def _why_skipped(self, row: int) -> str:
        reason = skip_reason(self._experiment.table, self._experiment.selection, row)
        return _("Skipped. {reason}").format(reason=reason)

    def _why_unused(self) -> str:
        prepared = self._workspace.dataset
        if prepared.value:
            return _("Class not chosen")
        return _("Not used. {reason}").format(reason=prepared.error) if prepared.error else ""

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role not in _ANSWERED:  # Qt asks for seven roles of every cell in view
            return None
        use = self._uses.item(row := self.table_row(index.row()))
        if role == _GROUND:
            return faded(colors().mistake, 0.13) if use == _SKIPPED else None
        if role == _INK and use == _UNUSED:
            return QColor(colors().muted)
        if role == _INK and not index.column():
            return QColor(colors().mistake if use == _SKIPPED else colors().of_class(self._y[row]))
        return super().data(index, role)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if role != DISPLAY:  # Qt asks for a dozen roles of hundreds of rows
            return None
        if orientation != HORIZONTAL and section < self.length:
            section = self.table_row(section)
        return super().headerData(section, orientation, role)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _EDITABLE if index.column() > 0 else _READ_ONLY

    def setData(self, index: Index, value: Any, role: int = _EDIT) -> bool:
        if value == self.text(index.row(), index.column()):
            return False
        row, cells = self.table_row(index.row()), {index.column() - FIRST: [str(value)]}
        editor, seen = self._workspace.editor, self._experiment.table
        editor.edit_row(
            _("Type in the table"), lambda old, at: with_cells(old, [at], cells), seen, row
        )
        if editor.pending and self._rows is None and row == self.length - 1:
            # The next row is there for Enter before this one has been added.
            self._uses = np.pad(self._uses, (0, 1))
            self.reshape(self.header, self.length + 1)
        return True


class RowsModel(_CellsModel):
    """Some rows of a second file, to read only."""

    def __init__(self, table: Table, rows: Indices) -> None:
        super().__init__()
        self._table, self._rows = table, rows
        self.header, self.length = (_("Row"), *table.column_names), len(rows)

    def text(self, row: int, column: int) -> str:
        row = int(self._rows[row])
        return self._table.columns[column - 1].cell(row) if column else str(row + 1)
