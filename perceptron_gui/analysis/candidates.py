"""What Evaluate compares: every scaling of one algorithm, and every algorithm on one scaling."""

import math
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from perceptron_gui.analysis.sklearn_fit import SklearnSettings
from perceptron_gui.data.scaling import Scaling
from perceptron_gui.errors import InputError
from perceptron_gui.i18n import _
from perceptron_gui.learning.combinations import conflict
from perceptron_gui.learning.points import Problem
from perceptron_gui.learning.settings import (
    RATE_RANGE,
    Form,
    Kept,
    Kernel,
    Multiclass,
    Order,
    Rule,
    Training,
)
from perceptron_gui.learning.units.adaline import stable_rate

# A kernel's pass may cost points² of its values. A fit gets this many.
_KERNEL_VALUES = 5 * 10**7
_LAST_AND_AVERAGED = (Kept.LAST, Kept.AVERAGED)


class Comparison(StrEnum):
    ALGORITHMS = "algorithms"
    SCALINGS = "scalings"


@dataclass(frozen=True)
class Method:
    """One way to train. Each run of it can give several lines."""

    scaling: Scaling
    training: Training
    to_suit: bool = False  # it is not the user's algorithm, so `suited` chooses its settings
    sklearn: SklearnSettings | None = None  # if it is scikit-learn's


@dataclass(frozen=True)
class Candidate:
    """A row of a table."""

    method: Method
    line: Kept


def scalings_of(training: Training, kept: Kept, sklearn: SklearnSettings) -> list[Candidate]:
    lines = [line for line in Kept if line in (Kept.LAST, training.usual_line, kept)]
    rows = []
    for scaling in Scaling:
        rows += [Candidate(Method(scaling, training), line) for line in lines]
        rows.append(Candidate(_sklearn_method(scaling, training, sklearn), Kept.LAST))
    return rows


def algorithms_like(
    training: Training, scaling: Scaling, classes: int, sklearn: SklearnSettings
) -> list[Candidate]:
    """Each one that goes with the other settings of `training`."""

    def rows(lines: tuple[Kept, ...], **changes: Any) -> list[Candidate]:
        other = replace(plain, **changes)
        own = (other.rule, other.kernel) == (training.rule, training.kernel)
        if other.kernel != Kernel.LINEAR:
            other = replace(other, start=None)
        method = Method(scaling, other, not own and not is_plain(other))
        return [Candidate(method, line) for line in lines if not conflict(other, classes, line)]

    plain = replace(training, rule=Rule.PERCEPTRON, kernel=Kernel.LINEAR)
    plain = plain if is_plain(training) else replace(plain, form=Form.PRIMAL)
    found = []
    for rule in Multiclass if classes > 2 else [training.multiclass]:
        lines = tuple(Kept) if rule == training.multiclass else _LAST_AND_AVERAGED
        found += rows(lines, multiclass=rule)
    for kernel in (Kernel.POLY, Kernel.RBF):
        found += rows(_LAST_AND_AVERAGED, kernel=kernel)
    found += rows((Kept.LAST,), rule=Rule.ADALINE, form=Form.PRIMAL)
    theirs = _sklearn_method(scaling, training, sklearn)
    return found + [Candidate(theirs, line) for line in _LAST_AND_AVERAGED]


def is_plain(training: Training) -> bool:
    return (training.rule, training.kernel) == (Rule.PERCEPTRON, Kernel.LINEAR)


def suited(training: Training, points: Problem) -> Training:
    """Adaline's η, or a kernel's γ and passes, from the size of these points. No label is read."""
    if training.rule == Rule.ADALINE:
        caution = 2 if training.order == Order.BATCH else 10
        return replace(training, rate=_round(stable_rate(points, training) / caution))
    count, features = points.x.shape
    passes = _KERNEL_VALUES // (count**2 * (1 + features // 16))
    if not passes:
        raise InputError(
            _("Kernels would be slow on so many rows. Choose one under Algorithm to evaluate it.")
        )
    # A typical x·z, or ‖x − z‖², is then about 1.
    size = (points.x**2).mean(axis=0) if training.kernel == Kernel.POLY else points.x.var(axis=0)
    gamma = _round(1.01 / (float(size.sum()) or 1))
    return replace(training, gamma=gamma, max_passes=min(training.max_passes, int(_round(passes))))


def _sklearn_method(scaling: Scaling, training: Training, sklearn: SklearnSettings) -> Method:
    return Method(scaling, Training(training.rate, bias=training.bias), sklearn=sklearn)


def _round(value: float) -> float:
    """Down to 1, 2 or 5 × 10ᵏ, within the range of a rate."""
    value = min(max(value, RATE_RANGE[0]), RATE_RANGE[1])
    power = math.floor(math.log10(value))
    steps = (float(f"{digit}e{power}") for digit in (5, 2, 1, 0.5))
    return next(step for step in steps if step <= value)
