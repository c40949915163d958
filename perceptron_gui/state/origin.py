"""Where a document came from, and so what could bring it back."""

from dataclasses import dataclass, field
from pathlib import Path

from perceptron_gui.data.options import ReadOptions


def stamp_of(path: Path) -> str:
    """Differs whenever the file is written. Blank if there is no such file."""
    try:
        status = path.stat()
    except OSError:
        return ""
    return f"{status.st_mtime_ns} {status.st_size}"


@dataclass(frozen=True)
class Origin:
    path: Path | None = None  # the experiment's own file
    stamp: str = ""  # of that file, when it was last opened or saved here
    source: Path | str | None = None  # the data file, or pasted text
    options: ReadOptions = field(default_factory=ReadOptions)  # as the user gave them
    example: str = ""
    recovered: bool = False

    @property
    def data_file(self) -> Path | None:
        return self.source if isinstance(self.source, Path) else None

    @property
    def file(self) -> Path | None:
        return self.path or self.data_file

    @property
    def file_is_gone(self) -> bool:
        return self.file is not None and not stamp_of(self.file)

    @property
    def file_was_changed(self) -> bool:
        return self.path is not None and stamp_of(self.path) not in ("", self.stamp)

    def is_saved_at(self, path: Path | None) -> bool:
        return bool(self.path and path and self.path.resolve() == path.resolve())


NOWHERE = Origin()
