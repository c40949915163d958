"""TextbookPerceptron.fit beside scikit-learn's Perceptron, for the same passes."""

from collections.abc import Iterator

from sklearn.datasets import load_iris
from sklearn.linear_model import Perceptron

from benchmarks.measure import best_time, milliseconds, points, print_table
from perceptron_gui.estimator import TextbookPerceptron
from perceptron_gui.learning.problem import Floats, Labels

# Rows, features and the pass limit, which keeps scikit-learn's fits to seconds.
_SIZES = ((10_000, 2, 1000), (1_000_000, 2, 50), (100_000, 60, 50))


def _cases() -> Iterator[tuple[str, Floats, Labels, int]]:
    x, species = load_iris(return_X_y=True)
    yield "Iris, separable", x[:100, :2].copy(), species[:100], 1000
    yield "Iris, overlapping", x[50:, 2:].copy(), species[50:], 1000
    for rows, features, limit in _SIZES:
        for kind in ("separable", "overlapping"):
            yield (
                f"{rows:,} × {features}, {kind}",
                *points(rows, kind == "separable", features),
                limit,
            )


def _compare(name: str, x: Floats, y: Labels, limit: int) -> list[object]:
    ours = TextbookPerceptron(max_passes=limit)
    passes = ours.fit(x, y).n_iter_
    peer = Perceptron(shuffle=False, tol=None, max_iter=passes)
    our_time = best_time(lambda: ours.fit(x, y), seconds=0.3)
    peer_time = best_time(lambda: peer.fit(x, y), seconds=0.3)
    times = map(milliseconds, (our_time, peer_time))
    return [name, f"{passes:,}", *times, f"{peer_time / our_time:.1f}×"]


def run() -> None:
    print_table(
        "TextbookPerceptron.fit beside Perceptron(shuffle=False, tol=None) (goal: 2×)",
        ("Data", "Passes", "Ours", "scikit-learn", "Speed-up"),
        (_compare(*case) for case in _cases()),
    )


if __name__ == "__main__":
    run()
