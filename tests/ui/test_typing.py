import string
import threading

import pytest
from PySide6.QtCore import QCoreApplication, Qt
from PySide6.QtGui import QAction, QGuiApplication, QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QLineEdit,
    QPlainTextEdit,
    QToolButton,
)

from perceptron_gui.experiment import Experiment
from tests.ui.driver import LEFT, send, send_text

PRINTABLE = string.ascii_letters + string.digits + string.punctuation + " é−"
BOOK = [("3", "3", "+1"), ("4", "3", "+1"), ("1", "1", "−1")]


@pytest.fixture
def sheet(app):
    app.shortcut("Ctrl+N")
    app.shortcut("Ctrl+2")
    return app.views.table.page.table


def cursor(sheet):
    return sheet.currentIndex().row(), sheet.currentIndex().column()


def click_cell(sheet, row, column, modifier=Qt.KeyboardModifier.NoModifier):
    place = sheet.visualRect(sheet.model().index(row, column)).center()
    QTest.mouseClick(sheet.viewport(), LEFT, modifier, place)


def watch_commands(app):
    fired = []
    for command in app.window.findChildren(QAction):
        command.triggered.connect(lambda checked=False, each=command: fired.append(each.text()))
    return fired


def try_every_key(app, root):
    """In each control of `root` that takes typing. Gives their number."""
    fired, kinds = watch_commands(app), (QLineEdit, QAbstractSpinBox, QComboBox, QPlainTextEdit)
    fields = [
        field
        for kind in kinds
        for field in root.findChildren(kind)
        if field.isVisible() and field.isEnabled() and not isinstance(field.parent(), kinds)
    ]
    for field in fields:
        field.setFocus()
        field.blockSignals(True)  # or the keys would change the settings, and hide other fields
        if isinstance(field, QLineEdit):
            for character in PRINTABLE:
                field.setText("")
                send_text(character)
                assert field.text() == character
        elif isinstance(field, QComboBox):
            for character in PRINTABLE:
                send_text(character)
                field.hidePopup()
        else:
            send_text(PRINTABLE)
        assert fired == [], field.accessibleName()
    return len(fields)


def test_a_minus_starts_a_cell(app, sheet):
    click_cell(sheet, 0, 1)
    app.write("-2\t")
    assert app.rows() == [("-2", "", "")]


def test_every_printable_key_starts_a_cell(app, sheet):
    fired = watch_commands(app)
    for character in PRINTABLE:
        send_text(character)
        assert app.window.focusWidget().text() == character
        send(Qt.Key.Key_Escape)
    app.write(PRINTABLE + "\n")
    assert (fired, app.rows()) == ([], [(PRINTABLE, "", "")])


def test_every_printable_key_in_the_settings(app):
    app.choose(app.views.preparation.split, "Tail of each class")
    app.press(app.views.training.more)
    assert try_every_key(app, app.views.settings) >= 12


def test_every_printable_key_on_a_tab_that_is_built_later(app):
    app.menu("Evaluate")
    assert try_every_key(app, app.views.evaluate) >= 2


def test_every_printable_key_in_a_point_to_predict(app):
    app.keys("N")
    assert try_every_key(app, app.train.toolbar) == 2


def test_a_hidden_field_takes_no_keys_while_presenting(app):
    app.keys("F5", "N", "Right")
    assert app.playback.playhead == 1


@pytest.mark.parametrize("command", ["Note…", "Random points…", "Import options…"])
def test_every_printable_key_in_a_dialog(app, qtbot, command):
    app.paste("a,b,c\n1,2,x\n3,4,y\n")
    app.menu(command)
    (dialog,) = [each for each in app.window.findChildren(QDialog) if each.isVisible()]
    dialog.activateWindow()
    qtbot.waitUntil(lambda: QApplication.activeWindow() is dialog)
    assert try_every_key(app, dialog) >= 1
    dialog.reject()


def test_enter_in_a_field_gives_the_keys_back_and_undo_passes_an_idle_one(app):
    app.type(app.views.training.rate, "0.5")
    app.keys("Right")
    assert (app.workspace.experiment.training.rate, app.playback.playhead) == (0.5, 1)
    app.views.training.rate.setFocus()
    app.undo()
    assert app.workspace.experiment.training.rate == 1


def test_space_presses_a_button_that_was_tabbed_to(app):
    training = app.views.training
    (more,) = [each for each in training.more.associatedObjects() if isinstance(each, QToolButton)]
    for _ in range(80):
        if app.window.focusWidget() is not more:
            app.keys("Tab")
    assert not training.bias.isVisible()
    app.keys("Space")
    assert training.bias.isVisible()
    assert app.playback.playhead == 0


@pytest.mark.parametrize("ending", ["\t", "\n"])
def test_rows_are_typed_one_after_another(app, sheet, ending):
    app.write(ending.join(["3\t3\t+1", "4\t3\t1", "1\t1\t-1", ""]))
    assert (app.rows(), cursor(sheet)) == (BOOK, (3, 1))
    app.shortcut("Ctrl+1")
    app.keys("End")
    assert app.headline == "w = (1, 1) b = −3 0 mistakes in 3"


def test_the_cursor_stays_on_editable_cells_until_f6(app, sheet):
    app.write("1\t2\t1\n")
    visited = []
    for keys in ["Shift+Backtab"] * 4 + ["Left", "Home", "Return", "Return"] + ["Tab"] * 3:
        app.shortcut(keys)
        assert sheet.hasFocus()
        visited.append(cursor(sheet))
    assert visited == [(0, 3), (0, 2), *[(0, 1)] * 4, (1, 1), (1, 1), (1, 2), (1, 3), (1, 1)]
    click_cell(sheet, 0, 0)
    app.write("7")
    app.keys("Right")
    app.write("8")
    app.keys("F6")
    assert app.rows() == [("7", "8", "1")]
    assert not sheet.hasFocus()


def test_no_key_is_lost_when_the_dataset_arrives_in_mid_word(app, sheet, monkeypatch):
    gate, prepare = threading.Event(), Experiment.dataset
    monkeypatch.setattr(Experiment, "dataset", lambda self: gate.wait() and prepare(self))
    send_text("1\t2\t1\n-3\t-4")
    gate.set()
    app.settle()
    app.write(".5\t-1\n")
    assert app.rows() == [("1", "2", "1"), ("-3", "-4.5", "−1")]


def test_an_input_method_starts_a_cell(app, sheet):
    app.write("1\t2\t")
    assert sheet.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
    committed = QInputMethodEvent()
    committed.setCommitString("猫")
    for event in (QInputMethodEvent("m", []), QInputMethodEvent("mao", []), committed):
        QCoreApplication.sendEvent(QGuiApplication.focusObject(), event)
    app.write("\n")
    assert (app.rows(), cursor(sheet)) == ([("1", "2", "猫")], (1, 1))


def test_saving_takes_the_open_cell_and_typing_goes_on(app, sheet, answers, tmp_path):
    answers.files.append(tmp_path / "a.perceptron")
    app.write("1")
    app.shortcut("Ctrl+S")
    assert app.rows() == [("1", "", "")]
    app.write("\t-2\t")
    assert app.rows() == [("1", "-2", "")]


def test_a_change_of_mode_takes_the_open_cell(app, sheet):
    app.write("-1")
    app.keys("F5")
    assert app.rows() == [("-1", "", "")]


def test_a_row_says_why_it_is_not_used(app, sheet):
    app.write("x\t")
    assert "holds text" in sheet.model().text(0, 0)
    app.undo()
    app.keys("Home")
    app.write("1\t1\tdog\n2\t2\tcat\n3\t3\tbird\n4\t4\n")
    assert [sheet.model().text(row, 0) for row in range(4)] == [
        "+1",
        "−1",
        "Class not chosen",
        "Skipped. Row 4: column “y” is empty.",
    ]


def test_mending_skipped_rows_keeps_them_under_the_cursor(app):
    app.paste("a,b,c\n1,1,x\n?,2,x\n3,3,y\n?,4,y\n5,5,y\n")
    app.click(app.views.data.skipped)
    app.write("-2\n-")
    app.write("4\n")
    assert [row[0] for row in app.rows()] == ["1", "-2", "3", "-4", "5"]


def test_cells_paste_at_the_cursor_as_one_step(app, sheet):
    app.write("1\t2\t-1\n")
    click_cell(sheet, 0, 2)
    app.paste("5\t0\r\n-6\t1\r\n")
    assert app.rows() == [("1", "5", "0"), ("", "-6", "1")]
    assert cursor(sheet) == (2, 2)
    app.undo()
    assert app.rows() == [("1", "2", "−1")]


def test_cells_paste_from_a_cell_that_is_open(app, sheet):
    app.keys("F2")
    app.paste("1\t2\t-1\n")
    assert app.rows() == [("1", "2", "−1")]


def test_what_the_table_copies_pastes_back(app, sheet):
    app.write("1\t-2\t=a\n3\t4\tb\n")
    rows = app.rows()
    for keys in ("Ctrl+A", "Ctrl+C", "Ctrl+V"):
        app.shortcut(keys)
    assert app.rows() == rows * 2


def test_delete_clears_the_selected_cells(app):
    app.shortcut("Ctrl+2")
    before = app.rows()
    app.shortcut("Shift+Down")
    app.keys("Delete")
    assert [row[:2] for row in app.rows()[:3]] == [("", "3.5"), ("", "3"), ("4.7", "3.2")]
    app.shortcut("Ctrl+A")
    app.keys("Delete")
    assert set(app.rows()) == {("",) * 5}
    app.undo()
    app.undo()
    assert app.rows() == before


def test_printed_points_become_rows(app, sheet):
    app.write("3\t3\t+1\n")
    app.keys("Up")
    app.paste("(4,3)+\n（1，1）−1")
    assert app.rows() == BOOK


def test_a_number_shows_a_true_minus_and_is_edited_and_copied_as_typed(app, sheet):
    app.write("-2\t1\tnon-stop\n")
    assert [sheet.model().index(0, column).data() for column in (1, 3)] == ["−2", "non-stop"]
    click_cell(sheet, 0, 1)
    app.shortcut("Ctrl+C")
    assert QGuiApplication.clipboard().text().strip() == "-2"
    app.shortcut("F2")
    assert QApplication.focusWidget().text() == "-2"


def test_typing_ahead_of_a_large_table_loses_nothing_and_is_saved(
    app, sheet, monkeypatch, tmp_path
):
    monkeypatch.setattr("perceptron_gui.state.editor._FEW_CELLS", -1)
    send_text("3\t3\t+1\n4\t3\t+1\n9\t9\t+1\n1\t1\t-1")
    sheet.go_to(2, 1)
    app.window.saver.save_to(tmp_path / "typed.perceptron")
    app.settle()
    assert len(app.rows()) == 4 and app.document.origin.path and not app.document.modified
    app.views.table.page.delete.click()
    assert len(app.rows()) == 4
    app.settle()
    assert app.rows() == BOOK


def test_clicks_on_the_canvas_count_before_the_last_is_drawn(app):
    app.example("and")
    app.press(app.train.toolbar.edit)
    for point in ((0.2, 0.5), (0.5, 0.5), (0.8, 0.5)):
        QTest.mouseClick(app.canvas.viewport(), LEFT, pos=app.pixel(*point))
    app.settle()
    assert [float(row[0]) for row in app.rows()[4:]] == pytest.approx([0.2, 0.5, 0.8], abs=0.02)
