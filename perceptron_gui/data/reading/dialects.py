"""Tables in another dress, rewritten as plain lines: ARFF, quoted lines, points in columns."""

import csv
import io
import re
from collections.abc import Callable, Sequence
from itertools import zip_longest

from perceptron_gui.data.limits import check_table_size
from perceptron_gui.data.reading.records import (
    COMMENT_MARKS,
    delimiter,
    filled_width,
    has_comment_mark,
    sample_records,
    split_lines,
)

_ATTRIBUTE = re.compile(r"""\s*@attribute\s+(?:'(.*?)'|"(.*?)"|([^\s{]+))""", re.IGNORECASE)
_ARFF_OTHER_LINE = re.compile(r"^[ \t]*[@%].*", re.MULTILINE)
_ARFF_QUOTED = re.compile(r"""(['"])((?:\\.|(?!\1)[^\\\n])*)\1""")
_QUOTED_LINE = re.compile(r'^"((?:[^"\n]|"")*)"[,;\t ]*$', re.MULTILINE)


def recognise(lines: Sequence[str]) -> tuple[Callable[[str], str], tuple[str, ...]]:
    """What makes lines like these plain, and the names of the columns if they are declared."""
    if names := tuple("".join(m.groups("")) for m in map(_ATTRIBUTE.match, lines) if m):
        return _plain_arff, names
    rows = [line for line in lines if line.strip() and not line.startswith(COMMENT_MARKS)]
    if sum(_QUOTED_LINE.match(line) is not None for line in rows) * 2 > len(rows):
        return _unquoted, ()
    return str, ()


def _plain_arff(text: str) -> str:
    def requoted(match: re.Match[str]) -> str:
        return '"' + re.sub(r"\\(.)", r"\1", match[2]).replace('"', '""') + '"'

    return _ARFF_QUOTED.sub(requoted, _ARFF_OTHER_LINE.sub("", text))


def _unquoted(text: str) -> str:
    return _QUOTED_LINE.sub(lambda match: match[1].replace('""', '"'), text)


def transposed(lines: Sequence[str], separator: str, tick: Callable[[], None]) -> list[str]:
    """A line for each column of the lines, less their titles and comments."""
    records = sample_records(lines, separator)
    rows = [record.cells for record in records if not has_comment_mark(record.cells)]
    widest = max(map(filled_width, rows), default=0)
    rows = [cells for cells in rows if filled_width(cells) * 2 > widest]
    check_table_size(columns=len(rows))
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter(separator), lineterminator="\n")
    for cells in zip_longest(*rows, fillvalue=""):
        tick()
        writer.writerow(cells)
    return split_lines(text.getvalue())
