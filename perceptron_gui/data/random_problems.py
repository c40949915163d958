"""Random separable problems: points uniform on [−1, 1]ᴰ, and a hyperplane through D more."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from perceptron_gui.data.generator import LABELS
from perceptron_gui.data.selection import Selection
from perceptron_gui.data.table import Column, Table
from perceptron_gui.errors import InputError
from perceptron_gui.i18n import _
from perceptron_gui.learning.points import Floats, Labels
from perceptron_gui.notation import superscript

MAX_DIMENSIONS, MAX_VALUES, MAX_GAP = 200, 2_000_000, 0.5
TEST_POINTS = 1000
DECIMALS = 4  # so that a run can be opened, and followed on paper
_BLOCK_VALUES = 2**17


class Drawn(NamedTuple):
    """The first axis of each is the problem."""

    x: Floats
    y: Labels
    test_x: Floats
    test_y: Labels


@dataclass(frozen=True)
class RandomProblems:
    points: int = 100
    dimensions: int = 2
    gap: float = 0.0  # no point is nearer than this to the hyperplane

    def __post_init__(self) -> None:
        if not 1 <= self.dimensions <= MAX_DIMENSIONS:
            raise InputError(_("The number of dimensions must be between 1 and 200."))
        if not 1 <= self.points <= (most := MAX_VALUES // self.dimensions):
            message = _("The number of points must be between 1 and {limit:,}.")
            raise InputError(message.format(limit=most))
        if not 0 <= self.gap <= MAX_GAP:
            raise InputError(_("The margin, or gap, must be between 0 and 0.5, such as 0.05."))

    @property
    def block_size(self) -> int:
        """Problems are drawn this many at a time."""
        return max(1, _BLOCK_VALUES // ((self.points + TEST_POINTS) * self.dimensions))

    def block(self, seed: int, number: int) -> Drawn:
        random, count, width = (
            np.random.default_rng([seed, number]),
            self.block_size,
            self.dimensions,
        )

        def uniform(*shape: int) -> Floats:
            return 2 * random.random((*shape, width)) - 1

        def typed(*shape: int) -> Floats:
            return uniform(*shape).round(DECIMALS) + 0.0

        w = np.linalg.solve(uniform(count, width), np.ones((count, width, 1)))
        b = random.choice([-1, 1], (count, 1, 1)) / np.linalg.norm(w, axis=1, keepdims=True)
        w, x = -b * w, typed(count, self.points + TEST_POINTS)
        distances = (x @ w + b)[..., 0]
        while self.gap and (near := np.abs(distances) < self.gap).any():
            x[near] = typed(int(near.sum()))
            distances = (x @ w + b)[..., 0]
        y, cut = 2 * (distances >= 0).view(np.int8) - 1, self.points
        return Drawn(x[:, :cut], y[:, :cut], x[:, cut:], y[:, cut:])

    def problem(self, seed: int, run: int) -> Drawn:
        """One of them, and so without the first axis."""
        number, place = divmod(run, self.block_size)
        return Drawn._make(each[place] for each in self.block(seed, number))

    def tables(self, seed: int, run: int) -> tuple[Table, Table, Selection]:
        """One problem's training rows and test rows."""
        x, y, test_x, test_y = self.problem(seed, run)
        # A small problem can have one class only, and “all others” may be empty.
        names = (name if sign in y else None for name, sign in zip(LABELS, (-1, 1), strict=True))
        selection = Selection(
            tuple(range(self.dimensions)), self.dimensions, next(names), next(names)
        )
        name = _("Random problem")
        return _table(name, x, y), _table(_("Fresh points"), test_x, test_y), selection


def _table(name: str, x: Floats, y: Labels) -> Table:
    columns = [Column(superscript("x", j), column.copy()) for j, column in enumerate(x.T, 1)]
    labels = Column("y", y.astype(float), (y > 0).astype(np.int32), LABELS)
    return Table(name, (*columns, labels), np.zeros(len(y), np.int32))
