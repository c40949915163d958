"""What the window and the command line do first, and how many cores they use."""

import io
import os
import sys
from pathlib import Path

from perceptron_gui.i18n import set_language, system_language

# Parsing and training release the GIL. Each thread may hold its own copy of the points.
THREADS = min(4, os.process_cpu_count() or 1)


def set_up_process() -> None:
    """Call it before NumPy is imported."""
    # Matrices here are small or thin. On a busy machine BLAS's threads made them 60 times as slow.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    _use_utf8_streams()
    set_language(system_language())


def _use_utf8_streams() -> None:
    """Redirected on Windows, they would use a code page that has no true minus sign."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # as in a windowed build, and libraries write without looking
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
