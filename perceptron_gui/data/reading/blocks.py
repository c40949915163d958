"""The data lines as consecutive blocks of rows, each row with its line number.

Blocks keep each call short, so that the window stays live and a load can be cancelled. A block
that is not one plain row per line is tidied first.
"""

import csv
import io
import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from perceptron_gui.data.options import WHITESPACE
from perceptron_gui.data.reading.layout import Layout
from perceptron_gui.data.reading.parsing import Cells, Plan, Texts, parse, parse_plain
from perceptron_gui.data.reading.records import (
    OpenQuote,
    Record,
    delimiter,
    filled_width,
    normalised,
    split_lines,
    split_records,
    without_comment,
)
from perceptron_gui.errors import InputError
from perceptron_gui.i18n import _

_LONGEST_CELL = 2**17
_CELLS_PER_TICK = 10_000
_SECONDS_PER_TICK = 0.02
_THREADS = min(4, os.cpu_count() or 1)


@dataclass(frozen=True)
class Block:
    columns: list[Cells]
    lines: NDArray[np.int32]
    plan: Plan  # what it was parsed with


@dataclass
class BlockParser:
    """Parses the blocks in order, and remembers which lines were not plain rows."""

    layout: Layout
    tick: Callable[[], None]
    next_line: int
    left_out: list[int] = field(default_factory=list)
    misfits: list[int] = field(default_factory=list)
    commented: list[int] = field(default_factory=list)
    joined: list[int] = field(default_factory=list)  # a quoted cell takes in what look like rows
    _unfinished: str = ""  # the start of a record whose quoted cell runs into the next block

    def blocks(
        self, texts: Iterable[str], make_plan: Callable[[], Plan]
    ) -> Generator[Block, None, None]:
        """The C parser releases the GIL, so the next few blocks are parsed ahead on threads."""
        ahead: deque[tuple[str, Plan, Future[list[Cells] | None]]] = deque()
        with ThreadPoolExecutor(_THREADS) as pool:
            for index, text in enumerate(texts):
                self.tick()
                text, plan = normalised(text, self.layout.separator), make_plan()
                ahead.append((text, plan, pool.submit(parse_plain, text, self.layout, plan)))
                # The plan for the rest depends on what the first block holds.
                if index == 0 or len(ahead) > _THREADS:
                    yield self._block(*ahead.popleft())
            while ahead:
                yield self._block(*ahead.popleft())
        if self._unfinished:
            raise _open_quote(self.next_line)

    def _block(self, text: str, plan: Plan, plain: Future[list[Cells] | None]) -> Block:
        self.tick()
        while not wait([plain], _SECONDS_PER_TICK).done:
            self.tick()
        columns = None if self._unfinished else plain.result()
        if columns is None:
            text, self._unfinished = self._unfinished + text, ""
            data, lines = self._tidy(text)
            columns = parse(data, "\t", plan) if len(lines) else []
        else:
            count = len(columns[0].codes if isinstance(columns[0], Texts) else columns[0])
            lines = np.arange(self.next_line, self.next_line + count, dtype=np.int32)
            self.next_line += count
        columns += [Texts([], np.full(len(lines), -1))] * (self.layout.width - len(columns))
        return Block(columns, lines, plan)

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
            if not _is_well_quoted(lines[record.start : record.stop], layout.separator):
                raise _open_quote(line)
            self.joined.append(line)
        if (bare := without_comment(record, layout.width, lines)) is not record:
            self.commented.append(line)
            cells, filled = bare.cells, filled_width(bare.cells)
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
        """Whether lines that a quote has joined are each a whole row: the quote may be a slip."""
        mark = delimiter(self.layout.separator)
        return all(line.count(mark) >= self.layout.width - 1 for line in lines if line)


def _is_well_quoted(lines: Sequence[str], separator: str) -> bool:
    """Whether every closing quote ends its cell, as one meant to open a cell does not."""
    try:
        list(csv.reader(lines, delimiter=delimiter(separator), skipinitialspace=True, strict=True))
    except csv.Error:
        return False
    return True


def _open_quote(line: int) -> InputError:
    message = _('A quotation mark (") on line {line} is never closed. Close it or remove it.')
    return InputError(message.format(line=line))
