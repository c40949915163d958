"""Loading 1,000,000 rows × 5 columns beside a plain pandas.read_csv.

Every load runs in a fresh process, on a worker thread, while the main thread ticks as a window
would. Peak memory is the growth of the process during the load.
"""

import multiprocessing
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import psutil

from benchmarks.measure import milliseconds, print_table
from perceptron_gui.data.reading import read_table

ROWS = 1_000_000
REPEATS = 3


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    stall: float  # the longest wait of the main thread
    silence: float  # the longest time between progress reports


def _load(path: Path, peer_options: dict[str, str] | None) -> Cost:
    process = psutil.Process()
    peak = before = process.memory_info().rss
    reports = [time.perf_counter()]
    ticks = reports.copy()
    with ThreadPoolExecutor(1) as worker:
        if peer_options is None:
            work = worker.submit(
                read_table, path, progress=lambda share: reports.append(time.perf_counter())
            )
        else:
            work = worker.submit(pd.read_csv, path, **peer_options)
        while not work.done():
            time.sleep(0.002)
            ticks.append(time.perf_counter())
            peak = max(peak, process.memory_info().rss)
        work.result()
    silence = np.diff([*reports, ticks[-1]]).max()
    return Cost(ticks[-1] - ticks[0], (peak - before) / 2**20, np.diff(ticks).max(), silence)


def _median_cost(path: Path, peer_options: dict[str, str] | None) -> Cost:
    with ProcessPoolExecutor(
        1, multiprocessing.get_context("spawn"), max_tasks_per_child=1
    ) as pool:
        costs = [pool.submit(_load, path, peer_options).result() for _ in range(REPEATS)]
    return Cost(*np.median(costs, axis=0))


def _files() -> Iterator[tuple[str, pd.DataFrame, dict[str, str]]]:
    random = np.random.default_rng(0)
    numbers = pd.DataFrame(random.normal(5, 1, (ROWS, 4)), columns=list("abcd"))
    signs = random.choice([-1, 1], ROWS)
    words = np.where(signs > 0, "versicolor", "setosa")
    yield "17 digits, labels ±1", numbers.assign(label=signs), {}
    yield "3 decimals, text labels", numbers.round(3).assign(label=words), {}
    yield "1 decimal, text labels", numbers.round(1).assign(label=words), {}
    yield "decimal commas", numbers.round(4).assign(label=signs), {"sep": ";", "decimal": ","}
    gaps = numbers.round(4).mask(random.random((ROWS, 4)) < 0.01)
    yield "1% of cells NA", gaps.assign(label=signs), {}


def _rows(folder: Path) -> Iterator[list[str]]:
    path = folder / "table.csv"
    for name, frame, options in _files():
        frame.to_csv(path, index=False, na_rep="NA", **options)
        ours, peer = _median_cost(path, None), _median_cost(path, options)
        yield [
            name,
            f"{milliseconds(ours.seconds)} / {milliseconds(peer.seconds)}",
            f"{ours.seconds / peer.seconds:.1f}×",
            f"{ours.megabytes:.0f} MB / {peer.megabytes:.0f} MB",
            f"{ours.megabytes / peer.megabytes:.1f}×",
            milliseconds(ours.stall),
            milliseconds(ours.silence),
        ]


def run() -> None:
    header = ["File", "Time, ours / pandas", "Ratio", "Peak memory, ours / pandas", "Ratio"]
    header += ["Longest stall", "Longest gap in progress"]
    with tempfile.TemporaryDirectory() as folder:
        print_table(f"Loading {ROWS:,} rows × 5 columns", header, _rows(Path(folder)))


if __name__ == "__main__":
    run()
