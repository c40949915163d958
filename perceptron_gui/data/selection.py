"""Two features and two classes of a table, as points and ±1 labels."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from perceptron_gui.data.exact_values import decimals_of
from perceptron_gui.data.labels import NO_LABEL, Classes, classes
from perceptron_gui.data.table import Table, listing
from perceptron_gui.errors import InputError
from perceptron_gui.i18n import _
from perceptron_gui.learning.decimals import Decimals


@dataclass(frozen=True)
class Selection:
    features: tuple[int, int]
    label: int
    negative: str | None  # None means all other classes
    positive: str | None
    merge_labels: bool = True


@dataclass(frozen=True, eq=False)
class Selected:
    typed: Decimals
    y: NDArray[np.int8]
    rows: NDArray[np.intp]  # the table row of each point
    counts: tuple[int, int]  # negative, positive
    feature_names: tuple[str, str]
    class_names: tuple[str, str]
    skipped: NDArray[np.intp]  # table rows that lack a chosen value; not those of other classes

    @property
    def x(self) -> NDArray[np.float64]:
        return self.typed.floats

    def require_both_classes(self) -> None:
        for name, count in zip(self.class_names, self.counts, strict=True):
            if not count:
                message = _(
                    "The class “{name}” has no usable rows, and training needs both classes. "
                    "Choose other classes or features, or add a point."
                )
                raise InputError(message.format(name=name))


def select(table: Table, selection: Selection) -> Selected:
    """The chosen points. A class with no rows is allowed, so that a canvas can start blank."""
    _check_columns(table, selection)
    first, second = (table.columns[index] for index in selection.features)
    found = classes(table.columns[selection.label], selection.merge_labels)
    _check_classes(found, selection)

    labelled = found.codes != NO_LABEL
    negative = _rows_of(found, selection.negative)
    positive = _rows_of(found, selection.positive)
    if selection.negative is None:
        negative = labelled & ~positive
    if selection.positive is None:
        positive = labelled & ~negative
    chosen = negative | positive
    complete = ~(np.isnan(first.numbers) | np.isnan(second.numbers))
    rows = np.flatnonzero(chosen & complete)
    positives = int(positive[rows].sum())
    return Selected(
        typed=decimals_of((first, second), rows),
        y=np.where(positive[rows], np.int8(1), np.int8(-1)),
        rows=rows,
        counts=(len(rows) - positives, positives),
        feature_names=(first.name, second.name),
        class_names=(_name_of(found, selection.negative), _name_of(found, selection.positive)),
        skipped=np.flatnonzero((chosen & ~complete) | ~labelled),
    )


def skip_reason(table: Table, selection: Selection, row: int) -> str:
    """Why one of the skipped rows was skipped."""
    line = int(table.lines[row])
    place = _("Line {number}").format(number=line)
    if not line:
        place = _("Row {number}").format(number=row + 1)
    elif not any(column.cell(row) for column in table.columns):
        return _("{place}: its cells do not fit the table's columns.").format(place=place)

    features = (table.columns[index] for index in selection.features)
    feature = next((column for column in features if np.isnan(column.numbers[row])), None)
    column = table.columns[selection.label] if feature is None else feature
    if not column.cell(row):
        message = _("{place}: column “{column}” is empty.")
    elif feature is None:
        message = _("{place}: “{cell}” in column “{column}” marks a missing class.")
    else:
        message = _("{place}: “{cell}” in column “{column}” is not a number.")
    return message.format(place=place, column=column.name, cell=column.cell(row).strip())


def _check_columns(table: Table, selection: Selection) -> None:
    for index in selection.features:
        column = table.columns[index]
        if selection.features.count(index) > 1:
            message = _("Both features are the column “{name}”. Choose two different columns.")
        elif index == selection.label:
            message = _("“{name}” is the class column, so it cannot be a feature. Choose another.")
        elif not column.is_numeric:
            message = _(
                "The column “{name}” holds text ({cells}), so it cannot be a feature. "
                "Choose a column of numbers."
            )
        else:
            continue
        examples = list(dict.fromkeys(filter(None, column.cells(0, 100))))[:3]
        raise InputError(message.format(name=column.name, cells=listing(examples)))


def _check_classes(found: Classes, selection: Selection) -> None:
    negative, positive = selection.negative, selection.positive
    if negative == positive or (
        negative is not None
        and positive is not None
        and found.likeness(negative) == found.likeness(positive)
    ):
        message = _("Both classes are “{name}”. Choose two different classes.")
        raise InputError(message.format(name=_name_of(found, negative)))


def _rows_of(found: Classes, name: str | None) -> NDArray[np.bool_]:
    index = None if name is None else found.index(name)
    return np.zeros(len(found.codes), dtype=bool) if index is None else found.codes == index


def _name_of(found: Classes, name: str | None) -> str:
    if name is None:
        return _("all others")
    index = found.index(name)
    return name if index is None else found.names[index]
