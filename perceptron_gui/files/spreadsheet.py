"""Text that a spreadsheet shows as it is, and never runs as a formula."""

import csv
import io
import re
from collections.abc import Iterable

from perceptron_gui.notation import MINUS

_NUMBER = re.compile(rf"[-+{MINUS}]?(\d+\.?\d*|\.\d+)([eE][-+{MINUS}]?\d+)?")
_FORMULA_STARTS = ("=", "+", "-", "@")


def safe_cell(text: str) -> str:
    """Numbers get the minus that spreadsheets read; would-be formulas get an apostrophe."""
    if _NUMBER.fullmatch(text):
        return text.replace(MINUS, "-")
    return "'" + text if text.lstrip().startswith(_FORMULA_STARTS) else text


def clipboard_text(rows: Iterable[Iterable[str]]) -> str:
    buffer = io.StringIO()
    writer = csv.writer(buffer, delimiter="\t", lineterminator="\n")
    writer.writerows(map(safe_cell, row) for row in rows)
    return buffer.getvalue()
