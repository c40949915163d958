"""A run's table by update, visit or pass: part of a page, or whole as CSV, Markdown or LaTeX."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import partial
from itertools import chain, islice
from pathlib import Path
from tempfile import SpooledTemporaryFile

from perceptron_gui.data.preparation import Dataset
from perceptron_gui.errors import InputError, Progress, no_progress
from perceptron_gui.files.atomic import atomic_write
from perceptron_gui.files.pages import latex, markdown
from perceptron_gui.files.pages.page import Listing, Row
from perceptron_gui.files.spreadsheet import CSV_START, csv_text, number_cell
from perceptron_gui.i18n import _, pgettext
from perceptron_gui.learning.classifiers.classifier import Classifier
from perceptron_gui.learning.runs.replay import Replay
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.runs.snapshot import Snapshot, snapshot
from perceptron_gui.learning.runs.stream import snapshots
from perceptron_gui.learning.runs.walker import Unit
from perceptron_gui.notation import CUT, MINUS
from perceptron_gui.wording.books import Notation
from perceptron_gui.wording.step_table import StepTable
from perceptron_gui.wording.weights import weight_names, weight_values

# Excel's rows, less the header and the start.
MAX_EXPORTED_ROWS = 2**20 - 2
MAX_COPIED_ROWS = 5000
_WRITE_BYTES, _SPOOL_BYTES, _ROWS_AT_ONCE = 2**18, 2**25, 64
_NUMBER = re.compile(rf"{MINUS}?\d[\d./]*{CUT}?(e{MINUS}?\d+)?")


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

    def columns(self, fold: bool = False) -> StepTable:
        return StepTable(self.dataset, self.notation, self.unit, fold)

    def steps(self, positions: Sequence[int], progress: Progress) -> Iterator[Snapshot]:
        if positions == range(len(positions)):
            steps = snapshots(self.run, self.unit, len(positions) - 1)
        else:
            steps = map(partial(snapshot, Replay(self.run), unit=self.unit), positions)
        for index, step in enumerate(steps):
            progress(index / len(positions))
            yield step

    def listing(
        self,
        positions: Sequence[int],
        progress: Progress,
        marked: int | None = None,
        note: str = "",
    ) -> Listing:
        """These rows, and a count of those between them."""
        rows, expected, marked_row = list[tuple[str, ...]](), 0, None
        table = self.columns(fold=True)
        for step in self.steps(positions, progress):
            if skipped := step.position - expected:
                rows.append((left_out(self.unit, skipped),))
            marked_row = len(rows) if step.position == marked else marked_row
            rows.append(table.cells(step))
            expected = step.position + 1
        return Listing("", table.headings(), tuple(rows), note, marked_row)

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
        table = self.columns()
        if style == Style.CSV and not self.notation.kernel:
            table = _Spread(self.dataset, self.notation, self.unit)
        header, rows = table.headings(), map(table.cells, self.steps(positions, progress))
        if style == Style.CSV:
            return _csv(header, rows)
        if style == Style.LATEX:
            return _latex(header, rows, len(positions), progress)
        return markdown.table_lines(header, rows)


class _Spread(StepTable):
    """For a spreadsheet: each weight gets a column, with every digit."""

    def _weight_headings(self) -> Sequence[str]:
        names = weight_names(self._notation, self._dataset.train.x.shape[1])
        return [unicodedata.normalize("NFKC", name) for name in names]

    def _weight_cells(self, classifier: Classifier) -> Sequence[str]:
        values, rounded = weight_values(classifier, self._notation), classifier.on_paper
        return [number_cell(value, rounded) for value in values]


def _csv(header: Row, rows: Iterator[Row]) -> Iterator[str]:
    yield csv_text([header])
    while text := csv_text(map(_csv_cell, row) for row in islice(rows, _ROWS_AT_ONCE)):
        yield text


def _latex(header: Row, rows: Iterator[Row], count: int, progress: Progress) -> Iterator[str]:
    """In English, so that it compiles with any engine and preamble."""
    headings = ("Pass", "Point", "Class", "Score", "Scores", "Update", "Moves")
    words = (*headings, "Mistakes", "Loss", "yes", "no", "no line")
    english = {_(word): word for word in words} | {pgettext("how many", "Updates"): "Updates"}
    # The layout depends on the widest row, so all are set aside until that is known.
    with SpooledTemporaryFile(_SPOOL_BYTES, "w+", _WRITE_BYTES, "utf-8") as spool:

        def set_aside(row: Row) -> Row:
            spool.write("\t".join(row := [english.get(cell, cell) for cell in row]) + "\n")
            return row

        widths = latex.widest(map(set_aside, chain([header], rows)))
        spool.seek(0)
        rows = (line[:-1].split("\t") for line in spool)
        for line in latex.table_lines(next(rows), rows, count, widths):
            progress(1)
            yield line


def both_ends(items: range, first: int, last: int) -> Sequence[int]:
    return items if len(items) <= first + last else [*items[:first], *items[-last:]]


def left_out(unit: Unit, count: int) -> str:
    return {
        Unit.UPDATE: _("Updates left out: {count:,}"),
        Unit.VISIT: _("Visits left out: {count:,}"),
        Unit.PASS: _("Passes left out: {count:,}"),
    }[unit].format(count=count)


def _csv_cell(text: str) -> str:
    """A spreadsheet takes 1/3 for a date, and 0.3174603… and a true minus for text.

    No cell holds the user's words, so none can be a formula.
    """
    if (text.isascii() and "/" not in text) or not _NUMBER.fullmatch(text):
        return text
    text = text.replace(MINUS, "-")
    return number_cell(Fraction(text.replace(CUT, ""))) if "/" in text or CUT in text else text
