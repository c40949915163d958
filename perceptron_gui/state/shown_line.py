"""The one classifier that the headline, canvas, accuracy, predictions and pictures all mean."""

from functools import partial

from psygnal import Signal

from perceptron_gui.analysis.accuracy import Confusion, confusion
from perceptron_gui.errors import InputError, Progress
from perceptron_gui.learning.kept import History
from perceptron_gui.learning.outcome import Outcome
from perceptron_gui.learning.points import Problem
from perceptron_gui.learning.replay import Replay
from perceptron_gui.learning.settings import Kept
from perceptron_gui.learning.snapshot import Snapshot
from perceptron_gui.learning.survey import Best
from perceptron_gui.state.document import Document
from perceptron_gui.state.playback import Playback
from perceptron_gui.state.points import LiveDataset
from perceptron_gui.state.survey import LiveSurvey
from perceptron_gui.state.worker import Post, Worker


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
        self.worker = Worker(post)
        self.outcome: Outcome | None = None
        self.better: Best | None = None  # the best so far, if chosen and ahead of the playhead's
        self.error = ""  # why there is no average or vote
        self._confusions: dict[Problem, Confusion] = {}
        self._reading: tuple[Replay | None, Kept] = (None, Kept.LAST)
        self._readers: tuple[History, Replay]
        self._asked: Snapshot | None = None
        for signal in (playback.moved, survey.changed, document.changed):
            signal.connect(self._follow)

    @property
    def snapshot(self) -> Snapshot | None:
        return self.outcome.at if self.outcome else None

    @property
    def on_best(self) -> bool:
        return self.outcome is not None and self.outcome.kept == Kept.BEST

    def confusion(self, problem: Problem) -> Confusion:
        """Of the outcome, on the training or the test points."""
        assert self.outcome is not None
        if problem not in self._confusions:
            self._confusions[problem] = confusion(self.outcome.classifier, problem)
        return self._confusions[problem]

    def _follow(self) -> None:
        now, replay, survey = self._playback.snapshot, self._playback.replay, self._survey.value
        kept, self.better = self._document.experiment.kept, None
        if restarted := self._reading != (replay, kept):
            self.worker.cancel()
            self._reading, self._asked = (replay, kept), None
        if now is None or replay is None:
            self._show(None)
        elif kept in (Kept.AVERAGED, Kept.VOTED):
            if restarted:
                self._readers = History(now.run.problem, kept), Replay(now.run)
                self._show(None)
            self._combine()
        else:
            best = survey.best_at(now) if survey and kept == Kept.BEST else None
            self.better = best if best and best.beats(now) else None
            leads = self.better and now.status.at_limit and not now.picked
            self._show(Outcome.best(replay, now, best) if best and leads else Outcome.last(now))

    def _combine(self) -> None:
        """One job at a time, so that a fast run cannot cancel every one of them."""
        now, dataset = self._playback.snapshot, self._dataset.value
        if now and dataset and now is not self._asked and not self.worker.busy:
            self._asked, parts = now, (dataset.train, dataset.test)
            work = partial(_combined, *self._readers, now, parts)
            self.worker.submit(work, lambda found: self._arrive(*found), self._fail)

    def _arrive(self, outcome: Outcome, confusions: dict[Problem, Confusion]) -> None:
        self._show(outcome, confusions)
        self._combine()

    def _fail(self, error: InputError) -> None:
        self._show(None, error=str(error))
        self._combine()

    def _show(
        self,
        outcome: Outcome | None,
        known: dict[Problem, Confusion] | None = None,
        error: str = "",
    ) -> None:
        if not (outcome and self.outcome and outcome.classifier is self.outcome.classifier):
            self._confusions = known or {}
        self.outcome, self.error = outcome, error
        self.changed.emit()


def _combined(
    history: History, replay: Replay, now: Snapshot, parts: tuple[Problem, ...], progress: Progress
) -> tuple[Outcome, dict[Problem, Confusion]]:
    replay.run = now.run
    outcome = Outcome.combined(history, replay, now, progress)
    _ = outcome.mistakes, outcome.mistakes_among(None)  # so that the main thread finds them ready
    return outcome, {part: confusion(outcome.classifier, part) for part in parts}
