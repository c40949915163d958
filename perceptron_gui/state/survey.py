"""The mistakes and loss of every line of the run so far, and the best of those lines."""

from functools import partial

from perceptron_gui.errors import Progress
from perceptron_gui.experiment import Experiment
from perceptron_gui.learning.history import History
from perceptron_gui.learning.model import Model
from perceptron_gui.learning.survey import Survey, Surveyor
from perceptron_gui.state.live import Live
from perceptron_gui.state.trainer import Trained
from perceptron_gui.state.worker import Work


class _Chunks:
    """One run's survey, as far as the worker has taken it."""

    _surveyor: Surveyor | None = None
    saw_end = False

    def advance(self, history: History, progress: Progress) -> Survey:
        self._surveyor, self.saw_end = self._surveyor or Surveyor(history), history.finished
        return self._surveyor.advance(history)


class LiveSurvey(Live[Survey]):
    """It starts again with each model, and otherwise keeps up with the history, chunk by chunk."""

    def depends_on(self, experiment: Experiment, run: Trained | None) -> tuple[Model | None]:
        return (run.model if run else None,)

    def job(self, model: Model | None) -> Work[Survey] | None:
        self._chunks, run = _Chunks(), self._upstream[0].value
        return partial(self._chunks.advance, run.history) if run else None

    def follow(self) -> None:
        super().follow()
        run, survey = self._upstream[0].value, self.value
        if run is None or survey is None or self.worker.busy:
            return
        if survey.covers < run.history.updates or self._chunks.saw_end != run.history.finished:
            self._submit(partial(self._chunks.advance, run.history))

    def _publish(self, value: Survey | None, error: str = "") -> None:
        super()._publish(value, error)
        self.follow()
