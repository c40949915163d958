"""A Table built from the data lines, with notes on what was decided or left out."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from perceptron_gui.data.limits import check_table_size
from perceptron_gui.data.reading.blocks import Block, BlockParser
from perceptron_gui.data.reading.columns import ColumnBuilder, only
from perceptron_gui.data.reading.layout import Layout
from perceptron_gui.data.reading.numerals import COMMA, POINT
from perceptron_gui.data.reading.parsing import Plan, Texts
from perceptron_gui.data.reading.totals import without_totals
from perceptron_gui.data.table import Table, format_number, listing, unique_names
from perceptron_gui.i18n import _, ngettext


class TableBuilder:
    def __init__(
        self,
        layout: Layout,
        decimal: str | None,
        tick: Callable[[], None],
        as_typed: Callable[[str], bool],
    ) -> None:
        self.row_count = 0
        self._layout = layout
        self._given_mark = decimal
        self._tick = tick
        self._parser = BlockParser(layout, tick, next_line=layout.start + 1)
        self._columns = [
            ColumnBuilder(decimal, tick, as_typed(name)) for name in unique_names(layout.names)
        ]
        self._lines: list[NDArray[np.int32]] = []

    def read(self, texts: Iterable[str], max_rows: int | None) -> None:
        """Add stretches of whole lines. A preview reads on while a decimal mark is in doubt."""
        with closing(self._parser.blocks(texts, self._plan)) as blocks:
            for block in blocks:
                self._add(block)
                if max_rows is not None and self.row_count >= max_rows and self._is_settled():
                    break

    def _plan(self) -> Plan:
        file_mark = self.file_mark()
        decimal = POINT if self._layout.separator == COMMA else file_mark or POINT
        tests = [column.number_test(decimal, file_mark) for column in self._columns]
        return Plan(
            decimal,
            tests,
            frozenset(index for index, column in enumerate(self._columns) if column.holds_words),
            [column.gap if test else "" for column, test in zip(self._columns, tests, strict=True)],
            max((column.digits for column in self._columns), default=0),
        )

    def _add(self, block: Block) -> None:
        self.row_count += len(block.lines)
        check_table_size(rows=self.row_count)
        self._lines.append(block.lines)
        for column, cells, gap in zip(self._columns, block.columns, block.plan.gaps, strict=True):
            if isinstance(cells, Texts):
                column.add_texts(cells, block.lines)
            else:
                column.add_numbers(cells, block.plan.decimal, gap)

    def file_mark(self) -> str | None:
        """The decimal mark that the file shows as a whole, if it shows just one."""
        marks = {mark for column in self._columns for mark in column.marks}
        if self._given_mark or marks:
            return self._given_mark or only(marks)
        # With no sign of a comma anywhere, 1.234 is what it seems, except in the
        # semicolon files that go with decimal commas.
        doubts = [column.doubt.cell for column in self._columns if column.doubt]
        commas = any(COMMA in cell or "，" in cell for cell in doubts)
        return None if commas or (doubts and self._layout.separator == ";") else POINT

    def _is_settled(self) -> bool:
        file_mark = self.file_mark()
        return all(column.is_settled(file_mark) for column in self._columns)

    def build(self, name: str, notes: Sequence[str], max_rows: int | None) -> Table:
        rows = self.row_count if max_rows is None else min(max_rows, self.row_count)
        # Trailing separators and a spreadsheet's margins make columns with nothing in them.
        kept = [
            (given, column)
            for given, column in zip(self._layout.names, self._columns, strict=True)
            if given.strip() or not column.is_blank
        ]
        names = unique_names([given for given, column in kept])
        builders = dict(zip(names, (column for given, column in kept), strict=True))
        file_mark = self.file_mark()
        columns = []
        for column_name, builder in builders.items():
            self._tick()
            columns.append(builder.build(column_name, file_mark, rows))
        table = without_totals(Table(name, tuple(columns), np.concatenate(self._lines)[:rows]))
        return replace(
            table,
            columns=tuple(column.with_words_numbered() for column in table.columns),
            notes=(*notes, *self._line_notes(), *table.notes, *_number_notes(builders, file_mark)),
        )

    def _line_notes(self) -> Iterator[str]:
        yield from self._layout.notes
        if lines := [index + 1 for index in self._layout.left_out] + self._parser.left_out:
            note = ngettext(
                "Line {lines} is a title, a comment or the like, and was left out.",
                "Lines {lines} are titles, comments or the like, and were left out.",
                len(lines),
            )
            yield note.format(lines=listing(lines))
        if lines := self._parser.misfits:
            note = ngettext(
                "Line {lines} does not have the table's {width} cells, so it cannot be used.",
                "Lines {lines} do not have the table's {width} cells, so they cannot be used.",
                len(lines),
            )
            yield note.format(lines=listing(lines), width=self._layout.width)
        if lines := self._parser.commented:
            note = ngettext(
                "The comment that ends line {lines} was left out.",
                "The comments that end lines {lines} were left out.",
                len(lines),
            )
            yield note.format(lines=listing(lines))
        if lines := self._parser.joined:
            note = _(
                "A quoted cell that begins on line {line} takes in lines that look like rows. "
                "If they are rows, remove the quotation marks."
            )
            yield note.format(line=lines[0])


def _number_notes(builders: dict[str, ColumnBuilder], file_mark: str | None) -> Iterator[str]:
    """Name the units, and say how a cell such as 1,200 was read if another column settled it."""
    units = {name: only(column.units) for name, column in builders.items()}
    if named := [f"{name} ({unit})" for name, unit in units.items() if unit]:
        yield _("Numbers were read as written, without their units: {columns}.").format(
            columns=listing(named)
        )
    for name, column in builders.items():
        doubt = column.doubt
        if doubt and not column.marks and file_mark and (file_mark == COMMA or "," in doubt.cell):
            number = doubt.with_comma if file_mark == COMMA else doubt.with_point
            note = _("In column “{column}”, “{cell}” was read as {number}, to match the others.")
            yield note.format(column=name, cell=doubt.cell, number=format_number(number))
