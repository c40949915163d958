"""Sentences about a run: why it stopped, and what the theory says."""

from dataclasses import replace
from decimal import ROUND_DOWN

import numpy as np

from perceptron_gui.analysis.sklearn_fit import SklearnFit
from perceptron_gui.i18n import _, ngettext
from perceptron_gui.learning.classifiers.classifier import Classifier
from perceptron_gui.learning.points import Points, Problem
from perceptron_gui.learning.results.outcome import Outcome
from perceptron_gui.learning.results.survey import Best
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.runs.state import State, Status
from perceptron_gui.learning.runs.walker import Unit
from perceptron_gui.learning.settings import (
    RATE_RANGE,
    Arithmetic,
    Decay,
    Kept,
    Kernel,
    Multiclass,
    Order,
    Rule,
    Training,
)
from perceptron_gui.learning.theory.separability import Theory
from perceptron_gui.learning.units.adaline import stable_rate
from perceptron_gui.notation import number, plain
from perceptron_gui.wording.books import Notation

_SAMPLE_VALUES = 2**15
_QUICK_PRODUCTS = 2**22


def count_updates(count: int) -> str:
    return ngettext("{count:,} update", "{count:,} updates", count).format(count=count)


def count_passes(count: int) -> str:
    return ngettext("{count:,} pass", "{count:,} passes", count).format(count=count)


def count_mistakes(count: int, points: int) -> str:
    message = ngettext("{count:,} mistake in {points:,}", "{count:,} mistakes in {points:,}", count)
    return message.format(count=count, points=points)


def describe_line(
    classifier: Classifier, mistakes: int, points: int, notation: Notation | None = None
) -> str:
    return f"{(notation or Notation()).weights(classifier)}    {count_mistakes(mistakes, points)}"


def kept_title(kept: Kept, notation: Notation) -> str:
    """What a result is called. Only two classes without a kernel have a line."""
    if kept == Kept.VOTED:
        return _("Vote")
    if notation.several or notation.kernel:
        titles = _("Last classifier"), _("Best classifier"), _("Averaged classifier")
    else:
        titles = _("Last line"), _("Best line"), _("Averaged line")
    return titles[list(Kept).index(kept)]


def loss_title(notation: Notation) -> str:
    return _("Mean squared error") if notation.adaline else _("Loss")


def origin(outcome: Outcome, notation: Notation) -> str:
    """A sentence that says which classifier this is."""
    if outcome.kept == Kept.AVERAGED:
        message = _("It is the average over all visits, up to update {update:,}.")
    elif outcome.kept == Kept.VOTED:
        message = _("It is the vote of all the classifiers up to update {update:,}.")
    elif notation.several or notation.kernel:
        message = _("The classifier is that of update {update:,}.")
    else:
        message = _("The line is that of update {update:,}.")
    return message.format(update=outcome.at.number)


def nothing_learned(outcome: Outcome) -> str:
    """Why the best has no boundary. Blank if it has one."""
    if outcome.kept != Kept.BEST or outcome.classifier.exists:
        return ""
    return _("No line of this run did better than calling every point one class.")


def ending(run: Run, theory: Theory | None, share: str = "") -> str:
    """Why a finished run stopped. `share` is “2 of 4 features”, if the table has more."""
    training = run.training
    if run.status == Status.CONVERGED:
        return _convergence(run)
    by_updates = run.status == Status.UPDATE_LIMIT or training.order.restarts
    limit = count_updates(run.updates) if by_updates else count_passes(training.max_passes)
    if training.rule == Rule.ADALINE:
        return divergence(run) or _("Adaline ran to its limit of {limit}.").format(limit=limit)
    if run.problem.classes > 2 or training.kernel != Kernel.LINEAR:
        theory = None  # it is about one straight line
    # With b held, growing w does not widen the margin; a tie rule may accept a point on the line.
    if theory is None or (
        training.margin and _fixed_bias(training) if theory.separable else _ties_may_do(training)
    ):
        message = _("Stopped at the limit of {limit}, with mistakes left.")
        if training.margin:
            message = _("Stopped at the limit of {limit}, before every point cleared the margin.")
        elif training.multiclass == Multiclass.OVR:
            message = _("Stopped at the limit of {limit}: a class is not parted from the rest.")
    elif theory.separable:
        message = _("Stopped at the limit of {limit}: separable, needs more passes.")
        if by_updates:
            message = _("Stopped at the limit of {limit}: separable, needs more updates.")
    elif training.learns_bias:
        message = _("Stopped at the limit of {limit}: not separable, so it cannot converge.")
        if share:
            message = _("Stopped at the limit of {limit}: not separable in {share}.")
    else:
        message = _(
            "Stopped at the limit of {limit}: not separable with this bias, so it cannot converge."
        )
    text = message.format(limit=limit, share=share)
    judged = theory or run.problem.classes > 2
    if run.status == Status.PASS_LIMIT and judged and _badly_scaled(run.problem):
        text += " " + _("Try z-score scaling.")
    return text


def divergence(run: Run) -> str:
    """Why Adaline's loss has grown, and a rate at which it cannot. Blank if it has not."""
    if run.training.rule != Rule.ADALINE:
        return ""
    if run.status == Status.DIVERGED:
        message = _("Diverged after {updates}: the rate overshoots. A rate of {rate} is safe.")
    elif _sampled_loss(run, run.checkpoints[-1]) > _sampled_loss(run, run.checkpoints[0]):
        message = _("The loss grew over {updates}: the rate overshoots. A rate of {rate} is safe.")
    else:
        return ""
    rate = safe_rate(run.problem, run.training)
    if run.status != Status.DIVERGED and run.training.rate <= rate:
        return ""
    text = message.format(updates=count_updates(run.updates), rate=plain(rate))
    return text + " " + _("Try z-score scaling.") if _badly_scaled(run.problem) else text


def safe_rate(points: Problem, training: Training) -> float:
    """A one-digit rate for Adaline. With many points it rests on each column's largest value.

    It is a batch's: single points bear more, but then each class of a sorted file undoes the last.
    """
    if points.x.size * (1 + points.x.shape[1] // 16) <= _QUICK_PRODUCTS:
        limit = stable_rate(points, replace(training, order=Order.BATCH, picks=()))
    else:
        limit = 2 / (float(points.largest @ points.largest) + 1) / len(points)
    return max(float(plain(limit / 2, 1, ROUND_DOWN)), RATE_RANGE[0])


def _sampled_loss(run: Run, state: State) -> float:
    problem, rows = run.problem, slice(None, None, 1 + run.problem.x.size // _SAMPLE_VALUES)
    scores = np.array([problem.x[rows] @ each.w + each.b for each in state.weights])
    own = np.arange(problem.classes)[-problem.vectors :, np.newaxis] == problem.codes[rows]
    with np.errstate(over="ignore"):
        return float(np.square(np.where(own, 1, run.units.operands.low) - scores).mean())


def _convergence(run: Run) -> str:
    """Most books count the last pass, which changes nothing, so it is named."""
    if not run.updates:
        return _("Converged at once: the starting line makes no mistake.")
    if run.training.order.restarts:
        message = _("Converged after {updates}: no mistakes are left.")
    elif run.training.margin:
        message = _("Converged after {updates} in {passes}: pass {last:,} clears the margin.")
    else:
        message = _("Converged after {updates} in {passes}: pass {last:,} finds no mistake.")
    return message.format(
        updates=count_updates(run.updates),
        passes=count_passes(run.passes),
        last=run.length(Unit.PASS),
    )


def _fixed_bias(training: Training) -> bool:
    """Whether b is held at something other than 0."""
    return bool(training.bias and training.fixed_bias and training.start and training.start[-1])


def _ties_may_do(training: Training) -> bool:
    """A line through the origin cannot be moved off a point, but a tie rule can class it."""
    return bool(training.margin_tie) and not training.learns_bias and not _fixed_bias(training)


def _badly_scaled(points: Points) -> bool:
    """Whether a feature is far from zero, or its spread far from 1, the size of the bias input."""
    spans = np.ptp(points.x[:: 1 + points.x.size // _SAMPLE_VALUES], axis=0)
    odd = (points.largest > 10 * spans) | (spans > 30) | (spans < 0.1)
    return not points.scale and bool((odd & (spans > 0)).any())


def separability(theory: Theory, training: Training) -> str:
    if training.learns_bias:
        if theory.separable:
            return _("Linearly separable: the convex hulls of the two classes do not meet.")
        return _("Not linearly separable: the convex hulls of the two classes touch or overlap.")
    if _fixed_bias(training):
        if theory.separable:
            return _("Linearly separable with the bias fixed where it is.")
        return _("Not linearly separable with the bias fixed where it is.")
    if theory.separable:
        return _("Linearly separable by a line through the origin.")
    if _ties_may_do(training):
        return _(
            "No line through the origin separates the classes strictly. The run can still "
            "converge if points on the line count as their own class."
        )
    return _(
        "Not linearly separable by a line through the origin, which is all that a bias of 0 allows."
    )


def bound_applies(theory: Theory, training: Training) -> bool:
    return theory.bound is not None and training.bound_applies


def bound_sentence(theory: Theory, training: Training) -> str:
    if training.rule == Rule.ADALINE or training.kernel != Kernel.LINEAR:
        return _("Novikoff's bound does not apply: it is for the perceptron without a kernel.")
    if theory.bound is None:
        if _ties_may_do(training):
            return _("Novikoff's bound does not apply: it needs a strict separation.")
        return _("Novikoff's bound does not apply: the updates never end.")
    if training.bound_applies:
        message = _("Novikoff's bound: at most (R/γ)² = {bound} updates.")
        return message.format(bound=number(theory.bound, 6))
    if training.margin:
        return _("Novikoff's bound does not apply: it holds without a margin only.")
    if training.decay != Decay.NONE:
        return _("Novikoff's bound does not apply: it holds for a constant rate only.")
    if training.order == Order.BATCH:
        return _("Novikoff's bound does not apply: it holds for one point at a time only.")
    return _("Novikoff's bound does not apply: it holds from a zero start only.")


def best_found(best: Best, sampled: bool) -> str:
    """Where the best line is, and whether a better one could have been missed."""
    message = _("update {update:,}, from a sample") if sampled else _("update {update:,}")
    return message.format(update=best.update)


def rounding(run: Run, state: State | None = None) -> str:
    """What exact arithmetic has to round in this run, or in this state of it, if anything."""
    if run.training.arithmetic != Arithmetic.EXACT:
        return ""
    if run.training.rule == Rule.ADALINE and not (state or run.checkpoints[-1]).weights[0].exact:
        return _("Adaline's fractions grow too long to keep, so these values are rounded.")
    points = _rounding_of_points(run)
    if run.training.kernel == Kernel.RBF:
        points = _("The Gaussian kernel's values are irrational, so scores are rounded.")
    rates = _("After the first 2,000, the decayed rates are rounded to 16 digits.")
    return f"{points} {rates * run.rates_rounded}".strip()


def _rounding_of_points(run: Run) -> str:
    points, training = run.problem, run.training
    if points.irrational:
        return _("The scaled values are irrational. A score within rounding error counts as 0.")
    if not points.scale or points.scale.is_rational:
        return ""
    if training.kernel != Kernel.LINEAR:
        return _("The scaled values are irrational, and shown rounded. Every score is exact.")
    if any(any(start[:-1]) for start in training.starts(points.x.shape[1], points.vectors)):
        return _("The scaled values and the scores are irrational, and are kept to 38 digits.")
    return _("The scaled values and w are irrational, and shown rounded. Every score is exact.")


def stray_picks(run: Run) -> str:
    message = _(
        "The point picked by hand for update {update:,} is not a mistake there, so that pick and "
        "any later ones are left out."
    )
    return message.format(update=run.stray_picks[0].after + 1) if run.stray_picks else ""


def tol_text(tol: float | None) -> str:
    return "None" if tol is None else number(tol, 15)


def sklearn_ending(fit: SklearnFit) -> str:
    if fit.stopped_early:
        message = _(
            "scikit-learn stopped early, after {passes}, with {mistakes} left: its loss had "
            "stopped falling by tol = {tol}. With tol = None (Evaluate tab) it goes on."
        )
    elif fit.mistakes:
        message = _("scikit-learn reached max_iter after {passes}, with {mistakes} left.")
    else:
        message = _("scikit-learn ran {passes}, and its line makes no mistake.")
    mistakes = ngettext("{count:,} mistake", "{count:,} mistakes", fit.mistakes)
    return message.format(
        passes=count_passes(fit.passes),
        mistakes=mistakes.format(count=fit.mistakes),
        tol=tol_text(fit.settings.tol),
    )
