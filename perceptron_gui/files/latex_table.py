"""The table of updates as LaTeX that fits the page of an article."""

import math
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from perceptron_gui.notation import CUT, MINUS

# k, pass, point, w, b and the equation, which is blank where there is no line.
Row = Sequence[str]

_HEADINGS = ("k", "pass", "point", "w", "b")
# Widths are counted in characters, which are about as wide as a digit.
_CHARACTER_EMS = 0.5
_PLAIN_ROOM = 50
_SMALL_ROOM = 72
_LINES_ON_A_PAGE = 36
# Where a cell may wrap, besides at its operators: after a comma, and within very long numbers.
_BREAK = re.compile(", |[0-9]{6}(?=[0-9]{6})")
_REWRITES = (
    (re.compile("[₀-₉]+"), lambda found: f"_{{{unicodedata.normalize('NFKC', found[0])}}}"),
    (re.compile("⁽.⁾"), lambda found: f"^{{{unicodedata.normalize('NFKC', found[0])}}}"),
    (re.compile(f"e({MINUS}?[0-9]+)"), lambda found: rf"\times 10^{{{found[1]}}}"),
)


def widest(rows: Iterable[Row]) -> list[int]:
    """The width of each column."""
    widths = [*map(len, _HEADINGS), len("w·x + b = 0")]
    for row in rows:
        # A minus is half as wide again as a digit, and an “e” becomes “× 10”.
        sizes = (len(cell) + cell.count(MINUS) + 4 * cell.count("e") for cell in row)
        widths = [*map(max, widths, sizes)]
    return widths


def latex_lines(line: str, rows: Iterable[Row], count: int, widths: list[int]) -> Iterator[str]:
    """ASCII in every language, so that it compiles with any engine and preamble."""
    plain, wanted = sum(widths) <= _PLAIN_ROOM, widths[3:]
    given = _shared(wanted, _SMALL_ROOM - sum(widths[:3]))
    height = max(math.ceil(want / got) for want, got in zip(wanted, given, strict=True))
    long = count * height > _LINES_ON_A_PAGE
    environment = "longtable" if long else "tabular"
    if long:
        yield "% Needs \\usepackage{longtable} in the preamble.\n"
    if plain:
        columns, start, end = "rrccrl", "", " \\\\\n"
    else:
        yield "{\\footnotesize\\setlength{\\tabcolsep}{3pt}" + ("\n" if long else "\\noindent\n")
        wrapping = "".join(f"p{{{_CHARACTER_EMS * width:g}em}}" for width in given)
        columns, start, end = f"@{{}}rrc{wrapping}@{{}}", "\\raggedright ", " \\tabularnewline\n"

    def text(k: str, pass_number: str, point: str, *symbols: str) -> str:
        cells = (start + (_maths(each, not plain) or "---") for each in symbols)
        return " & ".join((k, pass_number, point, *cells)) + end

    yield f"\\begin{{{environment}}}{{{columns}}}\n\\hline\n"
    yield text("$k$", *_HEADINGS[1:], line) + "\\hline\n" + "\\endhead\n" * long
    for k, pass_number, point, *symbols in rows:
        yield text(k, pass_number, _maths(point), *symbols)
    yield f"\\hline\n\\end{{{environment}}}" + ("\n" if plain else "}\n")


def _shared(wanted: list[int], room: int) -> list[int]:
    """w and b stay whole while that leaves the equation a third of the room."""
    w, b, line = wanted
    b = min(b, max(room // 4, 2 * room // 3 - w))
    w = min(w, 2 * room // 3 - b)
    return [w, b, min(line, room - w - b)]


def _maths(text: str, wrapped: bool = False) -> str:
    if wrapped:
        text = _BREAK.sub(r"\g<0>\\allowbreak ", text)
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    text = text.replace(MINUS, "-").replace("·", r" \cdot ").replace(CUT, r"\ldots ")
    return f"${text}$" if text else ""
