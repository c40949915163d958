"""The run, which grows on a worker in chunks, as far ahead as playback wants."""

import time
from functools import partial
from typing import NamedTuple

from perceptron_gui.data.preparation import Dataset
from perceptron_gui.errors import Progress
from perceptron_gui.experiment import Experiment
from perceptron_gui.learning.runs.replay import Replay
from perceptron_gui.learning.runs.run import Run, Runner
from perceptron_gui.learning.runs.snapshot import snapshot
from perceptron_gui.learning.runs.walker import Unit
from perceptron_gui.learning.settings import Training
from perceptron_gui.state.live import Live
from perceptron_gui.state.worker import Work

_REPORT_SECONDS = 0.06


class Trained(NamedTuple):
    runner: Runner  # only the worker may use it
    run: Run


class Trainer(Live[Trained]):
    _wanted = 0, Unit.UPDATE

    @property
    def run(self) -> Run | None:
        return self.value.run if self.value else None

    def depends_on(self, experiment: Experiment, dataset: Dataset | None) -> tuple[object, ...]:
        return dataset, experiment.applied

    def job(self, dataset: Dataset | None, training: Training) -> Work[Trained] | None:
        return partial(_begin, dataset, training, self.run) if dataset else None

    def want(self, position: int, unit: Unit) -> None:
        """Train until the run is longer than this, or the run ends."""
        self._wanted = position, unit
        if self.value and not self.worker.busy and not self._is_enough(self.value.run):
            self._submit(partial(self._train, self.value.runner))

    def _is_enough(self, run: Run) -> bool:
        position, unit = self._wanted
        return run.finished or run.length(unit) > position

    def _train(self, runner: Runner, progress: Progress) -> Trained:
        """On the worker. It goes on for a while, since every report makes it wait for a frame."""
        report_at = time.monotonic() + _REPORT_SECONDS
        while True:
            run = runner.advance()
            progress(0.0)
            if self._is_enough(run) or time.monotonic() > report_at:
                return Trained(runner, run)

    def _publish(self, value: Trained | None, error: str = "") -> None:
        super()._publish(value, error)
        self.want(*self._wanted)


def _begin(
    dataset: Dataset, training: Training, earlier: Run | None, progress: Progress
) -> Trained:
    dataset.selected.require_every_class()
    runner = Runner(dataset.train, training, earlier)
    run = runner.advance()
    if not run.is_heavy:
        _ = snapshot(Replay(run), 0).mistakes  # compiles what the main thread will call
    return Trained(runner, run)
