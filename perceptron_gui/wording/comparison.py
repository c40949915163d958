"""Runs side by side: the settings in which they differ, then how each ended."""

from collections.abc import Sequence

from perceptron_gui.analysis.comparison import Finished
from perceptron_gui.data.table import listing
from perceptron_gui.experiment import Experiment
from perceptron_gui.grid import Grid
from perceptron_gui.i18n import _, pgettext
from perceptron_gui.learning.runs.state import Status
from perceptron_gui.learning.settings import Tie
from perceptron_gui.notation import as_typed, number, percent, vector
from perceptron_gui.wording import rule
from perceptron_gui.wording.books import Notation
from perceptron_gui.wording.equations import equation, has_equation
from perceptron_gui.wording.scores import NO_VALUE
from perceptron_gui.wording.settings import arithmetic_names, form_names, order_text, split_text
from perceptron_gui.wording.verdict import kept_title


def differences(
    experiments: Sequence[Experiment], ends: Sequence[Finished | None]
) -> list[list[str]]:
    """For each, its value of every setting on which they do not all agree, if it has one."""
    settings = [_settings(*pair, experiments) for pair in zip(experiments, ends, strict=True)]
    names = [name for name in settings[0] if len({each[name] for each in settings}) > 1]
    fact = _("{name}: {value}")
    return [[fact.format(name=n, value=each[n]) for n in names if each[n]] for each in settings]


def results(ends: dict[str, Finished | None]) -> Grid:
    """A row for each run, by its name. One that has not ended has no figures yet."""
    tested = any(end and end.test_accuracy is not None for end in ends.values())
    header = ("", pgettext("how many", "Updates"), _("Passes"), _("Mistakes"), _("Tested"))
    rows = []
    for name, end in ends.items():
        cells = ["…"] * 4
        if end:
            accuracy = NO_VALUE if end.test_accuracy is None else percent(end.test_accuracy)
            cells = [f"{end.updates:,}", f"{end.passes:,}", f"{end.mistakes:,}", accuracy]
        rows.append((name, *cells[: 3 + tested]))
    return Grid("", header[: 4 + tested], tuple(rows))


def ending(experiment: Experiment, end: Finished) -> str:
    """Why it stopped, and its boundary in the original units if that can be written out."""
    notation, classifier = Notation.of(experiment), end.classifier
    statuses = {Status.CONVERGED: _("Converged"), Status.DIVERGED: _("Diverged")}
    status = statuses.get(end.status, _("At its limit"))
    written = has_equation(classifier, fold=True) and classifier.exists
    if not (written and end.dataset.scaler.invertible):
        return status
    boundary = equation(classifier, notation, end.dataset.train, as_typed=True, fold=True)
    return _("{name}: {value}").format(name=status, value=boundary)


def _settings(
    experiment: Experiment, end: Finished | None, compared: Sequence[Experiment]
) -> dict[str, str]:
    table, chosen, preparation = experiment.table, experiment.selection, experiment.preparation
    notation, training = Notation.of(experiment), experiment.applied
    # Edited points keep their table's name. The current run comes first, and is the newest.
    oldest_first = (*compared[1:], compared[0])
    versions = list(dict.fromkeys(id(e.table) for e in oldest_first if e.table.name == table.name))
    data = table.name
    if len(versions) > 1:
        data = _("{name}, version {number}").format(name=data, number=versions.index(id(table)) + 1)
    shared = preparation.split.takes_share
    several = _("One against the rest") if notation.several else ""
    return {
        _("Data"): data,
        _("Features"): _counted([column.name for column in chosen.columns(table)]),
        _("Class column"): table.columns[chosen.label].name,
        _("Classes"): _counted([name or _("all others") for name in chosen.classes]),
        _("Merge alike labels"): _("Yes") if chosen.merge_labels else _("No"),
        _("Scaling"): preparation.scaling.caption,
        _("Split"): split_text(preparation),
        _("Test share"): number(preparation.test_size) * shared,
        _("Textbook"): notation.title,
        _("Algorithm"): "Adaline" if notation.adaline else _("Perceptron"),
        _("Kernel"): rule.kernel_rule(notation),
        _("Several classes"): rule.losers(notation) if notation.contest else several,
        _("Form"): form_names()[training.form],
        _("Learning rate"): number(as_typed(training.rate)),
        _("Start"): vector(map(as_typed, training.start), fold=True) if training.start else "0",
        _("Bias"): rule.bias_rule(notation),
        _("Score 0"): _("A mistake") if training.tie == Tie.MISTAKE else notation.tie_label,
        _("Margin"): number(as_typed(training.margin)),
        _("Targets"): "0, 1" if notation.binary else "±1",
        _("Step size"): f"× {training.step_factor}",
        _("Decay"): rule.decay_rule(notation),
        _("Order"): order_text(training),
        _("Pass limit"): f"{training.max_passes:,}",
        _("Update limit"): f"{training.max_updates:,}" if training.max_updates else "",
        _("Arithmetic"): arithmetic_names()[training.arithmetic],
        _("Hand picks"): _counted(
            [end.dataset.row(p.point) + 1 if end else "?" for p in training.picks]
        ),
        _("Result"): kept_title(experiment.kept, Notation()),
    }


def _counted(items: Sequence[object]) -> str:
    text = listing(items)
    return f"{text} ({len(items):,})" if text.endswith("…") else text
