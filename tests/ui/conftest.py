import gc
from collections import deque

import pytest
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QFileDialog, QMessageBox

from perceptron_gui.state.preferences import Preferences
from perceptron_gui.ui.app.main_window import MainWindow
from perceptron_gui.ui.widgets.theme import apply_theme
from tests.ui.driver import Driver


@pytest.fixture(autouse=True)
def collect_on_the_gui_thread(qapp):
    """As the app does: collecting Qt objects on a worker can crash."""
    gc.disable()
    yield
    gc.collect(1)


class Answers:
    """What the user will answer to modal dialogs, and what they were asked."""

    def __init__(self):
        self.buttons, self.files, self.asked = deque(), deque(), []


@pytest.fixture
def answers(monkeypatch):
    answers = Answers()

    def ask(box):
        answers.asked.append(box.text())
        answer = (
            answers.buttons.popleft() if answers.buttons else QMessageBox.StandardButton.Discard
        )
        for button in box.buttons():  # one with words of its own is given by those
            if button.text() == answer:
                button.click()
        return answer

    def choose_file(*arguments):
        return str(answers.files.popleft()), ""

    monkeypatch.setattr(QMessageBox, "exec", ask)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", choose_file)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", choose_file)
    return answers


@pytest.fixture
def launch(qapp, qtbot, tmp_path, answers):
    """Opens windows that share one home, as launches by one user do."""
    windows, font = [], qapp.font()
    qapp.setStyle("Fusion")

    def launch():
        settings = QSettings(str(tmp_path / "settings.ini"), QSettings.Format.IniFormat)
        window = MainWindow(Preferences(settings), tmp_path / "recovery")
        windows.append(window)
        window.resize(1366, 740)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        driver = Driver(window, qtbot)
        driver.wait_for_canvas()
        return driver

    yield launch
    answers.buttons.clear()
    for window in windows:
        window.close()
        window.deleteLater()
    apply_theme(dark=False)
    qapp.setFont(font)


@pytest.fixture
def app(launch):
    return launch()
