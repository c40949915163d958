"""perceptron-cli from start to exit, beside a script on pandas and scikit-learn."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.measure import best_time, milliseconds, points, print_table

_PASSES = "100"
_OURS = "import sys; from perceptron_gui.cli import main; sys.exit(main())"
_PEER = """
import sys, pandas
from sklearn.linear_model import Perceptron
frame = pandas.read_csv(sys.argv[1])
Perceptron(shuffle=False, tol=None, max_iter=int(sys.argv[2])).fit(frame[["x0", "x1"]], frame.y)
"""


def _tables() -> Iterator[tuple[str, pd.DataFrame]]:
    def table(rows: int, features: int = 4) -> pd.DataFrame:
        x, y = points(rows, separable=False, features=features)
        return pd.DataFrame(x).add_prefix("x").assign(y=y)

    yield "100 × 5", table(100)
    yield "5,000 × 2,000", table(5000, 1999)
    large = table(1_000_000)
    yield "1,000,000 × 5", large
    yield "… sorted by class", large.sort_values("y")
    yield "… near 1e-9 and 1e12", large.assign(x0=large.x0 * 1e-9, x1=large.x1 * 1e12)
    yield "… with 5,000 names in a column", large.assign(x3=np.char.mod("n%d", large.index % 5000))


def _time(*arguments: object) -> float:
    command = [sys.executable, "-c", *map(str, arguments)]
    return best_time(lambda: subprocess.run(command, check=True, capture_output=True), 0, repeats=2)


def _compare(name: str, table: pd.DataFrame, path: Path) -> list[str]:
    table.to_csv(path, index=False)
    ours = _time(_OURS, "train", path, "--max-passes", _PASSES, "--json")
    peer = _time(_PEER, path, _PASSES)
    return [name, milliseconds(ours), milliseconds(peer), f"{peer / ours:.1f}×"]


def run() -> None:
    with tempfile.TemporaryDirectory() as folder:
        print_table(
            f"perceptron-cli train, {_PASSES} passes on overlapping classes",
            ("File", "Ours, with theory and best line", "The script", "Speed-up"),
            (_compare(*case, Path(folder) / "points.csv") for case in _tables()),
        )


if __name__ == "__main__":
    run()
