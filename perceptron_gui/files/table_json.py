"""A table as JSON values: readable rows when it is small, packed columns when it is large."""

import base64
import json
import math
import zlib
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptron_gui.data.limits import MAX_BYTES, MAX_COLUMNS, MAX_ROWS
from perceptron_gui.data.table import NO_TEXT, Column, Table, parse_number
from perceptron_gui.errors import InputError, Progress
from perceptron_gui.files.fields import Damaged, Field
from perceptron_gui.i18n import _

# A cell and its separator take two bytes of a text file.
MAX_CELLS = MAX_BYTES // 2
MOST_READABLE_CELLS = 30_000

_BLOCK_VALUES = 2**16
_BLOCK_TEXTS = 2**13
_NUMBERS, _INTEGERS = "<f8", "<i4"


def is_readable(table: Table) -> bool:
    return len(table) * len(table.columns) <= MOST_READABLE_CELLS


def table_to_json(table: Table, progress: Progress) -> dict[str, Any]:
    _check_size(len(table), len(table.columns))
    head = {"name": table.name, "notes": table.notes, "columns": table.column_names}
    if is_readable(table):
        rows = [[_cell(column, row) for column in table.columns] for row in range(len(table))]
        return head | {"lines": table.lines.tolist() if table.lines.any() else None, "rows": rows}
    packed = []
    for index, column in enumerate(table.columns):
        tick = _ticker(progress, index, len(table.columns))
        codes = None if column.codes is None else _pack_array(column.codes, _INTEGERS, tick)
        numbers = _pack_array(column.numbers, _NUMBERS, tick)
        packed.append({"numbers": numbers, "codes": codes, "texts": _pack_texts(column, tick)})
    lines = _pack_array(table.lines, _INTEGERS, lambda: progress(1))
    return head | {"length": len(table), "lines": lines, "packed": packed}


def table_from_json(field: Field, progress: Progress) -> Table:
    names = [name.text() for name in field["columns"].items()]
    read = _read_packed if field.has("packed") else _read_rows
    columns, lines = read(field, names, progress)
    notes = tuple(note.text() for note in field["notes"].items())
    numbered = tuple(column.with_words_numbered() for column in columns)
    return Table(field["name"].text(), numbered, lines, notes)


def _check_size(rows: int, columns: int) -> None:
    if rows > MAX_ROWS or columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        message = _(
            "The table has {rows:,} rows and {columns:,} columns. An experiment holds up to "
            "{most_rows:,} rows, {most_columns:,} columns and {most_cells:,} cells. "
            "Use a smaller table."
        )
        limits = {"most_rows": MAX_ROWS, "most_columns": MAX_COLUMNS, "most_cells": MAX_CELLS}
        raise InputError(message.format(rows=rows, columns=columns, **limits))


def _ticker(progress: Progress, index: int, columns: int) -> Callable[[], None]:
    """A chance to cancel within a column, which reports the columns done."""
    return lambda: progress(index / columns)


def _cell(column: Column, row: int) -> Any:
    number = None if math.isnan(column.numbers[row]) else float(column.numbers[row])
    if column.codes is None or column.codes[row] == NO_TEXT:
        return number
    text = column.cell(row)
    if column.is_words and parse_number(text) is None:
        return text  # the words decide their own numbers
    return text if parse_number(text) == number else [text, number]


def _read_rows(
    field: Field, names: list[str], progress: Progress
) -> tuple[list[Column], NDArray[np.int32]]:
    rows = field["rows"].items()
    _check_size(len(rows), len(names))
    numbers = np.full((len(names), len(rows)), np.nan)
    codes = np.full(numbers.shape, NO_TEXT, np.int32)
    texts: list[dict[str, int]] = [{} for _name in names]
    for row, cells in enumerate(rows):
        progress(row / len(rows))
        for index, cell in enumerate(cells.items(len(names))):
            text, number = _read_cell(cell)
            if number is not None:
                numbers[index, row] = number
            if text is not None:
                codes[index, row] = texts[index].setdefault(text, len(texts[index]))
    columns = [
        Column(name, numbers[index], codes[index] if texts[index] else None, tuple(texts[index]))
        for index, name in enumerate(names)
    ]
    lines = np.zeros(len(rows), np.int32)
    if field["lines"].value is not None:
        lines[:] = [line.whole(below=2**31) for line in field["lines"].items(len(rows))]
    return columns, lines


def _read_cell(cell: Field) -> tuple[str | None, float | None]:
    if isinstance(cell.value, str):
        return cell.value, parse_number(cell.value)
    text = None
    if isinstance(cell.value, list):
        typed, cell = cell.items(2)
        text = typed.text()
    return text, None if cell.value is None else cell.number()


def _pack(data: bytes, tick: Callable[[], None]) -> dict[str, str]:
    tick()
    return {"block": base64.b64encode(zlib.compress(data, 1)).decode()}


def _pack_array(array: NDArray[Any], dtype: str, tick: Callable[[], None]) -> list[dict[str, str]]:
    starts = range(0, len(array), _BLOCK_VALUES)
    return [_pack(array[at : at + _BLOCK_VALUES].astype(dtype).tobytes(), tick) for at in starts]


def _pack_texts(column: Column, tick: Callable[[], None]) -> list[dict[str, str]]:
    starts = range(0, len(column.texts), _BLOCK_TEXTS)
    return [_pack(json.dumps(column.texts[at : at + _BLOCK_TEXTS]).encode(), tick) for at in starts]


def _read_packed(
    field: Field, names: list[str], progress: Progress
) -> tuple[list[Column], NDArray[np.int32]]:
    length = field["length"].whole()
    _check_size(length, len(names))
    columns = []
    for index, packed in enumerate(field["packed"].items(len(names))):
        tick = _ticker(progress, index, len(names))
        numbers = _unpack_array(packed["numbers"], _NUMBERS, length, tick)
        packed["numbers"].require(not np.isinf(numbers).any())
        texts, codes = tuple(_unpack_texts(packed["texts"], tick)), None
        if packed["codes"].value is not None:
            codes = _unpack_array(packed["codes"], _INTEGERS, length, tick)
            packed["codes"].require(np.all((codes >= NO_TEXT) & (codes < len(texts))))
        columns.append(Column(names[index], numbers, codes, texts))
    lines = _unpack_array(field["lines"], _INTEGERS, length, lambda: progress(1))
    field["lines"].require(np.all(lines >= 0))
    return columns, lines


def _unpack(blocks: Field, most_bytes: int, tick: Callable[[], None]) -> Iterator[bytes]:
    """Each block's bytes, as long as they total no more than `most_bytes`."""
    for block in blocks.items():
        tick()
        inflater = zlib.decompressobj()
        try:
            data = inflater.decompress(base64.b64decode(block["block"].text()), most_bytes + 1)
        except (ValueError, zlib.error) as error:
            raise Damaged(block.place) from error
        most_bytes -= len(data)
        block.require(inflater.eof and most_bytes >= 0)
        yield data


def _unpack_array(blocks: Field, dtype: str, length: int, tick: Callable[[], None]) -> NDArray[Any]:
    array = np.empty(length, dtype)
    space, filled = array.view(np.uint8), 0
    for data in _unpack(blocks, array.nbytes, tick):
        space[filled : filled + len(data)] = np.frombuffer(data, np.uint8)
        filled += len(data)
    blocks.require(filled == array.nbytes)
    return array


def _unpack_texts(blocks: Field, tick: Callable[[], None]) -> Iterator[str]:
    # JSON's escapes take up to six bytes for one byte of the source.
    for data in _unpack(blocks, 6 * MAX_BYTES, tick):
        try:
            part = json.loads(data)
        except (ValueError, RecursionError) as error:
            raise Damaged(blocks.place) from error
        blocks.require(isinstance(part, list) and set(map(type, part)) <= {str})
        yield from part
