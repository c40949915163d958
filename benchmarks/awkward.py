"""The estimator on values that are hard for exact arithmetic, and the search for the best line."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn.linear_model import Perceptron

from benchmarks.measure import best_time, milliseconds, points, print_table
from perceptron_gui.estimator import TextbookPerceptron
from perceptron_gui.learning.points import Floats, Labels

_ROWS, _PASSES = 5000, 20


def _cases() -> Iterator[tuple[str, Floats, Labels]]:
    x, y = points(_ROWS, separable=False, rounded=False)
    yield "17 digits", x, y
    yield "Near 1e-9", x * 1e-9, y
    yield "Near 1e-6, three classes", x * 1e-6, np.where(x[:, 0] > 4, 2, y > 0).astype(np.int8)
    yield "Seconds since 1970", np.rint(x * [1e6, 1] + [1.7e9, 0]), y
    yield "Ninths", np.rint(x * 2) / 9, y
    yield "Thirds, on a few places near 0", np.rint(x - 3) / 3, y
    yield "12 features", *points(_ROWS, separable=False, features=12)


def _compare(name: str, x: Floats, y: Labels) -> list[object]:
    ours = (TextbookPerceptron(max_passes=_PASSES, line=line) for line in ("last", "best"))
    models = (*ours, Perceptron(shuffle=False, tol=None, max_iter=_PASSES))
    last, best, peer = (best_time(partial(model.fit, x, y), 0.3, repeats=1) for model in models)
    return [name, milliseconds(last), milliseconds(peer), f"{peer / last:.2g}×", milliseconds(best)]


def run() -> None:
    print_table(
        f"Awkward values, {_ROWS:,} overlapping rows for {_PASSES} passes",
        ("Values", "Ours", "scikit-learn", "Speed-up", "Ours with the best line"),
        (_compare(*case) for case in _cases()),
    )


if __name__ == "__main__":
    run()
