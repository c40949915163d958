"""The perceptron explained, in the book's symbols and for the rule in force."""

from dataclasses import replace
from typing import NamedTuple

from perceptron_gui.i18n import _, paragraph
from perceptron_gui.learning.books import rule_of
from perceptron_gui.learning.combinations import applied
from perceptron_gui.learning.settings import Form, Kernel, Order, Rule, Tie
from perceptron_gui.notation import MINUS
from perceptron_gui.wording.books import Notation, Test
from perceptron_gui.wording.rule import (
    bias_rule,
    changes,
    condition,
    decay_rule,
    kernel_rule,
    losers,
    tie_rule,
)
from perceptron_gui.wording.symbols import BiasPlace


class Topic(NamedTuple):
    title: str
    formulas: list[str]
    text: str


def topics(notation: Notation) -> list[Topic]:
    """What is in force beyond one line comes first, and what is not comes last."""
    training = notation.training
    plain = replace(training, rule=Rule.PERCEPTRON, kernel=Kernel.LINEAR, form=Form.PRIMAL)
    primal = Notation(notation.book, plain)
    beyond = [
        (notation.adaline, _adaline(replace(primal, training=replace(plain, rule=Rule.ADALINE)))),
        (notation.several, _several(notation if notation.contest else _three_classes(primal))),
        (notation.kernel, _kernels(notation if notation.kernel else _with_kernel(primal))),
        (False, _results()),
    ]
    return [
        *(section for used, section in beyond if used),
        *_one_line(primal, replace(primal, training=replace(plain, form=Form.DUAL))),
        *(section for used, section in beyond if not used),
    ]


def _three_classes(notation: Notation) -> Notation:
    training = replace(notation.training, multiclass=rule_of(notation.book)["multiclass"])
    return Notation(notation.book, applied(training, 3), (1, 2, 3))


def _with_kernel(notation: Notation) -> Notation:
    return replace(notation, training=replace(notation.training, kernel=Kernel.POLY))


def _several(notation: Notation) -> Topic:
    test = f"{condition(notation, 'ᵢ')}:  {losers(notation)}"
    return Topic(
        _("Several classes"),
        [f"sₖ = {notation.score_at('ᵢ')}", test, *changes(notation, "ᵢ")],
        _(
            "Each class has its own weights, and the highest score wins, the first of equals. "
            "When another class scores as high as the true one, the true class gains the point, "
            "and the highest rival, every rival or all the others lose it. One-versus-rest "
            "instead trains a two-class perceptron for each class against all the others."
        ),
    )


def _kernels(notation: Notation) -> Topic:
    return Topic(
        _("Kernels"),
        [kernel_rule(notation), f"s{'ₖ' * notation.several} = {notation.score}"],
        _(
            "The dual form sees the points only through inner products. A kernel takes their "
            "place: it is the inner product of more features, such as squares and products, that "
            "are never formed. A line among those is a curve here, and a curve can separate XOR. "
            "With the Gaussian kernel this is the method of potential functions."
        ),
    )


def _adaline(notation: Notation) -> Topic:
    loss = f"L = Σ ({notation.target}ᵢ {MINUS} sᵢ)² / n"
    return Topic(
        "Adaline",
        [f"sᵢ = {notation.score_at('ᵢ')}", *changes(notation, "ᵢ"), loss],
        _(
            "Adaline learns from every point, right or wrong, by how far its score is from its "
            "target. That is gradient descent on the mean squared error, so it settles even where "
            "the classes overlap, and runs to its limit. Points are classed by the midpoint of the "
            "targets. A rate that is too high overshoots further each time, and the run diverges."
        ),
    )


def _results() -> Topic:
    return Topic(
        _("Last, best, averaged or voted"),
        [],
        _(
            "A run that does not converge ends on whatever its last update left. The best (the "
            "pocket) is the earliest classifier with the fewest mistakes. The average is the mean "
            "of the weights after each visit. In a vote, each classifier has a vote for every "
            "visit that it lasted. After convergence, the last one fills the remaining passes."
        ),
    )


def _one_line(primal: Notation, dual: Notation) -> list[Topic]:
    loss = f"L = {MINUS}Σ {primal.signed_score_at('ᵢ')}"
    weights = f"{dual.symbols.weights} = Σ αᵢ{dual.sign_at('ᵢ')}{dual.input}ᵢ"
    return [
        _model(primal),
        Topic(_("Mistakes and loss"), [condition(primal, "ᵢ"), loss], _mistakes(primal)),
        Topic(
            _("The primal form"),
            [*changes(primal, "ᵢ"), bias_rule(primal), decay_rule(primal)],
            _order(primal),
        ),
        Topic(
            _("The dual form"),
            [*changes(dual, "ᵢ"), weights],
            _(
                "From a zero start, w is a sum of the points that caused updates. So it is enough "
                "to keep α, and to test points with the inner products in the Gram matrix."
            ),
        ),
        Topic(_("Novikoff's theorem"), ["k ≤ (R/γ)²"], _theorem()),
        Topic(
            _("Exact and float arithmetic"),
            ["0.1 + 0.2 − 0.3 = 0"],
            _(
                "Typed decimals often land exactly on the line. Exact arithmetic sees 0 there, as "
                "on paper. Float arithmetic sees a tiny error of either sign, as NumPy does, and "
                "can take other updates."
            ),
        ),
    ]


def _model(notation: Notation) -> Topic:
    symbols, score = notation.symbols, notation.boundary
    formulas = [f"{symbols.output} = {notation.activation}({score})", tie_rule(notation)]
    one = notation.training.bias
    if notation.negates:
        formulas = [f"g(x) = {score}", f"x ∈ ω₁: y = {'(x, 1)' if one else 'x'}"]
        formulas.append(f"x ∈ ω₂: y = {MINUS}{'(x, 1)' if one else 'x'}")
    elif symbols.bias_place == BiasPlace.FIRST and one:
        formulas.append("x₀ = 1")
    elif notation.test == Test.BAND:
        formulas = [f"net = {score}", "net > θ: y = +1", "−θ ≤ net ≤ θ: y = 0", "net < −θ: y = −1"]
    text = _(
        "The line {score} = 0, the separating hyperplane, cuts the plane in two. Points with a "
        "score above 0 are classed {positive}, those below {negative}, and those on the line {tie}."
    )
    text = text.format(
        score=score, positive=notation.label(1), negative=notation.label(-1), tie=notation.tie_label
    )
    return Topic(_("The model"), formulas, text)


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
    return paragraph(text, loss)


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
