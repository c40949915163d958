"""What theory says of the points: separability, and Novikoff's bound."""

from perceptron_gui.i18n import _
from perceptron_gui.learning.settings import Decay, Kernel, Order, Rule, Training
from perceptron_gui.learning.theory.separability import Theory
from perceptron_gui.notation import number


def holds_bias(training: Training) -> bool:
    """Whether b is held at something other than 0."""
    return bool(training.bias and training.fixed_bias and training.start and training.start[-1])


def ties_may_do(training: Training) -> bool:
    """A line through the origin cannot be moved off a point, but a tie rule can class it."""
    return bool(training.margin_tie) and not training.learns_bias and not holds_bias(training)


def separability(theory: Theory, training: Training) -> str:
    if training.learns_bias:
        if theory.separable:
            return _("Linearly separable: the convex hulls of the two classes do not meet.")
        return _("Not linearly separable: the convex hulls of the two classes touch or overlap.")
    if holds_bias(training):
        if theory.separable:
            return _("Linearly separable with the bias fixed where it is.")
        return _("Not linearly separable with the bias fixed where it is.")
    if theory.separable:
        return _("Linearly separable by a line through the origin.")
    if ties_may_do(training):
        return _(
            "No line through the origin separates the classes strictly. The run can still "
            "converge if points on the line count as their own class."
        )
    return _(
        "Not linearly separable by a line through the origin, which is all that a bias of 0 allows."
    )


def bound_applies(theory: Theory, training: Training) -> bool:
    return theory.bound is not None and training.bound_applies


def bound_sentence(theory: Theory, training: Training) -> str:
    if training.rule == Rule.ADALINE or training.kernel != Kernel.LINEAR:
        return _("Novikoff's bound does not apply: it is for the perceptron without a kernel.")
    if theory.bound is None:
        if ties_may_do(training):
            return _("Novikoff's bound does not apply: it needs a strict separation.")
        return _("Novikoff's bound does not apply: the updates never end.")
    if training.bound_applies:
        message = _("Novikoff's bound: at most (R/γ)² = {bound} updates.")
        return message.format(bound=number(theory.bound, 6))
    if training.margin:
        return _("Novikoff's bound does not apply: it holds without a margin only.")
    if training.decay != Decay.NONE:
        return _("Novikoff's bound does not apply: it holds for a constant rate only.")
    if training.order == Order.BATCH:
        return _("Novikoff's bound does not apply: it holds for one point at a time only.")
    return _("Novikoff's bound does not apply: it holds from a zero start only.")
