"""Numbers as people write them: with a decimal point or comma, and with grouped thousands."""

import re

from perceptron_gui.data.cells import ascii_form, format_number, parse_number
from perceptron_gui.data.words import split_unit

POINT, COMMA = ".", ","
EXACT_BELOW = 2.0**53  # a float keeps every digit of a smaller whole number

_GROUPED = {
    # Indian grouping (1,23,456) has pairs before the last three digits.
    POINT: re.compile(r"[+-]?[1-9]\d{0,2}(?:([, '])\d{3}(?:\1\d{3})*|(?:,\d\d)+,\d{3})(?:\.\d*)?"),
    COMMA: re.compile(r"[+-]?[1-9]\d{0,2}([. '])\d{3}(?:\1\d{3})*(?:,\d+)?"),
}
_UNGROUP = {POINT: str.maketrans("", "", ", '"), COMMA: str.maketrans(",", ".", ". '")}
# The group takes those, such as 1.234, whose point may also set off thousands.
_WITH_POINT = re.compile(r"-?(?:([1-9][0-9]{0,2}\.[0-9]{3})|[0-9]{1,20}\.[0-9]+)")
_DECIMAL_COMMA = re.compile(r"[+-]?\d*,\d+(?:[eE][+-]?\d+)?")
# (1.5) and 1.5-. Without a mark, (1) and 1- are more likely labels.
_ACCOUNTING_NEGATIVE = re.compile(r"\((\d+[.,][\d.,]+)\)|(\d+[.,][\d.,]+)-")
_SLASHED = re.compile(r"\d+/\d+")
# An exponent of zero changes no value, and no grouped number has one.
UNMISTAKABLE_SUFFIX = "e0"


def readings(cell: str) -> tuple[float | None, float | None]:
    """The cell's value if the decimal mark is a point, and if it is a comma."""
    if plain := _WITH_POINT.fullmatch(cell):  # the common cases, kept cheap
        return float(cell), float(cell.replace(POINT, "")) if plain[1] else None
    if cell.isdecimal() and len(cell) < 100:
        return float(cell), float(cell)
    if cell[:1].isalpha():
        return None, None
    text = ascii_form(cell)
    with_point = parse_number(text)
    if with_point is None and (negative := _ACCOUNTING_NEGATIVE.fullmatch(text)):
        return readings("-" + (negative[1] or negative[2]))
    if with_point is not None and POINT not in text:
        return with_point, with_point
    if with_point is None and _GROUPED[POINT].fullmatch(text):
        with_point = parse_number(text.translate(_UNGROUP[POINT]))
    if _DECIMAL_COMMA.fullmatch(text) or _GROUPED[COMMA].fullmatch(text):
        return with_point, parse_number(text.translate(_UNGROUP[COMMA]))
    return with_point, None


def unit_of(cell: str) -> str | None:
    """The unit or currency of a number, blank if it has none. None if the cell is no number."""
    if "/" in cell and _SLASHED.fullmatch(cell):
        return "/"  # only the whole column tells fractions from dates
    if readings(cell) != (None, None):
        return ""
    numeral, unit = split_unit(ascii_form(cell))
    return unit if unit and readings(numeral) != (None, None) else None


def is_number(cell: str) -> bool:
    return unit_of(cell) is not None


def unmistakable(number: float) -> str:
    """A workbook's number as text that cannot be taken for grouped thousands."""
    text = format_number(number)
    return text + UNMISTAKABLE_SUFFIX if _GROUPED[COMMA].fullmatch(text) else text
