"""Cells far from the rest of an .xlsx or .ods sheet.

calamine fills a sheet's whole rectangle, so one space in its last row would take gigabytes.
"""

import io
import re
import zipfile
from itertools import pairwise

from perceptron_gui.errors import Progress

_DIMENSION = re.compile(rb'<dimension ref="[A-Z]+\d+:([A-Z]+)(\d+)"')
_FILLED_CELL = re.compile(rb'<c\b[^>]*? r="([A-Z]+)(\d+)"[^>]*(?<!/)>.*?</c>', re.DOTALL)
# Thousands of empty rows in an .ods sheet, with more rows after them.
_EMPTY_ROWS = re.compile(
    rb'rows-repeated="\d{4,}"'
    rb"(?=[^>]*>(?:<table:table-cell[^>]*/>)*</table:table-row><table:table-row)"
)
_HARMLESS_CELLS = 2_000_000
_BYTES_PER_CELL = 10  # a filled cell takes more, so a larger rectangle is mostly empty
_FAR_ROWS, _FAR_COLUMNS = 1000, 50


def without_stray_cells(
    archive: zipfile.ZipFile, progress: Progress
) -> tuple[io.BytesIO, list[str]] | None:
    """A copy with such cells left out or moved up, and the addresses left out. None if none."""
    trimmed: dict[str, bytes] = {}
    strays = []
    for member in archive.infolist():
        if member.filename.startswith("xl/worksheets/") and member.filename.endswith(".xml"):
            room = max(_HARMLESS_CELLS, member.file_size // _BYTES_PER_CELL)
            with archive.open(member) as sheet:
                corner = _DIMENSION.search(sheet.read(4096))
            if corner is None or _column(corner[1]) * int(corner[2]) > room:
                xml, found = _trim(archive.read(member), room, progress)
                trimmed |= {member.filename: xml} if found else {}
                strays += found
        elif member.filename == "content.xml":
            xml, count = _EMPTY_ROWS.subn(b'rows-repeated="1"', archive.read(member))
            trimmed |= {member.filename: xml} if count else {}
    if not trimmed:
        return None
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w") as written:
        for name in archive.namelist():
            written.writestr(name, trimmed.get(name) or archive.read(name))
    return copy, strays


def _trim(xml: bytes, room: int, progress: Progress) -> tuple[bytes, list[str]]:
    letters, rows = set(), set()
    for cell in _FILLED_CELL.finditer(xml):
        progress(0.0)
        letters.add(cell[1])
        rows.add(int(cell[2]))
    columns = set(map(_column, letters))
    if not rows or (max(rows) - min(rows) + 1) * (max(columns) - min(columns) + 1) <= room:
        return xml, []
    last_row, last_column = _before_gap(rows, _FAR_ROWS), _before_gap(columns, _FAR_COLUMNS)
    strays = []

    def kept(cell: re.Match[bytes]) -> bytes:
        progress(0.0)
        if int(cell[2]) <= last_row and _column(cell[1]) <= last_column:
            return cell[0]
        strays.append((cell[1] + cell[2]).decode())
        return b""

    return _FILLED_CELL.sub(kept, xml), strays


def _column(letters: bytes) -> int:
    return sum((letter - ord("@")) * 26**place for place, letter in enumerate(letters[::-1]))


def _before_gap(places: set[int], gap: int) -> int:
    ordered = sorted(places)
    return next((one for one, other in pairwise(ordered) if other - one > gap), ordered[-1])
