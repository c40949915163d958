"""The last line of the Train tab: what a gesture did, why the run stopped, or what to do next."""

from PySide6.QtWidgets import QWidget

from perceptron_gui.analysis.diagnosis import safe_rate
from perceptron_gui.experiment import Experiment
from perceptron_gui.i18n import _
from perceptron_gui.learning.runs.state import Status
from perceptron_gui.learning.settings import MAX_PASSES
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.bindings import watch
from perceptron_gui.ui.canvas.canvas import Canvas
from perceptron_gui.ui.canvas.tools.tool import PickTool
from perceptron_gui.ui.widgets import button, row
from perceptron_gui.ui.widgets.fit_text import Prose
from perceptron_gui.ui.widgets.theme import colors
from perceptron_gui.wording import verdict
from perceptron_gui.wording.features import share_of_features

_MORE_PASSES = 1000


class StatusLine(QWidget):
    def __init__(self, workspace: Workspace, canvas: Canvas) -> None:
        super().__init__()
        self._workspace, self._canvas = workspace, canvas
        self.text = Prose(_("Status"), size=1.05)
        tip = _("Raise the limit and carry on from here")
        self.more = button(_("Continue"), tip, self._continue)
        tip = _("Train again at a rate at which Adaline cannot diverge")
        self.slower = button(_("Use that rate"), tip, self._lower_rate)
        self.setLayout(row(self.text, self.more, self.slower))
        self.text.setFixedHeight(max(self.text.height(), self.more.sizeHint().height()))
        canvas.said.connect(self.say)
        watch(
            self._refresh,
            workspace.theory.changed,
            workspace.dataset.changed,
            workspace.playback.moved,
            workspace.playback.state_changed,
        )
        self._refresh()

    def say(self, text: str, error: bool) -> None:
        """Show this until the run next changes."""
        self._refresh()
        if text:
            self.text.say(text, colors().mistake if error else colors().ink)

    def _continue(self) -> None:
        workspace = self._workspace
        training, snapshot = workspace.experiment.training, workspace.playback.snapshot
        if snapshot and snapshot.status == Status.UPDATE_LIMIT:
            workspace.document.edit(_("Update limit"), Experiment.with_training, max_updates=None)
        else:
            more = min(training.max_passes + max(training.max_passes, _MORE_PASSES), MAX_PASSES)
            workspace.document.edit(_("Pass limit"), Experiment.with_training, max_passes=more)
        self._workspace.playback.finish()

    def _lower_rate(self) -> None:
        if snapshot := self._workspace.playback.snapshot:
            rate = safe_rate(snapshot.run.problem, snapshot.run.training)
            self._workspace.document.edit(_("Learning rate"), Experiment.with_training, rate=rate)
            self._workspace.playback.finish()

    def _refresh(self) -> None:
        workspace, playback = self._workspace, self._workspace.playback
        snapshot, color = playback.snapshot, colors().muted
        diverged = bool(snapshot and playback.at_end and verdict.divergence(snapshot.run))
        self.more.setVisible(snapshot is not None and snapshot.status.at_limit and not diverged)
        self.slower.setVisible(diverged)
        if snapshot and playback.at_end:
            theory, now = workspace.theory.value, workspace.experiment
            overlap = theory and not theory.separable
            share = share_of_features(now.table, now.selection) if overlap else ""
            text = verdict.ending(snapshot.run, theory, share)
            color = colors().converged if snapshot.status == Status.CONVERGED else colors().mistake
            if workspace.notation.adaline and not diverged:  # the limit is its usual end
                color = colors().ink
        elif not workspace.error and (snapshot is None or playback.waiting):
            text = _("Getting ready…")
        elif workspace.error and isinstance(self._canvas.tool, PickTool):
            text = _("Cannot train yet.")
        elif playback.running:
            text = _("Running…")
        elif workspace.preferences.presenting:
            text = _("Esc leaves presentation mode.")
        else:
            text = self._canvas.tool.hint()
        self.text.say(text, color)
