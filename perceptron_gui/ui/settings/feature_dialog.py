"""A checklist of a table's columns, with a search box."""

from collections.abc import Sequence

from PySide6.QtCore import QSortFilterProxyModel, Qt, Signal
from PySide6.QtGui import QIcon, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QListView, QWidget

from perceptron_gui.data.features import words_of
from perceptron_gui.data.table import Column, Table
from perceptron_gui.i18n import _
from perceptron_gui.ui.widgets import STRETCH, button, column, described, label, row

_TICKED, _UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class FeatureDialog(QDialog):
    chosen = Signal(object)  # the ticked columns, in the table's order

    def __init__(
        self, parent: QWidget, table: Table, usable: Sequence[int], ticked: Sequence[int]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Choose features"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._usable, self._ticked = usable, set(ticked)
        self._model = QStandardItemModel(self)
        self._items = [QStandardItem(_caption(table.columns[index])) for index in usable]
        for item, index in zip(self._items, usable, strict=True):
            item.setCheckable(True)
            item.setCheckState(_TICKED if index in self._ticked else _UNTICKED)
        self._model.appendColumn(self._items)
        self._found = QSortFilterProxyModel(self)
        self._found.setFilterCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self._found.setSourceModel(self._model)

        self.search = described(QLineEdit(), _("Search the columns"))
        self.search.setPlaceholderText(_("Search the columns"))
        self.search.setClearButtonEnabled(True)
        self.columns = described(QListView(), _("Features"), _("Tick the columns to learn from"))
        self.columns.setUniformItemSizes(True)
        self.columns.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.columns.setModel(self._found)
        self.all = button(_("Tick all"), _("Tick every listed column"), lambda: self._tick(_TICKED))
        self.none = button(
            _("Untick all"), _("Untick every listed column"), lambda: self._tick(_UNTICKED)
        )
        self.count = label(muted=True)
        kind = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(kind.Ok | kind.Cancel)
        self.ok = buttons.button(kind.Ok)
        for each in buttons.buttons():
            each.setIcon(QIcon())
        for each in (self.all, self.none):
            each.setAutoDefault(False)
        ticks = row(self.all, self.none, STRETCH, self.count)
        self.setLayout(column(self.search, self.columns, ticks, buttons, margin=12))
        self.resize(380, 400)

        self.search.textChanged.connect(self._found.setFilterFixedString)
        self._model.itemChanged.connect(self._take)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.accepted.connect(lambda: self.chosen.emit(tuple(sorted(self._ticked))))
        self._show_count()

    def _tick(self, state: Qt.CheckState) -> None:
        found, listed = self._found, set()
        self._model.blockSignals(True)  # one repaint, and not one for each of 2,000 columns
        for place in range(found.rowCount()):
            item = self._items[found.mapToSource(found.index(place, 0)).row()]
            item.setCheckState(state)
            listed.add(self._usable[item.row()])
        self._ticked = self._ticked | listed if state == _TICKED else self._ticked - listed
        self._model.blockSignals(False)
        self.columns.viewport().update()
        self._show_count()

    def _take(self, item: QStandardItem) -> None:
        change = self._ticked.add if item.checkState() == _TICKED else self._ticked.discard
        change(self._usable[item.row()])
        self._show_count()

    def _show_count(self) -> None:
        text = _("{used:,} of {count:,} ticked")
        self.count.setText(text.format(used=len(self._ticked), count=len(self._usable)))
        self.ok.setEnabled(bool(self._ticked))


def _caption(column: Column) -> str:
    if words := words_of(column):
        caption = _("{name} ({count} words, a feature each)")
        return caption.format(name=column.name, count=len(words))
    return column.name
