"""The textbook perceptron as a scikit-learn classifier."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from perceptron_gui.data.selection import too_many_classes
from perceptron_gui.errors import InputError
from perceptron_gui.i18n import _
from perceptron_gui.learning.books import Book, rule_of
from perceptron_gui.learning.classifiers.kernels import KernelSum
from perceptron_gui.learning.classifiers.lines import Lines
from perceptron_gui.learning.classifiers.weights import members
from perceptron_gui.learning.points import Floats, Labels, Points, Problem, codes_of
from perceptron_gui.learning.results.kept import fit
from perceptron_gui.learning.runs.state import Status
from perceptron_gui.learning.settings import Kept, Pick, Training, as_setting
from perceptron_gui.learning.units.adaline import stable_rate


@dataclass
class _Choices:
    book: Book
    line: Kept


class TextbookPerceptron(ClassifierMixin, BaseEstimator):
    """f(x) = sign(w·x + b) for two classes, with sign(0) = +1. `classes_[1]` is +1.

    With more classes there is one (w, b) for each, and the highest score wins.

    Parameters
    ----------
    rate : float or Fraction, default=1.0
        The learning rate η.
    max_passes : int, default=1000
        Training stops here if no pass has been free of mistakes.
    arithmetic : {"exact", "float"}, default="exact"
        "exact" is the run on paper; "float" is that of NumPy and scikit-learn, whose
        ties can differ on Apple silicon.
    line : {"last", "best", "averaged", "voted"}, default="last"
        "best" keeps the earliest line with the fewest mistakes (the pocket). The average and the
        vote cover all `max_passes` passes.
    bias : bool, default=True
        Without a bias, b stays 0.
    start : sequence of float, default=None
        The starting w, then b, class by class. None is zero.
    order : str, default="file"
        Or "shuffled", "shuffled-once", "first-mistake", "random-mistake" or "batch".
    seed : int, default=0
        Seeds the shuffling.
    form : {"primal", "dual"}, default="primal"
    book : str, default="li-hang"
        The textbook that supplies each of the next six settings that is None.
    tie : {"mistake", "positive", "negative"}, default=None
        What a score of exactly 0 is.
    margin : float or Fraction, default=None
        Above 0, update whenever y(w·x + b) ≤ margin.
    fixed_bias : bool, default=None
        Keep b at its start.
    targets : {"bipolar", "binary"}, default=None
    step : {"label", "error"}, default=None
        Add ηyx, or η(t − output)x.
    multiclass : {"top", "rivals", "all", "ovr"}, default=None
        Which classes lose what the true one gains. "ovr" is one-versus-rest.
    rule : {"perceptron", "adaline"}, default="perceptron"
    kernel : {"linear", "poly", "rbf"}, default="linear"
    gamma, degree, coef0 : default=1.0, 2 and 1.0
        As in scikit-learn's kernels.
    decay : {"none", "pass", "visit"}, default="none"
        The rate is η / (1 + k), where k counts finished passes or visits.
    max_updates : int, default=None
    picks : sequence of int, default=None
        The rows of the first updates, counted from 0.

    Attributes
    ----------
    classes_, n_features_in_, feature_names_in_, coef_, intercept_
        As in scikit-learn's linear classifiers. A kernel has no `coef_`, and a vote has neither.
    support_, dual_coef_
        With a kernel: the rows whose α is not 0, and their αy for each vector.
    line_, last_line_ : Classifier
        The kept one and the last, in fractions where they are known exactly.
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
        book: str = "li-hang",
        tie: str | None = None,
        margin: float | None = None,
        fixed_bias: bool | None = None,
        targets: str | None = None,
        step: str | None = None,
        decay: str = "none",
        max_updates: int | None = None,
        picks: Sequence[int] | None = None,
        multiclass: str | None = None,
        rule: str = "perceptron",
        kernel: str = "linear",
        gamma: float = 1.0,
        degree: int = 2,
        coef0: float = 1.0,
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
        self.book = book
        self.tie = tie
        self.margin = margin
        self.fixed_bias = fixed_bias
        self.targets = targets
        self.step = step
        self.decay = decay
        self.max_updates = max_updates
        self.picks = picks
        self.multiclass = multiclass
        self.rule = rule
        self.kernel = kernel
        self.gamma = gamma
        self.degree = degree
        self.coef0 = coef0

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        points, targets = validate_data(self, X, y, dtype=np.float64, order="C")
        self.classes_, labels = _classes(targets)
        chosen = _Choices(**self._settings(_Choices))
        picks = tuple(Pick(*each) for each in enumerate(() if self.picks is None else self.picks))
        settings: Any = rule_of(chosen.book) | self._settings(Training) | {"picks": picks}
        problem = Problem(points, labels, len(self.classes_))
        run, self.line_ = fit(problem, Training(**settings), chosen.line)
        if run.stray_picks:
            message = _("picks[{index}] is not a row that calls for an update there.")
            raise InputError(message.format(index=run.stray_picks[0].after))
        if run.status == Status.DIVERGED:
            message = _("Adaline diverged. Scale the features, or use a rate below {rate:.3g}.")
            raise InputError(message.format(rate=stable_rate(problem, run.training)))
        self.last_line_ = run.classifier
        for name in ("coef_", "intercept_", "support_", "dual_coef_"):
            self.__dict__.pop(name, None)
        if lines := members(self.line_):
            self.coef_, self.intercept_ = Lines(lines).floats()
        elif isinstance(self.line_, KernelSum):
            self.support_, self.dual_coef_ = self.line_.rows, self.line_.coefficients
            self.intercept_ = np.array(self.line_.b, float)
        self.n_updates_, self.n_iter_ = run.updates, run.passes
        self.converged_ = run.converged_at(run.updates)
        return self

    def decision_function(self, X: ArrayLike) -> Floats:
        """w·x + b, for each class if there are several. In exact arithmetic, a tie is exact."""
        check_is_fitted(self, "line_")
        return self.line_.scores(Points(validate_data(self, X, dtype=np.float64, reset=False)))

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        scores = self.decision_function(X)
        return self.classes_[codes_of(self.line_.labels(scores), len(self.classes_))]

    def _settings(self, kind: Any) -> dict[str, Any]:
        """The parameters that are named like its fields, and given."""
        named = ((field, getattr(self, field.name)) for field in fields(kind))
        return {field.name: as_setting(field, value) for field, value in named if value is not None}


def _classes(y: NDArray[Any]) -> tuple[NDArray[Any], Labels]:
    """The sorted classes, and y as a Problem has it. Comparing beats sorting a long y."""
    differs = y != y[0]
    other = differs.argmax()
    if not other:
        raise InputError(_("y has only one class, and training needs two. Add rows of another."))
    if (differs & (y != y[other])).any():
        if y.dtype.kind not in "biu":
            check_classification_targets(y)
        classes, codes = np.unique(y, return_inverse=True)
        if reason := too_many_classes(len(classes)):
            raise InputError(reason)
        return classes, codes.astype(np.int8)
    classes = np.sort(y[[0, other]])
    if y.dtype.kind not in "biu":
        check_classification_targets(classes)
    positive = ~differs if classes[1] == y[0] else differs
    return classes, 2 * positive.view(np.int8) - 1
