"""The one classifier that a screen, a report or an export means, and how it does in training."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from perceptron_gui.errors import Progress, no_progress
from perceptron_gui.learning.classifiers.classifier import Classifier
from perceptron_gui.learning.classifiers.kernels import KernelSum
from perceptron_gui.learning.combinations import check
from perceptron_gui.learning.points import Floats, Indices
from perceptron_gui.learning.results.kept import History
from perceptron_gui.learning.results.survey import Best
from perceptron_gui.learning.runs.mistakes import assess
from perceptron_gui.learning.runs.replay import Replay
from perceptron_gui.learning.runs.snapshot import Snapshot, snapshot
from perceptron_gui.learning.runs.state import Status
from perceptron_gui.learning.settings import Kept
from perceptron_gui.notation import Number


@dataclass(frozen=True, eq=False)
class Outcome:
    """`kept` says what it really is: the best line of a converged run is simply the last."""

    kept: Kept
    at: Snapshot  # where the run had this classifier; for an average or a vote, where that ends
    classifier: Classifier

    @classmethod
    def last(cls, now: Snapshot) -> Self:
        return cls(Kept.LAST, now, now.classifier)

    @classmethod
    def best(cls, replay: Replay, now: Snapshot, best: Best) -> Self:
        if not best.beats(now):
            return cls.last(now)
        return cls(Kept.BEST, snapshot(replay, best.update), best.classifier)

    @classmethod
    def combined(
        cls, history: History, replay: Replay, now: Snapshot, progress: Progress = no_progress
    ) -> Self:
        """The average or the vote of the lines up to now."""
        check(now.run.problem, now.run.training, history.kept)
        ended = now.status != Status.RUNNING
        return cls(history.kept, now, history.classifier(replay, now.state, ended, progress))

    @property
    def is_combined(self) -> bool:
        return self.kept.is_combined

    @property
    def mistakes(self) -> int:
        return self._assessed[0] if self.is_combined else self.at.mistakes

    @property
    def loss(self) -> Number | None:
        """A vote has none."""
        if self.kept == Kept.VOTED:
            return None
        return self._assessed[1] if self.is_combined else self.at.loss

    @property
    def is_slow(self) -> bool:
        """Whether classing all the points takes longer than a frame."""
        run, classifier = self.at.run, self.classifier
        terms = len(classifier.rows) if isinstance(classifier, KernelSum) else 0
        return self.kept == Kept.VOTED or run.is_heavy or terms * len(run.problem) > 2e5

    def prepared(self) -> Self:
        """With its slow parts worked out, for a thread that must not wait."""
        _ = self.at.prepared(), self.mistakes, self._wrong if self.is_combined else None
        return self

    def mistakes_among(self, points: Indices | None) -> NDArray[np.bool_]:
        if not self.is_combined:
            return self.at.mistakes_among(points)
        return self._wrong if points is None else self._wrong[points]

    @cached_property
    def _wrong(self) -> NDArray[np.bool_]:
        problem = self.at.run.problem
        if self.kept == Kept.VOTED:  # finding only the winners is far quicker than its scores
            return self.classifier.mistakes(problem)
        return self.classifier.mistakes_by(problem.y, self._scores)

    @cached_property
    def _scores(self) -> Floats:
        return self.classifier.scores(self.at.run.problem)

    @cached_property
    def _assessed(self) -> tuple[int, Number]:
        if self.kept == Kept.VOTED:
            return int(self._wrong.sum()), 0
        return assess(self.at.run.units, self.classifier, self._scores)
