"""Counting the mistakes and the loss of many lines, in the loop's units."""

from typing import Any, NamedTuple

import numpy as np

from perceptron_gui.learning import loop
from perceptron_gui.learning.arithmetic import FloatUnits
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


def tally(units: FloatUnits, trail: Floats, enough: int = 2**62) -> Tally:
    """The count for a line may stop once it has reached `enough`."""
    x, y, precision = units.operands.scored, units.operands.y, units.precision
    totals, settling = np.zeros((3, len(trail))), (precision.close_calls, units.tie)
    kind = (x.shape[1] == 2, x.flags.writeable)
    if x.size > FEW_VALUES or x.size * len(trail) > FEW_SCORES or _count.is_compiled(kind):
        _count(x, y, precision.largest, settling, trail, enough, totals, kind=kind)
    else:
        for first in range(0, len(trail), step := 1 + 2**15 // len(y)):
            *w, b, error = trail[first : first + step].T[:, :, np.newaxis]
            outcome = _judge(y, score(w, b, x.T), error, settling)
            totals[:, first : first + step] = np.sum(outcome, axis=2)
    fewest, most = totals[:2].astype(np.int64)
    return Tally(fewest, most, totals[2] * units.score_unit)


@inlined
def _judge(y: Any, s: Any, error: Any, settling: tuple[int, int]) -> tuple[Any, Any, Any]:
    """Whether it is surely a mistake, whether it may be one, and its loss."""
    close_calls, tie = settling
    s = s * (abs(s) >= error * (close_calls == loop.ROUNDED))
    leeway = y * (error * (close_calls == loop.EXACT))
    sure = is_mistake(y, s + leeway, tie)
    return sure, is_mistake(y, s - leeway, tie), -y * s * sure


@Loop
def _count(
    x: Any, y: Any, largest: Any, settling: Any, trail: Any, enough: int, totals: Any
) -> None:
    if x.shape[1] != len(largest):  # as in the loop, this unrolls the sums
        raise AssertionError
    for first in range(0, len(y), _BLOCK_POINTS):  # a block stays in the cache for all the lines
        points = range(np.uint64(first), np.uint64(min(first + _BLOCK_POINTS, len(y))))
        for line in range(len(trail)):
            if totals[0, line] < enough:
                counts = _count_block(x, y, points, trail[line], settling)
                for k in range(3):
                    totals[k, line] += counts[k]


def _block(x: Any, y: Any, points: Any, line: Any, settling: Any) -> tuple[float, float, float]:
    b, error = line[x.shape[1]], line[x.shape[1] + 1]
    sure, possible, loss = 0, 0, 0.0
    for i in points:
        s = score(line, b, x[i]) if settling[0] == loop.FLOAT else quick_score(line, b, x[i])
        outcome = _judge(np.float64(y[i]), s, error, settling)
        sure, possible, loss = sure + outcome[0], possible + outcome[1], loss + outcome[2]
    return float(sure), float(possible), loss


_count_block = inlined(_block, any_order=True)
