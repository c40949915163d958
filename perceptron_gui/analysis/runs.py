"""The results of one Plan, or of a sweep's several, and what the plots show of them."""

import math
import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from perceptron_gui.analysis.repeat import RESULT, Plan, repeat
from perceptron_gui.data.random_problems import RandomProblems
from perceptron_gui.data.sampling import seeded_sample
from perceptron_gui.errors import Progress, part
from perceptron_gui.learning.points import Floats, Indices, Labels

MEASURES = ("updates", "test_error", "bound")
_MOST_BARS = 30
_MOST_POINTS, _MOST_REDRAWN = 500, 20_000
_REPORT_SECONDS = (0.2, 1.5)  # at first, and in the end: drawing takes time from the runs


class Spread(NamedTuple):
    mean: float
    std: float
    median: float
    min: float
    max: float


def spread(values: Floats | Indices) -> Spread | None:
    if not len(values := values[np.isfinite(values)]):
        return None
    measures = (np.mean, np.std, np.median, np.min, np.max)
    return Spread(*(measure(values).item() for measure in measures))


class Bar(NamedTuple):
    left: float
    right: float
    runs: int
    converged: int
    least: float
    most: float
    example: int  # a run with the most


def histogram(values: Floats | Indices, converged: np.ndarray) -> list[Bar]:
    """The bars that hold a run. The last takes in a long tail, which would flatten the rest."""
    order = np.argsort(values)[: np.count_nonzero(~np.isnan(values))]
    if not len(ranked := values[order]):
        return []
    low, high, usual = ranked[0], ranked[-1], ranked[int(0.95 * len(ranked))]
    if usual > low and high - low > 2 * (usual - low):
        high = usual
    # The values are counts, or shares of one count. Every bar spans equally many of them.
    gaps = np.diff(ranked)
    gaps = gaps[gaps > 1e-12]  # 1 − 0.98 and 0.02 differ by rounding only
    step = 1 if values.dtype.kind == "i" else gaps.min() if len(gaps) else 0.01
    steps = round((high - low) / step) + 1
    each = math.ceil(steps / _MOST_BARS)
    edges = low + step * (each * np.arange(math.ceil(steps / each) + 2) - 0.5)
    cuts = [*np.searchsorted(ranked, edges[:-1]).tolist(), len(ranked)]
    bars = []
    for left, right, first, end in zip(edges, edges[1:], cuts, cuts[1:], strict=False):
        if len(runs := order[first:end]):
            counts = len(runs), int(converged[runs].sum())
            ends = ranked[first].item(), ranked[end - 1].item()
            bars.append(Bar(left, right, *counts, *ends, int(runs[-1])))
    return bars


@dataclass(frozen=True, eq=False)
class Runs:
    """The runs finished so far. They count from 0, through one plan after another."""

    plans: tuple[Plan, ...]  # each of equally many runs
    results: np.ndarray

    def __len__(self) -> int:
        return len(self.results)

    @property
    def planned(self) -> int:
        return sum(plan.runs for plan in self.plans)

    def place(self, run: int) -> tuple[Plan, int]:
        """The run's plan, and its number there."""
        index, number = divmod(run, self.plans[0].runs)
        return self.plans[index], number

    def points_of(self, run: int) -> tuple[Floats, Labels]:
        """Enough of its points to draw. None of a problem that is slow to make again."""
        plan, number = self.place(run)
        if not isinstance(source := plan.source, RandomProblems):
            x, y = source.x, source.y
        elif source.points <= _MOST_REDRAWN:
            x, y, _test_x, _test_y = source.problem(plan.seed, number)
        else:
            return np.empty((0, source.dimensions)), np.empty(0, np.int8)
        rows = seeded_sample(len(y), _MOST_POINTS)
        return x[rows], y[rows]

    @cached_property
    def converged(self) -> int:
        return int(self.results["converged"].sum())

    @cached_property
    def spreads(self) -> list[dict[str, Spread | None]]:
        """Of each measure, for each plan that has begun."""
        each = self.plans[0].runs
        groups = (self.results[first : first + each] for first in range(0, len(self), each))
        return [{name: spread(group[name]) for name in MEASURES} for group in groups]

    @cached_property
    def histograms(self) -> dict[str, list[Bar]]:
        converged = self.results["converged"].copy()
        return {name: histogram(self.results[name].copy(), converged) for name in MEASURES[:2]}

    @cached_property
    def nearest_to_bound(self) -> float | None:
        """The largest share of its bound that a run used."""
        shares = self.results["updates"] / self.results["bound"]
        return None if np.isnan(shares).all() else float(np.nanmax(shares))

    def summarised(self) -> Self:
        """With its figures worked out here, and so not on the thread that shows them."""
        for figure in ("converged", "spreads", "histograms", "nearest_to_bound"):
            getattr(self, figure)
        return self


def stream(plans: tuple[Plan, ...], progress: Progress) -> Iterator[Runs]:
    """All the runs so far, every so often and at the end."""
    results, done, due = np.empty(sum(plan.runs for plan in plans), RESULT), 0, 0.0
    begun = time.monotonic()
    for index, plan in enumerate(plans):
        for piece in repeat(plan, part(progress, index, len(plans))):
            results[done : done + len(piece)] = piece
            done += len(piece)
            if time.monotonic() >= due or done == len(results):
                yield Runs(plans, results[:done]).summarised()
                now = time.monotonic()
                due = now + float(np.clip((now - begun) / 5, *_REPORT_SECONDS))
