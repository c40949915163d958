"""Many small runs, straight through the loop. Setting up a Run would take longer than they do."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from perceptron_gui.learning.loops import loop, one_vector
from perceptron_gui.learning.points import Floats, Indices, Labels, Problem
from perceptron_gui.learning.runs.driver import NO_TRAIL, Driver
from perceptron_gui.learning.runs.run import Runner
from perceptron_gui.learning.settings import Order, Training

_MOST_UPDATES = 2**16


class Solved(NamedTuple):
    """For each problem. Where `updates` is −1 it did not plainly converge, and needs a Run."""

    updates: Indices
    lines: Floats  # w and b


class ManyRunner:
    """For two-class problems of one shape, whose values lie in [−1, 1] and have few decimals."""

    def __init__(self, points: int, features: int, decimals: int, training: Training) -> None:
        # Its sizes and digits bound those of every problem, and so its units serve them all.
        x = np.ones((max(points, 2), features))
        x[0] = 10.0**-decimals
        self._units = units = Runner(Problem(x, np.ones(len(x), np.int8)), training).units
        self._training, self._driver = units.training, Driver(units)
        plain = units.learner == one_vector.PRIMAL and self._training.order != Order.BATCH
        self._applies = plain and points > 1

    def solve(self, x: Floats, y: Labels, seeds: Sequence[int]) -> Solved:
        units, training, (runs, count, features) = self._units, self._training, x.shape
        solved = Solved(np.full(runs, -1), np.zeros((runs, features + 1)))
        if not self._applies:
            return solved
        gain = float(units.operands.added[1, 0])
        x, y = np.rint(x * gain) if gain > 1 else np.ascontiguousarray(x), y.copy()
        (start,), limit = units.starts, training.pass_limit(count) * count
        room = min(_MOST_UPDATES, (training.max_updates or _MOST_UPDATES) + 1)
        rest = (0, -1, 0), limit + 3 * count, np.array([math.nan]), np.empty((room, 3), np.int64)
        spare, unused, operands = np.empty(room + 1), np.zeros(features), units.operands[3:]
        solved.lines[:, :-1] = start.w
        for run, (seed, line) in enumerate(zip(seeds, solved.lines, strict=True)):
            why, (_visit, last, _skipped), updates, held = self._driver.run_anew(
                loop.Operands(x[run], x[run], y[run], *operands),
                seed,
                (line[:-1], start.b, start.drift, start.drift, unused),
                *rest,
                spare,
                NO_TRAIL,
            )
            if why == loop.CLEAN_PASS and last < limit:
                solved.updates[run], line[-1] = updates, held[1]
        solved.lines[:] *= np.append(np.full(features, gain), 1) * units.score_unit
        return solved
