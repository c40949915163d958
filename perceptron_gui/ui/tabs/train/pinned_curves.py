"""The curves that the timeline draws while runs are pinned, all on one scale."""

from typing import NamedTuple

import numpy as np

from perceptron_gui.learning.points import Floats
from perceptron_gui.learning.settings import Rule
from perceptron_gui.state.workspace import Workspace


class Curve(NamedTuple):
    slot: int | None  # None is the current run
    positions: Floats
    values: Floats


def compares_losses(workspace: Workspace) -> bool:
    """Adaline's runs are told apart by their loss. Other losses have no common scale."""
    experiments = (workspace.experiment, *(pin.experiment for pin in workspace.pins.all))
    return all(each.training.rule == Rule.ADALINE for each in experiments)


def log_losses(losses: Floats) -> Floats:
    return np.log10(np.clip(losses, 1e-12, 1e300))


def pinned_curves(workspace: Workspace) -> list[Curve]:
    """The mistakes, or the logarithms of the losses. The current run comes last."""
    pins, unit, by_loss = workspace.pins, workspace.playback.unit, compares_losses(workspace)
    curves = []
    for slot, end in pins.ends.items():
        values = log_losses(end.survey.losses) if by_loss else end.survey.mistakes.astype(float)
        positions = np.append(end.positions[unit], end.lengths[unit])
        curves.append(Curve(slot, positions, np.append(values, values[-1])))
    floor = min((each.values.min() for each in curves), default=0.0) if by_loss else 0.0
    return [each._replace(values=each.values - floor) for each in curves]
