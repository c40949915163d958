"""perceptron-cli: the same core as the window, for answer keys and scripts."""

from collections.abc import Sequence

from perceptron_gui.process import set_up_process


def main(words: Sequence[str] | None = None) -> int:
    set_up_process()
    from perceptron_gui.cli.running import run  # imports NumPy

    return run(words)
