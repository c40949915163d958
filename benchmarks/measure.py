"""Timing, data and printing that the benchmarks share."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np

from perceptron_gui.learning.points import Floats, Labels


def best_time(work: Callable[[], object], seconds: float = 1.0, repeats: int = 3) -> float:
    """The fastest of at least `repeats` calls, repeated for about `seconds`.

    It warms up twice, since a small problem is compiled only when it is trained again.
    """
    work()
    work()
    times: list[float] = []
    while len(times) < repeats or sum(times) < seconds:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def points(
    rows: int, separable: bool, features: int = 2, rounded: bool = True
) -> tuple[Floats, Labels]:
    """Points in random order, away from the origin, with three decimals or all 17 digits.

    Overlapping: two Gaussians 1.4 deviations apart, so about a third of visits make an update.
    Separable: one Gaussian cut by a plane, with a gap of 0.05 deviations on each side.
    """
    random = np.random.default_rng(0)
    x = random.normal(size=(rows, features))
    normal = np.ones(features) / np.sqrt(features)
    y = np.where(x @ normal > 0, 1, -1) if separable else random.choice([-1, 1], rows)
    x += np.outer(y, normal) * (0.05 if separable else 0.7)
    return np.round(x + 3, 3) if rounded else x + 3, y.astype(np.int8)


def pictures(rows: int) -> tuple[Floats, Labels]:
    """Ten classes of 28 × 28 grey levels: the small digits enlarged, with noise in their ink."""
    from sklearn.datasets import load_digits

    random, (small, digits) = np.random.default_rng(0), load_digits(return_X_y=True)
    chosen = random.integers(len(small), size=rows)
    large = np.kron(small.reshape(-1, 8, 8), np.ones((3, 3))).astype(np.float32)
    x = np.pad(large, ((0, 0), (2, 2), (2, 2))).reshape(-1, 784)[chosen]
    x = x * 16 * random.random(x.shape, np.float32) + random.integers(0, 600, (rows, 1)) * (x > 15)
    return np.rint(x.clip(0, 255)).astype(float), digits[chosen].astype(np.int8)


def training_cases() -> Iterator[tuple[str, Floats, Labels, int]]:
    """Name, points, labels and a pass limit that keeps scikit-learn's fits to seconds."""
    from sklearn.datasets import load_iris

    x, species = load_iris(return_X_y=True)
    signs = np.repeat(np.int8([-1, 1]), np.count_nonzero(species == 0))
    yield "Iris, separable", x[:100, :2].copy(), signs, 1000
    yield "Iris, overlapping", x[50:, 2:].copy(), signs, 1000
    for rows, features, limit in ((10_000, 2, 1000), (1_000_000, 2, 50), (100_000, 60, 50)):
        for kind in ("separable", "overlapping"):
            name = f"{rows:,} × {features}, {kind}"
            yield name, *points(rows, kind == "separable", features), limit
            yield f"{name}, 17 digits", *points(rows, kind == "separable", features, False), limit
    x, y = points(1_000_000, separable=True)
    order = np.argsort(y, kind="stable")
    yield "1,000,000 × 2, separable, sorted by class", x[order], y[order], 50


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:,.0f} ms" if seconds >= 0.1 else f"{seconds * 1000:.3g} ms"


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n### {title}\n")
    print("| " + " | ".join(header) + " |\n|" + "---|" * len(header))
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
