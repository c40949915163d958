"""A table as JSON values: readable rows when it is small, packed columns when it is large."""

import base64
import json
import math
import zlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Annotated, Any

import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

from perceptron_gui.data.cells import parse_number
from perceptron_gui.data.limits import MAX_BYTES, MAX_COLUMNS, MAX_ROWS
from perceptron_gui.data.table import NO_TEXT, Column, Table
from perceptron_gui.errors import InputError, Progress
from perceptron_gui.files.damage import Damaged, convert, require
from perceptron_gui.i18n import _

# A cell and its separator take two bytes of a text file.
MAX_CELLS = MAX_BYTES // 2
MOST_READABLE_CELLS = 30_000

_BLOCK_VALUES = 2**16
_BLOCK_TEXTS = 2**13
_NUMBERS, _INTEGERS = "<f8", "<i4"

type _Tick = Callable[[], None]  # a chance to cancel
_Count = Annotated[int, Meta(ge=0, lt=2**31)]


class _Block(Struct):
    block: str


class _Head(Struct):
    name: str
    notes: tuple[str, ...]
    columns: list[str]


class _Readable(_Head):
    lines: list[_Count] | None
    # No Meta in this union: beside a tuple, it makes msgspec 0.23 crash.
    rows: list[list[str | float | tuple[str, float | None] | None]]


class _PackedColumn(Struct):
    numbers: list[_Block]
    codes: list[_Block] | None
    texts: list[_Block]


class _Packed(_Head):
    length: _Count
    lines: list[_Block]
    packed: list[_PackedColumn]


def is_readable(table: Table) -> bool:
    return len(table) * len(table.columns) <= MOST_READABLE_CELLS


def table_to_json(table: Table, progress: Progress) -> dict[str, Any]:
    _check_dimensions(len(table), len(table.columns))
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


def table_from_json(entry: dict[str, Any], progress: Progress, name: str = "table") -> Table:
    try:
        if "packed" in entry:
            table = _read_packed(convert(entry, _Packed, "table"), progress)
        else:
            table = _read_rows(convert(entry, _Readable, "table"), progress)
    except Damaged as error:
        raise Damaged(name + str(error).removeprefix("table")) from error
    return replace(table, columns=tuple(each.with_words_numbered() for each in table.columns))


def _check_dimensions(rows: int, columns: int) -> None:
    if rows > MAX_ROWS or columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        message = _(
            "The table has {rows:,} rows and {columns:,} columns. An experiment holds up to "
            "{most_rows:,} rows, {most_columns:,} columns and {most_cells:,} cells. "
            "Use a smaller table."
        )
        limits = {"most_rows": MAX_ROWS, "most_columns": MAX_COLUMNS, "most_cells": MAX_CELLS}
        raise InputError(message.format(rows=rows, columns=columns, **limits))


def _ticker(progress: Progress, index: int, columns: int) -> _Tick:
    return lambda: progress(index / columns)


def _cell(column: Column, row: int) -> Any:
    number = None if math.isnan(column.numbers[row]) else float(column.numbers[row])
    if column.codes is None or column.codes[row] == NO_TEXT:
        return number
    text = column.cell(row)
    if column.is_words and parse_number(text) is None:
        return text  # the words decide their own numbers
    return text if parse_number(text) == number else [text, number]


def _read_rows(table: _Readable, progress: Progress) -> Table:
    rows, names = table.rows, table.columns
    _check_dimensions(len(rows), len(names))
    numbers = np.full((len(names), len(rows)), np.nan)
    codes = np.full(numbers.shape, NO_TEXT, np.int32)
    texts: list[dict[str, int]] = [{} for _name in names]
    for row, cells in enumerate(rows):
        progress(row / len(rows))
        require(len(cells) == len(names), f"table.rows[{row}]")
        for index, cell in enumerate(cells):
            if isinstance(cell, str):
                cell = (cell, parse_number(cell))
            text, number = cell if isinstance(cell, tuple) else (None, cell)
            if number is not None:
                require(math.isfinite(number), f"table.rows[{row}][{index}]")
                numbers[index, row] = number
            if text is not None:
                codes[index, row] = texts[index].setdefault(text, len(texts[index]))
    columns = [
        Column(name, numbers[index], codes[index] if texts[index] else None, tuple(texts[index]))
        for index, name in enumerate(names)
    ]
    lines = [0] * len(rows) if table.lines is None else table.lines
    require(len(lines) == len(rows), "table.lines")
    return Table(table.name, tuple(columns), np.array(lines, np.int32), table.notes)


def _pack(data: bytes, tick: _Tick) -> dict[str, str]:
    tick()
    return {"block": base64.b64encode(zlib.compress(data, 1)).decode()}


def _pack_array(array: NDArray[Any], dtype: str, tick: _Tick) -> list[dict[str, str]]:
    starts = range(0, len(array), _BLOCK_VALUES)
    return [_pack(array[at : at + _BLOCK_VALUES].astype(dtype).tobytes(), tick) for at in starts]


def _pack_texts(column: Column, tick: _Tick) -> list[dict[str, str]]:
    starts = range(0, len(column.texts), _BLOCK_TEXTS)
    return [_pack(json.dumps(column.texts[at : at + _BLOCK_TEXTS]).encode(), tick) for at in starts]


def _read_packed(table: _Packed, progress: Progress) -> Table:
    length, names = table.length, table.columns
    _check_dimensions(length, len(names))
    require(len(table.packed) == len(names), "table.packed")
    columns = []
    for index, packed in enumerate(table.packed):
        place, tick = f"table.packed[{index}]", _ticker(progress, index, len(names))
        numbers = _unpack_array(packed.numbers, f"{place}.numbers", _NUMBERS, length, tick)
        require(not np.isinf(numbers).any(), f"{place}.numbers")
        texts, codes = tuple(_unpack_texts(packed.texts, f"{place}.texts", tick)), None
        if packed.codes is not None:
            codes = _unpack_array(packed.codes, f"{place}.codes", _INTEGERS, length, tick)
            require(np.all((codes >= NO_TEXT) & (codes < len(texts))), f"{place}.codes")
        columns.append(Column(names[index], numbers, codes, texts))
    lines = _unpack_array(table.lines, "table.lines", _INTEGERS, length, lambda: progress(1))
    require(np.all(lines >= 0), "table.lines")
    return Table(table.name, tuple(columns), lines, table.notes)


def _unpack(blocks: list[_Block], place: str, most_bytes: int, tick: _Tick) -> Iterator[bytes]:
    """Each block's bytes, as long as they total no more than `most_bytes`."""
    for each in blocks:
        tick()
        inflater = zlib.decompressobj()
        try:
            data = inflater.decompress(base64.b64decode(each.block), most_bytes + 1)
        except (ValueError, zlib.error) as error:
            raise Damaged(place) from error
        most_bytes -= len(data)
        require(inflater.eof and most_bytes >= 0, place)
        yield data


def _unpack_array(
    blocks: list[_Block], place: str, dtype: str, length: int, tick: _Tick
) -> NDArray[Any]:
    array = np.empty(length, dtype)
    space, filled = array.view(np.uint8), 0
    for data in _unpack(blocks, place, array.nbytes, tick):
        space[filled : filled + len(data)] = np.frombuffer(data, np.uint8)
        filled += len(data)
    require(filled == array.nbytes, place)
    return array


def _unpack_texts(blocks: list[_Block], place: str, tick: _Tick) -> Iterator[str]:
    # JSON's escapes take up to six bytes for one byte of the source.
    for data in _unpack(blocks, place, 6 * MAX_BYTES, tick):
        try:
            yield from convert(json.loads(data), list[str], place)
        except (ValueError, RecursionError) as error:
            raise Damaged(place) from error
