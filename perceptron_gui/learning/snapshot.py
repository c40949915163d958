"""Everything that views need to know about one moment of a run."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from perceptron_gui.learning.history import History
from perceptron_gui.learning.line import Line
from perceptron_gui.learning.problem import Floats
from perceptron_gui.learning.replay import Replay, Update
from perceptron_gui.learning.settings import Form
from perceptron_gui.learning.walker import Status

# Larger problems are drawn as densities, which need no list of their mistakes.
MAX_MARKED_POINTS = 20_000


@dataclass(frozen=True, eq=False)
class Snapshot:
    history: History
    number: int
    line: Line
    weights: Floats
    update: Update | None  # None at the start
    previous: Line | None
    margin: float  # what the loop saw before this update
    mistakes: int
    loss: float
    wrong: NDArray[np.bool_] | None
    counts: Floats | None  # α/η, in the dual form

    @property
    def status(self) -> Status:
        """Why the run stopped, if it stopped here."""
        return self.history.status if self.number == self.history.updates else Status.RUNNING

    @property
    def picked(self) -> bool:
        return any(pick.after == self.number - 1 for pick in self.history.training.picks)

    def is_mistake(self, point: int) -> bool:
        return self.mistakes > 0 and self.history.encoding.is_mistake(point, self.weights)


def snapshot(replay: Replay, number: int) -> Snapshot:
    history = replay.history
    previous = replay.line(number - 1) if number else None
    weights = replay.weights(number)
    count = len(history.problem)
    wrong = np.zeros(count, np.bool_) if count <= MAX_MARKED_POINTS else None
    mistakes, loss = 0, 0.0
    # The run's own clean pass decides: in floats, the dual form rounds differently from w·x + b.
    if not history.converged_at(number):
        tally = history.encoding.tally(weights[np.newaxis], wrong)
        mistakes, loss = int(tally.mistakes[0]), float(tally.losses[0])
    return Snapshot(
        history=history,
        number=number,
        line=history.encoding.line(weights),
        weights=weights,
        update=replay.update(number) if number else None,
        previous=previous,
        margin=replay.margin(number) if number else 0.0,
        mistakes=mistakes,
        loss=loss,
        wrong=wrong,
        counts=replay.counts(number) if history.training.form == Form.DUAL else None,
    )
