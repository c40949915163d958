"""A classifier's scores on a grid in the plane of the canvas, by the cheapest way for its kind."""

from dataclasses import replace
from fractions import Fraction
from math import comb

import numpy as np

from perceptron_gui.analysis.comparison import Carried
from perceptron_gui.learning.classifiers.classifier import Classifier
from perceptron_gui.learning.classifiers.kernels import KernelSum, blocks
from perceptron_gui.learning.classifiers.line import Line
from perceptron_gui.learning.classifiers.lines import Lines
from perceptron_gui.learning.classifiers.votes import Votes
from perceptron_gui.learning.points import Floats, Points
from perceptron_gui.ui.canvas.projection import Plane

# Work is counted in steps of about a nanosecond. More than this is for a worker.
QUICK = 6_000_000
_OF_THE_RUN = ("kernel", "training_points", "one", "tie")
_ONE_THREAD = 2**18  # BLAS shares a larger product among threads, and waits for the busy ones
_FAINTEST_EXPONENT = -345  # the product of two smaller factors is denormal, and very slow


def scoring_work(classifier: Classifier, points: int, features: int) -> int:
    """What it takes to score any points."""
    if isinstance(classifier, Carried):
        classifier = classifier.inner
    if isinstance(classifier, Votes):
        lines, vectors = len(classifier.votes), classifier.problem.vectors
        return points * (3 * lines * vectors + features * min(lines, len(classifier.problem)) // 8)
    if isinstance(classifier, KernelSum):
        return points * len(classifier.rows) * (8 + features // 8)
    vectors = len(classifier.members) if isinstance(classifier, Lines) else 1
    return vectors * (points * (10 + 2 * features) + 4000 * features)


def grid_work(classifier: Classifier, nodes: int, features: int) -> int:
    if isinstance(classifier, Lines):
        return 3 * nodes * len(classifier.members)
    if isinstance(classifier, KernelSum):
        terms = np.count_nonzero(classifier.coefficients) * (not classifier.kernel.degree)
        return int(
            nodes * (terms // 5 + 3 * len(classifier.coefficients)) + 5 * classifier.support.x.size
        )
    return QUICK + scoring_work(classifier, nodes, features)  # it may have a loop to compile


def growth(old: Classifier, new: Classifier) -> KernelSum | None:
    """The terms that a kernel sum has gained. Taking any away would leave rounding error behind."""
    if not (isinstance(old, KernelSum) and isinstance(new, KernelSum)):
        return None
    if any(getattr(old, key) != getattr(new, key) for key in _OF_THE_RUN):
        return None
    before, after = np.zeros((2, *new.all_counts.shape))
    before[:, old.rows], after[:, new.rows] = old.coefficients, new.coefficients
    if (np.sign(before) * (after - before) < 0).any():
        return None
    return replace(new, all_counts=after - before, rate=Fraction(1))


def scores_on_grid(classifier: Classifier, plane: Plane, xs: Floats, ys: Floats) -> Floats:
    """By vector, row and column. Lines must be in the plane already. A kernel's b is left out."""
    with np.errstate(all="ignore"):  # zoomed far out, a polynomial overflows
        if isinstance(classifier, Lines):
            return np.array([_linear(line, xs, ys) for line in classifier.members])
        if isinstance(classifier, KernelSum):
            sums = _polynomial if classifier.kernel.degree else _gaussian
            return sums(classifier, plane, xs, ys)
        places = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
        parts = (plane.lift(places[block]) for block in blocks(len(places), len(plane.origin)))
        scores = np.hstack([classifier.estimates(Points(x))[0] for x in parts])
        return scores.reshape(-1, len(ys), len(xs))


def _linear(line: Line, xs: Floats, ys: Floats) -> Floats:
    w, b = line.floats()
    return w[0] * xs + (w[1] * ys + b)[:, np.newaxis]


def _gaussian(total: KernelSum, plane: Plane, xs: Floats, ys: Floats) -> Floats:
    """exp(−γ‖x − z‖²) is a factor for the column times one for the row: one matrix product."""
    gamma, x = float(total.kernel.gamma), total.support.x
    feet = x @ plane.axes.T
    away = np.square(x - plane.lift(feet)).sum(axis=1, keepdims=True)

    def factor(axis: int, ticks: Floats, rest: Floats | float) -> Floats:
        exponent = np.square(feet[:, [axis]] - ticks * plane.axes[axis].any())
        exponent += rest
        exponent *= -gamma
        return np.exp(exponent, out=np.zeros_like(exponent), where=exponent > _FAINTEST_EXPONENT)

    across, up = factor(0, xs, 0.0), factor(1, ys, away)
    sums = np.zeros((len(total.coefficients), len(ys), len(xs)))
    size = max(_ONE_THREAD // sums[0].size, 1)
    for field, coefficients in zip(sums, total.coefficients, strict=True):
        terms = np.flatnonzero(coefficients)
        for some in np.split(terms, range(size, len(terms), size)):
            field += (up[some].T * coefficients[some]) @ across[some]
    return sums


def _polynomial(total: KernelSum, plane: Plane, xs: Floats, ys: Floats) -> Floats:
    """Multiplied out about the grid's middle, the sum has a few terms whatever its support."""
    (gamma, coef0, degree), x = total.kernel.floats, total.support.x
    middle = np.array([xs.mean(), ys.mean()])
    bases = (*(gamma * plane.axes @ x.T), gamma * x @ plane.lift(middle) + coef0)
    across, up, rest = (np.vander(base, degree + 1, increasing=True).T for base in bases)
    terms = np.zeros((len(total.coefficients), degree + 1, degree + 1))
    for p in range(degree + 1):
        for q in range(degree + 1 - p):
            ways = comb(degree, p) * comb(degree - p, q)
            terms[:, q, p] = ways * (
                total.coefficients @ (across[p] * up[q] * rest[degree - p - q])
            )
    columns, rows = (
        np.vander(ticks - centre, degree + 1, increasing=True)
        for ticks, centre in zip((xs, ys), middle, strict=True)
    )
    return rows @ terms @ columns.T
