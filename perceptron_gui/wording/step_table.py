"""The table of a run as the book lays it out: a row for each update, visit or pass."""

from collections.abc import Sequence
from functools import lru_cache

from perceptron_gui.data.preparation import Dataset
from perceptron_gui.i18n import _, pgettext
from perceptron_gui.learning.classifiers.classifier import Classifier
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
_VALUES_KEPT = 2**16


class StepTable:
    """For one thread. With `fold`, long vectors lose their middle."""

    def __init__(self, dataset: Dataset, notation: Notation, unit: Unit, fold: bool = False):
        self._dataset, self._notation, self._unit, self._fold = dataset, notation, unit, fold
        self._checked = dataset.train if len(dataset.train) <= _MOST_CHECKED else None
        self._each_alpha = len(dataset.train) <= _MOST_ALPHAS and not notation.several
        # The dual form has α instead, unless a pass changes too many to list.
        self._has_weights = not notation.dual or (unit == Unit.PASS and not self._each_alpha)
        self.ends_in_equation = unit == Unit.UPDATE and not (notation.several or notation.dual)
        # Points come round again, and most visits leave the weights as they were.
        self._name = lru_cache(_VALUES_KEPT)(
            lambda p: CUT if p is None else notation.point(dataset, p)
        )
        self._inputs: dict[tuple[int, bool], str] = {}
        self._last: tuple[Classifier | None, Sequence[str]] = None, ()

    def headings(self) -> tuple[str, ...]:
        notation, result = self._notation, self._result_headings()
        if self._unit == Unit.PASS:
            counts = pgettext("how many", "Updates"), _("Mistakes")
            return _("Pass"), *counts, *[_("Loss")] * notation.adaline, *result
        cause = "k", _("Pass"), _("Point")
        if self._unit == Unit.VISIT:
            return *cause, *self._test_headings(), *result
        if not self.ends_in_equation:
            return *cause, *(_("Class"), _("Moves")) * notation.several, *result
        offset = f" {MINUS} {midpoint}" if (midpoint := notation.training.midpoint) else ""
        return *cause, *result, f"{notation.boundary}{offset} = 0"

    def cells(self, snapshot: Snapshot) -> tuple[str, ...]:
        """The weights are those after the step."""
        notation, position = self._notation, str(snapshot.position)
        result = self._result(snapshot)
        if self._unit == Unit.PASS:
            updates = str(snapshot.updates_in_step) if snapshot.position else ""
            loss = [number(snapshot.loss)] if notation.adaline else []
            return position, updates, str(snapshot.mistakes), *loss, *result
        names = ", ".join(map(self._name, _points(snapshot)))
        cause = position, str(snapshot.pass_number) if snapshot.position else "", names
        if self.ends_in_equation:
            line = equation(snapshot.classifier, notation, self._checked, fold=self._fold)
            return *cause, *result, line
        if self._unit == Unit.VISIT:
            return *cause, *self._test(snapshot), *result
        if (point := snapshot.point) is None or not notation.several:
            return *cause, *("", "") * notation.several, *result
        step = OtherStep(snapshot, self._dataset, notation, self._fold)
        return *cause, notation.label(step.y(point)), _moves(step, point), *result

    def spare_columns(self) -> list[range]:
        """What a narrow table can do without, the least missed first."""
        count = len(self.headings())
        result = range(count - len(self._result_headings()), count)
        classes = [result] * (self._notation.several and not self._notation.dual)
        if self._unit == Unit.PASS:
            return [*classes, range(1, 2), result]  # the updates are plotted above
        if self._unit == Unit.VISIT:
            return [*classes, range(3, 4), range(1, 2), result]  # x, which its name stands for
        return [*classes, range(1, 2)]

    def _test_headings(self) -> tuple[str, ...]:
        notation = self._notation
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

    def _test(self, snapshot: Snapshot) -> tuple[str, ...]:
        if (point := snapshot.point) is None:
            return ("",) * len(self._test_headings())
        notation = self._notation
        step = OtherStep(snapshot, self._dataset, notation, self._fold)
        x, y = self._input(step, point), step.y(point)
        if notation.several:
            last = step.vector(step.steps(point)) if notation.adaline else _moves(step, point)
            return x, notation.label(y), vector(step.scores(point)), last
        if notation.adaline:
            return x, notation.label(y), *map(number, (*step.scores(point), *step.steps(point)))
        s, updated = judged_score(step), _("yes") if snapshot.updated else _("no")
        if notation.negates:
            return x, number(y * s), updated
        given = x, notation.label(y), number(s)
        if notation.test == Test.SIGNED:
            return *given, updated
        out = output(step)
        if notation.test == Test.BAND:
            return *given, label(out) if out else "0"
        error = number(snapshot.updated * y * notation.training.step_factor)
        return *given, notation.label(out), *[error] * notation.writes_error

    def _input(self, step: OtherStep, point: int) -> str:
        if not (text := self._inputs.get(key := (point, step.snapshot.before.classifier.exact))):
            text = step.vector(x := self._notation.inputs(step.x(point), step.y(point)))
            if len(self._inputs) * len(x) < _VALUES_KEPT:
                self._inputs[key] = text
        return text

    def _result_headings(self) -> Sequence[str]:
        if self._has_weights:
            return self._weight_headings()
        points = range(len(self._dataset.train))
        alphas = [symbol("α", self._dataset, p) for p in points] if self._each_alpha else ["α"]
        return *alphas, self._notation.bias

    def _result(self, snapshot: Snapshot) -> Sequence[str]:
        classifier, dataset, fold = snapshot.classifier, self._dataset, self._fold
        if self._has_weights:
            if self._last[0] is not classifier:
                self._last = classifier, self._weight_cells(classifier)
            return self._last[1]
        b = bias_values(classifier, self._notation)
        bias = vector(b, fold=fold) if self._notation.several else number(b[0])
        if self._each_alpha:
            return *(alpha_text(snapshot, point) for point in range(len(dataset.train))), bias
        alphas = (
            CUT if p is None else f"{symbol('α', dataset, p)} = {alpha_text(snapshot, p, fold)}"
            for p in _points(snapshot)
        )
        return ", ".join(alphas), bias

    @property
    def _too_many_classes(self) -> bool:
        return self._fold and len(self._notation.marks) > _MOST_CLASSES

    def _weight_headings(self) -> Sequence[str]:
        return () if self._too_many_classes else weight_headings(self._notation)

    def _weight_cells(self, classifier: Classifier) -> Sequence[str]:
        if self._too_many_classes:
            return ()
        return weight_cells(classifier, self._notation, self._fold)


def _points(snapshot: Snapshot) -> Sequence[int | None]:
    return folded(snapshot.batch.tolist()) if snapshot.point is None else (snapshot.point,)


def _moves(step: OtherStep, point: int) -> str:
    """Which classes gain and which lose, such as 3↑ 1↓."""
    steps = sorted(enumerate(step.steps(point)), key=lambda each: each[1] < 0)
    moves = [step.notation.label(k) + "↑↓"[times < 0] for k, times in steps if times]
    return " ".join(each or CUT for each in folded(moves, step.fold))
