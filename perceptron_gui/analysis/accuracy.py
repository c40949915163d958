"""Accuracy and the confusion matrix of a line, quick enough to follow the playhead."""

from dataclasses import dataclass

import numpy as np

from perceptron_gui.learning.line import Line
from perceptron_gui.learning.problem import Floats, Problem

# Few enough to stay in the cache, and for BLAS to use one thread.
_CHUNK_POINTS = 2**15


@dataclass(frozen=True)
class Confusion:
    """counts[true][predicted], with class −1 first."""

    counts: tuple[tuple[int, int], ...]

    @property
    def right(self) -> int:
        return self.counts[0][0] + self.counts[1][1]

    @property
    def total(self) -> int:
        return sum(map(sum, self.counts))

    @property
    def accuracy(self) -> float | None:
        return self.right / self.total if self.total else None


class Scorer:
    """Holds each class's points feature by feature, the layout that scores fastest."""

    def __init__(self, problem: Problem) -> None:
        self._classes = [np.compress(problem.y == y, problem.x.T, axis=1) for y in (-1, 1)]
        self._reach = np.max([np.abs(x).max(axis=1, initial=0) for x in self._classes], axis=0)

    def confusion(self, line: Line) -> Confusion:
        positives = [(x.shape[1], self._predicted_positive(line, x)) for x in self._classes]
        return Confusion(tuple((total - positive, positive) for total, positive in positives))

    def _predicted_positive(self, line: Line, x: Floats) -> int:
        w, b = line.floats()
        doubt, count = line.doubt(self._reach), 0
        doubtful = [x[:, :0]]
        for first in range(0, x.shape[1], _CHUNK_POINTS):
            chunk = x[:, first : first + _CHUNK_POINTS]
            products = w @ chunk
            sure, possible = products >= doubt - b, products >= -doubt - b
            count += int(np.count_nonzero(sure))
            if (unsure := possible ^ sure).any():
                doubtful.append(chunk[:, np.flatnonzero(unsure)])
        return count + int(np.count_nonzero(line.predict(np.hstack(doubtful).T) > 0))
