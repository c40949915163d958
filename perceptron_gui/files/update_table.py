"""The table of updates: its cells, and the whole of it as CSV, Markdown or LaTeX."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from pathlib import Path

from perceptron_gui.data.preparation import Dataset
from perceptron_gui.errors import InputError, Progress, no_progress, part
from perceptron_gui.files.atomic import atomic_write
from perceptron_gui.files.latex_table import Row, latex_lines, widest
from perceptron_gui.files.spreadsheet import CSV_START, csv_text, number_cell, safe_cell
from perceptron_gui.i18n import _
from perceptron_gui.learning.replay import Replay, Update
from perceptron_gui.learning.run import Run
from perceptron_gui.notation import number, vector
from perceptron_gui.wording.equations import equation
from perceptron_gui.wording.working import symbol

# Excel's rows, less the header and the start.
MAX_EXPORTED_UPDATES = 2**20 - 2
MAX_COPIED_UPDATES = 5000
_MOST_CHECKED = 2000
_PROGRESS_UPDATES = 64
_WRITE_BYTES = 2**18


class Style(StrEnum):
    CSV = "csv"
    MARKDOWN = "markdown"
    LATEX = "latex"

    @property
    def suffix(self) -> str:
        return {Style.CSV: ".csv", Style.MARKDOWN: ".md", Style.LATEX: ".tex"}[self]


def header(run: Run) -> tuple[str, ...]:
    """Without a bias, the line has no b."""
    line = "w·x + b = 0" if run.training.bias else "w·x = 0"
    return "k", _("Pass"), _("Point"), "w", "b", line


def row_cells(update: Update, dataset: Dataset) -> tuple[str, ...]:
    line = update.line
    return (*_cause(update, dataset), vector(line.w), number(line.b), _equation(update, dataset))


def _equation(update: Update, dataset: Dataset) -> str:
    """Checking every row on many points is slow, so there the usual digits must do."""
    return equation(update.line, dataset.train if len(dataset.train) <= _MOST_CHECKED else None)


def export_updates(
    path: str | Path,
    run: Run,
    dataset: Dataset,
    style: Style,
    progress: Progress = no_progress,
    *,
    last: int | None = None,
) -> None:
    """Write the start and updates 1 to `last`, or all of them."""
    count = _count(run, last)
    if count > MAX_EXPORTED_UPDATES:
        message = _(
            "There are {count:,} updates, and a file takes up to {limit:,}, as Excel does. "
            "Export up to an earlier update, or lower the pass limit."
        )
        raise InputError(message.format(count=count, limit=MAX_EXPORTED_UPDATES))
    with atomic_write(path) as file:
        # Each write hands the GIL over and takes it back, which starves other threads if frequent.
        pending = bytearray(CSV_START if style == Style.CSV else b"")
        for text in _lines(run, dataset, style, count, progress):
            pending += text.encode()
            if len(pending) > _WRITE_BYTES:
                file.write(pending)
                pending.clear()
        file.write(pending)


def updates_text(
    run: Run,
    dataset: Dataset,
    style: Style,
    progress: Progress = no_progress,
    *,
    last: int | None = None,
) -> str:
    """The same table, for the clipboard."""
    count = _count(run, last)
    if count > MAX_COPIED_UPDATES:
        message = _(
            "There are {count:,} updates, and up to {limit:,} can be copied. "
            "Export them to a file instead."
        )
        raise InputError(message.format(count=count, limit=MAX_COPIED_UPDATES))
    return "".join(_lines(run, dataset, style, count, progress))


def _cause(update: Update, dataset: Dataset) -> tuple[str, str, str]:
    if not update.number:
        return "0", "", ""
    point = symbol("x", dataset, update.point)
    return str(update.number), str(update.pass_number), point


def _count(run: Run, last: int | None) -> int:
    return run.updates if last is None else min(last, run.updates)


def _lines(
    run: Run, dataset: Dataset, style: Style, count: int, progress: Progress
) -> Iterator[str]:
    updates = _updates(run, count, progress)
    if style == Style.CSV:
        return _csv(header(run), updates, dataset)
    if style == Style.MARKDOWN:
        return _markdown(header(run), updates, dataset)
    return _latex(run, dataset, count, progress)


def _updates(run: Run, count: int, progress: Progress) -> Iterator[Update]:
    replay, pass_number = Replay(run), 0
    for update in map(replay.update, range(count + 1)):
        # Where updates are sparse, a few of them can be many long passes apart.
        if update.number % _PROGRESS_UPDATES == 0 or update.pass_number != pass_number:
            progress(update.number / max(count, 1))
        pass_number = update.pass_number
        yield update


def _csv(names: tuple[str, ...], updates: Iterable[Update], dataset: Dataset) -> Iterator[str]:
    yield csv_text([(*names[:3], "w1", "w2", *names[4:])])
    for update in updates:
        line = update.line
        numbers = (number_cell(value, line.on_paper) for value in (*line.w, line.b))
        yield csv_text(
            [(*_cause(update, dataset), *numbers, safe_cell(_equation(update, dataset)))]
        )


def _markdown(names: tuple[str, ...], updates: Iterable[Update], dataset: Dataset) -> Iterator[str]:
    yield f"| {' | '.join(names)} |\n|--:|--:|:-:|:-:|--:|:--|\n"
    for update in updates:
        yield f"| {' | '.join(row_cells(update, dataset))} |\n"


def _latex(run: Run, dataset: Dataset, count: int, progress: Progress) -> Iterator[str]:
    """The rows are gone through twice, since the layout depends on the widest."""

    def rows(half: int) -> Iterator[Row]:
        for update in _updates(run, count, part(progress, half, 2)):
            *cells, line = row_cells(update, dataset)
            yield *cells, line if update.line.exists else ""

    return latex_lines(header(run)[-1], rows(1), count + 1, widest(rows(0)))
