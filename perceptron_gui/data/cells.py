"""What one cell's text is: a number, a word or a mark of a missing value."""

import math
import re

import msgspec
import numpy as np
from numpy.typing import NDArray

from perceptron_gui.data.words import split_unit
from perceptron_gui.errors import InputError
from perceptron_gui.i18n import _
from perceptron_gui.notation import MINUS

_PLAIN_NUMBER = re.compile(r"[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?")
# A part with a leading zero belongs to a date, such as 03/2020.
_FRACTION = re.compile(r"([+-]?(?:0|[1-9]\d{0,99})) ?/ ?([1-9]\d{0,99})")
_TO_ASCII = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},  # the full-width forms
    **str.maketrans("−–‐‑。’⁄∕\xa0\u2009\u202f", "----.'//   ", "\u200b\u200e\u200f\ufeff"),
}
_MISSING = re.compile(
    r"|\?+|[-–—.]+|na|n/a|n\.a\.|<na>|nan|null|none|nil|missing|\\n|缺失|#[a-z/0]+[!?]|#n/a",
    re.IGNORECASE,
)


def ascii_form(text: str) -> str:
    """The text without outer spaces, and with ASCII for true minus signs and full-width digits."""
    return (text if text.isascii() else text.translate(_TO_ASCII)).strip()


def parse_number(text: str) -> float | None:
    """The finite number in a typed cell, written with a decimal point or as a fraction."""
    text = ascii_form(text)
    if _PLAIN_NUMBER.fullmatch(text) and math.isfinite(number := float(text)):
        return number
    if "/" in text and (fraction := _FRACTION.fullmatch(text)):
        return int(fraction[1]) / int(fraction[2])
    return None


def typed_number(text: str) -> float:
    """The number that the user typed for a setting."""
    if (number := parse_number(text)) is None:
        message = _("“{text}” is not a number. Type one such as 0.5, with a decimal point.")
        raise InputError(message.format(text=text))
    return number


def format_number(number: float) -> str:
    """The shortest text that reads back as the number; blank for NaN."""
    return "" if math.isnan(number) else repr(float(number)).removesuffix(".0")


def format_numbers(numbers: NDArray[np.float64]) -> list[str]:
    """`format_number` of each. JSON is five times as quick, and spells most of them alike."""
    listed = msgspec.json.encode(numbers.tolist()).decode()[1:-1] + ","
    texts, sizes = (
        listed.replace(".0,", ",").replace("null", "").split(",")[: len(numbers)],
        np.abs(numbers),
    )
    for place in np.flatnonzero((sizes > 0) & (sizes < 1e-4) | (sizes >= 1e15)).tolist():
        texts[place] = format_number(numbers[place])
    return texts


def with_minus(text: str) -> str:
    """For display: a number with a true minus sign, and any other text as it is."""
    return text.replace("-", MINUS) if "-" in text and parse_number(text) is not None else text


def means_missing(text: str) -> bool:
    """Whether the text is a usual way to write that there is no value."""
    return _MISSING.fullmatch(ascii_form(text)) is not None


def casefolded(text: str) -> str:
    """The text without stray spaces and letter case."""
    return " ".join(ascii_form(text).casefold().split())


def is_word(text: str) -> bool:
    """Whether the text is neither a numeral, with or without a unit, nor a missing value."""
    numeral = split_unit(ascii_form(text))[0]
    if parse_number(re.sub(r"[,.' ()]", "", numeral)) is not None:
        return False
    return numeral == "-" or not means_missing(text)
