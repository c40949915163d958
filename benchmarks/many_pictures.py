"""60,000 pictures of 784 pixels in ten classes, from the file to scrubbing, in the real window."""

import resource
import time
from collections.abc import Callable, Iterator
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.desk import HOME, open_window, settle
from benchmarks.measure import milliseconds, pictures, print_table
from perceptron_gui.experiment import Experiment
from perceptron_gui.ui.app.main_window import MainWindow


def _write(path: Path) -> None:
    x, digits = pictures(60_000)
    table = pd.DataFrame(x.astype(np.uint8)).add_prefix("pixel")
    table.assign(label=digits).to_csv(path, index=False)


def _work(window: MainWindow, path: Path) -> Iterator[tuple[str, Callable[[], object]]]:
    workspace, playback, train = window.workspace, window.workspace.playback, window.views.train
    edit = partial(workspace.document.edit, "")
    first, second, *more = map(str, range(10))
    classes = {"label": 784, "negative": first, "positive": second, "more": tuple(more)}
    yield "Open the CSV", partial(window.opener.open, path)
    yield "Pass limit 20", partial(edit, Experiment.with_training, max_passes=20)
    everything = partial(edit, Experiment.with_selection, features=tuple(range(784)), **classes)
    yield "All features and classes", everything
    yield "Step", playback.step
    yield "Train to the end", playback.finish
    for share in (0.5, 0.1, 0.9):
        place = int(share * workspace.trainer.run.updates)
        yield f"Go to update {place:,}", partial(playback.seek, place)
    for index in range(train.details.count()):
        if train.details.isTabVisible(index):
            yield train.details.tabText(index), partial(train.details.setCurrentIndex, index)
            yield "… and Step", playback.step


def _timed(window: MainWindow, name: str, begin: Callable[[], object]) -> list[str]:
    start = time.perf_counter()
    stall = settle(window, begin)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return [name, milliseconds(time.perf_counter() - start), milliseconds(stall), f"{peak:,.0f} MB"]


def run() -> None:
    with get_context("spawn").Pool(1) as elsewhere:  # so that making the file adds no memory here
        elsewhere.apply(_write, [path := HOME / "pictures.csv"])
    window = open_window()
    print_table(
        "60,000 × 784 in ten classes (goals: no stall over 50 ms, and 2 GB)",
        ("Work", "Until all is done", "Longest stall", "Peak memory"),
        (_timed(window, *each) for each in _work(window, path)),
    )
    window.close()


if __name__ == "__main__":
    run()
