"""The point's score before and after, and what became of the others."""

import time
from functools import partial

from perceptron_gui.analysis.effect import Effect, effect_of, is_quick
from perceptron_gui.data.scaling import Scaling
from perceptron_gui.errors import Progress
from perceptron_gui.experiment import Experiment
from perceptron_gui.i18n import _
from perceptron_gui.learning.runs.snapshot import Snapshot
from perceptron_gui.state.preferences import Overlay
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.bindings import QtWorker, watch
from perceptron_gui.ui.tabs.train.playhead_panel import PlayheadPanel
from perceptron_gui.ui.widgets import button, column, holder, row, tooltip
from perceptron_gui.ui.widgets.fit_text import Prose
from perceptron_gui.ui.widgets.theme import colors
from perceptron_gui.wording.books import Notation
from perceptron_gui.wording.effect import scores_line, sentence

_REST_SECONDS = 0.04


class EffectPanel(PlayheadPanel):
    """It takes no room before the first step."""

    def __init__(self, workspace: Workspace) -> None:
        preferences, playback = workspace.preferences, workspace.playback
        super().__init__(workspace, playback.state_changed, preferences.overlays_changed)
        self.scores = Prose(_("The score before and after"), size=1.1, bold=True)
        self.sentence = Prose(_("What this step did"), lines=2)
        tip = _("See this update as arrows, as a neuron, in weight space, or in Novikoff's proof")
        self.why = button(_("Why?"), tip, partial(preferences.show_overlay, Overlay.ARROWS, True))
        tip = _("Centre the points on the origin with z-score scaling, and start again")
        self.scale = button(_("Scale"), tip, self._scale)
        reason = Prose(_("Why the line swings"), lines=2)
        reason.say(_("The line swings because the points lie far from the origin."))
        tip = _("An update then shifts all their scores nearly alike. Scaling centres them.")
        reason.setToolTip(tooltip(tip))
        offer = row(reason, self.scale, margin=4)
        offer.setStretch(0, 1)
        self.swing = holder(offer, colors().selection)
        self.setLayout(column(row(self.scores, self.why), self.sentence, self.swing, spacing=2))
        for each in (self.why, self.scale):
            each.setFixedWidth(each.fontMetrics().horizontalAdvance(each.text() + "000"))
        self._worker = QtWorker(self)
        self._swung_in: object = None  # the run. The offer then stays, so that it does not blink
        watch(self._appear, playback.moved, preferences.overlays_changed)
        if not self._wanted:
            self.hide()

    @property
    def _wanted(self) -> bool:
        step = self.workspace.playback.snapshot
        return bool(
            Overlay.EFFECT in self.workspace.preferences.overlays and step and step.position
        )

    def _appear(self) -> None:
        self.setVisible(self._wanted)

    def refresh(self) -> None:
        playback = self.workspace.playback
        self._worker.cancel()
        if not ((step := playback.snapshot) and step.position):
            return
        if is_quick(step):
            self._show(step, effect_of(step))
            return
        self._show(step, None)
        if not playback.running:
            show = partial(self._show, step)
            self._worker.submit(partial(_after_a_rest, step), show, self.workspace.report)

    def _show(self, step: Snapshot, effect: Effect | None) -> None:
        workspace, dataset = self.workspace, self.workspace.dataset.value
        if effect and dataset and dataset.train is step.run.problem:
            notation = Notation.of_run(workspace.experiment.book, step.run, dataset)
            self.scores.say(scores_line(effect, step, dataset, notation))
            self.sentence.say(sentence(effect, step, notation))
            if effect.swung:
                self._swung_in = workspace.playback.replay
        else:
            self.scores.say("")
            self.sentence.say("")
        roomy = workspace.preferences.diagram is None
        swings = self._swung_in is workspace.playback.replay and not workspace.playback.at_end
        self.swing.setVisible(swings and roomy)
        self.why.setVisible(roomy)

    def _scale(self) -> None:
        edit = self.workspace.document.edit
        edit(_("Scaling"), Experiment.with_preparation, scaling=Scaling.Z_SCORE)


def _after_a_rest(step: Snapshot, progress: Progress) -> Effect:
    """Scoring every point would slow this step's frame, and be wasted if the playhead moves on."""
    time.sleep(_REST_SECONDS)
    progress(0)
    return effect_of(step)
