import threading

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel, QMessageBox

from perceptron_gui.files.experiment_file import SUFFIX
from perceptron_gui.ui.commands import opener
from perceptron_gui.ui.commands.import_dialog import ImportDialog
from tests.one_scene import load
from tests.ui.driver import LEFT

MESSY = "id;R&D;<b>;income\n1;3,0;3;>50K\n2;4,0;3;>50k\n3;?;2;<=50K\n4;1,0;1;<=50K\n"


@pytest.fixture
def write(tmp_path):
    def write(text, name="数据.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def test_a_messy_file_goes_straight_to_the_canvas(app, answers, write):
    answers.files.append(write(MESSY))
    app.press(app.views.open_file)
    data = app.views.data
    assert [choice.currentText() for choice in data.features] == ["R&D", "<b>"]
    assert [choice.currentText() for choice in data.classes.pair] == ["<=50K", ">50K"]
    assert data.skipped.text() == "1 row skipped…"
    assert data.merge.isVisible()
    app.keys("End")
    assert app.headline == "w = (1, 1) b = −3 0 mistakes in 3"
    app.click(data.skipped)
    model = app.views.table.page.model
    assert model.length == 1
    assert "Line 4: “?” in column “R&D”" in model.text(0, 0)
    assert app.workspace.preferences.recent_files[0].name == "数据.csv"


def test_a_merge_can_be_turned_off(app, write):
    app.open(write(MESSY))
    app.views.data.merge.click()
    app.settle()
    assert app.workspace.dataset.value.selected.counts == (1, 1)


def test_dropping_a_file_on_the_window(app, write):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(write(MESSY)))])
    rest = (Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier)
    over_canvas = app.canvas.mapTo(app.window, QPointF(200, 200))
    handle = app.window.windowHandle()
    QApplication.sendEvent(handle, QDragEnterEvent(over_canvas, *rest))
    QApplication.sendEvent(handle, QDropEvent(over_canvas, *rest))
    app.settle()
    assert app.document.name == "数据.csv"


def test_pasting_a_table(app):
    QGuiApplication.clipboard().setText("a\tb\tc\n1\t2\tx\n3\t4.5\ty\n")
    app.keys("V", modifier=Qt.KeyboardModifier.ControlModifier)
    assert app.rows() == [("1", "2", "x"), ("3", "4.5", "y")]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.csv", "", "empty"),
        ("a.csv", "a,b\np,q\nr,s\nt,u\n", "No column has numbers"),
        ("a.perceptron", "{", "not an experiment"),
    ],
)
def test_a_failed_load_leaves_the_work_untouched(app, write, name, text, cause):
    app.keys("Right", "Right")
    before = app.workspace.experiment
    app.open(write(text, name))
    assert cause in app.banner
    assert app.workspace.experiment is before
    assert app.playback.snapshot.number == 2


def test_loading_is_off_the_gui_thread_and_can_be_cancelled(app, write, monkeypatch):
    started, threads = threading.Event(), []

    def endless(source, options, progress):
        threads.append(threading.current_thread())
        started.set()
        while not threading.Event().wait(0.001):
            progress(0.5)

    monkeypatch.setattr(opener, "reading_of", endless)
    app.window.opener.open(write(MESSY))
    app.qtbot.waitUntil(started.is_set)
    cancel = app.views.work_bars[0].cancel_button
    app.qtbot.waitUntil(lambda: not cancel.visibleRegion().isEmpty())
    app.click(cancel)
    app.qtbot.waitUntil(lambda: not threads[0].is_alive())
    assert app.document.name == "Iris"


def test_an_ambiguous_file_is_asked_about(app, write):
    app.open(write("a\tb\tc\n1,200\t1\tx\n3,400\t2\ty\n"))
    dialog = app.window.findChild(ImportDialog)
    app.qtbot.waitUntil(lambda: "1,200" in dialog.message.text())
    app.choose(dialog.choices["decimal"], "Comma (1,5)")
    app.qtbot.waitUntil(lambda: dialog.table.text_model.length == 2)
    assert dialog.table.text_model.text(0, 0) == "1.2"
    dialog.accept()
    app.settle()
    assert app.workspace.dataset.value.train.x[:, 0].tolist() == [1.2, 3.4]


def test_choosing_features_and_classes_resets_the_run(app):
    data = app.views.data
    app.keys("Right")
    app.choose(data.features[0], "sepal width")
    assert app.workspace.dataset.value.axis_names == ("sepal width", "sepal length")
    assert app.playback.snapshot.number == 0
    app.choose(data.classes.pair[1], "all others")
    app.press(data.swap)
    assert [count.text() for count in data.classes.counts] == ["100", "50"]
    assert data.classes.pair[1].currentText() == "setosa"


def test_bad_settings_are_explained_beside_their_control(app):
    training = app.views.training
    app.type(training.rate, "fast")
    assert "not a number" in training.message.text()
    app.type(training.rate, "0")
    assert "learning rate" in training.message.text()
    assert training.rate.text() == "1"


def test_values_that_overflow_get_a_message(app, write):
    app.open(write("a,b,c\n1e308,1,x\n-1e308,2.5,y\n"))
    assert "overflow" in app.train.working.message.text()
    assert not app.train.transport.step.isEnabled()
    assert not app.canvas.grab().isNull()


@pytest.mark.parametrize(("answer", "rows"), [("Cancel", 6), ("Discard", 4), ("Save", 4)])
def test_new_import_options_ask_before_replacing_edited_points(
    app, answers, write, tmp_path, answer, rows
):
    app.open(write("1,2,3\n3,3,1\n4,3,1\n1,1,-1\n0,1,-1\n"))
    now, kept = app.workspace.experiment, tmp_path / f"kept{SUFFIX}"
    app.document.change("Add", now.with_data(table=now.table.with_row({0: 5, 1: 5, 2: 1})))
    answers.buttons.append(QMessageBox.StandardButton[answer])
    answers.files.append(kept)
    app.menu("Import options…")
    dialog = app.window.findChild(ImportDialog)
    app.choose(dialog.choices["header"], "Column names")
    dialog.accept()
    app.settle()
    assert answers.asked == ["Save the changes to “数据.csv”?"]
    assert len(app.rows()) == rows
    if answer == "Save":
        assert len(load(kept).experiment.table) == 6


def test_new_import_options_keep_the_settings_and_can_be_undone(app, write):
    app.open(write("1,2,3\n3,3,1\n4,3,1\n1,1,-1\n0,1,-1\n"))
    app.type(app.views.training.rate, "0.5")
    app.menu("Import options…")
    dialog = app.window.findChild(ImportDialog)
    app.choose(dialog.choices["header"], "Column names")
    dialog.accept()
    app.settle()
    assert (len(app.rows()), app.workspace.experiment.training.rate) == (4, 0.5)
    assert not app.document.modified
    app.open(write("", "empty.csv"))
    assert app.document.read_options.header is True
    app.document.undo()
    assert len(app.rows()) == 5
    assert app.document.read_options.header is None


def test_the_file_dialog_of_qt_is_all_in_chinese(app, monkeypatch):
    labels = []

    def show(parent, *arguments):
        dialog = QFileDialog(parent, options=QFileDialog.Option.DontUseNativeDialog)
        app.settle()
        labels.extend(each.text() for each in dialog.findChildren(QLabel))
        return "", ""

    monkeypatch.setattr(QFileDialog, "getOpenFileName", show)
    app.workspace.preferences.set_look("language", "zh_CN")
    app.settle()
    app.shortcut("Ctrl+O")
    assert labels and not any(map(str.isascii, labels))
