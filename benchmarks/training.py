"""Training with its run kept, beside scikit-learn's Perceptron for the same passes."""

from sklearn.linear_model import Perceptron

from benchmarks.measure import best_time, milliseconds, print_table, training_cases
from perceptron_gui.learning.points import Floats, Labels, Problem
from perceptron_gui.learning.runs.run import Runner
from perceptron_gui.learning.settings import Arithmetic, Training


def _compare(name: str, x: Floats, y: Labels, limit: int) -> list[object]:
    # A Problem remembers what it has found out about its digits, so each call builds its own.
    exact, floats = (Training(max_passes=limit, arithmetic=each) for each in Arithmetic)
    run = Runner(Problem(x, y), exact).finish()
    peer = Perceptron(shuffle=False, tol=None, max_iter=run.passes)
    exact_time = best_time(lambda: Runner(Problem(x, y), exact).finish(), 0.5)
    float_time = best_time(lambda: Runner(Problem(x, y), floats).finish(), 0.5)
    peer_time = best_time(lambda: peer.fit(x, y), 0.5)
    counts = (f"{run.passes:,}", f"{run.updates:,}")
    ratios = (f"{peer_time / exact_time:.1f}×", f"{exact_time / float_time:.2f}")
    return [name, *counts, milliseconds(exact_time), milliseconds(peer_time), *ratios]


def run() -> None:
    print_table(
        "Training beside Perceptron(shuffle=False, tol=None) (goal: 3×; 10× if separable)",
        ("Data", "Passes", "Updates", "Ours", "scikit-learn", "Speed-up", "Exact ÷ float time"),
        (_compare(*case) for case in training_cases()),
    )


if __name__ == "__main__":
    run()
