"""Columns built from blocks of cells, each with its own decimal mark."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, compress

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from perceptron_gui.data.cells import ascii_form, format_number, means_missing, parse_number
from perceptron_gui.data.exact_values import DOUBLE_DIGITS, significant_digits
from perceptron_gui.data.options import AmbiguousInput
from perceptron_gui.data.reading.numerals import COMMA, POINT, UNMISTAKABLE_SUFFIX, readings
from perceptron_gui.data.reading.parsing import Kind, Texts
from perceptron_gui.data.table import NO_TEXT, Column
from perceptron_gui.data.words import split_unit
from perceptron_gui.i18n import _

# A column with more distinct numbers than these holds measurements, whose spelling is not kept.
_MOST_LABELS = 100
_MOST_FRACTIONAL_LABELS = 15
# Cells that say more than their float: 007, +86138, 1/3, or a long whole number.
_RESPELT = re.compile(r"[0+]\d+|-?(\d{17,}|9\d{15})|.*/.*")
_SHORT_NUMERALS = re.compile(r"(?:(?!0\d)[-.0-9]{0,15}\n)*+")  # lines that say no more than floats
_POINT_CURRENCIES = {"$", "US$", "£", "¥", "￥", "元"}  # $1,200 is never 1.2
_YEAR_AND_PART = re.compile(r"\d\d?/(19|20)\d\d|(19|20)\d\d/\d+")
_DATE = re.compile(r"0\d+/\d+|\d+/0\d+|\d+/\d+/\d+")
_CELLS_PER_TICK = 1000

type Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Doubt:
    """The first cell of a column that is one number with a point and another with a comma."""

    line: int
    cell: str
    with_point: str
    with_comma: str

    def question(self, name: str) -> AmbiguousInput:
        message = _(
            "Line {line}: “{cell}” in column “{column}” is {with_point} if the decimal mark is a "
            "point and {with_comma} if it is a comma, and the rest of the file does not settle it. "
            "Choose the decimal mark."
        )
        return AmbiguousInput(message.format(column=name, **vars(self)), "decimal")


@dataclass
class ColumnBuilder:
    given_mark: str | None
    tick: Callable[[], None]
    as_typed: bool = False  # keep every cell's text, which is slow for many numbers
    marks: set[str] = field(default_factory=set)  # those that some cell can only be read with
    doubt: Doubt | None = None
    holds_measurements: bool = False
    holds_words: bool = False  # a few of them, as a class column does
    holds_integers: bool = False  # nothing but bare whole numbers in the latest block
    is_blank: bool = True
    gap: str = ""  # the commonest mark of a missing number, which pandas can then parse for us
    units: set[str] = field(default_factory=set)  # blank for a bare number other than 0
    _parsed_with: set[str] = field(default_factory=set)
    _parts: list[Column] = field(default_factory=list)  # one for each block
    _with_comma: dict[int, Floats] = field(default_factory=dict)  # for parts where it differs
    _code_of: dict[str, int] = field(default_factory=dict)

    def mark(self, file_mark: str | None) -> str | None:
        """The column's decimal mark: as given, as its own cells show, or as the file's do."""
        return self.given_mark or (only(self.marks) if self.marks else file_mark)

    def kind(self, decimal: str, file_mark: str | None) -> Kind:
        """What pandas can be trusted to parse, if it takes this as the decimal mark."""
        if not self.holds_measurements:
            few = Kind.FEW_NUMBERS if self.holds_integers else Kind.TEXT
            return Kind.WORDS if self.holds_words else few
        if not (self.marks or self.doubt or self.given_mark):
            return Kind.WHOLE_NUMBERS  # until the column shows its mark
        return Kind.NUMBERS if self.mark(file_mark) == decimal else Kind.TEXT

    def add_numbers(self, numbers: np.ndarray, decimal: str, gap: str) -> None:
        if numbers.dtype.kind == "f":
            self._parsed_with.add(decimal)
        if "" not in self.units and numbers.any():
            self.units.add("")
        self.holds_measurements = self.holds_measurements or _are_many(numbers)
        self.holds_words = False
        codes = np.where(np.isnan(numbers), self._code_of[gap], np.int32(NO_TEXT)) if gap else None
        self._parts.append(Column("", numbers.astype(np.float64, copy=False), codes))

    def add_texts(self, texts: Texts, lines: NDArray[np.int32]) -> None:
        # Every table has an extra last entry, which the code of an empty cell indexes.
        with_point, with_comma, has_unit = self._read_all(texts.distinct)
        only_point, only_comma = np.isnan(with_comma), np.isnan(with_point)
        self.marks.update([POINT] if (only_point > only_comma).any() else [])
        self.marks.update([COMMA] if (only_comma > only_point).any() else [])
        numbers = np.where(only_comma, with_comma, with_point)
        doubtful = ~only_point & (with_comma != numbers)
        if doubtful.any():
            other = np.where(doubtful, with_comma, numbers)
            self._with_comma[len(self._parts)] = other[texts.codes]
            row = int(doubtful[texts.codes].argmax())
            code = texts.codes[row]
            both = format_number(with_point[code]), format_number(with_comma[code])
            self.doubt = self.doubt or Doubt(int(lines[row]), texts.distinct[code].strip(), *both)

        self.is_blank &= not any(text.strip() for text in texts.distinct)
        found = numbers[~np.isnan(numbers)]
        self.holds_words = (
            not len(found)
            and len(texts.distinct) <= _MOST_LABELS
            and not any(text.lower() in ("true", "false") for text in texts.distinct)
        )
        many = len(found) > _MOST_LABELS or np.count_nonzero(found % 1) > _MOST_FRACTIONAL_LABELS
        needed = has_unit | self._needs_text([*texts.distinct, ""], numbers)
        self.holds_measurements |= bool(many and not needed.any())
        codes = self._keep_texts(texts.distinct, numbers, needed)
        has_texts = (codes != NO_TEXT).any()
        bare = len(found) > 0 and not has_texts and int(texts.codes.min()) >= 0
        self.holds_integers = bare and all(cell.lstrip("-").isdecimal() for cell in texts.distinct)
        if has_texts and self.holds_measurements:
            self.gap = _commonest_gap(texts, numbers)
        part = Column("", numbers[texts.codes], codes[texts.codes] if has_texts else None)
        self._parts.append(part)

    def build(self, name: str, file_mark: str | None, rows: int | None) -> Column:
        """The first `rows` rows as a Column. This empties the builder, to free its memory."""
        self.tick()
        mark = self.mark(file_mark)
        parts, self._parts = self._parts, []
        for index, numbers in self._with_comma.items() if mark == COMMA else ():
            # “1.200” was kept as typed, but must now show as 1200.
            changed = np.abs(numbers - parts[index].numbers) > 0
            changed &= not (self.as_typed or any(self.units))
            parts[index] = Column("", numbers, np.where(changed, NO_TEXT, parts[index].all_codes()))
        self._with_comma.clear()
        numbers = np.concatenate([part.numbers for part in parts])
        codes = (
            np.concatenate([part.all_codes() for part in parts])[:rows] if self._code_of else None
        )
        column = self._without_false_numbers(
            Column(name, numbers[:rows], codes, tuple(self._code_of))
        )
        if self.doubt and (mark is None or self._parsed_with - {mark}) and column.is_numeric:
            raise self.doubt.question(name)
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

    def _ticking[Item](self, items: Sequence[Item]) -> Iterator[Item]:
        for start in range(0, len(items), _CELLS_PER_TICK):
            self.tick()
            yield from items[start : start + _CELLS_PER_TICK]

    def _read_all(self, cells: list[str]) -> tuple[Floats, Floats, NDArray[np.bool_]]:
        """Each cell's value with a point and with a comma, and whether it has a unit."""
        # Flat, because keeping the pairs would set off long garbage collections.
        flat = chain.from_iterable(map(readings, self._ticking([*cells, ""])))
        values = np.fromiter(flat, np.float64).reshape(-1, 2)
        self.units.update([""] if (np.abs(values) > 0).any() else [])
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

    def _needs_text(self, cells: list[str], numbers: Floats) -> NDArray[np.bool_]:
        if self.as_typed:
            return np.array([not cell.endswith(UNMISTAKABLE_SUFFIX) for cell in cells])
        if len(cells) < _CELLS_PER_TICK and _SHORT_NUMERALS.fullmatch("\n".join(cells)):
            return np.zeros(len(cells), dtype=bool)
        needed = ~np.isnan(numbers)
        numerals = self._ticking(list(compress(cells, needed.tolist())))
        needed[needed] = list(
            map(_says_more, map(ascii_form, numerals), numbers[needed].tolist(), strict=True)
        )
        return needed

    def _keep_texts(
        self, cells: list[str], numbers: Floats, needed: NDArray[np.bool_]
    ) -> NDArray[np.int32]:
        """Codes for words and needed texts, and for labels such as 1.0 that are spelt their way."""
        codes = np.full(len(numbers), NO_TEXT, dtype=np.int32)
        needed = (needed | np.isnan(numbers))[:-1]
        wanted = np.flatnonzero(needed) if self.holds_measurements else np.arange(len(cells))
        for index in self._ticking(wanted.tolist()):
            cell = cells[index]
            if cell.strip() if needed[index] else _is_own_spelling(cell, numbers.item(index)):
                codes[index] = self._code_of.setdefault(cell, len(self._code_of))
        return codes


def _are_many(whole: np.ndarray) -> bool:
    return np.ptp(whole) >= _MOST_LABELS and len(pd.unique(whole)) > _MOST_LABELS


def _says_more(cell: str, number: float) -> bool:
    """Than its float. A program that prints 5.1 as 5.0999999999999996 has said no more than 5.1."""
    if len(cell) <= DOUBLE_DIGITS or len(digits := significant_digits(cell)) <= DOUBLE_DIGITS:
        return bool(_RESPELT.fullmatch(cell))
    printed = (repr(number), f"{number:.{len(digits) - 1}e}")
    return bool(_RESPELT.fullmatch(cell)) or digits not in map(significant_digits, printed)


def _holds_dates(column: Column) -> bool:
    """Whether cells such as 12/2020 stand among dates, or all have a year in them."""
    slashed = [text.strip() for text in column.texts if "/" in text and not means_missing(text)]
    if not slashed or any(map(_DATE.fullmatch, slashed)):
        return bool(slashed)
    has_others = not np.isnan(column.numbers[column.all_codes() == NO_TEXT]).all()
    return not has_others and all(map(_YEAR_AND_PART.fullmatch, slashed))


def only(items: set[str]) -> str | None:
    return next(iter(items)) if len(items) == 1 else None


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
