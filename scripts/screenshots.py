"""Retakes the pictures in the docs from the real window.

With a folder as its argument, it instead saves every tab there in both languages and themes.
"""

import itertools
import sys
import time
from dataclasses import replace
from pathlib import Path

from PIL import Image

from benchmarks.desk import open_window, settle, wait
from perceptron_gui.data.preparation import Split
from perceptron_gui.files.animation import sampled_updates, write_gif
from perceptron_gui.state.preferences import Overlay
from perceptron_gui.ui.widgets.figure import rgb

PICTURES = Path(__file__).resolve().parent.parent / "docs" / "pictures"

window = open_window()
window.resize(1366, 768)
workspace, preferences = window.workspace, window.workspace.preferences
preferences.stop_offering_tour()


def save(path: Path) -> None:
    laid_out = time.monotonic() + 0.5  # plots are built a moment after their tab
    wait(lambda: time.monotonic() > laid_out and not window.busy)
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(rgb(window.grab().toImage())).save(path, optimize=True)


def show(example: str, update: int, tab: int = 0, details: int = 0) -> None:
    settle(window, lambda: window.opener.open_example(example))
    settle(window, lambda: workspace.playback.seek(update))
    window.views.tabs.bar.setCurrentIndex(tab)
    window.views.train.details.setCurrentIndex(details)


def look(language: str, theme: str) -> None:
    preferences.set_look("language", language)
    preferences.set_look("theme", theme)
    settle(window)


def every_tab(folder: Path) -> None:
    show("iris", 1514)
    for language, theme in itertools.product(("en", "zh_CN"), ("light", "dark")):
        look(language, theme)
        settle(window, workspace.evaluator.run)
        for tab in range(window.views.tabs.bar.count()):
            window.views.tabs.bar.setCurrentIndex(tab)
            save(folder / f"{language}-{theme}-{tab + 1}.png")


def documentation() -> None:
    look("en", "light")
    show("iris-z-score", 0)
    frames = []
    for update in sampled_updates(workspace.trainer.run.updates):
        settle(window, lambda update=update: workspace.playback.seek(update))
        frames.append(rgb(window.grab().toImage()))
    write_gif(PICTURES / "stepping.gif", frames)
    show("iris", 1514)
    save(PICTURES / "train.png")
    show("example-2.2", 7, details=2)
    save(PICTURES / "dual.png")
    show("iris-overlapping", 3907, details=3)
    preferences.show_overlay(Overlay.HULLS, True)
    save(PICTURES / "theory.png")
    preferences.show_overlay(Overlay.HULLS, False)
    show("iris", 0, tab=2)
    save(PICTURES / "explore.png")
    show("iris", 0, tab=3)
    split = workspace.experiment.with_preparation(split=Split.STRATIFIED)
    workspace.document.change("", replace(split, note=""))  # it is about the run on all rows
    settle(window, workspace.evaluator.run)
    save(PICTURES / "evaluate.png")
    workspace.document.undo()
    show("iris-species", 25)
    save(PICTURES / "several.png")
    show("xor-kernel", 25, details=2)
    save(PICTURES / "kernel.png")
    show("example-2.1", 3)
    preferences.show_overlay(Overlay.ARROWS, True)
    save(PICTURES / "why.png")
    preferences.show_overlay(Overlay.ARROWS, False)
    show("iris-z-score", 0, tab=4)
    settle(window, workspace.repeater.run)
    save(PICTURES / "runs.png")
    look("zh_CN", "light")
    show("example-2.1", 7)
    save(PICTURES / "chinese.png")


if len(sys.argv) > 1:
    every_tab(Path(sys.argv[1]))
else:
    documentation()
