"""Telling a column of ids or row numbers from one of measurements."""

import re
from collections import Counter

import numpy as np

from perceptron_gui.data.table import Table

SAMPLE_ROWS = 2000
_FEWEST_NUMBERED_ROWS = 10  # in an exercise's few points, 1, 2, 3 is a coordinate
ID_NAME = re.compile(
    r"\bid$|^(id|idx|index|no|nr|row|#|unnamed 0|(tele)?phone)( number)?$"
    r"|编号|序号|学号|身份证|电话|手机号"
)
_COORDINATE = re.compile(r"[xp] ?(\d*|⁽.+⁾|[₀-₉]+)")
_CODE = re.compile(r"0\d{3,}|\+\d{7,}")


def is_id_column(table: Table, index: int) -> bool:
    column = table.columns[index]
    head = column.numbers[:SAMPLE_ROWS]
    named = ID_NAME.search(name_words(column.name)) is not None
    cells = column.cells(0, 20) if column.texts else []
    coded = len(set(cells)) == len(cells) > 3 and all(map(_CODE.fullmatch, cells))
    return named or coded or _holds_ids(head[~np.isnan(head)], index == 0)


def is_evident_id(table: Table, index: int) -> bool:
    """Sure enough to leave the column out, and not just to prefer others."""
    name = name_words(table.columns[index].name)
    if ID_NAME.search(name):
        return True
    is_coordinate = len(table) < _FEWEST_NUMBERED_ROWS or _COORDINATE.fullmatch(name)
    return not is_coordinate and is_id_column(table, index)


def name_words(name: str) -> str:
    """The words of a name such as PassengerId or class_label, in lower case."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[_.:-]", " ", name)
    return " ".join(spaced.casefold().split())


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
