"""Accuracy and the confusion matrix of a line, quick enough to follow the playhead."""

from dataclasses import dataclass

import numpy as np

from perceptron_gui.learning.line import Line
from perceptron_gui.learning.points import Problem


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


def confusion(line: Line, problem: Problem) -> Confusion:
    positive = line.predict(problem) > 0
    counts = []
    for members in (problem.y < 0, problem.y > 0):
        classed_positive = int(np.count_nonzero(positive & members))
        counts.append((int(np.count_nonzero(members)) - classed_positive, classed_positive))
    return Confusion(tuple(counts))
