"""Where the table is in a sample of lines: its width, its header and its first row."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from perceptron_gui.data.cells import means_missing
from perceptron_gui.data.limits import check_table_size
from perceptron_gui.data.options import WHITESPACE, AmbiguousInput
from perceptron_gui.data.reading.header import (
    Profile,
    holds_counts,
    holds_names,
    holds_units,
    is_unit,
)
from perceptron_gui.data.reading.numerals import is_number, unit_of
from perceptron_gui.data.reading.records import (
    Record,
    filled_width,
    has_comment_mark,
    has_trailing_comment,
    sample_records,
    without_comment,
)
from perceptron_gui.data.reading.separator import declared_separator
from perceptron_gui.i18n import _

_PROFILED_CELLS = 20_000
_COMMENT_CELL = re.compile(r"(#|//) +\S")


@dataclass(frozen=True)
class Layout:
    separator: str
    width: int
    names: tuple[str, ...]  # one for each column, blank where the file gives none
    header: list[str] | None  # its cells as they stand
    start: int  # index of the line where the data begins
    first_column_is_numeric: bool
    left_out: tuple[int, ...]  # numbers of the title, comment and unit lines
    notes: tuple[str, ...]

    def is_comment(self, cells: Sequence[str]) -> bool:
        """A row that starts with “#” is data only if it is whole and text belongs there."""
        return has_comment_mark(cells) and (
            self.first_column_is_numeric or sum(map(is_number, cells)) < 2
        )


def find_layout(
    lines: Sequence[str], separator: str, header: bool | None, tick: Callable[[], None]
) -> Layout:
    records = sample_records(lines, separator)
    records = [record for record in records if not declared_separator(lines[record.start])]
    body = _likely_rows(records, tick)
    width = _usual_width(body)
    check_table_size(columns=width)
    rows = [without_comment(record, width, lines).cells for record in body]
    rows = [cells for cells in rows if len(cells) == width]
    # A header may be wider than its rows, and “#” may be a name.
    starts = {record.start for record in body}
    records = [without_comment(r, width, lines) if r.start in starts else r for r in records]
    columns = []
    for cells in zip(*rows[: max(20, _PROFILED_CELLS // max(width, 1))], strict=True):
        tick()
        columns.append(Profile.of(cells))

    # Above the first beyond-doubt row lie titles, the header, units, and rows with gaps.
    solid = next((i for i, r in enumerate(records) if _is_solid(r.cells, columns)), len(records))
    if not any(column.is_numeric for column in columns):
        solid = min(solid, 1)  # with no numbers to go by, take the first row for the header
    at = _find_header(records[:solid], columns, lines, separator)
    first = 0 if at is None else at + 1
    while first < solid and not _could_be_data(records[first].cells, columns):
        first += 1
    if header is False and at is not None:
        first, at = at, None
    elif at is None and header is not False and records:
        # No line both looks like a header and fits.
        above = records[first - 1] if first else Record(0, 0, [])
        titled = filled_width(above.cells) > 1 and not has_comment_mark(above.cells)
        if header and titled:
            at = first - 1
        elif header and first < len(records):
            at, first = first, first + 1
        elif titled and separator == ",":
            _check_for_decimal_commas(above, columns)

    names: list[str] = []
    notes: list[str] = []
    if at is not None:
        names = _names(records[at], lines, separator, width)
        check_table_size(columns=len(names))
        if header is None and "" in map(unit_of, names):
            note = _("Line {line} was read as the header, although it holds numbers.")
            notes.append(note.format(line=records[at].start + 1))
        if filled_width(names) > width and _is_cut_apart(names, lines[records[at].start]):
            note = _(
                "The header has {names} names but the rows have {cells} cells, so it was not used. "
                "Put quotation marks round a name that has the separator in it."
            )
            notes.append(note.format(names=filled_width(names), cells=width))
            names = [""] * width
        if _names_rows(names, records[first:], columns, lines):
            names.insert(0, "")
            notes.append(_("The header is one name short, so the first column holds row names."))
    width = max(width, len(names))
    return Layout(
        separator=separator,
        width=width,
        names=(*names, *[""] * (width - len(names))),
        header=None if at is None else records[at].cells,
        start=records[first].start if first < len(records) else len(lines),
        first_column_is_numeric=bool(columns) and columns[0].is_numeric,
        left_out=tuple(record.start + 1 for i, record in enumerate(records[:first]) if i != at),
        notes=tuple(notes),
    )


def _likely_rows(records: Sequence[Record], tick: Callable[[], None]) -> Sequence[Record]:
    """The records that hold a number, which few titles and headers do."""
    with_number = []
    for record in records:
        tick()
        if any(map(is_number, record.cells)):
            with_number.append(record)
    plain = [record for record in with_number if not has_comment_mark(record.cells)]
    return plain or with_number or records


def _usual_width(records: Sequence[Record]) -> int:
    """The widest width that is about as common as any: shorter rows lack their last cells."""
    widths = Counter(_width_before_comment(record.cells) for record in records)
    most = max(widths.values(), default=0)
    return max(
        (width for width, count in widths.items() if count == most or count > max(1, most / 2)),
        default=0,
    )


def _width_before_comment(cells: Sequence[str]) -> int:
    if not has_trailing_comment(" ".join(cells)):
        return len(cells)
    marked = (i for i in range(2, len(cells)) if _COMMENT_CELL.match(" ".join(cells[i : i + 2])))
    return next(marked, len(cells))


def _used_width(columns: Sequence[Profile]) -> int:
    return max((index + 1 for index, column in enumerate(columns) if column.values), default=0)


def _is_solid(cells: Sequence[str], columns: Sequence[Profile]) -> bool:
    needed = [index for index, column in enumerate(columns) if column.is_full]
    return (
        all(index < len(cells) and cells[index].strip() for index in needed)
        and filled_width(cells) <= len(columns)
        and not (has_comment_mark(cells) and (columns[0].is_numeric or cells[0] == "#"))
        and not all(map(means_missing, cells))
        and not holds_names(cells, columns)
    )


def _could_be_data(cells: Sequence[str], columns: Sequence[Profile]) -> bool:
    if has_comment_mark(cells) or holds_names(cells, columns):
        return False
    present = [cell for cell in cells if not means_missing(cell)]
    if not present:
        return not holds_units(cells)
    numbers = sum(map(is_number, present))
    return (
        not numbers
        or numbers * 2 > len(present)
        or any(map(Profile.repeats, columns, cells, strict=False))
    )


def _names(record: Record, lines: Sequence[str], separator: str, width: int) -> list[str]:
    cells = list(record.cells)
    line = lines[record.start]
    if has_comment_mark(cells) and not (cells[0] == "#" and len(cells) == width):
        # numpy.savetxt writes its header as a comment.
        line = line.lstrip("#%/ ")
        cells[0] = cells[0].lstrip("#%/ ")
        if separator == WHITESPACE and not cells[0]:
            del cells[0]
    if separator == WHITESPACE and len(cells) > width:
        # Names with spaces in them, set apart by wider gaps.
        cells = min(cells, re.split(r"\s{2,}|\t", line.strip()), key=lambda c: abs(len(c) - width))
    if separator == "\t" and filled_width(cells) > width:
        cells = [cell for cell in cells if cell.strip()]
    return cells[: max(filled_width(cells), min(len(cells), width))]


def _is_cut_apart(names: Sequence[str], line: str) -> bool:
    """Whether too many names come of one such as “width, cm”, and not of rows that end early."""
    return (
        0 < line.count(", ") < line.count(",")
        or any(name.count("(") != name.count(")") for name in names)
        or any(is_unit(name) and len(name) > 1 for name in names[1:])
    )


def _find_header(
    lead: Sequence[Record], columns: Sequence[Profile], lines: Sequence[str], separator: str
) -> int | None:
    """The last row of names that is about as wide as the table, passing over units."""
    width = _used_width(columns)
    found = []
    for index, record in enumerate(lead):
        names = _names(record, lines, separator, len(columns))
        filled = sum(bool(name.strip()) for name in names)
        fits = len(names) >= width - 1 and filled >= min(2, width)
        fits &= filled * 2 >= sum(bool(column.values) for column in columns)
        if has_comment_mark(record.cells) or separator == WHITESPACE:
            fits &= filled_width(names) <= width
        if has_comment_mark(record.cells):
            fits &= len(names) >= width and index == len(lead) - 1
        # Row names push the data one column to the right of a header that R wrote.
        shifted = len(names) == width - 1 and not any(map(is_number, names))
        fits &= not holds_counts(names) and not all(map(means_missing, names))
        if fits and (shifted or holds_names(names, columns)):
            found.append(index)
    found = [index for index in found if not has_comment_mark(lead[index].cells)] or found
    while len(found) > 1 and _is_unit_line(lead[found[-1]].cells, lead[found[-2]].cells):
        found.pop()
    return found[-1] if found else None


def _is_unit_line(cells: Sequence[str], above: Sequence[str]) -> bool:
    """Units are known by sight, or by their gaps: a class column has a name but no unit."""
    named, named_above = (sum(bool(cell.strip()) for cell in row) for row in (cells, above))
    return holds_units(cells) or named < named_above


def _check_for_decimal_commas(names: Record, columns: Sequence[Profile]) -> None:
    count = filled_width(names.cells)
    if 3 <= count == len(names.cells) < _used_width(columns) and not any(
        map(is_number, names.cells)
    ):
        message = _(
            "Line {line} has {names} names, but the rows below it have {cells} cells. If their "
            "numbers have decimal commas, save the file with semicolons between the cells. "
            "Otherwise say whether the file has a header."
        )
        text = message.format(line=names.start + 1, names=count, cells=len(columns))
        raise AmbiguousInput(text, "header")


def _names_rows(
    names: Sequence[str], rows: Sequence[Record], columns: Sequence[Profile], lines: Sequence[str]
) -> bool:
    """Whether the header is one short because, as in R, the row names have no name."""
    if not rows or len(names) != _used_width(columns) - 1:
        return False
    keys = [record.cells[0].strip() for record in rows]
    if not columns[0].is_numeric:
        return len(set(keys)) == len(keys)
    if not all(key.isdecimal() for key in keys) or len(set(keys)) < len(keys):
        return False
    rising = all(int(key) < int(after) for key, after in pairwise(keys))
    return rising or len(keys) >= 20 or lines[rows[0].start].startswith('"')
