"""The data as it was read, with what became of each row. Cells can be typed in."""

from collections.abc import Iterable
from itertools import chain, count

from PySide6.QtGui import QAction, QGuiApplication, QHideEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid

from perceptron_gui.data.table import Table
from perceptron_gui.editing import with_cells, with_feature, without_point
from perceptron_gui.experiment import Experiment
from perceptron_gui.files.pasting import pasted
from perceptron_gui.i18n import _, paragraph
from perceptron_gui.learning.points import Indices
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.bindings import watch
from perceptron_gui.ui.commands.opener import Opener, first_file
from perceptron_gui.ui.tabs.table.model import DataModel, RowsModel
from perceptron_gui.ui.tabs.table.sheet import FIRST, SheetView
from perceptron_gui.ui.widgets import (
    Message,
    button,
    check_box,
    column,
    holder,
    label,
    row,
    tool_button,
)
from perceptron_gui.ui.widgets.folding_row import FoldingRow
from perceptron_gui.ui.widgets.tables import TableView

_MEASURED_COLUMNS = 16
_CELLS_CLEARED_AT_ONCE = 20


class TableTab(QWidget):
    def __init__(self, workspace: Workspace, opener: Opener, import_options: QAction) -> None:
        super().__init__()
        self._workspace, self._opener = workspace, opener
        self.model = DataModel(workspace)
        self.table = SheetView(_("The data"), self.model)
        self._notes = Message()
        self.only_skipped = check_box(_("Only skipped rows"), "", lambda checked: self._refresh())
        self.add = button(_("Add a row"), _("Type a new point in the last row"), self._add_row)
        tip = _("Delete the current row. The source file is never changed")
        self.delete = button(_("Delete the row"), tip, self._delete_row)
        tip = _("Add a column for one more coordinate of every point")
        self.add_feature = button(_("Add a feature"), tip, self._add_feature)
        options = tool_button(import_options, flat=False)
        top = FoldingRow(
            row(self.add, self.delete, self.add_feature), row(self.only_skipped, options)
        )
        keys = _("Type or paste in any cell. Tab: next cell. Enter: next row. F6: leave the table.")
        self.finding = label(wrap=True)
        self.show_all = button(_("Show all rows"), "", self._show_all)
        bar = row(self.finding, self.show_all)
        bar.setStretchFactor(self.finding, 1)
        self._found_bar = holder(bar)
        self._found_bar.hide()
        self._found: Indices | None = None
        self._found_among = 0  # how long the table was
        self.second_file: TableView | None = None
        self._own = holder(column(top, self._notes, self.table, label(keys, muted=True, wrap=True)))
        self._box = column(self._found_bar, self._own, margin=8)
        self.setLayout(self._box)
        self._measured: object = None
        self.table.paste_wanted.connect(self._paste)
        self.table.clear_wanted.connect(self._clear)
        watch(self._refresh, workspace.dataset.changed)
        watch(self._relabel, workspace.document.changed)
        watch(self._start_afresh, workspace.document.opened)

    def show_skipped(self) -> None:
        self.only_skipped.setChecked(True)
        self._refresh()

    def show_rows(self, table: Table, rows: Indices, caption: str) -> None:
        """Only these, until the tab is left. They may be rows of the test file."""
        self._forget_found()
        self.only_skipped.setChecked(False)
        if table is self._workspace.experiment.table:
            self._found, self._found_among = rows, len(table)
        else:
            caption = f"{caption} · {table.name}"
            self.second_file = TableView(table.name, RowsModel(table, rows))
            self._box.addWidget(self.second_file)
            self._own.hide()
        self.finding.setText(caption)
        self._found_bar.show()
        self._refresh()

    def _forget_found(self) -> None:
        if self.second_file:
            self.second_file.hide()
            self.second_file.deleteLater()
        self._found = self.second_file = None
        self._found_bar.hide()
        self._own.show()

    def _show_all(self) -> None:
        self._forget_found()
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._forget_found()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _relabel(self) -> None:
        """Another book writes the same classes differently."""
        self.model.relabel()
        self.table.viewport().update()

    def _start_afresh(self) -> None:
        self.only_skipped.setChecked(False)
        self.table.reset()
        self._measured = None
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        current, dataset = self.table.currentIndex(), self._workspace.dataset.value
        place, filtered = (current.row(), current.column()), self.only_skipped.isChecked()
        if dataset:
            self.only_skipped.setEnabled(filtered or len(dataset.selected.skipped) > 0)
        resized = self._found_among != len(self._workspace.experiment.table)
        if self._found is not None and (filtered or resized):
            self._forget_found()
        self.model.show(filtered, self._found)
        self._notes.say(paragraph(*self._workspace.experiment.table.notes))
        if not self.table.currentIndex().isValid():
            self.table.go_to(*place)
        if dataset:
            self._fit_columns(filtered)

    def _fit_columns(self, filtered: bool) -> None:
        width = self.fontMetrics().horizontalAdvance
        least = width("0" * 9)
        subject = (self.model.header, filtered, self._workspace.notation.several)
        if fresh := subject != self._measured:
            self._measured = subject
            most = least * (8 if filtered else 3)
            for index in range(min(len(self.model.header), _MEASURED_COLUMNS)):
                self.table.resizeColumnToContents(index)
                self.table.setColumnWidth(
                    index, min(max(self.table.columnWidth(index), least), most)
                )
        # Room for a reason, from the start on a blank canvas: cells must not move under typing.
        typing = not fresh and self.table.isAncestorOf(QApplication.focusWidget() or self)
        wanted = self.model.length == 1 or width(self.model.reason) > least
        if wanted and not typing and self.table.columnWidth(0) == least:
            others = sum(map(self.table.columnWidth, range(1, len(self.model.header) - 1)))
            left = self.table.viewport().width() - others - least
            self.table.setColumnWidth(0, min(max(left, least + 1), round(least * 5)))

    def _add_row(self) -> None:
        self.only_skipped.setChecked(False)
        self.table.setFocus()
        self._show_all()
        first = min(self._workspace.experiment.selection.features) + FIRST
        self.table.go_to(self.model.length - 1, first)

    def _add_feature(self) -> None:
        self.table.setFocus()  # ends an edit, before the columns move
        self._workspace.editor.edit(_("Add a feature"), with_feature)
        self._workspace.editor.after(self._go_to_last_feature)

    def _go_to_last_feature(self) -> None:
        if isValid(self):
            features = self._workspace.experiment.selection.features
            self.table.go_to(0, features[-1 if self.model.length > 1 else 0] + FIRST)

    def _delete_row(self) -> None:
        self.table.setFocus()  # ends an edit, which would land in the row that moves up
        current, table = self.table.currentIndex(), self._workspace.experiment.table
        if current.isValid() and (row := self.model.table_row(current.row())) < len(table):
            self._workspace.editor.edit_row(_("Delete point"), without_point, table, row)

    def _paste(self) -> None:
        clipboard, current = QGuiApplication.clipboard(), self.table.currentIndex()
        if first_file(clipboard.mimeData()) or not current.isValid():
            self._opener.paste()
            return
        text, first = clipboard.text(), current.column() - FIRST
        shown = self.model.table_rows(range(current.row(), self.model.length))
        after = max(shown[-1] + 1, len(self._workspace.experiment.table))
        copied_here = text == self.table.copied

        def paste(experiment: Experiment) -> Experiment:
            rows: Iterable[int] = chain(shown, count(after))
            return pasted(experiment, text, rows, first, copied_here)

        length, place = self.model.length, (current.row(), current.column())

        def go_below_new_rows() -> None:
            if isValid(self) and self.model.length > length and self.table.hasFocus():
                now = self.table.currentIndex()
                if (now.row(), now.column()) == place:
                    self.table.go_to(self.model.length - 1, now.column())

        self._workspace.editor.edit(_("Paste"), paste, slow=True)
        self._workspace.editor.after(go_below_new_rows)

    def _clear(self) -> None:
        blocks = [
            (
                self.model.table_rows(rows),
                range(max(columns.start - FIRST, 0), columns.stop - FIRST),
            )
            for rows, columns in self.table.selected_spans()
        ]

        def clear(experiment: Experiment) -> Experiment:
            for rows, columns in blocks:
                experiment = with_cells(experiment, rows, dict.fromkeys(columns, [""] * len(rows)))
            return experiment

        cells = sum(len(rows) * len(columns) for rows, columns in blocks)
        self._workspace.editor.edit(
            _("Clear the cells"), clear, slow=cells > _CELLS_CLEARED_AT_ONCE
        )
