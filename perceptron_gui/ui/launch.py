"""Starting the app."""

import argparse
import sys
from pathlib import Path

from perceptron_gui.i18n import _, set_language, system_language
from perceptron_gui.ui.display import display_problem


def main() -> int:
    set_language(system_language())
    parser = argparse.ArgumentParser(
        prog="perceptron-gui",
        description=_("Learn and teach the perceptron, one update at a time."),
    )
    parser.add_argument("file", nargs="?", type=Path, help=_("a data file or a saved experiment"))
    file = parser.parse_args().file
    if problem := display_problem():
        print(problem, file=sys.stderr)
        return 2
    # Qt is imported only once it is known to be able to start.
    from perceptron_gui.ui.application import run

    return run(file)
