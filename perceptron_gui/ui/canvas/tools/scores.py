"""One point's scores, as a tooltip or a prediction gives them."""

from collections.abc import Sequence

import numpy as np

from perceptron_gui.i18n import _
from perceptron_gui.learning.classifiers.line import Line
from perceptron_gui.learning.points import Points
from perceptron_gui.learning.results.outcome import Outcome
from perceptron_gui.learning.settings import Kept
from perceptron_gui.notation import Number, number
from perceptron_gui.wording.books import Notation

MOST_EXACT_WEIGHTS = 1000  # more would hold up the pointer
_MOST_SCORES = 3


def scores_of(outcome: Outcome, point: Points) -> Sequence[Number]:
    found = outcome.classifier
    if isinstance(found, Line):
        return found.learned.scores_at(point, 0)
    if point.x.size * outcome.at.run.problem.vectors > MOST_EXACT_WEIGHTS:
        return np.ravel(found.scores(point)).tolist()
    return found.scores_at(point, 0)


def scores_text(
    scores: Sequence[Number], outcome: Outcome, notation: Notation, names: Sequence[str]
) -> str:
    """Of several classes, the highest few."""
    voted = outcome.kept == Kept.VOTED
    if len(scores) == 1:
        balance = _("votes for {positive} − votes for {negative}")
        balance = balance.format(positive=notation.label(1), negative=notation.label(-1))
        return f"{balance if voted else notation.score} = {number(scores[0])}"
    order = sorted(range(len(scores)), key=lambda code: -scores[code])
    best = [f"{names[code]}: {number(scores[code])}" for code in order[:_MOST_SCORES]]
    message = _("most votes  {scores}") if voted else _("highest scores  {scores}")
    return message.format(scores=",  ".join(best))
