"""What the headings of tables and the keys of plots mean, in plain words."""

import re

from perceptron_gui.data.scaling import Scaling
from perceptron_gui.i18n import _, pgettext
from perceptron_gui.wording.scores import folds_caption


def meaning(*headings: str) -> str:
    """A line for each heading that needs one."""
    known = {name: text for names, text in _meanings().items() for name in names}
    return "\n".join(filter(None, (known.get(each) or _folds(each) for each in headings)))


def _folds(heading: str) -> str:
    count = re.search("[0-9]{1,9}", heading)
    if not count or heading != folds_caption(int(count[0])):
        return ""
    return _(
        "The training rows are cut into this many parts, and each is scored after "
        "training on the others. This is the mean accuracy ± its spread."
    )


def _meanings() -> dict[tuple[str, ...], str]:
    return {
        (_("Count"), _("Rows")): _("How many rows there are."),
        (_("Mean"),): _("The average: the sum of the values, divided by their number."),
        (_("Standard deviation"), _("Std. dev.")): _(
            "How far the values typically lie from their mean."
        ),
        (_("Minimum"), _("Least")): _("The smallest value."),
        (_("Lower quartile"), "Q₁"): _("A quarter of the values lie below this."),
        (_("Median"),): _("The middle value: half lie below it, and half above."),
        (_("Upper quartile"), "Q₃"): _("Three quarters of the values lie below this."),
        (_("Maximum"), _("Most")): _("The largest value."),
        (_("Skewness"),): _(
            "0 is symmetric. Above 0 the high values trail further, and below 0 the low."
        ),
        (_("Shapiro–Wilk W"), "W"): _("The nearer to 1, the more the values follow a bell curve."),
        (_("Shapiro–Wilk p"), "p", _("Reading of p")): _(
            "p is how often a bell curve would give values that fit it this badly."
        ),
        (_("Together"),): _("All the chosen classes as one group."),
        (_("Missing"),): _("How many cells have no usable value."),
        (_("Used as"),): _("The part that it plays in training, if any."),
        (_("Result"),): _(
            "Which result of the run is scored: the last weights, the best, their average or "
            "their vote."
        ),
        (_("Test"), _("Tested"), _("Test accuracy")): _(
            "The share of the held-out rows, never trained on, that is classed rightly."
        ),
        (_("Training accuracy"),): _("The share of the training rows that is classed rightly."),
        (_("Test error"),): _(
            "The share of the held-out rows, never trained on, that is classed wrongly."
        ),
        (_("Recall"),): _("Recall: the share of this class that is classed rightly"),
        (_("Precision"),): _("Precision: the share of the rows classed as this that truly are"),
        (pgettext("how many", "Updates"),): _("How many times the weights were changed."),
        (_("Passes"),): _("How many sweeps over the points changed the weights."),
        (_("Mistakes"),): _("A mistake is a training point that is not on its own class's side."),
        (_("Converged"),): _("The run ended because no point called for an update."),
        (_("Not converged"),): _("The run was stopped while points still called for updates."),
        (_("Final lines"),): _("The line that each run ended with."),
        (_("Bound"), _("Median of Novikoff's bounds")): _(
            "Novikoff's bound: the most updates that the points could need, in any order."
        ),
        (_("Perceptron"),): _("Moves a straight line towards each mistake in turn."),
        (_("Polynomial kernel"), _("Gaussian kernel")): _("The perceptron with a curved boundary."),
        ("Adaline",): _("Moves a straight line at every point, to make the squared error least."),
        ("scikit-learn",): _("The Python library's own perceptron, for comparison."),
        (Scaling.Z_SCORE.caption,): _("Each feature is given mean 0 and standard deviation 1."),
        (Scaling.MIN_MAX.caption,): _("Each feature is made to run from 0 to 1."),
        (Scaling.UNIT_NORM.caption,): _("Each point is made to have length 1."),
    }
