import csv
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QInputDialog

from perceptron_gui import editing
from perceptron_gui.files.second_file import SecondFile
from perceptron_gui.ui.commands.recovery import crashed_copies
from perceptron_gui.ui.widgets.dialogs import Answer
from tests.one_scene import load


def add_point(app):
    app.document.change("", editing.with_point(app.workspace.experiment, np.array([9.0, 9.0]), 1))
    app.settle()


def test_a_saved_lesson_opens_at_the_same_update(launch, answers, tmp_path):
    app = launch()
    app.example("example-2.1")
    app.click_at(4, 3)
    app.keys("Right", "Right")
    answers.files.append(tmp_path / "第二章")
    app.menu("Save")
    other = launch()
    other.open(tmp_path / "第二章.perceptron")
    assert other.playback.snapshot.number == 3
    assert other.headline == app.headline == "w = (2, 1) b = −1 1 mistake in 3"


def test_stepping_through_an_example_does_not_nag(app, answers):
    app.example("example-2.1")
    app.choose(app.views.training.form, "Dual")
    app.keys("End")
    assert app.window.close()
    assert answers.asked == []


def test_unsaved_points_prompt_before_they_are_discarded(app, answers, tmp_path):
    add_point(app)
    answers.buttons.extend([Answer.Cancel, Answer.Cancel, Answer.Save, Answer.Save])
    assert not app.window.close()
    app.example("xor")
    assert len(app.rows()) == 151
    answers.files.extend([tmp_path / "missing" / "a.perceptron", tmp_path / "a.perceptron"])
    app.example("xor")
    assert "a.perceptron" in app.banner
    assert len(app.rows()) == 151
    app.window.close()
    app.qtbot.waitUntil(lambda: not app.window.isVisible())
    assert (tmp_path / "a.perceptron").exists()
    assert not list((tmp_path / "recovery").glob("*"))


def paste(app):
    app.window.opener.open("a,b,c\n1,2,x\n3,4,y\n")
    app.settle()


def pick_on_an_example(app):
    app.example("example-2.1")
    app.click_at(4, 3)


def type_a_start(app):
    app.document.change("", app.workspace.experiment.with_training(start=(1.0, 2.0, 3.0)))


def write_a_note(app):
    app.document.change("", replace(app.workspace.experiment, note="Watch x₃."))


def after_a_crash(app, launch, folder):
    """A crash leaves the copy, and a lock that nothing holds."""
    app.qtbot.waitUntil(lambda: any(folder.glob("*.perceptron")))
    assert not list(crashed_copies(folder)), "a running window's copy is not taken"
    (copy,) = folder.glob("*.perceptron")
    for suffix in (".perceptron", ".origin"):
        copy.with_suffix(suffix).rename(folder / f"crashed{suffix}")
    other = launch()
    other.window.recovery.restore(*next(crashed_copies(folder)))
    other.settle()
    return other


@pytest.mark.parametrize("work", [add_point, paste, pick_on_an_example, type_a_start, write_a_note])
def test_work_that_exists_nowhere_else_is_asked_about_and_survives_a_crash(
    launch, answers, tmp_path, work
):
    app = launch()
    work(app)
    made = app.workspace.experiment
    answers.buttons.extend([Answer.Cancel] * 3)
    paste(app)
    app.example("xor")
    assert not app.window.close()
    assert len(answers.asked) == 3
    assert app.workspace.experiment is made
    other = after_a_crash(app, launch, tmp_path / "recovery")
    assert other.rows() == app.rows()
    assert replace(other.workspace.experiment, table=made.table) == made
    assert other.document.modified


def test_closing_asks_when_the_file_has_gone(app, answers, tmp_path):
    app.window.saver.save_to(tmp_path / "a.perceptron")
    app.settle()
    (tmp_path / "a.perceptron").unlink()
    answers.buttons.append(Answer.Save)
    app.example("xor")
    assert len(load(tmp_path / "a.perceptron").experiment.table) == 150


@pytest.mark.parametrize("crash", [False, True])
def test_save_asks_before_replacing_what_another_window_saved(launch, answers, tmp_path, crash):
    app, path = launch(), tmp_path / "lesson.perceptron"
    app.window.saver.save_to(path)
    app.settle()
    other = launch()
    other.open(path)
    write_a_note(other)
    other.menu("Save")
    add_point(app)
    if crash:
        app = after_a_crash(app, launch, tmp_path / "recovery")
    assert answers.asked == []
    answers.buttons.extend([Answer.Cancel, Answer.Yes, Answer.No])
    app.menu("Save")
    assert load(path).experiment.note == "Watch x₃."
    app.menu("Save")
    app.menu("Save")
    assert len(answers.asked) == 2
    answers.files.append(tmp_path / "mine")
    other.menu("Save")
    assert len(load(path).experiment.table) == 151
    assert load(tmp_path / "mine.perceptron").experiment.note == "Watch x₃."


def test_recovered_work_saves_to_its_unchanged_file_without_a_question(launch, answers, tmp_path):
    app, path = launch(), tmp_path / "lesson.perceptron"
    app.window.saver.save_to(path)
    app.settle()
    add_point(app)
    after_a_crash(app, launch, tmp_path / "recovery").menu("Save")
    assert answers.asked == []
    assert len(load(path).experiment.table) == 151


@pytest.fixture
def export(app, answers, tmp_path):
    source = tmp_path / "source.csv"
    source.write_text("R&D,a_b%,y\n3,3,=1+1\n4,3,=1+1\n1,1,<=50K\n")
    app.open(source)
    app.keys("End")

    def export(command, name, *inputs):
        answers.files.extend([*inputs, tmp_path / name])
        app.menu(command)
        return tmp_path / name

    return export


def test_pictures(app, export):
    picture = Image.open(export("Picture as PNG…", "a.png")).convert("RGB")
    colours = {colour for _count, colour in picture.getcolors(10**6)}
    assert any(blue > 180 and red < 70 for red, _green, blue in colours)
    assert any(red > 200 and blue < 60 for red, _green, blue in colours)
    words = " ".join(ElementTree.parse(export("Picture as SVG…", "a.svg")).getroot().itertext())
    assert all(each in words for each in ("R&D", "a_b%", "<=50K", "=1+1"))
    app.menu("Copy the picture")
    assert QGuiApplication.clipboard().image().width() == picture.width


def test_the_animation_has_a_frame_for_each_update(export):
    with Image.open(export("Run as animated GIF…", "a.gif")) as animation:
        assert animation.n_frames == 8


def test_tables_and_the_report(app, export, tmp_path):
    assert export("Table of steps as Markdown…", "a.md").read_text("utf-8").count("x₃") == 5
    app.menu("LaTeX")
    assert "\\begin{tabular}" in QGuiApplication.clipboard().text()
    written = export("Predictions for another file…", "b.csv", tmp_path / "source.csv")
    assert [row[3] for row in csv.reader(written.read_text("utf-8").splitlines())][1:] == [
        "3",
        "4",
        "-1",
    ]
    page = export("Report as HTML…", "a.html").read_text("utf-8")
    assert "&lt;=50K" in page
    assert "data:image/png;base64" in page
    assert "Converged after 7 updates" in page


def test_an_export_asks_before_replacing_the_source(app, answers, export):
    answers.buttons.append(Answer.No)
    assert export("Table of steps as CSV…", "source.csv").read_text().startswith("R&D")
    assert "source data" in answers.asked[0]


def test_an_export_asks_before_replacing_the_test_file(app, answers, export, tmp_path):
    rows = (tmp_path / "source.csv").read_text()
    (tmp_path / "test.csv").write_text(rows)
    app.window.opener.open_test_file(SecondFile(tmp_path / "test.csv"))
    app.settle()
    app.wait_for_canvas()
    answers.buttons.append(Answer.No)
    assert export("Table of steps as CSV…", "test.csv").read_text() == rows
    assert "source data" in answers.asked[0]


def test_reopening_the_file_and_answering_save_keeps_the_new_work(app, answers, tmp_path):
    app.window.saver.save_to(tmp_path / "a.perceptron")
    app.settle()
    add_point(app)
    answers.buttons.append(Answer.Save)
    app.open(tmp_path / "a.perceptron")
    assert len(app.rows()) == len(load(tmp_path / "a.perceptron").experiment.table) == 151


def test_saving_takes_what_is_still_being_typed(app, answers, tmp_path):
    rate = app.views.training.rate
    rate.setFocus()
    rate.selectAll()
    QTest.keyClicks(rate, "0.25")
    answers.files.append(tmp_path / "a.perceptron")
    app.menu("Save")
    assert load(tmp_path / "a.perceptron").experiment.training.rate == 0.25


def test_a_note_survives_a_change_of_theme_while_it_is_written(app):
    app.menu("Note…")
    dialog = app.window.findChild(QInputDialog)
    dialog.setTextValue("Watch x₃.")
    app.workspace.preferences.set_look("theme", "dark")
    app.settle()
    dialog.accept()
    assert app.workspace.experiment.note == "Watch x₃."
