"""Timing, data and printing that the benchmarks share."""

import time
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from perceptron_gui.learning.problem import Floats, Labels


def best_time(work: Callable[[], object], seconds: float = 1.0, repeats: int = 3) -> float:
    """The fastest of at least `repeats` calls after a warm-up, repeated for about `seconds`."""
    work()
    times: list[float] = []
    while len(times) < repeats or sum(times) < seconds:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def points(rows: int, separable: bool, features: int = 2, seed: int = 0) -> tuple[Floats, Labels]:
    """Three-decimal points in random order, away from the origin.

    Overlapping: two Gaussians 1.4 deviations apart, so about 23% of visits make an update.
    Separable: one Gaussian cut by a plane, with a gap of 0.05 deviations on each side.
    """
    random = np.random.default_rng(seed)
    x = random.normal(size=(rows, features))
    normal = np.ones(features) / np.sqrt(features)
    y = np.where(x @ normal > 0, 1, -1) if separable else random.choice([-1, 1], rows)
    x += np.outer(y, normal) * (0.05 if separable else 0.7)
    return np.round(x + 3, 3), y.astype(np.int8)


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:,.0f} ms" if seconds >= 0.1 else f"{seconds * 1000:.3g} ms"


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n### {title}\n")
    print("| " + " | ".join(header) + " |\n|" + "---|" * len(header))
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
