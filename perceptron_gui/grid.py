"""A small table of finished text, shown alike by the window, the command line and the report."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Grid:
    title: str
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    note: str = ""
