"""The long-lived objects behind the window. Views come and go; these keep the work."""

from PySide6.QtCore import QObject, Signal

from perceptron_gui.errors import InputError
from perceptron_gui.experiment import Experiment
from perceptron_gui.i18n import _
from perceptron_gui.ui.document import Document
from perceptron_gui.ui.evaluate import Evaluator, PeerLine
from perceptron_gui.ui.insight import Scout, Theorist
from perceptron_gui.ui.playback import Playback
from perceptron_gui.ui.preferences import Preferences
from perceptron_gui.ui.preparer import Preparer
from perceptron_gui.ui.spotlight import Spotlight
from perceptron_gui.ui.trainer import Trainer


class Workspace(QObject):
    notice = Signal(str, bool)  # a sentence for the banner, and whether it is a problem
    sequel = Signal(str, object)  # a button for that notice, and the function that it calls

    def __init__(self, experiment: Experiment, preferences: Preferences, parent: QObject) -> None:
        super().__init__(parent)
        self.preferences = preferences
        self.document = Document(experiment, self)
        self.preparer = Preparer(self.document, self)
        self.trainer = Trainer(self.document, self.preparer, self)
        self.playback = Playback(self.trainer, self)
        self.theorist = Theorist(self.document, self.preparer, self)
        self.scout = Scout(self.trainer, self)
        self.spotlight = Spotlight(self.playback, self.scout, preferences, self)
        self.evaluator = Evaluator(self.document, self.preparer, self)
        self.peer = PeerLine(self.document, self.preparer, self)
        self.playback.set_speed(preferences.speed)
        self.document.opened.connect(self._start_afresh)
        self.document.picks_dropped.connect(self._explain_picks)

    @property
    def experiment(self) -> Experiment:
        return self.document.experiment

    @property
    def problem(self) -> str:
        """Why there is no run, if something prevents one."""
        return self.preparer.problem or self.trainer.problem

    def report(self, error: InputError) -> None:
        self.notice.emit(str(error), True)

    def _explain_picks(self) -> None:
        self.notice.emit(_("That change cleared the hand picks. Undo brings them back."), False)

    def _start_afresh(self, playhead: int) -> None:
        self.peer.set_enabled(False)
        self.playback.seek(playhead)
