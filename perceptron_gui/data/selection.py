"""Some features and classes of a table, as points and labels."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from perceptron_gui.data.features import Features, check_features, feature_names
from perceptron_gui.data.labels import NO_LABEL, Classes, classes
from perceptron_gui.data.table import Column, Table, listing
from perceptron_gui.errors import InputError
from perceptron_gui.i18n import _
from perceptron_gui.learning.decimals import Decimals
from perceptron_gui.learning.points import Labels, codes_of, labels_of
from perceptron_gui.learning.settings import MAX_CLASSES

NOT_CHOSEN = -1


@dataclass(frozen=True)
class Selection:
    features: tuple[int, ...]  # columns; one of words gives the model a feature for each word
    label: int
    negative: str | None  # None means all other classes
    positive: str | None
    merge_labels: bool = True
    more: tuple[str, ...] = ()  # a third class and any beyond it

    @property
    def classes(self) -> tuple[str | None, ...]:
        return self.negative, self.positive, *self.more

    def columns(self, table: Table) -> list[Column]:
        return [table.columns[index] for index in self.features]


@dataclass(frozen=True, eq=False)
class Selected:
    table: Table
    selection: Selection
    typed: Decimals
    y: Labels  # as in a Problem
    rows: NDArray[np.intp]  # the table row of each point
    counts: tuple[int, ...]  # of each class; with two, the negative one is first
    feature_names: tuple[str, ...]
    class_names: tuple[str, ...]
    skipped: NDArray[np.intp]  # table rows that lack a chosen value; not those of other classes
    unseen: tuple[str, ...]  # in a second file, the words that have no feature

    @property
    def x(self) -> NDArray[np.float64]:
        return self.typed.floats

    @property
    def classes(self) -> int:
        return len(self.class_names)

    @property
    def codes(self) -> Labels:
        return codes_of(self.y, self.classes)

    @property
    def trainable(self) -> bool:
        """Every class has rows, or only “all others” has none."""
        return not self._lacking

    def require_every_class(self) -> None:
        if self._lacking:
            message = _(
                "The class “{name}” has no usable rows, and training needs both classes. "
                "Choose other classes or features, or add a point."
            )
            if self.classes > 2:
                message = _("The class “{name}” has no usable rows. Leave it out, or add a point.")
            raise InputError(message.format(name=self._lacking[0]))

    @property
    def _lacking(self) -> list[str]:
        sides = zip(self.class_names, self.selection.classes, self.counts, strict=True)
        return [shown for shown, name, count in sides if name is not None and not count]


def select(table: Table, selection: Selection) -> Selected:
    """The chosen points. A class with no rows is allowed, so that a canvas can start blank."""
    _check_columns(table, selection)
    _check_classes(classes(table.columns[selection.label], selection.merge_labels), selection)
    return _select(table, selection, table, selection)


def select_alike(other: Table, like: Selected) -> Selected:
    """The points of a second table, whose columns are named as in the first."""
    table, selection = like.table, like.selection
    places = {name: index for index, name in enumerate(other.column_names)}
    needed = [table.columns[index].name for index in (*selection.features, selection.label)]
    if lacking := [f"“{name}”" for name in needed if name not in places]:
        message = _("The test file “{name}” lacks {columns}. Choose other columns or test rows.")
        raise InputError(message.format(name=other.name, columns=listing(lacking)))
    *features, label = (places[name] for name in needed)
    return _select(table, selection, other, replace(selection, features=(*features,), label=label))


def chosen_codes(
    column: Column, trained: Column, selection: Selection
) -> tuple[Labels, NDArray[np.bool_]]:
    """Each row's place in `selection.classes`, or NOT_CHOSEN, and whether it has a class at all."""
    known, found = (classes(each, selection.merge_labels) for each in (trained, column))
    codes, chosen = known.codes if found is known else known.codes_of(found), selection.classes
    # The last two entries are those that UNKNOWN and NO_LABEL index.
    places = np.full(len(known.names) + 2, chosen.index(None) if None in chosen else NOT_CHOSEN)
    places[NO_LABEL] = NOT_CHOSEN
    for place, name in enumerate(chosen):
        if name is not None and (index := known.index(name)) is not None:
            places[index] = place
    return places.astype(np.int8)[codes], codes != NO_LABEL


def _select(first: Table, as_first: Selection, table: Table, selection: Selection) -> Selected:
    """The points of `table`, with the words and classes of the `first` table."""
    features = Features(as_first.columns(first), selection.columns(table))
    trained = first.columns[as_first.label]
    found = classes(trained, selection.merge_labels)
    codes, labelled = chosen_codes(table.columns[selection.label], trained, selection)
    chosen, count = codes != NOT_CHOSEN, len(selection.classes)
    rows = np.flatnonzero(chosen & features.complete)
    return Selected(
        table=table,
        selection=selection,
        typed=features.values(rows),
        y=labels_of(codes[rows], count),
        rows=rows,
        counts=tuple(np.bincount(codes[rows], minlength=count).tolist()),
        feature_names=feature_names(features.trained),
        class_names=tuple(_name_of(found, name) for name in selection.classes),
        skipped=np.flatnonzero((chosen & ~features.complete) | ~labelled),
        unseen=features.unseen(rows),
    )


def skip_reason(table: Table, selection: Selection, row: int) -> str:
    """Why one of the skipped rows was skipped."""
    line = int(table.lines[row])
    place = _("Line {number}").format(number=line)
    if not line:
        place = _("Row {number}").format(number=row + 1)
    elif not any(column.cell(row) for column in table.columns):
        return _("{place}: its cells do not fit the table's columns.").format(place=place)

    feature = next((each for each in selection.columns(table) if _lacks(each, row)), None)
    column = table.columns[selection.label] if feature is None else feature
    if not column.cell(row):
        message = _("{place}: column “{column}” is empty.")
    elif feature is None:
        message = _("{place}: “{cell}” in column “{column}” marks a missing class.")
    elif not feature.is_numeric:
        message = _("{place}: “{cell}” in column “{column}” marks a missing value.")
    else:
        message = _("{place}: “{cell}” in column “{column}” is not a number.")
    return message.format(place=place, column=column.name, cell=column.cell(row).strip())


def _lacks(column: Column, row: int) -> bool:
    if column.is_numeric:
        return bool(np.isnan(column.numbers[row]))
    return bool(classes(column).codes[row] == NO_LABEL)


def _check_columns(table: Table, selection: Selection) -> None:
    if not selection.features:
        raise InputError(_("No feature is chosen. Choose at least one column."))
    for index, uses in Counter(selection.features).items():
        if uses > 1:
            message = _("The column “{name}” is chosen twice. Choose different columns.")
        elif index == selection.label:
            message = _("“{name}” is the class column, so it cannot be a feature. Choose another.")
        else:
            continue
        raise InputError(message.format(name=table.columns[index].name))
    check_features(selection.columns(table))


def _check_classes(found: Classes, selection: Selection) -> None:
    if reason := too_many_classes(len(chosen := selection.classes)):
        raise InputError(reason)
    alike = [None if name is None else found.likeness(name) for name in chosen]
    for place, name in enumerate(chosen):
        if alike[place] in alike[:place]:
            message = _("Both classes are “{name}”. Choose two different classes.")
            if selection.more:
                message = _("The class “{name}” is chosen twice. Choose different classes.")
            raise InputError(message.format(name=_name_of(found, name)))


def _name_of(found: Classes, name: str | None) -> str:
    if name is None:
        return _("all others")
    index = found.index(name)
    return name if index is None else found.names[index]


def too_many_classes(classes: int) -> str:
    message = _("There are {count:,} classes, and the limit is {limit}. Choose fewer.")
    return message.format(count=classes, limit=MAX_CLASSES) if classes > MAX_CLASSES else ""
