"""A few of very many rows."""

from functools import lru_cache

import numpy as np

from perceptron_gui.learning.points import Indices


@lru_cache(1)  # each column of a table asks for the same
def seeded_sample(count: int, most: int) -> Indices:
    """Up to `most` of `count` positions, the same each time."""
    if count <= most:
        return np.arange(count)
    return np.random.default_rng(0).choice(count, most, replace=False)
