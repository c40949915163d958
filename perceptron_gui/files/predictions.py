"""Another table's rows as CSV, each with its score and class under a line."""

import math
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from perceptron_gui.data.features import Features
from perceptron_gui.data.preparation import Dataset
from perceptron_gui.data.table import Column, Table, format_number, listing, unique_names
from perceptron_gui.errors import Progress, no_progress
from perceptron_gui.files.atomic import atomic_write
from perceptron_gui.files.matching import TrueClasses, feature_columns
from perceptron_gui.files.spreadsheet import CSV_START, csv_text, defused, number_cell, safe_cell
from perceptron_gui.i18n import _
from perceptron_gui.learning.line import Line
from perceptron_gui.learning.points import Points
from perceptron_gui.learning.settings import LARGEST_VALUE
from perceptron_gui.notation import percent

_CHUNK_CELLS = 2**14


class PredictionCounts(NamedTuple):
    rows: int
    unscored: int  # rows that lack a usable number in a feature
    columns: tuple[str, ...]  # those taken as the features
    label: str | None = None  # the class column, if the table has it
    compared: int = 0  # scored rows of the two classes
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
    line: Line,
    progress: Progress = no_progress,
    truth: TrueClasses | None = None,
) -> PredictionCounts:
    """`table` is in the original units, and `line` in the dataset's scaled ones."""
    trained = dataset.selected.selection.columns(dataset.selected.table)
    features = Features(trained, feature_columns(table, trained))
    numeric = {
        each for each, like in zip(features.columns, trained, strict=True) if like.is_numeric
    }
    scorable = features.complete.copy()
    for column in numeric:
        scorable &= np.abs(column.numbers) <= LARGEST_VALUE
    negative, positive = map(safe_cell, dataset.selected.class_names)
    class_cells = {-1: negative, 0: "", 1: positive}
    names = unique_names([*table.column_names, _("score"), _("predicted class")])
    step, predicted = _CHUNK_CELLS // len(names), np.zeros(len(table), np.int8)
    with atomic_write(path) as file:
        file.write(CSV_START + csv_text([map(defused, names)]).encode(errors="replace"))
        for start in range(0, len(table), step):
            progress(start / len(table))
            stop = start + step
            usable = np.flatnonzero(scorable[start:stop])
            points = dataset.scaler.points(features.values(start + usable))
            scores = np.full(len(scorable[start:stop]), "", dtype=object)
            scores[usable], predicted[start + usable] = _scores(line, points), line.predict(points)
            y = predicted[start:stop].tolist()
            cells = [_cells(each, start, stop, each in numeric) for each in table.columns]
            rows = zip(*cells, scores, map(class_cells.__getitem__, y), strict=True)
            file.write(csv_text(rows).encode(errors="replace"))
    summary = PredictionCounts(
        len(table),
        int(np.sum(predicted == 0)),
        tuple(each.name for each in features.columns),
        unseen=features.unseen(np.flatnonzero(scorable)),
    )
    if truth is None:
        return summary
    agreement = predicted * np.array([-1, 1, 0])[truth.codes]
    return summary._replace(
        label=truth.column,
        compared=int(np.count_nonzero(agreement)),
        right=int(np.sum(agreement > 0)),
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


def _scores(line: Line, points: Points) -> list[str]:
    if not line.exact or points.irrational:
        return [number_cell(score, line.on_paper) for score in line.scores(points).tolist()]
    tops, bottom = line.typed_scores(points.typed)
    return [number_cell(Fraction(int(top), bottom)) for top in tops.tolist()]
