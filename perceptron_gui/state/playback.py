"""The playhead. Step, Back, Run and the timeline only move it."""

import time
from functools import partial
from typing import NamedTuple

from psygnal import Signal

from perceptron_gui.errors import Progress
from perceptron_gui.learning.runs.replay import Replay
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.runs.snapshot import Snapshot, snapshot
from perceptron_gui.learning.runs.state import Status
from perceptron_gui.learning.runs.walker import UNLIMITED, Unit
from perceptron_gui.state.latest import Latest
from perceptron_gui.state.trainer import Trainer
from perceptron_gui.state.worker import Post, Worker

FRAME_RATE = 60
QUICKENING = 0  # the speed that starts slow, and rises as the run plays
SPEEDS = (QUICKENING, 0.5, 1, 2, 4, 8, 15, 30, 60, 200, 1000, 10_000, 100_000, 1_000_000)
DEFAULT_SPEED = QUICKENING
_FIRST_PACE, _GROWTH = 2, 1.13
_STEPS_DRAWN = 1800  # half a minute of them, before it starts to skip frames


def quickened(played: int) -> float:
    """Steps a second, after this many since Run was pressed."""
    rising = min(_FIRST_PACE * _GROWTH ** min(played, FRAME_RATE), FRAME_RATE)
    return min(max(rising, (played - _STEPS_DRAWN) / 2), SPEEDS[-1])


class Place(NamedTuple):
    """A moment of a run: after this many updates, visits or passes."""

    position: int = 0
    unit: Unit = Unit.UPDATE


class Playback:
    """The playhead may be ahead of the run; `snapshot` catches up as the run arrives.

    On heavy data the snapshot is made on a worker, and so follows a little later.

    It steps by `unit`. The snapshot is in that unit too, unless the moment is inside a pass.

    While it is `running`, its owner calls `tick` every `frame_milliseconds`.
    """

    moved = Signal()
    state_changed = Signal()

    def __init__(self, post: Post, trainer: Trainer, speed: float) -> None:
        self._trainer, self._inputs = trainer, trainer.inputs
        self.replay: Replay | None = None
        self.snapshot: Snapshot | None = None
        self._slow_replay: Replay  # the worker's own
        self._slow = Latest(Worker(post), self._show)
        self.worker = self._slow.worker
        self.unit = Unit.UPDATE
        self._furthest: dict[Unit, int] = {}
        self._shown: object = None
        self.speed = speed
        self._target = Place()
        self.running = self._finishing = False
        self._last_tick, self._first_step = 0.0, 0
        trainer.changed.connect(self._follow_run)

    @property
    def pace(self) -> float:
        """Steps a second, just now."""
        return self.speed or quickened(max(self.playhead - self._first_step - 1, 0) * self.running)

    @property
    def frame_milliseconds(self) -> int:
        return int(1000 / (FRAME_RATE if self._finishing else min(self.pace, FRAME_RATE)))

    @property
    def playhead(self) -> int:
        """How many whole steps of `unit` are behind it."""
        if self._target.unit == self.unit:
            return self._target.position
        return self.snapshot.position_in(self.unit) if self.snapshot else 0

    @property
    def place(self) -> Place:
        """What to save, to come back to this moment."""
        now = self.snapshot
        return Place(now.position, now.unit) if now and not self.waiting else self._target

    @property
    def furthest(self) -> int:
        """The latest step of this run that has been shown."""
        return self._furthest.get(self.unit, 0)

    @property
    def waiting(self) -> bool:
        position, unit = self._target
        behind = self.snapshot is None or position > self.snapshot.run.length(unit)
        return behind or self.worker.busy

    @property
    def at_start(self) -> bool:
        return not self._target.position

    @property
    def at_end(self) -> bool:
        return self.snapshot is not None and self.snapshot.status != Status.RUNNING

    def set_unit(self, unit: Unit) -> None:
        """The moment stays. The end stays the end, though only some units count the clean pass."""
        if unit == self.unit:
            return
        (position, old), run, self.unit = self._target, self._trainer.run, unit
        if run and run.finished and position and position == run.length(old):
            self._target = Place(run.length(unit), unit)
        self._go(self._target if position else Place(0, unit))
        self.state_changed.emit()

    def seek(self, position: int, unit: Unit | None = None) -> None:
        self.pause()
        self._go(Place(max(position, 0), unit or self.unit))

    def step(self) -> None:
        self.pause()
        self.seek(self.playhead + 1)

    def back(self) -> None:
        self.pause()
        inside_step = self.snapshot is not None and self.snapshot.unit != self.unit
        self.seek(self.playhead - (not inside_step))

    def reset(self) -> None:
        self.seek(0)

    def run(self) -> None:
        self._start(finishing=False)

    def finish(self) -> None:
        self._start(finishing=True)

    def pause(self) -> None:
        if self.running:
            self.running = self._finishing = False
            if self.snapshot and self.waiting:
                self._slow.forget()
                self._shown = None
                self._target = Place(self.snapshot.position, self.snapshot.unit)
            self._trainer.want(*self._target)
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
        self._last_tick, self._first_step = time.perf_counter(), self.playhead
        self.state_changed.emit()
        self.tick()

    def tick(self) -> None:
        now = time.perf_counter()
        elapsed, self._last_tick = now - self._last_tick, now
        run = self._trainer.run
        if run is None or self.worker.busy:
            return
        if self._finishing:
            self._go(Place(run.length(self.unit), self.unit))
            return
        # Up to the frame rate a late tick slows the run; it never skips a step.
        stride = 1 if self.pace <= FRAME_RATE else max(1, round(self.pace * min(elapsed, 0.1)))
        self._go(Place(min(self.playhead + stride, run.length(self.unit)), self.unit))

    def _follow_inputs(self) -> None:
        (old_dataset, old), (dataset, new) = self._inputs, self._trainer.inputs
        self._inputs = dataset, new
        # A dataset that arrives only completes a restart, and the playhead may have moved since.
        if old_dataset not in (None, dataset) or not new.branches_from(old):
            self.pause()
            self._target, self._furthest = Place(), {}
        elif (fork := new.fork(old)) is not None:
            # Making or redoing a pick shows it; undoing one goes back to just before it.
            self.pause()
            made = any(pick.after == fork for pick in new.picks[-1:])
            if made or (self.snapshot.number if self.snapshot else self._target.position) >= fork:
                self._target = Place(fork + made)
            self._furthest = {Unit.UPDATE: min(self._furthest.get(Unit.UPDATE, 0), fork)}

    def _follow_run(self) -> None:
        run = self._trainer.run
        if run is None:
            self._follow_inputs()
            self._slow.forget()
            self.replay = self.snapshot = self._shown = None
            if self._trainer.error:
                self.pause()
            self.moved.emit()
            return
        if self.replay is None:
            self.replay, self._slow_replay = Replay(run), Replay(run)
        self.replay.run = run
        # A running timer paces the frames, however fast the chunks arrive.
        if not self.running or self.snapshot is None:
            self._go(self._target)

    def _go(self, target: Place) -> None:
        (position, unit), run = target, self._trainer.run
        if run and run.finished:
            position = min(position, run.length(unit))
        self._target = Place(position, unit)
        ahead = int(self.pace) if self.running else 0
        self._trainer.want(UNLIMITED if self._finishing else position + ahead, unit)
        if run is None or self.replay is None:
            return
        reached = Place(min(position, run.length(unit)), unit)
        if self._shown != (reached, self.unit, run):
            self._shown = reached, self.unit, run
            if run.is_heavy:
                work = partial(_prepared, self._slow_replay, run, reached, self.unit)
                self._slow.ask(self._shown, work)
            else:
                self._show(_in_unit(self.replay, reached, self.unit))
        elif self.at_end and not self.waiting:
            self.pause()

    def _show(self, now: Snapshot) -> None:
        self.snapshot, run = now, now.run
        for each in Unit:
            seen = run.length(each) if self.at_end else now.position_in(each)
            self._furthest[each] = min(max(self._furthest.get(each, 0), seen), run.length(each))
        self.moved.emit()
        if self.at_end:
            self.pause()


def _in_unit(replay: Replay, place: Place, unit: Unit) -> Snapshot:
    """Unless that would show another line."""
    now = snapshot(replay, *place)
    if now.unit == unit:
        return now
    counted = snapshot(replay, now.position_in(unit), unit)
    return counted if counted.number == now.number else now


def _prepared(replay: Replay, run: Run, place: Place, unit: Unit, progress: Progress) -> Snapshot:
    """With what is slow already worked out."""
    replay.run = run
    return _in_unit(replay, place, unit).prepared()
