"""TextbookPerceptron.fit beside scikit-learn's Perceptron, for the same passes."""

from sklearn.linear_model import Perceptron

from benchmarks.measure import best_time, milliseconds, print_table, training_cases
from perceptron_gui.estimator import TextbookPerceptron
from perceptron_gui.learning.points import Floats, Labels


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
        (_compare(*case) for case in training_cases()),
    )


if __name__ == "__main__":
    run()
