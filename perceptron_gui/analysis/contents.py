"""What a table holds: the type and missing cells of each column, and the size of each class."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import repeat

import numpy as np

from perceptron_gui.data.labels import Classes, classes
from perceptron_gui.data.selection import Selection
from perceptron_gui.data.table import NO_TEXT, Column, Table, means_missing
from perceptron_gui.errors import Progress

_TEXTS_AT_ONCE = 10_000


class ColumnType(StrEnum):
    NUMBER = "number"
    TEXT = "text"
    EMPTY = "empty"


@dataclass(frozen=True)
class ColumnFacts:
    name: str
    type: ColumnType
    missing: int
    role: str | None  # "x" and "y" for up to two features, "feature" for more, or "class"


@dataclass(frozen=True, eq=False)
class Contents:
    rows: int
    columns: tuple[ColumnFacts, ...]
    classes: Classes
    selection: Selection

    def named_classes(self) -> dict[int, int]:
        """The label of each class that the selection names, by its index."""
        chosen = ((self.selection.negative, -1), (self.selection.positive, 1))
        found = ((self.classes.index(name), sign) for name, sign in chosen if name is not None)
        return {index: sign for index, sign in found if index is not None}

    def signs(self) -> np.ndarray:
        """Each class's label, or 0 if it is left out."""
        others = (self.selection.positive is None) - (self.selection.negative is None)
        signs = np.full(len(self.classes.names), others)
        for index, sign in self.named_classes().items():
            signs[index] = sign
        return signs


def contents(table: Table, selection: Selection, progress: Progress) -> Contents:
    found = classes(table.columns[selection.label], selection.merge_labels)
    plotted = len(selection.features) <= 2
    roles = dict(zip(selection.features, "xy" if plotted else repeat("feature"), strict=False))
    roles[selection.label] = "class"
    facts = []
    for index, column in enumerate(table.columns):
        share = index / len(table.columns)
        progress(share)
        if index == selection.label:
            missing = len(table) - sum(found.counts)
        elif column.is_numeric:
            missing = column.missing_count
        else:
            missing = _missing_texts(column, progress, share)
        kind = ColumnType.NUMBER if column.is_numeric and not column.is_words else ColumnType.TEXT
        kind = ColumnType.EMPTY if missing == len(table) else kind
        facts.append(ColumnFacts(column.name, kind, missing, roles.get(index)))
    return Contents(len(table), tuple(facts), found, selection)


def _missing_texts(column: Column, progress: Progress, share: float) -> int:
    """Blank cells, and marks such as “?”."""
    is_mark = np.zeros(len(column.texts) + 1, np.bool_)
    is_mark[NO_TEXT] = True
    for start in range(0, len(column.texts), _TEXTS_AT_ONCE):
        progress(share)
        texts = column.texts[start : start + _TEXTS_AT_ONCE]
        is_mark[start : start + len(texts)] = list(map(means_missing, texts))
    return int(np.count_nonzero(is_mark[column.all_codes()] & np.isnan(column.numbers)))
