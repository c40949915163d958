"""One sheet of a workbook as tab-separated text, so that it is read like any other table."""

import csv
import io
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, BinaryIO

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from perceptron_gui.data.limits import check_table_size
from perceptron_gui.data.options import ReadOptions
from perceptron_gui.data.reading.numerals import POINT, unmistakable
from perceptron_gui.data.reading.stray_cells import without_stray_cells
from perceptron_gui.data.table import listing
from perceptron_gui.errors import InputError, Progress
from perceptron_gui.i18n import _, ngettext

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_ROWS_BEYOND_PREVIEW = 1000
_CELLS_PER_REPORT = 5000


@dataclass(frozen=True)
class Sheet:
    name: str
    all_names: tuple[str, ...]
    data: bytes  # UTF-8, one line for each row of the sheet
    separator: str | None
    notes: tuple[str, ...]


def is_workbook(file: BinaryIO) -> bool:
    file.seek(0)
    return file.read(4) in (_ZIP, _OLD_OFFICE)


def sheet_as_text(
    name: str, file: BinaryIO, options: ReadOptions, progress: Progress, max_rows: int | None
) -> Sheet:
    """The wanted sheet, or else the first visible one that holds a table."""
    wanted = options.sheet
    notes = []
    try:
        file.seek(0)
        if file.read(4) == _ZIP:
            with zipfile.ZipFile(file) as archive:
                check_table_size(size=sum(member.file_size for member in archive.infolist()))
                if trimmed := without_stray_cells(archive, progress):
                    file, strays = trimmed
                    note = _("Cells that lie far from the rest were left out: {cells}.")
                    notes += [note.format(cells=listing(strays))] if strays else []
        file.seek(0)
        with CalamineWorkbook.from_filelike(file) as workbook:
            sheets = [s for s in workbook.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
            names = tuple(sheet.name for sheet in sheets)
            visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
            sheet = _choose_sheet(workbook, names, visible, wanted, progress)
    except PasswordError as error:
        message = _("“{name}” is protected by a password. Save a copy without one.")
        raise InputError(message.format(name=name)) from error
    except (CalamineError, zipfile.BadZipFile) as error:
        message = _(
            "“{name}” is a damaged workbook, or a binary file of another kind. "
            "Unpack it if it is an archive, or save the table again as .xlsx or CSV."
        )
        raise InputError(message.format(name=name)) from error

    if wanted is None and len(names) > 1:
        note = _("The sheet “{sheet}” was read. The workbook has: {sheets}.")
        notes.append(note.format(sheet=sheet.name, sheets=listing(names)))
    data, unreadable = _write_rows(sheet, options, progress, max_rows)
    if unreadable:
        note = ngettext(
            "Row {rows} has an impossible date and was left out. Format that cell as a number.",
            "Rows {rows} have impossible dates and were left out. Format those cells as numbers.",
            len(unreadable),
        )
        notes.append(note.format(rows=listing(unreadable)))
    separator = "\t" if sheet.width > 1 else options.separator
    return Sheet(sheet.name, names, data, separator, tuple(notes))


def _choose_sheet(
    workbook: CalamineWorkbook,
    names: tuple[str, ...],
    visible: list[str],
    wanted: str | None,
    progress: Progress,
) -> CalamineSheet:
    if wanted is not None:
        if wanted not in names:
            message = _("There is no sheet “{sheet}”. The workbook has: {sheets}.")
            raise InputError(message.format(sheet=wanted, sheets=listing(names)))
        return _load(workbook, wanted)
    passed_over = []
    for name in visible or names:
        progress(0.0)
        sheet = _load(workbook, name)
        if sheet.width >= 3 and sheet.height >= 2 and _has_numbers(sheet):
            return sheet
        passed_over.append(sheet)
    if not passed_over:
        raise InputError(_("The workbook has no sheet of cells. Choose another file."))
    return max(passed_over, key=lambda sheet: sheet.width * sheet.height)


def _load(workbook: CalamineWorkbook, name: str) -> CalamineSheet:
    try:
        return workbook.get_sheet_by_name(name, load_merged_cells=True)
    except MergedCellsNotSupported:  # .ods
        return workbook.get_sheet_by_name(name, load_merged_cells=False)


def _rows(sheet: CalamineSheet, count: int) -> Iterator[list[Any] | None]:
    """The first rows, from row 1 on. None for one that cannot be read."""
    rows: Iterator[Any] = sheet.iter_rows(preserve_errors=True)
    for _index in range(count):
        try:
            yield next(rows, [])
        except BaseException as error:
            # calamine panics at a date out of range, and the class of that cannot be imported.
            if type(error).__name__ != "PanicException":
                raise
            yield None


def _has_numbers(sheet: CalamineSheet) -> bool:
    """Whether some rows have two cells that end in a digit, as a cover sheet's do not."""
    rows = filter(None, _rows(sheet, (sheet.start or (0, 0))[0] + 50))
    return sum(sum(str(cell)[-1:].isdigit() for cell in row) >= 2 for row in rows) >= 2


def _write_rows(
    sheet: CalamineSheet, options: ReadOptions, progress: Progress, max_rows: int | None
) -> tuple[bytes, list[int]]:
    """The text, and the numbers of the rows that could not be read."""
    if sheet.start is None or sheet.end is None:
        return b"", []
    count = sheet.end[0] + 1
    if not options.transpose:
        check_table_size(columns=sheet.width)
        if max_rows is not None:
            count = min(count, sheet.start[0] + max_rows + _ROWS_BEYOND_PREVIEW)
    data = io.BytesIO()
    text = io.TextIOWrapper(data, "utf-8", newline="")
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    rows_per_report = max(1, _CELLS_PER_REPORT // sheet.width)
    merged = _MergedCells(sheet, options.transpose)
    unreadable = []
    for index, row in enumerate(_rows(sheet, count)):
        if index % rows_per_report == 0:
            progress(index / count)
        if row is None:
            unreadable.append(index + 1)
        cells = merged.filled(index, row) if row else []
        if cells.count("") == len(cells):
            text.write("\n")
        elif len(cells) == 1:  # a text file that was opened without splitting its lines
            text.write(_cell_text(cells[0], options.decimal or POINT) + "\n")
        else:
            writer.writerow([_cell_text(cell, options.decimal or POINT) for cell in cells])
    text.flush()
    return data.getvalue(), unreadable


class _MergedCells:
    """Gives each point that a merged cell spans its value. A title or a group's name stays one."""

    def __init__(self, sheet: CalamineSheet, transpose: bool) -> None:
        self._transpose = transpose
        self._starting = defaultdict(list)
        self._open: list[tuple[int, slice, list[Any]]] = []  # the last row, columns and values
        margin = (sheet.start or (0, 0))[1]
        with suppress(MergedCellsNotSupported):
            for (top, left), (bottom, right) in sheet.merged_cell_ranges:
                if 0 <= left - margin < sheet.width:
                    stop = min(right - margin + 1, sheet.width)
                    self._starting[top].append((bottom, left - margin, stop))

    def filled(self, index: int, row: list[Any]) -> list[Any]:
        for bottom, start, stop in self._starting.get(index, ()):
            is_title = start == 0 and row.count("") >= len(row) - 1
            across = not is_title and (self._transpose or isinstance(row[start], float))
            values = [row[start]] * (stop - start if across else 1)
            self._open.append((bottom, slice(start, start + len(values)), values))
        if self._open:
            self._open = [each for each in self._open if each[0] >= index]
            for _bottom, columns, values in self._open:
                row[columns] = values
        return row


def _cell_text(cell: object, decimal: str) -> str:
    if isinstance(cell, float):
        return unmistakable(cell).replace(POINT, decimal)
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, CellError):
        return cell.value
    return " ".join(str(cell).splitlines())
