"""Which columns of another table hold the features and classes that a line was trained on."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from perceptron_gui.data.labels import classes
from perceptron_gui.data.table import Column, Table, listing, means_missing
from perceptron_gui.errors import InputError
from perceptron_gui.experiment import Experiment
from perceptron_gui.i18n import _

# Names that say only “the first” or “the second”.
_PLACEHOLDERS = ({"x", "x0", "x1", "0", "1"}, {"y", "x1", "x2", "1", "2"})
_SPACING = re.compile(r"[\s_.()]")


def feature_columns(table: Table, features: Sequence[str]) -> list[Column]:
    """By name; else the only two columns of numbers, in order, unless their names say otherwise."""
    numeric = [column for column in table.columns if column.has_numbers]
    named = [column for feature in features if (column := _named(table, feature)) is not None]
    if len(set(named)) == len(features):
        wordy = [column for column in named if column not in numeric]
        if not wordy:
            return named
        if not _is_unnamed(wordy[0].name):
            message = _(
                "The column “{name}” of “{table}” does not hold numbers. "
                "Check the file's separator and decimal mark."
            )
            raise InputError(message.format(name=wordy[0].name, table=table.name))
    if len(numeric) == len(features) and all(
        _may_stand_for(column.name, features, position) for position, column in enumerate(numeric)
    ):
        return numeric
    message = _(
        "The line needs the columns “{first}” and “{second}”, and “{table}” has: {columns}. "
        "Give those two columns these names in the file's first row."
    )
    first, second = features
    columns = listing(table.column_names)
    raise InputError(message.format(first=first, second=second, table=table.name, columns=columns))


def has_names(table: Table, features: Sequence[Column]) -> bool:
    return all(_named(table, feature.name) is not None for feature in features)


def with_words_of(features: Sequence[Column], table: Table) -> Table:
    """Words such as yes and no stand for the numbers that they did in training, or for none."""
    words = {_named(table, feature.name): feature.word_numbers for feature in features}

    def numbered(column: Column) -> Column:
        known = words.get(column, {})
        if not (known or column.is_words):
            return column
        if column not in words:  # it may stand for a feature under another name
            known = {word: n for feature in features for word, n in feature.word_numbers.items()}
        return column.with_word_numbers(known)

    return replace(table, columns=tuple(map(numbered, table.columns)))


@dataclass(frozen=True, eq=False)
class TrueClasses:
    column: str
    y: NDArray[np.int8]  # 0 where the row has neither class
    untrained: int  # rows of other classes


def true_classes(table: Table, experiment: Experiment) -> TrueClasses | None:
    """If the table has the class column: by name, or nameless in the same place."""
    selection, first = experiment.selection, experiment.table
    trained = first.columns[selection.label]
    column = _named(table, trained.name)
    if column is None and len(table.columns) == len(first.columns):
        in_place = table.columns[selection.label]
        column = in_place if _is_unnamed(in_place.name) or _is_unnamed(trained.name) else None
    names = [first.columns[index].name for index in selection.features]
    if column is None or column in feature_columns(table, names):
        return None
    known, found = (classes(each, selection.merge_labels) for each in (trained, column))
    pair = {selection.negative: -1, selection.positive: 1}
    sides = {known.likeness(name): y for name, y in pair.items() if name is not None}
    # A column of blanks and question marks has no class, however few others there are.
    labels = [not means_missing(name) or known.index(name) is not None for name in found.names]
    y = [sides.get(known.likeness(name), pair.get(None, 0)) for name in found.names]
    labelled = np.array([*labels, False])[found.codes]
    y_of_row = np.array([*y, 0], np.int8)[found.codes] * labelled
    untrained = int(np.count_nonzero(labelled & (y_of_row == 0)))
    return TrueClasses(column.name, y_of_row, untrained) if labelled.any() else None


def _key(name: str) -> str:
    """Equal for “sepal length”, “Sepal.Length” and “sepal_length”, and for “x⁽¹⁾” and “x1”."""
    # The reader calls a nameless column “Column 3”, in the language of the moment.
    for stem in ("Column {number}", _("Column {number}")):
        if found := re.fullmatch(stem.format(number=r"(\d+)"), name):
            return f"\n{found[1]}"
    return _SPACING.sub("", unicodedata.normalize("NFKC", name).casefold())


def _is_unnamed(name: str) -> bool:
    return _key(name).startswith("\n")


def _named(table: Table, feature: str) -> Column | None:
    """An example's columns may have been translated, while the other file's are in English."""
    key = _key(feature)
    found = [column for column in table.columns if column.name == feature] or [
        column for column in table.columns if key in (_key(column.name), _key(_(column.name)))
    ]
    return found[0] if len(found) == 1 else None


def _may_stand_for(name: str, features: Sequence[str], position: int) -> bool:
    feature, other = features[position], features[1 - position]
    if _is_unnamed(name) or _is_unnamed(feature) or _key(name) == _key(feature):
        return True
    if _key(name) == _key(other):
        return False
    return bool({_key(name), _key(feature)} & _PLACEHOLDERS[position])
