"""Another table's rows as CSV, each with its scores and its class under a classifier."""

import math
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from perceptron_gui.data.cells import format_number, format_numbers
from perceptron_gui.data.features import Features
from perceptron_gui.data.preparation import Dataset
from perceptron_gui.data.selection import NOT_CHOSEN
from perceptron_gui.data.table import Column, Table, listing, unique_names
from perceptron_gui.errors import Progress, no_progress
from perceptron_gui.files.atomic import atomic_write
from perceptron_gui.files.matching import TrueClasses, feature_columns
from perceptron_gui.files.spreadsheet import (
    CSV_START,
    csv_text,
    defused,
    number_cell,
    quotient_cells,
    safe_cell,
)
from perceptron_gui.i18n import _
from perceptron_gui.learning.classifiers.classifier import Classifier
from perceptron_gui.learning.classifiers.kernels import KernelSum
from perceptron_gui.learning.classifiers.votes import Votes
from perceptron_gui.learning.points import Floats, Points, codes_of
from perceptron_gui.learning.settings import LARGEST_VALUE
from perceptron_gui.notation import percent

_CHUNK_CELLS = 2**14
_FEW_TERMS = 100


class PredictionCounts(NamedTuple):
    rows: int
    unscored: int  # rows that lack a usable number in a feature
    columns: tuple[str, ...]  # those taken as the features
    label: str | None = None  # the class column, if the table has it
    compared: int = 0  # scored rows of the trained classes
    right: int = 0
    untrained: int = 0  # rows of other classes
    unseen: tuple[str, ...] = ()  # words that have no feature

    @property
    def accuracy(self) -> float | None:
        return self.right / self.compared if self.compared else None

    def facts(self) -> list[tuple[str, str]]:
        facts = [
            (_("Features"), listing(self.columns)),
            (_("Rows classified"), f"{self.rows - self.unscored:,}"),
        ]
        if self.unscored:
            facts.append((_("Rows that lack a usable number"), f"{self.unscored:,}"))
        if self.accuracy is not None:
            accuracy = _("{share} ({right:,} right of {count:,}, by the column “{column}”)").format(
                share=percent(self.accuracy),
                right=self.right,
                count=self.compared,
                column=self.label,
            )
            facts.append((_("Accuracy"), accuracy))
        if self.untrained:
            facts.append((_("Rows of classes not trained on"), f"{self.untrained:,}"))
        if self.unseen:
            facts.append(
                (_("Words not seen in training, taken as all zeros"), listing(self.unseen))
            )
        return facts

    def as_json(self) -> dict[str, Any]:
        values = self._asdict()
        if not self.unseen:
            del values["unseen"]
        return {"features": values.pop("columns"), **values, "accuracy": self.accuracy}


def export_predictions(
    path: str | Path,
    table: Table,
    dataset: Dataset,
    classifier: Classifier,
    progress: Progress = no_progress,
    truth: TrueClasses | None = None,
) -> PredictionCounts:
    """`table` is in the original units, and `classifier` in the dataset's scaled ones."""
    trained = dataset.selected.selection.columns(dataset.selected.table)
    features = Features(trained, feature_columns(table, trained))
    numeric = {
        each for each, like in zip(features.columns, trained, strict=True) if like.is_numeric
    }
    scorable = features.complete.copy()
    for column in numeric:
        scorable &= np.abs(column.numbers) <= LARGEST_VALUE
    class_names = dataset.selected.class_names
    class_cells = {NOT_CHOSEN: "", **dict(enumerate(map(safe_cell, class_names)))}
    titles = [_("votes") if isinstance(classifier, Votes) else _("score")]
    if len(class_names) > 2:
        titles = [f"{titles[0]} {name}" for name in class_names]
    names = unique_names([*table.column_names, *titles, _("predicted class")])
    step = max(1, _CHUNK_CELLS // len(names))
    predicted = np.full(len(table), NOT_CHOSEN, np.int8)
    with atomic_write(path) as file:
        file.write(CSV_START + csv_text([map(defused, names)]).encode(errors="replace"))
        for start in range(0, len(table), step):
            progress(start / len(table))
            stop = start + step
            usable = np.flatnonzero(scorable[start:stop])
            points = dataset.scaler.points(features.values(start + usable))
            scores = np.full((len(titles), len(scorable[start:stop])), "", dtype=object)
            if len(usable):
                floats = classifier.scores(points)
                scores[:, usable] = _scores(classifier, points, floats)
                predicted[start + usable] = codes_of(classifier.labels(floats), len(class_names))
            y = predicted[start:stop].tolist()
            cells = [_cells(each, start, stop, each in numeric) for each in table.columns]
            rows = zip(*cells, *scores, map(class_cells.__getitem__, y), strict=True)
            file.write(csv_text(rows).encode(errors="replace"))
    summary = PredictionCounts(
        len(table),
        int(np.sum(predicted == NOT_CHOSEN)),
        tuple(each.name for each in features.columns),
        unseen=features.unseen(np.flatnonzero(scorable)),
    )
    if truth is None:
        return summary
    compared = (predicted != NOT_CHOSEN) & (truth.codes != NOT_CHOSEN)
    return summary._replace(
        label=truth.column,
        compared=int(compared.sum()),
        right=int(np.sum(compared & (predicted == truth.codes))),
        untrained=truth.untrained,
    )


def _cells(column: Column, start: int, stop: int, is_feature: bool) -> list[str]:
    """Cells as typed, except that a feature's 0,5 or 1,200 shows the number that was scored."""
    cells = column.cells(start, stop)
    if column.codes is None:
        return cells
    written = {}
    for cell, number in dict(zip(cells, column.numbers[start:stop].tolist(), strict=True)).items():
        read = is_feature and not math.isnan(number) and not column.word_numbers
        written[cell] = format_number(number) if read else defused(cell)
    return [written[cell] for cell in cells]


def _scores(classifier: Classifier, points: Points, floats: Floats) -> list[list[str]]:
    """A row for each vector. A kernel's exact sums are slow when they are long."""
    slow = isinstance(classifier, KernelSum) and len(classifier.rows) > _FEW_TERMS
    if not classifier.exact or points.irrational or slow or isinstance(classifier, Votes):
        rows = np.atleast_2d(floats.T)
        if not classifier.on_paper:
            return [format_numbers(row + 0.0) for row in rows]
        return [[number_cell(score, rounded=True) for score in row] for row in rows.tolist()]
    tops, bottom = classifier.reckoned(points)
    return [quotient_cells(row, bottom) for row in tops]
