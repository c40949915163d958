"""Fitting the table of steps to its panel, so that it need not scroll sideways."""

from collections.abc import Iterable, Sequence

from PySide6.QtGui import QFontMetrics

from perceptron_gui.wording.brief import brief

_NARROWEST_CUT = 5  # in line heights


class StepColumns:
    """A narrow table drops the equation, then rounds, then drops spare columns, then cuts a cell.

    Columns only grow during a run, so the table does not jitter.
    """

    def __init__(self, metrics: QFontMetrics, equation: bool, spare: Sequence[range]) -> None:
        self._metrics, self._equation, self._spare = metrics, equation, spare
        self._whole: dict[int, int] = {}
        self._rounded: dict[int, int] = {}
        self.padding = metrics.height() * 2 // 3

    def measure(self, rows: Iterable[Sequence[str]]) -> None:
        for index, cells in enumerate(zip(*rows, strict=True)):
            for widths, texts in ((self._whole, cells), (self._rounded, map(brief, cells))):
                width = self._metrics.horizontalAdvance(max(texts, key=len)) + self.padding
                widths[index] = max(width, widths.get(index, 0))

    def fit(self, room: int) -> tuple[list[int], bool]:
        """The widths, of which 0 hides a column, and whether numbers are rounded."""
        widths = list(self._whole.values())
        if self._equation and sum(widths) > room:
            widths[-1] = 0
        if rounds := sum(widths) > room:
            widths = [width and self._rounded[index] for index, width in enumerate(widths)]
        for group in self._spare:
            if sum(widths) > room:
                widths = [0 if index in group else width for index, width in enumerate(widths)]
        widest, left = widths.index(max(widths)), room - sum(widths)
        if left >= 0:
            shown = [index for index, width in enumerate(widths) if width]
            gap = min(left // len(shown), self.padding)
            widths = [width and width + gap for width in widths]
            widths[shown[-1]] += room - sum(widths)
        elif widths[widest] + left >= _NARROWEST_CUT * self._metrics.height():
            widths[widest] += left
        return widths, rounds
