"""One sheet of a workbook as tab-separated text, so that it is read like any other table."""

import csv
import io
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import BinaryIO

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from perceptron_gui.data.limits import check_size
from perceptron_gui.data.options import ReadOptions
from perceptron_gui.data.reading.numerals import POINT, unmistakable
from perceptron_gui.data.table import listing
from perceptron_gui.errors import InputError, Progress
from perceptron_gui.i18n import _

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_ROWS_BEYOND_PREVIEW = 1000
_CELLS_PER_REPORT = 5000


@dataclass(frozen=True)
class Sheet:
    name: str
    all_names: tuple[str, ...]
    data: bytes  # UTF-8, one line for each row of the sheet
    notes: tuple[str, ...]


def is_workbook(file: BinaryIO) -> bool:
    file.seek(0)
    return file.read(4) in (_ZIP, _OLD_OFFICE)


def sheet_as_text(
    name: str, file: BinaryIO, options: ReadOptions, progress: Progress, max_rows: int | None
) -> Sheet:
    """The wanted sheet, or else the first visible one that holds a table."""
    wanted = options.sheet
    try:
        file.seek(0)
        if file.read(4) == _ZIP:
            with zipfile.ZipFile(file) as archive:
                check_size(size=sum(member.file_size for member in archive.infolist()))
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

    note = _("The sheet “{sheet}” was read. The workbook has: {sheets}.")
    chosen_here = wanted is None and len(names) > 1
    notes = (note.format(sheet=sheet.name, sheets=listing(names)),) if chosen_here else ()
    data = _write_rows(sheet, options.decimal or POINT, progress, max_rows)
    return Sheet(sheet.name, names, data, notes)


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
        return workbook.get_sheet_by_name(wanted, load_merged_cells=False)
    passed_over = []
    for name in visible or names:
        progress(0.0)
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
        if sheet.width >= 3 and sheet.height >= 2 and _has_numbers(sheet):
            return sheet
        passed_over.append(sheet)
    if not passed_over:
        raise InputError(_("The workbook has no sheet of cells. Choose another file."))
    return max(passed_over, key=lambda sheet: sheet.width * sheet.height)


def _has_numbers(sheet: CalamineSheet) -> bool:
    """Whether some rows have two cells that end in a digit, as a cover sheet's do not."""
    rows = sheet.to_python(nrows=50)
    return sum(sum(str(cell)[-1:].isdigit() for cell in row) >= 2 for row in rows) >= 2


def _write_rows(
    sheet: CalamineSheet, decimal: str, progress: Progress, max_rows: int | None
) -> bytes:
    check_size(columns=sheet.width)
    if sheet.end is None:
        return b""
    count = sheet.end[0] + 1
    if max_rows is not None:
        count = min(count, count - sheet.height + max_rows + _ROWS_BEYOND_PREVIEW)
    data = io.BytesIO()
    text = io.TextIOWrapper(data, "utf-8", newline="")
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    rows_per_report = _CELLS_PER_REPORT // sheet.width
    rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
    for index, row in enumerate(islice(rows, count)):
        if index % rows_per_report == 0:
            progress(index / count)
        writer.writerow([_cell_text(cell, decimal) for cell in row])
    text.flush()
    return data.getvalue()


def _cell_text(cell: object, decimal: str) -> str:
    if isinstance(cell, float):
        return unmistakable(cell).replace(POINT, decimal)
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, CellError):
        return cell.value
    return " ".join(str(cell).splitlines())
