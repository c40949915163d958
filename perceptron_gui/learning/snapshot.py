"""Everything that views need to know about one moment of a run."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from perceptron_gui.learning import rule
from perceptron_gui.learning.decimals import FEW_VALUES
from perceptron_gui.learning.line import Line
from perceptron_gui.learning.mistakes import tally, trail_of
from perceptron_gui.learning.points import Floats, Indices
from perceptron_gui.learning.replay import Replay, Update
from perceptron_gui.learning.run import Run
from perceptron_gui.learning.walker import State, Status
from perceptron_gui.notation import Number


@dataclass(frozen=True, eq=False)
class Snapshot:
    run: Run
    state: State
    line: Line
    update: Update | None  # None at the start
    previous: Line | None
    score_before: Number  # of the point that caused the update
    mistakes: int
    loss: Number

    @property
    def number(self) -> int:
        return self.state.updates

    @property
    def counts(self) -> Indices | None:
        """α/η, in the dual form."""
        return self.state.counts

    @property
    def status(self) -> Status:
        """Why the run stopped, if it stopped here."""
        return self.run.status if self.number == self.run.updates else Status.RUNNING

    @property
    def picked(self) -> bool:
        made = self.run.training.picks[: self.state.picks]
        return bool(made) and made[-1].after == self.number - 1

    def score(self, point: int) -> Number:
        return _score(self.run, self.state, self.line, point)

    def is_mistake(self, point: int) -> bool:
        return bool(rule.is_mistake(int(self.run.problem.y[point]), self.score(point)))

    def mistakes_among(self, points: Indices) -> NDArray[np.bool_]:
        scores = _scores(self.run, self.state, self.line, points)
        return rule.is_mistake(self.run.problem.y[points], scores)


def snapshot(replay: Replay, number: int) -> Snapshot:
    run, previous = replay.run, None
    score: Number = 0.0
    before, state = replay.state(max(number - 1, 0)), replay.state(number)
    update = replay.update(number)
    if number:
        previous = run.units.line(before.weights)
        score = _score(run, before, previous, update.point)
    mistakes, loss = mistakes_and_loss(run, state)
    return Snapshot(
        run, state, update.line, update if number else None, previous, score, mistakes, loss
    )


def mistakes_and_loss(run: Run, state: State) -> tuple[int, Number]:
    """The loss is exact on a small problem, and as good as floats make it on a large one."""
    problem, line = run.problem, run.units.line(state.weights)
    if line.exact and problem.x.size <= FEW_VALUES:
        tops, bottom = line.exact_scores(problem.typed)
        wrong = tops[rule.is_mistake(problem.y, tops)]
        return len(wrong), Fraction(sum(map(int, np.abs(wrong).tolist())), bottom)
    if state.sums is None:
        fewest, most, losses = tally(run.units, trail_of(run.units, [state.weights]))
        if fewest[0] == most[0]:
            return int(fewest[0]), float(losses[0]) + 0.0
    scores = _scores(run, state, line, None)
    wrong = scores[rule.is_mistake(problem.y, scores)]
    return len(wrong), float(np.abs(wrong).sum())


def _scores(run: Run, state: State, line: Line, points: Indices | None) -> Floats:
    """As the run itself sees them: in floats, the dual form rounds differently from w·x + b."""
    if state.sums is not None:
        return (state.sums if points is None else state.sums[points]) + state.weights.b
    return line.scores(run.problem if points is None else run.problem.take(points))


def _score(run: Run, state: State, line: Line, point: int) -> Number:
    if line.exact:
        return line.score(run.problem, point)
    return float(_scores(run, state, line, np.array([point]))[0])
