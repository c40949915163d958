"""Using the real window as a person does: buttons, keys and the mouse."""

from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolButton

LEFT = Qt.MouseButton.LeftButton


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

    def keys(self, *keys, modifier=Qt.KeyboardModifier.NoModifier):
        for key in keys:
            QTest.keyClick(self.window.focusWidget(), getattr(Qt.Key, f"Key_{key}"), modifier)
            self.settle()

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
        QTest.keyClicks(field, text)
        QTest.keyClick(field, Qt.Key.Key_Return)
        self.settle()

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
