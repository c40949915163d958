"""Choosing some of the features or classes: how many are in use, and a checklist."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from PySide6.QtCore import QSortFilterProxyModel, Qt, Signal
from PySide6.QtGui import QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QListView, QWidget

from perceptron_gui.i18n import _
from perceptron_gui.state.document import Document
from perceptron_gui.ui.bindings import watch
from perceptron_gui.ui.widgets import (
    STRETCH,
    action,
    button,
    column,
    described,
    label,
    row,
    tool_button,
)
from perceptron_gui.ui.widgets.dialogs import ok_or_cancel
from perceptron_gui.ui.widgets.fit_text import FitText
from perceptron_gui.ui.widgets.theme import colors

_TICKED, _UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class Share(QWidget):
    """“2 of 4 features”, with a button for all of them and one for some."""

    def __init__(
        self,
        name: str,
        tips: tuple[str, str],
        use_all: Callable[[], None],
        choose: Callable[[], None],
    ) -> None:
        super().__init__()
        self.count = FitText(name)
        self.use_all = tool_button(action(self, _("Use all"), use_all, tip=tips[0]), flat=False)
        self.choose = tool_button(action(self, _("Choose…"), choose, tip=tips[1]), flat=False)
        self.all_tip = self.use_all.toolTip()
        self.setLayout(row(self.count, self.use_all, self.choose, spacing=3))

    def show_share(self, text: str, has_more: bool) -> None:
        self.count.show_lines([text], colors().muted)
        self.use_all.setVisible(has_more)


class Checklist(QDialog):
    chosen = Signal(object)  # the ticked values, in the list's order

    def __init__(
        self,
        parent: QWidget,
        document: Document,
        title_and_tip: tuple[str, str],
        captions: Mapping[Any, str],
        ticked: Collection[Any],
        allowed: range,
    ) -> None:
        """`allowed` is how many may be ticked."""
        super().__init__(parent)
        self.setWindowTitle(title_and_tip[0])
        self._document, self._about = document, document.experiment
        self._values, self._allowed = list(captions), allowed
        self._ticked = set(ticked) & set(captions)
        self._model = QStandardItemModel(self)
        self._items = list(map(QStandardItem, captions.values()))
        for item, value in zip(self._items, captions, strict=True):
            item.setCheckable(True)
            item.setCheckState(_TICKED if value in self._ticked else _UNTICKED)
        self._model.appendColumn(self._items)
        self._found = QSortFilterProxyModel(self)
        self._found.setFilterCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self._found.setSourceModel(self._model)

        self.search = described(QLineEdit(), _("Search"))
        self.search.setPlaceholderText(_("Search"))
        self.search.setClearButtonEnabled(True)
        self.entries = described(QListView(), *title_and_tip)
        self.entries.setUniformItemSizes(True)
        self.entries.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.entries.setModel(self._found)
        self.all = button(
            _("Tick all"), _("Tick everything that is listed"), lambda: self._tick(_TICKED)
        )
        self.none = button(
            _("Untick all"), _("Untick everything that is listed"), lambda: self._tick(_UNTICKED)
        )
        self.count = label(muted=True)
        buttons = ok_or_cancel(self)
        self.ok = buttons.button(QDialogButtonBox.StandardButton.Ok)
        for each in (self.all, self.none):
            each.setAutoDefault(False)
        ticks = row(self.all, self.none, STRETCH, self.count)
        self.setLayout(column(self.search, self.entries, ticks, buttons, margin=12))
        self.resize(380, 400)

        self.search.textChanged.connect(self._found.setFilterFixedString)
        self._model.itemChanged.connect(self._take)
        self.accepted.connect(self._announce)
        watch(self._close_if_outdated, document.changed)
        self._show_count()

    def _close_if_outdated(self) -> None:
        """A file that was still being read may arrive, and has other columns and classes."""
        if not self._document.experiment.same_points(self._about):
            self.close()

    def _tick(self, state: Qt.CheckState) -> None:
        found, listed = self._found, set()
        self._model.blockSignals(True)  # one repaint, and not one for each of 2,000 columns
        for place in range(found.rowCount()):
            item = self._items[found.mapToSource(found.index(place, 0)).row()]
            item.setCheckState(state)
            listed.add(self._values[item.row()])
        self._ticked = self._ticked | listed if state == _TICKED else self._ticked - listed
        self._model.blockSignals(False)
        self.entries.viewport().update()
        self._show_count()

    def _take(self, item: QStandardItem) -> None:
        change = self._ticked.add if item.checkState() == _TICKED else self._ticked.discard
        change(self._values[item.row()])
        self._show_count()

    def _show_count(self) -> None:
        used, text = len(self._ticked), _("{used:,} of {count:,} ticked")
        if used not in self._allowed and self._allowed.start > 1:
            text = _("{used:,} ticked; tick {fewest} to {most}")
        limits = {"fewest": self._allowed[0], "most": self._allowed[-1]}
        self.count.setText(text.format(used=used, count=len(self._values), **limits))
        self.ok.setEnabled(used in self._allowed)

    def _announce(self) -> None:
        self.chosen.emit(tuple(each for each in self._values if each in self._ticked))
