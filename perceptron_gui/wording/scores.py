"""An evaluation, as a table for people and as JSON for scripts."""

from dataclasses import asdict, replace
from typing import Any

from perceptron_gui.analysis import scores
from perceptron_gui.analysis.scores import ROWS, Evaluation, EvaluationSettings, Learner
from perceptron_gui.grid import Grid
from perceptron_gui.i18n import _
from perceptron_gui.learning.settings import Training

NO_VALUE = "—"


def evaluation_grid(found: Evaluation, training: Training) -> Grid:
    note = " ".join(evaluation_notes(found, training))
    return replace(score_grid(found.settings, found), note=note)


def evaluation_json(found: Evaluation) -> dict[str, Any]:
    return {
        "train_rows": sum(found.counts),
        "test_rows": found.test_count,
        "stratified": found.settings.stratified,
        "folds": list(found.folds),
        "skipped_folds": sorted(set(found.settings.folds) - set(found.folds)),
        "best_line_may_be_sampled": found.may_sample,
        "scikit_learn": asdict(found.settings.sklearn),
        "results": [_score_json(score) for row in ROWS if (score := found.score(*row))],
    }


def evaluation_notes(found: Evaluation, training: Training) -> list[str]:
    if found.settings.stratified:
        method = _(
            "Accuracy, as mean ± standard deviation over stratified folds of the "
            "{count:,} training rows, with scaling fitted inside each fold."
        )
    else:
        method = _(
            "Accuracy, as mean ± standard deviation over plain folds of the "
            "{count:,} training rows, with scaling fitted inside each fold."
        )
    notes = [method.format(count=sum(found.counts))]
    if found.test_count:
        notes.append(_("Held-out rows for the test: {count:,}.").format(count=found.test_count))
    else:
        notes.append(_("For a test accuracy, choose a split, which holds some rows out."))
    if found.may_sample:
        notes.append(_("In very long runs, later updates are only sampled for the best line."))
    if found.shortage:
        notes.append(str(found.shortage))
    if any(each.mean is None for score in found.scores for each in score.by_folds.values()):
        notes.append(_("One fold leaves a single class to train on. Use stratified folds."))
    if training.picks:
        notes.append(
            _("Hand picks are not used here: every run takes the points in the chosen order.")
        )
    return notes


def folds_caption(k: int) -> str:
    return _("{k} folds").format(k=k)


def score_grid(settings: EvaluationSettings, evaluation: Evaluation | None) -> Grid:
    """Every row, with empty cells where there is no result yet."""
    folds = tuple(dict.fromkeys(settings.folds))
    names = {Learner.LAST: _("our last line"), Learner.BEST: _("our best line")}
    rows = []
    for scaling, learner in ROWS:
        cells = [""] * (len(folds) + 1)
        if evaluation and (score := evaluation.score(scaling, learner)):
            cells = [_mean_and_spread(score.by_folds.get(k)) for k in folds]
            cells.append(NO_VALUE if score.test_accuracy is None else f"{score.test_accuracy:.3f}")
        rows.append((scaling.caption, names.get(learner, learner.value), *cells))
    header = (_("Scaling"), _("Line"), *map(folds_caption, folds), _("Test"))
    return Grid(_("Cross-validation and test accuracy"), header, tuple(rows))


def _mean_and_spread(result: scores.CrossValidation | None) -> str:
    return (
        NO_VALUE if not result or result.mean is None else f"{result.mean:.3f} ± {result.std:.3f}"
    )


def _score_json(score: scores.Score) -> dict[str, Any]:
    return {
        "scaling": score.scaling.value,
        "line": score.learner.value,
        "cross_validation": [
            {"folds": k, "mean": each.mean, "std": each.std, "accuracies": list(each.accuracies)}
            for k, each in score.by_folds.items()
        ],
        "test_accuracy": score.test_accuracy,
    }
