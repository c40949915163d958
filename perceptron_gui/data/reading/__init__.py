"""The one reader of tables: text files, workbooks and pasted text."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from perceptron_gui.data.options import DETECT, ReadOptions
from perceptron_gui.data.reading.blocks import BlockParser
from perceptron_gui.data.reading.builder import build_table
from perceptron_gui.data.reading.dialects import recognise, transposed
from perceptron_gui.data.reading.foreign import refuse_foreign_text
from perceptron_gui.data.reading.layout import Layout, find_layout
from perceptron_gui.data.reading.numerals import COMMA, POINT
from perceptron_gui.data.reading.points import printed_points
from perceptron_gui.data.reading.records import COMMENT_MARKS, split_lines
from perceptron_gui.data.reading.separator import check_separator, find_separator
from perceptron_gui.data.reading.source import OpenedText, open_source
from perceptron_gui.data.table import Table
from perceptron_gui.errors import InputError, Progress, no_progress
from perceptron_gui.i18n import _

# The sample is 300 lines, or as few as 30 long ones.
_SAMPLE_LINES, _LONG_SAMPLE_LINES, _SAMPLE_CHARACTERS = 300, 30, 2**18
_BLOCK_CHARACTERS = 2**21
_CHARACTERS_PER_COLUMN = 5000


@dataclass(frozen=True)
class Reading:
    table: Table
    options: ReadOptions  # what was used; None where it does not apply or differs by column
    sheets: tuple[str, ...] = ()


def read_table(
    source: Path | str,
    options: ReadOptions = DETECT,
    progress: Progress = no_progress,
    max_rows: int | None = None,
    as_typed: Callable[[str], bool] = lambda name: False,
) -> Reading:
    """Read a file, or pasted text if `source` is a str. Any failure is an InputError.

    `as_typed` picks, by name, the columns that keep the spelling of every number.
    """
    if options.separator is not None:
        check_separator(options.separator)
    if options.decimal not in (None, POINT, COMMA):
        message = _("“{mark}” cannot be the decimal mark. Give a point or a comma.")
        raise InputError(message.format(mark=options.decimal))

    if isinstance(source, str) and (points := printed_points(source)):
        progress(1.0)
        return Reading(points, DETECT)

    with open_source(source, options, progress, max_rows) as opened:

        def tick() -> None:
            progress(opened.share_read())

        lines, sampled = _read_sample(opened, tick)
        refuse_foreign_text(opened.name, "\n".join(lines[:sampled]))
        opened.rewrite, names = recognise(lines[:sampled])
        lines = split_lines(opened.rewrite("\n".join(lines) + "\n"))
        separator = opened.options.separator or find_separator(lines[:sampled], tick)
        if options.transpose:
            lines = transposed(lines + split_lines(opened.read(opened.size)), separator, tick)
            sampled = min(len(lines), _SAMPLE_LINES)
        layout = find_layout(lines[:sampled], separator, False if names else options.header, tick)
        if len(names) == layout.width:
            layout = replace(layout, names=names)
        parser = BlockParser(layout, tick, next_line=layout.start + 1)
        texts = _blocks(opened, layout, lines, sampled)
        table, mark = build_table(opened.name, parser, texts, options.decimal, max_rows, as_typed)

    progress(1.0)
    used = replace(
        opened.options,
        separator=None if opened.sheets else separator,
        header=layout.header is not None,
        decimal=mark,
    )
    return Reading(replace(table, notes=(*opened.notes, *table.notes)), used, opened.sheets)


def _read_sample(source: OpenedText, tick: Callable[[], None]) -> tuple[list[str], int]:
    """The first lines, and how many of them are enough to find the layout from."""
    lines: list[str] = []
    counted = characters = 0
    while text := source.read(2**16):
        tick()
        start = len(lines)
        lines += split_lines(text)
        for index in range(start, len(lines)):
            if lines[index].strip(" \t,;") and not lines[index].startswith(COMMENT_MARKS):
                counted += 1
                characters += len(lines[index])
            if counted >= (
                _LONG_SAMPLE_LINES if characters > _SAMPLE_CHARACTERS else _SAMPLE_LINES
            ):
                return lines, index + 1
    if not any(line.strip(" \t,;") for line in lines):
        raise InputError(
            _("“{name}” is empty. Choose one with a table in it.").format(name=source.name)
        )
    return lines, len(lines)


def _blocks(source: OpenedText, layout: Layout, lines: list[str], sampled: int) -> Iterator[str]:
    """The data lines. The first block is short: it is parsed as text, to learn the columns."""
    for some in (lines[layout.start : sampled], lines[sampled:]):
        if some:
            yield "\n".join(some) + "\n"
    # Each block costs pandas a fixed time for each column, so wide tables take longer blocks.
    while text := source.read(max(_BLOCK_CHARACTERS, _CHARACTERS_PER_COLUMN * layout.width)):
        yield text
