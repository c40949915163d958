"""The table of a run as the book lays it out: a row for each update, visit or pass."""

from perceptron_gui.data.preparation import Dataset
from perceptron_gui.i18n import _
from perceptron_gui.learning.snapshot import Snapshot
from perceptron_gui.learning.walker import Unit
from perceptron_gui.notation import CUT, folded, label, number, vector
from perceptron_gui.wording.books import Notation, Test
from perceptron_gui.wording.working import judged_score, output, symbol

_MOST_ALPHAS = 12
# Checking every row's equation on many points is slow, so there the usual digits must do.
_MOST_CHECKED = 2000


def headings(notation: Notation, unit: Unit, dataset: Dataset) -> tuple[str, ...]:
    result = _result_headings(notation, dataset, unit)
    if unit == Unit.PASS:
        return _("Pass"), _("Updates"), _("Mistakes"), *result
    if unit == Unit.VISIT:
        return "k", _("Pass"), _("Point"), *_test_headings(notation), *result
    if notation.dual:
        return "k", _("Pass"), _("Point"), *result
    return "k", _("Pass"), _("Point"), *result, f"{notation.boundary} = 0"


def cells(
    snapshot: Snapshot, dataset: Dataset, notation: Notation, fold: bool = False
) -> tuple[str, ...]:
    """The weights are those after the step."""
    result, position = _result(snapshot, dataset, notation, fold), str(snapshot.position)
    if snapshot.unit == Unit.PASS:
        updates = str(snapshot.updates_in_step) if snapshot.position else ""
        return position, updates, str(snapshot.mistakes), *result
    points = snapshot.batch if snapshot.point is None else [snapshot.point]
    names = (CUT if p is None else notation.point(dataset, int(p)) for p in folded(list(points)))
    cause = position, str(snapshot.pass_number) if snapshot.position else "", ", ".join(names)
    if snapshot.unit == Unit.VISIT:
        return *cause, *_test(snapshot, dataset, notation, fold), *result
    if notation.dual:
        return *cause, *result
    checked = dataset.train if len(dataset.train) <= _MOST_CHECKED else None
    return *cause, *result, notation.equation(snapshot.line, checked, fold=fold)


def _test_headings(notation: Notation) -> tuple[str, ...]:
    x, target, out = notation.input_at(""), notation.target, notation.symbols.output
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
    y, s = int(dataset.train.y[point]), judged_score(snapshot)
    x = vector(notation.inputs(snapshot.line.point(dataset.train, point), y), fold=fold)
    updated = _("yes") if snapshot.updated else _("no")
    if notation.negates:
        return x, number(y * s), updated
    given, out = (x, notation.label(y), number(s)), output(snapshot, notation)
    if notation.test == Test.SIGNED:
        return *given, updated
    if notation.test == Test.BAND:
        return *given, label(out) if out else "0"
    error = number(snapshot.updated * y * notation.training.step_factor)
    return *given, notation.label(out), *[error] * notation.writes_error


def _result_headings(notation: Notation, dataset: Dataset, unit: Unit) -> tuple[str, ...]:
    count = len(dataset.train)
    if not notation.dual or (count > _MOST_ALPHAS and unit == Unit.PASS):
        return notation.weight_headings
    if count > _MOST_ALPHAS:
        return "α", notation.bias
    return *(symbol("α", dataset, point) for point in range(count)), notation.bias


def _result(
    snapshot: Snapshot, dataset: Dataset, notation: Notation, fold: bool
) -> tuple[str, ...]:
    count = len(dataset.train)
    if not notation.dual or (count > _MOST_ALPHAS and snapshot.unit == Unit.PASS):
        return notation.weight_cells(snapshot.line, fold)
    bias = number(notation.bias_value(snapshot.line.b))
    if count <= _MOST_ALPHAS:
        return *(number(snapshot.alpha(point)) for point in range(count)), bias
    points = snapshot.batch if snapshot.point is None else [snapshot.point]
    alphas = (
        CUT if p is None else f"{symbol('α', dataset, int(p))} = {number(snapshot.alpha(int(p)))}"
        for p in folded(list(points))
    )
    return ", ".join(alphas), bias
