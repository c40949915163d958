"""Another table's rows as CSV, each with its score and class under a line."""

from decimal import MAX_PREC, Context, Decimal
from pathlib import Path
from typing import NamedTuple

import numpy as np

from perceptron_gui.data.preparation import Dataset
from perceptron_gui.data.scaling import Scaler, Scaling
from perceptron_gui.data.table import Column, Table, format_number, parse_number, unique_names
from perceptron_gui.errors import Progress, no_progress
from perceptron_gui.files.atomic import atomic_write
from perceptron_gui.files.matching import feature_columns
from perceptron_gui.files.spreadsheet import CSV_START, csv_text, number_cell, safe_cell
from perceptron_gui.i18n import _
from perceptron_gui.learning.line import ROUNDING, Line
from perceptron_gui.learning.problem import Floats
from perceptron_gui.learning.settings import LARGEST_VALUE
from perceptron_gui.notation import plain

_CHUNK_CELLS = 2**14
_EXACT = Context(prec=MAX_PREC)


class Summary(NamedTuple):
    rows: int
    unscored: int  # rows that lack a usable number in a feature
    columns: tuple[str, ...]  # those taken as the features


def export_predictions(
    path: str | Path, table: Table, dataset: Dataset, line: Line, progress: Progress = no_progress
) -> Summary:
    """`table` is in the original units, and `line` in the dataset's scaled ones."""
    features = feature_columns(table, dataset.selected.feature_names)
    negative, positive = map(safe_cell, dataset.selected.class_names)
    names = unique_names([*table.column_names, _("score"), _("predicted class")])
    step, unscored = _CHUNK_CELLS // len(names), 0
    with atomic_write(path) as file:
        file.write(CSV_START + csv_text([map(safe_cell, names)]).encode(errors="replace"))
        for start in range(0, len(table), step):
            progress(start / len(table))
            x = np.column_stack([column.numbers[start : start + step] for column in features])
            scores = _scores(x, dataset.scaler, line)
            unscored += scores.count("")
            classes = [score and (negative if score[0] == "-" else positive) for score in scores]
            cells = [_cells(column, start, start + step) for column in table.columns]
            file.write(csv_text(zip(*cells, scores, classes, strict=True)).encode(errors="replace"))
    return Summary(len(table), unscored, tuple(column.name for column in features))


def _cells(column: Column, start: int, stop: int) -> list[str]:
    """Cells as typed, except that numbers such as 0,5 or 1,200 take the scores' form."""
    cells = column.cells(start, stop)
    if column.codes is None:
        return cells
    numbers = dict(zip(cells, map(format_number, column.numbers[start:stop].tolist()), strict=True))
    written = {
        cell: number if number and parse_number(cell) is None else safe_cell(cell)
        for cell, number in numbers.items()
    }
    return [written[cell] for cell in cells]


def _scores(x: Floats, scaler: Scaler, line: Line) -> list[str]:
    """Each row's score as text, or blank."""
    usable = np.all(np.abs(x) <= LARGEST_VALUE, axis=1)
    if line.exact and scaler.scaling == Scaling.NONE:
        found = _exact_scores(x[usable], line)
    else:
        found = _float_scores(x[usable], scaler, line)
    scores = np.full(len(x), "", dtype=object)
    scores[usable] = found
    return scores.tolist()


def _exact_scores(x: Floats, line: Line) -> list[str]:
    """Line.score in Decimals, which are as exact as Fractions here and many times as fast."""
    w1, w2, b = (Decimal(plain(value)) for value in (*line.w, line.b))
    texts = []
    for x1, x2 in x.tolist():
        score = _EXACT.fma(w1, Decimal(repr(x1)), _EXACT.fma(w2, Decimal(repr(x2)), b))
        style = "f" if abs(score.adjusted()) < 16 else "e"
        texts.append(format(score.normalize(_EXACT), style) if score else "0")
    return texts


def _float_scores(x: Floats, scaler: Scaler, line: Line) -> list[str]:
    if line.exact:  # scaled values carry rounding error, however exact the line is
        line = Line(tuple(map(float, line.w)), float(line.b), ROUNDING)
    with np.errstate(over="ignore", invalid="ignore"):
        scores = line.scores(scaler.transform(x))
    rounded = bool(line.rounding)
    scores[np.isinf(scores)] = np.nan
    return [number_cell(score, rounded) for score in scores.tolist()]
