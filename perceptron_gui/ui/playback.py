"""The playhead. Step, Back, Run and the timeline only move it."""

import time

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from perceptron_gui.learning.replay import Replay
from perceptron_gui.learning.settings import Training
from perceptron_gui.learning.snapshot import Snapshot, snapshot
from perceptron_gui.learning.walker import UNLIMITED, Status
from perceptron_gui.ui.trainer import Trainer

FRAME_RATE = 60
SPEEDS = (0.5, 1, 2, 4, 8, 15, 30, 60, 200, 1000, 10_000, 100_000, 1_000_000)
DEFAULT_SPEED = 4


class Playback(QObject):
    """The playhead may be ahead of the history; `snapshot` catches up as the history arrives."""

    moved = Signal()
    state_changed = Signal()

    def __init__(self, trainer: Trainer, parent: QObject) -> None:
        super().__init__(parent)
        self._trainer = trainer
        self.replay: Replay | None = None
        self.snapshot: Snapshot | None = None
        self.furthest = 0  # the latest update of this run that has been shown
        self.speed: float = DEFAULT_SPEED
        self._target = 0
        self._finishing = False
        self._last_tick = 0.0
        self._timer = QTimer(self)
        self._timer.setTimerType(Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        trainer.restarted.connect(self._restart)
        trainer.changed.connect(self._follow_history)

    @property
    def running(self) -> bool:
        return self._timer.isActive()

    @property
    def playhead(self) -> int:
        return self.snapshot.number if self._finishing and self.snapshot else self._target

    @property
    def at_end(self) -> bool:
        return self.snapshot is not None and self.snapshot.status != Status.RUNNING

    def seek(self, number: int) -> None:
        self.pause()
        self._go(max(number, 0))

    def step(self) -> None:
        self.pause()
        self._go(self._target + 1)

    def back(self) -> None:
        self.pause()
        self._go(max(self._target - 1, 0))

    def reset(self) -> None:
        self.seek(0)

    def run(self) -> None:
        self._start(finishing=False)

    def finish(self) -> None:
        self._start(finishing=True)

    def pause(self) -> None:
        if self.running:
            self._timer.stop()
            self._finishing = False
            if self.snapshot:
                self._target = self.snapshot.number
            self._trainer.want(self._target)
            self.state_changed.emit()

    def toggle(self) -> None:
        if self.running:
            self.pause()
        else:
            self.run()

    def set_speed(self, speed: float) -> None:
        self.speed = speed
        if self.running and not self._finishing:
            self._timer.setInterval(self._interval())

    def _interval(self) -> int:
        return int(1000 / (FRAME_RATE if self._finishing else min(self.speed, FRAME_RATE)))

    def _start(self, finishing: bool) -> None:
        if self.at_end or self._trainer.problem:
            return
        self._finishing = finishing
        self._last_tick = time.monotonic()
        self._timer.start(self._interval())
        self.state_changed.emit()
        self._tick()

    def _tick(self) -> None:
        now = time.monotonic()
        elapsed, self._last_tick = now - self._last_tick, now
        history = self._trainer.history
        if history is None:
            return
        if self._finishing:
            self._go(history.updates)
            return
        # Up to the frame rate a late tick slows the run; it never skips an update.
        stride = 1 if self.speed <= FRAME_RATE else max(1, round(self.speed * min(elapsed, 0.1)))
        self._go(min(self._target + stride, history.updates))

    def _restart(self, old: Training | None, new: Training) -> None:
        if old is None:
            self.pause()
            self._target = self.furthest = 0
        elif (fork := new.fork(old)) is not None:
            # Making or redoing a pick shows it; undoing one goes back to just before it.
            self.pause()
            made = any(pick.after == fork for pick in new.picks[-1:])
            self._target = fork + 1 if made else min(self._target, fork)
            self.furthest = min(self.furthest, fork)

    def _follow_history(self) -> None:
        history = self._trainer.history
        if history is None:
            self.replay = self.snapshot = None
            if self._trainer.problem:
                self.pause()
            self.moved.emit()
            return
        if self.replay is None:
            self.replay = Replay(history)
        self.replay.history = history
        # A running timer paces the frames, however fast the chunks arrive.
        if not self.running or self.snapshot is None:
            self._go(self._target)

    def _go(self, number: int) -> None:
        history = self._trainer.history
        if history and history.finished:
            number = min(number, history.updates)
        self._target = number
        ahead = int(self.speed) if self.running else 0
        self._trainer.want(UNLIMITED if self._finishing else number + ahead)
        if history is None or self.replay is None:
            return
        number, old = min(number, history.updates), self.snapshot
        if old is None or old.number != number or old.history is not history:
            self.snapshot = snapshot(self.replay, number)
            self.furthest = min(max(self.furthest, number), history.updates)
            self.moved.emit()
        if self.at_end:
            self.pause()
