"""One self-contained HTML page about an experiment, to read or print."""

import base64
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path

from perceptron_gui.data.preparation import Dataset, Split
from perceptron_gui.errors import Progress, no_progress
from perceptron_gui.experiment import Experiment
from perceptron_gui.files.atomic import atomic_write
from perceptron_gui.files.report_style import STYLE
from perceptron_gui.files.update_table import header, row_cells
from perceptron_gui.grid import Grid
from perceptron_gui.i18n import _
from perceptron_gui.learning.replay import Replay
from perceptron_gui.learning.run import Run
from perceptron_gui.learning.settings import Arithmetic, Form, Order, Training
from perceptron_gui.notation import as_typed, label, number, vector

UPDATES_AT_EACH_END = 200
_WIDE_COLUMNS = 4


def export_report(
    path: str | Path,
    *,
    experiment: Experiment,
    dataset: Dataset,
    run: Run,
    playhead: int,
    picture_png: bytes,
    summary: Sequence[Grid],
    results: Sequence[Grid],
    evaluation: Sequence[Grid],
    progress: Progress = no_progress,
) -> None:
    """The picture is of update `playhead`. Empty sections are left out."""
    playhead = min(playhead, run.updates)
    name, note = escape(experiment.table.name), escape(experiment.note.strip())
    kind = escape(_("Perceptron Lab report"))
    setup = [
        _data(experiment, dataset),
        _settings(experiment.training, experiment.preparation.split),
    ]
    parts = [
        '<!DOCTYPE html>\n<html><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{name}</title><style>{STYLE}</style></head><body>",
        f"<header><p>{kind}</p><h1>{name}</h1></header>",
        f'<p class="note">{note}</p>' if note else "",
        _figure(picture_png, playhead, run),
        _section(_("Results"), map(_grid, results)),
        _section(_("Data and settings"), map(_grid, setup)),
        _section(_("Data summary"), map(_grid, summary)),
        _section(_("Evaluation"), map(_grid, evaluation)),
        _section(_("Updates"), [_updates(run, dataset, playhead, progress)]),
        "</body></html>\n",
    ]
    with atomic_write(path) as file:
        file.write("\n".join(filter(None, parts)).encode(errors="replace"))
        progress(1)


def _data(experiment: Experiment, dataset: Dataset) -> Grid:
    selected, preparation = dataset.selected, experiment.preparation
    split = {
        Split.NONE: _("None"),
        Split.RANDOM: _("Random, seed {seed}"),
        Split.STRATIFIED: _("Stratified random, seed {seed}"),
        Split.TAIL: _("Tail of each class"),
    }[preparation.split]
    rows = [
        ("x⁽¹⁾", selected.feature_names[0]),
        ("x⁽²⁾", selected.feature_names[1]),
        (_("Class column"), experiment.table.column_names[experiment.selection.label]),
        *(
            (f"y = {label(y)}", f"{name} ({count:,})")
            for y, name, count in zip((-1, 1), selected.class_names, selected.counts, strict=True)
        ),
        (_("Skipped rows"), f"{len(selected.skipped):,}"),
        (_("Scaling"), preparation.scaling.caption),
        (_("Split"), split.format(seed=preparation.seed)),
    ]
    if preparation.split != Split.NONE:
        rows += [
            (_("Test share"), number(preparation.test_size)),
            (_("Training points"), f"{len(dataset.train):,}"),
            (_("Test points"), f"{len(dataset.test):,}"),
        ]
    return Grid(_("Data"), (), tuple(rows))


def _settings(training: Training, split: Split) -> Grid:
    *w, b = map(as_typed, training.start_weights(2))
    drawn = split in (Split.RANDOM, Split.STRATIFIED)
    fixed = _("As the split drew the rows") if drawn else _("File order")
    shuffled = _("Shuffled each pass, seed {seed}").format(seed=training.seed)
    rows = (
        (_("Form"), _("Dual") if training.form == Form.DUAL else _("Primal")),
        (_("Learning rate η"), number(as_typed(training.rate))),
        (_("Start"), f"w = {vector(w)}, b = {number(b)}"),
        (_("Bias"), _("On") if training.bias else _("Off")),
        (_("Order"), shuffled if training.order == Order.SHUFFLED else fixed),
        (_("Pass limit"), f"{training.max_passes:,}"),
        (_("Arithmetic"), _("Exact") if training.arithmetic == Arithmetic.EXACT else _("Float")),
        (_("Hand picks"), f"{len(training.picks):,}"),
    )
    return Grid(_("Settings"), (), rows)


def _figure(png: bytes, playhead: int, run: Run) -> str:
    if run.finished:
        caption = _("The points and the line at update {number:,} of {total:,}.")
    else:
        caption = _("The points and the line at update {number:,}. The run has not ended.")
    caption = escape(caption.format(number=playhead, total=run.updates))
    source = "data:image/png;base64," + base64.b64encode(png).decode()
    return (
        f'<figure><img alt="{caption}" src="{source}"><figcaption>{caption}</figcaption></figure>'
    )


def _updates(run: Run, dataset: Dataset, playhead: int, progress: Progress) -> str:
    total, end = run.updates, UPDATES_AT_EACH_END
    first, last = range(min(total, end) + 1), range(max(total - end, 0) + 1, total + 1)
    numbers = sorted({*first, playhead, *last})
    replay, names, rows = Replay(run), header(run), []
    for index, k in enumerate(numbers):
        progress(index / len(numbers))
        if index and (skipped := k - numbers[index - 1] - 1):
            gap = escape(_("Updates left out: {count:,}").format(count=skipped))
            rows.append(f'<tr class="gap"><td colspan="{len(names)}">{gap}</td></tr>')
        rows.append(_row(row_cells(replay.update(k), dataset), current=k == playhead))
    remark = _("Row 0 is the start, and the marked row is the one in the picture.")
    if len(numbers) <= total:
        remark = _(
            "These are the first and last {count} of {total:,} updates. "
            "Row 0 is the start, and the marked row is the one in the picture."
        ).format(count=end, total=total)
    return f'<div class="wide updates">{_remark(remark)}{_table(names, rows)}</div>'


def _section(title: str, blocks: Iterable[str]) -> str:
    body = "\n".join(blocks)
    return f"<section><h2>{escape(title)}</h2>\n{body}</section>" if body else ""


def _grid(grid: Grid) -> str:
    wide = len(grid.header) > _WIDE_COLUMNS
    title = f"<h3>{escape(grid.title)}</h3>" if grid.title else ""
    table = _table(grid.header, map(_row, grid.rows))
    return f'<div class="{"wide" if wide else "narrow"}">{title}{table}{_remark(grid.note)}</div>'


def _table(names: Sequence[str], rows: Iterable[str]) -> str:
    cells = "".join(f'<th scope="col">{escape(name)}</th>' for name in names)
    head = f"<table><thead><tr>{cells}</tr></thead>" if any(names) else '<table class="facts">'
    return f"{head}<tbody>\n" + "\n".join(rows) + "\n</tbody></table>"


def _row(cells: Sequence[str], current: bool = False) -> str:
    opening = '<tr class="current">' if current else "<tr>"
    return opening + "".join(f"<td>{escape(cell)}</td>" for cell in cells) + "</tr>"


def _remark(text: str) -> str:
    return f'<p class="remark">{escape(text)}</p>' if text else ""
