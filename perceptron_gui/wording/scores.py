"""An evaluation, as tables for people and as JSON for scripts."""

from dataclasses import asdict, replace
from typing import Any

from perceptron_gui.analysis.candidates import Candidate, Comparison, is_plain
from perceptron_gui.analysis.scores import CrossValidation, Evaluation, Question, Score
from perceptron_gui.grid import Grid
from perceptron_gui.i18n import _, paragraph
from perceptron_gui.learning.combinations import unused
from perceptron_gui.learning.settings import Kept, Kernel, Rule, Training
from perceptron_gui.notation import number
from perceptron_gui.wording.settings import kernel_names, multiclass_names
from perceptron_gui.wording.verdict import count_passes

NO_VALUE = "—"
_SKLEARN = "scikit-learn"


def evaluation_grids(found: Evaluation, training: Training) -> list[Grid]:
    """The scalings come first. What is true of both tables is said once, under the last."""
    shown = [each for each in reversed(Comparison) if each in found.question.tables]
    notes = [table_notes(found, each) for each in shown]
    notes[-1] += evaluation_notes(found, training)
    return [
        replace(score_grid(found.question, each, found.scores), note=paragraph(*note))
        for each, note in zip(shown, notes, strict=True)
    ]


def evaluation_json(found: Evaluation) -> dict[str, Any]:
    return {
        "train_rows": sum(found.counts),
        "test_rows": found.test_count,
        "stratified": found.settings.stratified,
        "folds": list(found.folds),
        "skipped_folds": sorted(set(found.settings.folds) - set(found.folds)),
        "best_line_may_be_sampled": found.may_sample,
        "scikit_learn": asdict(found.settings.sklearn),
        "results": [
            _score_json(row, score) | ({"line": _SKLEARN} if row.method.sklearn else {})
            for row, score in found.scored(Comparison.SCALINGS).items()
        ],
        "algorithms": [
            _algorithm_json(row, score, found.question.classes)
            for row, score in found.scored(Comparison.ALGORITHMS).items()
        ],
    }


def table_notes(found: Evaluation, comparison: Comparison) -> list[str]:
    """The settings that were chosen for the user, and why any row lacks a score."""
    scored, choices = found.scored(comparison), []
    for row, score in scored.items():
        if row.method.to_suit and score.by_folds:
            used = score.training
            text = f"γ = {number(used.gamma)}"
            if used.rule == Rule.ADALINE:
                text = f"η = {number(used.rate)}"
            elif used.max_passes != row.method.training.max_passes:
                text += f", {count_passes(used.max_passes)}"
            choices.append(f"{_algorithm_name(used, 2)} ({text})")
    chosen = _("Set from the size of the training rows: {settings}.")
    notes = [chosen.format(settings=", ".join(dict.fromkeys(choices)))] if choices else []
    return notes + list(dict.fromkeys(score.remark for score in scored.values() if score.remark))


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
    if training.picks:
        notes.append(
            _("Hand picks are not used here: every run takes the points in the chosen order.")
        )
    return notes


def folds_caption(k: int) -> str:
    return _("{k} folds").format(k=k)


def score_grid(question: Question, comparison: Comparison, scores: dict[Candidate, Score]) -> Grid:
    """Every row, with empty cells where there is no result yet."""
    folds, rows = tuple(dict.fromkeys(question.settings.folds)), []
    for row in question.tables[comparison]:
        cells = [""] * (len(folds) + 1)
        if score := scores.get(row):
            cells = [_mean_and_spread(score.by_folds.get(k)) for k in folds]
            cells.append(NO_VALUE if score.test_accuracy is None else f"{score.test_accuracy:.3f}")
        rows.append((*_names(row, comparison, question.classes), *cells))
    if comparison == Comparison.SCALINGS:
        name = _algorithm_name(question.training, question.classes)
        first, title = _("Scaling"), _("Accuracy of each scaling (algorithm: {name})")
    else:
        name = question.scaling.caption
        first, title = _("Algorithm"), _("Accuracy of each algorithm (scaling: {name})")
    header = (first, _("Result"), *map(folds_caption, folds), _("Test"))
    return Grid(title.format(name=name), header, tuple(rows))


def _names(row: Candidate, comparison: Comparison, classes: int) -> tuple[str, str]:
    method, place = row.method, list(Kept).index(row.line)
    if comparison == Comparison.SCALINGS:
        ours = (_("our last line"), _("our best line"), _("our average"), _("our vote"))
        return method.scaling.caption, _SKLEARN if method.sklearn else ours[place]
    name = _SKLEARN if method.sklearn else _algorithm_name(method.training, classes)
    return name, (_("last"), _("best"), _("averaged"), _("voted"))[place]


def _algorithm_name(training: Training, classes: int) -> str:
    if training.rule == Rule.ADALINE:
        return "Adaline"
    if not is_plain(training):
        return kernel_names()[training.kernel]
    return multiclass_names()[training.multiclass] if classes > 2 else _("Perceptron")


def _mean_and_spread(result: CrossValidation | None) -> str:
    return (
        NO_VALUE if not result or result.mean is None else f"{result.mean:.3f} ± {result.std:.3f}"
    )


def _score_json(row: Candidate, score: Score) -> dict[str, Any]:
    return {
        "scaling": row.method.scaling.value,
        "line": row.line.value,
        "cross_validation": [
            {"folds": k, "mean": each.mean, "std": each.std, "accuracies": list(each.accuracies)}
            for k, each in score.by_folds.items()
        ],
        "test_accuracy": score.test_accuracy,
    }


def _algorithm_json(row: Candidate, score: Score, classes: int) -> dict[str, Any]:
    """`settings` are the options that make `train` run this row."""
    used, settings = score.training, None
    if not row.method.sklearn:
        names = ("rule", "multiclass", "kernel", "degree", "max_passes")
        values = {name: getattr(used, name) for name in names}
        values |= {name: float(getattr(used, name)) for name in ("gamma", "coef0", "rate")}
        settings = {name: values[name] for name in values if name not in unused(used, classes)}
    name = used.rule.value if used.kernel == Kernel.LINEAR else used.kernel.value
    return {
        "algorithm": _SKLEARN if row.method.sklearn else name,
        "settings": settings,
        **_score_json(row, score),
        "note": score.remark or None,
    }
