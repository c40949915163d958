"""The longest that the GUI thread is kept waiting, and how soon work stops, at a million rows."""

import threading
import time
from collections.abc import Callable, Iterator
from functools import partial
from unittest.mock import patch

import numpy as np

from benchmarks.desk import HOME, open_window, settle, wait
from benchmarks.measure import milliseconds, points, print_table
from perceptron_gui import editing
from perceptron_gui.data.preparation import Split
from perceptron_gui.data.scaling import Scaling
from perceptron_gui.experiment import Experiment
from perceptron_gui.files.run_table import Style
from perceptron_gui.ui.app.main_window import MainWindow

CSV = HOME / "million.csv"


def write_csv() -> None:
    x, y = points(1_000_000, separable=False, features=4)
    np.savetxt(CSV, np.column_stack([x, y]), "%g", ",", header="a,b,c,d,class", comments="")


def _work(window: MainWindow) -> Iterator[tuple[str, Callable[[], object]]]:
    workspace, views, exporter = window.workspace, window.views, window.exporter

    def change(make: Callable[..., Experiment], **changes: object) -> Callable[[], None]:
        return partial(workspace.document.edit, "", make, **changes)

    yield "Load a CSV", partial(window.opener.open, CSV)
    yield "Train 1,000 passes", workspace.playback.finish
    yield "Table tab", partial(views.tabs.show_page, views.table)
    yield "Explore tab", partial(views.tabs.show_page, views.explore)
    yield "Train tab", partial(views.tabs.show_page, views.train)
    yield "Save", partial(window.saver.save_to, HOME / "million.perceptron")
    yield "Go to update 100,000", partial(workspace.playback.seek, 100_000)
    yield "Export PNG", exporter.save_png
    yield "Export SVG", exporter.save_svg
    yield "Export GIF", exporter.save_gif
    yield "Export 100,000 updates", partial(exporter.save_updates, Style.CSV)
    yield "Export predictions", exporter.save_predictions
    yield "Export report", exporter.save_report
    yield "Open the saved file", partial(window.opener.open, HOME / "million.perceptron")
    yield "Add a point", partial(workspace.editor.edit, "", editing.with_point, np.ones(2), 1)
    yield "Delete a point", partial(workspace.editor.edit, "", editing.without_point, 5)
    yield "z-score", change(Experiment.with_preparation, scaling=Scaling.Z_SCORE)
    yield "Stratified split", change(Experiment.with_preparation, split=Split.STRATIFIED)
    yield "Pass limit 5", change(Experiment.with_training, max_passes=5)
    yield "Evaluate tab", partial(views.tabs.show_page, views.evaluate)
    yield "Evaluate", workspace.evaluator.run


def _timed(window: MainWindow, name: str, begin: Callable[[], object]) -> list[str]:
    start = time.perf_counter()
    stall = settle(window, begin)
    return [name, milliseconds(time.perf_counter() - start), milliseconds(stall)]


def _stop_time(window: MainWindow, begin: Callable[[], object], stop: Callable[[], object]) -> str:
    """From the command until the window has been painted and no other thread is left."""
    settle(window)
    idle, start = threading.active_count(), time.perf_counter()
    wait(lambda: time.perf_counter() - start > 0.15, begin)
    start = time.perf_counter()
    surveying = window.workspace.survey.worker  # it has the curves to finish, whatever was stopped
    wait(lambda: threading.active_count() <= idle + surveying.busy, stop)
    return milliseconds(time.perf_counter() - start)


def _stops(window: MainWindow) -> list[str]:
    workspace, playback = window.workspace, window.workspace.playback
    window.saver.save()
    settle(window, partial(window.opener.open, CSV))
    pairs = (
        (playback.finish, playback.pause),
        (playback.finish, playback.reset),
        (partial(window.opener.open, CSV), window.opener.worker.cancel),
        (workspace.evaluator.run, workspace.evaluator.worker.cancel),
        (window.exporter.save_gif, window.exporter.worker.cancel),
    )
    return [_stop_time(window, *pair) for pair in pairs]


def run() -> None:
    write_csv()
    window = open_window()
    with (
        patch(
            "perceptron_gui.ui.commands.exporter.file_to_save", lambda *asked: HOME / asked[2].name
        ),
        patch("perceptron_gui.ui.commands.exporter.file_to_open", lambda *asked: CSV),
    ):
        print_table(
            "Work in the window at 1,000,000 × 5 (goal: no stall over 50 ms)",
            ("Work", "Until all is done", "Longest stall"),
            (_timed(window, *each) for each in _work(window)),
        )
        print_table(
            "Until a command takes effect (goal: 100 ms)",
            ("Pause", "Reset", "Cancel loading", "Cancel Evaluate", "Cancel a GIF"),
            [_stops(window)],
        )
    np.savetxt(wide := HOME / "wide.csv", np.column_stack(points(5000, False, 1999)), "%g", ",")
    print_table(
        "Other work (goals: no stall over 50 ms, and Iris played within about 30 s)",
        ("Work", "Until all is done", "Longest stall"),
        [
            _timed(window, "Load 5,000 × 2,000", partial(window.opener.open, wide)),
            _timed(window, "Open Iris", partial(window.opener.open_example, "iris")),
            _timed(window, "Run it at the default speed", window.workspace.playback.run),
        ],
    )
    window.close()


if __name__ == "__main__":
    run()
