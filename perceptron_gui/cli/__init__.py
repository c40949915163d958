"""perceptron-cli: the same core as the window, for answer keys and scripts."""

import atexit
import gc
from collections.abc import Sequence

from perceptron_gui.process import set_up_process


def main(words: Sequence[str] | None = None) -> int:
    set_up_process()
    # Searching pandas' and numba's objects for cycles, as they load and at exit, is slow.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    from perceptron_gui.cli.running import run  # imports NumPy

    return run(words)
