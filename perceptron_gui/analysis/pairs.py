"""The scatter matrix: which columns it shows, where their points lie, and which pairs separate."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from perceptron_gui.analysis.statistics import binary_unit
from perceptron_gui.data.exact_values import decimals_of
from perceptron_gui.data.ids import is_id_column
from perceptron_gui.data.sampling import seeded_sample
from perceptron_gui.data.selection import NOT_CHOSEN, Selection, chosen_codes
from perceptron_gui.data.table import Table
from perceptron_gui.errors import InputError, Progress, no_progress, part
from perceptron_gui.learning.points import Floats, Indices, Labels, Problem, labels_of
from perceptron_gui.learning.theory.separability import analyse

MOST_COLUMNS = 6
MOST_MARKED_ROWS = 300
_SAMPLE_ROWS_PER_CLASS = 1000

type Pair = tuple[int, int]  # table columns


@dataclass(frozen=True, eq=False)
class Variable:
    """One column of the matrix, over the rows of the chosen classes."""

    column: int
    name: str
    extent: tuple[float, float] | None  # None if it has no value in these rows
    profile: NDArray[np.int64]  # [class, bin]: a histogram of the extent
    places: Floats | None  # from 0 to 1 along the extent or NaN, if the rows are few enough to mark


@dataclass(frozen=True, eq=False)
class Matrix:
    table: Table
    rows: Indices
    codes: Labels  # each row's class, from 0
    classes: int
    variables: tuple[Variable, ...]
    numeric_columns: int
    counts: dict[Pair, NDArray[np.int64]]  # [class, bin of the first, bin of the second]


def scatter_matrix(table: Table, selection: Selection, progress: Progress = no_progress) -> Matrix:
    (rows, codes), classes = _class_rows(table, selection), len(selection.classes)
    numeric = []
    for index, column in enumerate(table.columns):
        progress(0.2 * index / len(table.columns))
        usable = column.has_numbers and index != selection.label and not is_id_column(table, index)
        if usable or (index in selection.features and column.is_numeric):
            numeric.append(index)
    shown = numeric
    if len(numeric) > MOST_COLUMNS:
        sample = _sample(codes)
        merit = {}
        for index in numeric:
            progress(0.2 + 0.2 * index / len(table.columns))
            gap = _class_gap(table.columns[index].numbers[rows[sample]], codes[sample])
            merit[index] = (index in selection.features, gap)
        shown = sorted(sorted(merit, key=merit.__getitem__, reverse=True)[:MOST_COLUMNS])

    # Few rows need large bins to be seen. Missing values go in one more bin, which is dropped.
    size, bars = (48, 12) if len(rows) < 10_000 * classes or classes > 10 else (96, 24)
    variables, bins = [], {}
    for done, index in enumerate(shown):
        progress(0.4 + 0.3 * done / len(shown))
        extent, places = _places(table.columns[index].numbers[rows])
        bins[index] = np.fmin(np.minimum(places * size, size - 1), size).astype(np.uint8)
        profile = _count(codes, classes, [bins[index]], size).reshape(classes, bars, -1).sum(axis=2)
        marked = places if len(rows) <= MOST_MARKED_ROWS else None
        variables.append(Variable(index, table.columns[index].name, extent, profile, marked))
    counts = {}
    pairs = list(combinations(shown, 2))
    for done, pair in enumerate(pairs):
        progress(0.7 + 0.3 * done / len(pairs))
        counts[pair] = _count(codes, classes, [bins[index] for index in pair], size)
    return Matrix(table, rows, codes, classes, tuple(variables), len(numeric), counts)


def separability(matrix: Matrix, progress: Progress = no_progress) -> dict[Pair, bool]:
    """Whether a line with a bias separates every two classes, for each pair in both orders.

    Pairs that cannot be trained on, for want of a class or for their size, are left out.
    """
    sample = _sample(matrix.codes)
    verdicts: dict[Pair, bool] = {}
    for done, pair in enumerate(matrix.counts):
        report = part(progress, done, len(matrix.counts))
        try:
            # Classes that overlap in a sample overlap in full, which spares most of the work.
            verdict = _separable(matrix, pair, sample, no_progress)
            report(0)
            if verdict is not False and len(sample) < len(matrix.codes):
                verdict = _separable(matrix, pair, slice(None), report)
        except InputError:
            continue
        if verdict is not None:
            verdicts[pair] = verdicts[pair[1], pair[0]] = verdict
    return verdicts


def _separable(
    matrix: Matrix, pair: Pair, among: Indices | slice, progress: Progress
) -> bool | None:
    first, second = (matrix.table.columns[index].numbers[matrix.rows[among]] for index in pair)
    complete = ~(np.isnan(first) | np.isnan(second))
    rows, codes = matrix.rows[among][complete], matrix.codes[among][complete]
    if not np.bincount(codes, minlength=matrix.classes).all():
        return None
    columns = [matrix.table.columns[index] for index in pair]
    rivals = list(combinations(range(matrix.classes), 2))
    for done, (one, other) in enumerate(rivals):
        both = (codes == one) | (codes == other)
        typed = decimals_of(columns, rows[both])
        y = labels_of((codes[both] == other).view(np.int8), 2)
        problem = Problem(typed.floats, y, typed=typed)
        verdict = analyse(problem, True, part(progress, done, len(rivals))).separable
        if not verdict:
            return verdict
    return True


def _class_rows(table: Table, selection: Selection) -> tuple[Indices, Labels]:
    """All rows of the chosen classes, whatever values they lack."""
    column = table.columns[selection.label]
    codes = chosen_codes(column, column, selection)[0]
    rows = np.flatnonzero(codes != NOT_CHOSEN)
    return rows, codes[rows]


def _sample(codes: Labels) -> Indices:
    """Drawn from each class apart, so that a rare one is in it."""
    by_class = (np.flatnonzero(codes == code) for code in range(codes.max(initial=0) + 1))
    return np.concatenate([at[seeded_sample(len(at), _SAMPLE_ROWS_PER_CLASS)] for at in by_class])


def _class_gap(values: Floats, codes: Labels) -> float:
    """The spread of the classes' means, in standard deviations of all the values."""
    places = _places(values)[1]
    known = ~np.isnan(places)
    sums, counts = (np.bincount(codes[known], weights) for weights in (places[known], None))
    means = sums[counts > 0] / counts[counts > 0]
    return float(means.std() / (places[known].std() or 1)) if len(means) else 0.0


def _places(values: Floats) -> tuple[tuple[float, float] | None, Floats]:
    """The least and greatest value, and where each value lies between them."""
    if np.isnan(values).all():
        return None, values
    low, high = float(np.nanmin(values)), float(np.nanmax(values))
    if low == high:
        return (low, high), values * 0 + 0.5
    unit = binary_unit(np.array([low, high]))
    return (low, high), (values / unit - low / unit) / (high / unit - low / unit)


def _count(codes: Labels, classes: int, bins: list[np.ndarray], size: int) -> NDArray[np.int64]:
    cell = codes.astype(np.int32)
    for each in bins:
        cell = cell * (size + 1) + each
    shape = (classes, *[size + 1] * len(bins))
    counts = np.bincount(cell, minlength=np.prod(shape)).reshape(shape)
    return counts[:, *[slice(size)] * len(bins)]
