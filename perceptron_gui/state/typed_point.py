"""A point as a line of text, with a number or a word for each chosen column."""

import csv
import io
from collections.abc import Sequence
from itertools import islice

from perceptron_gui.data.exact_values import exact_number
from perceptron_gui.data.features import words_of
from perceptron_gui.data.labels import classes
from perceptron_gui.data.table import Column, listing
from perceptron_gui.errors import InputError
from perceptron_gui.i18n import _
from perceptron_gui.notation import Number, as_typed, plain

_SEPARATORS = str.maketrans("\t\r\n，", ",  ,")


def cells_of(text: str) -> list[str]:
    (cells,) = csv.reader([text.translate(_SEPARATORS).strip()], skipinitialspace=True)
    return cells


def read_point(text: str, columns: Sequence[Column]) -> list[Number]:
    """Its features, in the file's units."""
    cells = cells_of(text)
    if len(cells) != len(columns):
        message = _("The point needs {count:,} values with commas between, not {given:,}: {names}")
        names = listing([column.name for column in columns])
        raise InputError(message.format(count=len(columns), given=len(cells), names=names))
    return [value for pair in zip(cells, columns, strict=True) for value in _features(*pair)]


def write_point(point: Sequence[Number], columns: Sequence[Column]) -> str:
    values, cells = iter(point), []
    for column in columns:
        if words := words_of(column):
            flags = list(islice(values, len(words)))
            cells.append(words[flags.index(1)] if any(flags) else "")
        else:
            cells.append(plain(as_typed(next(values))))
    return ", ".join(map(_quoted, cells))


def _quoted(cell: str) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="").writerow([cell])
    return text.getvalue()


def _features(cell: str, column: Column) -> list[Number]:
    cell, named = cell.strip(), {word.strip(): n for word, n in column.word_numbers.items()}
    if not (words := words_of(column)):
        try:
            return [named[cell] if cell in named else exact_number(cell)]
        except InputError as error:
            raise InputError(f"{column.name}: {error}") from None
    if (place := classes(column).index(cell)) is None:
        message = _("“{word}” is not a word of the column “{name}”. Type one of: {words}")
        raise InputError(message.format(word=cell, name=column.name, words=listing(words)))
    return [float(each == place) for each in range(len(words))]
