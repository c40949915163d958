"""The updates of a stretch of a run, and how much of each point they add up to."""

import math
from functools import cached_property
from typing import Any

import numpy as np

from perceptron_gui.learning.decimals import FEW_VALUES, over_one_denominator
from perceptron_gui.learning.loops.compiled import Loop, compiler_is_loaded
from perceptron_gui.learning.points import Floats, Indices, Problem
from perceptron_gui.learning.settings import Rule
from perceptron_gui.learning.units.floats import FloatUnits, Sum

_MOST_WAITING = 256


class Steps:
    """For each update: its point, the age of its rate, and how many visits came before it."""

    def __init__(self, units: FloatUnits, log: Indices, sizes: Floats) -> None:
        self._units, self._sizes = units, sizes
        self._points, self.ages, self.visits = log.T

    def __len__(self) -> int:
        return len(self._points)

    @property
    def last_point(self) -> int:
        return int(self._points[-1])

    @cached_property
    def points(self) -> Indices:
        return self._points.copy()

    @cached_property
    def sizes(self) -> Any:
        """With a row for each vector: the multiple of η(x, 1) that it gained, before any decay."""
        units, vectors = self._units, len(self._units.starts)
        if not units.stacked:
            return units.problem.y.take(self.points)[np.newaxis]
        sizes = self._sizes[: len(self.points) * vectors].reshape(-1, vectors).T
        return sizes.astype(float if units.training.rule == Rule.ADALINE else np.int8, order="C")

    def sum(self, factors: Indices | None = None) -> Sum:
        """Each step, times its factor."""
        units, points = self._units, self.points
        sizes = self.sizes if factors is None else self.sizes * factors
        if not units.decays:
            return Sum(points, sizes)
        if not units.in_fractions or sizes.dtype == float:
            return Sum(points, sizes / (1 + self.ages))
        ages, places = np.unique(self.ages, return_inverse=True)
        wholes, shared = over_one_denominator([units.decay(age) for age in ages.tolist()])
        return Sum(points, sizes.astype(object) * wholes[places], shared)


def nothing_of(problem: Problem) -> Sum:
    return Sum(np.empty(0, int), np.empty((problem.vectors, 0), np.int8))


def joined(sums: list[Sum]) -> Sum:
    shared = math.lcm(*(each.shared for each in sums))
    times = [_times(each.times, shared // each.shared) for each in sums]
    return Sum(np.concatenate([each.points for each in sums]), np.hstack(times), shared)


class Totals:
    """Adds up Sums. A long run repeats its points, so each is then named only once."""

    def __init__(self, problem: Problem) -> None:
        self._shape = problem.vectors, len(problem)
        self._waiting = [nothing_of(problem)]
        self._totals: Any = None
        self._shared, self._length = 1, 0

    def add(self, added: Sum) -> None:
        self._waiting.append(added)
        self._length += len(added.points)
        if self._length > self._shape[1] or len(self._waiting) > _MOST_WAITING:
            self._count()

    def sum(self) -> Sum:
        if self._totals is None:
            return joined(self._waiting)
        self._count()
        points = np.flatnonzero(self._totals.astype(bool).any(axis=0))
        return Sum(points, self._totals[:, points], self._shared)

    def _count(self) -> None:
        shared = math.lcm(self._shared, *(each.shared for each in self._waiting))
        totals = np.zeros(self._shape, int) if self._totals is None else self._totals
        kind = np.result_type(totals, *(each.times for each in self._waiting))
        totals = _times(totals.astype(kind, copy=False), shared // self._shared)
        for added in self._waiting:
            add_to(totals, added.points, _times(added.times, shared // added.shared))
        self._totals, self._shared, self._waiting, self._length = totals, shared, [], 0


def add_to(totals: Any, points: Indices, times: Any) -> None:
    # A long run has loaded the compiler already.
    compiled = len(points) > FEW_VALUES and totals.dtype != object and compiler_is_loaded()
    for total, row in zip(totals, times, strict=True):
        if compiled:
            _add_at(total, points, np.ascontiguousarray(row), kind=(total.dtype, row.dtype))
        else:
            np.add.at(total, points, row.astype(total.dtype, copy=False))


@Loop
def _add_at(total: Any, points: Indices, times: Any) -> None:
    for k in range(len(points)):
        total[np.uint64(points[k])] += times[k]


def _times(values: Any, factor: int) -> Any:
    return values if factor == 1 else values.astype(object) * factor
