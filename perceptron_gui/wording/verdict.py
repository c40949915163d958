"""Sentences about a run: why it stopped, and which classifier it gives."""

from perceptron_gui.analysis.diagnosis import is_badly_scaled, loss_grew, safe_rate
from perceptron_gui.i18n import _, ngettext, paragraph
from perceptron_gui.learning.classifiers.classifier import Classifier
from perceptron_gui.learning.results.outcome import Outcome
from perceptron_gui.learning.results.survey import Best
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.runs.state import Status
from perceptron_gui.learning.runs.walker import Unit
from perceptron_gui.learning.settings import Kept, Kernel, Multiclass, Rule
from perceptron_gui.learning.theory.separability import Theory
from perceptron_gui.notation import plain
from perceptron_gui.wording.books import Notation
from perceptron_gui.wording.theory import holds_bias, ties_may_do
from perceptron_gui.wording.weights import weights_text


def count_updates(count: int) -> str:
    return ngettext("{count:,} update", "{count:,} updates", count).format(count=count)


def count_passes(count: int) -> str:
    return ngettext("{count:,} pass", "{count:,} passes", count).format(count=count)


def count_mistakes(count: int, points: int) -> str:
    message = ngettext("{count:,} mistake in {points:,}", "{count:,} mistakes in {points:,}", count)
    return message.format(count=count, points=points)


def describe_line(classifier: Classifier, mistakes: int, points: int, notation: Notation) -> str:
    return f"{weights_text(classifier, notation)}    {count_mistakes(mistakes, points)}"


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
        training.margin and holds_bias(training) if theory.separable else ties_may_do(training)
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
    if run.status == Status.PASS_LIMIT and judged:
        return _with_advice(text, run)
    return text


def divergence(run: Run) -> str:
    """Why Adaline's loss has grown, and a rate at which it cannot. Blank if it has not."""
    if run.training.rule != Rule.ADALINE:
        return ""
    if run.status == Status.DIVERGED:
        message = _("Diverged after {updates}: the rate overshoots. A rate of {rate} is safe.")
    elif loss_grew(run):
        message = _(
            "After {updates} the loss is above its start: the rate overshoots. "
            "A rate of {rate} is safe."
        )
    else:
        return ""
    rate = safe_rate(run.problem, run.training)
    if run.status != Status.DIVERGED and run.training.rate <= rate:
        return ""
    return _with_advice(message.format(updates=count_updates(run.updates), rate=plain(rate)), run)


def _with_advice(text: str, run: Run) -> str:
    return paragraph(text, _("Try z-score scaling.") * is_badly_scaled(run.problem))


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


def best_found(best: Best, sampled: bool) -> str:
    """Where the best line is, and whether a better one could have been missed."""
    message = _("update {update:,}, from a sample") if sampled else _("update {update:,}")
    return message.format(update=best.update)


def stray_picks(run: Run) -> str:
    message = _(
        "The point picked by hand for update {update:,} is not a mistake there, so that pick and "
        "any later ones are left out."
    )
    return message.format(update=run.stray_picks[0].after + 1) if run.stray_picks else ""
