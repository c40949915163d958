"""The Experiment that a command line describes."""

from argparse import Namespace
from collections.abc import Iterable, Sequence
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from perceptron_gui.cli.repeat import random_problems
from perceptron_gui.cli.settings import with_settings
from perceptron_gui.data.labels import classes
from perceptron_gui.data.options import ReadOptions
from perceptron_gui.data.preparation import Preparation, Split
from perceptron_gui.data.selection import Selection, select
from perceptron_gui.data.suggestion import choice_notes, suggest, usable_features
from perceptron_gui.data.table import Table, listing
from perceptron_gui.errors import InputError, Progress
from perceptron_gui.experiment import Experiment
from perceptron_gui.files.examples import built_in_scenes
from perceptron_gui.files.experiment_file import load_scenes
from perceptron_gui.files.lesson import Lesson
from perceptron_gui.files.second_file import SecondFile, passed_on
from perceptron_gui.files.sources import is_experiment
from perceptron_gui.i18n import _
from perceptron_gui.learning.books import Book
from perceptron_gui.learning.runs.run import Runner
from perceptron_gui.learning.settings import Pick, Training, as_setting
from perceptron_gui.wording.features import notes_on_test_file, share_of_features

_OTHERS = ("others", "all others")


def experiment_of(arguments: Namespace, progress: Progress) -> tuple[Experiment, ReadOptions]:
    """With the reading options that it passes on to a second file."""
    experiment, options = _opened(arguments, progress)
    experiment = _prepared(experiment, arguments, options, progress)
    if book := getattr(arguments, "book", None):
        experiment = experiment.with_book(Book(book))
    experiment = with_settings(experiment, _given(arguments, Training), arguments)
    if rows := getattr(arguments, "picked_rows", None):
        experiment = _with_picks(experiment, rows, progress)
    return experiment, options


def _opened(arguments: Namespace, progress: Progress) -> tuple[Experiment, ReadOptions]:
    path, options = Path(arguments.source), read_options(arguments)
    if problems := random_problems(arguments):
        table, _test_table, selection = problems.tables(seed=0, run=0)
        return Experiment(table, selection), options
    if arguments.source == "iris" or is_experiment(path):
        scenes = load_scenes(path, progress) if path.suffix else built_in_scenes("iris", False)
        experiment, saved_options = _scene(scenes, arguments.scene)
        options = saved_options.overridden(options)
        selection = _selection(experiment.table, arguments, experiment.selection)
        experiment = experiment.with_data(selection=selection)
    elif arguments.scene is not None:
        raise InputError(_("--scene is for a saved lesson. Leave it out for a data file."))
    else:
        from perceptron_gui.data.reading import read_table  # imports pandas, which is slow

        reading = read_table(path, options, progress)
        table, options = reading.table, passed_on(options, reading)
        selection = _selection(table, arguments, None)
        features = selection.features if arguments.features else ()
        label = None if arguments.label is None and not arguments.classes else selection.label
        experiment = _noted(Experiment(table, selection), choice_notes(table, features, label))
    if share := share_of_features(experiment.table, selection):
        note = _("This uses {share}; --features all uses them all.").format(share=share)
        experiment = _noted(experiment, [note])
    return experiment, options


def _scene(scenes: Lesson, number: int | None) -> tuple[Experiment, ReadOptions]:
    if number is not None and not 1 <= number <= len(scenes):
        names = "; ".join(f"{place} {scene.name}" for place, scene in enumerate(scenes, 1))
        message = _("There is no scene {number}. The scenes are: {scenes}.")
        raise InputError(message.format(number=number, scenes=names))
    scene = scenes[(number or 1) - 1]
    if number or len(scenes) == 1:
        return scene.experiment, scene.options
    note = _("This is the first of the lesson's {count} scenes; --scene N takes another.")
    return _noted(scene.experiment, [note.format(count=len(scenes))]), scene.options


def _prepared(
    experiment: Experiment, arguments: Namespace, options: ReadOptions, progress: Progress
) -> Experiment:
    changes = _given(arguments, Preparation)
    if arguments.test:
        if changes.get("split", Split.FILE) != Split.FILE or "test_size" in changes:
            raise InputError(_("--test gives the test rows, so leave out --split and --test-size."))
        file = SecondFile(Path(arguments.test), options)
        changes |= {"split": Split.FILE, "test_table": file.test_table(experiment, progress)}
    experiment = experiment.with_preparation(**changes)
    preparation = experiment.preparation
    if "test_size" in changes and not preparation.split.takes_share:
        raise InputError(
            _("--test-size holds no rows out by itself. Add --split random or another.")
        )
    if preparation.split != Split.FILE:
        return experiment
    if (test := preparation.file_rows(select(experiment.table, experiment.selection))) is None:
        raise InputError(_("--split file needs a file of test rows. Add --test FILE."))
    return _noted(experiment, notes_on_test_file(test))


def _noted(experiment: Experiment, notes: Iterable[str]) -> Experiment:
    table = experiment.table
    return replace(experiment, table=replace(table, notes=(*table.notes, *notes)))


def _with_picks(experiment: Experiment, rows: Sequence[int], progress: Progress) -> Experiment:
    """Updates 1, 2, … are on these table rows, which count from 1."""
    dataset = experiment.dataset()
    dataset.selected.require_every_class()
    numbers = (dataset.selected.rows[dataset.train_index] + 1).tolist()
    points = {row: point for point, row in enumerate(numbers)}
    if strangers := [row for row in rows if row not in points]:
        message = _("--picks: row {row} is not a training point. The training rows are: {rows}.")
        raise InputError(message.format(row=strangers[0], rows=listing(sorted(points))))
    picks = tuple(Pick(after, points[row]) for after, row in enumerate(rows))
    training = replace(experiment.training, picks=picks)
    trial = replace(training, max_updates=min(training.max_updates or len(rows), len(rows)))
    if stray := Runner(dataset.train, trial).finish(progress).stray_picks:
        message = _(
            "--picks: row {row} is no mistake when update {update} is due, so it calls for no "
            "update. Pick a row that is misclassified then."
        )
        raise InputError(message.format(row=rows[stray[0].after], update=stray[0].after + 1))
    return replace(experiment, training=training)


def read_options(arguments: Namespace, prefix: str = "") -> ReadOptions:
    given = {field.name: getattr(arguments, prefix + field.name) for field in fields(ReadOptions)}
    return ReadOptions(**given | {"header": given["header"] and given["header"] == "yes"})


def _given(arguments: Namespace, settings: Any) -> dict[str, Any]:
    """The options that are named like these settings, as the settings' own types."""
    values = ((field, getattr(arguments, field.name, None)) for field in fields(settings))
    return {field.name: as_setting(field, value) for field, value in values if value is not None}


def _selection(table: Table, arguments: Namespace, saved: Selection | None) -> Selection:
    if arguments.features != ["all"]:
        return _named_selection(table, arguments, arguments.features, saved)
    chosen = _named_selection(table, arguments, (), saved)
    return replace(chosen, features=usable_features(table, chosen))


def _named_selection(
    table: Table, arguments: Namespace, names: Sequence[str] | None, saved: Selection | None
) -> Selection:
    """No names leave the features to a first choice, and an empty list to the caller."""
    named = [*(names or ()), *([] if arguments.label is None else [arguments.label])]
    columns = table.find_columns(named)
    features = None if names is None else columns[: len(names)]
    label = None if arguments.label is None else columns[-1]
    pair, merge = arguments.classes, not arguments.no_merge
    if everything := pair == ["all"]:
        pair = None
    elif pair and len(pair) < 2:
        raise InputError(_("--classes takes two or more classes, or all. One may be “others”."))
    if saved and label in (None, saved.label):
        if not (named or arguments.classes or arguments.no_merge):
            return saved
        features, label = features or list(saved.features), saved.label
        pair, merge = pair or saved.classes, merge and saved.merge_labels
    if everything:
        first = suggest(table, features=features, label=label, merge=merge)
        label, names_found = first.label, classes(table.columns[first.label], merge).names
        pair = names_found if len(names_found) > 2 else first.classes
    elif pair and any(name in _OTHERS for name in pair):
        if label is None:
            rest = [None if name in _OTHERS else name for name in pair]
            label = suggest(table, features=features, classes=rest, merge=merge).label
        found = classes(table.columns[label], merge)
        pair = [None if name in _OTHERS and found.index(name) is None else name for name in pair]
        if None in pair[2:]:
            raise InputError(_("--classes takes “others” as its first or second class only."))
    return suggest(table, features=features, label=label, classes=pair, merge=merge)
