"""Moving a run's state forward. Training and replay both go through here, so they agree."""

from bisect import bisect_left
from enum import StrEnum

import numpy as np

from perceptron_gui.errors import InputError
from perceptron_gui.i18n import _
from perceptron_gui.learning import kernels
from perceptron_gui.learning.encoding import Encoding
from perceptron_gui.learning.kernels import CURSOR_SIZE, PASS, POSITION, UPDATES
from perceptron_gui.learning.problem import Floats
from perceptron_gui.learning.settings import Arithmetic, Form, Order, Training

UNLIMITED = 2**62
_NO_LOG = np.empty((0, 0))


class Status(StrEnum):
    RUNNING = "running"
    CONVERGED = "converged"
    PASS_LIMIT = "pass-limit"


class Walker:
    """A state is one array: cursor, weights and, in the dual form, two values for each point.

    It keeps the current pass's order, so each thread needs a Walker of its own.
    """

    def __init__(self, encoding: Encoding, training: Training, replaying: bool = False) -> None:
        self._encoding = encoding
        self._training = training
        self._count = len(encoding.points)
        self._dual = training.form == Form.DUAL
        # In exact arithmetic both forms take the same updates, and the primal test replays faster.
        exact = training.arithmetic == Arithmetic.EXACT
        self._sums = slice(0) if replaying and exact else slice(-self._count, None)
        self._weights_end = CURSOR_SIZE + len(encoding.start)
        shuffled = training.order == Order.SHUFFLED
        self._order = np.zeros(self._count + 1, np.int32) if shuffled else None

    def first_state(self) -> Floats:
        state = np.zeros(self._weights_end + 2 * self._count * self._dual)
        state[PASS] = 1
        self.weights(state)[:] = self._encoding.start
        return state

    def weights(self, state: Floats) -> Floats:
        return state[CURSOR_SIZE : self._weights_end]

    def counts(self, state: Floats) -> Floats:
        """How often each point has caused an update: α/η. Empty in the primal form."""
        return state[self._weights_end : self._weights_end + self._count]

    def walk(
        self, state: Floats, visits: int, until: int = UNLIMITED, log: Floats = _NO_LOG
    ) -> Status:
        """Change `state` by about `visits` visits, or fewer to reach a pick or update `until`."""
        picks, first = self._training.picks, int(state[UPDATES])
        upcoming = bisect_left(picks, (first, 0))
        pick = picks[upcoming] if upcoming < len(picks) and picks[upcoming].after < until else None
        limit = self._training.max_passes
        outcome = self._sweep(state, limit, pick.after if pick else until, visits, log)
        if outcome == kernels.CLEAN_PASS:
            return Status.CONVERGED
        if outcome == kernels.OUT_OF_VISITS:
            return Status.RUNNING
        if pick and state[UPDATES] == pick.after:
            self._jump_to(state, pick.point)
            self._sweep(state, UNLIMITED, UNLIMITED, 1, log[pick.after - first :])
            return Status.RUNNING
        return Status.PASS_LIMIT if state[PASS] > limit else Status.RUNNING

    def _sweep(
        self, state: Floats, max_passes: int, max_updates: int, visits: int, log: Floats
    ) -> int:
        dual = (self.counts(state), state[self._sums]) if self._dual else None
        return kernels.sweep(
            *self._encoding.operands,
            state,
            self.weights(state),
            dual,
            self._order,
            self._training.seed,
            max_passes,
            max_updates,
            visits,
            log,
        )

    def _jump_to(self, state: Floats, point: int) -> None:
        """Skip ahead to a hand-picked point, in the next pass if this one has gone by it."""
        if not 0 <= point < self._count or not self._encoding.is_mistake(
            point, self.weights(state)
        ):
            raise InputError(
                _("A hand-picked point is not a mistake at its update. Clear the hand picks.")
            )
        if self._position(point, int(state[PASS])) < state[POSITION]:
            state[PASS] += 1
        state[POSITION] = self._position(point, int(state[PASS]))

    def _position(self, point: int, pass_number: int) -> int:
        if self._order is None:
            return point
        kernels.shuffle(self._order, self._training.seed, pass_number)
        return int(np.argmax(self._order[:-1] == point))
