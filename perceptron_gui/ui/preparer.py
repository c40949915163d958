"""Keeps the Dataset in step with the Document, off the GUI thread."""

from PySide6.QtCore import QObject, Signal

from perceptron_gui.data.preparation import Dataset
from perceptron_gui.errors import InputError
from perceptron_gui.experiment import Experiment
from perceptron_gui.ui.document import Document
from perceptron_gui.ui.worker import Worker


class Preparer(QObject):
    """`dataset` is never out of date: it is None while being made, or when `problem` says why."""

    changed = Signal()

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self._experiment: Experiment | None = None
        self.worker = Worker(self)
        self.dataset: Dataset | None = None
        self.problem = ""
        document.changed.connect(self._follow)
        self._follow()

    def refresh(self) -> None:
        """Say the problem again, in the current language."""
        if self.problem:
            self._experiment = None
            self._follow()

    def _follow(self) -> None:
        experiment, old = self._document.experiment, self._experiment
        self._experiment = experiment
        if old and experiment.same_points(old):
            return
        self.worker.submit(lambda progress: experiment.dataset(), self._publish, self._fail)
        self._publish(None)

    def _fail(self, error: InputError) -> None:
        self._publish(None, str(error))

    def _publish(self, dataset: Dataset | None, problem: str = "") -> None:
        self.dataset, self.problem = dataset, problem
        self.changed.emit()
