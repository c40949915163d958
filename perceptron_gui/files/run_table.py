"""A run's table by update, visit or pass: part of a page, or whole as CSV, Markdown or LaTeX."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from pathlib import Path

from perceptron_gui.data.preparation import Dataset
from perceptron_gui.errors import InputError, Progress, no_progress, part
from perceptron_gui.files.atomic import atomic_write
from perceptron_gui.files.pages import latex, markdown
from perceptron_gui.files.pages.page import Listing, Row
from perceptron_gui.files.spreadsheet import CSV_START, csv_text, number_cell, safe_cell
from perceptron_gui.i18n import _, pgettext
from perceptron_gui.learning.runs.replay import Replay
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.runs.snapshot import Snapshot, snapshot
from perceptron_gui.learning.runs.walker import Unit
from perceptron_gui.notation import CUT, MINUS
from perceptron_gui.wording import step_table
from perceptron_gui.wording.books import Notation
from perceptron_gui.wording.weights import weight_headings, weight_names, weight_values

# Excel's rows, less the header and the start.
MAX_EXPORTED_ROWS = 2**20 - 2
MAX_COPIED_ROWS = 5000
_WRITE_BYTES = 2**18
_FRACTION_OR_CUT = re.compile(rf"{MINUS}?(\d+/\d+|[\d.]+{CUT}(e{MINUS}?\d+)?)")


class Style(StrEnum):
    CSV = "csv"
    MARKDOWN = "markdown"
    LATEX = "latex"

    @property
    def suffix(self) -> str:
        return {Style.CSV: ".csv", Style.MARKDOWN: ".md", Style.LATEX: ".tex"}[self]


@dataclass(frozen=True)
class RunTable:
    """Row 0 is the start."""

    run: Run
    dataset: Dataset
    notation: Notation
    unit: Unit = Unit.UPDATE

    @property
    def length(self) -> int:
        return self.run.length(self.unit)

    def header(self, fold: bool = False) -> tuple[str, ...]:
        return step_table.headings(self.notation, self.unit, self.dataset, fold)

    def cells(self, step: Snapshot, fold: bool = False) -> tuple[str, ...]:
        return step_table.cells(step, self.dataset, self.notation, fold)

    def steps(self, positions: Sequence[int], progress: Progress) -> Iterator[Snapshot]:
        replay = Replay(self.run)
        for index, position in enumerate(positions):
            progress(index / len(positions))
            yield snapshot(replay, position, self.unit)

    def listing(
        self,
        positions: Sequence[int],
        progress: Progress,
        marked: int | None = None,
        note: str = "",
    ) -> Listing:
        """These rows, and a count of those between them."""
        rows, expected, marked_row = list[tuple[str, ...]](), 0, None
        for step in self.steps(positions, progress):
            if skipped := step.position - expected:
                rows.append((left_out(self.unit, skipped),))
            marked_row = len(rows) if step.position == marked else marked_row
            rows.append(self.cells(step, fold=True))
            expected = step.position + 1
        return Listing("", self.header(fold=True), tuple(rows), note, marked_row)

    def export(
        self, path: Path, style: Style, last: int | None = None, progress: Progress = no_progress
    ) -> None:
        """Write rows 0 to `last`, or all of them."""
        refusal = _(
            "There are {count:,} rows, and a file takes up to {limit:,}, as Excel does. "
            "Export up to an earlier step, or lower the pass limit."
        )
        positions = self._up_to(last, MAX_EXPORTED_ROWS, refusal)
        with atomic_write(path) as file:
            # Each write hands the GIL over and takes it back, which starves other threads.
            pending = bytearray(CSV_START if style == Style.CSV else b"")
            for text in self._lines(style, positions, progress):
                pending += text.encode()
                if len(pending) > _WRITE_BYTES:
                    file.write(pending)
                    pending.clear()
            file.write(pending)

    def text(self, style: Style, last: int | None = None, progress: Progress = no_progress) -> str:
        """The same table, for the clipboard."""
        refusal = _(
            "There are {count:,} rows, and up to {limit:,} can be copied. "
            "Export them to a file instead."
        )
        return "".join(self._lines(style, self._up_to(last, MAX_COPIED_ROWS, refusal), progress))

    def _up_to(self, last: int | None, limit: int, refusal: str) -> range:
        count = self.length if last is None else min(last, self.length)
        if count > limit:
            raise InputError(refusal.format(count=count, limit=limit))
        return range(count + 1)

    def _lines(self, style: Style, positions: range, progress: Progress) -> Iterator[str]:
        if style == Style.LATEX:
            return self._latex(positions, progress)
        steps = self.steps(positions, progress)
        if style == Style.CSV:
            return self._csv(steps)
        return markdown.table_lines(self.header(), map(self.cells, steps))

    def _csv(self, steps: Iterator[Snapshot]) -> Iterator[str]:
        """Where the table has the weights, each gets a column, with every digit."""
        notation, header = self.notation, list(self.header())
        vectors = list(weight_headings(notation))
        spans = (slice(start, start + len(vectors)) for start in range(len(header)))
        weights = next((span for span in spans if header[span] == vectors), None)
        weights = None if notation.kernel else weights
        if weights:
            names = weight_names(notation, self.run.problem.x.shape[1])
            header[weights] = [unicodedata.normalize("NFKC", name) for name in names]
        yield csv_text([header])
        for step in steps:
            cells, line = list(map(_csv_cell, self.cells(step))), step.classifier
            if weights:
                values = weight_values(line, notation)
                cells[weights] = [number_cell(value, line.on_paper) for value in values]
            yield csv_text([cells])

    def _latex(self, positions: range, progress: Progress) -> Iterator[str]:
        """In English, so that it compiles with any engine and preamble.

        The rows are gone through twice, since the layout depends on the widest.
        """
        headings = ("Pass", "Point", "Class", "Score", "Scores", "Update", "Updates", "Moves")
        words = (*headings, "Mistakes", "Loss", "yes", "no", "no line")
        english = {_(word): word for word in words} | {pgettext("how many", "Updates"): "Updates"}

        def rows(half: int) -> Iterator[Row]:
            for step in self.steps(positions, part(progress, half, 2)):
                yield [english.get(cell, cell) for cell in self.cells(step)]

        header = [english.get(name, name) for name in self.header()]
        widths = list(map(max, latex.widest([header]), latex.widest(rows(0))))
        return latex.table_lines(header, rows(1), len(positions), widths)


def both_ends(items: range, first: int, last: int) -> Sequence[int]:
    return items if len(items) <= first + last else [*items[:first], *items[-last:]]


def left_out(unit: Unit, count: int) -> str:
    return {
        Unit.UPDATE: _("Updates left out: {count:,}"),
        Unit.VISIT: _("Visits left out: {count:,}"),
        Unit.PASS: _("Passes left out: {count:,}"),
    }[unit].format(count=count)


def _csv_cell(text: str) -> str:
    """A spreadsheet takes 1/3 for a date, and 0.3174603… for text."""
    if _FRACTION_OR_CUT.fullmatch(text):
        return number_cell(Fraction(text.replace(MINUS, "-").replace(CUT, "")))
    return safe_cell(text)
