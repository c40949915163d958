"""Whether a window can open here. Qt aborts when it cannot, so this is checked first."""

import os
import sys

from perceptron_gui.i18n import _


def display_problem() -> str:
    named = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, named)):
        return _(
            "There is no display to open the window on. "
            "Without one, use the command line: perceptron-cli train iris"
        )
    return ""
