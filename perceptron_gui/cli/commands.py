"""What each command does with its Experiment."""

from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from perceptron_gui.analysis.candidates import Comparison
from perceptron_gui.analysis.evaluation import evaluate
from perceptron_gui.analysis.repeat import all_runs, repeat
from perceptron_gui.analysis.runs import Runs
from perceptron_gui.analysis.scores import EvaluationSettings
from perceptron_gui.analysis.sklearn_fit import SklearnSettings, parse_tol
from perceptron_gui.analysis.summary import describe
from perceptron_gui.cli.repeat import plan_of
from perceptron_gui.cli.source import read_options
from perceptron_gui.cli.table import UNITS, table_grid, table_json
from perceptron_gui.cli.terminal import progress_bar
from perceptron_gui.cli.training import results_of
from perceptron_gui.data.options import AmbiguousInput
from perceptron_gui.data.selection import select, skip_reason
from perceptron_gui.errors import InputError
from perceptron_gui.experiment import Experiment
from perceptron_gui.files.atomic import is_among
from perceptron_gui.files.matching import true_classes
from perceptron_gui.files.pages.forms import save_page, suffix_of
from perceptron_gui.files.predictions import export_predictions
from perceptron_gui.files.run_table import RunTable
from perceptron_gui.files.runs_csv import write_runs
from perceptron_gui.files.second_file import SecondFile
from perceptron_gui.files.solution import solution
from perceptron_gui.grid import Grid
from perceptron_gui.i18n import _
from perceptron_gui.wording import verdict
from perceptron_gui.wording.books import Notation
from perceptron_gui.wording.json_values import line_json
from perceptron_gui.wording.repeats import repeats_grid, repeats_json
from perceptron_gui.wording.results import Results
from perceptron_gui.wording.rule import rule_line
from perceptron_gui.wording.scores import evaluation_grids, evaluation_json
from perceptron_gui.wording.summary import summary_grids, summary_json

_REASONS_LISTED = 10


class Answer(NamedTuple):
    grids: list[Grid]
    json: dict[str, Any]


def _train(experiment: Experiment, arguments: Namespace) -> Answer:
    unit = UNITS.get(arguments.table)
    if path := arguments.solution and _output(arguments.solution, "--solution", arguments):
        suffix_of(path)
    results = results_of(experiment, unit)
    selected = results.dataset.selected
    column = experiment.table.columns[experiment.selection.label].name
    answer = Answer(
        [_setup(experiment, results, column), results.grid()],
        {"features": list(selected.feature_names), "label": column, **results.as_json()},
    )
    with progress_bar(_("Working")) as progress:
        if unit:
            table = RunTable(results.snapshot.run, results.dataset, results.notation, unit)
            if arguments.json:
                answer.json["table"] = table_json(table, progress)
            else:
                answer.grids.insert(1, table_grid(table, progress))
        if path:
            page = solution(experiment, results, unit or results.notation.unit, None, progress)
            save_page(path, page, suffix_of(path))
    return answer


def _setup(experiment: Experiment, results: Results, column: str) -> Grid:
    table, selected, notation = experiment.table, results.dataset.selected, results.notation
    rows = [(_("Features"), ", ".join(results.dataset.axis_names)), (_("Class column"), column)]
    for y, name, count in zip(notation.ys, selected.class_names, selected.counts, strict=True):
        rows.append((_("Class {label}").format(label=notation.label(y)), f"{name} ({count:,})"))
    if len(selected.skipped):
        rows.append((_("Skipped rows"), f"{len(selected.skipped):,}"))
    listed = selected.skipped[:_REASONS_LISTED]
    rows += [("", skip_reason(table, experiment.selection, row)) for row in listed]
    return Grid(table.name, (), (*rows, (_("Rule"), rule_line(notation))), " ".join(table.notes))


def _output(name: str, option: str, arguments: Namespace) -> Path:
    sources = (getattr(arguments, each, None) for each in ("source", "file", "test"))
    if is_among(path := Path(name), [Path(source) for source in sources if source]):
        message = _("“{name}” is your source data. Give {option} another name.")
        raise InputError(message.format(name=path.name, option=option))
    return path


def _predict(experiment: Experiment, arguments: Namespace) -> Answer:
    output, path = _output(arguments.output, "--output", arguments), Path(arguments.file)
    file = SecondFile(path, arguments.passed_on, read_options(arguments, "file_"))
    try:
        with progress_bar(_("Reading")) as progress:
            table = file.read(experiment, progress)[0]
    except AmbiguousInput as error:
        raise AmbiguousInput(str(error), f"file-{error.option}") from None
    results = results_of(experiment)
    dataset, outcome = results.dataset, results.outcome
    with progress_bar(_("Working")) as progress:
        truth = true_classes(table, experiment)
        summary = export_predictions(output, table, dataset, outcome.classifier, progress, truth)
    rows = (
        (_("Status"), verdict.ending(results.snapshot.run, results.theory)),
        *results.classifier_rows(results.title, outcome.classifier),
        *summary.facts(),
    )
    title = _("Exported “{name}”. {remark}").format(name=output.name, remark=results.origin)
    line = {"update": outcome.at.number, **line_json(outcome.classifier)}
    return Answer(
        [Grid(title, (), rows, " ".join(table.notes))],
        {**summary.as_json(), "status": results.snapshot.status.value, "line": line},
    )


def _repeat(experiment: Experiment, arguments: Namespace) -> Answer:
    plan = plan_of(experiment, arguments)
    output = arguments.output and _output(arguments.output, "--output", arguments)
    with progress_bar(_("Training")) as progress:
        runs = Runs((plan,), all_runs(repeat(plan, progress)))
    if output:
        with progress_bar(_("Working")) as progress:
            write_runs(output, runs, progress)
    notation = Notation.of(replace(experiment, training=plan.settings_of(0)[1]))
    setup = Grid("", (), ((_("Rule"), rule_line(notation)),), " ".join(experiment.table.notes))
    return Answer([setup, repeats_grid(runs)], repeats_json(runs))


def _describe(experiment: Experiment, arguments: Namespace) -> Answer:
    with progress_bar(_("Working")) as progress:
        found = describe(
            experiment.table, experiment.selection, experiment.dataset(), True, progress
        )
    return Answer(summary_grids(found, Notation.of(experiment)), summary_json(found))


def _evaluate(experiment: Experiment, arguments: Namespace) -> Answer:
    tol, shuffle = parse_tol(arguments.sklearn_tol), not arguments.sklearn_no_shuffle
    sklearn = SklearnSettings(tol, shuffle, arguments.sklearn_max_iter)
    tables = tuple(each for each in Comparison if arguments.compare in (None, each))
    settings = EvaluationSettings(
        tuple(arguments.folds), not arguments.plain_folds, sklearn, tables
    )
    selected = select(experiment.table, experiment.selection)
    with progress_bar(_("Working")) as progress:
        found = evaluate(
            selected,
            experiment.preparation,
            experiment.training,
            settings,
            progress,
            experiment.kept,
        )
    return Answer(evaluation_grids(found, experiment.training), evaluation_json(found))


COMMANDS: dict[str, Callable[[Experiment, Namespace], Answer]] = {
    "train": _train,
    "predict": _predict,
    "repeat": _repeat,
    "describe": _describe,
    "evaluate": _evaluate,
}
