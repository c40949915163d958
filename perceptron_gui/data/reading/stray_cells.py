"""Cells far from the rest of a sheet.

calamine fills a sheet's whole rectangle, so one space in its last row would take gigabytes.
"""

import io
import re
import struct
import zipfile
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import pairwise
from string import ascii_uppercase
from typing import BinaryIO

from perceptron_gui.data.limits import MAX_COLUMNS, check_table_size
from perceptron_gui.errors import Progress

# Each filled cell's row and column, from 1, and where to write what in order to blank it.
Cells = Iterator[tuple[int, int, int, bytes]]

_XLSX_CORNER = re.compile(rb'<dimension ref="[A-Z]+\d+:([A-Z]{1,3})(\d+)"')
_XLSX_CELL = re.compile(rb'<c\b[^>]*? r="([A-Z]{1,3})(\d+)"[^>]*(?<!/)>.*?</c>', re.DOTALL)
_XLS_EXTENT = re.compile(rb"\0\x02\x0e\0..\0\0(...\0....)\0\0", re.DOTALL)
_XLS_CELLS = {0x06, 0xBD, 0xFD, 0x203, 0x204, 0x205, 0x27E}  # the types of record with a value
_XLS_END, _XLS_FORMULA_TEXT, _XLS_BLANK = 0x0A, 0x207, b"\x01\x02"
# Thousands of empty rows, with more rows after them.
_ODS_GAP = re.compile(
    rb'rows-repeated="\d{4,}"'
    rb"(?=[^>]*>(?:<table:table-cell[^>]*/>)*</table:table-row><table:table-row)"
)
_HARMLESS_CELLS = 2_000_000
_BYTES_PER_CELL = 6  # no filled cell takes fewer, so a larger rectangle has gaps
_FAR_ROWS, _FAR_COLUMNS = 1000, 50


def without_stray_cells(file: BinaryIO, progress: Progress) -> tuple[BinaryIO, list[str]]:
    """The workbook with such cells blanked or moved up, and the addresses of those blanked."""
    strays = []
    file.seek(0)
    if file.read(2) != b"PK":
        file.seek(0)
        data = bytearray(file.read())
        for extent in _XLS_EXTENT.finditer(bytes(data)):
            rows, columns = struct.unpack("<I2xH", extent[1])
            if _is_vast(rows, columns, len(data)):
                strays += _blank(data, partial(_xls_cells, data, extent.start()), progress)
        return io.BytesIO(data), strays

    changed: dict[str, bytes] = {}
    with zipfile.ZipFile(file) as archive:
        check_table_size(size=sum(member.file_size for member in archive.infolist()))
        for member in archive.infolist():
            if member.filename == "content.xml":
                changed[member.filename] = _ODS_GAP.sub(b'rows-repeated="1"', archive.read(member))
            elif re.fullmatch(r"xl/worksheets/.*\.xml", member.filename):
                with archive.open(member) as sheet:
                    corner = _XLSX_CORNER.search(sheet.read(4096))
                if not corner or _is_vast(int(corner[2]), _column(corner[1]), member.file_size):
                    data = bytearray(archive.read(member))
                    if found := _blank(data, partial(_xlsx_cells, data), progress):
                        changed[member.filename] = bytes(data)
                        strays += found
        if changed:
            file = io.BytesIO()
            with zipfile.ZipFile(file, "w") as copy:
                for name in archive.namelist():
                    copy.writestr(name, changed.get(name) or archive.read(name))
    return file, strays


@cache
def _column(letters: bytes) -> int:
    return 26 * _column(letters[:-1]) + letters[-1] - ord("A") + 1 if letters else 0


def _letters(column: int) -> str:
    return _letters((column - 1) // 26) + ascii_uppercase[(column - 1) % 26] if column else ""


def _is_vast(rows: int, columns: int, size: int) -> bool:
    return columns > MAX_COLUMNS or rows * columns > max(_HARMLESS_CELLS, size // _BYTES_PER_CELL)


def _xlsx_cells(xml: bytearray) -> Cells:
    for cell in _XLSX_CELL.finditer(bytes(xml)):
        yield int(cell[2]), _column(cell[1]), cell.start(), b" " * len(cell[0])


def _xls_cells(data: bytearray, at: int) -> Cells:
    kind = row = column = 0
    while kind != _XLS_END and at + 8 <= len(data):
        kind, length, *place = struct.unpack_from("<4H", data, at)
        row, column = place if kind in _XLS_CELLS else (row, column)
        if (kind in _XLS_CELLS or kind == _XLS_FORMULA_TEXT) and column < 256:
            yield row + 1, column + 1, at, _XLS_BLANK
        at += 4 + length


def _blank(data: bytearray, cells: Callable[[], Cells], progress: Progress) -> list[str]:
    rows, columns = set(), set()
    for row, column, _at, _filler in cells():
        progress(0.0)
        rows.add(row)
        columns.add(column)
    if not rows or not _is_vast(max(rows) - min(rows) + 1, max(columns), len(data)):
        return []
    last_row, last_column = _before_gap(rows, _FAR_ROWS), _before_gap(columns, _FAR_COLUMNS)
    strays = []
    for row, column, at, filler in cells():
        progress(0.0)
        if row > last_row or column > last_column:
            data[at : at + len(filler)] = filler
            strays.append(f"{_letters(column)}{row}")
    return strays


def _before_gap(places: set[int], gap: int) -> int:
    ordered = sorted(places)
    return next((one for one, other in pairwise(ordered) if other - one > gap), ordered[-1])
