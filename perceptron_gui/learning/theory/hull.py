"""The convex hull of points in the plane, to draw, by Andrew's monotone chain."""

from typing import Any

import numpy as np

from perceptron_gui.learning.decimals import FEW_VALUES
from perceptron_gui.learning.loops.compiled import Loop
from perceptron_gui.learning.points import Floats


def hull(x: Floats) -> Floats:
    """The vertices, anticlockwise from the lowest of the leftmost."""
    points = x.take(np.argsort(x[:, 0]), axis=0)
    # Half a turn makes the upper chain a lower one.
    ring = np.concatenate([_lower_chain(points.copy()), -_lower_chain(-points[::-1])])
    repeats = (ring == np.roll(ring, -1, axis=0)).all(axis=1)
    return ring[:1] if repeats.all() else ring[~repeats]


def _lower_chain(points: Floats) -> Floats:
    flat = points.reshape(-1)
    length = _sweep(flat) if len(flat) > FEW_VALUES else _sweep.plain(flat.data)
    return points[:length]


@Loop
def _sweep(flat: Any) -> int:
    """Move the lower hull of points sorted by x to the front, and return its length."""
    end = 0
    for at in range(0, len(flat), 2):
        x, y = flat[at], flat[at + 1]
        if end and x == flat[end - 2]:
            if y >= flat[end - 1]:
                continue
            end -= 2
        while end > 2:
            run, rise = flat[end - 2] - flat[end - 4], flat[end - 1] - flat[end - 3]
            if run * (y - flat[end - 1]) > rise * (x - flat[end - 2]):
                break
            end -= 2
        flat[end], flat[end + 1] = x, y
        end += 2
    return end // 2
