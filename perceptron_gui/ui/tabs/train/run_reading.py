"""Something that a view reads off the whole run, which takes too long for the GUI thread."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from perceptron_gui.errors import Progress
from perceptron_gui.learning.runs.replay import Replay
from perceptron_gui.learning.runs.walker import Unit
from perceptron_gui.state.latest import Latest
from perceptron_gui.state.playback import Playback
from perceptron_gui.ui.bindings import QtWorker


class RunReading[Value]:
    """It works only when asked, and repaints its view when it has more to give."""

    def __init__(
        self, view: QWidget, playback: Playback, read: Callable[[Replay, Unit, Progress], Value]
    ) -> None:
        self._view, self._playback, self._read = view, playback, read
        self._latest = Latest(QtWorker(view), self._keep)
        self._subject: object = None
        self._value: Value | None = None

    def value(self) -> Value | None:
        """Of this run and unit, though perhaps from when the run was shorter."""
        replay, unit = self._playback.replay, self._playback.unit
        if (replay, unit) != self._subject:
            self._subject, self._value = (replay, unit), None
            self._latest.forget()
        if replay:
            run = replay.run
            self._latest.ask(run, lambda progress: self._read(Replay(run), unit, progress))
        return self._value

    def _keep(self, value: Value) -> None:
        self._value = value
        self._view.update()
