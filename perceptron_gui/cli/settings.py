"""The training options, with those that would mean nothing refused by name."""

from argparse import Namespace
from dataclasses import replace
from typing import Any

from perceptron_gui.errors import InputError
from perceptron_gui.experiment import Experiment
from perceptron_gui.i18n import _
from perceptron_gui.learning.combinations import conflict, unused
from perceptron_gui.learning.settings import Form, Kept, Rule, Training

_MAY_CONFLICT = ("rule", "kernel", "form", "order", "multiclass", "line")


def with_settings(
    experiment: Experiment, given: dict[str, Any], arguments: Namespace
) -> Experiment:
    """`given` holds the settings of Training that were named."""
    if arguments.command == "describe":
        return experiment.with_training(**given)
    if "kernel" in given and given.get("form") == Form.PRIMAL:
        raise InputError(_("--kernel implies the dual form, so leave out --form primal."))
    if given.get("form") == Form.PRIMAL:
        implied: dict[str, Any] = {"kernel": Training.kernel}
    else:
        implied = {"form": Form.DUAL} if "kernel" in given else {}
    experiment = experiment.with_training(**implied | given)
    if arguments.line:
        experiment = replace(experiment, line=Kept(arguments.line))
    training, classes = experiment.training, experiment.classes
    if reason := conflict(training, classes, experiment.kept):
        options = (
            f"--{name} {getattr(arguments, name)}" for name in _culprits(experiment, arguments)
        )
        raise InputError(": ".join(filter(None, (" ".join(options), reason))))
    if idle := sorted(unused(training, classes) & given.keys()):
        message = _("--{option} has no effect here, so leave it out. {reason}")
        raise InputError(message.format(option=idle[0], reason=_why_idle(idle[0], training)))
    return experiment


def _culprits(experiment: Experiment, arguments: Namespace) -> list[str]:
    """The given options without which this conflict would not arise."""

    def reason(without: str) -> str:
        usual = {"kernel": ("kernel", "form"), "line": (), "": ()}.get(without, (without,))
        training = replace(experiment.training, **{name: getattr(Training, name) for name in usual})
        return conflict(
            training, experiment.classes, None if without == "line" else experiment.kept
        )

    return [
        name for name in _MAY_CONFLICT if getattr(arguments, name) and reason(name) != reason("")
    ]


def _why_idle(name: str, training: Training) -> str:
    if name == "gamma":
        return _("It is for --kernel poly or rbf.")
    if name in ("degree", "coef0"):
        return _("It is for --kernel poly.")
    if training.rule == Rule.ADALINE:
        return _("It is for the perceptron, not for --rule adaline.")
    if name == "multiclass":
        return _("It is for three or more classes, as with --classes all.")
    return _("It is for two classes, or for --multiclass ovr.")
