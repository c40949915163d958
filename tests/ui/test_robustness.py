import os
import random
import subprocess
import sys
from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from PySide6.QtCore import QCoreApplication
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication

from perceptron_gui import editing
from perceptron_gui.data.generator import Recipe, Shape
from perceptron_gui.data.preparation import Split
from perceptron_gui.data.scaling import Scaling
from perceptron_gui.files.examples import examples, lessons
from perceptron_gui.files.lesson import Idea
from perceptron_gui.learning.combinations import applied
from perceptron_gui.learning.runs.replay import Replay
from perceptron_gui.learning.runs.run import Runner
from perceptron_gui.learning.settings import Arithmetic, Form, Kept, Order
from perceptron_gui.state.picking import pick
from perceptron_gui.state.playback import SPEEDS
from perceptron_gui.ui.app.unexpected_error import ErrorBox, show_unexpected_error


def arrangements(bar):
    return [bar.add, bar.earlier, bar.later, bar.delete]


def random_actions(app, chance):
    workspace, playback, opener = app.workspace, app.playback, app.window.opener

    def change(method, **options):
        name = chance.choice(list(options))
        changed = getattr(workspace.experiment, method)(**{name: chance.choice(options[name])})
        app.document.change("", changed)

    def pick_any():
        if dataset := workspace.dataset.value:
            pick(workspace, [chance.randrange(len(dataset.train))] if len(dataset.train) else [])

    def add_point():
        point = np.array([chance.randint(0, 7), chance.randint(0, 5)], float)
        if workspace.experiment.feature_count == 2:
            y = chance.choice(workspace.notation.ys)
            app.document.change("", editing.with_point(workspace.experiment, point, y))

    def choose(choice):
        place = chance.randrange(choice.count())
        if choice.model().item(place).isEnabled():
            choice.setCurrentIndex(place)
            choice.activated.emit(place)

    def click_a_count():
        app.train.details.setCurrentWidget(app.train.accuracy)
        matrix = app.train.accuracy.matrix
        matrix.clicked.emit(matrix.model().index(chance.randrange(3), chance.randrange(4)))

    def practise():
        practice = workspace.practice
        texts = [chance.choice(["1", "2", "1, 1", "x"]) for _field in range(2)]
        if practice.quiz and practice.chosen:
            texts = texts[: len(practice.quiz.fields())]
        chance.choice([practice.reveal, partial(practice.answer, texts), practice.stop])()

    def use_many_runs():
        app.views.tabs.show_page(app.views.runs)
        tab = app.views.runs.page
        choose(chance.choice([tab.controls.over, tab.controls.sweep]))
        tab.controls.runs.setValue(chance.choice([1, 3]))
        chance.choice([tab.controls.run_button, tab.open_button]).click()

    weighted = {
        workspace.practice.start: 0.3,
        lambda: app.views.problems.open_next(): 0.2,
        practise: 4,
        lambda: app.train.compare.pin.trigger(): 0.2,
        lambda: workspace.pins.all and workspace.pins.unpin(chance.choice(workspace.pins.all)): 1.5,
        use_many_runs: 1,
        playback.step: 12,
        playback.back: 4,
        playback.toggle: 5,
        playback.finish: 3,
        playback.reset: 2,
        lambda: playback.seek(chance.randrange(2000)): 5,
        lambda: playback.set_speed(chance.choice(SPEEDS)): 1,
        pick_any: 5,
        add_point: 1,
        app.document.undo: 2,
        app.document.redo: 1,
        lambda: app.views.data.swap.trigger(): 1,
        lambda: chance.choice(app.train.overlays.all).trigger(): 1,
        lambda: app.train.diagrams.bar.setCurrentIndex(chance.randrange(4)): 2,
        lambda: app.train.effect.scale.isVisible() and app.train.effect.scale.click(): 0.3,
        lambda: app.train.details.setCurrentIndex(chance.randrange(5)): 2,
        lambda: choose(app.views.training.algorithm.choice): 2,
        lambda: choose(app.views.training.algorithm.multiclass): 0.5,
        lambda: choose(app.train.headline.line): 1.5,
        lambda: app.views.data.classes.share.use_all.click(): 0.5,
        lambda: app.train.status.slower.isVisible() and app.train.status.slower.click(): 1,
        click_a_count: 0.5,
        lambda: opener.open_example(chance.choice(list(lessons()))): 0.3,
        lambda: chance.choice([app.views.lesson.previous, app.views.lesson.next]).trigger(): 2,
        lambda: chance.choice(arrangements(app.views.lesson)).trigger(): 0.5,
        lambda: chance.choice(app.views.arrangement.switches).trigger(): 0.3,
        lambda: app.views.note.restore.click(): 0.3,
        lambda: app.views.tabs.bar.setCurrentIndex(chance.choice([0, 0, 0, 0, 1, 2, 3])): 1,
        lambda: opener.open_example(chance.choice(examples()).key): 1,
        lambda: opener.generate(Recipe(size=chance.choice([5, 2000]), noise=0.1)): 0.3,
        lambda: opener.generate(Recipe(shape=Shape.BLOBS, blobs=12, size=1600)): 0.1,
        opener.open_blank: 0.1,
        lambda: workspace.preferences.set_look("theme", chance.choice(["light", "dark"])): 0.1,
        partial(change, "with_preparation", scaling=list(Scaling), split=list(Split)): 1,
        partial(
            change,
            "with_training",
            rate=[1, 0.1],
            bias=[True, False],
            start=[None, None, (1, 1, 0)],
            order=list(Order),
            form=list(Form),
            arithmetic=list(Arithmetic),
            max_passes=[3, 50, 1000],
            gamma=[1, 0.1],
            degree=[1, 2, 3],
        ): 3,
    }
    while True:
        yield chance.choices(list(weighted), list(weighted.values()))[0]


@pytest.mark.parametrize("seed", range(3))
def test_a_thousand_random_actions_leave_no_stale_line(app, seed):
    chance = random.Random(seed)
    for count, action in zip(range(1, 1001), random_actions(app, chance), strict=False):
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
                counted = f" {outcome.mistakes:,} mistake" in app.headline
                assert counted == app.document.scene.shows(Idea.MISTAKE)
                experiment = app.workspace.experiment
                so_far = replace(experiment.training, max_updates=now.number + 1)
                fresh = Runner(experiment.dataset().train, so_far).finish()
                again = Replay(fresh).classifier(now.number)
                assert again.scores_at(fresh.problem, 0) == now.classifier.scores_at(
                    fresh.problem, 0
                )
    app.playback.finish()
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
