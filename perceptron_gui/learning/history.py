"""A run so far, kept as checkpoints from which any update can be replayed."""

from dataclasses import dataclass

from perceptron_gui.learning.encoding import Encoding
from perceptron_gui.learning.kernels import CURSOR_SIZE, LAST_PASS, UPDATES
from perceptron_gui.learning.line import Line
from perceptron_gui.learning.problem import Floats, Problem
from perceptron_gui.learning.settings import Training
from perceptron_gui.learning.walker import Status


def updates_at(state: Floats) -> int:
    return int(state[UPDATES])


@dataclass(frozen=True, eq=False)
class History:
    """Never changed once made, so any thread may read it. The last checkpoint is its end."""

    problem: Problem
    training: Training
    encoding: Encoding
    checkpoints: tuple[Floats, ...]
    status: Status

    @property
    def updates(self) -> int:
        return updates_at(self.checkpoints[-1])

    @property
    def passes(self) -> int:
        """Passes that made an update."""
        return int(self.checkpoints[-1][LAST_PASS])

    @property
    def finished(self) -> bool:
        return self.status != Status.RUNNING

    @property
    def line(self) -> Line:
        """The last line."""
        return self.encoding.line(self.weights(self.checkpoints[-1]))

    def weights(self, checkpoint: Floats) -> Floats:
        return checkpoint[CURSOR_SIZE : CURSOR_SIZE + len(self.encoding.start)]

    def converged_at(self, update: int) -> bool:
        return self.status == Status.CONVERGED and update == self.updates
