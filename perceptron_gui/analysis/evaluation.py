"""Cross-validation and test accuracy for each row of the tables."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import islice

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from perceptron_gui.analysis.candidates import Candidate, Method, suited
from perceptron_gui.analysis.scores import (
    CrossValidation,
    Evaluation,
    EvaluationSettings,
    Question,
    Score,
)
from perceptron_gui.analysis.sklearn_fit import Predict, predictor
from perceptron_gui.analysis.threads import run_all
from perceptron_gui.data.preparation import Preparation, scale_parts, split_rows
from perceptron_gui.data.selection import Selected
from perceptron_gui.errors import InputError, Progress, no_progress, part
from perceptron_gui.i18n import _
from perceptron_gui.learning.points import Indices, Labels, Problem
from perceptron_gui.learning.results.kept import fit, kept_of
from perceptron_gui.learning.runs.state import Status
from perceptron_gui.learning.settings import Kept, Training
from perceptron_gui.process import THREADS

DEFAULTS = EvaluationSettings()
_FEWEST_THREADED = 300
_thread_pools = cache(ThreadpoolController)  # finding them is slow

# The rows to train on and the rows to score, made only when needed, to save memory.
type _Rows = Callable[[], tuple[Indices, Indices | Selected]]
# A line's accuracy on some rows, if it has one, and anything to be said about it.
type _Trial = tuple[float | None, str]


def evaluate(
    selected: Selected,
    preparation: Preparation,
    training: Training,
    settings: EvaluationSettings = DEFAULTS,
    progress: Progress = no_progress,
    kept: Kept | None = None,
) -> Evaluation:
    training, kept = replace(training, picks=()), kept or training.usual_line
    question = Question(settings, selected.classes, preparation.scaling, training, kept, training)
    return deque(evaluate_by_rows(selected, preparation, question, {}, progress), 1)[0]


def evaluate_by_rows(
    selected: Selected,
    preparation: Preparation,
    question: Question,
    known: Mapping[Candidate, Score],
    progress: Progress = no_progress,
    lasting: bool = False,
) -> Iterator[Evaluation]:
    """The tables each time they have grown, our rows first. `known` rows are not worked out again.

    A `lasting` process is spared scikit-learn's memory.
    """
    selected.require_every_class()
    train, held_out = split_rows(selected.y, preparation)
    if not all(selected.counts):
        raise InputError(_("Cross-validation needs rows of both classes. Add some to the table."))
    test = preparation.file_rows(selected) or held_out
    test_count = len(test.y if isinstance(test, Selected) else test)
    codes = selected.codes[train]
    counts = tuple(np.bincount(codes, minlength=selected.classes).tolist())
    evaluation = Evaluation(question, counts, test_count, dict(known))
    if evaluation.shortage and not evaluation.folds:
        raise evaluation.shortage
    yield evaluation
    folds = {k: _fold_numbers(codes, k, question.settings.stratified) for k in evaluation.folds}
    wanted: dict[Method, list[Kept]] = {}
    for row in sorted(evaluation.missing, key=lambda row: row.method.sklearn is not None):
        wanted.setdefault(row.method, []).append(row.line)
    apart = lasting and any(method.sklearn for method in wanted)
    # The folds have the cores. BLAS's own threads would only wait for each other.
    with _thread_pools().limit(limits=1), predictor(selected.x.size, apart) as predict:
        folded = _Folds(selected, train, test if test_count else None, folds, predict)
        for method, lines in wanted.items():
            parts = len(question.rows) / len(lines)  # progress counts rows, as its reader does
            try:
                scores = folded.scores(
                    method, lines, part(progress, evaluation.share_done * parts, parts)
                )
            except InputError as error:
                if method.training == question.training:
                    raise
                scores = [Score(method.training, {}, remark=str(error))] * len(lines)
            rows = (Candidate(method, line) for line in lines)
            found = evaluation.scores | dict(zip(rows, scores, strict=True))
            yield (evaluation := replace(evaluation, scores=found))


@dataclass(frozen=True, eq=False)
class _Folds:
    """`folds` gives, for each k, the fold of each training row."""

    selected: Selected
    train: Indices
    test: Indices | Selected | None
    folds: dict[int, NDArray[np.int16]]
    predict: Predict  # scikit-learn's

    def scores(self, method: Method, lines: Sequence[Kept], progress: Progress) -> list[Score]:
        if method.to_suit:
            points = scale_parts(self.selected, self.train, self.train[:0], method.scaling)[1]
            method = replace(method, training=suited(method.training, points))
        parts: list[_Rows] = [partial(self._fold, k, i) for k in self.folds for i in range(k)]
        if (test := self.test) is not None:
            parts.append(lambda: (self.train, test))
        # Silencing scikit-learn's warning is not safe while another of its fits runs.
        threads = 1 if method.sklearn or len(self.train) < _FEWEST_THREADED else THREADS
        tasks = [partial(self._try, method, lines, rows) for rows in parts]
        scores = []
        for trials in zip(*run_all(tasks, threads, progress), strict=True):
            accuracies = (accuracy for accuracy, _remark in trials)
            by_folds = {k: CrossValidation(tuple(islice(accuracies, k))) for k in self.folds}
            remark = next((remark for _accuracy, remark in trials if remark), "")
            scores.append(Score(method.training, by_folds, next(accuracies, None), remark))
        return scores

    def _fold(self, k: int, fold: int) -> tuple[Indices, Indices]:
        unseen = self.folds[k] == fold
        return self.train[~unseen], self.train[unseen]

    def _try(
        self, method: Method, lines: Sequence[Kept], rows: _Rows, progress: Progress
    ) -> list[_Trial]:
        progress(0.0)
        _scaler, train, test = scale_parts(self.selected, *rows(), method.scaling)
        progress(0.0)
        if train.y.min() == train.y.max():
            remark = _("One fold leaves a single class to train on. Use stratified folds.")
            return [(None, remark)] * len(lines)
        if not method.sklearn:
            return list(_try_ours(method.training, lines, train, test, progress))
        given = (train, test, method.training, method.sklearn)
        found = (self.predict(*given, line == Kept.AVERAGED, progress) for line in lines)
        return [(_accuracy(predicted, test), "") for predicted in found]


def _fold_numbers(codes: Labels, k: int, stratified: bool) -> NDArray[np.int16]:
    """Those of scikit-learn's KFold and StratifiedKFold, which deal folds out class by class."""
    groups = codes if stratified else np.zeros_like(codes)
    members = (np.flatnonzero(groups == group) for group in np.flatnonzero(np.bincount(groups)))
    numbers, dealt = np.empty(len(codes), np.int16), 0
    for rows in sorted(members, key=lambda rows: rows[0]):
        sizes = np.bincount(np.arange(dealt, dealt + len(rows)) % k)
        numbers[rows], dealt = np.arange(len(sizes)).repeat(sizes), dealt + len(rows)
    return numbers


def _try_ours(
    training: Training, lines: Sequence[Kept], train: Problem, test: Problem, progress: Progress
) -> Iterator[_Trial]:
    """One run serves all the lines."""
    first, steps = Kept.AVERAGED if Kept.AVERAGED in lines else Kept.LAST, 1 + len(lines)
    run, gathered = fit(train, training, first, part(progress, 0, steps))
    diverged = _("Adaline diverged in some rows. Try a lower η.") * (run.status == Status.DIVERGED)
    for done, line in enumerate(lines, 1):
        try:
            found = gathered if line == first else kept_of(run, line, part(progress, done, steps))
        except InputError:
            yield None, _("The runs have too many lines to vote. Lower the pass limit.")
        else:
            yield _accuracy(found.predict(test), test), diverged


def _accuracy(predicted: Labels, test: Problem) -> float:
    return int(np.count_nonzero(predicted == test.y)) / len(test)
