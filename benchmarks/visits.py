"""Going to any visit of a long run, with the table by visit in view."""

import time

import numpy as np

from benchmarks.desk import application, experiment_of, open_window, settle
from benchmarks.measure import milliseconds, points, print_table
from perceptron_gui.learning.runs.walker import Unit
from perceptron_gui.ui.app.main_window import MainWindow

_JUMPS = 60


def _jumps(window: MainWindow, rows: int) -> list[str]:
    workspace, playback = window.workspace, window.workspace.playback
    settle(window, lambda: workspace.document.open(experiment_of(*points(rows, separable=False))))
    playback.set_unit(Unit.VISIT)
    settle(window, playback.finish)
    settle(window)
    visits, times = playback.playhead, []
    for visit in np.random.default_rng(0).integers(visits, size=_JUMPS).tolist():
        start = time.perf_counter()
        playback.seek(visit)
        application().processEvents()
        times.append(time.perf_counter() - start)
    stall = settle(window, window.exporter.copy_solution)
    return [f"{rows:,}", f"{visits:,}", *map(milliseconds, (np.median(times), max(times), stall))]


def run() -> None:
    window = open_window()
    print_table(
        "Going to a random visit, painting included (goal: 50 ms)",
        ("Rows", "Visits", "Median", "Slowest", "Longest stall copying the solution"),
        (_jumps(window, rows) for rows in (100, 10_000, 1_000_000)),
    )
    window.close()


if __name__ == "__main__":
    run()
