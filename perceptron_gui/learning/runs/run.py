"""A run: trained in bounded chunks, and kept as checkpoints from which any update is replayed."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from perceptron_gui.errors import Progress, no_progress
from perceptron_gui.learning.classifiers.classifier import Classifier
from perceptron_gui.learning.classifiers.line import Line, as_line
from perceptron_gui.learning.combinations import applied, check
from perceptron_gui.learning.points import Problem
from perceptron_gui.learning.runs.driver import MANY_CLOSE_CALLS
from perceptron_gui.learning.runs.state import State, Status
from perceptron_gui.learning.runs.walker import UNLIMITED, Unit, Walker
from perceptron_gui.learning.settings import Arithmetic, Decay, Form, Kernel, Pick, Rule, Training
from perceptron_gui.learning.units.adaline import AdalineUnits
from perceptron_gui.learning.units.exact import ExactUnits
from perceptron_gui.learning.units.floats import EXACT_RATES, FloatUnits, RoundedUnits
from perceptron_gui.learning.units.kernel import KernelUnits

# A segment lies between two checkpoints and replays in about a millisecond; a chunk of segments
# takes a few hundredths of a second. Plain Python needs a whole chunk's time for one segment.
_SEGMENT_VALUES = 3 * 2**17
CHUNK_SEGMENTS = 32
_SETTLE_PASSES = 32  # an exact sum of long decimals can cost several passes
# Past either bound every other checkpoint is dropped, and replays take twice as long.
MAX_CHECKPOINTS = 2**16
MAX_CHECKPOINT_BYTES = 150_000_000

updates_at = attrgetter("updates")


@dataclass(frozen=True, eq=False)
class Run:
    """Never changed once made, so any thread may read it. The last checkpoint is its end."""

    problem: Problem
    training: Training  # as applied: a setting that has no effect is at its default
    units: FloatUnits
    checkpoints: tuple[State, ...]
    compensated: bool  # which loop it has ready for replays

    @property
    def status(self) -> Status:
        return self.checkpoints[-1].status

    @property
    def finished(self) -> bool:
        return self.status != Status.RUNNING

    @property
    def updates(self) -> int:
        return self.checkpoints[-1].updates

    @property
    def passes(self) -> int:
        """Passes that made an update."""
        return self.pass_of(self.checkpoints[-1])

    @property
    def classifier(self) -> Classifier:
        """The last one."""
        return self.classifier_at(self.checkpoints[-1])

    def classifier_at(self, state: State) -> Classifier:
        """Moments with the very same weights share it, and what it has worked out."""
        for weights, classifier in (recent := self._recent)[:]:
            if weights is state.weights:
                return classifier
        classifier = state.classifier(self.units)
        recent[:] = [(state.weights, classifier), *recent[:3]]
        return classifier

    @cached_property
    def _recent(self) -> list[tuple[object, Classifier]]:
        return []

    @property
    def line(self) -> Line:
        return as_line(self.classifier)

    @property
    def stray_picks(self) -> tuple[Pick, ...]:
        """The first hand pick whose point was no mistake at its update, and all that follow it."""
        unmade = self.training.picks[self.checkpoints[-1].picks :]
        if not unmade or unmade[0].after >= (self.training.max_updates or UNLIMITED):
            return ()
        return unmade if self.finished or unmade[0].after < self.updates else ()

    @property
    def rates_rounded(self) -> bool:
        """Whether exact arithmetic has had to round a decayed rate."""
        age = {Decay.PASS: self.passes, Decay.VISIT: self.length(Unit.VISIT)}
        return self.units.in_fractions and age.get(self.training.decay, 0) > EXACT_RATES

    @property
    def end(self) -> int:
        """The visit that the run has reached. Looking for a mistake beyond a limit is no part."""
        state, count, training = self.checkpoints[-1], len(self.problem), self.training
        if state.status == Status.CONVERGED:
            return state.visit
        after_last = self.passes * count if training.order.restarts else state.last_visit + 1
        cut_short = state.updates == training.max_updates or state.status == Status.DIVERGED
        limit = 0 if cut_short else training.pass_limit(count) * count
        return min(state.visit, max(limit, after_last))

    @property
    def is_heavy(self) -> bool:
        """Whether a Snapshot and its mistakes take longer than a frame."""
        (count, features), vectors = self.problem.x.shape, self.problem.vectors
        return features * vectors * (count + 3000) > 1.2e7

    def length(self, unit: Unit) -> int:
        """So far. The clean pass of a converged run counts, and so does a last one cut short."""
        if unit == Unit.PASS:
            return (self.end + (len(self.problem) - 1) * self.finished) // len(self.problem)
        return self.updates if unit == Unit.UPDATE else self.end - self.checkpoints[-1].skipped

    def pass_of(self, state: State) -> int:
        return state.last_visit // len(self.problem) + 1

    def converged_at(self, update: int) -> bool:
        return self.status == Status.CONVERGED and update == self.updates


class Segment(NamedTuple):
    """It ends after this many visits, updates or close calls, whichever comes first."""

    visits: int
    updates: int = UNLIMITED
    close_calls: int = MANY_CLOSE_CALLS

    def times(self, factor: float) -> Segment:
        return Segment(*(min(max(1, int(each * factor)), UNLIMITED) for each in self))

    def holding(self, state: State) -> tuple[int, ...]:
        return *self.place(state), state.close_calls // self.close_calls

    def place(self, state: State) -> tuple[int, int]:
        """Unlike the count of close calls, this is the same however the run was made."""
        return state.visit // self.visits, state.updates // self.updates

    def end(self, state: State) -> list[int]:
        return [(held + 1) * size for held, size in zip(self.holding(state), self, strict=True)]


class Runner:
    """Makes one Run. Use it from one thread at a time, and share the Runs that it returns."""

    # Once plain Python has made this many visits, a script that trains again is worth compiling.
    _plain_visits, _PATIENCE = 0, 2**16

    def __init__(self, problem: Problem, training: Training, earlier: Run | None = None):
        """`earlier` is a run to carry on from, as far as the two are the same."""
        check(problem, training := applied(training, problem.classes))
        if earlier and not (
            earlier.problem is problem and training.branches_from(earlier.training)
        ):
            earlier = None
        self._problem, self._training = problem, training
        self.units = earlier.units if earlier else _units_of(problem, training)
        self.walker = Walker(self.units, training)
        self._checkpoints = [self.walker.first_state()]
        if earlier:
            fork, both = training.fork(earlier.training), (training, earlier.training)
            most = [each.max_updates or UNLIMITED for each in both]
            passes = min(each.pass_limit(len(problem)) for each in both)
            self._checkpoints += [
                state
                for state in earlier.checkpoints[1:-1]
                if self.units.is_settled(state.weights)
                and state.updates < min(UNLIMITED if fork is None else fork, *most)
                and state.visit <= passes * len(problem)
            ]
        self._state = self._checkpoints[-1]
        self._settled = self._state.visit
        self._segment = self._spacing = segment_of(self.units)
        values = 2 * len(problem) if training.form == Form.DUAL else 0
        values += (25 if self.units.drifts else 1) * problem.x.shape[1]
        state_bytes = 200 + problem.vectors * (200 + 8 * values)
        self._capacity = max(4, min(MAX_CHECKPOINTS, MAX_CHECKPOINT_BYTES // state_bytes))

    def advance(self, to_scrub: bool = True) -> Run:
        """Train for one chunk. Settling each checkpoint costs time now, and saves it in replay."""
        driver, first = self.walker.driver, self._state.visit
        # So long a run is no small problem.
        driver.compiled |= max(self._plain_segment.place(self._state)) >= 2
        step = self._segment if driver.compiled else self._plain_segment.times(1 / CHUNK_SEGMENTS)
        for _ in range(CHUNK_SEGMENTS):
            if self._state.close_calls >= MANY_CLOSE_CALLS:
                driver.compensate()
            stop, until, close_calls = step.end(self._state)
            state = self.walker.walk(self._state, stop, until, close_calls=close_calls)
            ended = state.status != Status.RUNNING
            overdue = self._stretch(state.visit) > self._stretch(self._settled)
            # The first decayed rates would give every later sum their long denominator.
            overdue |= self.units.decays and not self._settled
            if to_scrub or ended or overdue or state.close_calls > self._state.close_calls:
                state, self._settled = driver.settled(state), state.visit
            self._state = state
            if ended:
                break
            moved_on = self._spacing.holding(state) != self._spacing.holding(self._checkpoints[-1])
            if moved_on or not driver.compiled:
                self._keep_checkpoint()
        Runner._plain_visits += 0 if driver.compiled else state.visit - first
        return Run(
            self._problem,
            self._training,
            self.units,
            (*self._checkpoints, state),
            driver.compensates,
        )

    def finish(self, progress: Progress = no_progress) -> Run:
        self.walker.driver.compiled |= self._plain_visits > self._PATIENCE
        while not (run := self.advance(to_scrub=False)).finished:
            passes = self._state.visit / len(self._problem)
            progress(min(1.0, passes / self._training.pass_limit(len(self._problem))))
        return run

    @property
    def _plain_segment(self) -> Segment:
        return segment_of(self.units, compiled=False)

    def _stretch(self, visit: int) -> int:
        """A run is settled as each begins, as one does before the last pass, for its report."""
        count, segment = len(self._problem), self._segment.visits
        length = max(_SETTLE_PASSES * count, CHUNK_SEGMENTS * segment)
        return (visit + segment - (self._training.pass_limit(count) - 1) * count) // length

    def _keep_checkpoint(self) -> None:
        self._checkpoints.append(self._state)
        if len(self._checkpoints) >= self._capacity:
            self._spacing = self._spacing.times(2)
            spans = groupby(self._checkpoints, self._spacing.holding)
            self._checkpoints = [next(states) for _span, states in spans]


def segment_of(units: FloatUnits, compiled: bool = True) -> Segment:
    (count, features), vectors = units.problem.x.shape, units.problem.vectors
    visit = vectors * (features + 1)
    if compiled:  # long sums go many terms at a time
        visit = vectors * (1 + features // 64) if vectors > 1 else 3 + features // 16
    if units.keeps_sums:
        update = count * (features + 4 * vectors)
        return Segment(_SEGMENT_VALUES // (3 * vectors), max(1, _SEGMENT_VALUES // update))
    visits = max(1, _SEGMENT_VALUES // visit)
    if units.decays and isinstance(units, ExactUnits):  # its sums are long
        return Segment(1 + visits // 32)
    if compiled and units.drifts:
        return Segment(min(20 * visits, max(visits, _SEGMENT_VALUES // 3)))  # exact sums are dear
    return Segment(visits)


def _units_of(problem: Problem, training: Training) -> FloatUnits:
    if training.rule == Rule.ADALINE:
        return AdalineUnits(problem, training)
    if training.kernel != Kernel.LINEAR:
        return KernelUnits(problem, training)
    if training.arithmetic == Arithmetic.FLOAT:
        return FloatUnits(problem, training)
    return (RoundedUnits if problem.irrational else ExactUnits)(problem, training)
