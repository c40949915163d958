"""The one line that the headline, canvas, accuracy, predictions and pictures all mean."""

from psygnal import Signal

from perceptron_gui.learning.snapshot import Snapshot, snapshot
from perceptron_gui.learning.survey import Best
from perceptron_gui.state.playback import Playback
from perceptron_gui.state.preferences import Overlay, Preferences
from perceptron_gui.state.survey import LiveSurvey


class ShownLine:
    """It is the playhead's line, except at the end of an unconverged run, where the best leads."""

    changed = Signal()

    def __init__(self, playback: Playback, survey: LiveSurvey, preferences: Preferences) -> None:
        self._playback, self._survey, self._preferences = playback, survey, preferences
        self.snapshot: Snapshot | None = None
        self.better: Best | None = None  # the best so far, if it beats the playhead's line
        self.on_best = False
        for signal in (playback.moved, survey.changed, preferences.overlays_changed):
            signal.connect(self._follow)

    def _follow(self) -> None:
        now, replay, survey = self._playback.snapshot, self._playback.replay, self._survey.value
        best = survey.best_at(now) if survey and now else None
        self.better = best if best and now and best.mistakes < now.mistakes else None
        self.snapshot, self.on_best = now, False
        ended = now is not None and now.status.at_limit and not now.picked
        if ended and replay and self.better and Overlay.BEST in self._preferences.overlays:
            self.snapshot, self.on_best = snapshot(replay, self.better.update), True
        self.changed.emit()
