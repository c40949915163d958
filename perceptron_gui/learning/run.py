"""A run: trained in bounded chunks, and kept as checkpoints from which any update is replayed."""

from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

from perceptron_gui.errors import InputError, Progress, no_progress
from perceptron_gui.i18n import _
from perceptron_gui.learning.arithmetic import FloatUnits, RoundedUnits
from perceptron_gui.learning.exact import EXACT_RATES, ExactUnits
from perceptron_gui.learning.line import Line
from perceptron_gui.learning.points import Problem
from perceptron_gui.learning.settings import (
    MAX_DUAL_ROWS,
    Arithmetic,
    Decay,
    Form,
    Order,
    Pick,
    Training,
    check_size,
)
from perceptron_gui.learning.walker import UNLIMITED, State, Status, Unit, Walker

# A segment lies between two checkpoints and replays in about a millisecond; a chunk of segments
# takes a few hundredths of a second. Plain Python needs a whole chunk's time for one segment.
_SEGMENT_VALUES = 3 * 2**17
_CHUNK_SEGMENTS = 32
# Past either bound every other checkpoint is dropped, and replays take twice as long.
MAX_CHECKPOINTS = 2**16
MAX_CHECKPOINT_BYTES = 150_000_000

updates_at = attrgetter("updates")


@dataclass(frozen=True, eq=False)
class Run:
    """Never changed once made, so any thread may read it. The last checkpoint is its end."""

    problem: Problem
    training: Training
    units: FloatUnits
    checkpoints: tuple[State, ...]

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
    def line(self) -> Line:
        """The last line."""
        return self.units.line(self.checkpoints[-1].weights)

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
        return isinstance(self.units, ExactUnits) and age.get(self.training.decay, 0) > EXACT_RATES

    @property
    def end(self) -> int:
        """The visit that the run has reached. Looking for a mistake beyond a limit is no part."""
        state, count, training = self.checkpoints[-1], len(self.problem), self.training
        if state.status == Status.CONVERGED:
            return state.visit
        after_last = self.passes * count if training.order.restarts else state.last_visit + 1
        limit = 0 if state.updates == training.max_updates else training.pass_limit(count) * count
        return min(state.visit, max(limit, after_last))

    def length(self, unit: Unit) -> int:
        """So far. The clean pass of a converged run counts, and so does a last one cut short."""
        if unit == Unit.PASS:
            return (self.end + (len(self.problem) - 1) * self.finished) // len(self.problem)
        return self.updates if unit == Unit.UPDATE else self.end - self.checkpoints[-1].skipped

    def pass_of(self, state: State) -> int:
        return state.last_visit // len(self.problem) + 1

    def converged_at(self, update: int) -> bool:
        return self.status == Status.CONVERGED and update == self.updates


class Runner:
    """Makes one Run. Use it from one thread at a time, and share the Runs that it returns."""

    # Once plain Python has made this many visits, a script that trains again is worth compiling.
    _plain_visits, _PATIENCE = 0, 2**16

    def __init__(self, problem: Problem, training: Training, earlier: Run | None = None):
        """`earlier` is a run to carry on from, as far as the two are the same."""
        if training.form == Form.DUAL:
            _check_dual(problem, training)
        if earlier and not (
            earlier.problem is problem and training.branches_from(earlier.training)
        ):
            earlier = None
        self._problem, self._training = problem, training
        self._units = earlier.units if earlier else _units_of(problem, training)
        self._walker = Walker(problem, training, self._units)
        self._checkpoints = [self._walker.first_state()]
        if earlier:
            fork, both = training.fork(earlier.training), (training, earlier.training)
            most = [each.max_updates or UNLIMITED for each in both]
            passes = min(each.pass_limit(len(problem)) for each in both)
            self._checkpoints += [
                state
                for state in earlier.checkpoints[1:-1]
                if self._units.is_settled(state.weights)
                and state.updates < min(UNLIMITED if fork is None else fork, *most)
                and state.visit <= passes * len(problem)
            ]
        self._state = self._checkpoints[-1]
        self._segment = self._spacing = segment_visits(problem, training, self._units)
        state_bytes = 400 + 16 * (len(problem) if training.form == Form.DUAL else 0)
        state_bytes += (200 if self._state.weights.drift else 8) * problem.x.shape[1]
        self._capacity = min(MAX_CHECKPOINTS, MAX_CHECKPOINT_BYTES // state_bytes)

    def advance(self, to_scrub: bool = True) -> Run:
        """Train for one chunk. Settling each checkpoint costs time now, and saves it in replay."""
        walker, first = self._walker, self._state.visit
        walker.compiled |= first >= 2 * self._segment  # so long a run is no small problem
        step = self._segment if walker.compiled else max(1, self._segment // _CHUNK_SEGMENTS)
        for _step in range(_CHUNK_SEGMENTS):
            state = walker.walk(self._state, (self._state.visit // step + 1) * step)
            settles = to_scrub or state.status != Status.RUNNING
            state = self._state = walker.settled(state) if settles else state
            if state.status != Status.RUNNING:
                break
            kept = self._checkpoints[-1].visit
            if state.visit // self._spacing > kept // self._spacing or not walker.compiled:
                self._keep_checkpoint()
        Runner._plain_visits += 0 if walker.compiled else state.visit - first
        return Run(self._problem, self._training, self._units, (*self._checkpoints, state))

    def finish(self, progress: Progress = no_progress) -> Run:
        self._walker.compiled |= self._plain_visits > self._PATIENCE
        while not (run := self.advance(to_scrub=False)).finished:
            passes = self._state.visit / len(self._problem)
            progress(min(1.0, passes / self._training.pass_limit(len(self._problem))))
        return run

    def _keep_checkpoint(self) -> None:
        self._checkpoints.append(self._state)
        if len(self._checkpoints) >= self._capacity:
            self._spacing *= 2
            spans = groupby(self._checkpoints, lambda state: state.visit // self._spacing)
            self._checkpoints = [next(states) for _span, states in spans]


def segment_visits(problem: Problem, training: Training, units: FloatUnits) -> int:
    visits = max(1, _SEGMENT_VALUES // (problem.x.shape[1] + 1))
    if training.order == Order.BATCH:  # a pass is one step of NumPy
        return len(problem) * min(16, 1 + visits // len(problem))
    if training.decay != Decay.NONE and isinstance(units, ExactUnits):  # its sums are long
        return 1 + visits // 32
    if training.form == Form.DUAL:  # an update touches every point
        return max(1, 32 * visits // max(len(problem), 32))
    if not units.precision.exact_weights and units.start.exact:  # each needs an exact sum
        return min(20 * visits, max(visits, _SEGMENT_VALUES // 3))
    return visits


def _units_of(problem: Problem, training: Training) -> FloatUnits:
    check_size(problem.largest.max())
    if training.arithmetic == Arithmetic.FLOAT:
        return FloatUnits(problem, training)
    return (RoundedUnits if problem.irrational else ExactUnits)(problem, training)


def _check_dual(problem: Problem, training: Training) -> None:
    if len(problem) > MAX_DUAL_ROWS:
        message = _(
            "The dual form handles up to {limit:,} points, and there are {count:,}. "
            "Use the primal form: it takes the same updates."
        )
        raise InputError(message.format(limit=MAX_DUAL_ROWS, count=len(problem)))
    if not training.starts_at_zero:
        raise InputError(
            _(
                "The dual form starts from α = 0. Set the starting w and b to 0, or use the "
                "primal form."
            )
        )
