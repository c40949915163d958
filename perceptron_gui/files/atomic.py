"""Writing a file so that it is replaced whole or not at all."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from perceptron_gui.errors import InputError
from perceptron_gui.i18n import _


@contextmanager
def atomic_write(path: str | Path) -> Iterator[BinaryIO]:
    """A new file beside `path`, which takes its place only if the block ends without an error."""
    # Through a link, the file that it points to is replaced, and the link stays.
    target = Path(os.path.realpath(path))
    draft = target.parent / f".perceptron-{secrets.token_hex(6)}.tmp"
    try:
        _check_replaceable(target)
        with draft.open("xb") as file:
            # There may be no old file, and some disks keep no permissions.
            with suppress(OSError):
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        message = _explanation(error).format(name=Path(path).name, reason=error.strerror or error)
        raise InputError(message) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def is_among(path: Path, others: Iterable[Path | None]) -> bool:
    """Whether writing to `path` would replace one of the others, under any name."""
    for other in filter(None, others):
        with suppress(OSError):
            if path.samefile(other):
                return True
    return False


def _check_replaceable(target: Path) -> None:
    """Renaming would replace a read-only file or a device, which writing would not."""
    if not target.exists():
        return
    if not target.is_file():
        raise IsADirectoryError
    if not os.access(target, os.W_OK):
        raise PermissionError


def _explanation(error: OSError) -> str:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return _("“{name}” was not saved: the disk is full. Free some space or use another disk.")
    if isinstance(error, PermissionError) or error.errno == errno.EROFS:
        return _(
            "“{name}” was not saved: the file or its folder is read-only, or another program has "
            "the file open. Close it there, or save somewhere else."
        )
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return _("“{name}” was not saved: its folder does not exist. Choose another folder.")
    if isinstance(error, IsADirectoryError):
        return _("“{name}” is a folder or a device, not a file. Choose another name.")
    return _("“{name}” was not saved ({reason}). Try another name or folder.")


def write_bytes(path: Path, content: bytes) -> None:
    with atomic_write(path) as file:
        file.write(content)
