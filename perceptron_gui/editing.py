"""Edits on the canvas and in the table, as changes to an Experiment."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from perceptron_gui.data.cells import ascii_form, parse_number
from perceptron_gui.data.generator import LABELS
from perceptron_gui.data.labels import classes
from perceptron_gui.data.limits import check_table_size
from perceptron_gui.data.suggestion import suggest_classes
from perceptron_gui.data.table import Column, Table, unique_names
from perceptron_gui.errors import InputError
from perceptron_gui.experiment import Experiment
from perceptron_gui.i18n import _
from perceptron_gui.learning.points import Floats
from perceptron_gui.learning.settings import MAX_CLASSES
from perceptron_gui.notation import superscript

# Finding the classes of more rows would hold up typing, and such a table has its two already.
_MOST_ROWS_TO_RECLASS = 100_000
_SIGNS = {"-": -1.0, "+": 1.0}


def why_not_placeable(experiment: Experiment) -> str:
    """Why a place on the canvas is not a whole point. Blank if it is one."""
    columns = experiment.selection.columns(experiment.table)
    if worded := next((column for column in columns if not column.is_numeric), None):
        message = _(
            "The column “{name}” holds words, which a place on the canvas does not give. "
            "Type the point in the Table tab."
        )
        return message.format(name=worded.name)
    if len(columns) > 2:
        message = _(
            "A place on the canvas gives two numbers, and a point here has {count:,}. "
            "Type the point in the Table tab, or choose two features."
        )
        return message.format(count=len(columns))
    return ""


def with_point(experiment: Experiment, point: Floats, y: int) -> Experiment:
    cells = _feature_cells(experiment, point) | _label_cell(experiment, y)
    return experiment.with_data(table=experiment.table.with_row(cells))


def with_point_moved(experiment: Experiment, row: int, point: Floats) -> Experiment:
    return experiment.with_data(
        table=experiment.table.with_cells(row, _feature_cells(experiment, point))
    )


def with_point_labelled(experiment: Experiment, row: int, y: int) -> Experiment:
    table = experiment.table.with_cells(row, _label_cell(experiment, y))
    changed = experiment.with_data(table=table)
    return _with_classes(changed, ()) if changed.classes > 2 else changed


def without_point(experiment: Experiment, row: int) -> Experiment:
    return _with_classes(experiment.with_data(table=experiment.table.without_row(row)), ())


def with_cells(
    experiment: Experiment, rows: Sequence[int], cells: Mapping[int, Sequence[str]]
) -> Experiment:
    """Text typed into these ascending rows of some columns. They may run on past the end."""
    table, label = experiment.table, experiment.selection.label
    typed = {index: [text.strip() for text in texts] for index, texts in cells.items()}
    if label in typed:
        spellings = {text: _class_spelling(experiment, text) for text in set(typed[label])}
        typed[label] = [spellings[text] for text in typed[label]]
    count = len(rows)
    while count and rows[count - 1] >= len(table):
        if any(texts[count - 1] for texts in typed.values()):
            break
        count -= 1  # blank cells make no row
    if not count:
        return experiment

    added = max(rows[count - 1] + 1 - len(table), 0)
    check_table_size(rows=len(table) + added)
    columns = [
        each.spliced(len(each), len(each), [None] * added) if added and at not in typed else each
        for at, each in enumerate(table.columns)
    ]
    gaps = (np.flatnonzero(np.diff(rows[:count]) > 1) + 1).tolist()
    for start, stop in pairwise([0, *gaps, count]):
        top, bottom = rows[start], rows[stop - 1] + 1
        for index, texts in typed.items():
            if columns[index].cells(top, bottom) != texts[start:stop]:
                columns[index] = columns[index].spliced(top, bottom, texts[start:stop])
    if tuple(columns) == table.columns:
        return experiment
    table = replace(table, columns=tuple(columns), lines=np.pad(table.lines, (0, added)))
    changed = experiment.with_data(table=table)
    return _with_classes(changed, typed[label]) if label in typed else changed


def with_columns(experiment: Experiment, count: int) -> Experiment:
    """With blank columns added, if the table has fewer than `count`."""
    table, have = experiment.table, len(experiment.table.columns)
    if count <= have:
        return experiment
    check_table_size(columns=count, size=8 * len(table) * (count - have))
    names = unique_names([*table.column_names, *[""] * (count - have)])[have:]
    added = (Column.from_numbers(name, np.full(len(table), np.nan)) for name in names)
    return experiment.with_data(table=replace(table, columns=(*table.columns, *added)))


def with_feature(experiment: Experiment) -> Experiment:
    """With a blank column as one more feature, placed after the others."""
    table, chosen = experiment.table, experiment.selection
    check_table_size(columns=len(table.columns) + 1)
    name = unique_names([*table.column_names, superscript("x", len(chosen.features) + 1)])[-1]
    place, added = max(chosen.features) + 1, Column.from_numbers(name, np.full(len(table), np.nan))
    label = chosen.label + (chosen.label >= place)
    return experiment.with_data(
        table=replace(table, columns=(*table.columns[:place], added, *table.columns[place:])),
        selection=replace(chosen, features=(*chosen.features, place), label=label),
    )


def _class_spelling(experiment: Experiment, text: str) -> str:
    """A typed -1, or a bare minus, is the class −1 and not one more spelling of it."""
    chosen = experiment.selection
    names = {_class_number(name): name for name in chosen.classes if name}
    number = _class_number(text) if set(names) == {-1, 1} else parse_number(text)
    if number is None or number not in names:
        return text
    # The first 1 on a blank canvas stays as it is: the other class may turn out to be 2.
    name = names[number]
    in_use = name in experiment.table.columns[chosen.label].texts
    return name if _is_signed(text) or (in_use and _is_signed(name)) else text


def _is_signed(text: str) -> bool:
    return ascii_form(text)[0] in _SIGNS


def _class_number(text: str) -> float | None:
    return _SIGNS.get(ascii_form(text)) or parse_number(text)


def _with_classes(experiment: Experiment, typed: Sequence[str]) -> Experiment:
    """A chosen class that has no rows gives way to a label that has some."""
    table, chosen = experiment.table, experiment.selection
    if None in chosen.classes or len(table) > _MOST_ROWS_TO_RECLASS:
        return experiment
    found = classes(table.columns[chosen.label], chosen.merge_labels)

    def present(*labels: str) -> list[str]:
        places = dict.fromkeys(map(found.index, dict.fromkeys(labels)))
        return [found.names[place] for place in places if place is not None]

    if chosen.more:
        had = present(*map(str, chosen.classes))
        names = present(*had, *typed)
        # A new label joins only where no other class of the column is left out on purpose.
        names = names if len(names) == len(found.names) <= MAX_CLASSES else had
        if len(names) < 2:
            return experiment
        return experiment.with_selection(negative=names[0], positive=names[1], more=(*names[2:],))
    pair = [str(chosen.negative), str(chosen.positive)]
    names = present(*pair, *typed, *(found.names if len(found.names) <= 2 else ()))[:2]
    if names == present(*pair):
        pair = [next(iter(present(name)), name) for name in pair]
    elif len(names) == 2:
        pair = _in_natural_order(*names)
    else:  # the blank canvas's −1 or +1 holds the other place
        negative = _class_number(names[0]) != 1 and _in_natural_order(*names, LABELS[1])[0] in names
        pair = [names[0], LABELS[1]] if negative else [LABELS[0], names[0]]
    return experiment.with_selection(negative=pair[0], positive=pair[1])


def _in_natural_order(*names: str) -> list[str]:
    """The negative class and the positive, as if a file had held them."""
    pair = suggest_classes(Table.from_rows("", [""], [[name] for name in names]), 0, merge=False)
    return [str(name) for name in pair]


def _feature_cells(experiment: Experiment, point: Floats) -> dict[int, str | float | None]:
    if reason := why_not_placeable(experiment):
        raise InputError(reason)
    return dict(zip(experiment.selection.features, map(float, point), strict=True))


def _label_cell(experiment: Experiment, y: int) -> dict[int, str | float | None]:
    chosen = experiment.selection
    if (name := chosen.classes[max(y, 0)]) is None:  # "all others": any class not chosen will do
        names = classes(experiment.table.columns[chosen.label], chosen.merge_labels).names
        name = next((each for each in names if each not in chosen.classes), _("other"))
    return {chosen.label: name}
