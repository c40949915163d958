"""Rows that sum up the others, which are neither points nor a class."""

import re
from dataclasses import replace

import numpy as np

from perceptron_gui.data.cells import casefolded
from perceptron_gui.data.table import Table, listing
from perceptron_gui.i18n import ngettext

_LAST_ROWS = 4
_LAST_TEXTS = 100  # texts are in order of first use, so these include those of the last rows
_TOTAL = re.compile(r"(\w+ totals?|sub-?total|.*[合总總小共][计計])\W*")
# These can also name a class, so they count only once, at the foot of the table.
_SUMMARY = re.compile(
    r"(totals?\b.*|sum|all|overall|σ|mean|average|avg|summe|gesamt|totale?|somme|suma|razem|celkem"
    r"|итого|всего|합계|[总總]和|[总總][数數]|汇总|求和|平均[值分数]?|均值)\W*"
)


def without_totals(table: Table) -> Table:
    """The table without such rows, and with a note of their lines."""
    totals = np.zeros(len(table), dtype=bool)
    for column in table.columns:
        for code in range(len(column.texts))[-_LAST_TEXTS:]:
            word = casefolded(column.texts[code])
            if _TOTAL.fullmatch(word) or _SUMMARY.fullmatch(word):
                rows = np.flatnonzero(column.all_codes() == code)
                at_foot = len(rows) == 1 and rows[0] >= max(2, len(table) - _LAST_ROWS)
                if at_foot or (_TOTAL.fullmatch(word) and len(rows) * 3 <= len(table)):
                    totals[rows] = True
    if not totals.any() or totals.sum() * 2 > len(table):
        return table
    lines = table.lines[totals].tolist()
    note = ngettext(
        "Line {lines} holds totals or averages, and was left out.",
        "Lines {lines} hold totals or averages, and were left out.",
        len(lines),
    )
    columns = tuple(
        replace(c, numbers=c.numbers[~totals], codes=None if c.codes is None else c.codes[~totals])
        for c in table.columns
    )
    notes = (*table.notes, note.format(lines=listing(lines)))
    return Table(table.name, columns, table.lines[~totals], notes)
