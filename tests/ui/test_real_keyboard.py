"""The app in a process of its own, with keys that come from an X server."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool"
)

# The real window, which also writes down what it shows.
WATCHED_APP = """
import sys
from pathlib import Path
from PySide6.QtCore import QTimer
from perceptron_gui.ui.app.application import Application, open_window

application = Application()
window = open_window(application)

def tell():
    train = window.views.train
    state = ["active" * window.isActiveWindow(), "idle" * (not window.busy)]
    shown = [window.windowTitle(), train.headline.lead.text(), train.status.text.text()]
    Path(sys.argv[1]).write_text(" ".join(" ".join(state + shown).split()), "utf-8")

timer = QTimer(interval=50, timeout=tell)
timer.start()
application.exec()
"""


@pytest.fixture
def desktop(tmp_path):
    """The environment of a new user at an X display."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        homes = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(tmp_path))
        display = f":{server.stdout.readline().strip()}"
        yield os.environ | homes | {"DISPLAY": display, "QT_QPA_PLATFORM": "xcb"}
        server.terminate()


def test_a_problem_sheet_is_typed_in_and_trained(desktop, tmp_path, qtbot):
    screen = tmp_path / "screen.txt"
    screen.touch()

    def xdotool(*arguments):
        subprocess.run(["xdotool", *arguments], env=desktop, check=True, timeout=60)

    def wait_for(text):
        def check():
            assert text in screen.read_text("utf-8")

        qtbot.waitUntil(check, timeout=60_000)

    command = [sys.executable, "-c", WATCHED_APP, screen]
    with subprocess.Popen(command, env=desktop, cwd=Path(__file__).parents[2]) as app:
        try:
            wait_for("idle")
            xdotool("search", "--sync", "--onlyvisible", "--name", "Perceptron", "windowfocus")
            wait_for("active")
            xdotool("key", "ctrl+n", "ctrl+2")
            xdotool("type", "--delay", "0", "1\t1\t+1\r2\t-2\t-1\r-1\t-1.5\t-1\r-2\t1\t1\r")
            xdotool("key", "ctrl+1")
            wait_for("4 mistakes in 4")
            xdotool("key", "End")
            # On paper: x₁ gives (1, 1), 1; x₂ gives (−1, 3), 0; and then no point is a mistake.
            wait_for("w = (−1, 3) b = 0 0 mistakes in 4 Converged after 2 updates")
        finally:
            app.kill()
