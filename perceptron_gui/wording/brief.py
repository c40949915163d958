"""Finished text with its long decimals rounded, for places where it would not fit."""

import re
from decimal import Decimal
from functools import lru_cache

_DIGITS, _LONG = 4, 6
_DECIMAL = re.compile(r"(?<![\d.,])(\d+\.\d+)(…?)")
# A statement ends at a wide gap, at a clause, or at a new line that does not carry on with a sign.
_STATEMENTS = re.compile(r"((?<=\S) {2,}|, (?=[a-z]{2,} )|，|\n(?! *[=≈+−]))")
_OUTPUT = re.compile(r" *[a-z]+\([^()]*\) *")  # rounding a score cannot change sign(score)


@lru_cache(1024)  # a table asks for each cell as it measures and as it paints
def brief(text: str) -> str:
    """An equals sign beside a number that was rounded becomes ≈."""
    if "." not in text:
        return text
    return "".join(map(_brief_statement, _STATEMENTS.split(text)))


def _brief_statement(statement: str) -> str:
    sides = statement.split("=")
    short = [_DECIMAL.sub(_rounded, side) for side in sides]
    moved = [a != b and not _OUTPUT.fullmatch(a) for a, b in zip(sides, short, strict=True)]
    text = short[0]
    for k in range(1, len(sides)):
        text += "=≈"[moved[k - 1] or moved[k]] + short[k]
    return text


def _rounded(found: re.Match[str]) -> str:
    value = Decimal(found[1])
    if len(value.as_tuple().digits) < _LONG:
        return found[0]
    return f"{value:.{max(_DIGITS - 1 - value.adjusted(), 1)}f}"
