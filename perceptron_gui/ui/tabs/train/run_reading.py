"""Something that a view reads off the whole run, which takes too long for the GUI thread."""

from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtWidgets import QWidget

from perceptron_gui.errors import InputError, Progress
from perceptron_gui.learning.runs.replay import Replay
from perceptron_gui.learning.runs.walker import Unit
from perceptron_gui.state.playback import Playback
from perceptron_gui.ui.bindings import QtWorker

Value = TypeVar("Value")


class RunReading(Generic[Value]):
    """It works only when asked, and repaints its view when it has more to give."""

    def __init__(
        self, view: QWidget, playback: Playback, read: Callable[[Replay, Unit, Progress], Value]
    ) -> None:
        self._view, self._playback, self._read = view, playback, read
        self._worker = QtWorker(view)
        self._subject: object = None
        self._run: object = None
        self._value: Value | None = None

    def value(self) -> Value | None:
        """Of this run and unit, though perhaps from when the run was shorter."""
        replay, unit = self._playback.replay, self._playback.unit
        if (replay, unit) != self._subject:
            self._subject, self._run, self._value = (replay, unit), None, None
            self._worker.cancel()
        if replay and replay.run is not self._run and not self._worker.busy:
            self._run = replay.run
            self._worker.submit(partial(self._read, Replay(replay.run), unit), self._keep, _ignore)
        return self._value

    def _keep(self, value: Value) -> None:
        self._value = value
        self._view.update()


def _ignore(error: InputError) -> None:
    """The trainer reports whatever is wrong with a run."""
