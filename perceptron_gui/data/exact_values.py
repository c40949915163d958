"""Typed numbers that a float cannot hold: fractions such as 1/3, and very long decimals."""

import math
import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

import numpy as np

from perceptron_gui.data.cells import ascii_form, typed_number
from perceptron_gui.data.table import Column
from perceptron_gui.learning.decimals import Decimals, Indices
from perceptron_gui.notation import Number, as_typed

DOUBLE_DIGITS = 15
_NUMERAL = re.compile(r"[^\s,;，；、()（）\[\]]+")
_FRACTION = re.compile(r"(\d{1,100}) ?/ ?([1-9]\d{0,99})")


def exact_number(text: str) -> Number:
    """The number typed for a setting: a float if that stands for it, or else a Fraction."""
    number = typed_number(text)
    return _beyond_float(text, number) or number


def typed_numbers(text: str) -> list[Number]:
    """Between commas or spaces, in brackets or not."""
    return [exact_number(each) for each in _NUMERAL.findall(text)]


def decimals_of(columns: Sequence[Column], rows: Indices) -> Decimals:
    floats, exceptions = np.empty((len(rows), len(columns))), None
    for first in range(0, len(rows), step := max(2**11, 2**16 // len(columns))):  # within the cache
        part = rows[first : first + step]
        floats[first : first + step].T[:] = [column.numbers[part] for column in columns]
    for j, column in enumerate(columns):
        if column.codes is not None:
            codes, firsts, places = np.unique(column.codes[rows], True, True)
            texts = map((*column.texts, "").__getitem__, codes.tolist())
            exact = np.array(
                list(map(_beyond_float, texts, floats[firsts, j].tolist(), strict=True))
            )
            if exact.any():
                exceptions = np.full(floats.shape, None) if exceptions is None else exceptions
                exceptions[:, j] = exact[places]
    return Decimals(floats, exceptions)


def significant_digits(text: str) -> str:
    return re.sub(r"(?<=[\d.])[eE].*|\D", "", text).strip("0")


def _beyond_float(text: str, number: float) -> Fraction | None:
    """The reader has found the sign and the size. The text gives the digits."""
    if fraction := _FRACTION.search(text := ascii_form(text)):
        value = Fraction(int(fraction[1]), int(fraction[2]))
    elif len(text) > DOUBLE_DIGITS and number:
        digits = Decimal(significant_digits(text) or 1)
        shift = round(math.log10(abs(number)) - float(digits.log10()))
        value = Fraction(digits) * Fraction(10) ** shift
    else:
        return None
    value = value if number > 0 else -value
    return value if float(value) == number and value != as_typed(number) else None
