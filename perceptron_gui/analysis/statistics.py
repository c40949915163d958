"""The descriptive statistics of one list of numbers."""

import math
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from perceptron_gui.analysis.shapiro import shapiro_wilk
from perceptron_gui.data.sampling import seeded_sample
from perceptron_gui.learning.points import Floats

SHAPIRO_ROWS = 5000  # the test's p is not reliable for more
SIGNIFICANCE = 0.05


class Normality(StrEnum):
    PLAUSIBLE = "plausible"
    REJECTED = "rejected"
    TOO_FEW_ROWS = "too_few_rows"
    NO_SPREAD = "no_spread"


@dataclass(frozen=True)
class Statistics:
    """The definitions are those of pandas. None stands for what the values do not define."""

    count: int
    mean: float | None = None
    std: float | None = None
    min: float | None = None
    q1: float | None = None
    median: float | None = None
    q3: float | None = None
    max: float | None = None
    skewness: float | None = None
    shapiro_w: float | None = None
    shapiro_p: float | None = None
    shapiro_sampled: bool = False
    normality: Normality = Normality.TOO_FEW_ROWS
    distinct: int = 0


def binary_unit(values: Floats) -> float:
    """A power of two near the largest value. Dividing by it is exact and keeps cubes in range."""
    return math.ldexp(0.5, math.frexp(np.abs(values).max())[1])


def statistics(values: Floats) -> Statistics:
    count = len(values)
    if not count:
        return Statistics(0)
    unit = binary_unit(values)
    small = values / unit
    q1, median, q3 = np.quantile(small, [0.25, 0.5, 0.75]).tolist()
    # Measured from the median, a narrow spread far from zero keeps its digits.
    offsets = small - median
    std = float(offsets.std(ddof=1)) * unit if count > 1 else math.nan
    skewness = _skewness(offsets) if count > 2 and offsets.any() else None

    sample = offsets[seeded_sample(count, SHAPIRO_ROWS)]
    w = p = None
    if count < 3:
        normality = Normality.TOO_FEW_ROWS
    elif not np.ptp(sample):
        normality = Normality.NO_SPREAD
    else:
        w, p = shapiro_wilk(sample / np.ptp(sample))
        normality = Normality.REJECTED if p < SIGNIFICANCE else Normality.PLAUSIBLE
    return Statistics(
        count=count,
        distinct=len(np.unique(values)),
        mean=(median + float(offsets.mean())) * unit,
        std=std if math.isfinite(std) else None,
        min=float(values.min()),
        q1=q1 * unit,
        median=median * unit,
        q3=q3 * unit,
        max=float(values.max()),
        skewness=skewness,
        shapiro_w=w,
        shapiro_p=p,
        shapiro_sampled=count > SHAPIRO_ROWS,
        normality=normality,
    )


def _skewness(values: Floats) -> float:
    count, offsets = len(values), values - values.mean()
    squares = offsets * offsets
    biased = float((squares * offsets).mean() / squares.mean() ** 1.5)
    return biased * math.sqrt(count * (count - 1)) / (count - 2)
