"""Which settings go together. The window greys out the rest, and the command line names them."""

from dataclasses import replace
from typing import Any

from perceptron_gui.errors import InputError
from perceptron_gui.i18n import _
from perceptron_gui.learning.classifiers.kernels import KernelFunction
from perceptron_gui.learning.points import Problem
from perceptron_gui.learning.settings import (
    MAX_DUAL_ROWS,
    Form,
    Kept,
    Kernel,
    Multiclass,
    Order,
    Rule,
    Training,
    check_size,
)

_LARGEST_KERNEL = 1e200


def is_contest(training: Training, classes: int) -> bool:
    """Whether the classes' scores are judged against each other, and not each on its own."""
    return classes > 2 and training.rule != Rule.ADALINE and training.multiclass != Multiclass.OVR


def unused(training: Training, classes: int) -> set[str]:
    """The settings that have no effect on this run."""
    adaline = training.rule == Rule.ADALINE
    groups = {
        ("multiclass",): classes == 2 or adaline,
        ("tie", "targets", "step"): is_contest(training, classes),
        ("margin", "step"): adaline,
        ("gamma",): training.kernel == Kernel.LINEAR,
        ("degree", "coef0"): training.kernel != Kernel.POLY,
    }
    return {name for names, idle in groups.items() if idle for name in names}


def applied(training: Training, classes: int) -> Training:
    """With its unused settings at their defaults."""
    defaults: Any = {name: getattr(Training, name) for name in unused(training, classes)}
    same = all(getattr(training, name) == value for name, value in defaults.items())
    return training if same else replace(training, **defaults)


def conflict(training: Training, classes: int, kept: Kept | None = None) -> str:
    """Why these settings mean nothing together. Blank if they do."""
    adaline, batch = training.rule == Rule.ADALINE, training.order == Order.BATCH
    if adaline and training.kernel != Kernel.LINEAR:
        return _("Adaline takes no kernel. Use the perceptron, or leave out the kernel.")
    if adaline and training.form == Form.DUAL:
        return _("Adaline has no dual form here. Use the primal form, or the perceptron.")
    if adaline and training.order.restarts:
        return _("Adaline learns from every point, so its order cannot look for a mistake.")
    if adaline and kept == Kept.VOTED:
        return _("Adaline's line changes at every visit, so no line earns votes. Try the average.")
    if batch and kept and kept.is_combined:
        return _("A batch run has no line for each visit, so it cannot be averaged or voted.")
    if classes > 2 and training.multiclass == Multiclass.OVR and training.order.restarts:
        return _(
            "One-versus-rest visits the points in turn, so its order cannot look for a mistake."
        )
    return ""


def check(problem: Problem, training: Training, kept: Kept | None = None) -> None:
    if reason := conflict(training, problem.classes, kept):
        raise InputError(reason)
    check_size(problem.largest.max())
    if training.kernel == Kernel.POLY:
        _check_polynomial(problem, training)
    if training.form == Form.DUAL:
        _check_dual(problem, training)


def _check_polynomial(problem: Problem, training: Training) -> None:
    if not KernelFunction.of(training).bounds(problem, problem)[0] < _LARGEST_KERNEL:
        raise InputError(
            _("This kernel's values would overflow. Scale the features, or lower γ or the degree.")
        )


def _check_dual(problem: Problem, training: Training) -> None:
    kernel = training.kernel != Kernel.LINEAR
    if len(problem) > MAX_DUAL_ROWS:
        message = _(
            "The dual form handles up to {limit:,} points, and there are {count:,}. "
            "Use the primal form: it takes the same updates."
        )
        if kernel:
            message = _(
                "A kernel handles up to {limit:,} points, and there are {count:,}. "
                "Hold more rows out for testing, or leave out the kernel."
            )
        raise InputError(message.format(limit=MAX_DUAL_ROWS, count=len(problem)))
    if not training.starts_at_zero:
        if kernel:
            raise InputError(_("A kernel starts from α = 0. Set the starting w and b to 0."))
        raise InputError(
            _(
                "The dual form starts from α = 0. Set the starting w and b to 0, or use the "
                "primal form."
            )
        )
