"""Views of many features by their scores, in which every point is on its true side.

They are for what has no single w to look along: several classes, a kernel or a vote.
"""

import numpy as np

from perceptron_gui.i18n import _
from perceptron_gui.learning.classifiers.classifier import Classifier, as_two_classes
from perceptron_gui.learning.classifiers.line import Line
from perceptron_gui.learning.classifiers.lines import Lines
from perceptron_gui.learning.classifiers.votes import Votes
from perceptron_gui.learning.points import Floats, Points, Problem
from perceptron_gui.ui.canvas.projection import AlongW, Projection, Space

_ZERO_ACROSS = Line((1.0, 0.0), 0.0)
_WEDGES = Lines((Line((-0.5, 0.0), 0.0), Line((0.5, 0.0), 0.0), Line((0.0, 1.0), 0.0)))
_STRIP = 0.36  # half the height of a class's strip
_LONGEST_NAME = 14


def facing(projection: Projection, classifier: Classifier) -> Projection:
    """The projection in which to show this classifier."""
    faced = classifier if classifier.exists else None
    if not projection.turns_with_line or projection.faced is faced:
        return projection
    space = projection.space
    if faced is None or isinstance(faced, Line):
        return AlongW(space, faced)
    return {2: ByScore, 3: ByThreeScores}.get(space.dataset.train.classes, ByLead)(space, faced)


class ByScore(Projection):
    """Two classes: the score is across."""

    hides_features = turns_with_line = True
    keeps_distances = False
    faced: Classifier

    def __init__(self, space: Space, classifier: Classifier) -> None:
        super().__init__(space)
        self.faced = classifier
        self._quantity = _("votes") if isinstance(classifier, Votes) else _("score")

    @property
    def titles(self) -> tuple[str, ...]:
        return self._quantity, _("direction of widest spread")

    def place(self, points: Points) -> Floats:
        return np.column_stack([self._scores(points)[0], self.space.along_spread(points)])

    def flattened(self, classifier: Classifier) -> Classifier:
        return _ZERO_ACROSS

    def _scores(self, points: Points) -> Floats:
        if not len(points):
            return np.empty((self.space.dataset.train.vectors, 0))
        return self.faced.estimates(points)[0]


class ByThreeScores(ByScore):
    """Only the differences between scores decide, and three scores have two."""

    @property
    def titles(self) -> tuple[str, ...]:
        a, b, c = map(_short, self.space.dataset.selected.class_names)
        up = _("{c} − mean of the others").format(c=c)
        return f"{self._quantity}: {b} − {a}", f"{self._quantity}: {up}"

    def place(self, points: Points) -> Floats:
        a, b, c = self._scores(points)
        return np.column_stack([b - a, c - (a + b) / 2])

    def flattened(self, classifier: Classifier) -> Classifier:
        return _WEDGES


class ByLead(ByScore):
    """A strip for each class. Across is its lead over the best of the others."""

    sides_are_classes = False

    @property
    def titles(self) -> tuple[str, ...]:
        across = _("{score}: lead of the true class (mistakes are on the left)")
        return across.format(score=self._quantity), _("true class")

    @property
    def strips(self) -> tuple[str, ...]:
        return tuple(map(_short, self.space.dataset.selected.class_names))

    def place(self, points: Points) -> Floats:
        """A new point has no true class, and takes the one that it is given."""
        scores = self._scores(points)
        y = points.y if isinstance(points, Problem) else scores.argmax(axis=0).astype(np.int8)
        scatter = np.random.default_rng(0).uniform(-_STRIP, _STRIP, len(y))
        return np.column_stack([as_two_classes(y, scores)[1], y + scatter])


def _short(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else f"{name[:6]}…{name[-7:]}"
