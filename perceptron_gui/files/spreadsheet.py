"""Text that a spreadsheet shows as it is, and never runs as a formula."""

import codecs
import csv
import io
import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptron_gui.data.cells import format_number, format_numbers
from perceptron_gui.notation import MINUS, Number, plain, sure_digits

# Without this mark Excel reads a CSV file in the system's encoding, such as GBK.
CSV_START = codecs.BOM_UTF8

_NUMBER = re.compile(rf"[-+{MINUS}]?(\d+(\.\d*)?|\.\d+)([eE][-+{MINUS}]?\d+)?")
_SIGNED = re.compile(r"[-+][\d.,]+([eE][-+]?\d+|%)?")
# Chinese and Japanese Excel also take the full-width signs. A sign alone is only text.
_FORMULA = re.compile(r"\s*[-=+@＝＋－＠]\s*\S")


def safe_cell(text: str) -> str:
    """Numbers get the minus that spreadsheets read; would-be formulas get an apostrophe."""
    return text.replace(MINUS, "-") if _NUMBER.fullmatch(text) else defused(text)


def defused(text: str) -> str:
    """The text as typed, behind an apostrophe if a spreadsheet would run it."""
    return "'" + text if _FORMULA.match(text) and not _SIGNED.fullmatch(text) else text


def number_cell(value: Number, rounded: bool = False) -> str:
    """Every digit, unless the value is `rounded`: the float nearest to a result on paper."""
    if isinstance(value, Fraction) and "/" not in (text := plain(value)):  # 1/3 would be a date
        return text
    return format_number((sure_digits(value) if rounded else float(value)) + 0.0)


def quotient_cells(tops: NDArray[Any], bottom: int) -> list[str]:
    """The `number_cell` of each whole number over `bottom`."""
    # No two decimals of up to 15 digits share a float, so the float gives such a one back.
    power = next((10**k for k in range(16) if not 10**k % bottom), 0)
    if power and int(np.abs(tops).max()) * (power // bottom) < 10**15:
        return format_numbers(tops.astype(float) / bottom + 0.0)
    return [number_cell(Fraction(int(top), bottom)) for top in tops.tolist()]


def clipboard_text(rows: Iterable[Iterable[str]]) -> str:
    buffer = io.StringIO()
    writer = csv.writer(buffer, delimiter="\t", lineterminator="\n")
    writer.writerows(map(safe_cell, row) for row in rows)
    return buffer.getvalue()


def csv_text(safe_rows: Iterable[Iterable[str]]) -> str:
    """CSV lines of cells that came from `safe_cell` or `number_cell`."""
    buffer = io.StringIO()
    csv.writer(buffer).writerows(safe_rows)
    return buffer.getvalue()
