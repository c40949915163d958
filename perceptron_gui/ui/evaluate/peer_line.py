"""Keeps scikit-learn's line in step with the points on the canvas."""

from PySide6.QtCore import QObject, Signal

from perceptron_gui.analysis.peer import PeerRun, PeerSettings, run_peer
from perceptron_gui.errors import InputError
from perceptron_gui.i18n import _
from perceptron_gui.learning.line import Line
from perceptron_gui.ui.document import Document
from perceptron_gui.ui.preparer import Preparer
from perceptron_gui.ui.worker import Worker


class PeerLine(QObject):
    """`line` is in the canvas's units, and None unless it is enabled and current."""

    changed = Signal()

    def __init__(self, document: Document, preparer: Preparer, parent: QObject) -> None:
        super().__init__(parent)
        self._document, self._preparer = document, preparer
        self._inputs: tuple[object, ...] | None = None
        self._run: PeerRun | None = None
        self.enabled = False
        self.settings = PeerSettings()
        self.problem = ""
        self.worker = Worker(self)
        document.changed.connect(self._follow)
        preparer.changed.connect(self._follow)

    @property
    def line(self) -> Line | None:
        return self._run.line if self._run else None

    @property
    def sentence(self) -> str:
        if self.worker.busy:
            return _("scikit-learn is fitting its line…")
        return self._run.sentence if self._run else self.problem

    def set_enabled(self, enabled: bool) -> None:
        if enabled != self.enabled:
            self.enabled = enabled
            self._follow(announce=True)

    def set_settings(self, settings: PeerSettings) -> None:
        if settings != self.settings:
            self.settings = settings
            self._follow(announce=True)

    def _follow(self, *, announce: bool = False) -> None:
        dataset = self._preparer.dataset if self.enabled else None
        training, settings = self._document.experiment.training, self.settings
        inputs = (dataset, training.rate, training.bias, settings) if dataset else None
        if inputs != self._inputs:
            self._inputs = inputs
            if dataset:
                self.worker.submit(
                    lambda progress: run_peer(dataset.train, training, settings, progress),
                    self._publish,
                    self._fail,
                )
            else:
                self.worker.cancel()
            self._publish(None)
        elif announce:
            self.changed.emit()

    def _fail(self, error: InputError) -> None:
        self._publish(None, str(error))

    def _publish(self, run: PeerRun | None, problem: str = "") -> None:
        self._run, self.problem = run, problem
        self.changed.emit()
