"""How scikit-learn's fit ended."""

from perceptron_gui.analysis.sklearn_fit import SklearnFit
from perceptron_gui.i18n import _, ngettext
from perceptron_gui.notation import number
from perceptron_gui.wording.verdict import count_passes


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
