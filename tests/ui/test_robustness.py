import os
import random
import subprocess
import sys
from dataclasses import replace

import pytest
from PySide6.QtCore import QCoreApplication
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QMessageBox

from perceptron_gui.data.generator import Recipe, Shape
from perceptron_gui.files.lesson import Idea
from perceptron_gui.learning.combinations import applied
from perceptron_gui.learning.runs.replay import Replay
from perceptron_gui.learning.runs.run import Runner
from perceptron_gui.learning.settings import Kept
from perceptron_gui.state.picking import pick
from perceptron_gui.ui.app.unexpected_error import ErrorBox, show_unexpected_error
from perceptron_gui.wording.verdict import count_mistakes
from tests.ui.random_user import RandomUser


def random_actions(app, user):
    """Any control at all, and more often those that race with the workers."""
    workspace, playback, opener, chance = (
        app.workspace,
        app.playback,
        app.window.opener,
        user.chance,
    )

    def pick_any():
        if dataset := workspace.dataset.value:
            pick(workspace, [chance.randrange(len(dataset.train))] if len(dataset.train) else [])

    def unfold_the_settings():
        if not app.views.training.order.isVisible():
            app.views.training.more.trigger()

    weighted = {
        user.act: 55,
        unfold_the_settings: 1,
        lambda: user.point_at(app.canvas.viewport(), chance.random() < 0.3): 4,
        lambda: app.views.tabs.bar.setCurrentIndex(chance.choice([0, 0, 0, 1, 2, 3, 4])): 3,
        lambda: app.train.details.setCurrentIndex(chance.randrange(app.train.details.count())): 1,
        playback.step: 10,
        playback.back: 3,
        playback.toggle: 4,
        playback.finish: 3,
        lambda: playback.seek(chance.randrange(2000)): 4,
        pick_any: 4,
        app.document.undo: 2,
        app.document.redo: 1,
        lambda: opener.generate(Recipe(size=chance.choice([5, 2000]), noise=0.1)): 0.3,
        lambda: opener.generate(Recipe(shape=Shape.BLOBS, blobs=12, size=1600)): 0.1,
    }
    while True:
        yield chance.choices(list(weighted), list(weighted.values()))[0]


@pytest.mark.parametrize("seed", range(3))
def test_a_thousand_random_actions_leave_no_stale_line(app, seed, tmp_path, monkeypatch):
    chance = random.Random(seed)
    user = RandomUser(app.window, chance, tmp_path, monkeypatch)
    for count, action in zip(range(1, 1001), random_actions(app, user), strict=False):
        action()
        if chance.random() < 0.6:
            app.qtbot.wait(1)
        if shown := app.canvas.picture.snapshot:
            assert shown.run.problem is app.workspace.dataset.value.train
            assert shown.run.problem is app.canvas.cloud.dataset.train
            experiment = app.workspace.experiment
            assert shown.run.training == applied(experiment.training, experiment.classes)
        if count % 50 == 0:
            app.playback.pause()
            app.settle()
            outcome = app.workspace.shown.outcome
            assert (outcome is None) == bool(app.workspace.error)
            if outcome and (now := app.playback.snapshot):
                assert outcome.kept in (app.workspace.experiment.kept, Kept.LAST)
                counted = count_mistakes(outcome.mistakes, len(now.run.problem)) in app.headline
                assert counted == app.document.scene.shows(Idea.MISTAKE)
                experiment = app.workspace.experiment
                so_far = replace(experiment.training, max_updates=now.number + 1)
                fresh = Runner(experiment.dataset().train, so_far).finish()
                again = Replay(fresh).classifier(now.number)
                assert again.scores_at(fresh.problem, 0) == now.classifier.scores_at(
                    fresh.problem, 0
                )
    app.playback.finish()
    monkeypatch.setattr(QMessageBox, "exec", lambda box: QMessageBox.StandardButton.Discard)
    assert app.window.close()
    QCoreApplication.processEvents()
    assert not app.window.busy


QUIT_MID_RUN = """
import sys
from PySide6.QtCore import QTimer
from perceptron_gui.ui.app.application import Application, open_window

application = Application()
window = open_window(application)
workspace = window.workspace
window.opener.open_example("iris-overlapping")
workspace.document.change("", workspace.experiment.with_training(max_passes=10**9))
workspace.playback.finish()
timer = QTimer(interval=10)
timer.timeout.connect(lambda: workspace.playback.playhead > 10**6 and window.close())
timer.start()
sys.exit(application.exec())
"""


def test_quitting_mid_run_is_clean(tmp_path):
    home = {"XDG_CONFIG_HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}
    command = [sys.executable, "-c", QUIT_MID_RUN]
    done = subprocess.run(
        command, env=os.environ | home, capture_output=True, text=True, timeout=120
    )
    assert (done.returncode, "Traceback" in done.stderr) == (0, False)


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_exception_shows_details_and_the_app_stays_up(app, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", show_unexpected_error)
    with monkeypatch.context() as patch:
        patch.setattr(Runner, "advance", lambda model: 1 / 0)
        app.example("xor")
    (box,) = [each for each in QApplication.topLevelWidgets() if isinstance(each, ErrorBox)]
    assert box.isVisible()
    box.copy_button.click()
    assert "ZeroDivisionError" in QGuiApplication.clipboard().text()
    app.example("and")
    app.press(app.train.transport.finish)
    assert app.headline.startswith("w = (3, 2) b = −4 ")
