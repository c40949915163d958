"""What a table holds: the type and missing cells of each column, and the size of each class."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import numpy as np

from perceptron_gui import notation
from perceptron_gui.data.labels import Classes, classes
from perceptron_gui.data.selection import Selection
from perceptron_gui.data.table import NO_TEXT, Column, Table, means_missing
from perceptron_gui.errors import Progress
from perceptron_gui.grid import Grid
from perceptron_gui.i18n import _, ngettext

MOST_LISTED_CLASSES = 100
_TEXTS_AT_ONCE = 10_000


class ColumnType(StrEnum):
    NUMBER = "number"
    TEXT = "text"
    EMPTY = "empty"

    @property
    def caption(self) -> str:
        return {
            ColumnType.NUMBER: _("numbers"),
            ColumnType.TEXT: _("text"),
            ColumnType.EMPTY: _("empty"),
        }[self]


@dataclass(frozen=True)
class ColumnFacts:
    name: str
    type: ColumnType
    missing: int
    role: str | None  # "x", "y" or "class"


@dataclass(frozen=True, eq=False)
class Contents:
    rows: int
    columns: tuple[ColumnFacts, ...]
    classes: Classes
    selection: Selection

    def columns_grid(self) -> Grid:
        roles = {"x": "x⁽¹⁾", "y": "x⁽²⁾", "class": _("class"), None: ""}
        rows = tuple(
            (each.name, each.type.caption, f"{each.missing:,}", roles[each.role])
            for each in self.columns
        )
        note = ngettext("The table has {count:,} row.", "The table has {count:,} rows.", self.rows)
        header = (_("Column"), _("Type"), _("Missing"), _("Used as"))
        return Grid(_("Columns"), header, rows, note.format(count=self.rows))

    def classes_grid(self) -> Grid:
        names, counts, signs = self.classes.names, self.classes.counts, self._signs()
        weight = np.array(counts, np.int64)
        weight[list(self._named_classes())] += self.rows
        listed = np.sort(np.argsort(-weight, kind="stable")[:MOST_LISTED_CLASSES])
        rows = tuple(
            (names[i], f"{counts[i]:,}", notation.label(signs[i]) if signs[i] else "")
            for i in listed
        )
        note = ""
        if len(rows) < len(names):
            note = _("{listed} of {count:,} classes are listed: the chosen and the largest.")
            note = note.format(listed=len(rows), count=len(names))
        return Grid(_("Classes"), (_("Class"), _("Rows"), _("Used as")), rows, note)

    def classes_json(self) -> list[dict[str, Any]]:
        found = zip(self.classes.names, self.classes.counts, self._signs().tolist(), strict=True)
        return [{"name": name, "count": n, "label": sign or None} for name, n, sign in found]

    def _named_classes(self) -> dict[int, int]:
        """The label of each class that the selection names, by its index."""
        chosen = ((self.selection.negative, -1), (self.selection.positive, 1))
        found = ((self.classes.index(name), sign) for name, sign in chosen if name is not None)
        return {index: sign for index, sign in found if index is not None}

    def _signs(self) -> np.ndarray:
        """Each class's label, or 0 if it is left out."""
        others = (self.selection.positive is None) - (self.selection.negative is None)
        signs = np.full(len(self.classes.names), others)
        for index, sign in self._named_classes().items():
            signs[index] = sign
        return signs


def contents(table: Table, selection: Selection, progress: Progress) -> Contents:
    found = classes(table.columns[selection.label], selection.merge_labels)
    roles = dict(zip((*selection.features, selection.label), ("x", "y", "class"), strict=True))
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
