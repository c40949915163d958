"""One self-contained HTML page about an experiment, to read or print."""

from pathlib import Path

from perceptron_gui.analysis.evaluation import evaluate
from perceptron_gui.analysis.scores import Evaluation
from perceptron_gui.analysis.summary import describe
from perceptron_gui.data.preparation import Dataset, Split
from perceptron_gui.errors import InputError, Progress, part
from perceptron_gui.experiment import Experiment
from perceptron_gui.files.pages.forms import save_page
from perceptron_gui.files.pages.page import Image, Page, Paragraph, Section
from perceptron_gui.files.run_table import RunTable, both_ends
from perceptron_gui.grid import Grid
from perceptron_gui.i18n import _
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.runs.snapshot import Snapshot
from perceptron_gui.learning.settings import Kept, Order
from perceptron_gui.notation import number
from perceptron_gui.wording.books import Notation
from perceptron_gui.wording.results import Results
from perceptron_gui.wording.rule import rate_text, rule_line, start_lines
from perceptron_gui.wording.scores import evaluation_grids
from perceptron_gui.wording.settings import arithmetic_names, form_names, order_text, split_text
from perceptron_gui.wording.summary import summary_grids
from perceptron_gui.wording.verdict import kept_title

UPDATES_AT_EACH_END = 200
# Up to this many rows × passes, cross-validating takes a few seconds at most.
_QUICK_VISITS = 10**6


def write_report(
    path: Path,
    experiment: Experiment,
    dataset: Dataset,
    now: Snapshot,
    picture: tuple[bytes, int],
    evaluation: Evaluation | None,
    progress: Progress,
) -> None:
    """`picture` is a PNG and the update that it shows, which may be the run's best."""
    summary = describe(experiment.table, experiment.selection, dataset, False, part(progress, 0, 4))
    results = Results.of(dataset, now, experiment.book, part(progress, 1, 4), experiment.kept)
    scores = _scores(experiment, dataset, evaluation, part(progress, 2, 4))
    run, notation, png = now.run, results.notation, picture[0]
    pictured = min(picture[1], run.updates)
    updates = _updates(RunTable(run, dataset, notation), pictured, part(progress, 3, 4))
    note = [Paragraph(text)] if (text := experiment.note.strip()) else []
    setup = [_data(experiment, dataset, notation), _settings(run, notation, experiment)]
    sections = [
        Section("", [*note, _picture(png, pictured, run, experiment.kept, notation)]),
        Section(_("Results"), [results.grid()]),
        Section(_("Data and settings"), setup),
        Section(_("Data summary"), summary_grids(summary, notation)),
        Section(_("Evaluation"), scores),
        Section(_("Updates"), [updates]),
    ]
    save_page(path, Page(_("Perceptron Lab report"), experiment.table.name, sections), ".html")


def _data(experiment: Experiment, dataset: Dataset, notation: Notation) -> Grid:
    selected, preparation = dataset.selected, experiment.preparation
    rows = [
        *((notation.feature(place), name) for place, name in enumerate(selected.feature_names)),
        (_("Class column"), experiment.table.column_names[experiment.selection.label]),
        *(
            (f"{notation.target} = {notation.label(y)}", f"{name} ({count:,})")
            for y, name, count in zip(
                notation.ys, selected.class_names, selected.counts, strict=True
            )
        ),
        (_("Skipped rows"), f"{len(selected.skipped):,}"),
        (_("Scaling"), preparation.scaling.caption),
        (_("Split"), split_text(preparation)),
    ]
    if preparation.split.takes_share:
        rows.append((_("Test share"), number(preparation.test_size)))
    if preparation.split != Split.NONE:
        rows += [
            (_("Training points"), f"{len(dataset.train):,}"),
            (_("Test points"), f"{len(dataset.test):,}"),
        ]
    return Grid(_("Data"), (), tuple(rows))


def _settings(run: Run, notation: Notation, experiment: Experiment) -> Grid:
    training, order = run.training, order_text(run.training)
    if training.order == Order.FILE and experiment.preparation.split.is_random:
        order = _("As the split drew the rows")
    rows = [
        (_("Textbook"), notation.title),
        (_("Rule"), rule_line(notation)),
        (_("Form"), form_names()[training.form]),
        (_("Learning rate"), rate_text(notation)),
        (_("Start"), "; ".join(start_lines(run, notation)).replace("    ", ", ")),
        (_("Result"), kept_title(experiment.kept, notation)),
        (_("Order"), order),
        (_("Pass limit"), f"{training.max_passes:,}"),
        (_("Arithmetic"), arithmetic_names()[training.arithmetic]),
        (_("Hand picks"), f"{len(training.picks):,}"),
    ]
    if training.max_updates is not None:
        rows.append((_("Update limit"), f"{training.max_updates:,}"))
    return Grid(_("Settings"), (), tuple(rows))


def _picture(png: bytes, playhead: int, run: Run, kept: Kept, notation: Notation) -> Image:
    if kept.is_combined:
        caption = kept_title(kept, notation) + ": " + _("update {update:,}").format(update=playhead)
    elif run.finished:
        caption = _("The points and the line at update {number:,} of {total:,}.")
    else:
        caption = _("The points and the line at update {number:,}. The run has not ended.")
    return Image(png, caption.format(number=playhead, total=run.updates))


def _updates(table: RunTable, playhead: int, progress: Progress) -> Grid:
    total, end = table.length, UPDATES_AT_EACH_END
    numbers = sorted({*both_ends(range(total + 1), end + 1, end), playhead})
    remark = _("Row 0 is the start, and the marked row is the one in the picture.")
    if len(numbers) <= total:
        remark = _(
            "These are the first and last {count} of {total:,} updates. "
            "Row 0 is the start, and the marked row is the one in the picture."
        ).format(count=end, total=total)
    return table.listing(numbers, progress, playhead, remark)


def _scores(
    experiment: Experiment, dataset: Dataset, found: Evaluation | None, progress: Progress
) -> list[Grid]:
    training = experiment.training
    if not found and len(dataset.train) * training.max_passes > _QUICK_VISITS:
        note = _(
            "Cross-validation was not run. To include it, use the Evaluate tab before exporting."
        )
        return [Grid("", (), (), note)]
    try:
        found = found or evaluate(
            dataset.selected,
            experiment.preparation,
            training,
            progress=progress,
            kept=experiment.kept,
        )
    except InputError as error:
        return [Grid("", (), (), str(error))]
    return evaluation_grids(found, training)
