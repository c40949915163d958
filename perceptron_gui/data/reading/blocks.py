"""The data lines, a block at a time, through pandas' C parser.

Blocks keep each call short, so that the window stays live and a load can be cancelled. A block
that is not one plain row per line is tidied first.
"""

import csv
import io
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from perceptron_gui.data.options import WHITESPACE
from perceptron_gui.data.reading.layout import Layout
from perceptron_gui.data.reading.records import (
    COMMENT_MARKS,
    OpenQuote,
    Record,
    delimiter,
    filled_width,
    normalised,
    split_lines,
    split_records,
)
from perceptron_gui.errors import InputError
from perceptron_gui.i18n import _

_LONGEST_CELL = 2**17
_CELLS_PER_TICK = 10_000


@dataclass(frozen=True)
class Texts:
    """A block's cells of one column: each distinct text, and which one each row has."""

    distinct: list[str]
    codes: NDArray[np.integer]  # -1 where the cell is empty


@dataclass
class Block:
    cells: list[Texts | np.ndarray]  # for each column; an array holds its numbers
    lines: NDArray[np.int32]


@dataclass
class BlockParser:
    """Parses consecutive blocks, and remembers which lines were not plain rows."""

    layout: Layout
    tick: Callable[[], None]
    next_line: int
    left_out: list[int] = field(default_factory=list)
    misfits: list[int] = field(default_factory=list)
    _unfinished: str = ""  # the start of a record whose quoted cell runs into the next block

    def parse(
        self, text: str, decimal: str, accepts: Sequence[Callable[[np.ndarray], bool] | None]
    ) -> Block:
        """Parse a column as numbers if it has a test in `accepts` that they pass; else as text."""
        separator = self.layout.separator
        as_text = {index for index, accept in enumerate(accepts) if accept is None}
        text, self._unfinished = normalised(self._unfinished + text, separator), ""
        data = text.encode()
        frame = self._parse_plain(text, data, decimal, as_text)
        if frame is not None:
            lines = np.arange(self.next_line, self.next_line + len(frame), dtype=np.int32)
            self.next_line += len(frame)
        else:
            data, lines = self._tidy(text)
            if not len(lines):
                return Block([], lines)
            separator = "\t"
            frame = _read(data, separator, decimal, as_text)

        series = dict(frame.items())
        refused = [
            index
            for index, accept in enumerate(accepts)
            if accept and index in series and not _are_numbers(series[index], accept)
        ]
        if refused:
            self.tick()
            series.update(_read(data, separator, decimal, refused, refused).items())
        blank = Texts([], np.full(len(lines), -1))
        cells: list[Texts | np.ndarray] = []
        for index in range(self.layout.width):
            self.tick()
            cells.append(_cells_of(series[index]) if index in series else blank)
        return Block(cells, lines)

    def finish(self) -> None:
        if self._unfinished:
            raise _open_quote(self.next_line)

    def _parse_plain(
        self, text: str, data: bytes, decimal: str, as_text: Collection[int]
    ) -> pd.DataFrame | None:
        """The block's rows, or None unless every line is exactly one row."""
        layout = self.layout
        if self._may_have_comments(text):
            return None
        try:
            frame = _read(data, layout.separator, decimal, as_text)
        except (pd.errors.ParserError, pd.errors.EmptyDataError):
            return None
        newlines = np.count_nonzero(np.frombuffer(data, np.uint8) == ord("\n"))
        if len(frame) != newlines or frame.shape[1] > layout.width:
            return None
        ends_blank = frame.iloc[:, -1].isna().to_numpy()
        if layout.separator == WHITESPACE:
            return None if ends_blank.any() or frame.shape[1] < layout.width else frame
        # A line of spaces or of separators is blank beyond its first cell.
        if frame.shape[1] == 1 or (
            ends_blank.any() and frame.iloc[ends_blank, 1:].isna().all(axis=1).any()
        ):
            return None
        return frame

    def _may_have_comments(self, text: str) -> bool:
        header = self.layout.header_line
        if header and (text.startswith(header + "\n") or f"\n{header}\n" in text):
            return True
        return any(mark[0] in text and mark in text for mark in COMMENT_MARKS)

    def _tidy(self, text: str) -> tuple[bytes, NDArray[np.int32]]:
        """The block as tab-separated rows of the table's width, and the line of each."""
        lines = split_lines(text)
        tidy = io.StringIO()
        writer = csv.writer(tidy, delimiter="\t", lineterminator="\n")
        row_lines = []
        used = len(lines)
        records_per_tick = max(1, _CELLS_PER_TICK // (self.layout.width + 10))
        try:
            for count, record in enumerate(split_records(lines, self.layout.separator)):
                if count % records_per_tick == 0:
                    self.tick()
                if cells := self._fit(record, lines):
                    writer.writerow(cells)
                    row_lines.append(self.next_line + record.start)
        except OpenQuote as quote:
            used = quote.start
            self._unfinished = "\n".join(lines[used:]) + "\n"
            if len(self._unfinished) > _LONGEST_CELL:
                raise _open_quote(self.next_line + used) from None
        self.next_line += used
        return tidy.getvalue().encode(), np.array(row_lines, dtype=np.int32)

    def _fit(self, record: Record, lines: Sequence[str]) -> list[str] | None:
        """The record's cells at the table's width, or None if it is not a row."""
        layout, cells = self.layout, record.cells
        line = self.next_line + record.start
        filled = filled_width(cells)
        if not filled:
            return None
        if layout.is_comment(cells) or self._repeats_header(cells):
            self.left_out.append(line)
            return None
        if record.stop - record.start > 1 and self._are_rows(lines[record.start : record.stop]):
            raise _open_quote(line)
        if filled > layout.width and layout.separator == "\t":
            cells = [cell for cell in cells if cell.strip()]  # tabs doubled to line cells up
            fits = len(cells) == layout.width
        elif layout.separator == WHITESPACE:
            fits = len(cells) == layout.width
        else:
            fits = filled <= layout.width
        if not fits:
            # Nothing says which cell is extra or absent, so no cell can be trusted.
            self.misfits.append(line)
            cells = []
        return cells[: layout.width] + [""] * (layout.width - len(cells))

    def _repeats_header(self, cells: Sequence[str]) -> bool:
        header = self.layout.header
        # A header of numbers can also be a true row.
        return header is not None and cells == header.cells and not "".join(cells).isdigit()

    def _are_rows(self, lines: Sequence[str]) -> bool:
        """Whether lines that a quote has joined are each a whole row, so the quote is a slip."""
        mark = delimiter(self.layout.separator)
        return all(line.count(mark) >= self.layout.width - 1 for line in lines if line)


def _read(
    data: bytes,
    separator: str,
    decimal: str,
    as_text: Collection[int],
    only: list[int] | None = None,
) -> pd.DataFrame:
    return pd.read_csv(
        io.BytesIO(data),
        sep=r"\s+" if separator == WHITESPACE else delimiter(separator),
        engine="c",
        header=None,
        usecols=only,
        dtype=dict.fromkeys(as_text, object),
        decimal=decimal,
        keep_default_na=False,
        na_values=[""],
        skipinitialspace=True,
        skip_blank_lines=False,
        low_memory=False,
    )


def _are_numbers(series: pd.Series, accept: Callable[[np.ndarray], bool]) -> bool:
    if series.dtype.kind not in "iuf":
        return False
    numbers = series.to_numpy()
    return not np.isinf(numbers).any() and accept(numbers)


def _cells_of(series: pd.Series) -> Texts | np.ndarray:
    values = series.to_numpy()
    if values.dtype != object:
        return values
    codes, distinct = pd.factorize(values)
    return Texts(distinct.tolist(), codes)


def _open_quote(line: int) -> InputError:
    message = _('A quotation mark (") on line {line} is never closed. Close it or remove it.')
    return InputError(message.format(line=line))
