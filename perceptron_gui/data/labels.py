"""The classes in a column: which spellings belong together, and which cells are no label."""

import re
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, groupby, pairwise
from weakref import WeakKeyDictionary

import numpy as np
from numpy.dtypes import StringDType
from numpy.typing import NDArray

from perceptron_gui.data.cells import casefolded, format_number, means_missing, parse_number
from perceptron_gui.data.table import NO_TEXT, Column, listing
from perceptron_gui.errors import InputError
from perceptron_gui.i18n import _
from perceptron_gui.learning.points import Indices

NO_LABEL = -1
UNKNOWN = -2  # a label of another column that is no class of this one
_DIGITS = re.compile(r"\d+")
# These can mark a missing number, but are as likely to name a class.
_CLASS_WORDS = {"none", "nil", "missing", "-", "--", "–"}

type Likeness = Callable[[str], Hashable]


def loosely(label: str) -> float | str:
    """What is left of a label without stray spaces, letter case and the spelling of a number."""
    number = parse_number(label)
    # Identity numbers differ in digits that a float does not keep.
    return casefolded(label) if number is None or abs(number) >= 2**53 else number + 0.0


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

    def codes_of(self, other: Classes) -> NDArray[np.int32]:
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
    """In arrays, since sorting or freeing a million Python objects would stall the window."""
    spellings, spelling_of_row = _spellings(column)
    uses = np.bincount(spelling_of_row + 1, minlength=len(spellings) + 1)[1:]
    if not column.texts:  # plain numbers: already distinct and in order
        likeness: Likeness = loosely if merge else str
        return Classes(spellings, tuple(uses.tolist()), spelling_of_row, {}, likeness)

    labels = _labels_among(spellings, uses)
    likeness, groups = _group(spellings, labels, merge)
    # The extra entry at the end is the one that NO_LABEL indexes.
    class_of_spelling = np.full(len(spellings) + 1, NO_LABEL, np.int32)
    class_of_spelling[labels] = groups
    by_use = np.lexsort((-uses[labels], groups))
    commonest = (spellings[i] for i in labels[by_use[np.diff(groups[by_use], prepend=-1) > 0]])
    names = tuple(commonest if likeness is str else map(str.strip, commonest))
    merged: dict[str, tuple[str, ...]] = {}
    for group, members in groupby(np.argsort(groups, stable=True), groups.__getitem__):
        if len(alike := [spellings[labels[each]] for each in members]) > 1:
            merged[names[group]] = tuple(each for each in alike if each != names[group])
    counts = np.bincount(groups, uses[labels]).astype(int).tolist()
    return Classes(names, tuple(counts), class_of_spelling[spelling_of_row], merged, likeness)


def _spellings(column: Column) -> tuple[tuple[str, ...], NDArray[np.int32]]:
    """The distinct cells, and each row's index among them (NO_LABEL if blank)."""
    codes = column.all_codes().copy()
    plain = (codes == NO_TEXT) & ~np.isnan(column.numbers)
    numbers = np.unique(found := column.numbers[plain] + 0.0)
    codes[plain] = numbers.searchsorted(found) + len(column.texts)  # quicker than the inverse
    return column.texts + tuple(map(format_number, numbers.tolist())), codes


def _labels_among(spellings: Sequence[str], uses: Indices) -> Indices:
    """The spellings in use, less marks such as “?” as long as two classes remain without them."""
    used = np.flatnonzero(uses)
    marks = {i: loosely(spellings[i]) for i in map(int, used) if means_missing(spellings[i])}
    if not marks:
        return used
    others: set[float | str] = {*_CLASS_WORDS.intersection(marks.values())}
    among_words = bool(others)
    for other in (loosely(spellings[index]) for index in map(int, used) if index not in marks):
        others.update([other] if len(others) < 2 else [])
        among_words |= isinstance(other, str)
    if len(others) < 2:
        return used
    # Among words, NA may be North America. Among numbers it is a gap.
    allowed = _CLASS_WORDS | {"na"} if among_words else _CLASS_WORDS
    return used[~np.isin(used, [index for index, mark in marks.items() if mark not in allowed])]


def _group(spellings: Sequence[str], labels: Indices, merge: bool) -> tuple[Likeness, Indices]:
    """Each label's class, by the widest likeness that does not leave a single class."""
    choices: tuple[Likeness, ...] = (loosely, str.strip, str) if merge else (str,)
    for likeness in choices:
        keys = _strings((repr(likeness(spellings[index])) for index in labels), len(labels))
        order = np.argsort(keys, stable=True)
        # np.unique would hold the GIL.
        pairs = pairwise(chain([""], (keys[index] for index in order)))
        is_new = np.fromiter((one != other for one, other in pairs), np.bool_)
        if is_new.sum() > 1 or len(labels) < 2:
            break
    firsts = labels[order[is_new]]
    keys = _strings((_natural_key(spellings[index]) for index in firsts), len(firsts))
    places = np.argsort(np.argsort(keys, stable=True))
    return likeness, places[np.cumsum(is_new) - 1][np.argsort(order)]


def _natural_key(label: str) -> str:
    """Text that sorts numbers by value, and then words with “a9” before “a10”."""
    key = loosely(label)
    if isinstance(key, str):
        return "w" + _DIGITS.sub(lambda digits: digits[0].zfill(20), key) + "\x01" + label
    bits = int(np.float64(abs(key)).view(np.int64))  # in the order of the sizes
    return f"{2**63 + (bits if key > 0 else -bits):020}{label}"


def _strings(texts: Iterable[str], count: int) -> np.ndarray:
    valid = (text.encode(errors="replace").decode() for text in texts)
    return np.fromiter(valid, StringDType(), count)
