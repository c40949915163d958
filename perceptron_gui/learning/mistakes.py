"""Counting the mistakes and the loss of many lines, in the loop's units."""

from typing import Any, NamedTuple

import numpy as np

from perceptron_gui.learning import loop
from perceptron_gui.learning.arithmetic import FloatUnits, Weights
from perceptron_gui.learning.compiled import Loop, inlined
from perceptron_gui.learning.decimals import FEW_VALUES
from perceptron_gui.learning.loop import is_mistake, quick_score, score
from perceptron_gui.learning.points import Floats, Indices

# NumPy counts up to this many scores in the time that it takes to load the compiler.
FEW_SCORES = 2 * 10**7
_BLOCK_POINTS = 1024


class Tally(NamedTuple):
    """For each line. The two counts differ where only its Fractions can settle a close call."""

    fewest: Indices
    most: Indices
    losses: Floats


def trail_of(units: FloatUnits, weights: list[Weights]) -> Floats:
    """Weights as the loop records them."""
    rows = [(*each.w, each.b, units.error_bound(each)) for each in weights]
    return np.array(rows).reshape(len(weights), -1)


def tally(units: FloatUnits, trail: Floats, enough: int = 2**62) -> Tally:
    """The count for a line may stop once it has reached `enough`."""
    (x, _added, y, _eta, _one), precision = units.operands, units.precision
    in_order = precision.close_calls == loop.FLOAT
    totals = np.zeros((3, len(trail)))
    kind = (x.shape[1] == 2, x.flags.writeable)
    if x.size > FEW_VALUES or x.size * len(trail) > FEW_SCORES or _count.is_compiled(kind):
        _count(x, y, precision.largest, in_order, trail, enough, totals, kind=kind)
    else:
        for first in range(0, len(trail), step := 1 + 2**15 // len(y)):
            *w, b, error = trail[first : first + step].T[:, :, np.newaxis]
            outcome = _judge(y, score(w, b, x.T), 0.0 if in_order else error)
            totals[:, first : first + step] = np.sum(outcome, axis=2)
    fewest, most = totals[:2].astype(np.int64)
    # On irrational points a close call is 0, and so a mistake.
    fewest = most if precision.close_calls == loop.ROUNDED else fewest
    return Tally(fewest, most, totals[2] * units.score_unit)


@inlined
def _judge(y: Any, s: Any, error: Any) -> tuple[Any, Any, Any]:
    """Whether it is surely a mistake, whether it may be one, and its loss."""
    sure = is_mistake(y, s + y * error)
    return sure, is_mistake(y, s - y * error), -y * s * sure


@Loop
def _count(
    x: Any, y: Any, largest: Any, in_order: bool, trail: Any, enough: int, totals: Any
) -> None:
    assert x.shape[1] == len(largest)
    for first in range(0, len(y), _BLOCK_POINTS):  # a block stays in the cache for all the lines
        points = range(np.uint64(first), np.uint64(min(first + _BLOCK_POINTS, len(y))))
        for line in range(len(trail)):
            if totals[0, line] < enough:
                counts = _count_block(x, y, points, trail[line], in_order)
                for k in range(3):
                    totals[k, line] += counts[k]


def _block(x: Any, y: Any, points: Any, line: Any, in_order: bool) -> tuple[float, float, float]:
    b, error = line[x.shape[1]], 0.0 if in_order else line[x.shape[1] + 1]
    sure, possible, loss = 0, 0, 0.0
    for i in points:
        s = score(line, b, x[i]) if in_order else quick_score(line, b, x[i])
        outcome = _judge(np.float64(y[i]), s, error)
        sure, possible, loss = sure + outcome[0], possible + outcome[1], loss + outcome[2]
    return float(sure), float(possible), loss


_count_block = inlined(_block, any_order=True)
