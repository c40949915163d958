"""What ties the Qt-free state to Qt's event loop, and to the lifetime of a widget."""

import contextlib
import inspect
import sys
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache
from typing import Any

from psygnal import SignalInstance
from PySide6.QtCore import QObject, Qt, QTimer, Signal
from shiboken6 import isValid

from perceptron_gui.state.playback import Playback
from perceptron_gui.state.worker import Post, Worker
from perceptron_gui.turns import TURNS


class _Mailbox(QObject):
    _posted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def post(self, call: Callable[[], None]) -> None:
        with contextlib.suppress(RuntimeError):  # the app has quit, and Qt has deleted this
            self._posted.emit(call)

    def _deliver(self, call: Callable[[], None]) -> None:
        _claim_turn()
        call()


@cache
def _end_of_turn() -> QTimer:
    """It fires once the waiting events, and so the painting, are done."""
    timer = QTimer(singleShot=True)
    timer.timeout.connect(TURNS.release)
    return timer


def _claim_turn() -> None:
    TURNS.claim()
    _end_of_turn().start()


@cache
def gui_post() -> Post:
    """The first call must be on the GUI thread, as making any worker is."""
    return _Mailbox().post


def on_gui_thread[Result](call: Callable[[], Result]) -> Result:
    """For a job that needs widgets: run `call` on the GUI thread and wait for its result."""
    future: Future[Result] = Future()

    def run() -> None:
        try:
            future.set_result(call())
        except Exception as error:
            future.set_exception(error)

    gui_post()(run)
    return future.result()


def watch(method: Any, *signals: SignalInstance) -> None:
    """Connect the state's signals to a QObject's method, until Qt deletes that object."""
    count = len(inspect.signature(method).parameters)

    def call(*values: object) -> None:
        _claim_turn()
        try:
            method(*values[:count])
        except Exception as error:  # a fault in one view must not keep the news from the rest
            sys.excepthook(type(error), error, error.__traceback__)

    for signal in signals:
        signal.connect(call)
        method.__self__.destroyed.connect(lambda *deleted, signal=signal: signal.disconnect(call))


class QtWorker(Worker, QObject):
    """A view's worker, whose job ends when Qt deletes the view."""

    def __init__(self, parent: QObject) -> None:
        QObject.__init__(self, parent)
        Worker.__init__(self, gui_post())

    def is_wanted(self, job: object) -> bool:
        return isValid(self) and super().is_wanted(job)


class FrameTimer(QTimer):
    def __init__(self, playback: Playback, parent: QObject) -> None:
        super().__init__(parent, timerType=Qt.TimerType.PreciseTimer)
        self._playback = playback
        self.timeout.connect(self._tick)
        watch(self._follow, playback.state_changed)

    def _tick(self) -> None:
        _claim_turn()
        self._playback.tick()
        if self.interval() != self._playback.frame_milliseconds:
            self._follow()

    def _follow(self) -> None:
        if self._playback.running:
            self.start(self._playback.frame_milliseconds)
        else:
            self.stop()
