"""Sentences about a run: why it stopped, and what the theory says."""

import numpy as np

from perceptron_gui.analysis.sklearn_fit import SklearnFit
from perceptron_gui.i18n import _, ngettext
from perceptron_gui.learning.line import Line
from perceptron_gui.learning.run import Run
from perceptron_gui.learning.settings import Arithmetic, Training
from perceptron_gui.learning.survey import Best
from perceptron_gui.learning.theory import Theory
from perceptron_gui.learning.walker import Status
from perceptron_gui.notation import number, vector


def count_updates(count: int) -> str:
    return ngettext("{count:,} update", "{count:,} updates", count).format(count=count)


def count_passes(count: int) -> str:
    return ngettext("{count:,} pass", "{count:,} passes", count).format(count=count)


def count_mistakes(count: int, points: int) -> str:
    message = ngettext("{count:,} mistake in {points:,}", "{count:,} mistakes in {points:,}", count)
    return message.format(count=count, points=points)


def describe_line(line: Line, mistakes: int, points: int) -> str:
    return f"w = {vector(line.w)}    b = {number(line.b)}    {count_mistakes(mistakes, points)}"


def ending(run: Run, theory: Theory | None) -> str:
    """Why a finished run stopped."""
    if run.status == Status.CONVERGED:
        if not run.updates:
            return _("Converged at once: the starting line makes no mistake.")
        message = _("Converged after {updates} in {passes}: no mistakes are left.")
    elif theory is None:
        message = _("Stopped at the limit of {passes}, with mistakes left.")
    elif theory.separable:
        message = _("Stopped at the limit of {passes}: separable, needs more passes.")
    else:
        message = _("Stopped at the limit of {passes}: not separable, so it cannot converge.")
    converged = run.status == Status.CONVERGED
    passes = run.passes if converged else run.training.max_passes
    text = message.format(updates=count_updates(run.updates), passes=count_passes(passes))
    if not converged and theory and _badly_scaled(theory):
        text += " " + _("Try z-score scaling.")
    return text


def _badly_scaled(theory: Theory) -> bool:
    """Whether a feature is far from zero, or its spread far from 1, the size of the bias input."""
    corners = np.vstack(theory.hulls).T
    spans = np.array([np.ptp(values) for values in corners])
    far = np.array([np.abs(values).max() for values in corners]) > 10 * spans
    return bool((spans > 0).any() and (far | (spans > 30) | (spans < 0.1)).any())


def separability(theory: Theory, bias: bool) -> str:
    if theory.separable and bias:
        return _("Linearly separable: the convex hulls of the two classes do not meet.")
    if theory.separable:
        return _("Linearly separable by a line through the origin.")
    if bias:
        return _("Not linearly separable: the convex hulls of the two classes touch or overlap.")
    return _(
        "Not linearly separable by a line through the origin, which is all that no bias allows."
    )


def bound_applies(theory: Theory, training: Training) -> bool:
    return theory.bound is not None and training.starts_at_zero


def bound_sentence(theory: Theory, training: Training) -> str:
    if theory.bound is None:
        return _("Novikoff's bound does not apply: the updates never end.")
    if not training.starts_at_zero:
        return _("Novikoff's bound does not apply: it holds from a zero start only.")
    return _("Novikoff's bound: at most (R/γ)² = {bound} updates.").format(
        bound=number(theory.bound, 6)
    )


def best_found(best: Best, sampled: bool) -> str:
    """Where the best line is, and whether a better one could have been missed."""
    message = _("update {update:,}, from a sample") if sampled else _("update {update:,}")
    return message.format(update=best.update)


def rounding(run: Run) -> str:
    """What exact arithmetic has to round on these points, if anything."""
    points, training = run.problem, run.training
    if training.arithmetic != Arithmetic.EXACT:
        return ""
    if points.irrational:
        return _("The scaled values are irrational. A score within rounding error counts as 0.")
    if not points.scale or points.scale.is_rational:
        return ""
    if any(training.start_weights(points.x.shape[1])[:-1]):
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
