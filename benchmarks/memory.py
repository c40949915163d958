"""The window's resident memory. Usage: python -m benchmarks.memory [MINUTES]"""

import itertools
import sys
import time
from collections.abc import Iterator

import psutil

from benchmarks.desk import open_window, settle, wait
from benchmarks.measure import print_table
from benchmarks.stalls import CSV, write_csv
from perceptron_gui.ui.app.main_window import MainWindow


def _megabytes() -> str:
    return f"{psutil.Process().memory_info().rss / 1e6:,.0f} MB"


def _use_every_tab(window: MainWindow) -> None:
    settle(window, window.workspace.playback.finish)
    for index in reversed(range(window.views.tabs.bar.count())):
        window.views.tabs.bar.setCurrentIndex(index)
        settle(window)


def _measure(window: MainWindow, minutes: float) -> Iterator[tuple[str, str]]:
    workspace = window.workspace
    settle(window, workspace.playback.finish)
    yield "Iris, trained", _megabytes()
    _use_every_tab(window)
    settle(window, workspace.evaluator.run)
    settle(window, workspace.repeater.run)
    yield "Iris, every tab used", _megabytes()
    write_csv()
    settle(window, lambda: window.opener.open(CSV))
    _use_every_tab(window)
    yield "1,000,000 × 5, trained, every tab shown", _megabytes()
    workspace.playback.set_speed(60)
    rates = itertools.cycle((0.5, 1.0))
    for quarter in range(1, 5):
        end = time.monotonic() + 15 * minutes
        while time.monotonic() < end:
            workspace.document.change("", workspace.experiment.with_training(rate=next(rates)))
            for start in (workspace.playback.run, workspace.playback.finish):
                until = time.monotonic() + 1
                wait(lambda until=until: time.monotonic() > until, start)
            workspace.playback.reset()
        yield f"… after {quarter * minutes / 4:g} minutes of running and resetting", _megabytes()


def run(minutes: float = 10) -> None:
    window = open_window()
    title = "Memory (goal: 350 MB on Iris, 1 GB at 1,000,000 × 5, and flat)"
    print_table(title, ("State", "Resident"), _measure(window, minutes))
    window.close()


if __name__ == "__main__":
    run(*map(float, sys.argv[1:]))
