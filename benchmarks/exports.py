"""Writing a run's table, predictions and an experiment, each beside a plain script."""

import csv
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.measure import best_time, milliseconds, points, print_table
from perceptron_gui.data.selection import Selection
from perceptron_gui.data.table import Column, Table
from perceptron_gui.experiment import Experiment
from perceptron_gui.files.experiment_file import load_scenes, save_scenes
from perceptron_gui.files.lesson import Scene
from perceptron_gui.files.predictions import export_predictions
from perceptron_gui.files.run_table import RunTable, Style
from perceptron_gui.learning.runs.run import Runner
from perceptron_gui.learning.runs.walker import Unit
from perceptron_gui.notation import as_typed
from perceptron_gui.wording.books import Notation

Case = tuple[str, Callable[[], object], Callable[[], object]]


def _experiment(rows: int, features: int) -> Experiment:
    x, y = points(rows, separable=False, features=features)
    columns = [Column.from_numbers(f"x{j}", values) for j, values in enumerate([*x.T, y])]
    table = Table("points", tuple(columns), np.zeros(rows, np.int32))
    return Experiment(table, Selection(tuple(range(features)), features, "-1", "1"))


def _plain_table(path: Path, table: RunTable, rows: int) -> None:
    """The perceptron in Fractions, as exact as ours, with a CSV row for each step."""
    train, every_visit = table.dataset.train, table.unit == Unit.VISIT
    typed = [(*map(as_typed, x), y) for x, y in zip(train.x, train.y.tolist(), strict=True)]
    w1 = w2 = b = as_typed(0)
    with path.open("w", newline="") as file:
        writer, k = csv.writer(file), 0
        for point, (x1, x2, y) in cycle(enumerate(typed)):
            if wrong := y * (w1 * x1 + w2 * x2 + b) <= 0:
                w1, w2, b = w1 + y * x1, w2 + y * x2, b + y
            if wrong or every_visit:
                writer.writerow([k := k + 1, point, float(w1), float(w2), float(b)])
                if k == rows:
                    return


def _tables(path: Path) -> Iterator[Case]:
    experiment = _experiment(200, 2).with_training(max_passes=10**6, max_updates=100_000)
    dataset = experiment.dataset()
    run = Runner(dataset.train, experiment.training).finish()
    for unit, style, rows in [
        (Unit.UPDATE, Style.CSV, 10_000),
        *((Unit.UPDATE, style, 100_000) for style in Style),
        (Unit.VISIT, Style.CSV, 100_000),
    ]:
        table = RunTable(run, dataset, Notation.of(experiment), unit)
        ours = partial(table.export, path, style, rows)
        yield f"{rows:,} {unit}s as {style.suffix}", ours, partial(_plain_table, path, table, rows)


def _large_files(path: Path, rows: int) -> Iterator[Case]:
    experiment = _experiment(rows, 4).with_training(max_passes=1)
    table, dataset = experiment.table, experiment.dataset()
    line = Runner(dataset.train, experiment.training).finish().line
    frame, (w, b) = pd.DataFrame({c.name: c.numbers for c in table.columns}), line.floats()

    def predict() -> None:
        scores = frame.iloc[:, :-1] @ w + b
        frame.assign(score=scores, predicted=np.where(scores >= 0, 1, -1)).to_csv(path, index=False)

    size, pickle = f"{rows:,} × 5", path.with_suffix(".gz")
    yield f"Predicting {size}", lambda: export_predictions(path, table, dataset, line), predict
    save = partial(frame.to_pickle, pickle, compression={"method": "gzip", "compresslevel": 1})
    yield f"Saving {size}", lambda: save_scenes(path, (Scene(experiment),)), save
    yield f"Reopening {size}", lambda: load_scenes(path), lambda: pd.read_pickle(pickle)


def _rows(path: Path) -> Iterator[list[str]]:
    for cases in (_tables(path), _large_files(path, 100_000), _large_files(path, 1_000_000)):
        for name, *both in cases:
            ours, peer = (best_time(work, 0, repeats=1) for work in both)
            yield [name, milliseconds(ours), milliseconds(peer), f"{peer / ours:.1f}×"]


def run() -> None:
    with tempfile.TemporaryDirectory() as folder:
        print_table(
            "Exports, beside a loop in Fractions with the csv module, or pandas' CSV and pickle",
            ("Job", "Ours", "The script", "Speed-up"),
            _rows(Path(folder) / "export"),
        )


if __name__ == "__main__":
    run()
