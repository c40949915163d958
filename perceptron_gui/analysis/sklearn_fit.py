"""scikit-learn's Perceptron, fitted beside ours."""

import math
import sys
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np

from perceptron_gui.analysis.threads import POLL_SECONDS, in_background, result_of
from perceptron_gui.errors import InputError, Progress, no_progress
from perceptron_gui.i18n import _
from perceptron_gui.learning.classifiers.line import Line
from perceptron_gui.learning.elsewhere import elsewhere
from perceptron_gui.learning.points import Floats, Labels, Problem
from perceptron_gui.learning.rule import is_mistake
from perceptron_gui.learning.settings import MAX_PASSES, Training, check_size

# A fit of up to this many visits ends before anyone could miss Cancel.
_BRIEF_VISITS = 10**6
# Up to this many values, points are quickly sent to another process.
_MOST_SENT = 10**5


@dataclass(frozen=True)
class SklearnSettings:
    """scikit-learn's own names and defaults."""

    tol: float | None = 1e-3
    shuffle: bool = True
    max_iter: int = 1000

    def __post_init__(self) -> None:
        if self.tol is not None and not 0 <= self.tol < math.inf:
            raise _bad_tol()
        if not 1 <= self.max_iter <= MAX_PASSES:
            raise InputError(_("max_iter must be between 1 and 1,000,000,000."))


def parse_tol(text: str) -> float | None:
    if text.strip().lower() in ("", "none"):
        return None
    try:
        return float(text.replace(",", ".").replace("−", "-"))
    except ValueError:
        raise _bad_tol() from None


def _bad_tol() -> InputError:
    return InputError(_("tol must be a number from 0 up, such as 0.001, or None."))


# From training points, test points, settings and whether to average, the test points' classes.
type Predict = Callable[[Problem, Problem, Training, SklearnSettings, bool, Progress], Labels]


@dataclass(frozen=True)
class SklearnFit:
    settings: SklearnSettings
    line: Line
    passes: int
    mistakes: int

    @property
    def stopped_early(self) -> bool:
        """`tol` ended the run with mistakes left."""
        return self.mistakes > 0 and self.passes < self.settings.max_iter


def fit_sklearn(
    problem: Problem,
    training: Training,
    settings: SklearnSettings,
    progress: Progress = no_progress,
) -> SklearnFit:
    if not len(problem) or problem.y.min() == problem.y.max():
        raise InputError(_("scikit-learn needs training points of both classes. Add a point."))
    check_size(float(problem.largest.max()))
    model = _fitted(problem.x, problem.y, training, settings, False, progress)
    line = Line(tuple(model.coef_[0].tolist()), float(model.intercept_[0]))
    mistakes = np.count_nonzero(is_mistake(problem.y, line.scores(problem)))
    return SklearnFit(settings, line, int(model.n_iter_), int(mistakes))


@contextmanager
def predictor(values: int, apart: bool) -> Iterator[Predict]:
    """If `apart`, small fits run in a passing process, which gives scikit-learn's 100 MB back."""
    if not apart or values > _MOST_SENT or "sklearn" in sys.modules:
        yield lambda train, test, *rest: _predicted(test.x, train.x, train.y, *rest)
        return
    with elsewhere("sklearn.linear_model") as call:

        def predict(train: Problem, test: Problem, *rest: Any) -> Labels:
            *settings, progress = rest
            return call(
                lambda share: progress(0.0), _predicted, test.x, train.x, train.y, *settings
            )

        yield predict


def _predicted(test: Floats, *fitting: Any) -> Labels:
    return _fitted(*fitting).predict(test)


def _fitted(
    x: Floats,
    y: Labels,
    training: Training,
    settings: SklearnSettings,
    averaged: bool,
    progress: Progress = no_progress,
) -> Any:
    """A Perceptron with our η and bias. It cannot tell its progress, so that stays at 0."""
    from sklearn.exceptions import ConvergenceWarning  # slow to import
    from sklearn.linear_model import Perceptron, SGDClassifier

    # Reaching max_iter is a result here. catch_warnings would not be safe among threads.
    warnings.filterwarnings("ignore", "Maximum number of iteration", ConvergenceWarning)
    given = {"eta0": float(training.rate), "fit_intercept": training.bias, **vars(settings)}
    model = Perceptron(**given)
    if averaged:
        model = SGDClassifier("perceptron", penalty=None, learning_rate="constant", average=True)
        model.set_params(random_state=0, **given)
    progress(0.0)
    if len(x) * settings.max_iter <= _BRIEF_VISITS:
        return model.fit(x, y)
    fit = in_background(lambda: model.fit(x, y))
    try:
        return result_of(fit, lambda: progress(0.0))
    except BaseException:
        in_background(lambda: _halt(model, fit))
        raise


def _halt(model: Any, fit: Future[Any]) -> None:
    """Free the core of an abandoned fit: it gives up after any pass that leaves w not finite."""
    while not wait([fit], POLL_SECONDS).done:
        for name in ("coef_", "_standard_coef"):  # an average keeps the run's own w apart
            if (weights := getattr(model, name, None)) is not None:
                weights.fill(np.nan)
