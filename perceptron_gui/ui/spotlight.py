"""The one line that the headline, canvas, accuracy, predictions and pictures all mean."""

from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from perceptron_gui.learning.snapshot import Snapshot, snapshot
from perceptron_gui.learning.survey import Best
from perceptron_gui.learning.walker import Status
from perceptron_gui.ui.insight import Scout
from perceptron_gui.ui.playback import Playback
from perceptron_gui.ui.preferences import Overlay, Preferences


class Spotlight(QObject):
    """It is the playhead's line, except at the end of an unconverged run, where the best leads."""

    changed = Signal()

    def __init__(
        self, playback: Playback, scout: Scout, preferences: Preferences, parent: QObject
    ) -> None:
        super().__init__(parent)
        self._playback, self._scout, self._preferences = playback, scout, preferences
        self.snapshot: Snapshot | None = None
        self.better: Best | None = None  # the best so far, if it beats the playhead's line
        self.on_best = False
        for signal in (playback.moved, scout.changed, preferences.overlays_changed):
            signal.connect(self._follow)

    def _follow(self) -> None:
        now, replay, survey = self._playback.snapshot, self._playback.replay, self._scout.survey
        best = survey.best_at(now) if survey and now else None
        self.better = best if best and now and best.mistakes < now.mistakes else None
        self.snapshot, self.on_best = now, False
        ended = now is not None and now.status == Status.PASS_LIMIT and not now.picked
        if ended and replay and self.better and Overlay.BEST in self._preferences.overlays:
            self.snapshot = replace(
                snapshot(replay, self.better.update), update=None, previous=None
            )
            self.on_best = True
        self.changed.emit()
