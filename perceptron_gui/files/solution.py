"""The worked solution of a finished run: what a student hands in."""

from dataclasses import replace

from perceptron_gui.data.preparation import Dataset
from perceptron_gui.errors import Progress, no_progress, part
from perceptron_gui.experiment import Experiment
from perceptron_gui.files.pages.page import (
    Block,
    Formulas,
    Image,
    Listing,
    Page,
    Paragraph,
    Section,
)
from perceptron_gui.files.run_table import RunTable, both_ends, left_out
from perceptron_gui.i18n import _, paragraph
from perceptron_gui.learning.results.outcome import Outcome
from perceptron_gui.learning.runs.replay import Replay
from perceptron_gui.learning.runs.snapshot import Snapshot, snapshot
from perceptron_gui.learning.runs.walker import Unit
from perceptron_gui.learning.settings import Kept, Order
from perceptron_gui.notation import CUT, folded, number, vector
from perceptron_gui.wording import verdict
from perceptron_gui.wording.books import Notation
from perceptron_gui.wording.results import Results
from perceptron_gui.wording.rounding import rounding
from perceptron_gui.wording.rule import rate_text, rule_lines, start_lines
from perceptron_gui.wording.settings import order_text
from perceptron_gui.wording.step import WorkedStep, gram
from perceptron_gui.wording.weights import weight_lines
from perceptron_gui.wording.working import dual_weights, step_title, working

# How many are given from the beginning, and from the end.
_POINTS, _STEPS, _ROWS = (20, 5), (40, 10), (60, 20)
_GRAM_POINTS, _GRAM_WIDTH = 12, 70


def solution(
    experiment: Experiment,
    results: Results,
    unit: Unit,
    png: bytes | None = None,
    progress: Progress = no_progress,
) -> Page:
    """`results` are of the run's end, and `png` shows their outcome."""
    dataset, notation, run = results.dataset, results.notation, results.snapshot.run
    table, start = RunTable(run, dataset, notation, unit), snapshot(Replay(run), 0)
    # A pass has no arithmetic of its own, and a batch's is in its sum.
    by_update = unit == Unit.PASS or run.training.order == Order.BATCH
    worked = replace(table, unit=Unit.UPDATE) if by_update else table
    rows = table.listing(both_ends(range(table.length + 1), *_ROWS), part(progress, 0, 2))
    caption = results.origin
    sections = [
        Section(_("The points"), _points(start, dataset, notation)),
        Section(_("The rule and the start"), _rule(start, dataset, notation)),
        Section(_("The Gram matrix"), _gram(start, dataset, notation) if notation.dual else []),
        Section(_("The steps"), _steps(worked, part(progress, 1, 2))),
        Section(_("The table"), [rows]),
        Section(_("Conclusion"), [*_conclusion(results), *([Image(png, caption)] if png else [])]),
    ]
    return Page(_("Worked solution"), experiment.table.name or _("Perceptron"), sections)


def givens(results: Results) -> list[Block]:
    """The points, the rule and the start: all that is needed to work the run."""
    given = snapshot(Replay(results.snapshot.run), 0), results.dataset, results.notation
    return [*_points(*given), *_rule(*given)]


def _points(start: Snapshot, dataset: Dataset, notation: Notation) -> list[Block]:
    train, selected = dataset.train, dataset.selected
    pairs = [(notation.feature(j), name) for j, name in enumerate(dataset.axis_names)]
    names = [name if name == symbol else f"{symbol} = {name}" for symbol, name in pairs]
    classes = notation.class_names(selected.class_names)
    classes = classes if notation.several else classes[::-1]
    about = _("Features: {features}. Classes: {classes}.").format(
        features=", ".join(name or CUT for name in folded(names)), classes=", ".join(classes)
    )
    header: tuple[str, ...] = (
        _("Point"),
        notation.input,
        _("Class") if notation.negates or notation.several else notation.target,
    )
    rows, shown = list[tuple[str, ...]](), both_ends(range(len(train)), *_POINTS)
    for index, point in enumerate(shown):
        if index and point > shown[index - 1] + 1:
            rows.append((_("Points left out: {count:,}").format(count=len(train) - len(shown)),))
        x, y = WorkedStep(start, dataset, notation, fold=True).x(point), int(train.y[point])
        fed = [vector(notation.inputs(x, y), fold=True)] * notation.joined
        rows.append((notation.point(dataset, point), vector(x, fold=True), notation.label(y), *fed))
    if notation.joined:
        header += (_("Augmented, negated for ω₂") if notation.negates else _("Augmented"),)
    return [
        Paragraph(about),
        Listing("", header, tuple(rows), rounding(start.run, start.state)),
    ]


def _rule(start: Snapshot, dataset: Dataset, notation: Notation) -> list[Block]:
    training = notation.training
    *others, weights = start_lines(start.run, notation)
    sentences = [_("Order of the points: {order}.").format(order=order_text(training))]
    if training.picks:
        picked = (notation.point(dataset, pick.point) for pick in training.picks)
        sentences.append(_("Picked by hand: {points}.").format(points=", ".join(picked)))
    return [
        Paragraph(notation.source),
        Formulas("", rule_lines(notation)),
        Formulas(_("Start"), [*others, f"{weights}    {rate_text(notation)}"]),
        Paragraph(paragraph(*sentences)),
    ]


def _gram(start: Snapshot, dataset: Dataset, notation: Notation) -> list[Block]:
    """As many of the first points as fit across a page."""
    points = range(min(count := len(dataset.train), _GRAM_POINTS))
    products = [[number(gram(start, i, j)) for j in points] for i in points]
    longest = max(len(cell) for row in products for cell in row)
    points = points[: max(_GRAM_WIDTH // (longest + 2), 3)]
    names = [notation.point(dataset, point) for point in points]
    rows = tuple((names[i], *products[i][: len(points)]) for i in points)
    note = _("These are the first {shown} of {count:,} points.")
    note = note.format(shown=len(points), count=count) if count > len(points) else ""
    return [
        Listing("", (notation.inner(*(notation.input + at for at in "ᵢⱼ")), *names), rows, note)
    ]


def _steps(table: RunTable, progress: Progress) -> list[Block]:
    blocks, expected = list[Block](), 1
    for step in table.steps(both_ends(range(1, table.length + 1), *_STEPS), progress):
        if skipped := step.position - expected:
            blocks.append(Paragraph(left_out(table.unit, skipped)))
        lines = working(step, table.dataset, table.notation, fold=True, on_page=True)
        blocks.append(Formulas(step_title(step), lines))
        expected = step.position + 1
    return blocks


def _conclusion(results: Results) -> list[Block]:
    end, dataset, notation = results.snapshot, results.dataset, results.notation
    blocks: list[Block] = [Paragraph(verdict.ending(end.run, results.theory))]
    if notation.dual:
        alphas = [results.alphas(end), *dual_weights(end, dataset, notation, True)]
        blocks.append(Formulas("", alphas))
    parts = [(results.title, results.outcome)]
    if results.outcome.kept != Kept.LAST:
        parts.insert(0, (verdict.kept_title(Kept.LAST, notation), Outcome.last(end)))
    for title, outcome in parts:
        if outcome.kept == Kept.BEST:
            title = f"{title}, {verdict.best_found(results.best, results.sampled)}"
        rows = results.classifier_rows("", outcome.classifier)
        formulas = [
            *weight_lines(outcome.classifier, notation, fold=False),
            *(": ".join(filter(None, row)) for row in rows),
            verdict.count_mistakes(outcome.mistakes, len(dataset.train)),
        ]
        if notation.adaline and outcome.loss is not None:
            formulas.append(f"{verdict.loss_title(notation)}: {number(outcome.loss)}")
        blocks.append(Formulas(title, formulas))
    remarks = (
        results.origin * (results.outcome.kept != Kept.LAST),
        rounding(end.run) * notation.adaline,
        results.separability,
    )
    return [*blocks, *map(Paragraph, filter(None, remarks))]
