"""A Table built from the data lines, with notes on what was decided or left out."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing

import numpy as np

from perceptron_gui.data.limits import check_table_size
from perceptron_gui.data.reading.blocks import BlockParser
from perceptron_gui.data.reading.columns import ColumnBuilder, only
from perceptron_gui.data.reading.layout import Layout
from perceptron_gui.data.reading.numerals import COMMA, POINT
from perceptron_gui.data.reading.parsing import Kind, ParsingPlan, Texts
from perceptron_gui.data.reading.totals import without_totals
from perceptron_gui.data.table import Table, listing, unique_names
from perceptron_gui.errors import InputError
from perceptron_gui.i18n import _


def build_table(
    name: str,
    parser: BlockParser,
    texts: Iterable[str],
    decimal: str | None,
    max_rows: int | None,
    as_typed: Callable[[str], bool],
) -> tuple[Table, str | None]:
    """The table in stretches of whole lines, and its decimal mark if it has just one."""
    layout = parser.layout
    builders = [
        ColumnBuilder(decimal, parser.tick, as_typed(n)) for n in unique_names(layout.names)
    ]

    def file_mark() -> str | None:
        return decimal or _shown_mark(builders, layout.separator)

    lines, rows = [], 0
    with closing(parser.blocks(texts, lambda: _plan(builders, layout, file_mark()))) as blocks:
        for block in blocks:
            rows += len(block.lines)
            check_table_size(rows=rows)
            lines.append(block.lines)
            for builder, cells, gap in zip(builders, block.columns, block.plan.gaps, strict=True):
                if isinstance(cells, Texts):
                    builder.add_texts(cells, block.lines)
                else:
                    builder.add_numbers(cells, block.plan.decimal, gap)
            # A preview reads on while a decimal mark is in doubt.
            mark = file_mark()
            if max_rows and rows >= max_rows and all(b.mark(mark) for b in builders if b.doubt):
                break
    if not rows:
        message = _("“{name}” has a header or a title, but no rows of data below it.")
        raise InputError(message.format(name=name))

    # Trailing separators and a spreadsheet's margins make columns with nothing in them.
    kept = [i for i, given in enumerate(layout.names) if given.strip() or not builders[i].is_blank]
    names = unique_names([layout.names[index] for index in kept])
    named = {each: builders[index] for each, index in zip(names, kept, strict=True)}
    columns = tuple(builder.build(each, mark, max_rows) for each, builder in named.items())
    table = without_totals(Table(name, columns, np.concatenate(lines)[:max_rows]))
    notes = (*layout.notes, *parser.notes(), *table.notes, *_number_notes(named, mark))
    columns = tuple(column.with_words_numbered() for column in table.columns)
    return Table(name, columns, table.lines, notes), mark


def _shown_mark(builders: Sequence[ColumnBuilder], separator: str) -> str | None:
    if marks := {mark for builder in builders for mark in builder.marks}:
        return only(marks)
    # With no sign of a comma anywhere, 1.234 is what it seems, except in the
    # semicolon files that go with decimal commas.
    doubts = [builder.doubt.cell for builder in builders if builder.doubt]
    commas = any(COMMA in cell or "，" in cell for cell in doubts)
    return None if commas or (doubts and separator == ";") else POINT


def _plan(builders: Sequence[ColumnBuilder], layout: Layout, file_mark: str | None) -> ParsingPlan:
    decimal = POINT if layout.separator == COMMA else file_mark or POINT
    kinds = [builder.kind(decimal, file_mark) for builder in builders]
    gaps = ["" if kind == Kind.TEXT else b.gap for b, kind in zip(builders, kinds, strict=True)]
    return ParsingPlan(decimal, kinds, gaps)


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
            yield note.format(column=name, cell=doubt.cell, number=number)
