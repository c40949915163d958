"""The options of `repeat`, as a Plan."""

from argparse import Namespace
from dataclasses import fields

from perceptron_gui.analysis.repeat import Plan
from perceptron_gui.data.random_problems import RandomProblems
from perceptron_gui.data.selection import select
from perceptron_gui.errors import InputError
from perceptron_gui.experiment import Experiment
from perceptron_gui.i18n import _

_FOR_FILES = ("features", "label", "classes", "split", "test_size", "test")


def random_problems(arguments: Namespace) -> RandomProblems | None:
    """If the command is `repeat random`."""
    if arguments.command != "repeat":
        return None
    values = {field.name: getattr(arguments, field.name) for field in fields(RandomProblems)}
    given = {name: value for name, value in values.items() if value is not None}
    if arguments.source != "random":
        if given:
            message = _("--{option} is for “repeat random”. Leave it out, or use that.")
            raise InputError(message.format(option=next(iter(given))))
        return None
    if name := next((each for each in _FOR_FILES if getattr(arguments, each) is not None), ""):
        message = _("“repeat random” draws its own points and test points. Leave out --{option}.")
        raise InputError(message.format(option=name.replace("_", "-")))
    return RandomProblems(**given)


def plan_of(experiment: Experiment, arguments: Namespace) -> Plan:
    if arguments.picked_rows:
        raise InputError(_("Each run has an order of its own, so leave out --picks."))
    source = random_problems(arguments) or select(experiment.table, experiment.selection)
    settings = experiment.preparation, experiment.training, experiment.kept
    return Plan(source, *settings, arguments.runs, experiment.training.seed)
