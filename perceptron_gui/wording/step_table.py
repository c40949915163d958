"""The table of a run as the book lays it out: a row for each update, visit or pass."""

from perceptron_gui.data.preparation import Dataset
from perceptron_gui.i18n import _
from perceptron_gui.learning.runs.snapshot import Snapshot
from perceptron_gui.learning.runs.walker import Unit
from perceptron_gui.notation import CUT, MINUS, folded, label, number, vector
from perceptron_gui.wording.books import Notation, Test
from perceptron_gui.wording.equations import equation
from perceptron_gui.wording.other_working import OtherStep
from perceptron_gui.wording.step import alpha_text
from perceptron_gui.wording.symbols import symbol
from perceptron_gui.wording.two_class_working import judged_score, output
from perceptron_gui.wording.weights import bias_values, weight_cells, weight_headings

_MOST_ALPHAS = 12
_MOST_CLASSES = 3  # folded, more have no column each
# Checking every row's equation on many points is slow, so there the usual digits must do.
_MOST_CHECKED = 2000


def headings(
    notation: Notation, unit: Unit, dataset: Dataset, fold: bool = False
) -> tuple[str, ...]:
    result = _result_headings(notation, dataset, unit, fold)
    if unit == Unit.PASS:
        return _("Pass"), _("Updates"), _("Mistakes"), *[_("Loss")] * notation.adaline, *result
    if unit == Unit.VISIT:
        return "k", _("Pass"), _("Point"), *_test_headings(notation), *result
    if notation.several:
        return "k", _("Pass"), _("Point"), _("Class"), _("Moves"), *result
    if notation.dual:
        return "k", _("Pass"), _("Point"), *result
    offset = f" {MINUS} {notation.training.midpoint}" if notation.training.midpoint else ""
    return "k", _("Pass"), _("Point"), *result, f"{notation.boundary}{offset} = 0"


def cells(
    snapshot: Snapshot, dataset: Dataset, notation: Notation, fold: bool = False
) -> tuple[str, ...]:
    """The weights are those after the step."""
    result, position = _result(snapshot, dataset, notation, fold), str(snapshot.position)
    if snapshot.unit == Unit.PASS:
        updates = str(snapshot.updates_in_step) if snapshot.position else ""
        loss = [number(snapshot.loss)] if notation.adaline else []
        return position, updates, str(snapshot.mistakes), *loss, *result
    points = snapshot.batch if snapshot.point is None else [snapshot.point]
    names = (CUT if p is None else notation.point(dataset, int(p)) for p in folded(list(points)))
    cause = position, str(snapshot.pass_number) if snapshot.position else "", ", ".join(names)
    if snapshot.unit == Unit.VISIT:
        return *cause, *_test(snapshot, dataset, notation, fold), *result
    if notation.several:
        if (point := snapshot.point) is None:
            return *cause, "", "", *result
        step = OtherStep(snapshot, dataset, notation, fold)
        return *cause, notation.label(step.y(point)), _moves(step, point), *result
    if notation.dual:
        return *cause, *result
    checked = dataset.train if len(dataset.train) <= _MOST_CHECKED else None
    return *cause, *result, equation(snapshot.line, notation, checked, fold=fold)


def spare_columns(notation: Notation, unit: Unit, dataset: Dataset) -> list[range]:
    """Of the folded table: what a narrow one can do without, the least missed first."""
    count = len(headings(notation, unit, dataset, fold=True))
    result = range(count - len(_result_headings(notation, dataset, unit, fold=True)), count)
    classes = [result] * (notation.several and not notation.dual)
    if unit == Unit.PASS:
        return [*classes, range(1, 2), result]  # the updates are plotted above
    if unit == Unit.VISIT:
        return [*classes, range(3, 4), range(1, 2), result]  # x, which its name stands for
    return [*classes, range(1, 2)]


def ends_in_equation(notation: Notation, unit: Unit) -> bool:
    return unit == Unit.UPDATE and not (notation.several or notation.dual)


def _moves(step: OtherStep, point: int) -> str:
    """Which classes gain and which lose, such as 3↑ 1↓."""
    steps = sorted(enumerate(step.steps(point)), key=lambda each: each[1] < 0)
    moves = [step.notation.label(k) + "↑↓"[times < 0] for k, times in steps if times]
    return " ".join(each or CUT for each in folded(moves, step.fold))


def _test_headings(notation: Notation) -> tuple[str, ...]:
    x, target, out = notation.input_at(""), notation.target, notation.symbols.output
    if notation.adaline:
        return x, target, "s", f"{target} {MINUS} s"
    if notation.several:
        return x, _("Class"), _("Scores"), _("Moves")
    if notation.negates:
        return x, notation.score, _("Update")
    score = _("Score") if notation.dual else notation.score
    if notation.test == Test.SIGNED:
        return x, target, score, _("Update")
    if notation.test == Test.BAND:
        return x, target, "net", out
    return x, target, score, out, *["e"] * notation.writes_error


def _test(snapshot: Snapshot, dataset: Dataset, notation: Notation, fold: bool) -> tuple[str, ...]:
    if (point := snapshot.point) is None:
        return ("",) * len(_test_headings(notation))
    step = OtherStep(snapshot, dataset, notation, fold)
    y = step.y(point)
    x = step.vector(notation.inputs(step.x(point), y))
    if notation.several:
        last = step.vector(step.steps(point)) if notation.adaline else _moves(step, point)
        return x, notation.label(y), vector(step.scores(point)), last
    if notation.adaline:
        return x, notation.label(y), *map(number, (*step.scores(point), *step.steps(point)))
    s = judged_score(step)
    updated = _("yes") if snapshot.updated else _("no")
    if notation.negates:
        return x, number(y * s), updated
    given, out = (x, notation.label(y), number(s)), output(step)
    if notation.test == Test.SIGNED:
        return *given, updated
    if notation.test == Test.BAND:
        return *given, label(out) if out else "0"
    error = number(snapshot.updated * y * notation.training.step_factor)
    return *given, notation.label(out), *[error] * notation.writes_error


def _result_headings(
    notation: Notation, dataset: Dataset, unit: Unit, fold: bool
) -> tuple[str, ...]:
    count = len(dataset.train)
    if _has_weights(notation, count, unit):
        return () if fold and len(notation.marks) > _MOST_CLASSES else weight_headings(notation)
    if count > _MOST_ALPHAS or notation.several:
        return "α", notation.bias
    return *(symbol("α", dataset, point) for point in range(count)), notation.bias


def _has_weights(notation: Notation, points: int, unit: Unit) -> bool:
    """The dual form has α instead, unless a pass changes too many to list."""
    return not notation.dual or (unit == Unit.PASS and (points > _MOST_ALPHAS or notation.several))


def _result(
    snapshot: Snapshot, dataset: Dataset, notation: Notation, fold: bool
) -> tuple[str, ...]:
    count = len(dataset.train)
    if _has_weights(notation, count, snapshot.unit):
        if fold and len(notation.marks) > _MOST_CLASSES:
            return ()
        return tuple(weight_cells(snapshot.classifier, notation, fold))
    b = bias_values(snapshot.classifier, notation)
    bias = vector(b, fold=fold) if notation.several else number(b[0])
    if count <= _MOST_ALPHAS and not notation.several:
        return *(alpha_text(snapshot, point) for point in range(count)), bias
    points = snapshot.batch if snapshot.point is None else [snapshot.point]
    alphas = (
        CUT
        if p is None
        else f"{symbol('α', dataset, int(p))} = {alpha_text(snapshot, int(p), fold)}"
        for p in folded(list(points))
    )
    return ", ".join(alphas), bias
