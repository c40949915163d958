"""Sentences about a run: why it stopped, and what the theory says."""

import numpy as np

from perceptron_gui.data.preparation import Dataset
from perceptron_gui.data.scaling import Scaling
from perceptron_gui.errors import Progress, no_progress
from perceptron_gui.i18n import _, ngettext
from perceptron_gui.learning.history import History
from perceptron_gui.learning.line import Line
from perceptron_gui.learning.settings import Training
from perceptron_gui.learning.survey import Best
from perceptron_gui.learning.theory import Theory, analyse
from perceptron_gui.learning.walker import Status
from perceptron_gui.notation import number, vector


def prove(dataset: Dataset, bias: bool, progress: Progress = no_progress) -> Theory:
    """The theory of the training points. Shifting magnifies rounding, so it also sees them raw."""
    shifted = dataset.scaler.scaling in (Scaling.Z_SCORE, Scaling.MIN_MAX)
    unscaled = dataset.selected.x.take(dataset.train_index, axis=0) if shifted else None
    return analyse(dataset.train, bias, progress, unscaled)


def count_updates(count: int) -> str:
    return ngettext("{count:,} update", "{count:,} updates", count).format(count=count)


def count_passes(count: int) -> str:
    return ngettext("{count:,} pass", "{count:,} passes", count).format(count=count)


def count_mistakes(count: int, points: int) -> str:
    message = ngettext("{count:,} mistake in {points:,}", "{count:,} mistakes in {points:,}", count)
    return message.format(count=count, points=points)


def describe_line(line: Line, mistakes: int, points: int) -> str:
    return f"w = {vector(line.w)}    b = {number(line.b)}    {count_mistakes(mistakes, points)}"


def ending(history: History, theory: Theory | None) -> str:
    """Why a finished run stopped."""
    if history.status == Status.CONVERGED:
        if not history.updates:
            return _("Converged at once: the starting line makes no mistake.")
        message = _("Converged after {updates} in {passes}: no mistakes are left.")
    elif theory is None:
        message = _("Stopped at the limit of {passes}, with mistakes left.")
    elif theory.separable:
        message = _("Stopped at the limit of {passes}: separable, needs more passes.")
    else:
        message = _("Stopped at the limit of {passes}: not separable, so it cannot converge.")
    converged = history.status == Status.CONVERGED
    passes = history.passes if converged else history.training.max_passes
    text = message.format(updates=count_updates(history.updates), passes=count_passes(passes))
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
