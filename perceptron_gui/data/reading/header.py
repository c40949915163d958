"""Telling a row of names from a row of data, by what the rows below it are like."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from perceptron_gui.data.cells import means_missing, parse_number
from perceptron_gui.data.class_column import names_a_class_column
from perceptron_gui.data.labels import loosely
from perceptron_gui.data.reading.numerals import is_number, unit_of

_ROWS_TO_KNOW_CLASSES = 8
_UNIT = re.compile(
    r"[(\[（].*[)\]）]|[-–%°]|[kcmµμnd]?(m|g|s|l|v|a|w|hz|pa|mol)[23²³]?(/\w+)?|°[cf]"
    r"|in|ft|lbs?|h|min|years?|units?|[厘毫千]?[米克秒]|公[斤里]|[元岁分]"
    r"|(milli|centi|kilo)?(met(re|er)|gram|second)s?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Profile:
    """What one column of the sample is like."""

    is_numeric: bool
    is_full: bool  # hardly ever blank
    has_fractions: bool  # hardly ever a plain whole number
    values: Counter[float | str]
    units: frozenset[str | None]

    @classmethod
    def of(cls, cells: Sequence[str]) -> Profile:
        filled = [cell.strip() for cell in cells if cell.strip()]
        present = [cell for cell in filled if not means_missing(cell)]
        units = list(map(unit_of, present))
        numbers = [cell for cell, unit in zip(present, units, strict=True) if unit is not None]
        fractions = sum(not _is_whole(cell) for cell in numbers)
        return cls(
            is_numeric=bool(numbers) and len(numbers) * 2 >= len(present),
            is_full=len(filled) >= len(cells) * 0.75,
            has_fractions=bool(numbers) and fractions >= (len(numbers) - 1) * 0.7 > 0,
            values=Counter(map(loosely, filled)),
            units=frozenset(unit for unit, n in Counter(units).items() if unit and n > 1),
        )

    @property
    def is_class_like(self) -> bool:
        """Few values, and enough rows that a real one would have been seen twice."""
        rows = self.values.total()
        return rows >= _ROWS_TO_KNOW_CLASSES and len(self.values) <= max(3, rows // 8)

    def takes_as_number(self, cell: str) -> bool:
        """Over plain numbers, “2019年” and “5%” are names."""
        return parse_number(cell) is not None or unit_of(cell) in {"", *self.units}

    def repeats(self, cell: str) -> bool:
        return self.values[loosely(cell)] > 1


def holds_names(cells: Sequence[str], columns: Sequence[Profile]) -> bool:
    """Whether the row is a header, a title or a line of units, as opposed to data."""
    pairs = [(cell.strip(), column) for cell, column in zip(cells, columns, strict=False)]
    numbers = [(cell, column) for cell, column in pairs if column.takes_as_number(cell)]
    words = [(cell, column) for cell, column in pairs if not column.takes_as_number(cell)]
    words = [(cell, column) for cell, column in words if not means_missing(cell)]
    misplaced = sum(column.is_numeric for cell, column in words)
    if not numbers:
        if words and all(column.repeats(cell) for cell, column in words) and not misplaced:
            return False  # a row of a truth table
        known_label = any(column.values[loosely(cell)] for cell, column in words)
        has_data = any(column.is_numeric for column in columns)
        return bool(misplaced or (words and not (known_label and has_data)))
    if any(not column.is_numeric and column.repeats(cell) for cell, column in words):
        return False
    if not all(_is_whole(cell) for cell, column in numbers):
        return misplaced > len(numbers)

    # Whole numbers can be names too: years, or the 0, 1, 2 that pandas writes.
    if any(_names_classes(cell, column) for cell, column in words):
        return True
    if _counts_up(numbers):
        return misplaced > 0 or _is_numbered_header(pairs, numbers)
    return misplaced > 0 and (misplaced >= len(numbers) or _has_unknown_label(pairs))


def is_unit(cell: str) -> bool:
    return _UNIT.fullmatch(cell.strip()) is not None


def holds_units(cells: Sequence[str]) -> bool:
    filled = [cell.strip() for cell in cells if cell.strip()]
    units = sum(map(is_unit, filled))
    return units * 2 > len(filled) or len(set(filled)) * 2 <= len(filled) + 1


def holds_counts(cells: Sequence[str]) -> bool:
    """Whether this is scikit-learn's first line: rows, features, then the classes' names."""
    return (
        len(cells) > 3
        and cells[0].isdigit()
        and cells[1] == str(len(cells) - 1)
        and not any(map(is_number, cells[2:]))
    )


def _is_whole(cell: str) -> bool:
    return cell.lstrip("+-−").isdecimal()


def _names_classes(cell: str, column: Profile) -> bool:
    """Whether the cell is a word such as “class”, and not one label among “class A”, “class B”."""
    alike = (value for value in column.values if names_a_class_column(str(value)))
    return names_a_class_column(cell) and set(alike) <= {loosely(cell)}


def _counts_up(numbers: Sequence[tuple[str, Profile]]) -> bool:
    cells = [cell for cell, column in numbers]
    return len(cells) > 1 and any(
        cells == [str(first + step) for step in range(len(cells))] for first in (0, 1)
    )


def _has_unknown_label(pairs: Sequence[tuple[str, Profile]]) -> bool:
    ends = [pair for pair in pairs if pair[0]]
    return any(column.is_class_like and not column.repeats(cell) for cell, column in ends[-1:])


def _is_numbered_header(
    pairs: Sequence[tuple[str, Profile]], numbers: Sequence[tuple[str, Profile]]
) -> bool:
    """Whether 0, 1, 2 or 1, 2, 3 is unlike the rows below it."""
    from_zero = numbers[0][0] == "0"
    first_cell, first_column = pairs[0]
    last_cell, last_column = numbers[-1]
    all_numbers = len(numbers) == sum(bool(cell) for cell, column in pairs)
    return (
        any(not column.is_numeric for cell, column in numbers)
        or (from_zero and not first_cell and first_column.is_full)
        or _has_unknown_label(pairs)
        or (all_numbers and from_zero and not last_column.repeats(last_cell))
        or (
            any(column.has_fractions for cell, column in numbers)
            and ((from_zero and all_numbers) or len(numbers) > 3)
        )
    )
