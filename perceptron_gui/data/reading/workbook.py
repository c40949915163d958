"""One sheet of a workbook as tab-separated text, so that it is read like any other table."""

import csv
import io
import os
import sys
import threading
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

import python_calamine as calamine

from perceptron_gui.data.limits import check_table_size
from perceptron_gui.data.options import ReadOptions
from perceptron_gui.data.reading.numerals import POINT, unmistakable
from perceptron_gui.data.reading.stray_cells import without_stray_cells
from perceptron_gui.data.table import listing
from perceptron_gui.errors import InputError, Progress, no_progress
from perceptron_gui.i18n import _, ngettext

_ROWS_BEYOND_PREVIEW = 1000
_CELLS_PER_REPORT = 5000
_stderr_lock = threading.Lock()


@dataclass(frozen=True)
class Sheet:
    name: str
    all_names: tuple[str, ...]
    data: bytes  # UTF-8, one line for each row of the sheet
    separator: str | None
    notes: tuple[str, ...]


def is_workbook(file: BinaryIO) -> bool:
    file.seek(0)
    return file.read(4) in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # zip, and Office before 2007


def sheet_as_text(
    name: str, file: BinaryIO, options: ReadOptions, progress: Progress, max_rows: int | None
) -> Sheet:
    """The wanted sheet, or else the first visible one that holds a table."""
    try:
        file, strays = without_stray_cells(file, progress)
        file.seek(0)
        with calamine.load_workbook(file) as workbook:
            sheet, names = _choose_sheet(workbook, options.sheet, progress)
    except calamine.PasswordError as error:
        message = _("“{name}” is protected by a password. Save a copy without one.")
        raise InputError(message.format(name=name)) from error
    except (calamine.CalamineError, zipfile.BadZipFile) as error:
        message = _(
            "“{name}” is a damaged workbook, or a binary file of another kind. "
            "Unpack it if it is an archive, or save the table again as .xlsx or CSV."
        )
        raise InputError(message.format(name=name)) from error

    note = _("Cells that lie far from the rest were left out: {cells}.")
    notes = [note.format(cells=listing(strays))] if strays else []
    if options.sheet is None and len(names) > 1:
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
    workbook: calamine.CalamineWorkbook, wanted: str | None, progress: Progress
) -> tuple[calamine.CalamineSheet, tuple[str, ...]]:
    sheets = [s for s in workbook.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet]
    names = tuple(sheet.name for sheet in sheets)
    visible = [sheet.name for sheet in sheets if sheet.visible == calamine.SheetVisibleEnum.Visible]
    if not names:
        raise InputError(_("The workbook has no sheet of cells. Choose another file."))
    if wanted not in (None, *names):
        message = _("There is no sheet “{sheet}”. The workbook has: {sheets}.")
        raise InputError(message.format(sheet=wanted, sheets=listing(names)))
    passed_over = []
    for name in [wanted] if wanted else visible or names:
        progress(0.0)
        try:
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=True)
        except calamine.MergedCellsNotSupported:  # .ods
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
        if _holds_table(sheet):
            return sheet, names
        passed_over.append(sheet)
    return max(passed_over, key=lambda sheet: sheet.width * sheet.height), names


def _holds_table(sheet: calamine.CalamineSheet) -> bool:
    """Whether some rows have two cells that end in a digit, as a cover sheet's do not."""
    rows = filter(None, _rows(sheet, 50, no_progress) if sheet.width >= 3 else ())
    return sum(sum(str(cell)[-1:].isdigit() for cell in row) >= 2 for row in rows) >= 2


def _rows(sheet: calamine.CalamineSheet, most: int, progress: Progress) -> Iterator[Any]:
    """The rows from row 1, to at most so many of the table's. None for one that cannot be read."""
    count = sheet.start[0] + min(most, sheet.height) if sheet.start else 0
    rows, step = sheet.iter_rows(preserve_errors=True), 1 + _CELLS_PER_REPORT // (sheet.width + 1)
    for start in range(0, count, step):
        progress(start / count)
        with _muted_stderr():
            some = [_next_row(rows) for _index in range(min(step, count - start))]
        yield from some


def _next_row(rows: Iterator[Any]) -> Any:
    try:
        return next(rows, [])
    except BaseException as error:
        # calamine panics at a date out of range, and the class of that cannot be imported.
        if type(error).__name__ != "PanicException":
            raise
        return None


@contextmanager
def _muted_stderr() -> Iterator[None]:
    """Rust prints a panic straight to the file descriptor, which a windowed program lacks."""
    with _stderr_lock, Path(os.devnull).open("wb") as nowhere, ExitStack() as stack:
        if sys.__stderr__:
            stack.callback(os.close, original := os.dup(2))
            stack.callback(os.dup2, original, 2)
            os.dup2(nowhere.fileno(), 2)
        yield


def _write_rows(
    sheet: calamine.CalamineSheet, options: ReadOptions, progress: Progress, max_rows: int | None
) -> tuple[bytes, list[int]]:
    """The text, and the numbers of the rows that could not be read."""
    check_table_size(columns=0 if options.transpose else sheet.width)
    most = max_rows + _ROWS_BEYOND_PREVIEW if max_rows and not options.transpose else sheet.height
    data = io.BytesIO()
    text = io.TextIOWrapper(data, "utf-8", newline="")
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    unreadable = []
    for number, row in enumerate(_unmerged(sheet, _rows(sheet, most, progress), options), 1):
        if row is None:
            unreadable.append(number)
        if not row or row.count("") == len(row):
            text.write("\n")
        elif len(row) == 1:  # a text file that was opened without splitting its lines
            text.write(_cell_text(row[0], options.decimal or POINT) + "\n")
        else:
            writer.writerow([_cell_text(cell, options.decimal or POINT) for cell in row])
    text.flush()
    return data.getvalue(), unreadable


def _unmerged(
    sheet: calamine.CalamineSheet, rows: Iterator[Any], options: ReadOptions
) -> Iterator[Any]:
    """Give each point that a merged cell spans its value. A title or a group's name stays one."""
    margin, starting = (sheet.start or (0, 0))[1], defaultdict(list)
    with suppress(calamine.MergedCellsNotSupported):
        for (top, left), (bottom, right) in sheet.merged_cell_ranges:
            if 0 <= left - margin < sheet.width:
                starting[top].append((bottom, left - margin, min(right - margin + 1, sheet.width)))
    spans: list[tuple[int, int, list[Any]]] = []  # the last row, the first column and the values
    for index, row in enumerate(rows):
        for bottom, start, stop in starting.get(index, ()) if row else ():
            is_title = start == 0 and row.count("") >= len(row) - 1
            across = not is_title and (options.transpose or isinstance(row[start], float))
            spans.append((bottom, start, [row[start]] * (stop - start if across else 1)))
        spans = [span for span in spans if span[0] >= index]
        for _bottom, start, values in spans if row else ():
            row[start : start + len(values)] = values
        yield row


def _cell_text(cell: object, decimal: str) -> str:
    if isinstance(cell, float):
        return unmistakable(cell).replace(POINT, decimal)
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, calamine.CellError):
        return cell.value
    return " ".join(str(cell).splitlines())
