"""Accuracy and the confusion matrix of a classifier."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from perceptron_gui.learning.classifiers.classifier import Classifier
from perceptron_gui.learning.points import Indices, Labels, Problem, codes_of


@dataclass(frozen=True, eq=False)
class Confusion:
    """Each point's true and predicted class, by number. With two classes, −1 is the first."""

    classes: int
    true: Labels
    predicted: Labels

    @cached_property
    def counts(self) -> tuple[tuple[int, ...], ...]:
        """counts[true][predicted]"""
        cells = self.true * np.int16(self.classes) + self.predicted
        counts = np.bincount(cells, minlength=self.classes**2).reshape(self.classes, -1)
        return tuple(map(tuple, counts.tolist()))

    @property
    def right(self) -> int:
        return sum(row[place] for place, row in enumerate(self.counts))

    @property
    def total(self) -> int:
        return len(self.true)

    @property
    def accuracy(self) -> float | None:
        return _share(self.right, self.total)

    def precision(self, place: int) -> float | None:
        return _share(self.counts[place][place], sum(row[place] for row in self.counts))

    def recall(self, place: int) -> float | None:
        return _share(self.counts[place][place], sum(self.counts[place]))

    def points_in(self, true: int, predicted: int) -> Indices:
        return np.flatnonzero((self.true == true) & (self.predicted == predicted))


def confusion(classifier: Classifier, problem: Problem) -> Confusion:
    predicted = codes_of(classifier.predict(problem), problem.classes)
    return Confusion(problem.classes, problem.codes, predicted)


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None


def accuracy(classifier: Classifier, problem: Problem) -> float | None:
    return confusion(classifier, problem).accuracy if len(problem) else None
