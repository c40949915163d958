"""The perceptron's loops.

They see each point as z = y·(x, 1) and the line as weights = (w, b). A point is a mistake when
weights·z ≤ 0, and the update is weights += step·z. A fast sum decides every point that is not
within `doubt` of the line, and `careful_margin` decides the rest, so all arithmetics share a loop.

`points` is flat, one z after another. `reach` holds each feature's largest size; for two features
it is a tuple, whose length numba knows, so sums unroll and strides are constants. Hot indices are
unsigned, which spares numba's test for a negative one.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptron_gui.learning.compiled import compiled
from perceptron_gui.learning.line import ROUNDING
from perceptron_gui.learning.problem import Floats, Indices

# How ties are settled.
FLOAT, WHOLE, ROUNDED = range(3)
# Why a sweep returned.
OUT_OF_VISITS, CLEAN_PASS, HELD_AT_MISTAKE = range(3)
# The slots of a cursor. DRIFT bounds the rounding error in the dual form's running sums.
UPDATES, PASS, POSITION, LAST_PASS, DRIFT, CURSOR_SIZE = range(6)
# The columns of a log; the weights after the update follow.
LOG_POINT, LOG_PASS, LOG_MARGIN, LOG_WEIGHTS = range(4)

_EPSILON = 2.0**-52
# A processor learns the branches of a pass this short, when it repeats in the same order.
_MOST_PREDICTABLE = 2**14
_LOOK_AHEAD = 8
_LOWEST_BIT = np.array([(bits & -bits).bit_length() - 1 for bits in range(2**_LOOK_AHEAD)])


@compiled(inner=True, any_order=True)
def _rough_margin(points: Floats, row: int, weights: Floats, reach: Any) -> float:
    width = len(reach) + 1
    first = row * width
    margin = weights[0] * points[np.uint64(first)]
    for column in range(1, width):
        margin += weights[column] * points[np.uint64(first + column)]
    return margin


@compiled(inner=True)
def _row_at(order: Any, position: int) -> int:
    return position if order is None else order[np.uint64(position)]


@compiled(inner=True)
def _suspects_ahead(
    points: Floats, order: Any, position: int, weights: Floats, reach: Any, doubt: float
) -> int:
    """A bit for each of the next few points that may be a mistake, found without a branch.

    Where classes overlap, a branch for each point is mispredicted so often that it costs more.
    """
    suspects = 0
    for ahead in range(_LOOK_AHEAD):
        margin = _rough_margin(points, _row_at(order, position + ahead), weights, reach)
        suspects |= (margin <= doubt) << ahead
    return suspects


@compiled(inner=True)
def _largest_score(weights: Floats, reach: Any, travel: float) -> float:
    """A bound on |w·x| while w moves by at most `travel` times a point."""
    total = 0.0
    for column in range(len(reach)):
        total += (abs(weights[column]) + travel * reach[column]) * reach[column]
    return total


@compiled(inner=True)
def _doubt(weights: Floats, reach: Any, travel: float) -> float:
    # b needs no share: it can cancel w·x only when it is no larger.
    return 4 * (ROUNDING + len(reach) * _EPSILON) * _largest_score(weights, reach, travel)


@compiled()
def careful_margin(points: Floats, row: int, weights: Floats, dust: Floats, ties: int) -> float:
    """y(w·x + b), which is exactly 0 for a tie.

    dust[j]·|xⱼ| is the size of updates whose rounding error may be left in wⱼ after they cancel.
    """
    margin = size = 0.0
    wrapped = 0
    fits = True
    for column in range(len(weights)):
        weight, value = weights[column], points[row * len(weights) + column]
        margin += weight * value
        size += abs(weight * value) + dust[column] * value * value
        if ties == WHOLE and abs(weight) < 2.0**63:
            wrapped += int(np.uint64(int(weight)) * np.uint64(int(value)))
        else:
            fits = False
    if ties == FLOAT:
        return margin
    if fits and size < 2.0**105:
        # The products may overflow, but a small sum is still right modulo 2**64.
        return float(wrapped) if abs(margin) < 2.0**61 else margin
    return margin if abs(margin) > ROUNDING * size else 0.0


@compiled()
def shuffle(order: NDArray[np.int32], seed: int, pass_number: int) -> None:
    """Put this pass's order in order[:-1] and its number in order[-1].

    Fisher–Yates on SplitMix64, so that a saved seed gives the same run with any NumPy.
    """
    state = (np.uint64(seed) << np.uint64(32)) + np.uint64(pass_number)
    for placed in range(len(order) - 1):
        state += np.uint64(0x9E3779B97F4A7C15)
        bits = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
        bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
        slot = ((bits >> np.uint64(32)) * np.uint64(placed + 1)) >> np.uint64(32)
        order[placed] = order[slot]
        order[slot] = placed
    order[-1] = pass_number


@compiled(inner=True)
def _add_gram_row(points: Floats, row: int, reach: Any, step: float, sums: Floats) -> None:
    """sums[i] is yᵢ Σⱼ αⱼyⱼGⱼᵢ. One α has grown, so add that row of G, made on the spot."""
    width = len(reach) + 1
    for other in range(len(sums)):
        product = 0.0
        for column in range(len(reach)):
            product += points[row * width + column] * points[np.uint64(other * width + column)]
        sums[other] += step * product


@compiled()
def sweep(
    points: Floats,
    reach: Any,
    step: float,
    dust: Floats,
    ties: int,
    cursor: Floats,
    weights: Floats,
    dual: Any,
    order: Any,
    seed: int,
    max_passes: int,
    max_updates: int,
    visits: int,
    log: Floats,
) -> int:
    """Visit up to `visits` points from the cursor on, updating on each mistake.

    It holds at a mistake that would pass either maximum. `dual` is None or (updates per point,
    running sums); with no sums it only counts. `order` is None for file order. Each update fills
    a row of a non-empty `log`.
    """
    features = len(reach)
    width = features + 1
    count = len(points) // width
    updates = first_update = int(cursor[UPDATES])
    pass_number, position = int(cursor[PASS]), int(cursor[POSITION])
    doubt = _doubt(weights, reach, step * visits) + cursor[DRIFT]
    if dual is not None and ties == FLOAT:
        doubt = 0.0
    unpredictable = order is not None or count > _MOST_PREDICTABLE
    outcome = OUT_OF_VISITS
    while visits > 0 and outcome == OUT_OF_VISITS:
        if position == count:
            if cursor[LAST_PASS] < pass_number:
                outcome = CLEAN_PASS
                break
            pass_number += 1
            position = 0
        if order is not None and order[-1] != pass_number:
            shuffle(order, seed, pass_number)
        before = updates
        limit = max_updates if pass_number <= max_passes else updates
        stop = position + visits if position + visits < count else count
        visits -= stop - position
        look_until = stop - _LOOK_AHEAD if unpredictable else -1
        while position < stop:
            if dual is None and features == 2 and position <= look_until:
                suspects = _suspects_ahead(points, order, position, weights, reach, doubt)
                if not suspects:
                    position += _LOOK_AHEAD
                    continue
                position += _LOWEST_BIT[np.uint8(suspects)]
            row = _row_at(order, position)
            if dual is None or not len(dual[1]):
                margin = _rough_margin(points, row, weights, reach)
            else:
                margin = dual[1][row] + weights[features] * points[row * width + features]
            if margin <= doubt and (
                margin < -doubt
                or (dual is not None and ties == FLOAT)
                or careful_margin(points, row, weights, dust, ties) <= 0
            ):
                if updates == limit:
                    outcome = HELD_AT_MISTAKE
                    break
                for column in range(width):
                    weights[column] += step * points[np.uint64(row * width + column)]
                if dual is not None:
                    dual[0][row] += 1
                    _add_gram_row(points, row, reach, step, dual[1])
                    if ties != FLOAT:
                        drift = 4 * features * _EPSILON * _largest_score(weights, reach, step)
                        cursor[DRIFT] += drift
                        doubt += drift
                updates += 1
                if len(log):
                    entry = updates - first_update - 1
                    log[entry, LOG_POINT] = row
                    log[entry, LOG_PASS] = pass_number
                    log[entry, LOG_MARGIN] = margin
                    for column in range(width):
                        log[entry, LOG_WEIGHTS + column] = weights[column]
                    # Leaving the loop to log lets it keep the weights in registers.
                    position += 1
                    break
            position += 1
        visits += stop - position
        if updates > before:
            cursor[LAST_PASS] = pass_number
    cursor[UPDATES] = updates
    cursor[PASS] = pass_number
    cursor[POSITION] = position
    return outcome


@compiled(inner=True, any_order=True)
def _sure_mistakes(
    points: Floats, reach: Any, weights: Floats, doubt: float
) -> tuple[int, int, float]:
    """Sure mistakes, possible mistakes and the loss."""
    sure = possible = 0
    loss = 0.0
    for row in range(len(points) // (len(reach) + 1)):
        margin = _rough_margin(points, row, weights, reach)
        sure += margin < -doubt
        possible += margin <= doubt
        loss -= margin if margin < -doubt else 0.0
    return sure, possible, loss


@compiled()
def tally(
    points: Floats,
    reach: Any,
    step: float,
    dust: Floats,
    ties: int,
    lines: Floats,
    mistakes: Indices,
    losses: Floats,
    wrong: NDArray[np.bool_],
) -> None:
    """Count the mistakes and loss of each row of `lines`. A non-empty `wrong` gets their mask."""
    for line in range(len(lines)):
        weights = lines[line]
        doubt = _doubt(weights, reach, step)
        count, possible, losses[line] = _sure_mistakes(points, reach, weights, doubt)
        if possible > count or len(wrong):
            count = 0
            for row in range(len(points) // len(weights)):
                margin = _rough_margin(points, row, weights, reach)
                if -doubt <= margin <= doubt:
                    margin = careful_margin(points, row, weights, dust, ties)
                    losses[line] -= margin if margin < 0 else 0.0
                count += margin <= 0
                if len(wrong):
                    wrong[row] = margin <= 0
        mistakes[line] = count
