import csv

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from perceptron_gui.cli import main
from tests.ui.driver import LEFT


@pytest.fixture
def tab(app):
    app.menu("Many runs")
    return app.views.runs.page


def repeat(app, over, runs):
    controls = app.views.runs.page.controls
    app.choose(controls.over, over)
    app.type(controls.runs, str(runs))
    app.click(controls.run_button)
    return app.workspace.repeater.value and app.workspace.repeater.value.runs


def click_at(app, plot, place):
    pixel = plot.mapFromScene(plot.plotItem.vb.mapViewToScene(QPointF(*place)))
    QTest.mouseClick(plot.viewport(), LEFT, pos=pixel)
    app.settle()


def stepped_to_the_end(app):
    assert app.train.isVisible() and app.playback.playhead == 0
    app.press(app.train.transport.finish)
    return app.playback.snapshot


def test_the_marked_bar_is_no_taller_than_its_runs(app, tab):
    app.example("iris-z-score")
    app.menu("Many runs")
    updates = repeat(app, "Random orders", 20).results["updates"]
    tab.number.setValue(int(updates.argmax()) + 1)
    plot = tab.histograms[0].page
    assert plot._marked.opts["height"] == [plot.bars[-1].runs]


def test_the_last_bar_opens_the_slowest_run_and_undo_brings_the_work_back(app, tab):
    before, runs = app.workspace.experiment, repeat(app, "Random problems", 200)
    bar = tab.histograms[0].page.bars[-1]
    click_at(app, tab.histograms[0].page, ((bar.left + bar.right) / 2, 1))
    assert stepped_to_the_end(app).number == runs.results["updates"].max()
    app.undo()
    app.menu("Many runs")
    assert app.workspace.experiment == before
    assert app.workspace.repeater.value.runs is runs and tab.status.text().startswith("Click")


def test_a_line_of_the_fan_opens_its_run_and_random_orders_keep_the_split(app, tab):
    app.choose(app.views.preparation.split, "Random")
    preparation, runs = app.workspace.experiment.preparation, repeat(app, "Random orders", 4)
    click_at(app, tab.fan.page, tab.fan.page.segments[2].T @ (0.05, 0.95))
    line = np.append(*stepped_to_the_end(app).classifier.floats())
    assert line == pytest.approx(runs.results["line"][2])
    assert tab.fan.page.segments[2] @ line[:2] + line[2] == pytest.approx([0, 0], abs=1e-9)
    assert app.workspace.experiment.preparation == preparation


def test_random_splits_hold_rows_out_and_say_when_the_settings_have_moved_on(app, tab):
    app.example("iris-overlapping")
    app.menu("Many runs")
    errors = repeat(app, "Random splits", 5).results["test_error"]
    app.type(tab.number, "4")
    app.click(tab.open_button)
    stepped_to_the_end(app)
    test = app.workspace.dataset.value.test
    assert np.mean(app.workspace.shown.outcome.classifier.predict(test) != test.y) == pytest.approx(
        errors[3]
    )
    app.document.change("", app.workspace.experiment.with_training(rate=2))
    app.menu("Many runs")
    assert "other data or settings" in tab.status.text()
    app.example("and")
    assert app.workspace.repeater.value is None


def test_a_sweep_stays_under_the_bound_and_a_dot_opens_its_problem(app, tab):
    app.choose(tab.controls.over, "Random problems")
    app.choose(tab.controls.sweep, "Points")
    app.type(tab.controls.values, "30, 5")
    results = repeat(app, "Random problems", 3).results
    assert len(results) == 6 and (results["updates"] <= results["bound"]).all()
    medians = np.median(results["bound"].reshape(2, 3), axis=1)
    assert 10 ** tab.sweeps[0].page.curves["bound"].getData()[1] == pytest.approx(medians)
    click_at(app, tab.sweeps[0].page, tab.sweeps[0].page.places[4])
    assert stepped_to_the_end(app).number == results["updates"][4]
    assert len(app.workspace.experiment.table) == 30
    assert app.workspace.theory.value.bound == pytest.approx(results["bound"][4])


@pytest.mark.parametrize(
    ("sweep", "values", "cause"),
    [
        ("Margin", "0 0.1", "above 0"),
        ("Margin", "0.1 0.9", "between 0 and 0.5"),
        ("Points", "1.5 2", "whole numbers"),
        ("Dimensions", "1 two", "two"),
    ],
)
def test_a_bad_sweep_is_explained_and_not_run(app, tab, sweep, values, cause):
    earlier = repeat(app, "Random problems", 2)
    app.choose(tab.controls.sweep, sweep)
    tab.controls.values.setFocus()
    tab.controls.values.selectAll()
    app.write(values)
    app.click(tab.controls.run_button)
    assert cause in tab.status.text() and app.workspace.repeater.value.runs is earlier


@pytest.mark.parametrize("example", ["xor-kernel", "iris-species", "wine"])
def test_what_is_no_line_in_the_plane_gets_histograms_only(app, tab, example):
    app.example(example)
    app.document.change("", app.workspace.experiment.with_training(max_passes=5))
    app.menu("Many runs")
    repeat(app, "Random orders", 3)
    assert not tab.fan.isVisible() and sum(bar.runs for bar in tab.histograms[0].page.bars) == 3


def test_cancel_keeps_the_runs_so_far(app, tab):
    app.choose(tab.controls.over, "Random problems")
    app.type(tab.controls.runs, "1000000")
    tab.controls.run_button.click()
    app.qtbot.waitUntil(tab.fan.isVisible, timeout=60_000)
    app.click(tab.controls.work_bar.cancel_button)
    count = len(app.workspace.repeater.value.runs)
    assert tab.status.text() == f"Stopped after {count:,} of 1,000,000 runs."


def test_the_exports_and_the_command_line_agree_from_the_seed(app, tab, answers, tmp_path):
    app.menu("Many runs as CSV…")
    assert "Press Repeat" in app.banner
    app.type(tab.controls.seed, "7")
    results = repeat(app, "Random problems", 450).results
    answers.files += [tmp_path / "window.csv", tmp_path / "runs.png"]
    app.click(tab.csv_button)
    app.click(tab.picture_button)
    words = ["repeat", "random", "--runs", "450", "--seed", "7", "--output", f"{tmp_path}/cli.csv"]
    assert main(words) == 0
    text = (tmp_path / "window.csv").read_bytes()
    assert text == (tmp_path / "cli.csv").read_bytes()
    rows = [*csv.DictReader(text.decode("utf-8-sig").splitlines())]
    assert [int(row["run"]) for row in rows] == [*range(1, 451)]
    assert [int(row["updates"]) for row in rows] == results["updates"].tolist()
    assert [float(row["b"]) for row in rows] == pytest.approx(results["line"][:, 2])
    assert QImage(str(tmp_path / "runs.png")).height() > 2 * tab.fan.height()


def test_a_run_says_once_that_it_has_replaced_edited_points(app, tab):
    app.menu("New blank canvas")
    app.menu("Train")
    app.click_at(1, 1)
    drawn, told = app.rows(), []
    app.workspace.notice.connect(lambda news, error: told.append(news))
    app.menu("Many runs")
    repeat(app, "Random problems", 2)
    for run in range(2):
        app.workspace.repeater.open_run(run)
        app.settle()
    assert len(told) == 1 and "replaced the points" in told[0]
    app.undo()
    app.undo()
    assert app.rows() == drawn != []


def test_a_random_problem_is_not_saved_over_other_points_unasked(app, tab, answers, tmp_path):
    mine, other = tmp_path / "mine.perceptron", tmp_path / "other.perceptron"
    answers.files += [mine, other]
    app.menu("Save")
    saved = mine.read_bytes()
    repeat(app, "Random problems", 2)
    app.click(tab.open_button)
    answers.buttons.append(QMessageBox.StandardButton.No)
    app.menu("Save")
    assert mine.read_bytes() == saved and other.exists()
    app.menu("Save")
    assert len(answers.asked) == 1


def test_each_scene_of_a_lesson_keeps_its_own_results(app, tab):
    repeater, lesson = app.workspace.repeater, app.views.lesson
    first = repeat(app, "Random orders", 3)
    lesson.add.trigger()
    app.type(app.views.training.rate, "2")
    second = repeat(app, "Random splits", 4)
    lesson.add.trigger()
    app.type(app.views.training.rate, "3")
    for place, runs in ((0, first), (1, second), (2, None), (0, first)):
        app.document.turn_to(place)
        assert (repeater.value and repeater.value.runs) is runs and not repeater.outdated
    assert tab.controls.runs.value() == 3


def test_an_examples_results_stay_current_in_another_language(app, tab):
    runs = repeat(app, "Random orders", 3)
    app.workspace.preferences.set_look("language", "zh_CN")
    app.settle()
    assert app.workspace.repeater.value.runs is runs and not app.workspace.repeater.outdated
