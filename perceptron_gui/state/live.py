"""A value that follows the document: when its inputs change, it is made again on a worker."""

from typing import Any

from psygnal import Signal

from perceptron_gui.errors import InputError
from perceptron_gui.state.document import Document
from perceptron_gui.state.worker import Post, Work, Worker


class Live[Value]:
    """`value` is never out of date: it is None while being made, or when `error` says why."""

    changed = Signal()

    def __init__(self, post: Post, document: Document, *upstream: Live[Any]) -> None:
        self._document, self._upstream = document, upstream
        self.worker = Worker(post)
        self.inputs: tuple[Any, ...] = ()
        self.value: Value | None = None
        self.error = ""
        document.changed.connect(self.follow)
        for source in upstream:
            source.changed.connect(self.follow)
        self.follow()

    def depends_on(self, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """From the Experiment and each upstream value, the inputs: all that the value needs."""
        raise NotImplementedError

    def job(self, *args: Any, **kwargs: Any) -> Work[Value] | None:
        """From the inputs, the work that makes the value, if there is any to do."""
        raise NotImplementedError

    def follow(self) -> None:
        values = (source.value for source in self._upstream)
        if (inputs := self.depends_on(self._document.experiment, *values)) != self.inputs:
            self.inputs = inputs
            self.restart()

    def restart(self) -> None:
        if work := self.job(*self.inputs):
            self._submit(work)
        else:
            self.worker.cancel()
        self._publish(None)

    def _submit(self, work: Work[Value]) -> None:
        self.worker.submit(work, self._publish, self._fail)

    def _fail(self, error: InputError) -> None:
        self._publish(None, str(error))

    def _publish(self, value: Value | None, error: str = "") -> None:
        self.value, self.error = value, error
        self.changed.emit()
