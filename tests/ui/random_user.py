"""Someone who tries whatever the window offers, so a new control needs no line here."""

from collections import Counter
from functools import partial
from inspect import isfunction
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QEvent, QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QComboBox,
    QDialog,
    QFileDialog,
    QGraphicsView,
    QInputDialog,
    QLineEdit,
    QMessageBox,
    QTabBar,
    QToolButton,
    QWidget,
)

from tests.ui.driver import LEFT

TEXTS = ("0", "1", "2", "3", "0.1", "0.5", "-1", "1/3", "1, 1", "1, 2, -1", "1e300", "x", "")
TABLE = "a,b,c,kind\n1,2,u,p\n2,1,v,q\n3,3,u,r\n0,1,v,p\n4,?,u,q\n5,2,v,R\n2,2,u,r\n4,4,v,q\n"


class RandomUser:
    """What has been tried least is chosen most."""

    def __init__(self, window, chance, folder, monkeypatch):
        self.window, self.chance, self.tried = window, chance, Counter()
        (folder / "table.csv").write_text(TABLE)

        def file_to_open(*asked):
            return str(chance.choice([folder / "table.csv", *folder.glob("*.perceptron")])), ""

        def file_to_save(*asked):
            return str(folder / Path(asked[2]).name), ""

        def answer(box):
            chance.choice(box.buttons()).click()
            return box.standardButton(box.clickedButton())

        monkeypatch.setattr(QFileDialog, "getOpenFileName", file_to_open)
        monkeypatch.setattr(QFileDialog, "getSaveFileName", file_to_save)
        monkeypatch.setattr(QInputDialog, "getInt", lambda *asked: (chance.randint(1, 9), True))
        monkeypatch.setattr(QMessageBox, "exec", answer)

    def act(self):
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)  # or in mid-click
        dialogs = [each for each in self.window.findChildren(QDialog) if each.isVisible()]
        offers = {}
        for widget in (dialogs[-1] if dialogs else self.window).findChildren(QWidget):
            if widget.isVisible() and widget.isEnabled():
                name = f"{type(widget).__name__} {widget.accessibleName()}"
                offers |= {f"{name}: {what}": use for what, use in self._uses(widget)}
        for command in () if dialogs else self.window.menus.commands:
            quits = command.menuRole() == QAction.MenuRole.QuitRole
            if command.isEnabled() and not quits and not command.menu():
                offers[f"menu: {command.text()}"] = command.trigger
        # The menus are always there, and a control may soon be gone.
        odds = [(0.1 if n.startswith("menu") else 1) / (1 + self.tried[n]) ** 3 for n in offers]
        (name,) = self.chance.choices([*offers], odds)
        self.tried[name] += 1
        offers[name]()

    def _uses(self, widget):
        chance = self.chance
        if isinstance(widget, QAbstractButton):
            if not (isinstance(widget, QToolButton) and widget.menu()):  # it is in a menu too
                yield widget.text(), widget.click
        elif isinstance(widget, QComboBox):
            for place in chance.sample(range(widget.count()), min(widget.count(), 8)):
                if widget.model().item(place).isEnabled():
                    yield min(place, 8), partial(self.choose, widget, place)
        elif isinstance(widget, QTabBar):
            for place in filter(widget.isTabVisible, range(widget.count())):
                yield widget.tabText(place), partial(widget.setCurrentIndex, place)
        elif isinstance(widget, QAbstractSpinBox):
            yield "", lambda: widget.setValue(chance.choice([0, 1, 2, 3, 5, 20]))
        elif isinstance(widget, QAbstractSlider):
            yield "", lambda: widget.setValue(chance.randint(widget.minimum(), widget.maximum()))
        elif isinstance(widget, QLineEdit):
            if not isinstance(widget.parent(), QAbstractSpinBox):
                yield "", partial(self._type, widget)
        elif isinstance(widget, QAbstractItemView | QGraphicsView):
            for what in ("click", "drag"):
                yield what, partial(self.point_at, widget.viewport(), what == "drag")
            if isinstance(widget, QAbstractItemView):
                yield "type", partial(self._type_in_cell, widget)
        elif isfunction(type(widget).mousePressEvent):  # one that paints itself
            yield "click", partial(self.point_at, widget, chance.random() < 0.3)

    def choose(self, choice, place):
        choice.setCurrentIndex(place)
        choice.activated.emit(place)

    def point_at(self, widget, drags):
        start, end = (
            QPoint(self.chance.randint(0, widget.width()), self.chance.randint(0, widget.height()))
            for _end in range(2)
        )
        QTest.mouseMove(widget, start)
        QTest.mousePress(widget, LEFT, pos=start)
        if drags:
            QTest.mouseMove(widget, end)
        QTest.mouseRelease(widget, LEFT, pos=end if drags else start)

    def _type(self, field):
        field.setFocus()
        field.selectAll()
        QTest.keyClick(field, Qt.Key.Key_Backspace)
        QTest.keyClicks(field, self.chance.choice(TEXTS))
        QTest.keyClick(field, Qt.Key.Key_Return)

    def _type_in_cell(self, view):
        self.point_at(view.viewport(), drags=False)
        QTest.keyClick(view, self.chance.choice([Qt.Key.Key_F2, Qt.Key.Key_Delete]))
        if editors := [each for each in view.findChildren(QLineEdit) if each.isVisible()]:
            self._type(editors[0])
