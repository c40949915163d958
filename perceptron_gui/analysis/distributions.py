"""Histograms, density curves and box plots of one feature.

Positions are counted in bins from the first edge, so a plot of them is equally precise whether the
values are near 1e-9 or 1e12.
"""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from perceptron_gui.errors import Progress, no_progress
from perceptron_gui.learning.points import Floats, Labels
from perceptron_gui.notation import as_typed, plain

_FEWEST_BINS, _MOST_BINS = 8, 80
_STEPS_PER_BIN = 16
_WHISKER_LENGTH = 1.5


@dataclass(frozen=True)
class Bins:
    """Bins of a round width, whose edges are multiples of it. The outer two are left empty."""

    first: int  # the first edge, in widths from zero
    count: int
    width: Fraction

    def edge(self, index: int) -> Fraction:
        return (self.first + index) * self.width

    def float_edges(self) -> Floats:
        """The same floats as typing each edge gives, so 4.6 is in the bin that starts at 4.6."""
        return np.array([float(plain(self.edge(index))) for index in range(self.count + 1)])

    def positions(self, values: Floats) -> Floats:
        return values / float(self.width) - self.first


@dataclass(frozen=True, eq=False)
class Box:
    """Whiskers end at the last values within 1.5 interquartile ranges of the box."""

    low: float
    q1: float
    median: float
    q3: float
    high: float
    outliers: Floats  # one stands for all that are too close to tell apart


@dataclass(frozen=True, eq=False)
class ClassDistribution:
    """One class's distribution. Heights are shares of the class in one bin's width."""

    shares: Floats
    curve: tuple[Floats, Floats] | None  # None if all values are equal
    box: Box


@dataclass(frozen=True, eq=False)
class Distribution:
    bins: Bins
    shapes: dict[int, ClassDistribution]  # by label, for the classes that have rows


def distribution(values: Floats, y: Labels, progress: Progress = no_progress) -> Distribution:
    if not len(values):
        return Distribution(round_bins(0.0, 1.0, _FEWEST_BINS), {})
    wanted = min(_MOST_BINS, max(_FEWEST_BINS, round(2 * math.sqrt(len(values)))))
    bins = round_bins(float(values.min()), float(values.max()), wanted, _all_whole(values))
    shapes, labels, edges = {}, np.unique(y).tolist(), bins.float_edges()
    for done, label in enumerate(labels):
        progress(done / len(labels))
        ordered = np.sort(values[y == label])
        shares = np.diff(np.searchsorted(ordered, edges)) / len(ordered)
        positions = bins.positions(ordered)
        shapes[label] = ClassDistribution(shares, _curve(positions, bins.count), _box(positions))
    return Distribution(bins, shapes)


def round_bins(low: float, high: float, most: int, whole: bool = False) -> Bins:
    """The narrowest bins 1, 2 or 5 × 10ᵏ wide that span the range in `most` widths."""
    largest = max(abs(low), abs(high))
    span = as_typed(high) - as_typed(low) or as_typed(largest or 1)
    # Bins finer than the values themselves would stand in a comb.
    least = max(span / most, Fraction(_STEPS_PER_BIN * math.ulp(largest)), Fraction(whole))
    power = Fraction(10) ** math.floor(math.log10(least))
    width = next(step * power for step in (1, 2, 5, 10, 20) if step * power >= least)
    first, last = (math.floor(as_typed(end) / width) for end in (low, high))
    margin = max(1, (_FEWEST_BINS - (last - first)) // 2)
    return Bins(first - margin, last - first + 1 + 2 * margin, width)


def _all_whole(values: Floats) -> bool:
    return bool(np.array_equal(values, np.rint(values)))


def _curve(positions: Floats, count: int) -> tuple[Floats, Floats] | None:
    """A Gaussian kernel estimate with Scott's bandwidth, made by blurring a fine histogram."""
    if positions[0] == positions[-1]:
        return None
    steps = np.arange(count * _STEPS_PER_BIN + 1)
    nearest = np.rint(positions * _STEPS_PER_BIN).astype(np.intp)
    fine = np.bincount(nearest, minlength=len(steps)) * (_STEPS_PER_BIN / len(positions))
    # Detail finer than the histogram's would tower over it.
    bandwidth = max(positions.std(ddof=1) * len(positions) ** -0.2, 0.4)
    reach = round(4 * bandwidth * _STEPS_PER_BIN)
    bell = np.exp(-0.5 * (np.arange(-reach, reach + 1) / (bandwidth * _STEPS_PER_BIN)) ** 2)
    return steps / _STEPS_PER_BIN, np.convolve(fine, bell / bell.sum())[reach:-reach]


def _box(positions: Floats) -> Box:
    q1, median, q3 = np.quantile(positions, [0.25, 0.5, 0.75]).tolist()
    # A value that is on the fence on paper stays inside it.
    reach = _WHISKER_LENGTH * (q3 - q1) * (1 + 1e-9)
    start, stop = positions.searchsorted(q1 - reach), positions.searchsorted(q3 + reach, "right")
    outside = np.concatenate([positions[:start], positions[stop:]])
    distinct = np.diff(np.rint(outside * _STEPS_PER_BIN), prepend=-1) > 0
    low, high = min(q1, float(positions[start])), max(q3, float(positions[stop - 1]))
    return Box(low, q1, median, q3, high, outside[distinct])
