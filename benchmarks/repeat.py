"""Many runs: the command beside the loop that a student would write in NumPy, and the tab."""

import subprocess
import sys
import time
from dataclasses import replace
from functools import partial

import numpy as np

from benchmarks.desk import open_window, settle
from benchmarks.measure import best_time, milliseconds, print_table
from perceptron_gui.state.repeater import Over

_OURS = "import sys; from perceptron_gui.cli import main; sys.exit(main())"
RUNS, POINTS, _PEER_RUNS = 50_000, 100, 2000


def _in_numpy(random: np.random.Generator, order: str) -> tuple[int, float]:
    def points(count: int) -> np.ndarray:
        return np.column_stack([random.uniform(-1, 1, (count, 2)), np.ones(count)])

    target, x, w, updates = np.cross(*points(2)), points(POINTS), np.zeros(3), 0
    y, last = np.sign(x @ target), -1
    while len(wrong := np.flatnonzero(y * (x @ w) <= 0)) and updates < 1000 * POINTS:
        turn = np.searchsorted(wrong, last + 1) if order == "file" else random.integers(len(wrong))
        last = wrong[turn % len(wrong)]
        w, updates = w + y[last] * x[last], updates + 1
    test = points(1000)
    return updates, float(np.mean(np.sign(test @ w) != np.sign(test @ target)))


def _compare(order: str) -> list[str]:
    words = f"repeat random --points {POINTS} --runs {RUNS} --order {order} --json".split()
    command = [sys.executable, "-c", _OURS, *words]
    ours = best_time(lambda: subprocess.run(command, check=True, capture_output=True), repeats=1)
    random, start = np.random.default_rng(0), time.perf_counter()
    for _run in range(_PEER_RUNS):
        _in_numpy(random, order)
    peer = (time.perf_counter() - start) * RUNS / _PEER_RUNS
    return [order, f"{ours:.1f} s", f"{peer:.1f} s", f"{peer / ours:.1f}×"]


def _in_the_window() -> None:
    window = open_window()
    settle(window, lambda: window.views.tabs.show_page(window.views.runs))
    rows = []
    for runs in (1000, 1_000_000):
        window.workspace.repeater.ask(partial(replace, over=Over.PROBLEMS, chosen_runs=runs))
        start = time.perf_counter()
        stall = settle(window, window.views.runs.page.controls.run_button.click)
        rows.append((f"{runs:,}", f"{time.perf_counter() - start:.2f} s", milliseconds(stall)))
    window.close()
    print_table(
        f"Random problems of {POINTS} points in the window (goal: 1,000 within 1 s)",
        ("Runs", "From the click to the last plot", "Longest stall"),
        rows,
    )


def run() -> None:
    print_table(
        f"{RUNS:,} random problems of {POINTS} points (goal: 10×; NumPy from {_PEER_RUNS:,} runs)",
        ("Order", "Our whole process", "NumPy loop", "Speed-up"),
        map(_compare, ("file", "random-mistake")),
    )
    _in_the_window()


if __name__ == "__main__":
    run()
