"""Several classes, the average and Adaline through the estimator, each beside its peer."""

from collections.abc import Callable, Iterator
from functools import partial

import mlpack
import numpy as np
from sklearn.datasets import load_digits
from sklearn.linear_model import Perceptron, SGDClassifier, SGDRegressor

from benchmarks.measure import best_time, milliseconds, pictures, points, print_table
from perceptron_gui.estimator import TextbookPerceptron
from perceptron_gui.learning.points import Floats, Labels

_PLAIN = {"penalty": None, "learning_rate": "constant", "shuffle": False, "tol": None}
Fit = Callable[[Floats, Labels], object]


def _rest(passes: int) -> Fit:
    return Perceptron(shuffle=False, tol=None, max_iter=passes).fit


def _mlpack(passes: int) -> Fit:
    return lambda x, y: mlpack.perceptron(training=x, labels=y, max_iterations=passes)


def _averaged(passes: int) -> Fit:
    return SGDClassifier("perceptron", average=True, eta0=1, max_iter=passes, **_PLAIN).fit


def _adaline(passes: int) -> Fit:
    return SGDRegressor(eta0=1e-5, max_iter=passes, **_PLAIN).fit


_OVR = ("One-versus-rest", {"multiclass": "ovr"}, "scikit-learn", _rest)
_TOP = ("Multi-class", {}, "mlpack", _mlpack)
_AVERAGED = ("Averaged", {"line": "averaged", "multiclass": "ovr"}, "scikit-learn", _averaged)
_ADALINE = ("Adaline", {"rule": "adaline", "rate": 1e-5}, "scikit-learn", _adaline)


def _rows() -> Iterator[list[object]]:
    cases = (
        ("Digits, 1,797 × 64", lambda: load_digits(return_X_y=True), 50, (_OVR, _TOP, _AVERAGED)),
        ("60,000 × 784, ten classes", lambda: pictures(60_000), 10, (_OVR, _TOP, _AVERAGED)),
        ("10,000 × 2", lambda: points(10_000, False), 500, (_AVERAGED, _ADALINE)),
        ("100,000 × 60", lambda: points(100_000, False, 60), 20, (_AVERAGED, _ADALINE)),
    )
    for data, load, limit, algorithms in cases:
        x, y = load()
        x = np.ascontiguousarray(x)
        for name, settings, library, peer in algorithms:
            ours = TextbookPerceptron(max_passes=limit, **settings)
            passes = ours.fit(x, y).n_iter_
            fits = (ours.set_params(max_passes=passes).fit, peer(passes))
            mine, theirs = (best_time(partial(fit, x, y), repeats=1) for fit in fits)
            times = (milliseconds(mine), f"{milliseconds(theirs)} ({library})")
            yield [data, name, passes, *times, f"{theirs / mine:.1f}×"]


def run() -> None:
    print_table(
        "Other algorithms, in exact arithmetic (goals: 5× one-versus-rest, 2× mlpack, 3× averaged)",
        ("Data", "Algorithm", "Passes", "Ours", "Peer", "Speed-up"),
        _rows(),
    )


if __name__ == "__main__":
    run()
