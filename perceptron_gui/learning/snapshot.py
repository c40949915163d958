"""Everything that views need to know about one moment of a run."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from perceptron_gui.learning.history import History
from perceptron_gui.learning.line import Line
from perceptron_gui.learning.problem import Floats, Indices
from perceptron_gui.learning.replay import Replay, Update
from perceptron_gui.learning.settings import Form
from perceptron_gui.learning.walker import Status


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
    counts: Floats | None  # α/η, in the dual form

    @property
    def status(self) -> Status:
        """Why the run stopped, if it stopped here."""
        return self.history.status if self.number == self.history.updates else Status.RUNNING

    @property
    def picked(self) -> bool:
        return any(pick.after == self.number - 1 for pick in self.history.training.picks)

    def is_mistake(self, point: int) -> bool:
        return bool(self.mistakes_among(np.array([point]))[0])

    def mistakes_among(self, points: Indices) -> NDArray[np.bool_]:
        wrong = np.zeros(len(points), np.bool_)
        if self.mistakes:
            encoding = self.history.encoding
            replace(encoding, points=encoding.points[points]).tally(self.weights[np.newaxis], wrong)
        return wrong


def snapshot(replay: Replay, number: int) -> Snapshot:
    history = replay.history
    previous = replay.line(number - 1) if number else None
    weights = replay.weights(number)
    mistakes, loss = 0, 0.0
    # The run's own clean pass decides: in floats, the dual form rounds differently from w·x + b.
    if not history.converged_at(number):
        tally = history.encoding.tally(weights[np.newaxis])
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
        counts=replay.counts(number) if history.training.form == Form.DUAL else None,
    )
