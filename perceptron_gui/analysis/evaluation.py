"""Cross-validation and test accuracy for each scaling: our two lines beside scikit-learn's."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from perceptron_gui.analysis.scores import (
    CrossValidation,
    Evaluation,
    EvaluationSettings,
    Learner,
    Score,
)
from perceptron_gui.analysis.sklearn_fit import SklearnSettings, fitted_model
from perceptron_gui.analysis.threads import run_all
from perceptron_gui.data.preparation import Preparation, scale_parts, split_rows
from perceptron_gui.data.scaling import Scaling
from perceptron_gui.data.selection import Selected
from perceptron_gui.errors import InputError, Progress, no_progress, part
from perceptron_gui.i18n import _
from perceptron_gui.learning.points import Indices, Labels, Problem
from perceptron_gui.learning.run import Runner
from perceptron_gui.learning.settings import Training
from perceptron_gui.learning.survey import CHECK_BUDGET, best_line

__all__ = ["Evaluation", "EvaluationSettings", "SklearnSettings", "evaluate", "evaluate_by_rows"]

DEFAULTS = EvaluationSettings()
# By default scikit-learn stops after a few passes, so most of the wait is for our rows.
_OUR_SHARE = 0.75
# Our loops release the GIL, so folds train side by side. Each holds its own copy of the points.
THREADS = min(4, os.cpu_count() or 1)
_FEWEST_THREADED = 300

# The rows to train on and the rows to score, made only when needed, to save memory.
_Rows = Callable[[], tuple[Indices, Indices | Selected]]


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
    train, held_out = split_rows(selected.y, preparation)
    if not all(selected.counts):
        raise InputError(_("Cross-validation needs rows of both classes. Add some to the table."))
    test = preparation.file_rows(selected) or held_out
    test_count = len(test.y if isinstance(test, Selected) else test)
    labels = selected.y[train]
    positives = int(np.count_nonzero(labels > 0))
    counts = (len(train) - positives, positives)
    may_sample = len(train) ** 2 * training.max_passes > CHECK_BUDGET
    evaluation = Evaluation(settings, counts, test_count, may_sample, known)
    if evaluation.shortage and not evaluation.folds:
        raise evaluation.shortage
    yield evaluation
    folds = {k: _fold_numbers(labels, k, settings.stratified, progress) for k in evaluation.folds}
    plan = _Plan(selected, train, test if test_count else None, folds)
    ours = _Stage(
        (Learner.LAST, Learner.BEST),
        partial(_try_ours, training),
        THREADS if len(train) >= _FEWEST_THREADED else 1,
        lambda share: progress(_OUR_SHARE * share),
    )
    sklearn = _Stage(
        (Learner.SKLEARN,),
        partial(_try_sklearn, training, settings.sklearn),
        1,  # silencing its warning is not safe while another of its fits runs
        lambda share: progress(_OUR_SHARE + (1 - _OUR_SHARE) * share),
    )
    for stage in (ours, sklearn):
        for scaling in Scaling:
            if not evaluation.score(scaling, stage.learners[0]):
                scores = (*evaluation.scores, *plan.scores(scaling, stage))
                evaluation = replace(evaluation, scores=scores)
                yield evaluation


@dataclass(frozen=True)
class _Stage:
    """`trial` trains on the first points, and gives each learner's accuracy on the second."""

    learners: tuple[Learner, ...]
    trial: Callable[[Problem, Problem, Progress], Sequence[float]]
    threads: int
    progress: Progress


@dataclass(frozen=True, eq=False)
class _Plan:
    """`folds` gives, for each k, the fold of each training row."""

    selected: Selected
    train: Indices
    test: Indices | Selected | None
    folds: dict[int, NDArray[np.int16]]

    def scores(self, scaling: Scaling, stage: _Stage) -> Iterator[Score]:
        parts: list[_Rows] = [partial(self._fold, k, i) for k in self.folds for i in range(k)]
        if (test := self.test) is not None:
            parts.append(lambda: (self.train, test))
        tasks = [partial(self._try, scaling, stage, rows) for rows in parts]
        progress = part(stage.progress, list(Scaling).index(scaling), len(Scaling))
        results = run_all(tasks, stage.threads, progress)
        for learner, column in zip(stage.learners, zip(*results, strict=True), strict=True):
            accuracies = iter(column)
            by_folds = {k: CrossValidation(tuple(islice(accuracies, k))) for k in self.folds}
            yield Score(scaling, learner, by_folds, next(accuracies, None))

    def _fold(self, k: int, fold: int) -> tuple[Indices, Indices]:
        unseen = self.folds[k] == fold
        return self.train[~unseen], self.train[unseen]

    def _try(
        self, scaling: Scaling, stage: _Stage, rows: _Rows, progress: Progress
    ) -> Sequence[float | None]:
        progress(0.0)
        _scaler, train, test = scale_parts(self.selected, *rows(), scaling)
        progress(0.0)
        if train.y.min() == train.y.max():
            return [None] * len(stage.learners)
        return stage.trial(train, test, progress)


def _fold_numbers(y: Labels, k: int, stratified: bool, progress: Progress) -> NDArray[np.int16]:
    from sklearn.model_selection import KFold, StratifiedKFold  # slow to import

    numbers = np.empty(len(y), np.int16)
    splitter = StratifiedKFold(k) if stratified else KFold(k)
    for fold, (_seen, unseen) in enumerate(splitter.split(y, y)):
        progress(0.0)
        numbers[unseen] = fold
    return numbers


def _try_ours(training: Training, train: Problem, test: Problem, progress: Progress) -> list[float]:
    run = Runner(train, replace(training, picks=())).finish(part(progress, 0, 2))
    lines = (run.line, best_line(run, part(progress, 1, 2)).line)
    return [_accuracy(line.predict(test), test) for line in lines]


def _try_sklearn(
    training: Training, settings: SklearnSettings, train: Problem, test: Problem, progress: Progress
) -> list[float]:
    return [_accuracy(fitted_model(train, training, settings, progress).predict(test.x), test)]


def _accuracy(predicted: Labels, test: Problem) -> float:
    return int(np.count_nonzero(predicted == test.y)) / len(test)
