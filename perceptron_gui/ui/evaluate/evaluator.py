"""Runs the evaluation in the background, and forgets it when its settings change."""

from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from perceptron_gui.analysis.evaluation import evaluate_by_rows
from perceptron_gui.analysis.results import picks_notes
from perceptron_gui.analysis.scores import Evaluation, EvaluationSettings, Learner
from perceptron_gui.data.scaling import Scaling
from perceptron_gui.data.selection import select
from perceptron_gui.errors import InputError, Progress
from perceptron_gui.experiment import Experiment
from perceptron_gui.ui.document import Document
from perceptron_gui.ui.preparer import Preparer
from perceptron_gui.ui.worker import Worker


class Evaluator(QObject):
    """`so_far` holds the finished rows, always of the current settings."""

    changed = Signal()

    def __init__(self, document: Document, preparer: Preparer, parent: QObject) -> None:
        super().__init__(parent)
        self._document, self._preparer = document, preparer
        self._subject = _essentials(document.experiment)
        # The job appends the table to this each time it has grown.
        self._tables: list[Evaluation] = []
        self.settings = EvaluationSettings()
        self.so_far: Evaluation | None = None
        self.problem = ""
        self.outdated = False  # results were dropped, and no run has started since
        self.worker = Worker(self)
        self.worker.progressed.connect(self._collect)
        document.changed.connect(self._follow)

    @property
    def evaluation(self) -> Evaluation | None:
        """The whole table, if it is current."""
        return self.so_far if self.so_far and self.so_far.complete else None

    @property
    def notes(self) -> list[str]:
        training = self._document.experiment.training
        return [*self.so_far.notes(), *picks_notes(training)] if self.so_far else []

    def set_settings(self, settings: EvaluationSettings) -> None:
        old, self.settings = self.settings, settings
        if settings == old:
            return
        kept = None
        if self.so_far and replace(settings, peer=old.peer) == old:
            ours = tuple(score for score in self.so_far.scores if score.learner != Learner.PEER)
            kept = replace(self.so_far, settings=settings, scores=ours)
        self._forget(kept)

    def run(self) -> None:
        """Fill the rows that are missing, or all of them again if none is."""
        subject, settings, dataset = self._subject, self.settings, self._preparer.dataset
        if self.evaluation:
            self.so_far = None
        known = self.so_far.scores if self.so_far else ()
        tables = self._tables = []

        def work(progress: Progress) -> None:
            selected = dataset.selected if dataset else select(subject.table, subject.selection)
            for table in evaluate_by_rows(
                selected, subject.preparation, subject.training, settings, progress, known
            ):
                tables.append(table)

        self.problem, self.outdated = "", False
        self.worker.submit(work, self._collect, self._fail)
        self.changed.emit()

    def _collect(self, _news: object) -> None:
        if self._tables and self._tables[-1] is not self.so_far:
            self.so_far = self._tables[-1]
            self.changed.emit()

    def _fail(self, error: InputError) -> None:
        self.problem = str(error)
        self.changed.emit()

    def _follow(self) -> None:
        old, self._subject = self._subject, _essentials(self._document.experiment)
        if self._subject != old:
            self._forget()
        else:
            self.changed.emit()  # the notes may have

    def _forget(self, kept: Evaluation | None = None) -> None:
        self.outdated |= self.worker.busy or self.so_far is not None
        self._tables, self.so_far, self.problem = [], kept, ""
        self.worker.cancel()
        self.changed.emit()


def _essentials(experiment: Experiment) -> Experiment:
    """Without what cannot change the table, which tries every scaling itself."""
    unscaled = experiment.with_preparation(scaling=Scaling.NONE)
    return replace(unscaled.with_training(picks=()), note="")
