"""Why a run may fail to settle: a rate that is too high, or badly scaled features."""

from dataclasses import replace
from decimal import ROUND_DOWN

import numpy as np

from perceptron_gui.learning.points import Points, Problem
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.runs.state import State
from perceptron_gui.learning.settings import (
    RATE_RANGE,
    Order,
    Training,
)
from perceptron_gui.learning.units.adaline import stable_rate
from perceptron_gui.notation import plain

_SAMPLE_VALUES = 2**15
_QUICK_PRODUCTS = 2**22


def safe_rate(points: Problem, training: Training) -> float:
    """A one-digit rate for Adaline. With many points it rests on each column's largest value.

    It is a batch's: single points bear more, but then each class of a sorted file undoes the last.
    """
    if points.x.size * (1 + points.x.shape[1] // 16) <= _QUICK_PRODUCTS:
        limit = stable_rate(points, replace(training, order=Order.BATCH, picks=()))
    else:
        limit = 2 / (float(points.largest @ points.largest) + 1) / len(points)
    return max(float(plain(limit / 2, 1, ROUND_DOWN)), RATE_RANGE[0])


def loss_grew(run: Run) -> bool:
    return _sampled_loss(run, run.checkpoints[-1]) > _sampled_loss(run, run.checkpoints[0])


def _sampled_loss(run: Run, state: State) -> float:
    problem, rows = run.problem, slice(None, None, 1 + run.problem.x.size // _SAMPLE_VALUES)
    scores = np.array([problem.x[rows] @ each.w + each.b for each in state.weights])
    own = np.arange(problem.classes)[-problem.vectors :, np.newaxis] == problem.codes[rows]
    with np.errstate(over="ignore"):
        return float(np.square(np.where(own, 1, run.units.operands.low) - scores).mean())


def is_badly_scaled(points: Points) -> bool:
    """Whether a feature is far from zero, or its spread far from 1, the size of the bias input."""
    spans = np.ptp(points.x[:: 1 + points.x.size // _SAMPLE_VALUES], axis=0)
    odd = (points.largest > 10 * spans) | (spans > 30) | (spans < 0.1)
    return not points.scale and bool((odd & (spans > 0)).any())
