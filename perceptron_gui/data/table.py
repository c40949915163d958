"""An immutable table whose columns hold numbers, and text only where a number is not enough."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from perceptron_gui.data.cells import (
    ascii_form,
    casefolded,
    format_number,
    format_numbers,
    is_word,
    means_missing,
    parse_number,
)
from perceptron_gui.data.words import split_unit, zero_and_one
from perceptron_gui.errors import InputError
from perceptron_gui.i18n import _, ngettext

type Cell = str | float | None

NO_TEXT = -1
_MOST_LISTED = 12
_MOST_SPELLINGS = 50  # of two words and the marks of a missing value


def listing(names: Sequence[object]) -> str:
    """The first few names, for a message."""
    return ", ".join(map(str, names[:_MOST_LISTED])) + (", …" if len(names) > _MOST_LISTED else "")


def unique_names(names: Sequence[str]) -> list[str]:
    """The names with blanks replaced by “Column 3” and repeats by “x (2)”."""
    tidy = [" ".join(name.split()) for name in names]
    reserved = set(tidy)
    result: dict[str, None] = {}
    for position, given in enumerate(tidy, 1):
        name = stem = given or _("Column {number}").format(number=position)
        copy = 1
        while name in result or (name != given and name in reserved):
            copy += 1
            name = f"{stem} ({copy})"
        result[name] = None
    return list(result)


@dataclass(frozen=True, eq=False)
class Column:
    """A row shows `texts[codes[row]]`, or its number where the code is NO_TEXT or absent."""

    name: str
    numbers: NDArray[np.float64]  # NaN where the cell is not a finite number
    codes: NDArray[np.int32] | None = None
    texts: tuple[str, ...] = ()

    @classmethod
    def from_numbers(cls, name: str, array: ArrayLike) -> Self:
        numbers = np.asarray(array, dtype=np.float64)
        return cls(name, np.where(np.isfinite(numbers), numbers, np.nan))

    @classmethod
    def from_cells(cls, name: str, cells: Sequence[Cell]) -> Self:
        return cls(name, np.empty(0)).spliced(0, 0, cells)

    def __len__(self) -> int:
        return len(self.numbers)

    @cached_property
    def missing_count(self) -> int:
        """How many cells are not numbers."""
        return int(np.isnan(self.numbers).sum())

    @cached_property
    def is_numeric(self) -> bool:
        """Usable as a feature: words, other than marks of a missing value, do not outnumber."""
        number_count = len(self) - self.missing_count
        if self.codes is None or number_count >= self.missing_count:
            return True
        codes = self.codes[np.isnan(self.numbers) & (self.codes != NO_TEXT)]
        if not number_count:
            return not len(codes)
        counts = np.bincount(codes, minlength=len(self.texts)).tolist()
        words = (n for text, n in zip(self.texts, counts, strict=True) if not means_missing(text))
        return sum(words) <= number_count

    @property
    def has_numbers(self) -> bool:
        """Numeric, and not just a blank column of a table that has rows."""
        return self.is_numeric and (self.missing_count < len(self) or not len(self))

    @cached_property
    def word_numbers(self) -> dict[str, float]:
        """In a column of two words, such as no and yes, the 0 or 1 that each stands for."""
        used = self._used_texts
        numbers = {casefolded(text): (text, n) for text, n in used if is_word(text) and n in (0, 1)}
        return dict(sorted(numbers.values(), key=lambda pair: pair[1]))

    @property
    def word_key(self) -> str:
        """`word_numbers` for the user to read: “no = 0, yes = 1”."""
        return ", ".join(f"{word.strip()} = {n:g}" for word, n in self.word_numbers.items())

    @cached_property
    def is_words(self) -> bool:
        """Whether the column has words, and no numbers but those that its words stand for."""
        used = self._used_texts
        return (
            any(is_word(text) for text, number in used)
            and all(math.isnan(number) or is_word(text) for text, number in used)
            and bool(np.isnan(self.numbers[self.all_codes() == NO_TEXT]).all())
        )

    @cached_property
    def _used_texts(self) -> list[tuple[str, float]]:
        """Each text that a row shows, with its number. None if many, or if none is a word."""
        if self.codes is None or len(self.texts) > _MOST_SPELLINGS:
            return []
        if not any(map(is_word, self.texts)):
            return []
        numbers = np.full(len(self.texts) + 1, np.inf)
        numbers[self.codes] = self.numbers
        pairs = zip(self.texts, numbers.tolist(), strict=False)
        return [(text, number) for text, number in pairs if number != np.inf]

    def with_word_numbers(self, word_numbers: Mapping[str, float]) -> Self:
        """The column with these numbers for its words, and none for any other word."""
        if self.codes is None:
            return self
        known = {casefolded(word): number for word, number in word_numbers.items()}
        words = np.array([*map(is_word, self.texts), False])
        numbers = np.array([*(known.get(casefolded(text), np.nan) for text in self.texts), np.nan])
        return replace(self, numbers=np.where(words[self.codes], numbers[self.codes], self.numbers))

    def with_words_numbered(self) -> Self:
        """The column with 0 and 1 for its words, if it holds just two and no numbers."""
        if not self.is_words:
            return self
        words = {casefolded(text) for text, number in self._used_texts if is_word(text)}
        numbers = zero_and_one(words - {"-"} if len(words) > 2 else words)
        return self.with_word_numbers(numbers) if numbers or self.word_numbers else self

    def cell(self, row: int) -> str:
        if self.codes is not None and self.codes[row] != NO_TEXT:
            return self.texts[self.codes[row]]
        return format_number(self.numbers[row])

    def cells(self, start: int, stop: int) -> list[str]:
        numbers = format_numbers(self.numbers[start:stop])
        if self.codes is None:
            return numbers
        pairs = zip(numbers, self.codes[start:stop].tolist(), strict=True)
        return [number if code == NO_TEXT else self.texts[code] for number, code in pairs]

    def spliced(self, start: int, stop: int, cells: Sequence[Cell]) -> Self:
        """The column with `cells` in place of the rows from start up to stop."""
        new_numbers = np.full(len(cells), np.nan)
        new_codes = np.full(len(cells), NO_TEXT, dtype=np.int32)
        # A column of a million names is slow to index, and most edits put no text in it.
        typed = any(isinstance(cell, str) for cell in cells)
        code_of = {text: code for code, text in enumerate(self.texts)} if typed else {}
        for row, cell in enumerate(cells):
            number = self._number_of(cell) if isinstance(cell, str) else cell
            if number is not None and math.isfinite(number):
                new_numbers[row] = number
            if isinstance(cell, str) and cell.strip() and cell != format_number(new_numbers[row]):
                new_codes[row] = code_of.setdefault(cell, len(code_of))
        numbers = np.concatenate([self.numbers[:start], new_numbers, self.numbers[stop:]])
        texts = tuple(code_of) if typed else self.texts
        if not texts:
            return replace(self, numbers=numbers)
        old_codes = self.all_codes()
        codes = np.concatenate([old_codes[:start], new_codes, old_codes[stop:]])
        return replace(self, numbers=numbers, codes=codes, texts=texts).with_words_numbered()

    def _number_of(self, typed: str) -> float | None:
        """A typed cell may use the column's two words, or its unit."""
        if (number := parse_number(typed)) is not None or not self.texts:
            return number
        numeral, unit = split_unit(ascii_form(typed))
        if unit and self.missing_count < len(self):
            example = self.cell(int(np.argmax(np.abs(self.numbers) > 0)))
            return parse_number(numeral) if split_unit(ascii_form(example))[1] == unit else None
        return {casefolded(word): n for word, n in self.word_numbers.items()}.get(casefolded(typed))

    def all_codes(self) -> NDArray[np.int32]:
        """`codes`, spelt out for a column that holds no text."""
        return np.full(len(self), NO_TEXT, dtype=np.int32) if self.codes is None else self.codes

    def same_as(self, other: Column) -> bool:
        if self is other:
            return True
        pair = self.numbers, other.numbers
        if self.name != other.name or not (np.array_equal(*pair) or np.array_equal(*pair, True)):
            return False
        if self.codes is None and other.codes is None:
            return True
        # Equal texts can have different codes. The last entry translates NO_TEXT.
        code_of = {text: code for code, text in enumerate(self.texts)}
        translated = np.array([*(code_of.get(text, NO_TEXT - 1) for text in other.texts), NO_TEXT])
        return np.array_equal(self.all_codes(), translated[other.all_codes()])


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    columns: tuple[Column, ...]
    lines: NDArray[np.integer]  # each row's 1-based line in the source; 0 if added by hand
    notes: tuple[str, ...] = ()  # what the reader decided or left out

    @classmethod
    def from_rows(
        cls, name: str, column_names: Sequence[str], rows: Sequence[Sequence[Cell]]
    ) -> Self:
        """A table with no source file, so every line is 0."""
        columns = tuple(
            Column.from_cells(column_name, [row[index] for row in rows])
            for index, column_name in enumerate(unique_names(column_names))
        )
        return cls(name, columns, np.zeros(len(rows), dtype=np.int32))

    def __len__(self) -> int:
        return len(self.lines)

    @property
    def column_names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    def with_cells(self, row: int, cells: Mapping[int, Cell]) -> Self:
        row = range(len(self))[row]
        columns = list(self.columns)
        for index, cell in cells.items():
            columns[index] = columns[index].spliced(row, row + 1, [cell])
        return replace(self, columns=tuple(columns))

    def with_row(self, cells: Mapping[int, Cell]) -> Self:
        """The table with one more row at the end, blank where no cell is given."""
        columns = tuple(
            column.spliced(len(self), len(self), [cells.get(index)])
            for index, column in enumerate(self.columns)
        )
        return replace(self, columns=columns, lines=np.pad(self.lines, (0, 1)))

    def without_row(self, row: int) -> Self:
        row = range(len(self))[row]
        columns = tuple(column.spliced(row, row + 1, []) for column in self.columns)
        return replace(self, columns=columns, lines=np.delete(self.lines, row))

    def same_as(self, other: Table) -> bool:
        """Whether both have the same column names and cells, wherever they came from."""
        return len(self.columns) == len(other.columns) and all(
            map(Column.same_as, self.columns, other.columns, strict=True)
        )

    def find_columns(self, typed: Sequence[str]) -> list[int]:
        """Columns given by name or 1-based position. Numbers are all names or all positions.

        Under the header 0,1,2 both “0 1 2” and “1 2 3” then mean the three columns in order.
        """
        positions = {str(index + 1): index for index in range(len(self.columns))}
        names = {name: index for index, name in enumerate(self.column_names)}
        by_position = any(text in positions and text not in names for text in typed)
        known = names | positions if by_position else positions | names
        return [known[text] if text in known else self._find_loosely(text) for text in typed]

    def _find_loosely(self, typed: str) -> int:
        wanted = typed.strip().casefold()
        found = [i for i, name in enumerate(self.column_names) if name.casefold() == wanted]
        if len(found) == 1:
            return found[0]
        message = ngettext(
            "There is no column “{name}”. The table has {count} column: {columns}.",
            "There is no column “{name}”. Give a position from 1 to {count}, or one of: {columns}.",
            len(self.columns),
        )
        raise InputError(
            message.format(name=typed, count=len(self.columns), columns=listing(self.column_names))
        )
