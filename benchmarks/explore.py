"""Drawing the Explore tab's two pages, beside pandas and matplotlib doing so in a notebook."""

import gc
import io
import time
from collections.abc import Iterator
from itertools import chain

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from benchmarks.desk import application, experiment_of, wait
from benchmarks.measure import milliseconds, points, print_table
from perceptron_gui.experiment import Experiment
from perceptron_gui.learning.points import Floats
from perceptron_gui.state.document import Document
from perceptron_gui.state.points import LiveDataset
from perceptron_gui.ui.bindings import gui_post
from perceptron_gui.ui.tabs.explore.tab import ExploreTab
from perceptron_gui.ui.widgets.pages import LazyPage
from perceptron_gui.ui.widgets.theme import apply_theme

ROWS = 1_000_000


def _cases(x: Floats, y: np.ndarray) -> Iterator[tuple[str, Experiment]]:
    yield "100 × 5", experiment_of(x[:100], y[:100])
    yield "300 × 2,000", experiment_of(*points(300, separable=False, features=1999))
    yield "10,000 × 2,000", experiment_of(*points(10_000, separable=False, features=1999))
    yield "1,000,000 × 5, every pair separable", experiment_of(x + 8 * y[:, None], y)
    yield (
        "1,000,000 × 5, near 1e-9 and 1e12",
        experiment_of(x * [1e-9, 1, 1e12, 1] + [0, 1e12, 0, 0], y),
    )
    yield "1,000,000 × 5, 5,000 classes", experiment_of(x, np.arange(ROWS) % 5000)


def _visit(experiment: Experiment) -> list[float]:
    """Seconds for the first page, the second, and then its marks; and the longest stall."""
    gc.collect()  # the last tab must not be collected on a worker
    document = Document(experiment)
    prepared = LiveDataset(gui_post(), document)
    lazy = LazyPage(lambda: ExploreTab(document, prepared))  # building it counts too
    lazy.resize(1090, 690)
    wait(lambda: prepared.value is not None)
    times, stalls = [time.perf_counter()], []
    for begin, finished in (
        (lazy.show, lambda: lazy.page.features.ready),
        (lambda: lazy.page.page_switch.group.button(1).click(), lambda: lazy.page.columns.ready),
        (lazy.update, lambda: not lazy.page.columns.prover.busy),
    ):
        stalls.append(wait(finished, begin))
        times.append(time.perf_counter())
    lazy.close()
    return [*np.diff(times), max(stalls)]


def _notebook(x: Floats, y: np.ndarray) -> float:
    start = time.perf_counter()
    frame = pd.DataFrame(x)
    frame[[0, 1]].groupby(y).describe()
    figure = Figure(figsize=(8, 6))
    for (row, column), axes in np.ndenumerate(figure.subplots(x.shape[1], x.shape[1])):
        for _label, part in frame.groupby(y):
            if row == column:
                axes.hist(part[row], bins=24)
            else:
                axes.plot(part[column], part[row], ".")
    figure.savefig(io.BytesIO(), format="raw")
    return time.perf_counter() - start


def run() -> None:
    application()
    apply_theme(dark=False)
    x, y = points(ROWS, separable=False, features=4)
    usual = experiment_of(x, y)
    rows = [("1,000,000 × 5, first visit", _visit(usual))]
    for name, experiment in chain([("1,000,000 × 5", usual)], _cases(x, y)):
        rows.append((name, np.min([_visit(experiment) for _attempt in range(3)], axis=0).tolist()))
    print_table(
        "Explore: time until each page is drawn (the first visit includes importing SciPy)",
        [
            "rows × columns",
            "chosen features",
            "all columns",
            "then separable marks",
            "longest stall",
        ],
        ([name, *map(milliseconds, figures)] for name, figures in rows),
    )
    ours, peer = sum(rows[1][1][:2]), _notebook(x, y)
    print_table(
        "Explore: both pages at 1,000,000 × 5",
        ["ours", "pandas describe and a matplotlib scatter matrix", "speed"],
        [[milliseconds(ours), milliseconds(peer), f"{peer / ours:.1f}×"]],
    )


if __name__ == "__main__":
    run()
