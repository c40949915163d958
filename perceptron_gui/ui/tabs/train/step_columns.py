"""Fitting the table of steps to its panel, so that it need not scroll sideways."""

from collections.abc import Iterable, Sequence

from PySide6.QtGui import QFontMetrics

from perceptron_gui.ui.widgets.tables import capped
from perceptron_gui.wording.brief import brief


class StepColumns:
    """A narrow table rounds, then drops spare columns, then cuts its widest cells.

    Columns only grow during a run, so the table does not jitter.
    """

    def __init__(self, metrics: QFontMetrics, equation: bool, spare: Sequence[range]) -> None:
        self._metrics, self._equation, self._spare = metrics, equation, spare
        self._whole: dict[int, int] = {}
        self._rounded: dict[int, int] = {}
        self._padding = metrics.height() // 2

    def measure(self, rows: Iterable[Sequence[str]]) -> None:
        for index, cells in enumerate(zip(*rows, strict=True)):
            for widths, texts in ((self._whole, cells), (self._rounded, map(brief, cells))):
                width = self._metrics.horizontalAdvance(max(texts, key=len)) + self._padding
                widths[index] = max(width, widths.get(index, 0))

    def fit(self, room: int) -> tuple[list[int], bool]:
        """The widths, of which 0 hides a column, and whether numbers are rounded."""
        widths, rounds = self._within(room, hidden=())
        if self._equation and sum(widths) > room:  # it only repeats the weights
            widths, rounds = self._within(room, hidden=[len(widths) - 1])
        widths = capped(widths, room)
        shown = [index for index, width in enumerate(widths) if width]
        gap = min(max(room - sum(widths), 0) // len(shown), 2 * self._padding)
        widths = [width and width + gap for width in widths]
        widths[shown[-1]] += max(room - sum(widths), 0)
        return widths, rounds

    def _within(self, room: int, hidden: Sequence[int]) -> tuple[list[int], bool]:
        widths = _without(self._whole.values(), hidden)
        if rounds := sum(widths) > room:
            widths = _without(self._rounded.values(), hidden)
        for group in self._spare:
            if sum(widths) > room:
                widths = _without(widths, group)
        return widths, rounds


def _without(widths: Iterable[int], hidden: Sequence[int]) -> list[int]:
    return [0 if index in hidden else width for index, width in enumerate(widths)]
