"""train, predict, describe and evaluate."""

import sys
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from perceptron_gui.analysis.evaluation import evaluate
from perceptron_gui.analysis.scores import EvaluationSettings
from perceptron_gui.analysis.sklearn_fit import SklearnSettings, parse_tol
from perceptron_gui.analysis.summary import describe
from perceptron_gui.cli.source import read_options
from perceptron_gui.cli.terminal import progress_bar
from perceptron_gui.data.options import AmbiguousInput
from perceptron_gui.data.selection import select, skip_reason
from perceptron_gui.errors import InputError
from perceptron_gui.experiment import Experiment
from perceptron_gui.files.atomic import is_among
from perceptron_gui.files.matching import true_classes
from perceptron_gui.files.predictions import export_predictions
from perceptron_gui.files.second_file import SecondFile
from perceptron_gui.grid import Grid
from perceptron_gui.i18n import _
from perceptron_gui.learning.replay import Replay
from perceptron_gui.learning.run import Runner
from perceptron_gui.learning.snapshot import snapshot
from perceptron_gui.notation import label
from perceptron_gui.wording import verdict
from perceptron_gui.wording.results import Results, line_json
from perceptron_gui.wording.scores import evaluation_grid, evaluation_json
from perceptron_gui.wording.summary import summary_grids, summary_json

_REASONS_LISTED = 10


class Answer(NamedTuple):
    grids: list[Grid]
    json: dict[str, Any]


def _train(experiment: Experiment, arguments: Namespace) -> Answer:
    results, table = _results(experiment), experiment.table
    selected, column = results.dataset.selected, table.columns[experiment.selection.label].name
    rows = [(_("Features"), ", ".join(results.dataset.axis_names)), (_("Class column"), column)]
    for y, name, count in zip((-1, 1), selected.class_names, selected.counts, strict=True):
        rows.append((_("Class {label}").format(label=label(y)), f"{name} ({count:,})"))
    if len(selected.skipped):
        rows.append((_("Skipped rows"), f"{len(selected.skipped):,}"))
    listed = selected.skipped[:_REASONS_LISTED]
    rows += [("", skip_reason(table, experiment.selection, row)) for row in listed]
    return Answer(
        [Grid(table.name, (), tuple(rows), " ".join(table.notes)), results.grid()],
        {"features": list(selected.feature_names), "label": column, **results.as_json()},
    )


def _results(experiment: Experiment) -> Results:
    dataset = experiment.dataset()
    dataset.selected.require_both_classes()
    with progress_bar(_("Training")) as progress:
        run = Runner(dataset.train, experiment.training).finish(progress)
    if run.stray_picks:
        print(f"perceptron-cli: {verdict.stray_picks(run)}", file=sys.stderr)
    with progress_bar(_("Finding the best line")) as progress:
        end = snapshot(Replay(run), run.updates)
        return Results.of(dataset, end, progress)


def _predict(experiment: Experiment, arguments: Namespace) -> Answer:
    output, path = Path(arguments.output), Path(arguments.file)
    if is_among(output, (Path(arguments.source), path)):
        message = _("“{name}” is your source data. Give --output another name.")
        raise InputError(message.format(name=output.name))
    file = SecondFile(path, arguments.passed_on, read_options(arguments, "file_"))
    try:
        with progress_bar(_("Reading")) as progress:
            table = file.read(experiment, progress)[0]
    except AmbiguousInput as error:
        raise AmbiguousInput(str(error), f"file-{error.option}") from None
    results = _results(experiment)
    dataset, best = results.dataset, results.leading
    with progress_bar(_("Working")) as progress:
        truth = true_classes(table, experiment)
        summary = export_predictions(output, table, dataset, best.line, progress, truth)
    rows = (
        (_("Status"), verdict.ending(results.snapshot.run, results.theory)),
        *results.line_rows(_("Line"), best.line),
        *summary.facts(),
    )
    remark = _("The line is that of update {update:,}.").format(update=best.update)
    title = _("Exported “{name}”. {remark}").format(name=output.name, remark=remark)
    line = {"update": best.update, **line_json(best.line)}
    return Answer(
        [Grid(title, (), rows, " ".join(table.notes))],
        {**summary.as_json(), "status": results.snapshot.status.value, "line": line},
    )


def _describe(experiment: Experiment, arguments: Namespace) -> Answer:
    with progress_bar(_("Working")) as progress:
        found = describe(
            experiment.table, experiment.selection, experiment.dataset(), True, progress
        )
    return Answer(summary_grids(found), summary_json(found))


def _evaluate(experiment: Experiment, arguments: Namespace) -> Answer:
    tol, shuffle = parse_tol(arguments.sklearn_tol), not arguments.sklearn_no_shuffle
    sklearn = SklearnSettings(tol, shuffle, arguments.sklearn_max_iter)
    settings = EvaluationSettings(tuple(arguments.folds), not arguments.plain_folds, sklearn)
    selected = select(experiment.table, experiment.selection)
    with progress_bar(_("Working")) as progress:
        found = evaluate(selected, experiment.preparation, experiment.training, settings, progress)
    return Answer([evaluation_grid(found, experiment.training)], evaluation_json(found))


COMMANDS: dict[str, Callable[[Experiment, Namespace], Answer]] = {
    "train": _train,
    "predict": _predict,
    "describe": _describe,
    "evaluate": _evaluate,
}
