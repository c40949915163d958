"""The point of a convex hull nearest the origin, by SciPy, in floats. separability.py checks it."""

from contextlib import ExitStack
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from perceptron_gui.errors import Progress
from perceptron_gui.learning.elsewhere import elsewhere
from perceptron_gui.learning.points import Floats, Indices

# nnls holds the GIL, and beyond this many dimensions for long enough to freeze a window.
_MOST_IN_PROCESS = 128
_SLACK = 1e-7


class Nearest(NamedTuple):
    """The rows that mix to the nearest point, their shares, and a v with every v·z about ≥ 1."""

    rows: Indices
    shares: Floats
    direction: Floats | None  # None if the hull seems to hold the origin


def nearest_in_floats(z: Floats, progress: Progress) -> Nearest:
    """It solves for a few of the points, adds those that the answer fails, and solves again."""
    from scipy.optimize import nnls  # slow to import

    (count, width), size = z.shape, max(z.max(), -z.min()) or 1.0
    rows = np.linspace(0, count - 1, count if count <= 4 * width else 2 * width).round().astype(int)
    with ExitStack() as stack:
        solve = nnls
        if min(count, width) > _MOST_IN_PROCESS:
            solve = partial(stack.enter_context(elsewhere("scipy.optimize")), progress, nnls)
        # Keeping the nearest points stops the answers from circling. In the end it would keep all.
        kept = 2.0 * width
        while True:
            progress(0.5)
            system = np.vstack([z[rows].T / size, np.ones(len(rows))])
            try:
                shares, residual = solve(system, np.eye(1, width + 1, width)[0], maxiter=50 * width)
            except RuntimeError:
                return Nearest(rows[:1], np.ones(1), None)
            found = Nearest(rows[shares > 0], shares[shares > 0] / shares.sum(), None)
            if residual < 1e-13:
                return found
            direction: Any = np.linalg.lstsq(z[found.rows], np.ones(len(found.rows)))[0]
            margins = z @ direction
            failed = np.setdiff1d(np.flatnonzero(margins < 1 - _SLACK), rows)
            if not len(failed):
                return Nearest(found.rows, found.shares, direction)
            near, worst = (each[np.argsort(margins[each])] for each in (rows, failed))
            rows = np.unique(np.concatenate([found.rows, near[: int(kept)], worst[: 2 * width]]))
            kept *= 1.05


def surely_hold_origin(corners: Floats) -> bool:
    """A proof by error bounds, for a simplex of full dimension whose corners are rounded once."""
    system = np.vstack([corners.T[corners.any(axis=0)], np.ones(len(corners))])
    if system.shape[0] != system.shape[1]:
        return False
    inverse = np.linalg.pinv(system := system / np.abs(system).max(axis=1, keepdims=True))
    rounding = (len(system) + 4) * 2.0**-52 * np.abs(inverse) @ np.abs(system)
    error = (np.abs(np.eye(len(system)) - inverse @ system) + rounding).sum(axis=1).max()
    shares = inverse[:, -1]
    return bool(error < 0.5 and shares.min() > 2 * error * shares.max())
