"""Background work: one current job for each owner, with its result delivered to the main thread."""

import _thread
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from psygnal import Signal

from perceptron_gui.errors import Cancelled, InputError, Progress
from perceptron_gui.i18n import _
from perceptron_gui.turns import TURNS

type Work[Result] = Callable[[Progress], Result]
type Post = Callable[[Callable[[], None]], None]  # from any thread, queues a call for the main one
_PROGRESS_SECONDS = 0.05


@dataclass
class _Job:
    work: Work[Any]
    done: Callable[[Any], None]
    failed: Callable[[InputError], None]


class Worker:
    """Runs jobs off the main thread, one at a time. A new job cancels the one before it."""

    progressed = Signal(float)
    busy_changed = Signal(bool)

    def __init__(self, post: Post) -> None:
        self._post = post
        self._current: _Job | None = None
        self._running: _Job | None = None

    @property
    def busy(self) -> bool:
        return self._current is not None

    def submit[Result](
        self,
        work: Work[Result],
        done: Callable[[Result], None],
        failed: Callable[[InputError], None],
    ) -> None:
        """Call `work` on a thread, then `done` or `failed` here, unless it is no longer current."""
        self._replace(_Job(work, done, failed))
        self._post(self._start)  # later, so that the rest of this event need not share the GIL

    def cancel(self) -> None:
        self._replace(None)

    def deliver(self, call: Callable[[], None]) -> None:
        """For the running job: make a call on the main thread, unless it is cancelled by then."""
        job = self._running
        self._post(lambda: call() if self.is_wanted(job) else None)

    def is_wanted(self, job: object) -> bool:
        return job is self._current

    def _replace(self, job: _Job | None) -> None:
        old, self._current = self._current, job
        if bool(old) != bool(job):
            self.busy_changed.emit(self.busy)

    def _start(self) -> None:
        if (job := self._current) and self.is_wanted(job) and not self._running:
            self._running = job
            thread = threading.Thread(target=self._run, args=(job,), daemon=True)
            _thread.start_new_thread(thread.start, ())  # `start` waits until a core is free for it

    def _run(self, job: _Job) -> None:
        reported = 0.0

        def progress(share: float) -> None:
            nonlocal reported
            if not self.is_wanted(job):
                raise Cancelled
            TURNS.give_way()
            if time.monotonic() - reported > _PROGRESS_SECONDS:
                reported = time.monotonic()
                self.deliver(lambda: self.progressed.emit(share))

        try:
            outcome = job.work(progress)
        except (Cancelled, InputError) as error:
            # A traceback would hold the job's data in a cycle, and full collections are rare.
            outcome = error.with_traceback(None)
        except Exception as error:
            outcome = error
        self._post(lambda: self._finish(job, outcome))

    def _finish(self, job: _Job, outcome: Any) -> None:
        self._running = None
        if not self.is_wanted(job):
            self._start()
            return
        self._replace(None)
        if isinstance(outcome, InputError):
            job.failed(outcome)
        elif isinstance(outcome, Exception):
            message = _("This stopped on an unexpected error. Change a setting, or try again.")
            job.failed(InputError(message))
            raise outcome
        else:
            job.done(outcome)
