"""Tables and progress on a terminal."""

import re
import textwrap
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from tqdm import tqdm

from perceptron_gui.errors import Progress
from perceptron_gui.grid import Grid

_NOTE_WIDTH = 100
_CONTROL = re.compile(r"[\0-\x1f\x7f-\x9f]")


@contextmanager
def progress_bar(title: str) -> Iterator[Progress]:
    """Shown on stderr, if that is a terminal and the work takes more than a second."""
    layout = "{desc} {percentage:3.0f}% {bar} {elapsed}"
    with tqdm(
        desc=title, total=1.0, disable=None, delay=1, leave=False, bar_format=layout, miniters=0
    ) as bar:
        yield lambda share: bar.update(share - bar.n)


def render(grid: Grid) -> str:
    rows = [grid.header, *grid.rows] if grid.header else list(grid.rows)
    columns = [_padded(list(map(_printable, each))) for each in zip(*rows, strict=True)]
    lines = ["  " + "  ".join(row) for row in zip(*columns, strict=True)]
    title = [_printable(grid.title)] if grid.title else []
    note = textwrap.wrap(_printable(grid.note), _NOTE_WIDTH)
    return "\n".join(line.rstrip() for line in (*title, *lines, *note))


def _padded(cells: list[str]) -> list[str]:
    most = max(widths := list(map(_width, cells)))
    return [cell + " " * (most - width) for cell, width in zip(cells, widths, strict=True)]


def _printable(text: str) -> str:
    """A label's line breaks and escape codes must not act on the terminal."""
    return text if text.isprintable() else _CONTROL.sub(" ", text)


def _width(text: str) -> int:
    """Chinese characters take two columns."""
    return len(text) if text.isascii() else sum(map(_columns, text))


@cache
def _columns(character: str) -> int:
    return 1 + (unicodedata.east_asian_width(character) in "WF")
