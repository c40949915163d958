"""Lines split into cells one record at a time, for the sample and for untidy stretches."""

import csv
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from perceptron_gui.data.cells import means_missing
from perceptron_gui.data.options import WHITESPACE

FULL_WIDTH_COMMA = "，"
COMMENT_MARKS = ("#", "%", "//", "@", "```")
_STAND_IN = "\x1f"  # the C parser takes only an ASCII separator
_OTHER_SPACES = "\t\xa0\u3000"
# “Team #2” and “12 %” are cells.
_TRAILING_COMMENT = re.compile(r"\s(#(?!\d)|//|% +\w)")
_QUOTED = re.compile(r'("[^"]*")')


class Record(NamedTuple):
    start: int  # index of its first line
    stop: int
    cells: list[str]


class OpenQuote(Exception):
    """A quoted cell that begins on the line with this index does not end."""

    def __init__(self, start: int) -> None:
        self.start = start


def delimiter(separator: str) -> str:
    """The character that parts the cells of `normalised` text."""
    if separator == FULL_WIDTH_COMMA:
        return ","
    return separator if separator.isascii() else _STAND_IN


def normalised(text: str, separator: str) -> str:
    """The text with every form of the separator outside quotes turned into its delimiter."""
    if separator == WHITESPACE:
        forms = _OTHER_SPACES
    elif separator.isascii():
        return text
    else:
        forms = separator
    for form in forms:
        if form in text:
            parts = _QUOTED.split(text) if '"' in text else [text]
            parts[::2] = [part.replace(form, delimiter(separator)) for part in parts[::2]]
            text = "".join(parts)
    return text


def split_lines(text: str) -> list[str]:
    """The lines of text that ends in a newline. Unlike splitlines, only a newline ends one."""
    return text.split("\n")[:-1]


def split_records(lines: Sequence[str], separator: str) -> Iterator[Record]:
    """The records in normalised lines. A quote in a comment does not open a cell."""
    start = 0

    def feed() -> Iterator[str]:
        for index, line in enumerate(lines):
            if index == start and line.count('"') % 2 and line.startswith(COMMENT_MARKS):
                line = line.replace('"', "")
            yield (line.strip(" ") if separator == WHITESPACE else line) + "\n"
        if start < len(lines):
            raise OpenQuote(start)

    reader = csv.reader(feed(), delimiter=delimiter(separator), skipinitialspace=True)
    try:
        for cells in reader:
            yield Record(start, reader.line_num, cells)
            start = reader.line_num
    except csv.Error as error:  # a cell longer than any real one
        raise OpenQuote(start) from error


def sample_records(lines: Sequence[str], separator: str) -> list[Record]:
    """The records of a sample that are not blank. It may end inside a quoted cell."""
    records = []
    plain_lines = split_lines(normalised("\n".join(lines) + "\n", separator))
    try:
        for record in split_records(plain_lines, separator):
            if filled_width(record.cells):
                records.append(record)
    except OpenQuote as quote:
        records += [
            Record(index, index + 1, line.split(delimiter(separator)))
            for index, line in enumerate(plain_lines)
            if index >= quote.start and line.strip(delimiter(separator) + " \t")
        ]
    return records


def filled_width(cells: Sequence[str]) -> int:
    """The number of cells up to the last that is not blank."""
    width = len(cells)
    while width and not cells[width - 1].strip():
        width -= 1
    return width


def has_trailing_comment(text: str) -> bool:
    return any(mark[0] in text for mark in COMMENT_MARKS) and bool(_TRAILING_COMMENT.search(text))


def without_comment(record: Record, width: int, lines: Sequence[str]) -> Record:
    """The record without a comment that follows its `width` cells."""
    cells = record.cells
    if len(cells) < width or width < 2 or has_comment_mark(cells):
        return record
    last, line = cells[width - 1], lines[record.stop - 1]
    if (comment := _TRAILING_COMMENT.search(last)) and f'{last}"' not in line:
        return record._replace(cells=[*cells[: width - 1], last[: comment.start()].rstrip()])
    if len(cells) > width and cells[width].startswith(COMMENT_MARKS[:3]):
        return record._replace(cells=cells[:width])
    return record


def has_comment_mark(cells: Sequence[str]) -> bool:
    """Whether the first cell starts as a comment does, and is not an error such as #N/A."""
    return bool(cells) and cells[0].startswith(COMMENT_MARKS) and not means_missing(cells[0])
