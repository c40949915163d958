"""Standard output and standard error."""

import io
import os
import sys
from pathlib import Path


def use_utf8_streams() -> None:
    """Redirected on Windows, they would use a code page that has no true minus sign."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # as in a windowed build, and libraries write without looking
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
