"""The separability verdict and Novikoff's bound, beside Qhull finding the two hulls alone."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
from scipy.spatial import ConvexHull, QhullError

from benchmarks.measure import best_time, milliseconds, points, print_table
from perceptron_gui.learning.points import Problem
from perceptron_gui.learning.theory.separability import Theory, analyse

ROWS = 1_000_000
_WIDE = ((10_000, 60), (100_000, 60), (10_000, 500))


def _shapes() -> Iterator[tuple[str, Problem]]:
    yield "100 rows", Problem(*points(100, separable=True))
    yield "overlapping", Problem(*points(ROWS, separable=False))
    x, y = points(ROWS, separable=True)
    yield "separable", Problem(x, y)
    order = np.argsort(x[:, 0])
    yield "sorted", Problem(x[order], y[order])
    yield "z-scored", Problem((x - x.mean(axis=0)) / x.std(axis=0), y)
    yield "unit norm", Problem(x / np.linalg.norm(x, axis=1, keepdims=True), y)
    random = np.random.default_rng(0)
    few = random.integers(5, size=ROWS)
    yield "5 points repeated", Problem(x[few], y[few])
    angle = random.uniform(0, 2 * np.pi, ROWS)
    circle, halves = np.column_stack((np.cos(angle), np.sin(angle))), np.sign(angle - np.pi)
    yield "one circle, cut in two", Problem(circle, halves)
    yield "two circles", Problem(circle + np.outer(y, [1.2, 0.9]), y)
    steps = random.permutation(ROWS)
    line, ends = np.column_stack((steps, 3 * steps + 1)), np.sign(steps - ROWS / 2 + 0.5)
    yield "collinear", Problem(line / 1000, ends)
    yield "collinear, long decimals", Problem(line / np.pi, ends)


def _qhull(problem: Problem) -> None:
    for y in (-1, 1):
        ConvexHull(problem.x[problem.y == y])


def _longest_stall(work: Callable[[], object]) -> float:
    """The longest wait of a thread that ticks every millisecond while another works."""
    longest = 0.0
    with ThreadPoolExecutor(1) as pool:
        last = time.perf_counter()
        job = pool.submit(work)
        while not job.done():
            time.sleep(0.001)
            now = time.perf_counter()
            longest, last = max(longest, now - last), now
    return longest


def _row(name: str, problem: Problem) -> list[object]:
    def work() -> Theory:
        return analyse(Problem(problem.x, problem.y), bias=True)  # with nothing remembered

    theory, ours = work(), best_time(work, seconds=0.2)
    try:
        ratio = f"{best_time(partial(_qhull, problem), seconds=0, repeats=1) / ours:.2f}×"
    except QhullError:
        ratio = "Qhull refuses flat data"
    stall = min(_longest_stall(work) for _attempt in range(2))
    verdict, vertices = "yes" if theory.separable else "no", sum(map(len, theory.hulls))
    return [name, verdict, f"{vertices:,}", milliseconds(ours), ratio, milliseconds(stall)]


def _wide_row(rows: int, features: int, separable: bool) -> list[object]:
    x, y = points(rows, separable=separable, features=features)

    def work() -> Theory:
        return analyse(Problem(x, y), bias=True)

    verdict = "yes" if work().separable else "no"
    times = best_time(work, seconds=0.2), _longest_stall(work)
    return [f"{rows:,} × {features}", verdict, *map(milliseconds, times)]


def run() -> None:
    print_table(
        f"Verdict, bound and widest line ({ROWS:,} rows unless stated)",
        ["data", "separable", "hull vertices", "time", "speed beside Qhull", "longest stall"],
        (_row(name, problem) for name, problem in _shapes()),
    )
    print_table(
        "Verdict and bound with many features (goal: 1 s at 10,000 × 60)",
        ["data", "separable", "time", "longest stall"],
        (_wide_row(*shape, each) for shape in _WIDE for each in (True, False)),
    )


if __name__ == "__main__":
    run()
