"""Starting the app."""

import argparse
import contextlib
import os
import re
import subprocess
import sys
from pathlib import Path

from perceptron_gui.i18n import _, set_language
from perceptron_gui.process import set_up_process
from perceptron_gui.ui.app.display import display_problem

_TITLE = "Perceptron Lab"
_SECONDS_TO_FAIL = 2


def main() -> int:
    set_up_process()
    parser = argparse.ArgumentParser(
        prog="perceptron-gui",
        description=_("Learn and teach the perceptron, one update at a time."),
    )
    parser.add_argument("file", nargs="?", type=Path, help=_("a data file or a saved experiment"))
    file = parser.parse_args().file
    if problem := display_problem():
        print(problem, file=sys.stderr)
        on_desktop = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
        if on_desktop and not sys.stderr.isatty():
            _show_without_qt(problem)
        return 2
    reach_fcitx()
    # Qt is imported only once it is known to be able to start.
    from perceptron_gui.ui.app.application import run

    return run(file)


def reach_fcitx() -> None:
    """PySide6 has no plugin for this input method, which also answers as IBus does."""
    chosen = {name: os.environ.get(name, "") for name in ("QT_IM_MODULE", "QT_IM_MODULES")}
    # With nothing chosen, Wayland serves any input method itself, and X11 names it here.
    if not any(chosen.values()) and not os.environ.get("WAYLAND_DISPLAY"):
        chosen["QT_IM_MODULE"] = os.environ.get("XMODIFIERS", "").removeprefix("@im=")
    for name, modules in chosen.items():
        if "fcitx" in modules:
            os.environ.update({name: re.sub("fcitx5?", "ibus", modules), "IBUS_USE_PORTAL": "1"})


def _show_without_qt(problem: str) -> None:
    """For a launch from a file manager, through the first of the desktop's tools that works."""
    set_language("en")  # xmessage cannot draw Chinese
    commands = (
        ["zenity", "--error", "--no-markup", "--title", _TITLE, "--text", problem],
        ["kdialog", "--title", _TITLE, "--error", problem],
        ["xmessage", "-center", "-title", _TITLE, display_problem().replace(". ", ".\n")],
        ["notify-send", "--urgency=critical", _TITLE, problem],
    )
    for command in commands:
        with contextlib.suppress(OSError):
            tool = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            try:
                if tool.wait(_SECONDS_TO_FAIL) == 0:
                    return
            except subprocess.TimeoutExpired:  # the message is on the screen
                return
