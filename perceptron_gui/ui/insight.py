"""What is worked out beside the run, each on its own worker: theory, and the best line."""

from PySide6.QtCore import QObject, Signal

from perceptron_gui.analysis.verdict import prove
from perceptron_gui.data.preparation import Dataset
from perceptron_gui.errors import InputError, Progress
from perceptron_gui.learning.survey import Survey, Surveyor
from perceptron_gui.learning.theory import Theory
from perceptron_gui.ui.document import Document
from perceptron_gui.ui.preparer import Preparer
from perceptron_gui.ui.trainer import Trainer
from perceptron_gui.ui.worker import Worker


def _already_reported(error: InputError) -> None:
    """The Trainer meets the same problem with the same data, and shows it."""


class Theorist(QObject):
    """`theory` describes the current training points, or is None."""

    changed = Signal()

    def __init__(self, document: Document, preparer: Preparer, parent: QObject) -> None:
        super().__init__(parent)
        self._document, self._preparer = document, preparer
        self.worker = Worker(self)
        self._subject: tuple[Dataset | None, bool] | None = None
        self.theory: Theory | None = None
        document.changed.connect(self._follow)
        preparer.changed.connect(self._follow)

    def _follow(self) -> None:
        dataset, bias = subject = self._preparer.dataset, self._document.experiment.training.bias
        if subject == self._subject:
            return
        self._subject = subject
        self.worker.cancel()
        self._publish(None)
        if dataset and all(dataset.selected.counts):
            self.worker.submit(
                lambda progress: prove(dataset, bias, progress), self._publish, _already_reported
            )

    def _publish(self, theory: Theory | None) -> None:
        self.theory = theory
        self.changed.emit()


class Scout(QObject):
    """Keeps `survey` up with the Trainer's history."""

    changed = Signal()

    def __init__(self, trainer: Trainer, parent: QObject) -> None:
        super().__init__(parent)
        self._trainer = trainer
        self.worker = Worker(self)
        self._surveyor: Surveyor | None = None
        self._saw_end = False
        self.survey: Survey | None = None
        trainer.changed.connect(self._follow)

    def _follow(self) -> None:
        history, known = self._trainer.history, self._surveyor
        if history is None:
            self.worker.cancel()
            self._surveyor = self.survey = None
            self.changed.emit()
            return
        covered = self.survey and self.survey.covers >= history.updates
        if self.worker.busy or (covered and self._saw_end == history.finished):
            return
        self._saw_end = history.finished

        def advance(progress: Progress) -> tuple[Surveyor, Survey]:
            surveyor = known or Surveyor(history)
            return surveyor, surveyor.advance(history)

        self.worker.submit(advance, self._publish, _already_reported)

    def _publish(self, result: tuple[Surveyor, Survey]) -> None:
        self._surveyor, self.survey = result
        self._follow()
        self.changed.emit()
