"""What to evaluate, and the accuracies found."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from perceptron_gui.analysis.candidates import Candidate, Comparison, algorithms_like, scalings_of
from perceptron_gui.analysis.sklearn_fit import SklearnSettings
from perceptron_gui.data.scaling import Scaling
from perceptron_gui.errors import InputError
from perceptron_gui.i18n import _
from perceptron_gui.learning.results.survey import CHECK_BUDGET
from perceptron_gui.learning.settings import Kept, Training

MAX_FOLDS = 1000


@dataclass(frozen=True)
class EvaluationSettings:
    folds: tuple[int, ...] = (5, 10)
    stratified: bool = True
    sklearn: SklearnSettings = field(default_factory=SklearnSettings)
    comparisons: tuple[Comparison, ...] = tuple(Comparison)

    def __post_init__(self) -> None:
        if not self.folds or not all(2 <= k <= MAX_FOLDS for k in self.folds):
            raise InputError(_("The number of folds must be between 2 and 1,000, such as 5 or 10."))


@dataclass(frozen=True)
class Question:
    """The user's choices, and the rows that they call for. `training` has no hand picks."""

    settings: EvaluationSettings
    classes: int
    scaling: Scaling
    training: Training
    kept: Kept
    basis: Training  # what the algorithms vary: `training`, or what it was before a row was adopted

    @cached_property
    def tables(self) -> dict[Comparison, list[Candidate]]:
        sklearn = self.settings.sklearn
        rows = {
            Comparison.ALGORITHMS: algorithms_like(self.basis, self.scaling, self.classes, sklearn),
            Comparison.SCALINGS: scalings_of(self.training, self.kept, sklearn),
        }
        return {each: rows[each] for each in self.settings.comparisons}

    @property
    def rows(self) -> list[Candidate]:
        """Those of all the tables, each once."""
        return list(dict.fromkeys(row for table in self.tables.values() for row in table))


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
    training: Training  # as it was run
    by_folds: dict[int, CrossValidation]
    test_accuracy: float | None = None
    remark: str = ""  # why it has no accuracy, or a poor one

    @property
    def merit(self) -> float | None:
        """What rows are ranked by. The test rows have no part in it."""
        means = [each.mean for each in self.by_folds.values() if each.mean is not None]
        return round(sum(means) / len(means), 12) if means else None


@dataclass(frozen=True)
class Evaluation:
    """`scores` grows while the work runs. `counts` are the training rows of each class."""

    question: Question
    counts: tuple[int, ...]
    test_count: int
    scores: dict[Candidate, Score]

    @property
    def settings(self) -> EvaluationSettings:
        return self.question.settings

    @property
    def missing(self) -> list[Candidate]:
        return [row for row in self.question.rows if row not in self.scores]

    @property
    def share_done(self) -> float:
        return 1 - len(self.missing) / len(self.question.rows)

    @property
    def complete(self) -> bool:
        return not self.missing

    @property
    def may_sample(self) -> bool:
        """Whether a run could outgrow the budget for checking every line."""
        classes = self.question.classes
        cost = 1 if classes == 2 else 9 * classes
        return sum(self.counts) ** 2 * self.question.training.max_passes * cost > CHECK_BUDGET

    def scored(self, comparison: Comparison) -> dict[Candidate, Score]:
        rows = self.question.tables.get(comparison, [])
        return {row: self.scores[row] for row in rows if row in self.scores}

    def leaders(self, comparison: Comparison) -> list[Candidate]:
        """The rows that cross-validate best, once all are known. None if all are equal."""
        scored = self.scored(comparison)
        merits = {row: merit for row, each in scored.items() if (merit := each.merit) is not None}
        if len(scored) < len(self.question.tables[comparison]) or len(set(merits.values())) < 2:
            return []
        return [row for row, merit in merits.items() if merit == max(merits.values())]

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
                "the smallest has {count}. Use fewer folds or plain folds, or add points."
            )
        else:
            message = _(
                "Too few rows for {k} folds: they need {k} training rows, and there are {count}. "
                "Use fewer folds, or add points."
            )
        return InputError(message.format(k=min(too_many), count=self.most_folds))
