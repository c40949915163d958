"""What one step did: to the score of its point, and to all the other points."""

from dataclasses import dataclass

import numpy as np

from perceptron_gui.learning.other_rules import top_rival
from perceptron_gui.learning.points import Points
from perceptron_gui.learning.results.outcome import Outcome
from perceptron_gui.learning.runs.snapshot import Moment, Snapshot
from perceptron_gui.learning.settings import Kernel, Order
from perceptron_gui.notation import Number

_FAR = 3  # the distance of the points' centre from the origin, in their own spreads
_SWING = 1 / 3  # of the points change side
_SAMPLE_VALUES = 2**14
_QUICK_VALUES, _QUICK_WEIGHTS = 50_000, 64


@dataclass(frozen=True)
class Effect:
    point: int | None  # None unless the step concerned one point alone
    scores: tuple[Number, ...]  # its own, before and after
    was_wrong: bool
    is_wrong: bool
    righted: int  # of the other points
    wronged: int
    swung: bool  # wildly, because the points lie far from the origin


def effect_of(step: Snapshot) -> Effect:
    problem, training, moments = step.run.problem, step.run.training, (step.before, step)
    point = None if training.order == Order.BATCH else step.point
    before, after = (moment.mistakes_among(None) for moment in moments)
    changed = before != after
    if point is not None:
        changed[point] = False
    wronged, count = int((changed & after).sum()), int(changed.sum())
    centring_helps = training.learns_bias and training.kernel == Kernel.LINEAR
    return Effect(
        point,
        () if point is None else tuple(own_score(moment, point) for moment in moments),
        point is not None and bool(before[point]),
        point is not None and bool(after[point]),
        count - wronged,
        wronged,
        centring_helps and count >= _SWING * len(problem) and is_far_from_origin(problem),
    )


def is_quick(step: Snapshot) -> bool:
    """Whether its Effect takes a small part of a frame."""
    problem = step.run.problem
    weights = problem.vectors * problem.x.shape[1]
    few = weights <= _QUICK_WEIGHTS and weights * len(problem) <= _QUICK_VALUES
    return few and not Outcome.last(step).is_slow


def own_score(moment: Moment, point: int) -> Number:
    """With several classes, the lead of the point's own over the best of the others."""
    scores, y = moment.scores(point), int(moment.run.problem.y[point])
    return scores[0] if len(scores) == 1 else scores[y] - scores[top_rival(scores, y)]


def is_far_from_origin(points: Points) -> bool:
    x = points.x[:: 1 + points.x.size // _SAMPLE_VALUES]
    return bool(np.linalg.norm(x.mean(axis=0)) > _FAR * np.linalg.norm(x.std(axis=0)) > 0)
