"""Background work: one current job for each owner, with its result delivered on the GUI thread."""

import contextlib
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from shiboken6 import isValid

from perceptron_gui.errors import Cancelled, InputError, Progress
from perceptron_gui.i18n import _

Result = TypeVar("Result")
_PROGRESS_SECONDS = 0.05


class _Courier(QObject):
    """Outlives every Worker, so a thread never signals a deleted object."""

    _posted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def post(self, call: Callable[[], None]) -> None:
        with contextlib.suppress(RuntimeError):  # the app has quit, and Qt has deleted this
            self._posted.emit(call)

    def _deliver(self, call: Callable[[], None]) -> None:
        call()


@cache
def _courier() -> _Courier:
    return _Courier()


def on_gui_thread(call: Callable[[], Result]) -> Result:
    """For a job that needs widgets: run `call` on the GUI thread and wait for its result."""
    future: Future[Result] = Future()

    def run() -> None:
        try:
            future.set_result(call())
        except Exception as error:
            future.set_exception(error)

    _courier().post(run)
    return future.result()


@dataclass
class _Job:
    work: Callable[[Progress], Any]
    done: Callable[[Any], None]
    failed: Callable[[InputError], None]
    cancelled: bool = False


class Worker(QObject):
    """Runs jobs off the GUI thread, one at a time. A new job cancels the one before it."""

    progressed = Signal(float)
    busy_changed = Signal(bool)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._courier = _courier()
        self._current: _Job | None = None
        self._running: _Job | None = None

    @property
    def busy(self) -> bool:
        return self._current is not None

    def submit(
        self,
        work: Callable[[Progress], Result],
        done: Callable[[Result], None],
        failed: Callable[[InputError], None],
    ) -> None:
        """Call `work` on a thread, then `done` or `failed` here, unless it is no longer current."""
        self._replace(_Job(work, done, failed))
        self._start()

    def cancel(self) -> None:
        self._replace(None)

    def _replace(self, job: _Job | None) -> None:
        old, self._current = self._current, job
        if old:
            old.cancelled = True
        if bool(old) != bool(job):
            self.busy_changed.emit(self.busy)

    def _start(self) -> None:
        if self._current and not self._running:
            self._running = self._current
            threading.Thread(target=self._run, args=(self._running,), daemon=True).start()

    def _run(self, job: _Job) -> None:
        reported = 0.0

        def progress(share: float) -> None:
            nonlocal reported
            if job.cancelled or not isValid(self):
                raise Cancelled
            if time.monotonic() - reported > _PROGRESS_SECONDS:
                reported = time.monotonic()
                self._courier.post(lambda: self._report(job, share))

        try:
            outcome = job.work(progress)
        except (Cancelled, InputError) as error:
            # A traceback would hold the job's data in a cycle, and full collections are rare.
            outcome = error.with_traceback(None)
        except Exception as error:
            outcome = error
        self._courier.post(lambda: self._finish(job, outcome))

    def _report(self, job: _Job, share: float) -> None:
        if isValid(self) and job is self._current:
            self.progressed.emit(share)

    def _finish(self, job: _Job, outcome: Any) -> None:
        if not isValid(self):
            return
        self._running = None
        if job is not self._current:
            self._start()
            return
        self._replace(None)
        if isinstance(outcome, InputError):
            job.failed(outcome)
        elif isinstance(outcome, Exception):
            job.failed(
                InputError(
                    _("This stopped on an unexpected error. Change a setting, or try again.")
                )
            )
            raise outcome
        else:
            job.done(outcome)
