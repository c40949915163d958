"""A page, or one table, as LaTeX that fits the page of an article."""

import math
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import zip_longest

from perceptron_gui.files.pages.latex_text import maths, text
from perceptron_gui.files.pages.page import Block, Formulas, Image, Listing, Page, Paragraph, Row
from perceptron_gui.notation import MINUS

# Widths are counted in characters, which are about as wide as a digit.
_CHARACTER_EMS = 0.5
_PLAIN_ROOM, _PLAIN_GAP = 64, 2.4
_SMALL_ROOM, _SMALL_GAP = 78, 1.4
_LINES_ON_A_PAGE = 36
_WESTERN = r"""% !TEX program = pdflatex
\documentclass[a4paper]{article}
\usepackage[T1]{fontenc}
\usepackage{lmodern}"""
_CHINESE = r"""% !TEX program = xelatex
\documentclass[a4paper]{ctexart}"""
_PACKAGES = r"""\usepackage[margin=25mm]{geometry}
\usepackage{graphicx,longtable}
\setlength{\parindent}{0pt}
\setlength{\parskip}{1ex}
\pagestyle{plain}
\begin{document}
\raggedright"""


def latex(page: Page) -> str:
    parts = [rf"{{\LARGE\bfseries {text(page.title)}\par}}", text(page.kind)]
    for section in page.sections:
        if section.blocks:
            heading = section.title and rf"\section*{{{text(section.title)}}}"
            parts += [r"\clearpage" * section.new_page, heading, *map(_block, section.blocks)]
    body = "\n\n".join(filter(None, parts))
    western = body.encode("cp1252", "ignore").decode("cp1252") == body
    return f"{_WESTERN if western else _CHINESE}\n{_PACKAGES}\n\n{body}\n\n\\end{{document}}\n"


def widest(rows: Iterable[Row]) -> list[int]:
    """The width of each column."""
    widths: list[int] = []
    for row in rows:
        if len(row) > 1:
            widths = [*map(max, zip_longest(widths, map(_width, row), fillvalue=1))]
    return widths


def table_lines(
    header: Row, rows: Iterable[Row], count: int, widths: list[int], formulas: bool = True
) -> Iterator[str]:
    """`count` rows, and the `widest` of them. It needs no package but longtable, when long."""
    loose = sum(widths) + _PLAIN_GAP * len(widths)
    plain = loose <= _PLAIN_ROOM
    cap = _cap(widths, _SMALL_ROOM - _SMALL_GAP * len(widths))
    long = count * math.ceil(max(widths) / cap) > _LINES_ON_A_PAGE
    environment = "longtable" if long else "tabular"
    columns = "".join(f"p{{{_CHARACTER_EMS * cap:g}em}}" if w > cap else "l" for w in widths)
    if long:
        yield "% Needs \\usepackage{longtable} in the preamble, and two runs to line up.\n"
    if not plain:
        tight = "\\setlength{\\tabcolsep}{3pt}" * (loose > _SMALL_ROOM)
        yield "{\\footnotesize" + tight + ("\n" if long else "\\noindent\n")

    def line(row: Row) -> str:
        if len(row) == 1 < len(widths):
            return f"\\multicolumn{{{len(widths)}}}{{c}}{{{text(row[0])}}} \\\\\n"
        cells = (
            "\\raggedright " * (width > cap)
            + (maths(cell, width > cap) if formulas else text(cell))
            for cell, width in zip(row, widths, strict=True)
        )
        return " & ".join(cells) + (" \\tabularnewline\n" if max(widths) > cap else " \\\\\n")

    yield f"\\begin{{{environment}}}{'[l]' * long}{{@{{}}{columns}@{{}}}}\n\\hline\n"
    if any(header):
        yield line(header) + "\\hline\n" + "\\endhead\n" * long
    yield from map(line, rows)
    yield f"\\hline\n\\end{{{environment}}}" + ("\n" if plain else "}\n")


def _block(block: Block) -> str:
    match block:
        case Paragraph(plain):
            return "\n\n".join(map(text, plain.splitlines()))
        case Formulas(title, lines):
            heading = [rf"\textbf{{{text(title)}}}"] if title else []
            indented = [
                r"\hspace*{2em}" * line.startswith(" ") + maths(line.strip(), wrapped=True)
                for line in lines
                if line.strip()
            ]
            return "\\\\*\n".join(heading + indented)
        case Image(caption=caption):
            image = rf"\includegraphics[width=0.75\linewidth]{{{block.file_name}}}"
            return f"\\begin{{center}}\n{image}\\\\*\n{text(caption)}\n\\end{{center}}"
    rows, table = block.rows, ""
    if rows:
        widths, formulas = widest([block.header, *rows]), isinstance(block, Listing)
        table = "".join(table_lines(block.header, rows, len(rows), widths, formulas))
    parts = (block.title and rf"\subsection*{{{text(block.title)}}}", table, text(block.note))
    return "\n\n".join(part.rstrip() for part in parts if part)


def _width(cell: str) -> int:
    """A minus, a capital and a Chinese character are wide, and an “e” may become “× 10”."""
    return sum(map(_character_width, cell)) + 4 * cell.count("e" + MINUS)


@cache
def _character_width(each: str) -> int:
    return 1 + (each == MINUS or each.isupper() or unicodedata.east_asian_width(each) in "WF")


def _cap(widths: list[int], room: float) -> int:
    """The width at which the widest columns must wrap for all of them to fit."""
    caps = range(min(max(widths), _SMALL_ROOM), 4, -1)
    return next((cap for cap in caps if sum(min(w, cap) for w in widths) <= room), 5)
