"""What a table holds: the type and missing cells of each column, and the size of each class."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import repeat

import numpy as np

from perceptron_gui.data.cells import means_missing
from perceptron_gui.data.labels import Classes, classes
from perceptron_gui.data.selection import NOT_CHOSEN, Selection
from perceptron_gui.data.table import NO_TEXT, Column, Table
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
        """The place in the selection of each class that it names, by its index."""
        named = (
            (place, name) for place, name in enumerate(self.selection.classes) if name is not None
        )
        found = ((self.classes.index(name), place) for place, name in named)
        return {index: place for index, place in found if index is not None}

    def places(self) -> list[int]:
        """Each class's place in the selection, or NOT_CHOSEN."""
        chosen = self.selection.classes
        places = [chosen.index(None) if None in chosen else NOT_CHOSEN] * len(self.classes.names)
        for index, place in self.named_classes().items():
            places[index] = place
        return places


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
