"""What a page is made of. All of it is plain text, which each writer escapes in its own way."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256

from perceptron_gui.grid import Grid

# A row with a single cell, in a wider table, stands for rows that are left out.
Row = Sequence[str]


@dataclass(frozen=True)
class Paragraph:
    text: str


@dataclass(frozen=True)
class Formulas:
    """A line that starts with spaces continues the one above."""

    title: str
    lines: Sequence[str]


@dataclass(frozen=True)
class Listing(Grid):
    """A table whose cells are all mathematics."""

    marked: int | None = None  # a row to stand out


@dataclass(frozen=True)
class Image:
    png: bytes
    caption: str

    @property
    def file_name(self) -> str:
        """Named by its content, so that writing it beside a page replaces nobody's file."""
        return f"perceptron-{sha256(self.png).hexdigest()[:10]}.png"


type Block = Paragraph | Formulas | Grid | Image


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]
    new_page: bool = False  # on paper


@dataclass(frozen=True)
class Page:
    kind: str
    title: str
    sections: Sequence[Section]

    @property
    def pictures(self) -> list[Image]:
        blocks = (block for section in self.sections for block in section.blocks)
        return [block for block in blocks if isinstance(block, Image)]
