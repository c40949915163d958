"""A copy of unsaved work, so that it survives a crash.

Each running window holds a lock beside its copy. A copy whose lock is free was left by a crash.
"""

import contextlib
import os
import uuid
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer

from perceptron_gui.errors import InputError
from perceptron_gui.files.experiment_file import SUFFIX, load_scenes, save_scenes
from perceptron_gui.files.lesson import Lesson
from perceptron_gui.i18n import _
from perceptron_gui.state.origin import Origin
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.bindings import QtWorker, watch

_DELAY_MILLISECONDS = 300
_ORIGIN = ".origin"  # beside a copy: the path of its experiment's own file, and that file's stamp


def _lock_of(copy: Path) -> QLockFile:
    lock = QLockFile(str(copy.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # stale when its process is gone, not when it is old
    return lock


def _origin_of(copy: Path) -> Origin:
    name = stamp = ""
    with contextlib.suppress(OSError):
        name, _null, stamp = os.fsdecode(copy.with_suffix(_ORIGIN).read_bytes()).partition("\0")
    return Origin(Path(name) if name else None, stamp, recovered=True)


def crashed_copies(folder: Path) -> Iterator[tuple[Path, QLockFile]]:
    """Each copy that no running window holds, with its lock, which is now held."""
    for copy in sorted(folder.glob(f"*{SUFFIX}")):
        if (lock := _lock_of(copy)).tryLock(0):
            yield copy, lock


class Recovery(QObject):
    def __init__(self, workspace: Workspace, folder: Path, window: QObject) -> None:
        super().__init__(window)
        self._workspace, self._folder = workspace, folder
        self._copy = folder / f"{uuid.uuid4().hex}{SUFFIX}"
        self._lock = _lock_of(self._copy)
        self.worker = QtWorker(self)
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MILLISECONDS)
        self._timer.timeout.connect(self._keep_copy)
        watch(self._follow, workspace.document.changed, workspace.document.saved)

    def close(self) -> None:
        self._discard()
        self._lock.unlock()

    def restore(self, copy: Path, lock: QLockFile) -> None:
        workspace, untouched = self._workspace, self._workspace.experiment

        def adopt(scenes: Lesson) -> None:
            if workspace.experiment is untouched:
                self._copy, self._lock = copy, lock
                workspace.document.open_scenes(scenes, _origin_of(copy))
                workspace.tell(_("Your unsaved work was recovered. Save it to keep it."))

        def failed(error: InputError) -> None:
            with contextlib.suppress(OSError):
                copy.rename(copy.with_suffix(".damaged"))
            workspace.report(error)

        self.worker.submit(partial(load_scenes, copy), adopt, failed)

    def _follow(self) -> None:
        if not self._workspace.document.modified:
            self._discard()
        elif not self._timer.isActive():
            self._timer.start()

    def _discard(self) -> None:
        self._timer.stop()
        self.worker.cancel()
        with contextlib.suppress(OSError):
            self._copy.unlink()
            self._copy.with_suffix(_ORIGIN).unlink()

    def _keep_copy(self) -> None:
        workspace, copy = self._workspace, self._copy
        origin = workspace.document.origin
        text = f"{origin.path.absolute()}\0{origin.stamp}" if origin.path else ""
        with contextlib.suppress(OSError):  # saving reports it
            self._folder.mkdir(parents=True, exist_ok=True)
            copy.with_suffix(_ORIGIN).write_bytes(os.fsencode(text))
        self._lock.tryLock(0)

        def failed(error: InputError) -> None:
            message = _("No recovery copy could be kept, so save your work yourself. {reason}")
            workspace.notice.emit(message.format(reason=error), True)

        work = partial(save_scenes, copy, workspace.document.seen)
        self.worker.submit(work, lambda nothing: None, failed)
