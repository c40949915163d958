"""What is kept of a whole run to set it beside others, and its boundary on another run's axes."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from perceptron_gui.analysis.accuracy import accuracy
from perceptron_gui.data.preparation import Dataset
from perceptron_gui.data.scaling import Scaler, Scaling
from perceptron_gui.errors import InputError, Progress, part
from perceptron_gui.i18n import _
from perceptron_gui.learning.classifiers.classifier import Classifier
from perceptron_gui.learning.classifiers.line import Line
from perceptron_gui.learning.classifiers.lines import Lines
from perceptron_gui.learning.points import Floats, Points
from perceptron_gui.learning.results.kept import kept_of
from perceptron_gui.learning.results.survey import LineChecker, Survey
from perceptron_gui.learning.runs.replay import Replay
from perceptron_gui.learning.runs.run import Runner
from perceptron_gui.learning.runs.snapshot import snapshot
from perceptron_gui.learning.runs.state import Status
from perceptron_gui.learning.runs.walker import Unit
from perceptron_gui.learning.settings import Kept, Training

_SAMPLES = 64


@dataclass(frozen=True, eq=False)
class Finished:
    """It holds none of the run's checkpoints, which can be large."""

    dataset: Dataset
    status: Status
    updates: int
    passes: int
    classifier: Classifier
    mistakes: int
    test_accuracy: float | None
    survey: Survey
    positions: dict[Unit, Floats]  # of the survey's updates
    lengths: dict[Unit, int]

    @classmethod
    def of(cls, dataset: Dataset, training: Training, kept: Kept, progress: Progress) -> Self:
        dataset.selected.require_every_class()
        run = Runner(dataset.train, training).finish(part(progress, 0, 3))
        survey, replay = LineChecker(run).finish(part(progress, 1, 3)), Replay(run)
        if kept == Kept.BEST and run.status != Status.CONVERGED:
            end = snapshot(replay, run.updates)
            best = survey.best_at(end)
            classifier = (best if end.yields_to_best and best.beats(end) else end).classifier
        else:
            classifier = kept_of(run, kept, part(progress, 2, 3))
        numbers, visits = np.unique(np.linspace(0, run.updates, _SAMPLES).round()), []
        for number in numbers.astype(int).tolist():
            progress(1.0)
            state = replay.state(number)
            visits.append((state.visit - state.skipped, state.visit / len(run.problem)))
        along = [np.interp(survey.updates, numbers, each) for each in zip(*visits, strict=True)]
        return cls(
            dataset,
            run.status,
            run.updates,
            run.passes,
            classifier,
            int(classifier.mistakes(dataset.train).sum()),
            accuracy(classifier, dataset.test),
            survey,
            dict(zip(Unit, [survey.updates.astype(float), *along], strict=True)),
            {unit: run.length(unit) for unit in Unit},
        )

    def carried_to(self, other: Dataset) -> Classifier:
        """The same boundary among the other's scaled points. An InputError says why not."""
        own, names = self.dataset.selected.feature_names, other.selected.feature_names
        if not self.classifier.exists:
            raise InputError(_("it ended with no boundary."))
        places = {name: place for place, name in enumerate(names)}
        if lacking := [name for name in own if name not in places]:
            message = _("it needs the feature “{name}”, which this run does not use.")
            raise InputError(message.format(name=lacking[0]))
        source, target = self.dataset.scaler, other.scaler
        if own == names and (self.dataset is other or not (source.invertible or target.invertible)):
            return self.classifier
        if not target.invertible:
            raise InputError(_("unit norm has dropped the lengths of the points, which it needs."))
        carried = Carried(self.classifier, source, target, [places[name] for name in own])
        if not source.invertible or not isinstance(self.classifier, Line | Lines):
            return carried
        if isinstance(self.classifier, Line):
            return carried.line(self.classifier, len(names))
        return Lines(tuple(carried.line(each, len(names)) for each in self.classifier.members))


@dataclass(frozen=True, eq=False)
class Carried(Classifier):
    """A classifier that is asked about points scaled otherwise. It is for drawing, in floats."""

    inner: Classifier
    source: Scaler  # its own
    target: Scaler
    columns: list[int]  # where its features are among the target's

    exact = on_paper = False
    exists = True

    def __post_init__(self) -> None:
        object.__setattr__(self, "tie", self.inner.tie)

    def estimates(self, points: Points) -> tuple[Floats, float]:
        x = self.source.transform(self.target.inverse(points.x)[:, self.columns])
        return self.inner.estimates(Points(x))

    def reckoned(self, points: Points) -> tuple[Any, int]:
        return self.estimates(points)[0], 1

    def line(self, line: Line, features: int) -> Line:
        """Both scalings are affine, so a line stays a line."""
        (w, b), carried = line.floats(), np.zeros(features)
        carried[self.columns] = w * _slope(self.source)
        origin = self.source.transform(
            self.target.inverse(np.zeros((1, features)))[:, self.columns]
        )
        return Line(tuple((carried / _slope(self.target)).tolist()), float(origin[0] @ w + b))


def _slope(scaler: Scaler) -> Floats | float:
    return 1 / scaler.factor if scaler.scaling == Scaling.Z_SCORE else scaler.factor
