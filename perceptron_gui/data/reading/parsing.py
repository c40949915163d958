"""One block of lines through pandas' C parser. Nothing here has state, so threads can share it."""

import io
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from perceptron_gui.data.options import WHITESPACE
from perceptron_gui.data.reading.layout import Layout
from perceptron_gui.data.reading.records import (
    COMMENT_MARKS,
    count_lines,
    delimiter,
    has_trailing_comment,
)
from perceptron_gui.data.reading.respelt import spoil_respelt

_COMMENT = re.compile(rf'\n[ "]*(?:{"|".join(COMMENT_MARKS)})')


@dataclass(frozen=True)
class Texts:
    """A block's cells of one column: each distinct text, and which one each row has."""

    distinct: list[str]
    codes: NDArray[np.integer]  # -1 where the cell is empty


Cells = Texts | np.ndarray  # an array holds numbers
NumberTest = Callable[[np.ndarray], bool]


@dataclass(frozen=True)
class Plan:
    """A column is parsed as numbers if it has a test and they pass it; otherwise as text."""

    decimal: str
    tests: Sequence[NumberTest | None]
    worded: frozenset[int]  # columns of a few words, which parse fastest as categories
    gaps: Sequence[str]  # for each column, the cell that is parsed as NaN: "" or a word such as NA
    digits: int  # a numeral with more than these is parsed as text


def parse_plain(text: str, layout: Layout, plan: Plan) -> list[Cells] | None:
    """The columns of normalised text, or None unless every line is exactly one row."""
    if any(mark[0] in text for mark in COMMENT_MARKS) and _COMMENT.search("\n" + text):
        return None
    if has_trailing_comment(text):
        return None
    data = text.encode()
    try:
        columns = parse(data, layout.separator, plan)
    except (pd.errors.ParserError, pd.errors.EmptyDataError):
        return None
    blank = _empty(columns[-1])
    if len(blank) != count_lines(data) or not 1 < len(columns) <= layout.width:
        return None
    if layout.separator == WHITESPACE and (blank.any() or len(columns) < layout.width):
        return None
    # A line of spaces or of separators is blank beyond its first cell.
    if blank.any() and np.logical_and.reduce([_empty(cells) for cells in columns[1:]]).any():
        return None
    if layout.header and all(
        isinstance(cells, Texts) and (not name or name in cells.distinct)
        for name, cells in zip(layout.header.cells, columns, strict=False)
    ):
        return None  # the header may be repeated here
    return columns


def parse(data: bytes, separator: str, plan: Plan) -> list[Cells]:
    types = {
        index: "category" if index in plan.worded else "object"
        for index, test in enumerate(plan.tests)
        if test is None
    }
    gaps = {index: [gap] for index, gap in enumerate(plan.gaps)}
    missing = gaps if any(plan.gaps) else [""]
    series = _read(data, separator, plan.decimal, types, missing)
    redo = [index for index in series if not _is_faithful(series[index], plan, index)]
    numeric = [i for i in series if series[i].dtype.kind in "iuf" and i not in redo]
    if numeric and (spoilt := spoil_respelt(data, delimiter(separator), plan.decimal, plan.digits)):
        # The columns that no longer parse are those that have such numerals.
        again = _read(spoilt, separator, plan.decimal, {}, missing, numeric)
        redo = sorted(redo + [index for index in numeric if again[index].dtype.kind not in "iuf"])
    if redo:
        series |= _read(data, separator, plan.decimal, dict.fromkeys(redo, "object"), [""], redo)
    return [_cells_of(column) for column in series.values()]


def _read(
    data: bytes,
    separator: str,
    decimal: str,
    types: Mapping[int, str],
    missing: list[str] | Mapping[Any, list[str]],
    only: list[int] | None = None,
) -> dict[int, pd.Series]:
    frame = pd.read_csv(
        io.BytesIO(data),
        sep=r"\s+" if separator == WHITESPACE else delimiter(separator),
        engine="c",
        header=None,
        usecols=only,
        dtype=types,
        decimal=decimal,
        keep_default_na=False,
        na_values=missing,
        skipinitialspace=b" " in data,  # it slows the parser
        skip_blank_lines=False,
        low_memory=False,
    )
    return {index: frame[index] for index in only or range(frame.shape[1])}


def _is_faithful(series: pd.Series, plan: Plan, index: int) -> bool:
    """Whether pandas' conversion lost nothing, as it does when it makes TRUE a boolean."""
    if isinstance(series.dtype, pd.CategoricalDtype):
        return isinstance(series.dtype.categories.dtype, pd.StringDtype)
    test = plan.tests[index] if index < len(plan.tests) else None
    if test is None:
        return True
    if isinstance(series.dtype, pd.StringDtype):
        return not plan.gaps[index]
    if series.dtype.kind not in "iuf":
        return False
    numbers = series.to_numpy()
    return not np.isinf(numbers).any() and test(numbers)


def _cells_of(series: pd.Series) -> Cells:
    if isinstance(series.array, pd.Categorical):
        return Texts(series.array.categories.tolist(), series.array.codes)
    values = series.to_numpy()
    if values.dtype != object:
        return values
    codes, distinct = pd.factorize(values)
    return Texts(distinct.tolist(), codes)


def _empty(cells: Cells) -> NDArray[np.bool_]:
    return cells.codes < 0 if isinstance(cells, Texts) else np.isnan(cells)
