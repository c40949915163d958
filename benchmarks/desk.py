"""The real window, with a home of its own, for the benchmarks that need it."""

import os
import tempfile
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEventLoop, QSettings, Qt, QTimer

from perceptron_gui.data.selection import Selection
from perceptron_gui.data.table import Column, Table
from perceptron_gui.experiment import Experiment
from perceptron_gui.learning.points import Floats
from perceptron_gui.state.preferences import Preferences
from perceptron_gui.ui.app.application import Application
from perceptron_gui.ui.app.display import display_problem
from perceptron_gui.ui.app.main_window import MainWindow

_HOME = tempfile.TemporaryDirectory()
HOME = Path(_HOME.name)


@cache
def application() -> Application:
    if display_problem():
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    return Application()


def open_window() -> MainWindow:
    application()
    settings = QSettings(str(HOME / "settings.ini"), QSettings.Format.IniFormat)
    settings.setValue("language", "en")
    window = MainWindow(Preferences(settings), HOME / "recovery")
    window.resize(1366, 740)
    window.show()
    settle(window)
    return window


def experiment_of(x: Floats, labels: np.ndarray) -> Experiment:
    columns = [Column.from_numbers(f"x{index}", values) for index, values in enumerate(x.T)]
    table = Table("", (*columns, Column.from_numbers("class", labels)), np.arange(len(x)))
    return Experiment(table, Selection((0, 1), len(columns), None, "1"))


def wait(finished: Callable[[], object], begin: Callable[[], object] = lambda: None) -> float:
    """Call `begin`, run the event loop until `finished`, and return the longest stall."""
    loop, timer = QEventLoop(), QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    ticks = [time.perf_counter()]

    def tick() -> None:
        ticks.append(time.perf_counter())
        if len(ticks) > 3 and finished():  # the first rounds paint what `begin` changed
            loop.quit()

    begin()
    ticks.append(time.perf_counter())
    timer.timeout.connect(tick)
    timer.start()
    loop.exec()
    timer.stop()
    return float(np.diff(ticks).max())


def settle(window: MainWindow, begin: Callable[[], object] = lambda: None) -> float:
    """Wait until no work is left, and return the longest stall."""
    return wait(lambda: not window.busy and not window.workspace.playback.running, begin)
