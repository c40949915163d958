"""The choice of stepping by update, by visit or by pass, for any menu."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QActionGroup

from perceptron_gui.i18n import _
from perceptron_gui.learning.runs.walker import Unit
from perceptron_gui.state.playback import Playback
from perceptron_gui.ui.bindings import watch
from perceptron_gui.ui.widgets import action


class UnitActions(QActionGroup):
    def __init__(self, playback: Playback, parent: QObject) -> None:
        super().__init__(parent)
        self._playback = playback
        choices = {
            Unit.UPDATE: (_("Step by update"), "Shift+U"),
            Unit.VISIT: (_("Step by visit"), "Shift+V"),
            Unit.PASS: (_("Step by pass"), "Shift+P"),
        }
        self.by_unit = {
            unit: self.addAction(action(self, text, partial(playback.set_unit, unit), keys))
            for unit, (text, keys) in choices.items()
        }
        for each in self.actions():
            each.setCheckable(True)
        watch(self._refresh, playback.state_changed)
        self._refresh()

    def _refresh(self) -> None:
        self.by_unit[self._playback.unit].setChecked(True)
