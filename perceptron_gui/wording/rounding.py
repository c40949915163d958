"""What exact arithmetic cannot keep exact."""

from perceptron_gui.i18n import _, paragraph
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.runs.state import State
from perceptron_gui.learning.settings import Arithmetic, Kernel, Rule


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
    return paragraph(points, rates * run.rates_rounded)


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
