"""Using the real window as a person does: buttons, keys and the mouse."""

from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolButton

LEFT = Qt.MouseButton.LeftButton
PLAIN = Qt.KeyboardModifier.NoModifier
_NAMED = {"\t": Qt.Key.Key_Tab, "\n": Qt.Key.Key_Return}


def send(key, text="", modifier=PLAIN):
    """A key as the window system gives it: to the window, so the shortcuts see it first."""
    QTest.sendKeyEvent(QTest.KeyAction.Click, QGuiApplication.focusWindow(), key, text, modifier)


def send_text(text):
    for character in text:
        shift = Qt.KeyboardModifier.ShiftModifier if character.isupper() else PLAIN
        send(_NAMED.get(character) or Qt.Key(ord(character.upper())), character, shift)


class Driver:
    def __init__(self, window, qtbot):
        self.window, self.qtbot, self.workspace = window, qtbot, window.workspace
        self.playback, self.document = self.workspace.playback, self.workspace.document

    @property
    def views(self):
        return self.window.views

    @property
    def train(self):
        return self.views.train

    @property
    def canvas(self):
        return self.train.canvas

    @property
    def headline(self):
        return " ".join(self.train.headline.lead.text().split())

    @property
    def status(self):
        return self.train.status.text.text()

    @property
    def banner(self):
        return self.views.banner.text.text() if self.views.banner.isVisible() else ""

    def settle(self):
        def idle():
            QCoreApplication.processEvents()
            return not self.window.busy and not self.playback.running

        self.qtbot.waitUntil(idle, timeout=60_000)
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def wait_for_canvas(self):
        self.settle()
        self.qtbot.waitUntil(lambda: self.canvas.current_cloud is not None, timeout=60_000)

    def press(self, action):
        """Click the button that stands for an action."""
        buttons = [each for each in action.associatedObjects() if isinstance(each, QToolButton)]
        assert buttons[0].isVisible()
        QTest.mouseClick(buttons[0], LEFT)
        self.settle()

    def click(self, widget):
        assert widget.isVisible()
        QTest.mouseClick(widget, LEFT)
        self.settle()

    def keys(self, *keys, modifier=PLAIN):
        for key in keys:
            QTest.keyClick(self.window.windowHandle(), getattr(Qt.Key, f"Key_{key}"), modifier)
            self.settle()

    def shortcut(self, keys):
        combination = QKeySequence(keys)[0]
        send(combination.key(), modifier=combination.keyboardModifiers())
        self.settle()

    def write(self, text):
        """Type without waiting for background work between the keys."""
        send_text(text)
        self.settle()

    def paste(self, text):
        QGuiApplication.clipboard().setText(text)
        self.shortcut("Ctrl+V")

    def undo(self):
        self.keys("Z", modifier=Qt.KeyboardModifier.ControlModifier)

    def menu(self, text):
        (command,) = {each for each in self.window.menus.commands if each.text() == text}
        command.trigger()
        self.settle()

    def choose(self, choice, text):
        index = choice.findText(text)
        assert index >= 0
        choice.setCurrentIndex(index)
        choice.activated.emit(index)
        self.settle()

    def type(self, field, text):
        field.setFocus()
        field.selectAll()
        self.write(text + "\n")

    def example(self, key):
        self.window.opener.open_example(key)
        self.wait_for_canvas()

    def open(self, path):
        self.window.opener.open(path)
        self.settle()

    def pixel(self, *point):
        place = self.canvas.box.mapToScene(self.canvas.frame.to_point(point))
        return self.canvas.mapFromScene(place)

    def click_at(self, *point):
        QTest.mouseClick(self.canvas.viewport(), LEFT, pos=self.pixel(*point))
        self.settle()

    def drag(self, start, end):
        viewport, first, last = self.canvas.viewport(), self.pixel(*start), self.pixel(*end)
        QTest.mousePress(viewport, LEFT, pos=first)
        QTest.mouseMove(viewport, (first + last) / 2)
        QTest.mouseMove(viewport, last)
        QTest.mouseRelease(viewport, LEFT, pos=last)
        self.settle()

    def rows(self):
        table = self.workspace.experiment.table
        return [tuple(each.cell(row) for each in table.columns) for row in range(len(table))]
