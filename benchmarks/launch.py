"""Launching, beside a script that shows Iris with pandas, scikit-learn and matplotlib."""

import os
import subprocess
import sys
import tempfile
import time

from benchmarks.measure import milliseconds, print_table

# The app's own entry point, with a Step pressed as soon as the points are on screen.
_OURS = """
import os
from perceptron_gui.ui.app import application
from perceptron_gui.ui.app import launch

def watched(app, open_window=application.open_window):
    window = open_window(app)
    canvas, seen = window.views.train.canvas, set()

    def painted(scene):
        if canvas.cloud and not seen:
            seen.add("points")
            print(flush=True)
            window.workspace.playback.step()
        if scene.snapshot and scene.snapshot.number:
            print(flush=True)
            os._exit(0)

    canvas.painted.connect(painted)
    return window

application.open_window = watched
launch.main()
"""
_PEER = """
import os
import matplotlib
matplotlib.use("QtAgg")
import matplotlib.pyplot as plt
import pandas
from sklearn.datasets import load_iris

frame = load_iris(as_frame=True).frame[:100]
plt.scatter(frame.iloc[:, 0], frame.iloc[:, 1], c=frame.target)
plt.gcf().canvas.mpl_connect("draw_event", lambda event: (print(flush=True), os._exit(0)))
plt.show()
"""
_SMALL = (
    "from perceptron_gui.cli import main; main(['train', 'iris'])",
    "import pandas, sklearn.linear_model; print(flush=True)",
)


def _line_times(script: str, **variables: str) -> list[float]:
    """Seconds from starting the script to each line that it prints."""
    start = time.perf_counter()
    command, environment = [sys.executable, "-c", script], os.environ | variables
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as process:
        return [time.perf_counter() - start for _line in process.stdout]


def run() -> None:
    with tempfile.TemporaryDirectory() as home:
        variables = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME", "NUMBA_CACHE_DIR"), home)
        first = _line_times(_OURS, **variables)
        later = min(_line_times(_OURS, **variables) for _launch in range(5))
    (peer,) = min(_line_times(_PEER) for _launch in range(5))
    print_table(
        "Launch (goal: 0.6× the script's time, and the first Step within 1 s)",
        ("Launch", "Iris on screen", "The script", "Ratio", "First Step answered"),
        [
            (name, *map(milliseconds, (shown, peer)), f"{shown / peer:.2f}×", milliseconds(stepped))
            for name, (shown, stepped) in (("First ever", first), ("Later", later))
        ],
    )
    trained, imported = (min(_line_times(script)[-1] for _ in range(5)) for script in _SMALL)
    print_table(
        "`perceptron-cli train iris` (goal: 0.6× the time of importing pandas and scikit-learn)",
        ("Ours", "The imports", "Ratio"),
        [(*map(milliseconds, (trained, imported)), f"{trained / imported:.2f}×")],
    )


if __name__ == "__main__":
    run()
