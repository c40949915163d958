"""The rule in force, in the book's symbols."""

from perceptron_gui.i18n import _
from perceptron_gui.learning.runs.replay import Replay
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.settings import Decay, Kernel, Multiclass, Order, Tie
from perceptron_gui.notation import MINUS, Number, as_typed, number, raised, signed
from perceptron_gui.wording.books import Notation, Test
from perceptron_gui.wording.settings import order_names
from perceptron_gui.wording.weights import weight_lines

INDENT = "    "


def rule_line(notation: Notation) -> str:
    """When to update and how, then whatever else is not as usual."""
    training = notation.training
    one = notation if notation.contest else notation.one_class
    change = ", ".join(changes(one, "")).replace("  ", " ")
    rule = _("If {test}: {change}").format(test=condition(one, ""), change=change)
    if notation.adaline:
        rule = _("At every point: {change}").format(change=f"{change}; s = {one.score}")
    if notation.contest:
        rule += "; " + losers(notation)
    elif notation.several:
        rule = _("For each class against the rest. {rule}").format(rule=rule)
    parts = [rule, kernel_rule(notation), tie_rule(one), bias_rule(notation), decay_rule(notation)]
    if training.order != Order.FILE:
        parts.append(order_names()[training.order])
    return "; ".join(filter(None, parts))


def rule_lines(notation: Notation) -> list[str]:
    """Words, and formulas that are indented."""
    training, one = notation.training, notation if notation.contest else notation.one_class
    finds = _("Each step finds the next mistake:")
    if training.order == Order.BATCH:
        finds = _("Each step finds all the points with:")
    elif training.margin:
        finds = _("Each step finds the next point with:")
    moves = _("and moves the line towards it:")
    if notation.contest or notation.kernel:
        moves = _("and updates on it:")
    test = [condition(one, "ᵢ"), tie_rule(one)]
    if notation.adaline:
        finds, test = _("Each step scores the next point:"), [f"sᵢ = {one.score_at('ᵢ')}"]
        moves = _("and moves the score towards the target:")
        if training.order == Order.BATCH:
            finds = _("Each step scores all the points:")
    elif notation.contest:
        test.insert(0, f"sₖ = {notation.score_at('ᵢ')}")
    if training.order == Order.BATCH:
        moves = _("and adds up their steps:")
    test.append(kernel_rule(notation))
    change = [*changes(one, "ᵢ"), bias_rule(notation), decay_rule(notation)]
    return [
        *[_("For each class against the rest:")] * (one != notation),
        finds,
        *(INDENT + line for line in test if line),
        moves,
        *(INDENT + line for line in change if line),
        *([losers(notation)] if notation.contest else []),
    ]


def condition(notation: Notation, at: str) -> str:
    """What calls for an update."""
    margin = as_typed(notation.training.margin)
    if notation.contest:
        within = f"sₜ {MINUS} sₖ ≤ {notation.symbols.margin} = {number(margin)}"
        return within if margin else "sₜ ≤ sₖ"
    if notation.test == Test.OUTPUT:
        output = f"{notation.activation}({notation.score_at(at)})"
        if notation.writes_error:
            return f"e{at} = {notation.target}{at} {MINUS} {output} ≠ 0"
        return f"{output} ≠ {notation.target}{at}"
    if margin:
        return f"{notation.signed_score_at(at)} ≤ {notation.symbols.margin} = {number(margin)}"
    return (
        f"{notation.signed_score_at(at)} {'≤' if notation.training.tie == Tie.MISTAKE else '<'} 0"
    )


def coefficient(notation: Notation, at: str) -> str:
    """What multiplies the rate and the point in a step."""
    if notation.adaline:
        return f"({notation.target}{at} {MINUS} s{at})"
    if notation.writes_error:
        return f"e{at}"
    twice = "2" * (notation.training.step_factor == 2)
    return twice + ("" if notation.negates else notation.sign_at(at))


def changes(notation: Notation, at: str) -> list[str]:
    if notation.contest:
        return [_class_change(notation, at, "ₜ", 0), _class_change(notation, at, "ₖ", 1)]
    training, weights, bias = notation.training, notation.symbols.weights, notation.bias
    batch, times = training.order == Order.BATCH, coefficient(notation, at)
    twice = "2" * times.startswith("2")
    step = twice + notation.rate + " Σ " * batch + times.removeprefix("2")
    if notation.dual:
        lines = [f"α{at} ← α{at} + {'2' * (training.step_factor == 2)}{notation.rate}"]
    else:
        lines = [f"{weights} ← {weights} + {step}{notation.input_at(at)}"]
    if training.learns_bias and not notation.joined:
        lines.append(f"{bias} ← {bias} {MINUS if bias == 'θ' else '+'} {step}")
    return lines


def _class_change(notation: Notation, at: str, mark: str, loses: int) -> str:
    sign, opposite = ("+" + MINUS)[loses], (MINUS + "+")[loses]
    name, step = notation.symbols.weights + mark, notation.rate + notation.input_at(at)
    if notation.dual:
        name, step = f"α{at}{',' * bool(at)}{mark}", notation.rate
    text, bias = f"{name} ← {name} {sign} {step}", notation.bias + mark
    if notation.training.learns_bias and not notation.joined:
        text += f",  {bias} ← {bias} {opposite if notation.bias == 'θ' else sign} {notation.rate}"
    return text


def losers(notation: Notation) -> str:
    """What t and k stand for."""
    return {
        Multiclass.TOP: _("t is the true class, and k the highest other"),
        Multiclass.RIVALS: _("t is the true class, and k each such rival"),
        Multiclass.ALL: _("t is the true class, and then every other k loses"),
    }[notation.training.multiclass]


def kernel_rule(notation: Notation) -> str:
    training, x = notation.training, notation.input
    if not notation.kernel:
        return ""
    gamma, constant = as_typed(training.gamma), as_typed(training.coef0)
    times = "" if gamma == 1 else number(gamma) + " "
    if training.kernel == Kernel.RBF:
        return f"K({x}, z) = exp({MINUS}{times}‖{x} {MINUS} z‖²)"
    base = f"({times}{x}·z {signed(constant)})" if constant else f"({times}{x}·z)"
    return f"K({x}, z) = {raised(base, training.degree)}"


def tie_rule(notation: Notation) -> str:
    """Where a score of 0 is not simply a mistake."""
    training = notation.training
    if training.tie == Tie.MISTAKE or training.margin or notation.adaline:
        return ""
    if notation.test == Test.OUTPUT:
        return f"{notation.activation}(0) = {notation.tie_label}"
    return _("a score of 0 counts as {label}").format(label=notation.tie_label)


def bias_rule(notation: Notation) -> str:
    """Where the bias is not learnt."""
    training = notation.training
    if not training.bias:
        return _("{bias} stays 0 (no bias)").format(bias=notation.bias)
    if training.learns_bias:
        return ""
    if notation.several:
        return _("the biases stay at their start")
    b: Number = training.start[-1] if training.start else 0.0
    bias = _("the last weight") if notation.negates else notation.bias
    value = number(as_typed(notation.bias_value(b)))
    return _("{bias} stays {value}").format(bias=bias, value=value)


def decay_rule(notation: Notation) -> str:
    if notation.training.decay == Decay.NONE:
        return ""
    by_pass = notation.training.decay == Decay.PASS
    message = _("{rate} after k passes") if by_pass else _("{rate} after k visits")
    return message.format(rate=f"{notation.rate} = {notation.rate}₀/(1 + k)")


def start_lines(run: Run, notation: Notation) -> list[str]:
    if notation.dual:
        return [f"α = 0    {notation.bias} = 0"]
    if notation.several and run.training.starts_at_zero:
        return [
            f"{notation.symbols.weights}ₖ = 0" + f"    {notation.bias}ₖ = 0" * (not notation.joined)
        ]
    return weight_lines(Replay(run).classifier(0), notation)


def rate_text(notation: Notation) -> str:
    start = "₀" * bool(decay_rule(notation))
    return f"{notation.rate}{start} = {number(as_typed(notation.training.rate))}"
