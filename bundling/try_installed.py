"""Trains Iris to the end with an installed copy: on the command line, then in the window."""

import json
import os
import subprocess
import sys
import sysconfig
import tempfile
from importlib.metadata import entry_points
from pathlib import Path

from PySide6.QtCore import QSettings, QTimer

from perceptron_gui.state.preferences import Preferences
from perceptron_gui.ui.app.application import Application
from perceptron_gui.ui.app.main_window import MainWindow

_PATIENCE_MILLISECONDS = 120_000


def updates_on_the_command_line() -> int:
    cli = Path(sysconfig.get_path("scripts"), "perceptron-cli")
    answer = json.loads(subprocess.check_output([cli, "train", "iris", "--json"]))
    assert answer["status"] == "converged", answer
    return int(answer["updates"])


def updates_in_the_window(folder: Path) -> int:
    application = Application()
    settings = QSettings(str(folder / "settings.ini"), QSettings.Format.IniFormat)
    window = MainWindow(Preferences(settings), folder / "recovery")
    window.show()
    playback = window.workspace.playback

    def press_finish() -> None:
        if playback.at_end:
            application.exit()
        else:
            window.views.train.transport.finish.trigger()

    ticker = QTimer(interval=200)
    ticker.timeout.connect(press_finish)
    ticker.start()
    QTimer.singleShot(_PATIENCE_MILLISECONDS, lambda: application.exit(1))
    timed_out = application.exec()
    ticker.stop()
    updates = playback.playhead
    window.close()
    assert not timed_out, "The window did not finish training."
    return updates


def main() -> None:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    (launcher,) = entry_points(group="gui_scripts", name="perceptron-gui")
    launcher.load()
    with tempfile.TemporaryDirectory() as folder:
        expected, shown = updates_on_the_command_line(), updates_in_the_window(Path(folder))
    if shown != expected:
        sys.exit(f"The window made {shown} updates and the command line {expected}.")
    print(f"Iris converges after {shown} updates on the command line and in the window.")


if __name__ == "__main__":
    main()
