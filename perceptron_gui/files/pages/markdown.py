"""A page, or one table, as Markdown."""

import re
from collections.abc import Iterable, Iterator

from perceptron_gui.files.pages.page import Block, Formulas, Image, Page, Paragraph, Row

_MARKUP = re.compile(r"[\\`*_\[\]<>|#&$~]")
# What would start a list, or underline a heading.
_LINE_START = re.compile(r"^(\d*)([-+=]|(?<=\d)[.)])")


def markdown(page: Page, pictures: bool = True) -> str:
    parts = [f"# {_text(page.title)}", _text(page.kind)]
    for section in page.sections:
        blocks = [each for each in section.blocks if pictures or not isinstance(each, Image)]
        if blocks:
            parts += [section.title and f"## {_text(section.title)}", *map(_block, blocks)]
    return "\n\n".join(filter(None, parts)) + "\n"


def table_lines(header: Row, rows: Iterable[Row]) -> Iterator[str]:
    yield _row(header) + "|" + ":--|" * len(header) + "\n"
    for row in rows:
        yield _row([*row, *[""] * (len(header) - len(row))])


def _block(block: Block) -> str:
    match block:
        case Paragraph(text):
            lines = (_LINE_START.sub(r"\1\\\2", _text(line)) for line in text.splitlines())
            return "  \n".join(lines)
        case Formulas(title, formulas):
            heading = f"**{_text(title)}**\n\n" if title else ""
            return heading + "\n".join(f"    {line}" for line in formulas)
        case Image(caption=caption):
            return f"![{_text(caption)}]({block.file_name})"
    header = block.header or [""] * max(map(len, block.rows), default=0)
    table = "".join(table_lines(header, block.rows)).rstrip() if block.rows else ""
    parts = (block.title and f"### {_text(block.title)}", table, _text(block.note))
    return "\n\n".join(filter(None, parts))


def _row(cells: Row) -> str:
    plain = not _MARKUP.search(joined := "".join(cells)) and joined.isprintable()
    return f"| {' | '.join(cells if plain else map(_text, cells))} |\n"


def _text(text: str) -> str:
    return _MARKUP.sub(lambda found: "\\" + found[0], " ".join(text.split()))
