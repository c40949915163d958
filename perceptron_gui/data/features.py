"""Columns as the model's features: numbers as they are, and words one-hot."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from perceptron_gui.data.exact_values import decimals_of
from perceptron_gui.data.labels import NO_LABEL, UNKNOWN, classes
from perceptron_gui.data.limits import MAX_COLUMNS
from perceptron_gui.data.table import Column, listing
from perceptron_gui.errors import InputError
from perceptron_gui.i18n import _
from perceptron_gui.learning.decimals import Decimals, Indices

MAX_WORDS = 100
MAX_FEATURES = MAX_COLUMNS
MAX_ONE_HOT_VALUES = 100_000_000
# More spellings than this are refused unread: grouping a million names takes seconds.
_MOST_SPELLINGS = 10 * MAX_WORDS
# In fewer rows, each may well have a word of its own.
_FEWEST_ROWS_OF_IDS = 10


def refusal(column: Column) -> str:
    """Why the column cannot be a feature. Blank if it can."""
    if column.is_numeric:
        return ""
    if len(column.texts) > _MOST_SPELLINGS or len((found := classes(column)).names) > MAX_WORDS:
        message = _(
            "The column “{name}” holds text ({cells}) with over {limit} different words, "
            "too many for a feature each. Choose another column."
        )
    elif len(found.names) < 2:
        message = _(
            "The column “{name}” holds text ({cells}), so it cannot be a feature. "
            "Choose a column of numbers."
        )
    elif max(found.counts) == 1 and len(found.names) >= _FEWEST_ROWS_OF_IDS:
        message = _(
            "The column “{name}” holds text ({cells}) that never repeats, like names or ids, "
            "so there is nothing to learn from it. Choose another column."
        )
    else:
        return ""
    examples = list(dict.fromkeys(filter(None, column.cells(0, 100))))[:3]
    return message.format(name=column.name, cells=listing(examples), limit=MAX_WORDS)


def words_of(column: Column) -> tuple[str, ...]:
    """The words that get a feature each. A column of numbers, or of just two words, has none."""
    return () if column.is_numeric or refusal(column) else classes(column).names


def feature_names(columns: Sequence[Column]) -> tuple[str, ...]:
    return tuple(
        name
        for column in columns
        for name in [f"{column.name}={word}" for word in words_of(column)] or [column.name]
    )


def check_features(columns: Sequence[Column]) -> None:
    if reason := next(filter(None, map(refusal, columns)), ""):
        raise InputError(reason)
    count, rows = len(feature_names(columns)), len(columns[0])
    limit = min(MAX_FEATURES, len(columns) + MAX_ONE_HOT_VALUES // max(rows, 1))
    if count > limit:
        message = _(
            "With a feature for each word there would be {count:,} features, and the limit for "
            "this table is {limit:,}. Choose fewer columns of words."
        )
        raise InputError(message.format(count=count, limit=limit))


@dataclass(frozen=True, eq=False)
class Features:
    """`columns`, of the training table or another, read as the `trained` columns are."""

    trained: Sequence[Column]
    columns: Sequence[Column]

    @cached_property
    def complete(self) -> NDArray[np.bool_]:
        """For each row, whether it has every value."""
        complete = np.ones(len(self.columns[0]), np.bool_)
        for place, column in enumerate(self.columns):
            words = self._words.get(place)
            complete &= ~np.isnan(column.numbers) if words is None else words != NO_LABEL
        return complete

    def values(self, rows: Indices) -> Decimals:
        if not self._words:
            return decimals_of(self.columns, rows)
        parts = [self._values(place, rows) for place in range(len(self.columns))]
        floats = np.hstack([part.floats for part in parts], dtype=np.float64)
        if all(part.exceptions is None for part in parts):
            return Decimals(floats)
        exact = [
            np.full(part.floats.shape, None) if part.exceptions is None else part.exceptions
            for part in parts
        ]
        return Decimals(floats, np.hstack(exact))

    def unseen(self, rows: Indices) -> tuple[str, ...]:
        """The words in these rows that have no feature, and so are all zeros: colour=pink."""
        found = []
        for place, words in self._words.items():
            own = classes(self.columns[place])
            codes = np.unique(own.codes[rows[words[rows] == UNKNOWN]])[:MAX_WORDS]
            found += [f"{self.trained[place].name}={own.names[code]}" for code in codes]
        return tuple(found)

    def _values(self, place: int, rows: Indices) -> Decimals:
        if place not in self._words:
            return decimals_of([self.columns[place]], rows)
        count = len(words_of(self.trained[place]))
        return Decimals(self._words[place][rows, None] == np.arange(count))

    @cached_property
    def _words(self) -> dict[int, NDArray[np.int32]]:
        """For each column of words, by its place, which of the trained words each row has."""
        return {
            place: classes(trained).codes_of(classes(self.columns[place]))
            for place, trained in enumerate(self.trained)
            if not trained.is_numeric
        }
