"""Cross-validation and test accuracy for each scaling: our two lines beside scikit-learn's."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from perceptron_gui.analysis.peer import PeerSettings, fit_peer
from perceptron_gui.analysis.scores import (
    CrossValidation,
    Evaluation,
    EvaluationSettings,
    Learner,
    Score,
)
from perceptron_gui.data.preparation import Preparation, scale_parts, split_rows
from perceptron_gui.data.scaling import Scaling
from perceptron_gui.data.selection import Selected
from perceptron_gui.errors import InputError, Progress, no_progress
from perceptron_gui.learning.problem import Indices, Labels, Problem
from perceptron_gui.learning.settings import Training

__all__ = ["Evaluation", "EvaluationSettings", "PeerSettings", "evaluate", "evaluate_by_rows"]

DEFAULTS = EvaluationSettings()
# By default scikit-learn stops after a few passes, so most of the wait is for our rows.
_OUR_SHARE = 0.75

# Trains on the first points, and gives each of its learners' accuracy on the second.
Trial = Callable[[Problem, Problem, Progress], Sequence[float]]


def evaluate(
    selected: Selected,
    preparation: Preparation,
    training: Training,
    settings: EvaluationSettings = DEFAULTS,
    progress: Progress = no_progress,
) -> Evaluation:
    """Only the split of `preparation` counts, since every scaling is tried."""
    return deque(evaluate_by_rows(selected, preparation, training, settings, progress), 1)[0]


def evaluate_by_rows(
    selected: Selected,
    preparation: Preparation,
    training: Training,
    settings: EvaluationSettings = DEFAULTS,
    progress: Progress = no_progress,
    known: tuple[Score, ...] = (),
) -> Iterator[Evaluation]:
    """The table each time it has grown, our rows first. `known` rows are not worked out again."""
    selected.require_both_classes()
    train, test = split_rows(selected.y, preparation)
    labels = selected.y[train]
    positives = int(np.count_nonzero(labels > 0))
    evaluation = Evaluation(settings, (len(train) - positives, positives), len(test), known)
    if not evaluation.folds:
        raise InputError(evaluation.shortage)
    yield evaluation
    folds = {k: _fold_numbers(labels, k, settings.stratified, progress) for k in evaluation.folds}
    plan = _Plan(selected, train, test, folds)
    stages: tuple[tuple[tuple[Learner, ...], Trial, Progress], ...] = (
        (
            (Learner.LAST, Learner.BEST),
            partial(_try_ours, training),
            lambda share: progress(_OUR_SHARE * share),
        ),
        (
            (Learner.PEER,),
            partial(_try_peer, training, settings.peer),
            lambda share: progress(_OUR_SHARE + (1 - _OUR_SHARE) * share),
        ),
    )
    for learners, trial, stage_progress in stages:
        for index, scaling in enumerate(Scaling):
            if not evaluation.score(scaling, learners[0]):
                part = _part(stage_progress, index, len(Scaling))
                scores = plan.scores(scaling, learners, trial, part)
                evaluation = replace(evaluation, scores=(*evaluation.scores, *scores))
                yield evaluation


@dataclass(frozen=True, eq=False)
class _Plan:
    """`folds` gives, for each k, the fold of each training row."""

    selected: Selected
    train: Indices
    test: Indices
    folds: dict[int, NDArray[np.int16]]

    def scores(
        self, scaling: Scaling, learners: Sequence[Learner], trial: Trial, progress: Progress
    ) -> Iterator[Score]:
        fits = sum(self.folds) + bool(len(self.test))
        results: list[Sequence[float | None]] = []
        for index, (seen, unseen) in enumerate(self._parts()):
            fit_progress = _part(progress, index, fits)
            fit_progress(0.0)
            _scaler, train, test = scale_parts(self.selected, seen, unseen, scaling)
            fit_progress(0.0)
            one_class = train.y.min() == train.y.max()
            results.append(
                [None] * len(learners) if one_class else trial(train, test, fit_progress)
            )
        for learner, column in zip(learners, zip(*results, strict=True), strict=True):
            accuracies = iter(column)
            by_folds = {k: CrossValidation(tuple(islice(accuracies, k))) for k in self.folds}
            yield Score(scaling, learner, by_folds, next(accuracies, None))

    def _parts(self) -> Iterator[tuple[Indices, Indices]]:
        """Rows to train on and rows to score: every fold, then the held-out rows."""
        for k, numbers in self.folds.items():
            for fold in range(k):
                yield self.train[numbers != fold], self.train[numbers == fold]
        if len(self.test):
            yield self.train, self.test


def _fold_numbers(y: Labels, k: int, stratified: bool, progress: Progress) -> NDArray[np.int16]:
    from sklearn.model_selection import KFold, StratifiedKFold  # slow to import

    numbers = np.empty(len(y), np.int16)
    splitter = StratifiedKFold(k) if stratified else KFold(k)
    for fold, (_seen, unseen) in enumerate(splitter.split(y, y)):
        progress(0.0)
        numbers[unseen] = fold
    return numbers


def _try_ours(training: Training, train: Problem, test: Problem, progress: Progress) -> list[float]:
    from perceptron_gui.estimator import TextbookPerceptron  # imports scikit-learn

    model = TextbookPerceptron.from_training(training, line="best").fit_problem(train, progress)
    last = _accuracy(model.last_line_.predict(test.x), test)
    return [last, last if model.converged_ else _accuracy(model.line_.predict(test.x), test)]


def _try_peer(
    training: Training, settings: PeerSettings, train: Problem, test: Problem, progress: Progress
) -> list[float]:
    return [_accuracy(fit_peer(train, training, settings, progress).predict(test.x), test)]


def _accuracy(predicted: Labels, test: Problem) -> float:
    return int(np.count_nonzero(predicted == test.y)) / len(test)


def _part(progress: Progress, index: int, count: int) -> Progress:
    """The Progress of one of `count` equal parts."""
    return lambda share: progress((index + share) / count)
