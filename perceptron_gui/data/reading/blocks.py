"""The data lines as consecutive blocks of rows, each row with its line number.

Blocks keep each call short, so that the window stays live and a load can be cancelled. A block
that is not one plain row per line is tidied first.
"""

import csv
import io
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from perceptron_gui.data.options import WHITESPACE
from perceptron_gui.data.reading.layout import Layout
from perceptron_gui.data.reading.parsing import Cells, ParsingPlan, Texts, parse, parse_plain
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
from perceptron_gui.data.table import listing
from perceptron_gui.errors import InputError
from perceptron_gui.i18n import _, ngettext
from perceptron_gui.process import THREADS

_LONGEST_CELL = 2**17
_CELLS_PER_TICK = 10_000
_SECONDS_PER_TICK = 0.02


@dataclass(frozen=True)
class Block:
    columns: list[Cells]
    lines: NDArray[np.int32]
    plan: ParsingPlan  # what it was parsed with


@dataclass
class BlockParser:
    """Parses the blocks in order, and remembers which lines were not plain rows."""

    layout: Layout
    tick: Callable[[], None]
    next_line: int
    _left_out: list[int] = field(default_factory=list)
    _misfits: list[int] = field(default_factory=list)
    _commented: list[int] = field(default_factory=list)
    _joined: list[int] = field(default_factory=list)  # a quoted cell takes in what look like rows
    _unfinished: str = ""  # the start of a record whose quoted cell runs into the next block

    def blocks(
        self, texts: Iterable[str], make_plan: Callable[[], ParsingPlan]
    ) -> Generator[Block]:
        """The C parser releases the GIL, so the next few blocks are parsed ahead on threads."""
        ahead: deque[tuple[str, ParsingPlan, Future[list[Cells] | None]]] = deque()
        with ThreadPoolExecutor(THREADS) as pool:
            for index, text in enumerate(texts):
                self.tick()
                text, plan = normalised(text, self.layout.separator), make_plan()
                ahead.append((text, plan, pool.submit(parse_plain, text, self.layout, plan)))
                # The plan for the rest depends on what the first block holds.
                if index == 0 or len(ahead) > THREADS:
                    yield self._block(*ahead.popleft())
            while ahead:
                yield self._block(*ahead.popleft())
        if self._unfinished:
            raise _open_quote(self.next_line)

    def notes(self) -> Iterator[str]:
        if lines := [*self.layout.left_out, *self._left_out]:
            note = ngettext(
                "Line {lines} is a title, a comment or the like, and was left out.",
                "Lines {lines} are titles, comments or the like, and were left out.",
                len(lines),
            )
            yield note.format(lines=listing(lines))
        if lines := self._misfits:
            note = ngettext(
                "Line {lines} does not have the table's {width} cells, so it cannot be used.",
                "Lines {lines} do not have the table's {width} cells, so they cannot be used.",
                len(lines),
            )
            yield note.format(lines=listing(lines), width=self.layout.width)
        if lines := self._commented:
            note = ngettext(
                "The comment that ends line {lines} was left out.",
                "The comments that end lines {lines} were left out.",
                len(lines),
            )
            yield note.format(lines=listing(lines))
        if lines := self._joined:
            note = _(
                "A quoted cell that begins on line {line} takes in lines that look like rows. "
                "If they are rows, remove the quotation marks."
            )
            yield note.format(line=lines[0])

    def _block(self, text: str, plan: ParsingPlan, plain: Future[list[Cells] | None]) -> Block:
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
        # A header of numbers can also be a true row.
        if layout.is_comment(cells) or (cells == layout.header and not "".join(cells).isdigit()):
            self._left_out.append(line)
            return None
        if record.stop - record.start > 1:
            self._check_quotes(lines[record.start : record.stop], line)
        if (bare := without_comment(record, layout.width, lines)) is not record:
            self._commented.append(line)
            cells, filled = bare.cells, filled_width(bare.cells)
        spaced = layout.separator == WHITESPACE
        if filled > layout.width and layout.separator == "\t":
            cells, spaced = [cell for cell in cells if cell.strip()], True  # lined up with tabs
        if len(cells) != layout.width if spaced else filled > layout.width:
            # Nothing says which cell is extra or absent, so no cell can be trusted.
            self._misfits.append(line)
            cells = []
        return cells[: layout.width] + [""] * (layout.width - len(cells))

    def _check_quotes(self, lines: Sequence[str], line: int) -> None:
        """A quote that joins whole rows is a slip, unless its partner ends a cell."""
        mark = delimiter(self.layout.separator)
        if all(each.count(mark) >= self.layout.width - 1 for each in lines if each):
            try:
                list(csv.reader(lines, delimiter=mark, skipinitialspace=True, strict=True))
            except csv.Error:
                raise _open_quote(line) from None
            self._joined.append(line)


def _open_quote(line: int) -> InputError:
    message = _('A quotation mark (") on line {line} is never closed. Close it or remove it.')
    return InputError(message.format(line=line))
