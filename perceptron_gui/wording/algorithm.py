"""The perceptron explained, in the book's symbols and for the rule in force."""

from dataclasses import replace
from typing import NamedTuple

from perceptron_gui.i18n import _
from perceptron_gui.learning.settings import Form, Order, Tie
from perceptron_gui.notation import MINUS
from perceptron_gui.wording.books import Layout, Notation, Test
from perceptron_gui.wording.rule import bias_rule, changes, condition, decay_rule, tie_rule


class Section(NamedTuple):
    title: str
    formulas: list[str]
    text: str


def sections(notation: Notation) -> list[Section]:
    primal, dual = (
        replace(notation, training=replace(notation.training, form=form))
        for form in (Form.PRIMAL, Form.DUAL)
    )
    loss = f"L = {MINUS}Σ {primal.signed_score_at('ᵢ')}"
    weights = f"{dual.symbols.weights} = Σ αᵢ{dual.sign_at('ᵢ')}{dual.input}ᵢ"
    return [
        _model(primal),
        Section(_("Mistakes and loss"), [condition(primal, "ᵢ"), loss], _mistakes(primal)),
        Section(
            _("The primal form"),
            [*changes(primal, "ᵢ"), bias_rule(primal), decay_rule(primal)],
            _order(primal),
        ),
        Section(
            _("The dual form"),
            [*changes(dual, "ᵢ"), weights],
            _(
                "From a zero start, w is a sum of the points that caused updates. So it is enough "
                "to keep α, and to test points with the inner products in the Gram matrix."
            ),
        ),
        Section(_("Novikoff's theorem"), ["k ≤ (R/γ)²"], _theorem()),
        Section(
            _("Exact and float arithmetic"),
            ["0.1 + 0.2 − 0.3 = 0"],
            _(
                "Typed decimals often land exactly on the line. Exact arithmetic sees 0 there, as "
                "on paper. Float arithmetic sees a tiny error of either sign, as NumPy does, and "
                "can take other updates."
            ),
        ),
    ]


def _model(notation: Notation) -> Section:
    symbols, score = notation.symbols, notation.boundary
    formulas = [f"{symbols.output} = {notation.activation}({score})", tie_rule(notation)]
    one = notation.training.bias
    if notation.negates:
        formulas = [f"g(x) = {score}", f"x ∈ ω₁: y = {'(x, 1)' if one else 'x'}"]
        formulas.append(f"x ∈ ω₂: y = {MINUS}{'(x, 1)' if one else 'x'}")
    elif symbols.layout == Layout.FIRST and one:
        formulas.append("x₀ = 1")
    elif notation.test == Test.BAND:
        formulas = [f"net = {score}", "net > θ: y = +1", "−θ ≤ net ≤ θ: y = 0", "net < −θ: y = −1"]
    text = _(
        "The line {score} = 0, the separating hyperplane, cuts the plane in two. Points with a "
        "score above 0 are classed {positive}, those below {negative}, and those on the line {tie}."
    )
    tie = notation.label(-1 if notation.training.tie == Tie.NEGATIVE else 1)
    text = text.format(
        score=score, positive=notation.label(1), negative=notation.label(-1), tie=tie
    )
    return Section(_("The model"), formulas, text)


def _mistakes(notation: Notation) -> str:
    if notation.training.margin:
        text = _("A training point calls for an update until it is beyond the margin on its side.")
    elif notation.training.tie == Tie.MISTAKE:
        text = _("A training point on the wrong side, or on the line, is a mistake.")
    else:
        text = _("A training point that the model puts in the other class is a mistake.")
    loss = _(
        "The loss sums over the mistakes; divided by ‖w‖, it is their total distance to the line."
    )
    return f"{text} {loss}"


def _order(notation: Notation) -> str:
    if notation.training.order == Order.BATCH:
        return _(
            "Test all the points, which is a pass, then add up the steps of those that call for "
            "an update. The run has converged when none does."
        )
    if notation.training.order.restarts:
        return _(
            "Update on the first, or a random one, of the points that call for it. The run has "
            "converged when none does."
        )
    return _(
        "Take the points in turn, and update on each one that calls for it. A sweep over all the "
        "points is a pass. The run has converged when a whole pass makes no update."
    )


def _theorem() -> str:
    return _(
        "On linearly separable data a run from zero, one point at a time with a constant rate and "
        "no margin, makes at most this many updates. R is the largest ‖(x, 1)‖, and γ is the best "
        "margin of a unit vector (w, b). Where the classes overlap the run never ends, and the "
        "best line so far is the one to keep."
    )
