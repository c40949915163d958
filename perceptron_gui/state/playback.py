"""The playhead. Step, Back, Run and the timeline only move it."""

import time

from psygnal import Signal

from perceptron_gui.learning.replay import Replay
from perceptron_gui.learning.snapshot import Snapshot, snapshot
from perceptron_gui.learning.walker import UNLIMITED, Status
from perceptron_gui.state.trainer import Trainer

FRAME_RATE = 60
SPEEDS = (0.5, 1, 2, 4, 8, 15, 30, 60, 200, 1000, 10_000, 100_000, 1_000_000)
DEFAULT_SPEED = 4


class Playback:
    """The playhead may be ahead of the run; `snapshot` catches up as the run arrives.

    While it is `running`, its owner calls `tick` every `frame_milliseconds`.
    """

    moved = Signal()
    state_changed = Signal()

    def __init__(self, trainer: Trainer, speed: float) -> None:
        self._trainer, self._inputs = trainer, trainer.inputs
        self.replay: Replay | None = None
        self.snapshot: Snapshot | None = None
        self.furthest = 0  # the latest update of this run that has been shown
        self.speed = speed
        self._target = 0
        self.running = self._finishing = False
        self._last_tick = 0.0
        trainer.changed.connect(self._follow_run)

    @property
    def frame_milliseconds(self) -> int:
        return int(1000 / (FRAME_RATE if self._finishing else min(self.speed, FRAME_RATE)))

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
            self.running = self._finishing = False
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
            self.state_changed.emit()

    def _start(self, finishing: bool) -> None:
        if self.at_end or self._trainer.error:
            return
        self.running, self._finishing = True, finishing
        self._last_tick = time.monotonic()
        self.state_changed.emit()
        self.tick()

    def tick(self) -> None:
        now = time.monotonic()
        elapsed, self._last_tick = now - self._last_tick, now
        run = self._trainer.run
        if run is None:
            return
        if self._finishing:
            self._go(run.updates)
            return
        # Up to the frame rate a late tick slows the run; it never skips an update.
        stride = 1 if self.speed <= FRAME_RATE else max(1, round(self.speed * min(elapsed, 0.1)))
        self._go(min(self._target + stride, run.updates))

    def _follow_inputs(self) -> None:
        (old_dataset, old), (dataset, new) = self._inputs, self._trainer.inputs
        self._inputs = dataset, new
        # A dataset that arrives only completes a restart, and the playhead may have moved since.
        if old_dataset not in (None, dataset) or not new.branches_from(old):
            self.pause()
            self._target = self.furthest = 0
        elif (fork := new.fork(old)) is not None:
            # Making or redoing a pick shows it; undoing one goes back to just before it.
            self.pause()
            made = any(pick.after == fork for pick in new.picks[-1:])
            self._target = fork + 1 if made else min(self._target, fork)
            self.furthest = min(self.furthest, fork)

    def _follow_run(self) -> None:
        run = self._trainer.run
        if run is None:
            self._follow_inputs()
            self.replay = self.snapshot = None
            if self._trainer.error:
                self.pause()
            self.moved.emit()
            return
        if self.replay is None:
            self.replay = Replay(run)
        self.replay.run = run
        # A running timer paces the frames, however fast the chunks arrive.
        if not self.running or self.snapshot is None:
            self._go(self._target)

    def _go(self, number: int) -> None:
        run = self._trainer.run
        if run and run.finished:
            number = min(number, run.updates)
        self._target = number
        ahead = int(self.speed) if self.running else 0
        self._trainer.want(UNLIMITED if self._finishing else number + ahead)
        if run is None or self.replay is None:
            return
        number, old = min(number, run.updates), self.snapshot
        if old is None or old.number != number or old.run is not run:
            self.snapshot = snapshot(self.replay, number)
            self.furthest = min(max(self.furthest, number), run.updates)
            self.moved.emit()
        if self.at_end:
            self.pause()
