"""The arithmetic of a step, with the numbers substituted, as a student would write it.

A line that is indented continues the one above. Where rounded numbers do not add up, it says ≈.
"""

from perceptron_gui.data.preparation import Dataset
from perceptron_gui.i18n import _
from perceptron_gui.learning.runs.snapshot import Moment, Snapshot
from perceptron_gui.learning.runs.walker import Unit
from perceptron_gui.notation import MINUS, number, vector
from perceptron_gui.wording.books import Notation
from perceptron_gui.wording.equations import equation, has_equation
from perceptron_gui.wording.other_working import OtherStep
from perceptron_gui.wording.rule import INDENT, bias_rule, kernel_rule, rule_lines
from perceptron_gui.wording.step import WorkedStep, active_points
from perceptron_gui.wording.sums import stands_for
from perceptron_gui.wording.two_class_working import TwoClassStep
from perceptron_gui.wording.verdict import count_mistakes, count_updates, loss_title
from perceptron_gui.wording.weights import bias_values, weight_lines, weights_text

_CLASSES_SHOWN = 3


def step_title(snapshot: Snapshot) -> str:
    if not snapshot.position:
        return _("Before the first update")
    title = {
        Unit.UPDATE: _("Update {update:,} · pass {number:,}"),
        Unit.VISIT: _("Visit {visit:,} · pass {number:,}"),
        Unit.PASS: _("Pass {number:,}"),
    }[snapshot.unit]
    title = title.format(
        update=snapshot.number, visit=snapshot.position, number=snapshot.pass_number
    )
    return title + " · " + _("picked by hand") if snapshot.update and snapshot.picked else title


def working(
    snapshot: Snapshot,
    dataset: Dataset,
    notation: Notation,
    fold: bool = False,
    on_page: bool = False,
) -> list[str]:
    """The test of the point, then the update if there is one. At the start, the rule itself."""
    if not snapshot.position:
        return rule_lines(notation)
    kind = OtherStep if notation.several or notation.adaline else TwoClassStep
    step = kind(snapshot, dataset, notation, fold, on_page)
    lines = [] if snapshot.point is None else step.test(snapshot.point)
    if len(snapshot.batch):
        if lines and fold:  # the sum needs the room
            name = notation.point(dataset, snapshot.point or 0)
            lines = [f"{name}: {lines[-1].lstrip(' =')}"]
        return lines + step.batch()
    if snapshot.point is None:
        return _whole_pass(snapshot, notation, fold)
    if snapshot.update:
        return lines + step.update(snapshot.point)
    if snapshot.updated:
        return [*lines, _("Its step is added at the end of the pass.")]
    unchanged = [] if notation.several else [weights_text(snapshot.classifier, notation, fold)]
    return [*lines, _("No update."), *unchanged]


def _whole_pass(snapshot: Snapshot, notation: Notation, fold: bool) -> list[str]:
    def weights(moment: Moment) -> list[str]:
        if fold and len(notation.marks) > _CLASSES_SHOWN:
            return [weights_text(moment.classifier, notation)]
        return weight_lines(moment.classifier, notation, fold)

    if not snapshot.updates_in_step:
        return [_("No update in this pass."), *weights(snapshot)]
    after = [*weights(snapshot), count_mistakes(snapshot.mistakes, len(snapshot.run.problem))]
    if notation.adaline:
        after.append(f"{loss_title(notation)} {stands_for(snapshot.loss)} {number(snapshot.loss)}")
    before = [_("Before this pass:"), *(INDENT + line for line in weights(snapshot.before))]
    return [
        *before * (not (fold and notation.several)),
        _("After its {updates}:").format(updates=count_updates(snapshot.updates_in_step)),
        *(INDENT + line for line in after),
    ]


def dual_weights(
    snapshot: Snapshot, dataset: Dataset, notation: Notation, fold: bool = False
) -> list[str]:
    """w = Σ αyx and b = Σ αy. A kernel has no w, so its score stands in."""
    step, classifier = WorkedStep(snapshot, dataset, notation, fold), snapshot.classifier
    mark, letter, x = "ₖ" * notation.several, notation.symbols.weights, notation.input
    total = "Σ αᵢ,ₖ" if mark else f"Σ αᵢ{notation.sign_at('ᵢ')}"
    b = bias_values(classifier, notation)
    name = f"{notation.bias}{mark} = {MINUS * (notation.bias == 'θ')}{total}"
    value = f":  {vector(b, fold=fold)}" if mark else f" {stands_for(*b)} {number(b[0])}"
    bias = bias_rule(notation) or name + value
    if notation.kernel:
        score = f"s{mark} = {notation.score}"
        if has_equation(classifier, fold) and classifier.exists:
            score = equation(classifier, notation, fold=fold)
        return [kernel_rule(notation), score, bias]
    if notation.several:
        return [f"{letter}ₖ = {total} {x}ᵢ", bias]
    active, w = active_points(snapshot), step.w(classifier)
    pairs = [(snapshot.alpha(j) * step.y(j), step.x(j)) for j in step.shown(active)]
    terms, adds_up = step.sum_of_points(pairs, len(active), w)
    return [
        f"{letter} = {total}{x}ᵢ {stands_for(*w)} {step.vector(w)}",
        *[f"{INDENT}{adds_up} {terms}"] * bool(pairs),
        bias,
    ]
