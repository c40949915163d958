"""Which column looks most like the class column."""

import re
from collections.abc import Iterator, Sequence
from weakref import WeakKeyDictionary

import numpy as np

from perceptron_gui.data import labels
from perceptron_gui.data.ids import ID_NAME, SAMPLE_ROWS, is_id_column, name_words
from perceptron_gui.data.sampling import seeded_sample
from perceptron_gui.data.table import NO_TEXT, Column, Table
from perceptron_gui.errors import InputError
from perceptron_gui.i18n import _

FIRST_FEATURES = 2
_MOST_EXPLAINING_COLUMNS = 50
_CONTENDERS = 3
_FEW_ROWS = 8
_WEIGHT_OF_EVIDENCE = 2.0  # of a class column that the other columns explain in full
_MOST_CLASSES = 30
_CLASS_NAME = re.compile(
    r"\b(class(es)?|labels?|target|species|variety|outcome|diagnosis|survived)\b"
    r"|类别|類別|标签|標籤|分类|分類|种类|種類|品种|标记"
)
_WEAK_CLASS_NAME = re.compile(r"^y$|\b(category|type|group|result|status|kind)\b|结果|类型")
_TIME_NAME = re.compile(r"\b(year|month|day|date)\b|年份|日期")
_samples: WeakKeyDictionary[Column, Column] = WeakKeyDictionary()


def names_a_class_column(name: str) -> bool:
    return _CLASS_NAME.search(name_words(name)) is not None


def transpose_hint(table: Table) -> Iterator[str]:
    """Given for a few long rows that each have a name in front."""
    first = table.columns[0]
    if (
        len(table) < min(len(table.columns) - 1, 10)
        and (first.is_words or not first.has_numbers)
        and len(set(first.cells(0, len(table)))) == len(table)
    ):
        yield _("If each column of the file is one point, transpose it in the import options.")


def _sample(column: Column) -> Column:
    """Rows from all over the column, since files are often sorted by class."""
    if len(column) <= SAMPLE_ROWS:
        return column
    if column not in _samples:
        _samples[column] = _rows_of(column, seeded_sample(len(column), SAMPLE_ROWS))
    return _samples[column]


def _rows_of(column: Column, rows: np.ndarray) -> Column:
    if column.codes is None:
        return Column(column.name, column.numbers[rows])
    used, codes = np.unique(np.append(NO_TEXT, column.codes[rows]), return_inverse=True)
    texts = tuple(column.texts[code] for code in used[1:])
    return Column(column.name, column.numbers[rows], (codes[1:] - 1).astype(np.int32), texts)


def rank_labels(
    table: Table, numeric: Sequence[int], features: Sequence[int], wanted: Sequence[str | None]
) -> list[tuple[int, float]]:
    """The likeliest class columns and their scores, best first."""
    reserved = features or _needed_as_features(table, numeric)
    candidates = [index for index in range(len(table.columns)) if index not in reserved]
    varying = [index for index, column in enumerate(table.columns) if varies(column)]
    scores = {index: _label_score(table, index, varying, wanted) for index in reversed(candidates)}
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)[:_CONTENDERS]
    contenders = [index for index in ranked if scores[index] > -np.inf]
    if not contenders:
        message = _(
            "No column looks like a class column. Beside its features, the table "
            "needs one that gives each row's class, such as 0 and 1 or two names."
        )
        raise InputError(" ".join([message, *transpose_hint(table)]))
    # Where names and places leave doubt, the class is what the measurements tell apart.
    others = [i for i in numeric if i not in contenders][:_MOST_EXPLAINING_COLUMNS]
    measured = [_sample(table.columns[i]).numbers for i in others if not is_id_column(table, i)]
    for index in contenders:
        codes = labels.classes(_sample(table.columns[index])).codes
        explained = max((_explained(numbers, codes) for numbers in measured), default=0.0)
        scores[index] += _WEIGHT_OF_EVIDENCE * explained
    return sorted(((index, scores[index]) for index in contenders), key=lambda pair: -pair[1])


def _needed_as_features(table: Table, numeric: Sequence[int]) -> Sequence[int]:
    """The columns of numbers, if they are so few that none of them is likely the class."""
    numbers = [index for index in numeric if not table.columns[index].is_words]
    if len(numbers) != FIRST_FEATURES:
        return ()
    class_like = [
        names_a_class_column(column.name) or np.isin(column.numbers[:100], (-1, 0, 1)).all()
        for column in (table.columns[index] for index in numbers)
    ]
    if sum(class_like) == 1 and len(numeric) > len(numbers):
        return ()
    if len(table.columns) == FIRST_FEATURES and any(class_like):  # one feature and the class
        return [numbers[not class_like[1]]]
    return numbers


def _explained(numbers: np.ndarray, codes: np.ndarray) -> float:
    """The share of the numbers' variance that lies between the classes, less what chance gives."""
    known = ~np.isnan(numbers) & (codes != labels.NO_LABEL)
    groups, members, sizes = np.unique(codes[known], return_inverse=True, return_counts=True)
    if known.sum() < max(_FEW_ROWS, 2 * len(groups)) or not np.ptp(numbers[known]):
        return 0.0
    numbers = numbers[known] / np.abs(numbers[known]).max()
    within = numbers - (np.bincount(members, numbers) / sizes)[members]
    return max(0.0, float(1 - within.var(ddof=len(groups)) / numbers.var(ddof=1)))


def varies(column: Column) -> bool:
    if len(column) and abs(float(column.numbers[0]) - float(column.numbers[-1])) > 0:
        return True
    if column.missing_count < len(column):
        return bool(np.nanmin(column.numbers) < np.nanmax(column.numbers)) or not column.is_numeric
    return len(column.texts) > 1


def _label_score(
    table: Table, index: int, varying: Sequence[int], wanted: Sequence[str | None]
) -> float:
    """How much a column looks like the class column; minus infinity if it cannot be."""
    column = table.columns[index]
    named = names_a_class_column(column.name)
    # Wide tables have too many measurements to list their classes, and a few rows show most.
    few = column.numbers[seeded_sample(len(column), SAMPLE_ROWS)[:_FEW_ROWS]].tolist()
    if not named and not column.texts and len({each for each in few if each % 1 > 0}) > 3:
        return -np.inf
    sample = _sample(column)
    name = name_words(column.name)
    has_words = sample.is_words or not sample.is_numeric
    fractional = sample.is_numeric and bool(np.any(sample.numbers > np.floor(sample.numbers)))
    if fractional and not named and len(np.unique(sample.numbers[np.isfinite(sample.numbers)])) > 3:
        return -np.inf
    found = labels.classes(sample)
    count, labelled = len(found.names), sum(found.counts)
    repeats = count <= max(2, labelled * 0.7)
    if not count or not (named or (repeats and not (fractional and count > 3))):
        return -np.inf

    score = 6.0 * named + 1.5 * bool(_WEAK_CLASS_NAME.search(name))
    if any(wanted) and count <= 10 * _MOST_CLASSES:
        present = labels.classes(column)
        score += 20 * all(present.index(each) is not None for each in wanted if each)
    is_last = index == len(table.columns) - 1
    if index not in varying:
        # Better to say that the evident class column has one class than to train on a feature.
        return score + (2.75 if is_last and len(varying) == len(table.columns) - 1 else -1)

    is_last |= index == varying[-1] and count <= 3
    score += 3 if is_last else 1.5 if index == 0 else 1 if index == 1 else 0
    score += {2: 3, 3: 2}.get(count, 1 if count <= 10 else 0 if count <= _MOST_CLASSES else -3)
    score += has_words * (1 if count == 2 else 2)  # two words may well be a feature
    score -= 2 * fractional + 4 * (labelled < len(sample) / 2)
    # A pixel at the edge of a picture is nearly always 0.
    score -= 2 * (max(found.counts) > labelled * (0.95 if count <= 3 else 0.75))
    score -= 4 * bool(ID_NAME.search(name) or _TIME_NAME.search(name))
    if not has_words:
        score -= 3 * bool(np.nanmax(sample.numbers) - np.nanmin(sample.numbers) > 2 * count + 6)
        score += 3 * ({labels.loosely(each) for each in found.names} == {-1, 1})
        score -= 2 * bool(np.any(np.abs(sample.numbers) > 100))
        # One of only two columns that vary is more likely a feature.
        score -= 5 * (len(varying) < 3 and index < len(table.columns) - 1)
    return score
