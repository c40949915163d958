"""Good first choices of class column, classes and features."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from weakref import WeakKeyDictionary

import numpy as np

from perceptron_gui.data import labels
from perceptron_gui.data.features import refusal
from perceptron_gui.data.selection import Selection
from perceptron_gui.data.table import NO_TEXT, Column, Table, folded, listing, means_missing
from perceptron_gui.data.words import polarity
from perceptron_gui.errors import InputError
from perceptron_gui.i18n import _

_FEATURES = 2
_SAMPLE_ROWS = 2000
_MOST_EXPLAINING_COLUMNS = 50
_CONTENDERS = 3
_FEW_ROWS = 8
_FEWEST_NUMBERED_ROWS = 10  # in an exercise's few points, 1, 2, 3 is a coordinate
_WEIGHT_OF_EVIDENCE = 2.0  # of a class column that the other columns explain in full
_CLOSE_SCORES = 1.0
_MOST_CLASSES = 30
_CLASS_NAME = re.compile(
    r"\b(class(es)?|labels?|target|species|variety|outcome|diagnosis|survived)\b"
    r"|类别|類別|标签|標籤|分类|分類|种类|種類|品种|标记"
)
_WEAK_CLASS_NAME = re.compile(r"^y$|\b(category|type|group|result|status|kind)\b|结果|类型")
_ID_NAME = re.compile(
    r"\bid$|^(id|idx|index|no|nr|row|#|unnamed 0|(tele)?phone)( number)?$"
    r"|编号|序号|学号|身份证|电话|手机号"
)
_COORDINATE = re.compile(r"[xp] ?(\d*|⁽.+⁾|[₀-₉]+)")
_CODE = re.compile(r"0\d{3,}|\+\d{7,}")
_DATE_NAME = re.compile(r"\bdate\b|日期")
_TIME_NAME = re.compile(r"\b(year|month|day|date)\b|年份|日期")

_samples: WeakKeyDictionary[Column, Column] = WeakKeyDictionary()
_usable: WeakKeyDictionary[Table, frozenset[int]] = WeakKeyDictionary()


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
    numeric = _numeric(table)
    if features is None:
        _require_features(numeric)
    if label is None:
        label = _rank_labels(table, numeric, features or (), classes or ())[0][0]
    if features is None:
        numeric = [index for index in numeric if index != label]
        _require_features(numeric)
    found = labels.classes(table.columns[label], merge)
    if classes is None and lone_class and len(found.names) == 1:
        (name,) = found.names
        is_negative = polarity(folded(name)) < 0 or labels.loosely(name) in (-1, 0)
        classes = (name, None) if is_negative else (None, name)
    if classes is None:
        classes = suggest_classes(table, label, merge)
    places = [None if name is None else found.find(name) for name in classes]
    if features is None:
        members = [found.codes == place for place in places if place is not None]
        measured = (index for index in numeric if not _is_evident_id(table, index))
        features = _soundest(table, measured, members) or _soundest(table, numeric, members)
    negative, positive, *more = (None if place is None else found.names[place] for place in places)
    return Selection(tuple(features), label, negative, positive, merge, tuple(filter(None, more)))


def usable_features(table: Table, selection: Selection) -> tuple[int, ...]:
    """The chosen columns, and all others but the class, ids, blank ones and free text."""
    if table not in _usable:
        _usable[table] = frozenset(
            index
            for index, column in enumerate(table.columns)
            if (column.has_numbers if column.is_numeric else not refusal(column))
            and not _is_evident_id(table, index)
        )
    return tuple(sorted(_usable[table].union(selection.features) - {selection.label}))


def choice_notes(
    table: Table, features: Sequence[int] = (), label: int | None = None
) -> Iterator[str]:
    """What a user should know of the columns that are given, and of first choices for the rest."""
    yield from _transpose_hint(table)
    others: list[tuple[int, float]] = []
    if label is None:
        try:
            (label, best), *others = _rank_labels(table, _numeric(table), features, ())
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
    usable = features or [index for index in range(len(table.columns)) if index != label]
    worded = [table.columns[i] for i in usable if len(table.columns[i].word_numbers) > 1]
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
        (second, first) if polarity(folded(first)) > polarity(folded(second)) else (first, second)
    )


def names_a_class_column(name: str) -> bool:
    return _CLASS_NAME.search(_words(name)) is not None


def is_id_column(table: Table, index: int) -> bool:
    column = table.columns[index]
    head = column.numbers[:_SAMPLE_ROWS]
    named = _ID_NAME.search(_words(column.name)) is not None
    cells = column.cells(0, 20) if column.texts else []
    coded = len(set(cells)) == len(cells) > 3 and all(map(_CODE.fullmatch, cells))
    return named or coded or _holds_ids(head[~np.isnan(head)], index == 0)


def _is_evident_id(table: Table, index: int) -> bool:
    """Sure enough to leave the column out, and not just to prefer others."""
    name = _words(table.columns[index].name)
    if _ID_NAME.search(name):
        return True
    is_coordinate = len(table) < _FEWEST_NUMBERED_ROWS or _COORDINATE.fullmatch(name)
    return not is_coordinate and is_id_column(table, index)


def _numeric(table: Table) -> list[int]:
    return [index for index, column in enumerate(table.columns) if column.has_numbers]


def _transpose_hint(table: Table) -> Iterator[str]:
    """Given for a few long rows that each have a name in front."""
    first = table.columns[0]
    if (
        len(table) < min(len(table.columns) - 1, 10)
        and (first.is_words or not first.has_numbers)
        and len(set(first.cells(0, len(table)))) == len(table)
    ):
        yield _("If each column of the file is one point, transpose it in the import options.")


def _words(name: str) -> str:
    """The words of a name such as PassengerId or class_label, in lower case."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[_.:-]", " ", name)
    return " ".join(spaced.casefold().split())


def _require_features(numeric: Sequence[int]) -> None:
    if not numeric:
        message = _(
            "No column has numbers to use as a feature. The table needs a column of numbers "
            "and a class column; check the separator and the decimal mark."
        )
        raise InputError(message)


def _sample(column: Column) -> Column:
    """Rows from all over the column, since files are often sorted by class."""
    if len(column) <= _SAMPLE_ROWS:
        return column
    if column not in _samples:
        _samples[column] = _rows_of(column, _sample_rows(len(column)))
    return _samples[column]


@lru_cache(1)
def _sample_rows(count: int) -> np.ndarray:
    if count <= _SAMPLE_ROWS:
        return np.arange(count)
    return np.random.default_rng(0).choice(count, _SAMPLE_ROWS, replace=False)


def _rows_of(column: Column, rows: np.ndarray) -> Column:
    if column.codes is None:
        return Column(column.name, column.numbers[rows])
    used, codes = np.unique(np.append(NO_TEXT, column.codes[rows]), return_inverse=True)
    texts = tuple(column.texts[code] for code in used[1:])
    return Column(column.name, column.numbers[rows], (codes[1:] - 1).astype(np.int32), texts)


def _rank_labels(
    table: Table, numeric: Sequence[int], features: Sequence[int], wanted: Sequence[str | None]
) -> list[tuple[int, float]]:
    """The likeliest class columns and their scores, best first."""
    reserved = features or _needed_as_features(table, numeric)
    candidates = [index for index in range(len(table.columns)) if index not in reserved]
    varying = [index for index, column in enumerate(table.columns) if _varies(column)]
    scores = {index: _label_score(table, index, varying, wanted) for index in reversed(candidates)}
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)[:_CONTENDERS]
    contenders = [index for index in ranked if scores[index] > -np.inf]
    if not contenders:
        message = _(
            "No column looks like a class column. Beside its features, the table "
            "needs one that gives each row's class, such as 0 and 1 or two names."
        )
        raise InputError(" ".join([message, *_transpose_hint(table)]))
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
    if len(numbers) != _FEATURES:
        return ()
    class_like = [
        names_a_class_column(column.name) or np.isin(column.numbers[:100], (-1, 0, 1)).all()
        for column in (table.columns[index] for index in numbers)
    ]
    if sum(class_like) == 1 and len(numeric) > len(numbers):
        return ()
    if len(table.columns) == _FEATURES and any(class_like):  # one feature and the class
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


def _varies(column: Column) -> bool:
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
    few = column.numbers[_sample_rows(len(column))[:_FEW_ROWS]].tolist()
    if not named and not column.texts and len({each for each in few if each % 1 > 0}) > 3:
        return -np.inf
    sample = _sample(column)
    name = _words(column.name)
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
    score -= 4 * bool(_ID_NAME.search(name) or _TIME_NAME.search(name))
    if not has_words:
        score -= 3 * bool(np.nanmax(sample.numbers) - np.nanmin(sample.numbers) > 2 * count + 6)
        score += 3 * ({labels.loosely(each) for each in found.names} == {-1, 1})
        score -= 2 * bool(np.any(np.abs(sample.numbers) > 100))
        # One of only two columns that vary is more likely a feature.
        score -= 5 * (len(varying) < 3 and index < len(table.columns) - 1)
    return score


def _soundest(table: Table, columns: Iterable[int], members: Sequence[np.ndarray]) -> list[int]:
    best: list[tuple[int, int]] = []
    for index in columns:
        best = sorted([*best, (_feature_flaw(table, index, members), index)])[:_FEATURES]
        if len(best) == _FEATURES and not best[-1][0]:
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
    if not _varies(column):
        return 3
    if max(lacking, gaps.mean()) > 0.5 or names_a_class_column(column.name):
        return 2
    return int(column.is_words or _DATE_NAME.search(_words(column.name)) is not None)


def _holds_ids(numbers: np.ndarray, is_first: bool) -> bool:
    """Row numbers anywhere; in the first column, also whole numbers that hardly ever repeat."""
    if len(numbers) < 3 or np.any(numbers != np.floor(numbers)):
        return False
    steps = np.diff(numbers)
    if np.all(steps == 1):
        return is_first or len(numbers) >= (5 if numbers[0] in (0, 1) else 10)
    if not is_first or len(numbers) < 10:
        return False
    distinct = len(np.unique(numbers)) / len(numbers)
    # Measurements packed this closely would have repeated by chance.
    packed = distinct == 1 and len(numbers) ** 2 > 20 * np.ptp(numbers)
    large = numbers.min() > 9999 and np.median(numbers) > 5e5
    # Amounts of such different lengths would not share their first digit, or sort as text does.
    texts = [f"{number:.0f}" for number in numbers]
    issued = len(set(map(len, texts))) > 2 and (
        max(Counter(text[0] for text in texts).values()) > 0.6 * len(texts)
        or texts == sorted(texts)
        or (numbers.min() > 99 and np.median(numbers) > 1e5)
    )
    return bool(packed or (distinct > 0.9 and (large or issued)))
