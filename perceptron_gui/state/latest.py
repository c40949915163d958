"""Work that follows the playhead, and may fall behind it."""

from collections.abc import Callable

from perceptron_gui.errors import InputError
from perceptron_gui.state.worker import Work, Worker


class Latest[Value]:
    """A job runs to its end, and then only the newest request does.

    If each request cancelled the last, a fast run would never see a result.
    """

    def __init__(
        self,
        worker: Worker,
        arrived: Callable[[Value], None],
        failed: Callable[[InputError], None] = lambda error: None,
    ) -> None:
        self.worker, self._arrived, self._failed = worker, arrived, failed
        self._asked: object = None
        self._waiting: Work[Value] | None = None

    def ask(self, key: object, work: Work[Value]) -> None:
        """Unless the last request had this key."""
        if key != self._asked:
            self._asked, self._waiting = key, work
            self._start()

    def forget(self) -> None:
        self._asked = self._waiting = None
        self.worker.cancel()

    def _start(self) -> None:
        if (work := self._waiting) and not self.worker.busy:
            self._waiting = None
            self.worker.submit(work, self._arrive, self._fail)

    def _arrive(self, value: Value) -> None:
        self._start()
        self._arrived(value)

    def _fail(self, error: InputError) -> None:
        self._start()
        self._failed(error)
