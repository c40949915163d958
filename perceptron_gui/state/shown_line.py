"""The one classifier that the headline, canvas, accuracy, predictions and pictures all mean."""

from functools import partial

from psygnal import Signal

from perceptron_gui.analysis.accuracy import Confusion, confusion
from perceptron_gui.errors import InputError, Progress, no_progress
from perceptron_gui.learning.classifiers.classifier import Classifier
from perceptron_gui.learning.points import Problem
from perceptron_gui.learning.results.kept import History
from perceptron_gui.learning.results.outcome import Outcome
from perceptron_gui.learning.results.survey import Best
from perceptron_gui.learning.runs.replay import Replay
from perceptron_gui.learning.runs.snapshot import Snapshot
from perceptron_gui.learning.settings import Kept
from perceptron_gui.state.document import Document
from perceptron_gui.state.latest import Latest
from perceptron_gui.state.playback import Playback
from perceptron_gui.state.points import LiveDataset
from perceptron_gui.state.survey import LiveSurvey
from perceptron_gui.state.worker import Post, Worker

_FEW_POINTS = 200_000  # classing more takes a good part of a frame


class ShownLine:
    """It follows the experiment's choice of line.

    The best line leads only at the end of an unconverged run. An average or a vote covers the
    run up to the playhead; it is found on a worker, and the one before it stays until then.
    """

    changed = Signal()

    def __init__(
        self,
        post: Post,
        document: Document,
        dataset: LiveDataset,
        playback: Playback,
        survey: LiveSurvey,
    ) -> None:
        self._document, self._dataset = document, dataset
        self._playback, self._survey = playback, survey
        self.outcome: Outcome | None = None
        self.better: Best | None = None  # the best so far, if chosen and ahead of the playhead's
        self.error = ""  # why there is no average or vote
        self._outcomes = Latest(Worker(post), self._show, self._fail)
        self._counting = Latest(Worker(post), self._take_confusions)
        self.workers = [self._outcomes.worker, self._counting.worker]
        self._confusions: dict[Problem, Confusion] = {}
        self._counted: Classifier | None = None
        self._reading: tuple[Replay | None, Kept] = (None, Kept.LAST)
        self._history: History
        self._slow_replay: Replay  # the worker's own
        for signal in (playback.moved, survey.changed, document.changed):
            signal.connect(self._follow)

    @property
    def snapshot(self) -> Snapshot | None:
        return self.outcome.at if self.outcome else None

    @property
    def on_best(self) -> bool:
        return self.outcome is not None and self.outcome.kept == Kept.BEST

    def confusion(self, problem: Problem) -> Confusion | None:
        """On the training or the test points. If it is slow, an earlier one or none comes first."""
        outcome, dataset = self.outcome, self._dataset.value
        if outcome and dataset and (classifier := outcome.classifier) is not self._counted:
            work = partial(_confusions, classifier, (dataset.train, dataset.test))
            if outcome.is_slow or len(dataset.train) + len(dataset.test) > _FEW_POINTS:
                self._counting.ask(outcome, work)
            else:
                self._counted, self._confusions = work(no_progress)
        return self._confusions.get(problem)

    def _follow(self) -> None:
        now, replay, survey = self._playback.snapshot, self._playback.replay, self._survey.value
        kept, self.better = self._document.experiment.kept, None
        if self._reading != (replay, kept):
            self._reading, self._confusions, self._counted = (replay, kept), {}, None
            self._outcomes.forget()
            self._counting.forget()
            self.outcome, self.error = None, ""
            if replay:
                self._history = History(replay.run.problem, kept)
                self._slow_replay = Replay(replay.run)
        if now is None or replay is None:
            self._show(None)
            return
        best = survey.best_at(now) if survey and kept == Kept.BEST else None
        self.better = best = best if best and best.beats(now) else None
        leads = best if now.yields_to_best else None
        if kept.is_combined or (leads and now.run.is_heavy):
            work = partial(_outcome, self._history, self._slow_replay, now, leads)
            self._outcomes.ask((now, leads and leads.update), work)
            self.changed.emit()
        else:
            self._outcomes.forget()
            self._show(Outcome.best(replay, now, leads) if leads else Outcome.last(now))

    def _show(self, outcome: Outcome | None, error: str = "") -> None:
        self.outcome, self.error = outcome, error
        self.changed.emit()

    def _fail(self, error: InputError) -> None:
        self._show(None, str(error))

    def _take_confusions(self, found: tuple[Classifier, dict[Problem, Confusion]]) -> None:
        self._counted, self._confusions = found
        self.changed.emit()


def _outcome(
    history: History, replay: Replay, now: Snapshot, best: Best | None, progress: Progress
) -> Outcome:
    replay.run = now.run
    if best:
        return Outcome.best(replay, now, best).prepared()
    return Outcome.combined(history, replay, now, progress).prepared()


def _confusions(
    classifier: Classifier, parts: tuple[Problem, ...], progress: Progress
) -> tuple[Classifier, dict[Problem, Confusion]]:
    return classifier, {part: confusion(classifier, part) for part in parts}
