"""The textbook perceptron as a scikit-learn classifier."""

from collections.abc import Sequence
from enum import StrEnum
from numbers import Integral
from typing import Any, Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from perceptron_gui.errors import InputError, Progress, no_progress
from perceptron_gui.i18n import _
from perceptron_gui.learning.model import Model
from perceptron_gui.learning.pocket import best_line
from perceptron_gui.learning.problem import Floats, Labels, Problem
from perceptron_gui.learning.settings import Arithmetic, Form, Order, Training

Option = TypeVar("Option", bound=StrEnum)
_TRAINING_SHARE = 0.9


class Kept(StrEnum):
    LAST = "last"
    BEST = "best"


class TextbookPerceptron(ClassifierMixin, BaseEstimator):
    """f(x) = sign(w·x + b) for two classes, with sign(0) = +1. `classes_[1]` is +1.

    Parameters
    ----------
    rate : float, default=1.0
        The learning rate η.
    max_passes : int, default=1000
        Training stops here if no pass has been free of mistakes.
    arithmetic : {"exact", "float"}, default="exact"
        "exact" is the run on paper; "float" is that of NumPy and scikit-learn.
    line : {"last", "best"}, default="last"
        "best" keeps the earliest line with the fewest mistakes (the pocket).
    bias : bool, default=True
        Without a bias, b stays 0.
    start : sequence of float, default=None
        The starting w, then b. None is zero.
    order : {"file", "shuffled"}, default="file"
        "shuffled" takes the rows in a new order in each pass.
    seed : int, default=0
        Seeds the shuffling.
    form : {"primal", "dual"}, default="primal"

    Attributes
    ----------
    classes_, n_features_in_, feature_names_in_, coef_, intercept_
        As in scikit-learn's linear classifiers.
    line_, last_line_ : Line
        The kept line and the last one, in fractions where they are known exactly.
    n_updates_, n_iter_ : int
        Updates, and passes that made one.
    converged_ : bool
        Whether the last line makes no mistake.

    Examples
    --------
    Li Hang's Example 2.1:

    >>> model = TextbookPerceptron().fit([[3, 3], [4, 3], [1, 1]], [1, 1, -1])
    >>> model.coef_, model.intercept_, model.n_updates_
    (array([[1., 1.]]), array([-3.]), 7)
    >>> model.predict([[0, 0], [1, 2], [5, 5]])
    array([-1,  1,  1])
    """

    def __init__(
        self,
        rate: float = 1.0,
        max_passes: int = 1000,
        arithmetic: str = "exact",
        line: str = "last",
        *,
        bias: bool = True,
        start: Sequence[float] | None = None,
        order: str = "file",
        seed: int = 0,
        form: str = "primal",
    ) -> None:
        self.rate = rate
        self.max_passes = max_passes
        self.arithmetic = arithmetic
        self.line = line
        self.bias = bias
        self.start = start
        self.order = order
        self.seed = seed
        self.form = form

    @classmethod
    def from_training(cls, training: Training, line: str = "last") -> Self:
        """The same settings, less the hand picks, which belong to one set of points."""
        settings = {name: value for name, value in vars(training).items() if name != "picks"}
        return cls(line=line, **settings)

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        points, targets = validate_data(self, X, y, dtype=np.float64, order="C")
        classes, signs = _two_classes(targets)
        self.fit_problem(Problem(points, signs))
        self.classes_ = classes
        return self

    def fit_problem(self, problem: Problem, progress: Progress = no_progress) -> Self:
        """`fit` for points already checked and labelled ±1. `progress` may raise to stop it."""
        training, kept = self._training(), _option(Kept, "line", self.line)
        history = Model(problem, training).finish(lambda share: progress(_TRAINING_SHARE * share))
        line = last = history.line
        if kept == Kept.BEST and not history.converged_at(history.updates):
            rest = 1 - _TRAINING_SHARE
            line = best_line(history, lambda share: progress(_TRAINING_SHARE + rest * share)).line
        w, b = line.floats()
        self.classes_, self.n_features_in_ = np.array([-1, 1]), len(w)
        self.line_, self.last_line_ = line, last
        self.coef_, self.intercept_ = w[np.newaxis], np.array([b])
        self.n_updates_, self.n_iter_ = history.updates, history.passes
        self.converged_ = history.converged_at(history.updates)
        return self

    def decision_function(self, X: ArrayLike) -> Floats:
        """w·x + b. In exact arithmetic, a point on the line scores exactly 0."""
        check_is_fitted(self, "line_")
        return self.line_.scores(validate_data(self, X, dtype=np.float64, reset=False))

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        positive = self.decision_function(X) >= 0
        return self.classes_[positive.astype(np.intp)]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags

    def _training(self) -> Training:
        for name, value in (("max_passes", self.max_passes), ("seed", self.seed)):
            if not isinstance(value, Integral):
                message = _("{name} must be a whole number, not {value!r}.")
                raise InputError(message.format(name=name, value=value))
        return Training(
            rate=float(self.rate),
            start=None if self.start is None else tuple(map(float, self.start)),
            bias=bool(self.bias),
            order=_option(Order, "order", self.order),
            seed=int(self.seed),
            max_passes=int(self.max_passes),
            arithmetic=_option(Arithmetic, "arithmetic", self.arithmetic),
            form=_option(Form, "form", self.form),
        )


def _option(options: type[Option], name: str, value: str) -> Option:
    try:
        return options(value)
    except ValueError:
        message = _("{name} must be one of {options}, not {value!r}.")
        listed = ", ".join(repr(option.value) for option in options)
        raise InputError(message.format(name=name, options=listed, value=value)) from None


def _two_classes(y: NDArray[Any]) -> tuple[NDArray[Any], Labels]:
    """The sorted classes, and y as ±1. Comparing is far quicker than sorting a long y."""
    differs = y != y[0]
    other = differs.argmax()
    if not other:
        raise InputError(_("y has only one class, and training needs two. Add rows of another."))
    if (differs & (y != y[other])).any():
        check_classification_targets(y)
        # scikit-learn looks for the first sentence, so it is not translated.
        raise InputError(
            "Only binary classification is supported. "
            + _("Keep two classes, or wrap the estimator in OneVsRestClassifier.")
        )
    classes = np.sort(y[[0, other]])
    if y.dtype.kind not in "biu":
        check_classification_targets(classes)
    positive = ~differs if classes[1] == y[0] else differs
    return classes, 2 * positive.view(np.int8) - 1
