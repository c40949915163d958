"""What to evaluate, and the results as a table and as JSON."""

from dataclasses import asdict, dataclass, field
from enum import StrEnum
from itertools import product
from typing import Any

import numpy as np

from perceptron_gui.analysis.peer import PeerSettings
from perceptron_gui.data.scaling import Scaling
from perceptron_gui.errors import InputError
from perceptron_gui.grid import Grid
from perceptron_gui.i18n import _

MAX_FOLDS = 1000
NO_VALUE = "—"


@dataclass(frozen=True)
class EvaluationSettings:
    folds: tuple[int, ...] = (5, 10)
    stratified: bool = True
    peer: PeerSettings = field(default_factory=PeerSettings)

    def __post_init__(self) -> None:
        if not self.folds or not all(2 <= k <= MAX_FOLDS for k in self.folds):
            raise InputError(_("The number of folds must be between 2 and 1,000, such as 5 or 10."))


class Learner(StrEnum):
    LAST = "last"
    BEST = "best"
    PEER = "scikit-learn"

    @property
    def caption(self) -> str:
        return {
            Learner.LAST: _("our last line"),
            Learner.BEST: _("our best line"),
            Learner.PEER: "scikit-learn",
        }[self]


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
    def shortage(self) -> str:
        """Why some numbers of folds are left out, if any are."""
        too_many = [k for k in self.settings.folds if k > self.most_folds]
        if not too_many:
            return ""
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
        return message.format(k=min(too_many), count=self.most_folds)

    def score(self, scaling: Scaling, learner: Learner) -> Score | None:
        wanted = (scaling, learner)
        return next((each for each in self.scores if (each.scaling, each.learner) == wanted), None)

    def grids(self) -> list[Grid]:
        return [score_grid(self.settings, self)]

    def as_json(self) -> dict[str, Any]:
        return {
            "train_rows": sum(self.counts),
            "test_rows": self.test_count,
            "stratified": self.settings.stratified,
            "folds": list(self.folds),
            "skipped_folds": sorted(set(self.settings.folds) - set(self.folds)),
            "best_line_may_be_sampled": self.may_sample,
            "scikit_learn": asdict(self.settings.peer),
            "results": [_score_json(score) for row in ROWS if (score := self.score(*row))],
        }

    def notes(self) -> list[str]:
        if self.settings.stratified:
            method = _(
                "Accuracy, as mean ± standard deviation over stratified folds of the "
                "{count:,} training rows, with scaling fitted inside each fold."
            )
        else:
            method = _(
                "Accuracy, as mean ± standard deviation over plain folds of the "
                "{count:,} training rows, with scaling fitted inside each fold."
            )
        notes = [method.format(count=sum(self.counts))]
        if self.test_count:
            notes.append(_("Held-out rows for the test: {count:,}.").format(count=self.test_count))
        else:
            notes.append(_("For a test accuracy, choose a split, which holds some rows out."))
        if self.may_sample:
            notes.append(_("In very long runs, later updates are only sampled for the best line."))
        if self.shortage:
            notes.append(self.shortage)
        if any(each.mean is None for score in self.scores for each in score.by_folds.values()):
            notes.append(_("One fold leaves a single class to train on. Use stratified folds."))
        return notes


def folds_caption(k: int) -> str:
    return _("{k} folds").format(k=k)


def score_grid(settings: EvaluationSettings, evaluation: Evaluation | None) -> Grid:
    """Every row, with empty cells where there is no result yet."""
    folds = tuple(dict.fromkeys(settings.folds))
    rows = []
    for scaling, learner in ROWS:
        cells = [""] * (len(folds) + 1)
        if evaluation and (score := evaluation.score(scaling, learner)):
            cells = [_mean_and_spread(score.by_folds.get(k)) for k in folds]
            cells.append(NO_VALUE if score.test_accuracy is None else f"{score.test_accuracy:.3f}")
        rows.append((scaling.caption, learner.caption, *cells))
    header = (_("Scaling"), _("Line"), *map(folds_caption, folds), _("Test"))
    note = " ".join(evaluation.notes()) if evaluation else ""
    return Grid(_("Cross-validation and test accuracy"), header, tuple(rows), note)


def _mean_and_spread(result: CrossValidation | None) -> str:
    return (
        NO_VALUE if not result or result.mean is None else f"{result.mean:.3f} ± {result.std:.3f}"
    )


def _score_json(score: Score) -> dict[str, Any]:
    return {
        "scaling": score.scaling.value,
        "line": score.learner.value,
        "cross_validation": [
            {"folds": k, "mean": each.mean, "std": each.std, "accuracies": list(each.accuracies)}
            for k, each in score.by_folds.items()
        ],
        "test_accuracy": score.test_accuracy,
    }
