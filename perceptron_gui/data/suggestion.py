"""Good first choices of class column, classes and features."""

import re
from collections.abc import Iterable, Iterator, Sequence
from weakref import WeakKeyDictionary

import numpy as np

from perceptron_gui.data import labels
from perceptron_gui.data.cells import casefolded, means_missing
from perceptron_gui.data.class_column import (
    FIRST_FEATURES,
    names_a_class_column,
    rank_labels,
    transpose_hint,
    varies,
)
from perceptron_gui.data.features import Features, refusal
from perceptron_gui.data.ids import is_evident_id, is_id_column, name_words
from perceptron_gui.data.selection import Selection
from perceptron_gui.data.table import Table, listing
from perceptron_gui.data.words import polarity
from perceptron_gui.errors import InputError
from perceptron_gui.i18n import _

_CLOSE_SCORES = 1.0
_DATE_NAME = re.compile(r"\bdate\b|日期")

_known: WeakKeyDictionary[Table, dict[int, bool]] = WeakKeyDictionary()


def suggest(
    table: Table,
    *,
    features: Sequence[int] | None = None,
    label: int | None = None,
    classes: Sequence[str | None] | None = None,
    merge: bool = True,
    lone_class: bool = False,
) -> Selection:
    """A Selection with whatever is not given filled in. Given classes must exist.

    With `lone_class`, a class column that has only one class sets it against all others.
    """
    numeric = numeric_columns(table)
    if features is None:
        _require_features(numeric)
    if label is None:
        label = rank_labels(table, numeric, features or (), classes or ())[0][0]
    if features is None:
        numeric = [index for index in numeric if index != label]
        _require_features(numeric)
    found = labels.classes(table.columns[label], merge)
    if classes is None and lone_class and len(found.names) == 1:
        (name,) = found.names
        is_negative = polarity(casefolded(name)) < 0 or labels.loosely(name) in (-1, 0)
        classes = (name, None) if is_negative else (None, name)
    if classes is None:
        classes = suggest_classes(table, label, merge)
    places = [None if name is None else found.find(name) for name in classes]
    if features is None:
        members = [found.codes == place for place in places if place is not None]
        measured = (index for index in numeric if not is_evident_id(table, index))
        features = _soundest(table, measured, members) or _soundest(table, numeric, members)
    negative, positive, *more = (None if place is None else found.names[place] for place in places)
    return Selection(tuple(features), label, negative, positive, merge, tuple(filter(None, more)))


def choosable_features(table: Table, selection: Selection) -> tuple[int, ...]:
    """The chosen columns, and all others but the class, ids, blank ones and free text."""
    return tuple(sorted({*_candidates(table), *selection.features} - {selection.label}))


def usable_features(table: Table, selection: Selection) -> tuple[int, ...]:
    """Those, less columns of words whose gaps would lose rows, unless all of them would."""
    costly, choosable = _candidates(table), choosable_features(table, selection)
    if all(costly.get(index) for index in choosable):
        return choosable
    return tuple(i for i in choosable if i in selection.features or not costly[i])


def left_out_note(table: Table, features: Sequence[int], label: int) -> str:
    """Blank unless these features are all but some columns of words with gaps."""
    costly = _candidates(table)
    rest = sorted(costly.keys() - {label, *features})
    if not rest or not all(costly[index] for index in rest):
        return ""
    note = _("Not used, since rows with no word there would be skipped: {columns}.")
    return note.format(columns=listing([table.columns[index].name for index in rest]))


def _candidates(table: Table) -> dict[int, bool]:
    """Each column that could be a feature, and whether its missing words would lose rows."""
    if table not in _known:
        columns = {
            index: column
            for index, column in enumerate(table.columns)
            if (column.has_numbers if column.is_numeric else not refusal(column))
            and not is_evident_id(table, index)
        }
        worded = {i for i, each in columns.items() if each.word_numbers or not each.is_numeric}
        numbers = [each for i, each in columns.items() if i not in worded]
        kept = Features(numbers, numbers).complete if worded and numbers else True
        _known[table] = {
            i: i in worded and bool((kept & ~Features([each], [each]).complete).any())
            for i, each in columns.items()
        }
    return _known[table]


def choice_notes(
    table: Table, features: Sequence[int] = (), label: int | None = None
) -> Iterator[str]:
    """What a user should know of the columns that are given, and of first choices for the rest."""
    yield from transpose_hint(table)
    others: list[tuple[int, float]] = []
    if label is None:
        try:
            (label, best), *others = rank_labels(table, numeric_columns(table), features, ())
        except InputError:
            return
    if others and best - others[0][1] < _CLOSE_SCORES:
        note = _(
            "“{first}” looks most like the class column, but “{second}” comes close. "
            "Check which is meant."
        )
        yield note.format(first=table.columns[label].name, second=table.columns[others[0][0]].name)
    if len(names := labels.classes(table.columns[label]).names) == 1:
        note = _("Every row is of the class “{name}”, so the other class has no points.")
        yield note.format(name=names[0])
    if features and (note := left_out_note(table, features, label)):
        yield note
    worded = [
        column
        for index in features or range(len(table.columns))
        if index != label
        and len((column := table.columns[index]).word_numbers) > 1
        and (features or not _candidates(table).get(index))
    ]
    if keys := [f"{column.name} ({column.word_key})" for column in worded]:
        yield _("As features, words count as numbers: {columns}.").format(columns=listing(keys))


def suggest_classes(table: Table, label: int, merge: bool = True) -> tuple[str, str | None]:
    """The negative and the positive class: the first two that are not stray cells."""
    column = table.columns[label]
    found = labels.classes(column, merge)
    if len(found.names) < 2:
        if found.names:
            message = _(
                "The column “{column}” has only the class “{name}”, and a perceptron needs two. "
                "Choose another class column, or add rows of a second class."
            )
        else:
            message = _("The column “{column}” is empty. Choose another class column.")
        raise InputError(message.format(column=column.name, name=listing(found.names)))

    counts = np.bincount(found.codes + 1)[1:]
    runner_up = np.partition(counts, -2)[-2]
    stray = (counts * 10 <= runner_up) | ((counts == 1) & (runner_up > 2))
    common = [found.names[index] for index in np.flatnonzero(~stray)[:100]]
    first, second = sorted(common, key=means_missing)[:2]
    return (
        (second, first)
        if polarity(casefolded(first)) > polarity(casefolded(second))
        else (first, second)
    )


def numeric_columns(table: Table) -> list[int]:
    return [index for index, column in enumerate(table.columns) if column.has_numbers]


def _require_features(numeric: Sequence[int]) -> None:
    if not numeric:
        message = _(
            "No column has numbers to use as a feature. The table needs a column of numbers "
            "and a class column; check the separator and the decimal mark."
        )
        raise InputError(message)


def _soundest(table: Table, columns: Iterable[int], members: Sequence[np.ndarray]) -> list[int]:
    best: list[tuple[int, int]] = []
    for index in columns:
        best = sorted([*best, (_feature_flaw(table, index, members), index)])[:FIRST_FEATURES]
        if len(best) == FIRST_FEATURES and not best[-1][0]:
            break  # no later column can be better
    return sorted(index for flaw, index in best)


def _feature_flaw(table: Table, index: int, members: Sequence[np.ndarray]) -> int:
    """0 for a sound feature, and more the less use it is. `members` are the rows of each class."""
    column = table.columns[index]
    gaps = np.isnan(column.numbers)
    lacking = max((gaps[rows].mean() for rows in members), default=0) if gaps.any() else 0
    if lacking == 1:
        return 5
    if is_id_column(table, index):
        return 4
    if not varies(column):
        return 3
    if max(lacking, gaps.mean()) > 0.5 or names_a_class_column(column.name):
        return 2
    return int(column.is_words or _DATE_NAME.search(name_words(column.name)) is not None)
