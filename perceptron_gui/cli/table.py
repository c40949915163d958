"""train --table: a row for each update, visit or pass."""

from typing import Any

from perceptron_gui.data.preparation import Dataset
from perceptron_gui.errors import InputError, Progress
from perceptron_gui.files.run_table import RunTable
from perceptron_gui.grid import Grid
from perceptron_gui.i18n import _
from perceptron_gui.learning.runs.run import Run, Runner
from perceptron_gui.learning.runs.snapshot import Snapshot
from perceptron_gui.learning.runs.walker import Unit
from perceptron_gui.learning.settings import Form
from perceptron_gui.wording.json_values import alpha_json, json_number, json_numbers, line_json

UNITS = {"updates": Unit.UPDATE, "visits": Unit.VISIT, "passes": Unit.PASS}
_MOST_ROWS, _MOST_NUMBERS = 100_000, 2_000_000


def finish_within_limit(runner: Runner, unit: Unit) -> Run:
    """Refuse as soon as the run has outgrown a table, however much longer it would go on."""
    run = runner.advance()
    points, features = run.problem.x.shape
    alphas = points if run.training.form == Form.DUAL and unit != Unit.PASS else 0
    limit = min(_MOST_ROWS, _MOST_NUMBERS // ((features + alphas) * run.problem.vectors))
    while run.length(unit) <= limit:
        if run.finished:
            return run
        run = runner.advance()
    message = _(
        "--table lists up to {limit:,} rows here, and this run has more. "
        "Lower --max-passes or --max-updates."
    )
    raise InputError(message.format(limit=limit))


def table_grid(table: RunTable, progress: Progress) -> Grid:
    columns, steps = table.columns(), table.steps(range(table.length + 1), progress)
    return Grid(_("The table"), columns.headings(), tuple(map(columns.cells, steps)))


def table_json(table: RunTable, progress: Progress) -> list[dict[str, Any]]:
    steps = table.steps(range(table.length + 1), progress)
    return [_row(step, table.dataset) for step in steps if step.position]


def _row(step: Snapshot, dataset: Dataset) -> dict[str, Any]:
    row: dict[str, Any] = {"k": step.position} if step.unit == Unit.UPDATE else {}
    row["pass"] = step.pass_number
    if step.unit == Unit.PASS:
        loss = json_number(step.loss, step.classifier)
        return {**row, "updates": step.updates_in_step, "mistakes": step.mistakes, "loss": loss}
    row["row"] = None if step.point is None else dataset.row(step.point) + 1
    if len(step.batch):
        row["rows"] = [dataset.row(point) + 1 for point in step.batch]
    if step.unit == Unit.VISIT and step.point is not None:
        scores = json_numbers(step.before.scores(step.point), step.classifier)
        row |= {"score": scores, "updated": step.updated}
    row |= line_json(step.classifier)
    if step.counts is not None:
        row["alpha"] = alpha_json(step, dataset)
    return row
