"""One block of lines through pandas' C parser. Nothing here has state, so threads can share it."""

import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import infer_dtype

from perceptron_gui.data.options import WHITESPACE
from perceptron_gui.data.reading.layout import Layout
from perceptron_gui.data.reading.numerals import EXACT_BELOW
from perceptron_gui.data.reading.records import COMMENT_MARKS, delimiter, has_trailing_comment

# Any of these may be part of a whole number's spelling, which pandas would not keep.
_SPELLINGS = {b"+", b"-0", b'"', b" ", b"\t", b"\v", b"\f"}
_COMMENT = re.compile(rf'\n[ "]*(?:{"|".join(COMMENT_MARKS)})')


@dataclass(frozen=True)
class Texts:
    """A block's cells of one column: each distinct text, and which one each row has."""

    distinct: list[str]
    codes: NDArray[np.integer]  # -1 where the cell is empty


type Cells = Texts | np.ndarray  # an array holds numbers
_Array = Any  # a column as pandas holds it


class Kind(Enum):
    """How a column is parsed. One that turns out not to be of its kind is parsed again as TEXT."""

    TEXT = auto()
    WORDS = auto()  # a few of them, which parse fastest as categories
    FEW_NUMBERS = auto()  # whole ones that may be labels, so “+1” must not become 1
    WHOLE_NUMBERS = auto()
    NUMBERS = auto()


@dataclass(frozen=True)
class ParsingPlan:
    decimal: str
    kinds: Sequence[Kind]
    gaps: Sequence[str]  # for each column, the cell that is parsed as NaN: "" or a word such as NA


def parse_plain(text: str, layout: Layout, plan: ParsingPlan) -> list[Cells] | None:
    """The columns of normalised text, or None unless every line is exactly one row."""
    if any(mark[0] in text for mark in COMMENT_MARKS) and _COMMENT.search("\n" + text):
        return None
    if has_trailing_comment(text):
        return None
    data = text.encode()
    try:
        columns = parse(data, layout.separator, plan)
    except pd.errors.ParserError, pd.errors.EmptyDataError:
        return None
    blank = _empty(columns[-1])
    lines = np.count_nonzero(np.frombuffer(data, np.uint8) == ord("\n"))  # free of the GIL
    if len(blank) != lines or not 1 < len(columns) <= layout.width:
        return None
    if layout.separator == WHITESPACE and (blank.any() or len(columns) < layout.width):
        return None
    # A line of spaces or of separators is blank beyond its first cell.
    if blank.any() and np.logical_and.reduce([_empty(cells) for cells in columns[1:]]).any():
        return None
    has_words = not "".join(layout.header or ()).isdigit()
    if layout.header and all(
        (not name or name in cells.distinct)
        if isinstance(cells, Texts)
        else kind == Kind.FEW_NUMBERS and name.lstrip("-").isdecimal() and has_words
        for name, cells, kind in zip(layout.header, columns, plan.kinds, strict=False)
    ):
        return None  # the header may be repeated here
    return columns


def parse(data: bytes, separator: str, plan: ParsingPlan) -> list[Cells]:
    def read(data: bytes, only: list[int] | None = None, **options: Any) -> dict[int, _Array]:
        reader: Any = pd.read_csv(
            io.BytesIO(data),
            sep=r"\s+" if separator == WHITESPACE else delimiter(separator),
            header=None,
            usecols=only,
            decimal=plan.decimal,
            keep_default_na=False,
            skipinitialspace=b" " in data,  # it slows the parser
            skip_blank_lines=False,
            low_memory=False,
            iterator=True,
            **options,
        )
        # The parser's own arrays: on a wide table a DataFrame takes twice as long as the parsing.
        with reader:
            return dict(reader._engine.read()[2])

    marks = _SPELLINGS - {delimiter(separator).encode()} if Kind.FEW_NUMBERS in plan.kinds else ()
    as_text = (Kind.TEXT, Kind.FEW_NUMBERS) if any(mark in data for mark in marks) else (Kind.TEXT,)
    named = {Kind.WORDS: pd.CategoricalDtype(), **dict.fromkeys(as_text, np.dtype(object))}
    types = {index: named[kind] for index, kind in enumerate(plan.kinds) if kind in named}
    gaps = {index: [gap] for index, gap in enumerate(plan.gaps)} if any(plan.gaps) else [""]
    series = read(data, dtype=types, na_values=gaps)
    planned = zip(series.items(), plan.kinds, plan.gaps, strict=False)
    redo = [i for (i, cells), kind, gap in planned if not _is_faithful(cells, kind, gap)]
    whole = [index for index in series if index not in redo and _is_whole(series[index])]
    if whole and (spoilt := _with_codes_spoilt(data, separator)):
        again = read(spoilt, whole, na_values=gaps)
        redo += [index for index in whole if again[index].dtype.kind not in "iuf"]
    if redo:
        series |= read(data, redo, dtype=object, na_values=[""])
    return [_cells_of(column) for column in series.values()]


def _is_faithful(series: _Array, kind: Kind, gap: str) -> bool:
    """Whether pandas' conversion lost nothing, as it does when it makes TRUE a boolean."""
    if isinstance(series.dtype, pd.CategoricalDtype):
        return isinstance(series.dtype.categories.dtype, pd.StringDtype)
    if kind == Kind.TEXT or infer_dtype(series) == "string":
        return not gap
    allowed = "iuf" if kind == Kind.NUMBERS else "iu"
    return series.dtype.kind in allowed and not np.count_nonzero(abs(series) >= EXACT_BELOW)


def _is_whole(series: _Array) -> bool:
    kind = series.dtype.kind
    return kind in "iu" or (kind == "f" and not (series[0] % 1 > 0 or (series[:100] % 1 > 0).any()))


def _with_codes_spoilt(data: bytes, separator: str) -> bytes | None:
    """The data with a letter in each cell such as 007 or +86138. None if there are none."""
    text = np.frombuffer(b"\n" + data + b"\n\n\n", np.uint8).copy()
    digit = text - ord("0") < 10
    leads = (text[1:-3] == ord("0")) | (text[1:-3] == ord("+")) & digit[3:-1] & digit[4:]
    before = np.flatnonzero(leads & digit[2:-2] & ~digit[:-4] & (text[:-4] != ord(".")))
    before = before[np.isin(text[before], list(f'\n "{delimiter(separator)}'.encode()))]
    text[before + 1] = ord("x")
    return text[1:-3].tobytes() if len(before) else None


def _cells_of(series: _Array) -> Cells:
    if isinstance(series, pd.Categorical):
        return Texts(series.categories.tolist(), series.codes)
    values = np.asarray(series)
    if values.dtype != object:
        return values
    codes, distinct = pd.factorize(values)
    return Texts(distinct.tolist(), codes)


def _empty(cells: Cells) -> NDArray[np.bool_]:
    return cells.codes < 0 if isinstance(cells, Texts) else np.isnan(cells)
