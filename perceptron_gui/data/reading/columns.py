"""Columns built from blocks of cells, each with its own decimal mark."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from perceptron_gui.data.options import AmbiguousInput
from perceptron_gui.data.reading.numerals import (
    COMMA,
    POINT,
    UNMISTAKABLE_SUFFIX,
    digits_of,
    prints_as,
    readings,
)
from perceptron_gui.data.reading.parsing import NumberTest, Texts
from perceptron_gui.data.table import (
    NO_TEXT,
    Column,
    ascii_form,
    format_number,
    means_missing,
    parse_number,
)
from perceptron_gui.data.words import split_unit
from perceptron_gui.i18n import _

# A column with more distinct numbers than these holds measurements, whose spelling is not kept.
_MOST_LABELS = 100
_MOST_FRACTIONAL_LABELS = 15
_CODE = re.compile(r"\s*([0+]\d+|-?\d{17,})\s*")  # a whole number that a float would respell
_POINT_CURRENCIES = {"$", "US$", "£", "¥", "￥", "元"}  # $1,200 is never 1.2
_YEAR_AND_PART = re.compile(r"\d\d?/(19|20)\d\d|(19|20)\d\d/\d+")
_DATE = re.compile(r"0\d+/\d+|\d+/0\d+|\d+/\d+/\d+")
_SAFE_DIGITS = 15  # a float keeps any decimal of this length
_REPR_DIGITS = 17
_CELLS_PER_TICK = 1000

Floats = NDArray[np.float64]
_Item = TypeVar("_Item")


@dataclass(frozen=True)
class Doubt:
    """The first cell of a column that is one number with a point and another with a comma."""

    line: int
    cell: str
    with_point: float
    with_comma: float


@dataclass
class _Part:
    """One block of a column."""

    numbers: NDArray[np.float64]
    codes: NDArray[np.int32] | None = None
    with_comma: NDArray[np.float64] | None = None  # given if the decimal mark makes a difference

    def all_codes(self) -> NDArray[np.int32]:
        return Column("", self.numbers, self.codes).all_codes()

    def read_with_comma(self, keep_texts: bool) -> None:
        if self.with_comma is not None:
            # “1.200” was kept as typed, but must now show as 1200.
            changed = (self.with_comma != self.numbers) & ~np.isnan(self.numbers) & (not keep_texts)
            self.codes = np.where(changed, np.int32(NO_TEXT), self.all_codes())
            self.numbers = self.with_comma


@dataclass
class ColumnBuilder:
    given_mark: str | None
    tick: Callable[[], None]
    as_typed: bool = False  # keep every cell's text, which is slow for many numbers
    marks: set[str] = field(default_factory=set)  # those that some cell can only be read with
    doubt: Doubt | None = None
    holds_measurements: bool = False
    holds_words: bool = False  # a few of them, as a class column does
    is_blank: bool = True
    gap: str = ""  # the commonest mark of a missing number, which pandas can then parse for us
    digits: int = _SAFE_DIGITS  # the most in a cell whose text was not needed
    units: set[str] = field(default_factory=set)  # blank for a bare number other than 0
    _parsed_with: set[str] = field(default_factory=set)
    _parts: list[_Part] = field(default_factory=list)
    _code_of: dict[str, int] = field(default_factory=dict)

    def mark(self, file_mark: str | None) -> str | None:
        """The column's decimal mark: as given, as its own cells show, or as the file's do."""
        return self.given_mark or (only(self.marks) if self.marks else file_mark)

    def number_test(self, decimal: str, file_mark: str | None) -> NumberTest | None:
        """The test for numbers that pandas parsed with this mark, or None to ask for text."""
        if not self.holds_measurements:
            return None
        if self.marks or self.doubt or self.given_mark:
            return (lambda numbers: True) if self.mark(file_mark) == decimal else None
        # Until the column shows its mark, only whole numbers are beyond doubt.
        return lambda numbers: numbers.dtype.kind != "f"

    def add_numbers(self, numbers: np.ndarray, decimal: str, gap: str) -> None:
        if numbers.dtype.kind == "f":
            self._parsed_with.add(decimal)
        self.units.add("")
        part = _Part(numbers.astype(np.float64, copy=False))
        if gap:
            code = np.int32(self._code_of[gap])
            part.codes = np.where(np.isnan(part.numbers), code, np.int32(NO_TEXT))
        self._parts.append(part)

    def add_texts(self, texts: Texts, lines: NDArray[np.int32]) -> None:
        # Every table has an extra last entry, which the code of an empty cell indexes.
        with_point, with_comma, has_unit = self._read_all(texts.distinct)
        only_point, only_comma = np.isnan(with_comma), np.isnan(with_point)
        self.marks.update([POINT] if np.any(only_point & ~only_comma) else [])
        self.marks.update([COMMA] if np.any(only_comma & ~only_point) else [])
        numbers = np.where(only_comma, with_comma, with_point)
        doubtful = ~only_point & (with_comma != numbers)
        part = _Part(numbers[texts.codes])
        if doubtful.any():
            part.with_comma = np.where(doubtful, with_comma, numbers)[texts.codes]
            row = int(np.argmax(doubtful[texts.codes]))
            code = texts.codes[row]
            self.doubt = self.doubt or Doubt(
                int(lines[row]), texts.distinct[code].strip(), with_point[code], with_comma[code]
            )

        self.is_blank &= not any(text.strip() for text in texts.distinct)
        found = numbers[~np.isnan(numbers)]
        self.holds_words = (
            not len(found)
            and len(texts.distinct) <= _MOST_LABELS
            and not any(text.lower() in ("true", "false") for text in texts.distinct)
        )
        many = len(found) > _MOST_LABELS or np.count_nonzero(found % 1) > _MOST_FRACTIONAL_LABELS
        if self.as_typed:
            needed = np.array(
                [not cell.endswith(UNMISTAKABLE_SUFFIX) for cell in [*texts.distinct, ""]]
            )
        else:
            needed = has_unit | self._respelt(texts.distinct, np.where(has_unit, np.nan, numbers))
        self.holds_measurements |= bool(many and not needed.any())
        codes = self._keep_texts(texts.distinct, numbers, needed)
        if np.any(codes != NO_TEXT):
            part.codes = codes[texts.codes]
            if self.holds_measurements:
                self.gap = _commonest_gap(texts, numbers)
        self._parts.append(part)

    def is_settled(self, file_mark: str | None) -> bool:
        return self.doubt is None or self.mark(file_mark) is not None

    def build(self, name: str, file_mark: str | None, rows: int) -> Column:
        """The first `rows` rows as a Column. This empties the builder, to free its memory."""
        mark = self.mark(file_mark)
        parts, self._parts = self._parts, []
        if mark == COMMA:
            for part in parts:
                part.read_with_comma(self.as_typed or any(self.units))
        numbers = np.concatenate([part.numbers for part in parts])
        codes = (
            np.concatenate([part.all_codes() for part in parts])[:rows] if self._code_of else None
        )
        column = self._without_false_numbers(
            Column(name, numbers[:rows], codes, tuple(self._code_of))
        )
        if self.doubt and (mark is None or self._parsed_with - {mark}) and column.is_numeric:
            raise _ask_for_mark(name, self.doubt)
        return column

    def _without_false_numbers(self, column: Column) -> Column:
        """A unit counts only if the whole column shares it, and dates are not fractions."""
        texts = column.texts
        false = [False] * len(texts)
        if len(self.units) > 1:
            false = [bool(split_unit(ascii_form(text))[1]) for text in self._ticking(texts)]
        elif column.missing_count < len(column) and _holds_dates(column):
            false = ["/" in text for text in texts]
        if not any(false):
            return column
        rows = np.array([*false, False])[column.all_codes()]
        return replace(column, numbers=np.where(rows, np.nan, column.numbers))

    def _ticking(self, items: Sequence[_Item]) -> Iterator[_Item]:
        for start in range(0, len(items), _CELLS_PER_TICK):
            self.tick()
            yield from items[start : start + _CELLS_PER_TICK]

    def _read_all(self, cells: list[str]) -> tuple[Floats, Floats, NDArray[np.bool_]]:
        """Each cell's value with a point and with a comma, and whether it has a unit."""
        # Flat, because keeping the pairs would set off long garbage collections.
        flat = chain.from_iterable(map(readings, self._ticking([*cells, ""])))
        values = np.fromiter(flat, np.float64).reshape(-1, 2)
        self.units.update([""] if np.any(np.abs(values) > 0) else [])
        has_unit = np.zeros(len(values), dtype=bool)
        for index in self._ticking(np.flatnonzero(np.isnan(values[:-1]).all(axis=1)).tolist()):
            numeral, unit = split_unit(ascii_form(cells[index]))
            if unit and (found := readings(numeral)) != (None, None):
                self.units.add(unit)
                if len(self.units) > 1:
                    break
                if unit in _POINT_CURRENCIES and found[0] and not self.given_mark:
                    found = (found[0], None) if COMMA in numeral else found
                values[index], has_unit[index] = found, True
        if self.given_mark:
            given = values[:, int(self.given_mark == COMMA)]
            return given, given, has_unit
        return values[:, 0], values[:, 1], has_unit

    def _respelt(self, cells: list[str], numbers: Floats) -> NDArray[np.bool_]:
        """Which cells say more than their float: 007, +86138, 1/3, or too many digits."""
        respelt = np.zeros(len(numbers), dtype=bool)
        values = numbers.tolist()
        long: dict[int, str] = {}
        for index in self._ticking(np.flatnonzero(~np.isnan(numbers)).tolist()):
            cell = cells[index]
            if cell[0] > "0" and len(cell) <= _SAFE_DIGITS and cell.isascii() and "/" not in cell:
                continue  # the common case, kept cheap
            if "/" in ascii_form(cell) or _CODE.fullmatch(cell):
                respelt[index] = True
            elif len(cell) > _SAFE_DIGITS:
                shortest = repr(values[index])
                if cell == shortest:
                    self.digits = max(self.digits, _REPR_DIGITS)
                elif (digits := digits_of(cell)).rstrip("0") == digits_of(shortest).rstrip("0"):
                    self.digits = max(self.digits, len(digits))
                else:
                    long[index] = digits
        # A program that prints floats at full length, as numpy.savetxt does, adds nothing to them.
        if len(long) > _MOST_FRACTIONAL_LABELS and all(
            prints_as(values[index], long[index]) for index in self._ticking(list(long))
        ):
            self.digits = max(self.digits, *map(len, long.values()))
        else:
            respelt[list(long)] = True
        return respelt

    def _keep_texts(
        self, cells: list[str], numbers: Floats, needed: NDArray[np.bool_]
    ) -> NDArray[np.int32]:
        """Codes for words and needed texts, and for labels such as 1.0 that are spelt their way."""
        codes = np.full(len(numbers), NO_TEXT, dtype=np.int32)
        needed = (needed | np.isnan(numbers))[:-1]
        wanted = np.flatnonzero(needed) if self.holds_measurements else np.arange(len(cells))
        for index in self._ticking(wanted.tolist()):
            cell = cells[index]
            if cell.strip() if needed[index] else _is_own_spelling(cell, numbers[index]):
                codes[index] = self._code_of.setdefault(cell, len(self._code_of))
        return codes


def _holds_dates(column: Column) -> bool:
    """Whether cells such as 12/2020 stand among dates, or all have a year in them."""
    slashed = [text.strip() for text in column.texts if "/" in text and not means_missing(text)]
    if not slashed or any(map(_DATE.fullmatch, slashed)):
        return bool(slashed)
    has_others = not np.isnan(column.numbers[column.all_codes() == NO_TEXT]).all()
    return not has_others and all(map(_YEAR_AND_PART.fullmatch, slashed))


def only(marks: Iterable[str]) -> str | None:
    distinct = set(marks)
    return distinct.pop() if len(distinct) == 1 else None


def _commonest_gap(texts: Texts, numbers: NDArray[np.float64]) -> str:
    gaps = texts.codes[np.isnan(numbers)[texts.codes]]
    code = int(np.bincount(gaps + 1, minlength=1).argmax()) - 1
    word = texts.distinct[code] if code >= 0 else ""
    return word if word == word.strip() else ""


def _is_own_spelling(cell: str, number: float) -> bool:
    return (
        cell != format_number(number)
        and parse_number(cell) == number
        and not cell.endswith(UNMISTAKABLE_SUFFIX)
    )


def _ask_for_mark(name: str, doubt: Doubt) -> AmbiguousInput:
    message = _(
        "Line {line}: “{cell}” in column “{column}” is {with_point} if the decimal mark is a "
        "point and {with_comma} if it is a comma, and the rest of the file does not settle it. "
        "Choose the decimal mark."
    )
    text = message.format(
        line=doubt.line,
        cell=doubt.cell,
        column=name,
        with_point=format_number(doubt.with_point),
        with_comma=format_number(doubt.with_comma),
    )
    return AmbiguousInput(text, "decimal")
