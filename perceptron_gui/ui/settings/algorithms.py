"""The entries of the Algorithm chooser. Each stands for a few settings of an Experiment."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto

from perceptron_gui.data.selection import too_many_classes
from perceptron_gui.experiment import Experiment
from perceptron_gui.i18n import _
from perceptron_gui.learning.combinations import conflict
from perceptron_gui.learning.settings import Form, Kept, Kernel, Rule
from perceptron_gui.wording.settings import kernel_names


class Algorithm(Enum):
    PERCEPTRON = auto()
    MULTICLASS = auto()
    AVERAGED = auto()
    VOTED = auto()
    POLYNOMIAL = auto()
    GAUSSIAN = auto()
    ADALINE = auto()


_KERNELS = {Algorithm.POLYNOMIAL: Kernel.POLY, Algorithm.GAUSSIAN: Kernel.RBF}
_LINES = {Algorithm.AVERAGED: Kept.AVERAGED, Algorithm.VOTED: Kept.VOTED}


def algorithm_options(classes: int) -> list[tuple[str, Algorithm]]:
    names = (
        _("Perceptron") if classes == 2 else _("Two-class"),
        _("Multi-class"),
        _("Averaged"),
        _("Voted"),
        *kernel_names().values(),
        "Adaline",
    )
    return list(zip(names, Algorithm, strict=True))


def algorithm_of(experiment: Experiment) -> Algorithm:
    if experiment.training.rule == Rule.ADALINE:
        return Algorithm.ADALINE
    for algorithm, setting in (*_KERNELS.items(), *_LINES.items()):
        if setting in (experiment.training.kernel, experiment.line):
            return algorithm
    return Algorithm.MULTICLASS if experiment.classes > 2 else Algorithm.PERCEPTRON


def with_algorithm(
    experiment: Experiment, algorithm: Algorithm, names: Sequence[str]
) -> Experiment:
    """`names` are all the classes of the class column."""
    old, adaline = experiment.training, algorithm == Algorithm.ADALINE
    changed = experiment.with_training(
        rule=Rule.ADALINE if adaline else Rule.PERCEPTRON,
        kernel=_KERNELS.get(algorithm, Kernel.LINEAR),
        form=Form.PRIMAL if adaline or old.kernel != Kernel.LINEAR else old.form,
        start=None if algorithm in _KERNELS else old.start,
    )
    if algorithm == Algorithm.PERCEPTRON:
        changed = changed.with_selection(more=())
    elif algorithm == Algorithm.MULTICLASS and experiment.classes == 2 and len(names) > 2:
        changed = with_classes(changed, names)
    last = Kept.LAST if experiment.line == Kept.LAST else None
    return replace(changed, line=_LINES.get(algorithm, last))


def why_not(experiment: Experiment, algorithm: Algorithm, names: Sequence[str]) -> str:
    """Blank if it can be chosen."""
    if algorithm == Algorithm.MULTICLASS and experiment.classes == 2:
        if len(names) <= 2:
            return _("The class column has only two classes.")
        if reason := too_many_classes(len(names)):
            return reason
    new = with_algorithm(experiment, algorithm, names)
    return conflict(new.training, new.classes, new.kept)


def with_classes(experiment: Experiment, names: Sequence[str]) -> Experiment:
    if set(names) == set(experiment.selection.classes):
        return experiment
    return experiment.with_selection(negative=names[0], positive=names[1], more=tuple(names[2:]))
