"""The Experiment that a command line describes."""

from argparse import Namespace
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from perceptron_gui.data.labels import classes
from perceptron_gui.data.options import ReadOptions
from perceptron_gui.data.preparation import Preparation, Split
from perceptron_gui.data.selection import Selection
from perceptron_gui.data.suggestion import choice_notes, suggest
from perceptron_gui.data.table import Table
from perceptron_gui.errors import InputError, Progress
from perceptron_gui.experiment import Experiment
from perceptron_gui.files.examples import load_example
from perceptron_gui.files.experiment_file import load
from perceptron_gui.files.second_file import passed_on
from perceptron_gui.files.sources import is_experiment
from perceptron_gui.i18n import _
from perceptron_gui.learning.settings import Training, as_setting

_OTHERS = ("others", "all others")


def experiment_of(arguments: Namespace, progress: Progress) -> tuple[Experiment, ReadOptions]:
    """With the reading options that it passes on to a second file."""
    path, options = Path(arguments.source), read_options(arguments)
    if arguments.source == "iris" or is_experiment(path):
        saved = load(path, progress) if path.suffix else load_example("iris", translated=False)
        experiment = saved.experiment
        selection = _selection(experiment.table, arguments, experiment.selection)
        experiment = experiment.with_data(selection=selection)
    else:
        from perceptron_gui.data.reading import read_table  # imports pandas, which is slow

        reading = read_table(path, options, progress)
        table, options = reading.table, passed_on(options, reading)
        selection = _selection(table, arguments, None)
        features = selection.features if arguments.features else ()
        label = None if arguments.label is None and not arguments.classes else selection.label
        notes = (*table.notes, *choice_notes(table, features, label))
        experiment = Experiment(replace(table, notes=notes), selection)
    preparation, training = _given(arguments, Preparation), _given(arguments, Training)
    experiment = experiment.with_preparation(**preparation).with_training(**training)
    if "test_size" in preparation and experiment.preparation.split == Split.NONE:
        raise InputError(
            _("--test-size holds no rows out by itself. Add --split random or another.")
        )
    return experiment, options


def read_options(arguments: Namespace, prefix: str = "") -> ReadOptions:
    given = {field.name: getattr(arguments, prefix + field.name) for field in fields(ReadOptions)}
    return ReadOptions(**given | {"header": given["header"] and given["header"] == "yes"})


def _given(arguments: Namespace, settings: Any) -> dict[str, Any]:
    """The options that are named like these settings, as the settings' own types."""
    values = ((field, getattr(arguments, field.name, None)) for field in fields(settings))
    return {field.name: as_setting(field, value) for field, value in values if value is not None}


def _selection(table: Table, arguments: Namespace, saved: Selection | None) -> Selection:
    named = [*(arguments.features or ()), *([] if arguments.label is None else [arguments.label])]
    columns = table.find_columns(named)
    features = columns[:2] if arguments.features else None
    label = None if arguments.label is None else columns[-1]
    pair, merge = arguments.classes, not arguments.no_merge
    if saved and label in (None, saved.label):
        if not (named or pair or arguments.no_merge):
            return saved
        features, label = features or list(saved.features), saved.label
        pair, merge = pair or (saved.negative, saved.positive), merge and saved.merge_labels
    if pair and any(name in _OTHERS for name in pair):
        if label is None:
            rest = [None if name in _OTHERS else name for name in pair]
            label = suggest(table, features=features, classes=rest, merge=merge).label
        found = classes(table.columns[label], merge)
        pair = [None if name in _OTHERS and found.index(name) is None else name for name in pair]
    return suggest(table, features=features, label=label, classes=pair, merge=merge)
