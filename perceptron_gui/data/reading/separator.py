"""Which separator turns the sample into rows of numbers."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

from perceptron_gui.data.options import WHITESPACE
from perceptron_gui.data.reading.numerals import is_number
from perceptron_gui.data.reading.records import (
    COMMENT_MARKS,
    FULL_WIDTH_COMMA,
    filled_width,
    sample_records,
)
from perceptron_gui.errors import InputError
from perceptron_gui.i18n import _

# On a tie the earlier wins: a comma or a space is the likeliest to be part of a cell.
_CANDIDATES = ("\t", ";", "；", "|", ",", FULL_WIDTH_COMMA, WHITESPACE)
_DECLARATION = re.compile(r'"?sep=(\\t|.)"?[,;\t ]*', re.IGNORECASE)
_BREAK = re.compile(r"[\s;|，]+")
_JUDGED_CELLS = 3000
_JUDGED_ROWS = 100
_JUDGED_CHARACTERS = 2**16  # of each line


def declared_separator(line: str) -> str | None:
    """The separator of Excel's “sep=;” line."""
    match = _DECLARATION.fullmatch(line)
    return match[1].replace("\\t", "\t") if match else None


def check_separator(separator: str) -> None:
    if len(separator) != 1 or separator in '"\r\n\0':
        message = _(
            "“{separator}” cannot be the separator. Give one character, such as a comma, "
            "a semicolon, a tab or a space."
        )
        raise InputError(message.format(separator=separator))


def find_separator(lines: Sequence[str], tick: Callable[[], None]) -> str:
    if declared := declared_separator(lines[0]):
        return declared
    lines = [line for line in lines if not line.startswith(COMMENT_MARKS)] or lines
    lines = [line[:_JUDGED_CHARACTERS] for line in lines]
    present = set("".join(lines))
    scores = {}
    for candidate in _CANDIDATES:
        if candidate in present or candidate == WHITESPACE:
            tick()
            scores[candidate] = _score(lines, candidate)
    best = max(scores, key=scores.__getitem__)
    return best if any(scores[best]) else ","


def _score(lines: Sequence[str], separator: str) -> tuple[int, int, int]:
    """Rows of equal width that hold two numbers; failing those, one number; or any at all."""
    rows = [record.cells for record in sample_records(lines, separator)]
    widest = max(map(len, rows), default=1)
    # The end of the sample is clear of any title.
    rows = rows[-max(3, min(_JUDGED_ROWS, _JUDGED_CELLS // widest)) :]
    sound: Counter[int] = Counter()
    with_number = split = 0
    for cells in rows:
        if len(cells) < 2:
            continue
        others = [cell for cell in cells if not is_number(cell)]
        numbers = len(cells) - len(others)
        split += 1
        with_number += numbers
        if numbers >= 2 and not any(map(_is_badly_cut, others)):
            sound[filled_width(cells)] += 1
    agreeing = max(sound.values(), default=0)
    if agreeing * 4 >= len(rows):
        return agreeing, 0, 0
    return 0, with_number, split if separator != WHITESPACE else 0


def _is_badly_cut(cell: str) -> bool:
    """Whether the cell is another separator, or numbers that another separator joins."""
    parts = _BREAK.split(cell.strip())
    return cell in (",", ";", "|") or (len(parts) > 1 and all(map(is_number, parts)))
