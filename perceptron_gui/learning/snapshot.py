"""Everything that views need to know about one moment of a run."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from perceptron_gui.learning import loop, rule
from perceptron_gui.learning.decimals import FEW_VALUES
from perceptron_gui.learning.line import Line
from perceptron_gui.learning.mistakes import tally
from perceptron_gui.learning.points import Floats, Indices
from perceptron_gui.learning.replay import Replay, Update
from perceptron_gui.learning.run import Run
from perceptron_gui.learning.settings import Order
from perceptron_gui.learning.walker import State, Status, Unit
from perceptron_gui.notation import Number


@dataclass(frozen=True, eq=False)
class Moment:
    """A state of a run, and how its line does on the training points."""

    run: Run
    state: State

    @cached_property
    def line(self) -> Line:
        return self.run.units.line(self.state.weights)

    @property
    def number(self) -> int:
        """How many updates have been made."""
        return self.state.updates

    @property
    def mistakes(self) -> int:
        return self._tally[0]

    @property
    def loss(self) -> Number:
        """Exact on a small problem, and as good as floats make it on a large one."""
        return self._tally[1]

    @property
    def counts(self) -> Floats | None:
        """α/η, in the dual form."""
        return None if self.state.counts is None else self.state.counts.astype(float)

    def alpha(self, point: int) -> Number:
        assert self.state.counts is not None, "only the dual form has α"
        return self._in_arithmetic(self.run.training.eta * self.state.counts.item(point))

    def score(self, point: int) -> Number:
        if self.state.sums is None:
            return self.line.score(self.run.problem, point)
        return float(self._scores(np.array([point]))[0])

    def is_mistake(self, point: int) -> bool:
        return bool(self.mistakes_among(np.array([point]))[0])

    def mistakes_among(self, points: Indices | None) -> NDArray[np.bool_]:
        """None is every point."""
        y = self.run.problem.y
        return rule.is_mistake(
            y if points is None else y[points], self._scores(points), self.line.tie
        )

    def calls_for_update(self, point: int) -> bool:
        """Whether it is a mistake, or within the margin."""
        problem, training = self.run.problem, self.run.training
        y = problem.y[[point]]
        if self.state.sums is not None:
            beyond = self._scores(np.array([point])) - y * float(training.margin)
            return bool(rule.is_mistake(y, beyond, training.margin_tie)[0])
        return bool(self.line.within_margin(problem.take([point]).labelled(y), training.margin)[0])

    @cached_property
    def _tally(self) -> tuple[int, Number]:
        problem, line, units = self.run.problem, self.line, self.run.units
        if line.exact and problem.x.size <= FEW_VALUES:
            tops, bottom = line.exact_scores(problem.typed)
            wrong = tops[rule.is_mistake(problem.y, tops, line.tie)]
            return len(wrong), Fraction(sum(map(int, np.abs(wrong).tolist())), bottom)
        if self.state.sums is None:
            fewest, most, losses = tally(units, units.trail_of([self.state.weights]))
            if fewest[0] == most[0]:
                return int(fewest[0]), float(losses[0]) + 0.0
        scores = self._scores(None)
        wrong = scores[rule.is_mistake(problem.y, scores, line.tie)]
        return len(wrong), float(np.abs(wrong).sum())

    def _scores(self, points: Indices | None) -> Floats:
        """As the run itself sees them: in floats, the dual form rounds differently from w·x + b."""
        problem, sums = self.run.problem, self.state.sums
        if sums is not None:
            return (sums if points is None else sums[points]) + self.state.weights.b
        return self.line.scores(problem if points is None else problem.take(points))

    def _in_arithmetic(self, value: Number) -> Number:
        return value if self.line.exact else float(value)


@dataclass(frozen=True, eq=False)
class Snapshot(Moment):
    """The moment after `position` updates, visits or passes, and the step that led to it."""

    unit: Unit
    position: int
    before: Moment
    pass_number: int
    point: int | None  # visited or updated on; None at the start, for a pass or for a batch
    update: Update | None  # unless this step was one update, None
    previous: Line | None  # None at the start
    age: int  # by which this step's rate has decayed

    @property
    def status(self) -> Status:
        """Why the run stopped, if it stopped here."""
        return self.run.status if self.position == self.run.length(self.unit) else Status.RUNNING

    @property
    def picked(self) -> bool:
        made = self.run.training.picks[: self.state.picks]
        return bool(made and self.update) and made[-1].after == self.number - 1

    @property
    def updates_in_step(self) -> int:
        return self.number - self.before.number

    @property
    def updated(self) -> bool:
        """Whether this visit called for an update. In a batch, that waits for the pass's end."""
        if self.point is not None and self.run.training.order == Order.BATCH:
            return self.before.calls_for_update(self.point)
        return self.updates_in_step > 0

    @property
    def score_before(self) -> Number:
        return 0.0 if self.point is None else self.before.score(self.point)

    @property
    def rate(self) -> Number:
        """η at this step, without the error step's factor."""
        training = self.run.training
        return self._in_arithmetic(
            training.eta / training.step_factor * self.run.units.decay(self.age)
        )

    @cached_property
    def batch(self) -> Indices:
        """The points that this step summed, if it was a batch update."""
        run = self.run
        if run.training.order != Order.BATCH or not self.updates_in_step:
            return np.empty(0, np.int64)
        return np.flatnonzero(self.before.line.within_margin(run.problem, run.training.margin))

    def position_in(self, unit: Unit) -> int:
        """The same moment, or the last whole step before it, counted in another unit."""
        if self.status != Status.RUNNING:
            return self.run.length(unit)
        state = self.state
        counts = (self.number, state.visit - state.skipped, state.visit // len(self.run.problem))
        return min(dict(zip(Unit, counts, strict=True))[unit], self.run.length(unit))


def snapshot(replay: Replay, position: int, unit: Unit = Unit.UPDATE) -> Snapshot:
    run, count = replay.run, len(replay.run.problem)
    before = Moment(run, replay.state(max(position - 1, 0), unit))
    state = replay.state(position, unit)
    if not position:
        return Snapshot(run, state, unit, 0, before, 0, None, None, None, 0)
    moved, batch = state.updates > before.number, run.training.order == Order.BATCH
    visit = state.last_visit if moved and unit != Unit.PASS else state.visit - 1
    point = update = None
    if unit == Unit.VISIT and (batch or not moved):
        point = replay.walker.point_at(visit)
    elif unit != Unit.PASS and not batch:
        point = state.last_point
    if moved and (batch or unit != Unit.PASS):
        update = Update(
            state.updates, run.pass_of(state), state.last_point, run.units.line(state.weights)
        )
    # A restart has already skipped the rest of the pass; a batch takes the rate of its start.
    skipped = state.skipped - (state.visit - 1 - visit)
    age = loop.age_at(replay.walker.schedule, visit - visit % count * batch, skipped, count)
    return Snapshot(
        run, state, unit, position, before, visit // count + 1, point, update, before.line, age
    )
