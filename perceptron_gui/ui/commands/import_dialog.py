"""Telling the reader how to read a file, with a live preview."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QWidget

from perceptron_gui.data.options import ENCODINGS, WHITESPACE, ReadOptions
from perceptron_gui.errors import InputError, Progress
from perceptron_gui.grid import Grid
from perceptron_gui.i18n import _, paragraph
from perceptron_gui.ui.bindings import QtWorker
from perceptron_gui.ui.widgets import Message, check_box, column, form, row
from perceptron_gui.ui.widgets.choices import Choice
from perceptron_gui.ui.widgets.dialogs import ok_or_cancel
from perceptron_gui.ui.widgets.tables import GridModel, TableView

if TYPE_CHECKING:
    from perceptron_gui.data.reading import Reading

_PREVIEW_ROWS = 50
_PREVIEW_COLUMNS = 30
_ENCODINGS = {name: codec for codec, name in ENCODINGS.items()} | {"Mac Roman": "mac_roman"}


class ImportDialog(QDialog):
    chosen = Signal(object)  # ReadOptions

    def __init__(
        self, parent: QWidget, source: Path | str, options: ReadOptions, question: str = ""
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Import options"))
        self._source, self._question = source, question
        self.worker = QtWorker(self)
        separators = {
            _("Comma"): ",",
            _("Semicolon"): ";",
            _("Tab"): "\t",
            _("Spaces"): WHITESPACE,
            _("Full-width comma"): "，",
            _("Vertical bar"): "|",
        }
        fields: dict[str, tuple[str, dict[str, Any]]] = {
            "encoding": (_("Encoding"), _ENCODINGS),
            "separator": (_("Separator"), separators),
            "header": (_("First row"), {_("Column names"): True, _("Data"): False}),
            "decimal": (_("Decimal mark"), {_("Point (1.5)"): ".", _("Comma (1,5)"): ","}),
            "sheet": (_("Sheet"), {options.sheet: options.sheet} if options.sheet else {}),
        }
        self._values = {field: values for field, (_name, values) in fields.items()}
        self.choices = {field: Choice(name) for field, (name, _values) in fields.items()}
        for field, choice in self.choices.items():
            self._fill(field, getattr(options, field))
            choice.chosen.connect(self._preview)
        rows = [(choice.accessibleName(), choice) for choice in self.choices.values()]
        self._right = form(*rows[2:])
        self._right.setRowVisible(self.choices["sheet"], bool(options.sheet))
        tip = _("For a file that has a row for each feature and a row of classes")
        self.transpose = check_box(
            _("Transpose: each column is one point"), tip, lambda checked: self._preview()
        )
        self.transpose.setChecked(options.transpose)
        left = form(*rows[:2])
        left.addRow(self.transpose)
        self._cells = GridModel()
        self.message, self.table = Message(), TableView(_("Preview"), self._cells)
        buttons = ok_or_cancel(self)
        self._ok = buttons.button(QDialogButtonBox.StandardButton.Ok)
        top = row(left, self._right, spacing=18)
        self.setLayout(column(top, self.message, self.table, buttons, margin=12))
        self.resize(720, 480)
        self.accepted.connect(self._announce)
        self._preview()

    @property
    def options(self) -> ReadOptions:
        chosen = {field: choice.value for field, choice in self.choices.items()}
        return ReadOptions(**chosen, transpose=self.transpose.isChecked())

    def _fill(self, field: str, value: Any, detected: Any = None) -> None:
        values = self._values[field]
        found = next((text for text, each in values.items() if each == detected), None)
        automatic = _("Automatic: {found}").format(found=found) if found else _("Automatic")
        self.choices[field].set_options([(automatic, None), *values.items()])
        self.choices[field].show_value(value)

    def _preview(self) -> None:
        source, options = self._source, self.options

        def read(progress: Progress) -> Reading:
            from perceptron_gui.data.reading import read_table  # imports pandas

            return read_table(source, options, progress, max_rows=_PREVIEW_ROWS)

        self.worker.submit(read, self._show, self._fail)

    def _show(self, reading: Reading) -> None:
        options, table = self.options, reading.table
        self._values["sheet"] = {name: name for name in reading.sheets}
        for field in self.choices:
            given = getattr(options, field)
            self._fill(field, given, getattr(reading.options, field) if given is None else None)
        self._right.setRowVisible(self.choices["sheet"], bool(reading.sheets))
        for field in ("encoding", "separator"):
            self.choices[field].setEnabled(not reading.sheets)
        columns = table.columns[:_PREVIEW_COLUMNS]
        cells = zip(*(each.cells(0, _PREVIEW_ROWS) for each in columns), strict=True)
        self._cells.show_grid(Grid("", tuple(each.name for each in columns), tuple(cells)))
        self.table.resizeColumnsToContents()
        # The doubt may lie beyond the rows that the preview reads.
        asking = bool(self._question) and options == ReadOptions()
        self.message.say(self._question if asking else paragraph(*table.notes), error=asking)
        self._ok.setEnabled(True)

    def _fail(self, error: InputError) -> None:
        self._cells.show_grid(None)
        self.message.say(str(error), error=True)
        self._ok.setEnabled(False)

    def _announce(self) -> None:
        self.chosen.emit(self.options)
