import threading
from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from perceptron_gui.data.generator import Recipe
from perceptron_gui.learning.runs.run import Runner
from perceptron_gui.learning.settings import Kept
from perceptron_gui.state.playback import SPEEDS
from perceptron_gui.ui.canvas.boundaries import explanation
from tests.ui.driver import LEFT


def test_the_iris_run_through_the_buttons(app):
    transport = app.train.transport
    assert app.headline == "w = (0, 0) b = 0 100 mistakes in 100"
    app.press(transport.step)
    assert app.headline == "w = (−5.1, −3.5) b = −1 50 mistakes in 100"
    app.press(transport.finish)
    assert app.headline == "w = (79, −100.7) b = −124 0 mistakes in 100"
    assert app.status.startswith("Converged after 1,518 updates in 700 passes")
    assert not transport.step.isEnabled()
    app.press(transport.back)
    assert app.playback.snapshot.number == 1517
    app.press(transport.reset)
    app.press(transport.step)
    assert app.headline == "w = (−5.1, −3.5) b = −1 50 mistakes in 100"


def test_the_keys_work_even_after_using_another_control(app):
    app.example("example-2.1")
    app.type(app.views.training.rate, "0.1")
    app.keys("Right", "Right", "Right", "Left")
    assert app.headline.startswith("w = (0.2, 0.2) b = 0 ")
    app.views.data.features[0].setFocus()
    app.keys("End")
    assert app.playback.snapshot.number == 7
    app.train.transport.speed.setValue(SPEEDS.index(60))
    app.shortcut("Ctrl+1")
    choice = app.views.data.features[0]
    app.click(choice)
    choice.hidePopup()
    app.keys("Home", "Space")
    assert app.playback.snapshot.number == 7


def test_a_control_reached_with_tab_keeps_space(app):
    app.press(app.views.training.more)
    app.views.preparation.split.setFocus()
    app.keys("Tab", "Space")
    assert not app.views.training.start.isVisible()
    assert app.playback.snapshot.number == 0


def test_undo_works_from_inside_a_spin_box(app):
    app.press(app.views.training.more)
    limit = app.views.training.max_passes
    limit.setFocus()
    app.keys("Up")
    assert app.workspace.experiment.training.max_passes == 1001
    app.undo()
    assert limit.value() == 1000


@pytest.mark.parametrize(("speed", "skips"), [(60, False), (10_000, True)])
def test_frames_against_updates(app, speed, skips):
    app.example("iris" if skips else "and")
    painted = []
    app.canvas.painted.connect(lambda scene: painted.append(scene.snapshot.number))
    app.train.transport.speed.setValue(SPEEDS.index(speed))
    app.press(app.train.transport.run)
    app.qtbot.waitUntil(lambda: painted[-1] == app.playback.snapshot.number)
    if skips:
        assert len(set(painted)) < painted[-1] == app.playback.snapshot.run.updates == 1518
    else:
        assert set(painted) >= set(range(1, 19))


def test_steps_that_arrive_together_each_get_a_frame(app):
    painted = []
    app.canvas.painted.connect(lambda scene: painted.append(scene.snapshot.number))
    for _ in range(10):
        app.playback.step()
    app.qtbot.waitUntil(lambda: set(painted) >= set(range(1, 11)))


def test_the_model_runs_off_the_gui_thread(app, monkeypatch):
    threads, advance = [], Runner.advance
    monkeypatch.setattr(
        Runner,
        "advance",
        lambda model: threads.append(threading.current_thread()) or advance(model),
    )
    app.example("xor")
    assert threads
    assert threading.main_thread() not in threads


def test_a_step_asked_for_before_the_run_is_ready_is_kept(app):
    app.window.opener.open_example("example-2.1")
    app.playback.step()
    app.playback.step()
    app.settle()
    assert app.headline.startswith("w = (2, 2) b = 0 ")


def test_the_timeline_and_the_table_go_to_an_update(app):
    timeline, updates = app.train.transport.timeline, app.train.updates
    QTest.mouseClick(timeline, LEFT, pos=QPoint(timeline.width() // 2, 30))
    assert abs(app.playback.snapshot.number - 759) <= 2
    wanted = updates.model.text(3, 0)
    cell = updates.table.visualRect(updates.model.index(3, 1))
    QTest.mouseClick(updates.table.viewport(), LEFT, pos=cell.center())
    assert str(app.playback.snapshot.number) == wanted
    assert updates.model.lit(3)


def test_the_pass_limit_says_why_and_continues(app):
    app.press(app.views.training.more)
    app.type(app.views.training.max_passes, "100")
    app.keys("End")
    assert app.status == "Stopped at the limit of 100 passes: separable, needs more passes."
    app.click(app.train.status.more)
    assert app.headline.startswith("w = (79, −100.7) b = −124 ")


def test_an_unconverged_run_leads_with_the_best_line(app):
    app.example("iris-overlapping")
    app.keys("End")
    assert "not separable in 2 of 4 features" in app.status
    assert app.headline == "w = (−3.3, 59.7) b = −86 5 mistakes in 100"
    assert "21 mistakes" in app.train.headline.aside.text()
    app.click(app.train.headline.jump)
    assert app.playback.snapshot.number == 1132


def test_the_words_beside_the_result_follow_on_from_it(app):
    headline = app.train.headline
    app.example("example-2.1")
    app.keys("Right")
    assert headline.aside.text() == "so far: this one"
    app.keys("Right", "Right", "Right")
    assert headline.aside.text() == "so far: 1 mistake in 3 (update 1)"
    app.choose(headline.line, "Last")
    assert headline.aside.text() == "update 4"
    app.choose(headline.line, "Best")
    app.keys("End")
    assert headline.aside.text() == "update 7"


def test_the_view_follows_the_line_and_returns_to_the_points(app):
    tight = app.canvas.frame
    for _ in range(12):
        app.keys("Right")
        assert app.canvas.frame.boundary(app.playback.snapshot.line).ends()
    app.keys("End")
    assert app.canvas.frame.x_range == tight.x_range


def test_everything_means_the_best_line_when_it_leads(app):
    app.example("iris-overlapping")
    app.train.details.setCurrentWidget(app.train.accuracy)
    app.keys("End", "N")
    app.click_at(4.5, 1.5)
    assert "versicolor" in app.train.readings.prediction.text()
    assert app.canvas.picture.snapshot.mistakes == 5
    assert app.train.accuracy.titles[0].text() == "Training accuracy 95% (95 of 100)"
    assert app.train.accuracy.whose.text().startswith("Best line.")
    app.workspace.document.edit("Line", replace, line=Kept.LAST)
    assert "virginica" in app.train.readings.prediction.text()
    assert app.headline == "w = (11.6, 96.5) b = −183 21 mistakes in 100"


def test_a_missing_line_is_explained(app):
    app.menu("Keep the line in view")
    app.keys("Right")
    assert "outside the view" in explanation(
        app.canvas.picture, app.canvas.cloud.projection, app.canvas.frame
    )
    app.keys("L")
    assert explanation(app.canvas.picture, app.canvas.cloud.projection, app.canvas.frame) == ""
    app.example("example-2.1")
    app.playback.seek(4)
    assert "every point is classed −1" in explanation(
        app.canvas.picture, app.canvas.cloud.projection, app.canvas.frame
    )


def test_a_long_run_pauses_and_scrubs(app):
    app.window.opener.generate(Recipe(size=50_000, noise=0.2))
    app.wait_for_canvas()
    app.document.change("", app.workspace.experiment.with_training(max_passes=10**9))
    app.playback.finish()
    app.qtbot.waitUntil(lambda: app.playback.playhead > 3_000_000, timeout=60_000)
    QTest.keyClick(app.canvas, Qt.Key.Key_Space)
    assert not app.playback.running
    reached, line = app.playback.snapshot.number, app.playback.snapshot.line
    app.keys("Home")
    app.playback.seek(reached)
    assert app.playback.snapshot.line == line
    assert app.canvas.grab() and app.canvas.cloud.density is not None
