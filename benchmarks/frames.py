"""Painting the whole window, beside matplotlib redrawing the same scatter and line."""

import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from benchmarks.desk import application, experiment_of, open_window, settle
from benchmarks.measure import best_time, milliseconds, points, print_table
from perceptron_gui.data.preparation import Split
from perceptron_gui.learning.points import Floats, Labels
from perceptron_gui.learning.settings import Kernel
from perceptron_gui.ui.app.main_window import MainWindow
from perceptron_gui.ui.canvas.projection import ALONG_W

_FRAMES = 120
_KERNEL_UPDATES = 1000


def _frame_times(window: MainWindow, change: Callable[[int], object]) -> Floats:
    painted: list[object] = []
    canvas, times = window.views.train.canvas, []
    connection = canvas.painted.connect(painted.append)
    for frame in range(_FRAMES):
        start = time.perf_counter()
        painted.clear()
        change(frame)
        while not painted or not canvas.up_to_date:
            application().processEvents()
        application().processEvents()
        times.append(time.perf_counter() - start)
    canvas.painted.disconnect(connection)
    return np.array(times)


def _matplotlib(x: Floats, y: Labels) -> float:
    canvas = FigureCanvasAgg(Figure(figsize=(7.3, 5), dpi=100))
    axes = canvas.figure.subplots()
    for label, marker in ((-1, "o"), (1, "^")):
        axes.scatter(*x[y == label].T, marker=marker, s=16)
    axes.plot([0, 6], [6, 0])
    return best_time(canvas.draw, 0.3, repeats=2)


def _compare(window: MainWindow, rows: int) -> list[str]:
    x, y = points(rows, separable=False)
    workspace, train = window.workspace, window.views.train
    settle(window, lambda: workspace.document.open(experiment_of(x, y)))
    train.details.setCurrentWidget(train.updates)
    step = np.median(_frame_times(window, lambda frame: workspace.playback.step()))
    zooms = _frame_times(window, lambda frame: train.canvas.zoom(1.03 if frame < 60 else 1 / 1.03))
    split = workspace.experiment.with_preparation(split=Split.TAIL)
    settle(window, lambda: workspace.document.change("", split))
    with_split = np.median(_frame_times(window, lambda frame: workspace.playback.step()))
    peer = _matplotlib(x, y)
    times = map(milliseconds, (step, with_split, np.median(zooms), peer))
    return [f"{rows:,}", *times, f"{peer / step:.1f}×"]


def _many_features(window: MainWindow, rows: int, features: int) -> list[str]:
    workspace, train = window.workspace, window.views.train
    experiment = experiment_of(*points(rows, separable=False, features=features))
    experiment = experiment.with_selection(features=tuple(range(features)))
    stall, times = settle(window, lambda: workspace.document.open(experiment)), []
    train.details.setCurrentWidget(train.weights)
    for pair in (ALONG_W, (0, 1)):
        settle(window, partial(train.canvas.show_pair, pair))
        times.append(np.median(_frame_times(window, lambda frame: workspace.playback.step())))
    return [f"{rows:,} × {features}", *map(milliseconds, (*times, stall))]


def _kernel(window: MainWindow, name: str, **settings: Any) -> list[str]:
    """Late in the first passes over overlapping classes, when hundreds of points have an α."""
    workspace, train = window.workspace, window.views.train
    experiment = experiment_of(*points(2000, separable=False)).with_training(**settings)
    settle(window, lambda: workspace.document.open(experiment))
    settle(window, lambda: workspace.playback.seek(_KERNEL_UPDATES + _FRAMES))
    settle(window, lambda: workspace.playback.seek(_KERNEL_UPDATES))
    train.details.setCurrentWidget(train.updates)
    times = _frame_times(window, lambda frame: workspace.playback.step())
    support = np.count_nonzero(workspace.playback.snapshot.counts)
    return [name, f"{support:,}", *map(milliseconds, np.percentile(times, (50, 95)))]


def _scrub(window: MainWindow) -> list[str]:
    workspace, playback = window.workspace, window.workspace.playback
    experiment = experiment_of(*points(1_000_000, separable=False))
    settle(window, lambda: workspace.document.open(experiment))
    settle(window, playback.finish)
    run = workspace.trainer.run
    targets = np.random.default_rng(0).integers(run.updates, size=_FRAMES).tolist()
    window.views.train.details.setCurrentIndex(0)
    times = _frame_times(window, lambda frame: playback.seek(targets[frame]))
    parts = ((state, *state, *state.weights, *state.weights[0]) for state in run.checkpoints)
    size = sum(sys.getsizeof(each) for state in parts for each in state)
    slowest = map(milliseconds, (np.median(times), times.max()))
    return [f"{run.updates:,}", *slowest, f"{size / 1e6:.1f} MB"]


def run() -> None:
    window = open_window()
    print_table(
        "Median frame of the whole window (goal: 16.7 ms; 20× matplotlib at 1,000,000)",
        ("Rows", "One update", "With live accuracy", "Zooming", "matplotlib", "Speed-up"),
        (_compare(window, rows) for rows in (100, 1000, 10_000, 100_000, 1_000_000)),
    )
    print_table(
        "Median frame of one update with many features (goal: 16 ms at 10,000 × 100)",
        ("Data", "All features", "Two features", "Longest stall on opening"),
        (_many_features(window, *size) for size in ((1000, 10), (10_000, 100), (2000, 784))),
    )
    print_table(
        "A kernel update with its boundary, at 2,000 points (goal: 16 ms)",
        ("Kernel", "Points with α", "Median", "95th percentile"),
        [
            _kernel(window, "Gaussian", kernel=Kernel.RBF),
            _kernel(window, "Cubic", kernel=Kernel.POLY, degree=3),
        ],
    )
    print_table(
        "Scrubbing at 1,000,000 rows, painting included (goal: 50 ms and 200 MB)",
        ("Updates", "Median", "Slowest", "Run"),
        [_scrub(window)],
    )
    window.close()


if __name__ == "__main__":
    run()
