"""Owns the model, which runs on a worker in chunks, as far ahead as playback wants."""

import time
from functools import partial

from PySide6.QtCore import QObject, Signal

from perceptron_gui.data.preparation import Dataset
from perceptron_gui.errors import InputError, Progress
from perceptron_gui.learning.history import History
from perceptron_gui.learning.model import Model
from perceptron_gui.learning.replay import Replay
from perceptron_gui.learning.settings import Training
from perceptron_gui.learning.snapshot import snapshot
from perceptron_gui.ui.document import Document
from perceptron_gui.ui.preparer import Preparer
from perceptron_gui.ui.worker import Worker

_REPORT_SECONDS = 0.06


class Trainer(QObject):
    """`history` is never out of date: it is None while being made, or when `problem` says why."""

    restarted = Signal(object, object)  # the Training before, if the run branches from it, and now
    changed = Signal()

    def __init__(self, document: Document, preparer: Preparer, parent: QObject) -> None:
        super().__init__(parent)
        self._document, self._preparer = document, preparer
        self.worker = Worker(self)
        self.history: History | None = None
        self.problem = ""
        self._dataset: Dataset | None = None
        self._training: Training | None = None
        self._model: Model | None = None
        self._wanted = 0
        document.changed.connect(self._follow)
        preparer.changed.connect(self._follow)
        self._follow()

    def want(self, updates: int) -> None:
        """Train until the history is longer than this, or the run ends."""
        self._wanted = updates
        model, history = self._model, self.history
        needed = history and not history.finished and history.updates <= updates
        if model and needed and not self.worker.busy:
            self.worker.submit(partial(self._train, model), self._grow, self._fail)

    def refresh(self) -> None:
        """Say the problem again, in the current language."""
        if self.problem:
            self._training = None
            self._follow()

    def _follow(self) -> None:
        dataset, training = self._preparer.dataset, self._document.experiment.training
        if dataset is self._dataset and training == self._training:
            return
        old, earlier = self._training, self.history
        # A dataset that arrives only completes a restart, and the playhead may have moved since.
        same_points = self._dataset is None or dataset is self._dataset
        related = old and same_points and training.branches_from(old)
        self._dataset, self._training = dataset, training
        self._model, self.history, self.problem = None, None, ""
        self.worker.cancel()
        self.restarted.emit(old if related else None, training)
        self.changed.emit()
        if dataset is None:
            return

        def begin(progress: Progress) -> tuple[Model, History]:
            dataset.selected.require_both_classes()
            model = Model(dataset.train, training, earlier)
            history = model.advance()
            snapshot(Replay(history), 0)  # compiles what the GUI thread will call
            return model, history

        self.worker.submit(begin, self._grow, self._fail)

    def _train(self, model: Model, progress: Progress) -> tuple[Model, History]:
        """On the worker. It goes on for a while, since every report makes it wait for a frame."""
        report_at = time.monotonic() + _REPORT_SECONDS
        while True:
            history = model.advance()
            progress(0.0)
            if history.finished or history.updates > self._wanted or time.monotonic() > report_at:
                return model, history

    def _grow(self, result: tuple[Model, History]) -> None:
        self._model, self.history = result
        self.changed.emit()
        self.want(self._wanted)

    def _fail(self, error: InputError) -> None:
        self._model, self.history, self.problem = None, None, str(error)
        self.changed.emit()
