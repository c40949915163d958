"""What every rule's working is made of: a point, a score term by term, and a change of weights."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

import numpy as np

from perceptron_gui.data.preparation import Dataset
from perceptron_gui.i18n import _
from perceptron_gui.learning.classifiers.classifier import Classifier
from perceptron_gui.learning.classifiers.kernels import KernelFunction, KernelSum
from perceptron_gui.learning.classifiers.weights import biases, members
from perceptron_gui.learning.decimals import Decimals
from perceptron_gui.learning.points import ROUNDING, Points, Scale
from perceptron_gui.learning.rule import score
from perceptron_gui.learning.runs.snapshot import Moment, Snapshot
from perceptron_gui.learning.settings import Decay
from perceptron_gui.notation import MINUS, Number, as_typed, factor, number, signed, vector
from perceptron_gui.wording.books import Notation
from perceptron_gui.wording.rule import INDENT, bias_rule
from perceptron_gui.wording.sums import (
    EQUAL,
    NEAR,
    as_printed,
    equals,
    joined,
    products,
    stands_for,
)
from perceptron_gui.wording.symbols import symbol

# How many points of a sum over points are written out, folded and in full.
_POINTS_FOLDED, _POINTS_IN_FULL = 3, 200
_TERMS, _TERMS_ON_PAGE = 4, 12  # a dual score with no more than these is never cut short
_ENDS = 6  # a vector of this length folds as any longer one does
# Beyond these, Fractions would hold up a frame.
_MANY_PRODUCTS, _MANY_FEATURES = 1000, 64


def alpha_text(moment: Moment, point: int, fold: bool = False) -> str:
    """With several classes a point has an α for each, with its sign."""
    each = moment.coefficients(point)
    return vector(each, fold=fold) if len(each) > 1 else number(moment.alpha(point))


def active_points(moment: Moment) -> list[int]:
    """Those whose α is not 0."""
    return [] if moment.counts is None else np.flatnonzero(moment.counts).tolist()


def gram(snapshot: Snapshot, first: int, second: int) -> Number:
    """xᵢ·xⱼ, or K(xᵢ, xⱼ)."""
    points, classifier = snapshot.run.problem, snapshot.classifier
    if isinstance(classifier, KernelSum):
        pair = points.take([first]), points.take([second])
        if not classifier.exact:
            return float(classifier.kernel.in_floats(*pair)[0, 0])
        tops, bottom = classifier.kernel.exactly(*pair)
        return Fraction(int(tops[0, 0]), bottom)
    line = members(classifier)[0]
    if line.exact and (scale := points.scale):
        x, other = (scale.centred(points.typed.row(index)) for index in (first, second))
        exact: Number = score([v / s for v, s in zip(x, scale.squares, strict=True)], 0, other)
        return exact
    if line.exact:
        wholes, bottom = points.typed.take([first, second]).integers
        return Fraction(wholes[0] @ wholes[1], bottom**2)
    product: float = score(line.point(points, first), 0, line.point(points, second))
    return 0.0 if line.tolerance and abs(product) < ROUNDING else product


@dataclass(frozen=True)
class WorkedStep:
    """Folded, it works out only the entries that are shown. k is a vector's place."""

    snapshot: Snapshot
    dataset: Dataset
    notation: Notation
    fold: bool
    on_page: bool = False  # a page has room for more lines than the window
    _scores: dict[int, tuple[Number, ...]] = field(default_factory=dict, init=False)

    def x(self, point: int) -> tuple[Number, ...]:
        points = self.dataset.train
        places = list(self.ends(range(points.x.shape[1])))
        if not self.snapshot.before.classifier.exact:
            return tuple(points.x[point, places].tolist())
        row, scale = points.typed.take([point]), points.scale
        known = None if row.exceptions is None else row.exceptions[:, places]
        return Points(
            points.x[[point]][:, places],
            typed=Decimals(row.floats[:, places], known),
            scale=scale and Scale(self.ends(scale.centres), self.ends(scale.squares)),
        ).exactly(0)

    def w(self, classifier: Classifier, k: int = 0) -> tuple[Number, ...]:
        return self.ends(members(classifier)[k].w)

    def weights_vector(self, classifier: Classifier, k: int = 0) -> tuple[Number, ...]:
        return self.notation.as_vector(self.w(classifier, k), biases(classifier)[k])

    def y(self, point: int) -> int:
        return int(self.dataset.train.y[point])

    def at(self, point: int) -> str:
        return symbol("", self.dataset, point)

    def vector(self, values: Sequence[Number]) -> str:
        return vector(values, fold=self.fold)

    def shown(self, points: Sequence[int] | np.ndarray, most: int = _POINTS_FOLDED) -> list[int]:
        return [int(each) for each in points[: most if self.fold else _POINTS_IN_FULL]]

    def scores(self, point: int) -> tuple[Number, ...]:
        """Before the step."""
        if point not in self._scores:
            self._scores[point] = self._quick_scores(point) or self.snapshot.before.scores(point)
        return self._scores[point]

    def _quick_scores(self, point: int) -> tuple[Number, ...]:
        """The loop's floats, if Fractions would be slow and it is no close call."""
        before, units = self.snapshot.before, self.snapshot.run.units
        classifier, features = before.classifier, units.problem.x.shape[1]
        terms = len(classifier.rows) if isinstance(classifier, KernelSum) else units.problem.vectors
        slow = self._long_fractions or (self.fold and terms * features > _MANY_PRODUCTS)
        if not slow or before.state.sums is not None:
            return ()
        records = np.array([np.append(each.w, each.b) for each in before.state.weights])
        scores = units.scores_of(records, slice(point, point + 1))[:, 0]
        error = 2 * units.error_bound(before.state.weights) + ROUNDING * np.abs(scores).max()
        levels = np.append(scores, 0)
        gaps = np.abs(levels - levels[:, np.newaxis])[np.triu_indices(len(levels), 1)]
        if min(gaps.min(), np.abs(gaps - units.operands.margin).min()) <= error:
            return ()
        return tuple((scores * units.score_unit).tolist())

    def introduction(self, point: int) -> str:
        notation, at, x, y = self.notation, self.at(point), self.x(point), self.y(point)
        fed = f"{notation.input_at(at)} {stands_for(*x)} {self.vector(notation.inputs(x, y))}"
        if notation.label(y).startswith("ω"):
            return f"{notation.input}{at} ∈ {notation.label(y)},  {fed}"
        return f"{fed},  {notation.target}{at} = {notation.label(y)}"

    def substituted(self, point: int, s: Number, k: int = 0) -> tuple[str, str, Fraction]:
        """The terms of the score s, the sign that leads to them, and their sum as printed."""
        notation, moment = self.notation, self.snapshot.before
        b = biases(moment.classifier)[k]
        if (counts := moment.state.counts) is None:
            x = notation.inputs(self.x(point), self.y(point))
            pairs = list(zip(self.weights_vector(moment.classifier, k), x, strict=True))
            text = products(pairs, self.fold)
            left_out = self.fold * max(0, self.dataset.train.x.shape[1] - _ENDS)
            s = s * self.y(point) if notation.negates else s
        else:
            active = np.flatnonzero(counts[k])
            whole = len(active) <= (_TERMS_ON_PAGE if self.on_page else _TERMS)
            shown = active.tolist() if whole else self.shown(active)
            pairs = [(moment.coefficients(j)[k], self._inner(j, point)) for j in shown]
            left_out = len(active) - len(pairs)
            text = joined((f"{signed(a)}×{factor(g)}" for a, g in pairs), left_out)
        if not notation.joined:
            theta = f" {MINUS} {factor(notation.bias_value(b))}"
            text += theta if notation.bias == "θ" else f" {signed(b)}"
            pairs.append((b, 1))
        total = sum((as_printed(a) * as_printed(b) for a, b in pairs), Fraction(0))
        given = stands_for(*(value for pair in pairs for value in pair))
        return text, given, Fraction(s) if left_out else total

    def worked_score(self, point: int, s: Number, k: int = 0) -> str:
        """From the formula, through its terms, to s."""
        notation = self.notation
        terms, given, total = self.substituted(point, s, k)
        s = s * self.y(point) if notation.negates else s
        name = notation.score_at(self.at(point), notation.marks[k])
        return f"{name} {given} {terms} {equals([total], [s])} {number(s)}"

    def sum_of_points(
        self, pairs: Sequence[tuple[Number, Sequence[Number]]], count: int, total: Sequence[Number]
    ) -> tuple[str, str]:
        """The first terms of a sum of `count`, and the sign between that sum and `total`."""
        terms = (f"{signed(times)}×{self.vector(x)}" for times, x in pairs)
        text = joined(terms, count - len(pairs))
        if count > len(pairs):
            return text, NEAR if any(isinstance(each, float) for each in total) else EQUAL
        sums = (
            sum((as_printed(times) * as_printed(x[place]) for times, x in pairs), Fraction(0))
            for place in range(len(total))
        )
        return text, equals(sums, total)

    def summed(self, points: Sequence[int] | np.ndarray) -> list[int]:
        """The points to write out in a sum of vectors: folded, fewer as they get longer."""
        return self.shown(points, _POINTS_FOLDED if self.dataset.train.x.shape[1] <= 2 else 1)

    def rate_lines(self) -> list[str]:
        training, rate = self.notation.training, self.snapshot.rate
        if training.decay == Decay.NONE:
            return []
        first, done = as_typed(training.rate), self.snapshot.age
        result = f"{equals([first / (1 + done)], [rate])} {number(rate)}"
        return [f"{self.notation.rate} = {factor(first)}/(1 + {done}) {result}"]

    def weight_change(self, times: Sequence[Number], x: Sequence[Number], k: int = 0) -> list[str]:
        notation, (text, step) = self.notation, self._step(times)
        old, new = (self.weights_vector(each.classifier, k) for each in self._moments)
        sums = (as_printed(w) + step * as_printed(v) for w, v in zip(old, x, strict=True))
        name = notation.symbols.weights + notation.marks[k]
        return [
            f"{name} ← {self.vector(old)} + {text}×{self.vector(x)}",
            f"{INDENT}{equals(sums, new)} {self.vector(new)}",
        ]

    def bias_change(self, times: Sequence[Number], k: int = 0) -> list[str]:
        notation, (text, step) = self.notation, self._step(times)
        if stays := bias_rule(notation):
            return [] if notation.several else [stays]
        if notation.joined:
            return []
        old, new = (biases(each.classifier)[k] for each in self._moments)
        gives, operator = equals([as_printed(old) + step], [new]), "+−"[notation.bias == "θ"]
        start, end = (number(notation.bias_value(each)) for each in (old, new))
        return [f"{notation.bias}{notation.marks[k]} ← {start} {operator} {text} {gives} {end}"]

    def alpha_change(self, times: Sequence[Number], point: int, k: int = 0) -> str:
        """With several classes, α has a sign."""
        (text, step), mark = self._step(times), self.notation.marks[k]
        old, new = (m.coefficients(point)[k] if mark else m.alpha(point) for m in self._moments)
        result = f"{equals([as_printed(old) + step], [new])} {number(new)}"
        return f"α{self.at(point)}{',' * bool(mark)}{mark} ← {number(old)} + {text} {result}"

    @property
    def _long_fractions(self) -> bool:
        points = self.dataset.train
        wide = self.fold and points.x.shape[1] > _MANY_FEATURES
        return wide and bool(points.scale or self.notation.kernel)

    def _inner(self, first: int, second: int) -> Number:
        if not self._long_fractions:
            return gram(self.snapshot, first, second)
        pair = (self.dataset.train.take([point]) for point in (first, second))
        return float(KernelFunction.of(self.notation.training).estimates(*pair)[0][0, 0])

    @property
    def _moments(self) -> tuple[Moment, Moment]:
        return self.snapshot.before, self.snapshot

    def _step(self, times: Sequence[Number]) -> tuple[str, Fraction]:
        """The rate times these, as text and as a reader works it out."""
        text = "×".join([number(self.snapshot.rate), *map(factor, times)])
        return text, as_printed(self.snapshot.rate) * math.prod(map(as_printed, times))

    def ends[Item](self, values: Sequence[Item]) -> tuple[Item, ...]:
        if self.fold and len(values) > _ENDS:
            return (*values[: _ENDS - 1], values[-1])
        return tuple(values)


def judged(test: str, wrong: bool, inside_margin: bool = False) -> str:
    if wrong and inside_margin:
        return _("{test}, inside the margin").format(test=test)
    return (_("{test}, a mistake") if wrong else _("{test}, correct")).format(test=test)
