"""The perceptron, trained in bounded chunks so that its owner can stop it at any time."""

from perceptron_gui.errors import InputError, Progress, no_progress
from perceptron_gui.i18n import _
from perceptron_gui.learning.encoding import encode
from perceptron_gui.learning.history import History, updates_at
from perceptron_gui.learning.kernels import LAST_PASS, PASS
from perceptron_gui.learning.problem import Problem
from perceptron_gui.learning.settings import MAX_DUAL_ROWS, Form, Training
from perceptron_gui.learning.walker import Status, Walker

# A segment lies between two checkpoints and replays in under a millisecond; a chunk of segments
# takes a few hundredths of a second.
_SEGMENT_VALUES = 3 * 2**17
_CHUNK_SEGMENTS = 32
# Past either bound every other checkpoint is dropped, and replays take twice as long.
MAX_CHECKPOINTS = 2**16
MAX_CHECKPOINT_BYTES = 150_000_000


class Model:
    """One run. Use it from one thread at a time, and share the Histories that it returns."""

    def __init__(self, problem: Problem, training: Training, earlier: History | None = None):
        """`earlier` is a run to carry on from, as far as the two are the same."""
        if training.form == Form.DUAL:
            _check_dual(problem, training)
        if earlier and not (
            earlier.problem is problem and training.branches_from(earlier.training)
        ):
            earlier = None
        self._problem, self._training = problem, training
        self._encoding = earlier.encoding if earlier else encode(problem, training)
        self._walker = Walker(self._encoding, training)
        self._checkpoints = [self._walker.first_state()]
        if earlier:
            fork = training.fork(earlier.training)
            self._checkpoints += [
                state
                for state in earlier.checkpoints[1:]
                if (fork is None or updates_at(state) <= fork)
                and state[LAST_PASS] <= training.max_passes
            ]
        self._state = self._checkpoints[-1].copy()
        self._status = Status.RUNNING
        self._visits = segment_visits(problem)
        if training.form == Form.DUAL:  # an update touches every point
            self._visits = max(1, 32 * self._visits // max(len(problem), 32))
        self._capacity = min(MAX_CHECKPOINTS, MAX_CHECKPOINT_BYTES // self._state.nbytes)
        self._segments = 0
        self._spacing = 1

    @property
    def share_done(self) -> float:
        return min(1.0, (self._state[PASS] - 1) / self._training.max_passes)

    def advance(self) -> History:
        """Train for one chunk."""
        for _segment in range(_CHUNK_SEGMENTS):
            if self._status != Status.RUNNING:
                break
            self._status = self._walker.walk(self._state, self._visits)
            self._segments += 1
            if self._segments % self._spacing == 0:
                self._keep_checkpoint()
        checkpoints = (*self._checkpoints, self._state.copy())
        return History(self._problem, self._training, self._encoding, checkpoints, self._status)

    def finish(self, progress: Progress = no_progress) -> History:
        while not (history := self.advance()).finished:
            progress(self.share_done)
        return history

    def _keep_checkpoint(self) -> None:
        self._checkpoints.append(self._state.copy())
        if len(self._checkpoints) >= self._capacity:
            self._checkpoints = self._checkpoints[::2]
            self._spacing *= 2


def segment_visits(problem: Problem) -> int:
    return max(1, _SEGMENT_VALUES // (problem.x.shape[1] + 1))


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
