"""Our rows of Evaluate's scalings beside scikit-learn's four, for the same passes.

scikit-learn finds no best line, so our last lines alone are the same work.
"""

from collections.abc import Iterator
from itertools import islice
from unittest.mock import patch

import numpy as np
from sklearn.base import clone
from sklearn.linear_model import Perceptron
from sklearn.model_selection import StratifiedKFold
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import MinMaxScaler, Normalizer, StandardScaler

from benchmarks.desk import experiment_of
from benchmarks.measure import best_time, milliseconds, points, print_table, training_cases
from perceptron_gui.analysis import evaluation
from perceptron_gui.analysis.candidates import Comparison
from perceptron_gui.analysis.evaluation import evaluate_by_rows
from perceptron_gui.analysis.scores import EvaluationSettings, Question, Score
from perceptron_gui.data.preparation import Preparation
from perceptron_gui.data.scaling import Scaling
from perceptron_gui.estimator import TextbookPerceptron
from perceptron_gui.learning.points import Floats, Labels
from perceptron_gui.learning.settings import Kept, Training

_SCALERS = (None, StandardScaler(), MinMaxScaler(), Normalizer())
# Rows, the pass limit and the folds, which keep scikit-learn's rows under a minute.
_SIZES = ((1000, 1000, (5, 10)), (10_000, 1000, (5,)), (1_000_000, 50, (3,)))


def _cases() -> Iterator[tuple[str, Floats, Labels, int, tuple[int, ...]]]:
    for name, x, y, limit in islice(training_cases(), 2):
        yield name, x, y, limit, (5, 10)
    for rows, limit, folds in _SIZES:
        for kind in ("separable", "overlapping"):
            yield f"{rows:,}, {kind}", *points(rows, kind == "separable"), limit, folds


def _fill_ours(x: Floats, y: Labels, limit: int, folds: tuple[int, ...], best: bool) -> None:
    selected = experiment_of(x, y).dataset().selected
    training = Training(max_passes=limit)
    settings = EvaluationSettings(folds, comparisons=(Comparison.SCALINGS,))
    question = Question(settings, 2, Scaling.NONE, training, Kept.BEST, training)
    rows = question.tables[Comparison.SCALINGS]
    skipped = {row: Score(training, {}) for row in rows if row.line == Kept.BEST and not best}
    for table in evaluate_by_rows(selected, Preparation(), question, skipped):
        if all(row.method.sklearn for row in table.missing):
            return


def _fill(models: list[object], x: Floats, y: Labels, folds: tuple[int, ...]) -> list[Pipeline]:
    """A notebook's loop, with one model for each scaling and fold."""
    parts = [part for k in folds for part in StratifiedKFold(k).split(x, y)]
    unused, fitted = iter(models), []
    for scaler in _SCALERS:
        for seen, unseen in parts:
            pipeline = make_pipeline(scaler and clone(scaler), next(unused))
            pipeline.fit(x.take(seen, axis=0), y[seen]).score(x.take(unseen, axis=0), y[unseen])
            fitted.append(pipeline)
    return fitted


def _compare(name: str, x: Floats, y: Labels, limit: int, folds: tuple[int, ...]) -> list[object]:
    ours = [TextbookPerceptron(max_passes=limit) for _fit in range(len(_SCALERS) * sum(folds))]
    passes = [pipeline[-1].n_iter_ for pipeline in _fill(ours, x, y, folds)]
    peers = [Perceptron(shuffle=False, tol=None, max_iter=count) for count in passes]
    with_best = best_time(lambda: _fill_ours(x, y, limit, folds, True), repeats=1)
    our_time = best_time(lambda: _fill_ours(x, y, limit, folds, False), repeats=1)
    with patch.object(evaluation, "THREADS", 1):
        alone = best_time(lambda: _fill_ours(x, y, limit, folds, False), repeats=1)
    peer_time = best_time(lambda: _fill(peers, x, y, folds), repeats=1)
    times = map(milliseconds, (our_time, peer_time))
    ratios = (f"{peer_time / time:.1f}×" for time in (our_time, alone, with_best))
    return [name, len(passes), f"{np.mean(passes):,.0f}", *times, *ratios]


def run() -> None:
    print_table(
        "Evaluate: our last lines beside a Pipeline with Perceptron (goal: 3×)",
        (
            "Rows",
            "Fits",
            "Mean passes",
            "Ours",
            "scikit-learn",
            "Speed-up",
            "On one thread",
            "With best lines",
        ),
        (_compare(*case) for case in _cases()),
    )


if __name__ == "__main__":
    run()
