"""What to evaluate, and the accuracies found."""

from dataclasses import dataclass, field
from enum import StrEnum
from itertools import product

import numpy as np

from perceptron_gui.analysis.sklearn_fit import SklearnSettings
from perceptron_gui.data.scaling import Scaling
from perceptron_gui.errors import InputError
from perceptron_gui.i18n import _

MAX_FOLDS = 1000


@dataclass(frozen=True)
class EvaluationSettings:
    folds: tuple[int, ...] = (5, 10)
    stratified: bool = True
    sklearn: SklearnSettings = field(default_factory=SklearnSettings)

    def __post_init__(self) -> None:
        if not self.folds or not all(2 <= k <= MAX_FOLDS for k in self.folds):
            raise InputError(_("The number of folds must be between 2 and 1,000, such as 5 or 10."))


class Learner(StrEnum):
    LAST = "last"
    BEST = "best"
    SKLEARN = "scikit-learn"


# The rows of the table, in order.
ROWS = tuple(product(Scaling, Learner))


@dataclass(frozen=True)
class CrossValidation:
    """One accuracy for each fold. None where the other folds hold only one class."""

    accuracies: tuple[float | None, ...]

    @property
    def mean(self) -> float | None:
        return None if None in self.accuracies else float(np.array(self.accuracies).mean())

    @property
    def std(self) -> float | None:
        """Divided by k, like `cross_val_score(...).std()`."""
        return None if None in self.accuracies else float(np.array(self.accuracies).std())


@dataclass(frozen=True)
class Score:
    scaling: Scaling
    learner: Learner
    by_folds: dict[int, CrossValidation]
    test_accuracy: float | None


@dataclass(frozen=True)
class Evaluation:
    """`scores` grows while the work runs. `counts` are the training rows of each class."""

    settings: EvaluationSettings
    counts: tuple[int, int]
    test_count: int
    may_sample: bool  # a run could outgrow the budget for checking every line
    scores: tuple[Score, ...]

    @property
    def complete(self) -> bool:
        return len(self.scores) == len(ROWS)

    @property
    def most_folds(self) -> int:
        return min(self.counts) if self.settings.stratified else sum(self.counts)

    @property
    def folds(self) -> tuple[int, ...]:
        """The settings' numbers of folds, less those that there are too few rows for."""
        return tuple(k for k in dict.fromkeys(self.settings.folds) if k <= self.most_folds)

    @property
    def shortage(self) -> InputError | None:
        """The refusal of the numbers of folds that are left out, if any are."""
        too_many = [k for k in self.settings.folds if k > self.most_folds]
        if not too_many:
            return None
        if self.settings.stratified:
            message = _(
                "Too few rows for {k} stratified folds: each class needs {k} training rows, and "
                "the smaller has {count}. Use fewer folds or plain folds, or add points."
            )
        else:
            message = _(
                "Too few rows for {k} folds: they need {k} training rows, and there are {count}. "
                "Use fewer folds, or add points."
            )
        return InputError(message.format(k=min(too_many), count=self.most_folds))

    def score(self, scaling: Scaling, learner: Learner) -> Score | None:
        wanted = (scaling, learner)
        return next((each for each in self.scores if (each.scaling, each.learner) == wanted), None)
