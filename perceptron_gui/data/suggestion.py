"""Good first choices of class column, classes and features."""

import re
from collections.abc import Sequence

import numpy as np

from perceptron_gui.data import labels
from perceptron_gui.data.selection import Selection
from perceptron_gui.data.table import Column, Table, listing, means_missing
from perceptron_gui.errors import InputError
from perceptron_gui.i18n import _

_SAMPLE_ROWS = 2000
_MOST_CLASSES = 30
_CLASS_NAME = re.compile(
    r"\b(class(es)?|labels?|target|species|variety|outcome|diagnosis|survived)\b"
    r"|类别|标签|分类|种类|品种|标记"
)
_WEAK_CLASS_NAME = re.compile(r"^y$|\b(category|type|group|result|status|kind)\b|结果|类型")
_ID_NAME = re.compile(r"\bid$|^(id|idx|index|no|nr|row|#|unnamed 0)( number)?$|编号|序号|学号")
_TIME_NAME = re.compile(r"\b(year|month|day|date)\b|年份|日期")
_NEGATIVE = re.compile(r"no?|f|false|neg(ative)?|fail(ed)?|bad|-|(not?|non)\b.*|[否负假坏不非无].*")
_POSITIVE = re.compile(r"y|yes|t|true|pos(itive)?|pass(ed)?|good|\+|[是正真好有].*")


def suggest(
    table: Table,
    *,
    features: Sequence[int] | None = None,
    label: int | None = None,
    classes: Sequence[str | None] | None = None,
    merge: bool = True,
) -> Selection:
    """A Selection with whatever is not given filled in. Given classes must exist."""
    numeric = [index for index, column in enumerate(table.columns) if column.has_numbers]
    if features is None:
        _require_two_features(table, numeric)
    if label is None:
        label = _suggest_label(table, numeric, features or (), classes or ())
    if features is None:
        features = _suggest_features(table, [index for index in numeric if index != label])
    if classes is None:
        classes = suggest_classes(table, label, merge)
    found = labels.classes(table.columns[label], merge)
    negative, positive = (
        None if name is None else found.names[found.find(name)] for name in classes
    )
    return Selection((features[0], features[1]), label, negative, positive, merge)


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

    counts = np.array(found.counts)
    runner_up = np.partition(counts, -2)[-2]
    stray = (counts * 10 <= runner_up) | ((counts == 1) & (runner_up > 2))
    common = [found.names[index] for index in np.flatnonzero(~stray)[:100]]
    first, second = sorted(common, key=means_missing)[:2]
    return (second, first) if _polarity(first) > _polarity(second) else (first, second)


def names_a_class_column(name: str) -> bool:
    return _CLASS_NAME.search(_words(name)) is not None


def is_id_column(table: Table, index: int) -> bool:
    column = table.columns[index]
    head = column.numbers[:_SAMPLE_ROWS]
    named = _ID_NAME.search(_words(column.name)) is not None
    return named or _holds_ids(head[~np.isnan(head)], index == 0)


def _polarity(name: str) -> int:
    word = str(labels.loosely(name))
    return bool(_POSITIVE.fullmatch(word)) - bool(_NEGATIVE.fullmatch(word))


def _words(name: str) -> str:
    """The words of a name such as PassengerId or class_label, in lower case."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[_.:-]", " ", name)
    return " ".join(spaced.casefold().split())


def _require_two_features(table: Table, numeric: Sequence[int]) -> None:
    if len(numeric) >= 2:
        return
    if numeric:
        message = _(
            "Only the column “{name}” has numbers to use as a feature. The table needs two "
            "columns of numbers and a class column."
        )
    else:
        message = _(
            "No column has numbers to use as a feature. The table needs two columns of numbers "
            "and a class column; check the separator and the decimal mark."
        )
    raise InputError(message.format(name=listing([table.columns[i].name for i in numeric])))


def _sample(column: Column) -> Column:
    """Rows from all over the column, since files are often sorted by class."""
    if len(column) <= _SAMPLE_ROWS:
        return column
    rows = np.random.default_rng(0).choice(len(column), _SAMPLE_ROWS, replace=False)
    if column.codes is None:
        return Column.from_numbers(column.name, column.numbers[rows])
    return Column.from_cells(column.name, [column.cell(row) for row in rows])


def _suggest_label(
    table: Table, numeric: Sequence[int], features: Sequence[int], wanted: Sequence[str | None]
) -> int:
    # A class column must leave two columns of numbers for the features.
    reserved = features or (numeric if len(numeric) == 2 else ())
    candidates = [index for index in range(len(table.columns)) if index not in reserved]
    varying = [index for index, column in enumerate(table.columns) if _varies(column)]
    scores = {index: _label_score(table, index, varying, wanted) for index in reversed(candidates)}
    best = max(scores, key=scores.__getitem__, default=None)
    if best is None or scores[best] == -np.inf:
        raise InputError(
            _(
                "No column looks like a class column. Beside two columns of numbers, the table "
                "needs one that gives each row's class, such as 0 and 1 or two names."
            )
        )
    return best


def _varies(column: Column) -> bool:
    if column.missing_count < len(column):
        return bool(np.nanmin(column.numbers) < np.nanmax(column.numbers)) or not column.is_numeric
    return len(column.texts) > 1


def _label_score(
    table: Table, index: int, varying: Sequence[int], wanted: Sequence[str | None]
) -> float:
    """How much a column looks like the class column; minus infinity if it cannot be."""
    column = table.columns[index]
    sample = _sample(column)
    name = _words(column.name)
    named = names_a_class_column(column.name)
    fractional = sample.is_numeric and bool(np.any(sample.numbers % 1 > 0))
    if fractional and not named and len(np.unique(sample.numbers[np.isfinite(sample.numbers)])) > 3:
        return -np.inf  # measurements; wide tables have too many to list their classes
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
        return score + (2.75 if is_last else -1)

    is_last |= index == varying[-1] and count <= 3
    score += 3 if is_last else 1.5 if index == 0 else 1 if index == 1 else 0
    score += 2 if count <= 3 else 1 if count <= 10 else 0 if count <= _MOST_CLASSES else -3
    score += 2 * (not sample.is_numeric) - 2 * fractional - 4 * (labelled < len(sample) / 2)
    score -= 4 * bool(_ID_NAME.search(name) or _TIME_NAME.search(name))
    if sample.is_numeric:
        score += 3 * ({labels.loosely(each) for each in found.names} == {-1, 1})
        score -= 2 * bool(np.any(np.abs(sample.numbers) > 100))
        # One of only two columns that vary is more likely a feature.
        score -= 5 * (len(varying) < 3 and index < len(table.columns) - 1)
    return score


def _suggest_features(table: Table, numeric: Sequence[int]) -> list[int]:
    _require_two_features(table, numeric)
    return sorted(sorted(numeric, key=lambda index: _feature_flaw(table, index))[:2])


def _feature_flaw(table: Table, index: int) -> int:
    """0 for a sound feature, and more the less use it is."""
    column = table.columns[index]
    if is_id_column(table, index):
        return 3
    if not _varies(column):
        return 2
    return int(column.missing_count > len(column) / 2 or names_a_class_column(column.name))


def _holds_ids(numbers: np.ndarray, is_first: bool) -> bool:
    """Row numbers anywhere; in the first column, also whole numbers that hardly ever repeat."""
    if len(numbers) < 3 or np.any(numbers % 1):
        return False
    steps = np.diff(numbers)
    if np.all(steps == 1):
        return is_first or len(numbers) >= (5 if numbers[0] in (0, 1) else 10)
    distinct = len(np.unique(numbers)) / len(numbers)
    if not is_first or len(numbers) < 10:
        return False
    # Measurements packed this closely would have repeated by chance.
    packed = distinct == 1 and len(numbers) ** 2 > 20 * np.ptp(numbers)
    return bool(packed or (distinct > 0.9 and numbers.min() > 9999 and np.median(numbers) > 5e5))
