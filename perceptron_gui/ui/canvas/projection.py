"""How points and lines of any dimension land on the plane of the canvas."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from perceptron_gui.data.preparation import Dataset
from perceptron_gui.i18n import _
from perceptron_gui.learning.classifiers.classifier import Classifier
from perceptron_gui.learning.classifiers.line import Line
from perceptron_gui.learning.classifiers.lines import Lines
from perceptron_gui.learning.points import Floats, Points
from perceptron_gui.notation import number

type Pair = tuple[int, int]  # the features across and up
ALONG_W = None

_STACKS = 60  # on a number line, points closer than its length over this are stacked
_MOST_NAMED = 3
_SAMPLE_VALUES = 2**18
_POWER_STEPS = 12


@dataclass(frozen=True, eq=False)
class Plane:
    """Where the canvas lies among the features."""

    origin: Floats
    axes: Floats  # a row for across and one for up: each a feature's direction, or 0

    def lift(self, places: Floats) -> Floats:
        return self.origin + places @ self.axes


@dataclass(frozen=True, eq=False)
class Space:
    """A dataset's feature space, and the ways to look at it."""

    dataset: Dataset

    @property
    def features(self) -> int:
        return self.dataset.train.x.shape[1]

    def projection(self, pair: Pair | None) -> Projection:
        """The choice of `pair`, or ALONG_W, counts only with more than two features."""
        if self.features == 1:
            return NumberLine(self)
        if self.features == 2:
            return Projection(self)
        if pair is ALONG_W or max(pair) >= self.features:
            return AlongW(self, None)
        return Slice(self, pair)

    @cached_property
    def mean(self) -> Floats:
        x = self.dataset.train.x
        return x.sum(axis=0) / max(len(x), 1)

    @cached_property
    def spread(self) -> Floats:
        """Two columns: the first principal directions, each as long as the spread along it."""
        x = self.dataset.train.x
        x = x[:: 1 + x.size // _SAMPLE_VALUES] - self.mean
        x = x / (np.abs(x).max(initial=0) or 1)
        # A skew start, so that the corners of a cube do not hide one another.
        directions = np.random.default_rng(0).normal(size=(self.features, 2))
        for _step in range(_POWER_STEPS):
            directions = np.linalg.qr(x.T @ (x @ directions)).Q
        return directions * np.linalg.norm(x @ directions, axis=0)

    def along_spread(self, points: Points) -> Floats:
        direction = _unit(self.spread[:, 0])
        return points.x @ direction - self.mean @ direction


class Projection:
    """Two features, as they are. The other projections say how they differ."""

    has_height = True  # whether the vertical axis means anything
    hides_features = False  # so different points can land on one spot
    keeps_distances = True  # each point's side of the line, and its distance, are as drawn
    turns_with_line = False  # so no other line can be drawn, and the points move at each update
    faced: Classifier | None = None  # the one that it has turned to
    sides_are_classes = True  # otherwise they are right and wrong

    def __init__(self, space: Space) -> None:
        self.space = space

    @property
    def titles(self) -> tuple[str, ...]:
        return self.space.dataset.axis_names

    @property
    def caveat(self) -> str:
        """What a reader of the picture must know."""
        return ""

    @property
    def strips(self) -> tuple[str, ...]:
        """Names for the heights 0, 1, 2…, if those are not numbers."""
        return ()

    @cached_property
    def plane(self) -> Plane:
        return Plane(np.zeros(self.space.features), np.eye(2, self.space.features))

    def place(self, points: Points) -> Floats:
        return points.x

    def layout(self) -> tuple[Floats, Floats]:
        """The places of the training points and of the test points."""
        return self.place(self.space.dataset.train), self.place(self.space.dataset.test)

    def trace(self, line: Line) -> Line:
        """Where a hyperplane cuts the plane."""
        return line

    def flattened(self, classifier: Classifier) -> Classifier:
        """Lines are brought to the plane. Anything else is to be asked at points of `plane`."""
        if isinstance(classifier, Lines):
            return Lines(tuple(map(self.trace, classifier.members)))
        return self.trace(classifier) if isinstance(classifier, Line) else classifier


class NumberLine(Projection):
    has_height = False

    @property
    def titles(self) -> tuple[str, ...]:
        return *super().titles, ""

    def place(self, points: Points) -> Floats:
        return np.pad(points.x, ((0, 0), (0, 1)))

    def layout(self) -> tuple[Floats, Floats]:
        """Points that would hide each other are stacked across the line, class by class."""
        train, test = self.space.dataset.train, self.space.dataset.test
        places = np.vstack(super().layout())
        if len(x := places[:, 0]):
            stacks = np.rint((x - x.min()) / (np.ptp(x) or 1) * _STACKS).astype(np.uint8)
            order = np.lexsort((np.concatenate([train.y, test.y]), stacks))
            sizes = np.bincount(stacks)
            middles = np.cumsum(sizes) - (sizes + 1) / 2
            places[order, 1] = np.arange(len(x)) - middles[stacks[order]]
        return places[: len(train)], places[len(train) :]

    def trace(self, line: Line) -> Line:
        return Line((*line.w, 0.0), line.b)


class Slice(Projection):
    """Two of the features, in the plane where the others are at their means."""

    hides_features = True
    keeps_distances = False

    def __init__(self, space: Space, pair: Pair) -> None:
        super().__init__(space)
        self._pair = list(pair)
        self._names = space.dataset.axis_names
        self._others = np.setdiff1d(np.arange(space.features), pair)

    @property
    def titles(self) -> tuple[str, ...]:
        return tuple(self._names[index] for index in self._pair)

    @property
    def caveat(self) -> str:
        if len(self._others) > _MOST_NAMED:
            message = _(
                "The boundary is a slice, with the other {count:,} features at their means."
            )
            return message.format(count=len(self._others))
        # A z-score's mean is 0, less rounding error.
        mean, largest = self.space.mean, self.space.dataset.train.largest
        means = np.where(np.abs(mean) < 1e-12 * largest, 0, mean)
        values = (f"{self._names[j]} = {number(float(means[j]), 4)}" for j in self._others)
        return _("The boundary is a slice at the mean of the rest: {values}").format(
            values=", ".join(values)
        )

    @cached_property
    def plane(self) -> Plane:
        axes = (np.arange(self.space.features) == np.c_[self._pair]).astype(float)
        return Plane(self.space.mean * (1 - axes.sum(axis=0)), axes)

    def place(self, points: Points) -> Floats:
        return points.x.take(self._pair, axis=1)

    def trace(self, line: Line) -> Line:
        w, b = line.floats()
        offset = float(w[self._others] @ self.space.mean[self._others])
        return Line(tuple(w[self._pair].tolist()), b + offset)


class AlongW(Projection):
    """Across is the signed distance from the boundary, and up is the widest spread left over.

    With w = 0 there is no boundary, and the two are the first principal directions.
    """

    hides_features = True
    turns_with_line = True
    faced: Line | None

    def __init__(self, space: Space, line: Line | None) -> None:
        super().__init__(space)
        self.faced = line
        spread = space.spread
        self._across = _unit(line.floats()[0] if line else spread[:, 0])
        rest = spread - np.outer(self._across, self._across @ spread)
        mix = np.linalg.eigh(rest.T @ rest).eigenvectors[:, -1]
        up = rest @ mix * np.copysign(1, mix.sum())
        flat = np.linalg.norm(up) <= 1e-9 * np.linalg.norm(spread)
        self._up = np.zeros_like(up) if flat else _unit(up)

    @property
    def titles(self) -> tuple[str, ...]:
        if self.faced is None:
            return _("direction of widest spread"), _("direction of next widest spread")
        return _("signed distance from the boundary, along w"), _("widest spread across w")

    def place(self, points: Points) -> Floats:
        places, mean = np.empty((len(points), 2)), self.space.mean
        if self.faced:
            places[:, 0] = self.faced.scores(points) / self.faced.norm
        else:
            places[:, 0] = points.x @ self._across - mean @ self._across
        places[:, 1] = points.x @ self._up - mean @ self._up
        return places

    def trace(self, line: Line) -> Line:
        """Only for the line that it faces."""
        return Line((line.norm, 0.0), 0.0 if line.exists else line.b)


def _unit(vector: Floats) -> Floats:
    vector = vector / (np.abs(vector).max() or 1)
    return vector / (np.linalg.norm(vector) or 1)
