"""A page as self-contained HTML: to read and print, or to paste into a word processor."""

import base64
import struct
from html import escape

from perceptron_gui.files.pages.html_style import STYLE
from perceptron_gui.files.pages.page import Block, Formulas, Image, Listing, Page, Paragraph, Row
from perceptron_gui.grid import Grid

_WIDE_COLUMNS = 4
# Word processors read attributes and little CSS. The style sheet overrides these.
_RULED = 'border="1" cellspacing="0" cellpadding="4"'
_PICTURE_PIXELS = 520


def web_page(page: Page) -> str:
    return rich_text(page, f"<style>{STYLE}</style>")


def rich_text(page: Page, style: str = "") -> str:
    """With no style, so that it takes the fonts of the document that it is pasted into."""
    title = escape(page.title)
    parts = [
        '<!DOCTYPE html>\n<html><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{title}</title>{style}</head><body>",
        f"<header><p>{escape(page.kind)}</p><h1>{title}</h1></header>",
    ]
    for section in page.sections:
        if section.blocks:
            heading = f"<h2>{escape(section.title)}</h2>" if section.title else ""
            turn = ' style="break-before: page"' * section.new_page
            parts += [f"<section{turn}>{heading}", *map(_block, section.blocks), "</section>"]
    return "\n".join([*parts, "</body></html>\n"])


def _block(block: Block) -> str:
    match block:
        case Paragraph(text):
            return f"<p>{'<br>'.join(map(escape, text.splitlines()))}</p>"
        case Formulas(title, lines):
            heading = [f"<strong>{escape(title)}</strong>"] if title else []
            spaced = [escape(line).replace("  ", "&emsp;") for line in lines]
            return f'<p class="formulas">{"<br>".join(heading + spaced)}</p>'
        case Image(png, caption):
            width, height = struct.unpack(">II", png[16:24])
            size = f'width="{_PICTURE_PIXELS}" height="{_PICTURE_PIXELS * height // width}"'
            source = "data:image/png;base64," + base64.b64encode(png).decode()
            image = f'<img alt="{escape(caption)}" {size} src="{source}">'
            return f"<figure><p>{image}</p>{_remark(caption)}</figure>"
    return _grid(block)


def _grid(grid: Grid) -> str:
    kind, marked = "wide" if len(grid.header) > _WIDE_COLUMNS else "narrow", None
    if isinstance(grid, Listing):
        kind, marked = "wide listing", grid.marked
    title = f"<h3>{escape(grid.title)}</h3>" if grid.title else ""
    names = "".join(f'<th scope="col">{escape(name)}</th>' for name in grid.header)
    head = f"><thead><tr>{names}</tr></thead>" if any(grid.header) else ' class="facts">'
    rows = (_row(row, len(grid.header), index == marked) for index, row in enumerate(grid.rows))
    table = f"<table {_RULED}{head}<tbody>\n" + "\n".join(rows) + "\n</tbody></table>"
    return f'<div class="{kind}">{title}{table if grid.rows else ""}{_remark(grid.note)}</div>'


def _row(cells: Row, columns: int, marked: bool) -> str:
    if len(cells) == 1 < columns:
        return f'<tr class="gap"><td colspan="{columns}">{escape(cells[0])}</td></tr>'
    opening = '<tr class="current">' if marked else "<tr>"
    return opening + "".join(f"<td>{escape(cell)}</td>" for cell in cells) + "</tr>"


def _remark(text: str) -> str:
    return f'<p class="remark">{escape(text)}</p>' if text else ""
