"""The mistakes and loss of every line of the run so far, and the best of those lines."""

from functools import partial

from perceptron_gui.errors import Progress
from perceptron_gui.experiment import Experiment
from perceptron_gui.learning.results.survey import LineChecker, Survey
from perceptron_gui.learning.runs.run import Run, Runner
from perceptron_gui.state.live import Live
from perceptron_gui.state.trainer import Trained
from perceptron_gui.state.worker import Work


class _Chunks:
    """One run's survey, as far as the worker has taken it."""

    _checker: LineChecker | None = None
    saw_end = False

    def advance(self, run: Run, progress: Progress) -> Survey:
        self._checker, self.saw_end = self._checker or LineChecker(run), run.finished
        return self._checker.advance(run)


class LiveSurvey(Live[Survey]):
    """It starts again with each runner, and otherwise keeps up with the run, chunk by chunk."""

    def depends_on(self, experiment: Experiment, trained: Trained | None) -> tuple[Runner | None]:
        return (trained.runner if trained else None,)

    def job(self, runner: Runner | None) -> Work[Survey] | None:
        self._chunks, trained = _Chunks(), self._upstream[0].value
        return partial(self._chunks.advance, trained.run) if trained else None

    def follow(self) -> None:
        super().follow()
        trained, survey = self._upstream[0].value, self.value
        if trained is None or survey is None or self.worker.busy:
            return
        if survey.covers < trained.run.updates or self._chunks.saw_end != trained.run.finished:
            self._submit(partial(self._chunks.advance, trained.run))

    def _publish(self, value: Survey | None, error: str = "") -> None:
        super()._publish(value, error)
        self.follow()
