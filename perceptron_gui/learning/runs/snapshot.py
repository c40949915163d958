"""Everything that views need to know about one moment of a run."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from perceptron_gui.learning.classifiers.classifier import Classifier
from perceptron_gui.learning.classifiers.line import Line, as_line
from perceptron_gui.learning.points import Floats, Indices
from perceptron_gui.learning.runs.mistakes import assess, is_small
from perceptron_gui.learning.runs.replay import Replay, Update
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.runs.state import State, Status
from perceptron_gui.learning.runs.tally import tally
from perceptron_gui.learning.runs.walker import Unit, Walker
from perceptron_gui.learning.settings import Order, Rule
from perceptron_gui.notation import Number


@dataclass(frozen=True, eq=False)
class Moment:
    """A state of a run, and how its classifier does on the training points."""

    run: Run
    state: State

    @cached_property
    def classifier(self) -> Classifier:
        return self.run.classifier_at(self.state)

    @property
    def line(self) -> Line:
        return as_line(self.classifier)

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
        """α/η, in the dual form. With several classes, that of each point's own class."""
        counts = self.state.counts
        return None if counts is None else np.abs(counts).max(axis=0).astype(float)

    def alpha(self, point: int) -> Number:
        return max(max(each, -each) for each in self.coefficients(point))

    def coefficients(self, point: int) -> tuple[Number, ...]:
        """αy for each vector."""
        assert self.state.counts is not None, "only the dual form has α"
        exact, rate = self.run.units.in_fractions, self.run.training.eta
        values = (rate * count for count in self.state.counts[:, point].tolist())
        return tuple(values if exact else map(float, values))

    def score(self, point: int) -> Number:
        """With two classes."""
        return self.scores(point)[0]

    def scores(self, point: int) -> tuple[Number, ...]:
        """For each vector, as the rule sees them."""
        sums, classifier = self.state.sums, self.classifier
        if sums is not None:  # in floats, the dual form rounds differently from w·x + b
            return (float(sums[point] + self.state.weights[0].b),)
        learned = classifier.learned if isinstance(classifier, Line) else classifier
        return learned.scores_at(self.run.problem, point)

    def steps(self, point: int) -> tuple[Number, ...]:
        """What a visit to this point would add to each vector, in multiples of η(x, 1)."""
        return self.run.units.steps(self.scores(point), point)

    def calls_for_update(self, point: int) -> bool:
        """Whether it is a mistake, or within the margin. Adaline learns from every point."""
        return self.run.training.rule == Rule.ADALINE or any(self.steps(point))

    def is_mistake(self, point: int) -> bool:
        return bool(self.mistakes_among(np.array([point]))[0])

    def mistakes_among(self, points: Indices | None) -> NDArray[np.bool_]:
        """None is every point."""
        problem, scores = self.run.problem, self._kept_scores
        if scores is None:
            return self.classifier.mistakes(problem if points is None else problem.subset(points))
        wrong = self.classifier.mistakes_by(problem.y, scores)
        return wrong if points is None else wrong[points]

    @cached_property
    def _kept_scores(self) -> Floats | None:
        """Every point's, if the run keeps their sums."""
        units, weights = self.run.units, self.state.weights
        if self.state.sums is not None:
            return self.state.sums + weights[0].b
        if not units.keeps_sums:
            return None
        scores = np.array([each.w + each.b for each in weights]) * units.score_unit
        error = 2 * units.error_bound(weights) * units.score_unit
        return self.classifier.refined(units.problem, scores, error)

    @cached_property
    def _tally(self) -> tuple[int, Number]:
        units = self.run.units
        if not units.keeps_sums and not is_small(self.classifier, units.problem):
            fewest, most, losses = tally(units, units.trail_of([self.state.weights]))
            if fewest[0] == most[0]:
                return int(fewest[0]), float(losses[0]) + 0.0
        return assess(units, self.classifier, self._kept_scores)

    def _in_arithmetic(self, value: Number) -> Number:
        exact = self.classifier.exact or self.run.units.keeps_sums & self.run.units.in_fractions
        return value if exact else float(value)


@dataclass(frozen=True, eq=False)
class Snapshot(Moment):
    """The moment after `position` updates, visits or passes, and the step that led to it."""

    unit: Unit
    position: int
    before: Moment
    pass_number: int
    point: int | None  # visited or updated on; None at the start, for a pass or for a batch
    age: int  # by which this step's rate has decayed

    @property
    def update(self) -> Update | None:
        """None unless this step was one update."""
        run, state = self.run, self.state
        if self.updates_in_step and (self.unit != Unit.PASS or run.training.order == Order.BATCH):
            return Update(state.updates, run.pass_of(state), state.last_point, self.classifier)
        return None

    @property
    def previous(self) -> Classifier | None:
        """None at the start."""
        return self.before.classifier if self.position else None

    @property
    def status(self) -> Status:
        """Why the run stopped, if it stopped here."""
        return self.run.status if self.position == self.run.length(self.unit) else Status.RUNNING

    @property
    def picked(self) -> bool:
        made = self.run.training.picks[: self.state.picks]
        return bool(made and self.update) and made[-1].after == self.number - 1

    @property
    def yields_to_best(self) -> bool:
        """The best line leads only at a run's end, and never hides a pick just made."""
        return self.status != Status.RUNNING and not self.picked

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
        return Walker(run.units, run.training).batch_at(self.before.state)[1].points

    def prepared(self) -> Self:
        """With its slow parts worked out, for a thread that must not wait."""
        _ = self.mistakes, self.classifier.exists, self.previous, self.batch
        if self.point is not None:
            self.before.scores(self.point)
        return self

    def position_in(self, unit: Unit) -> int:
        """The same moment, or the last whole step before it, counted in another unit."""
        if self.status != Status.RUNNING:
            return self.run.length(unit)
        state = self.state
        counts = (self.number, state.visit - state.skipped, state.visit // len(self.run.problem))
        return min(dict(zip(Unit, counts, strict=True))[unit], self.run.length(unit))


def snapshot(replay: Replay, position: int, unit: Unit = Unit.UPDATE) -> Snapshot:
    before = Moment(replay.run, replay.state(max(position - 1, 0), unit))
    if not position:
        return Snapshot(replay.run, before.state, unit, 0, before, 0, None, 0)
    return snapshot_after(replay, before, replay.state(position, unit), position, unit)


def snapshot_after(
    replay: Replay, before: Moment, state: State, position: int, unit: Unit
) -> Snapshot:
    """The one step from `before` to `state`."""
    run, count = replay.run, len(replay.run.problem)
    moved, batch = state.updates > before.number, run.training.order == Order.BATCH
    visit = state.last_visit if moved and unit != Unit.PASS else state.visit - 1
    point = None
    if unit == Unit.VISIT and (batch or not moved):
        point = replay.walker.driver.point_at(visit)
    elif unit != Unit.PASS and not batch:
        point = state.last_point
    # A restart has already skipped the rest of the pass; a batch takes the rate of its start.
    skipped = state.skipped - (state.visit - 1 - visit)
    age = replay.walker.driver.age_at(visit - visit % count * batch, skipped)
    return Snapshot(run, state, unit, position, before, visit // count + 1, point, age)
