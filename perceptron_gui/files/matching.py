"""Which columns of another table hold the features and classes that a line was trained on."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from perceptron_gui.data.selection import NOT_CHOSEN, chosen_codes
from perceptron_gui.data.table import Column, Table, listing
from perceptron_gui.errors import InputError
from perceptron_gui.experiment import Experiment
from perceptron_gui.i18n import _

_SPACING = re.compile(r"[\s_.()]")


def feature_columns(table: Table, trained: Sequence[Column]) -> list[Column]:
    """By name; else just as many columns of numbers, in order, unless their names say otherwise."""
    features = [column.name for column in trained]
    named = [column for column in _named(table, features) if column is not None]
    if len(set(named)) == len(features):
        pairs = zip(named, trained, strict=True)
        wordy = [column for column, like in pairs if like.is_numeric and not column.has_numbers]
        if not wordy:
            return named
        if not _is_unnamed(wordy[0].name):
            message = _(
                "The column “{name}” of “{table}” does not hold numbers. "
                "Check the file's separator and decimal mark."
            )
            raise InputError(message.format(name=wordy[0].name, table=table.name))
    numeric = [column for column in table.columns if column.has_numbers]
    for found in (numeric, list(table.columns)):
        if len(found) == len(trained) and all(
            _may_stand_for(column, trained, position) for position, column in enumerate(found)
        ):
            return found
    message = _(
        "The line needs the columns {needed}, and “{table}” has: {columns}. "
        "Give the columns these names in the file's first row."
    )
    absent = [
        name for name, found in zip(features, _named(table, features), strict=True) if found is None
    ]
    needed = listing([f"“{name}”" for name in (len(features) > 2 and absent) or features])
    columns = listing(table.column_names)
    raise InputError(message.format(needed=needed, table=table.name, columns=columns))


def has_names(table: Table, features: Sequence[Column]) -> bool:
    return None not in _named(table, [feature.name for feature in features])


def with_words_of(features: Sequence[Column], table: Table) -> Table:
    """Words such as yes and no stand for the numbers that they did in training, or for none."""
    named = _named(table, [feature.name for feature in features])
    words = {column: each.word_numbers for column, each in zip(named, features, strict=True)}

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
    codes: NDArray[np.int8]  # as `chosen_codes` gives them
    untrained: int  # rows of other classes


def true_classes(table: Table, experiment: Experiment) -> TrueClasses | None:
    """If the table has the class column, with a class in it."""
    if (column := _class_column(table, experiment)) is None:
        return None
    selection = experiment.selection
    codes, labelled = chosen_codes(column, experiment.table.columns[selection.label], selection)
    untrained = int(np.count_nonzero(labelled & (codes == NOT_CHOSEN)))
    return TrueClasses(column.name, codes, untrained) if labelled.any() else None


def as_test_table(table: Table, experiment: Experiment) -> Table:
    """The columns that match the experiment's, under its names, so that any can be chosen later."""
    first, selection = experiment.table, experiment.selection
    if (label := _class_column(table, experiment)) is None:
        message = _(
            "Test rows need the class column “{name}”, and “{table}” has: {columns}. "
            "Give that column this name in the file's first row."
        )
        name, columns = first.columns[selection.label].name, listing(table.column_names)
        raise InputError(message.format(name=name, table=table.name, columns=columns))
    features = feature_columns(table, selection.columns(first))
    chosen = dict(zip((*selection.features, selection.label), (*features, label), strict=True))
    found = _named(table, first.column_names)
    matched = dict(enumerate(found)) | chosen
    kept = (
        replace(column, name=first.columns[index].name)
        for index, column in matched.items()
        if column is not None
    )
    return with_words_of(first.columns, replace(table, columns=tuple(kept)))


def _class_column(table: Table, experiment: Experiment) -> Column | None:
    """By name, or nameless in the same place."""
    selection, first = experiment.selection, experiment.table
    trained = first.columns[selection.label]
    (column,) = _named(table, [trained.name])
    if column is None and len(table.columns) == len(first.columns):
        in_place = table.columns[selection.label]
        column = in_place if _is_unnamed(in_place.name) or _is_unnamed(trained.name) else None
    return None if column in feature_columns(table, selection.columns(first)) else column


def _key(name: str) -> str:
    """Equal for “sepal length”, “Sepal.Length” and “sepal_length”, and for “x⁽¹⁾” and “x1”."""
    # The reader calls a nameless column “Column 3”, in the language of the moment.
    for stem in ("Column {number}", _("Column {number}")):
        if found := re.fullmatch(stem.format(number=r"(\d+)"), name):
            return f"\n{found[1]}"
    return _SPACING.sub("", unicodedata.normalize("NFKC", name).casefold())


def _is_unnamed(name: str) -> bool:
    return _key(name).startswith("\n")


def _named(table: Table, names: Sequence[str]) -> list[Column | None]:
    """An example's columns may have been translated, while the other file's are in English."""
    exact = {column.name: column for column in table.columns}
    alike: dict[str, Column | None] = {}
    for column in table.columns:
        for key in {_key(column.name), _key(_(column.name))}:
            alike[key] = None if key in alike else column
    return [exact.get(name, alike.get(_key(name))) for name in names]


def _may_stand_for(column: Column, trained: Sequence[Column], position: int) -> bool:
    name, feature = column.name, trained[position].name
    if trained[position].is_numeric and not column.has_numbers:
        return False
    if _is_unnamed(name) or _is_unnamed(feature) or _key(name) == _key(feature):
        return True
    if any(_key(name) == _key(other.name) for other in trained):
        return False
    # Names such as x, x0 and 1 say only “the first”.
    numbers = (position, position + 1)
    placeholders = {"xyz"[position : position + 1], *map(str, numbers), *(f"x{n}" for n in numbers)}
    return bool({_key(name), _key(feature)} & placeholders)
