"""Keeping the line in view while stepping, unless the user has chosen a view of their own."""

import numpy as np

from perceptron_gui.learning.runs.state import Status
from perceptron_gui.ui.canvas.frame import Frame, Range, widened
from perceptron_gui.ui.canvas.plot import Plot

# Beyond this the points would be too small to see, and the canvas says where the line is.
_MOST_WIDENING = 3.5


class Follower:
    """The view only widens from step to step, so it does not jitter. A jump starts afresh."""

    def __init__(self, plot: Plot) -> None:
        self._plot = plot
        self._number = 0
        self._wide: tuple[Range, ...] | None = None

    def follow(self) -> None:
        plot, picture = self._plot, self._plot.picture
        if (snapshot := picture.snapshot) is None or picture.line is None:
            return
        stride, self._number = abs(snapshot.number - self._number), snapshot.number
        if plot.cloud is None or plot.fitted is None or plot.cloud.projection.turns_with_line:
            return
        view, data = plot.fitted, plot.cloud.ranges
        line = plot.cloud.projection.trace(picture.line)
        settled = not snapshot.number or snapshot.status != Status.RUNNING
        if view == self._wide and (stride > 1 or settled):
            view = data
        if stride and line.exists and not Frame(view[0], view[1], 1, 1).boundary(line).ends():
            wider = widened(view, data, line)
            if (np.ptp(wider, axis=1) <= _MOST_WIDENING * np.ptp(data, axis=1)).all():
                view = self._wide = wider
        if view != plot.fitted:
            plot.look_at(*view)
