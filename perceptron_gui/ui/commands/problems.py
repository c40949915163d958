"""Opening a practice problem."""

from PySide6.QtCore import QObject

from perceptron_gui.files.problems import problem
from perceptron_gui.learning.settings import MAX_SEED, Kernel
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.bindings import watch
from perceptron_gui.ui.commands.opener import Opener


class Problems(QObject):
    def __init__(self, workspace: Workspace, opener: Opener, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace, self._opener = workspace, opener
        watch(self._follow_rule, workspace.document.changed)

    def _follow_rule(self) -> None:
        """A problem is made for one book and form: under another it may not even converge."""
        practice, document = self._workspace.practice, self._workspace.document
        now = document.experiment
        posed = practice.active and document.done and not document.points_edited
        changed = practice.posed_for != (now.book, now.training.form)
        if posed and changed and practice.seed is not None and now.training.kernel == Kernel.LINEAR:
            self.open(practice.seed)

    def open_next(self) -> None:
        self.open((self._workspace.practice.last_seed + 1) % (MAX_SEED + 1))

    def open(self, seed: int) -> None:
        """In the chosen textbook, and the form in use."""
        workspace = self._workspace
        made = problem(seed, workspace.preferences.book, workspace.experiment.training.form)
        workspace.practice.expect(seed, made)
        self._opener.open_made(lambda progress: made)
