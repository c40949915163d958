"""The classes in a column: which spellings belong together, and which cells are no label."""

import re
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from perceptron_gui.data.table import (
    NO_TEXT,
    Column,
    folded,
    format_number,
    listing,
    means_missing,
    parse_number,
)
from perceptron_gui.errors import InputError
from perceptron_gui.i18n import _

NO_LABEL = -1
UNKNOWN = -2  # a label of another column that is no class of this one
_DIGITS = re.compile(r"\d+")
# These can mark a missing number, but are as likely to name a class.
_CLASS_WORDS = {"none", "nil", "missing", "-", "--", "–"}

Likeness = Callable[[str], Hashable]


def loosely(label: str) -> float | str:
    """What is left of a label without stray spaces, letter case and the spelling of a number."""
    number = parse_number(label)
    # Identity numbers differ in digits that a float does not keep.
    return folded(label) if number is None or abs(number) >= 2**53 else number


@dataclass(frozen=True, eq=False)
class Classes:
    names: tuple[str, ...]
    counts: tuple[int, ...]
    codes: NDArray[np.int32]  # per row: an index into names, or NO_LABEL
    merged: Mapping[str, tuple[str, ...]]  # name -> its other spellings
    likeness: Likeness = loosely  # equal for spellings of one class

    def index(self, typed: str) -> int | None:
        """The class with this name, or with one that would be merged with it."""
        if typed in self.names:
            return self.names.index(typed)
        return self._by_likeness.get(self.likeness(typed))

    def find(self, typed: str) -> int:
        index = self.index(typed)
        if index is None:
            message = _("There is no class “{name}”. The classes are: {classes}.")
            raise InputError(message.format(name=typed, classes=listing(self.names)))
        return index

    def codes_of(self, other: "Classes") -> NDArray[np.int32]:
        """Each row of another column as one of these classes, UNKNOWN or NO_LABEL."""

        def code(name: str) -> int:
            # A column of blanks and question marks has no class, however few others there are.
            index = self.index(name)
            return index if index is not None else NO_LABEL if means_missing(name) else UNKNOWN

        return np.array([*map(code, other.names), NO_LABEL], np.int32)[other.codes]

    @cached_property
    def _by_likeness(self) -> dict[Hashable, int]:
        return {self.likeness(name): index for index, name in enumerate(self.names)}


_cache: WeakKeyDictionary[Column, dict[bool, Classes]] = WeakKeyDictionary()


def classes(column: Column, merge: bool = True) -> Classes:
    """The column's classes: numbers by value, then words in natural order."""
    known = _cache.setdefault(column, {})
    if merge not in known:
        known[merge] = _find_classes(column, merge)
    return known[merge]


def _find_classes(column: Column, merge: bool) -> Classes:
    spellings, spelling_of_row = _spellings(column)
    uses = np.bincount(spelling_of_row + 1, minlength=len(spellings) + 1)[1:].tolist()
    if not column.texts:  # plain numbers: already distinct and in order
        return Classes(
            tuple(spellings), tuple(uses), spelling_of_row, {}, loosely if merge else str
        )

    likeness, groups = _group(spellings, _labels_among(spellings, uses), merge)
    # The extra entry at the end is the one that NO_LABEL indexes.
    class_of_spelling = [NO_LABEL] * (len(spellings) + 1)
    names, counts, merged = [], [], {}
    for index, group in enumerate(groups):
        name = spellings[max(group, key=uses.__getitem__)]
        name = name if likeness is str else name.strip()
        names.append(name)
        counts.append(sum(uses[spelling] for spelling in group))
        for spelling in group:
            class_of_spelling[spelling] = index
        if len(group) > 1:
            merged[name] = tuple(spellings[each] for each in group if spellings[each] != name)
    codes = np.array(class_of_spelling, dtype=np.int32)[spelling_of_row]
    return Classes(tuple(names), tuple(counts), codes, merged, likeness)


def _spellings(column: Column) -> tuple[list[str], NDArray[np.int32]]:
    """The distinct cells, and each row's index among them (NO_LABEL if blank)."""
    codes = column.all_codes().copy()
    plain = (codes == NO_TEXT) & ~np.isnan(column.numbers)
    numbers, number_of_row = np.unique(column.numbers[plain] + 0.0, return_inverse=True)
    codes[plain] = number_of_row + len(column.texts)
    return [*column.texts, *map(format_number, numbers.tolist())], codes


def _labels_among(spellings: Sequence[str], uses: Sequence[int]) -> list[int]:
    """The spellings in use, less marks such as “?” as long as two classes remain without them."""
    used = [index for index, count in enumerate(uses) if count]
    marks = {index: loosely(spellings[index]) for index in used if means_missing(spellings[index])}
    if not marks:
        return used
    others = {loosely(spellings[index]) for index in used if index not in marks}
    others |= _CLASS_WORDS.intersection(marks.values())
    if len(others) < 2:
        return used
    # Among words, NA may be North America. Among numbers it is a gap.
    among_words = any(isinstance(other, str) for other in others)
    allowed = _CLASS_WORDS | {"na"} if among_words else _CLASS_WORDS
    return [index for index in used if index not in marks or marks[index] in allowed]


def _group(
    spellings: Sequence[str], labels: Sequence[int], merge: bool
) -> tuple[Likeness, list[list[int]]]:
    """Group the labels, in order, by the widest likeness that does not leave a single class."""
    choices: tuple[Likeness, ...] = (loosely, str.strip, str) if merge else (str,)
    for likeness in choices:
        groups: dict[Hashable, list[int]] = {}
        for index in labels:
            groups.setdefault(likeness(spellings[index]), []).append(index)
        if len(groups) > 1 or len(labels) < 2:
            break
    return likeness, sorted(groups.values(), key=lambda group: _natural_key(spellings[group[0]]))


def _natural_key(label: str) -> tuple[bool, float | str, str]:
    key = loosely(label)
    if isinstance(key, str):
        return True, _DIGITS.sub(lambda digits: digits[0].zfill(20), key), label
    return False, key, label
