"""The pinned runs beside the current one."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QHeaderView, QMenu, QToolButton, QWidget

from perceptron_gui.errors import InputError
from perceptron_gui.files.comparison import comparison
from perceptron_gui.i18n import _
from perceptron_gui.state.pins import LETTERS, Pin
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.bindings import watch
from perceptron_gui.ui.canvas.canvas import Canvas
from perceptron_gui.ui.widgets import (
    STRETCH,
    Message,
    action,
    column,
    described,
    em,
    row,
    tool_button,
)
from perceptron_gui.ui.widgets.tables import GridView
from perceptron_gui.ui.widgets.theme import colors


class ComparePanel(QWidget):
    def __init__(self, workspace: Workspace, canvas: Canvas) -> None:
        super().__init__()
        self._workspace, self._pins, self._canvas = workspace, workspace.pins, canvas
        tip = _("Keep this run's result on screen, to compare with others")
        self.pin = action(self, _("Pin this run"), self._pin, "C", tip)
        self.pin.setIconText(_("Pin"))
        self.chips = [self._chip(slot) for slot in range(len(LETTERS))]
        self.table = _Table(_("Compare"))
        self.remarks = Message()
        top = row(tool_button(self.pin, flat=False), *self.chips, STRETCH, spacing=2)
        self.setLayout(column(top, self.table, self.remarks, spacing=4))
        watch(self._refresh, self._pins.changed, self._pins.current.changed)
        watch(self._refresh, workspace.document.changed)
        canvas.projected.connect(self._refresh)
        self._refresh()

    def _pin(self) -> None:
        try:
            if error := self._workspace.error:
                raise InputError(error)
            self._pins.pin()
        except InputError as refusal:
            self._workspace.report(refusal)

    def _chip(self, slot: int) -> QToolButton:
        tip = _("Unpin this run, or go back to it")
        chip, swatch = described(QToolButton(), LETTERS[slot], tip), QPixmap(12, 4)
        swatch.fill(QColor(colors().of_pin(slot)))
        chip.setIcon(QIcon(swatch))
        chip.setText(LETTERS[slot])
        chip.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        chip.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        menu = QMenu(chip)
        menu.addAction(_("Unpin"), lambda: self._pins.unpin(self._in(slot)))
        back = menu.addAction(_("Go back to this run"), lambda: self._restore(self._in(slot)))
        menu.aboutToShow.connect(lambda: back.setEnabled(self._is_of_this_data(self._in(slot))))
        chip.setMenu(menu)
        return chip

    def _in(self, slot: int) -> Pin:
        return next(pin for pin in self._pins.all if pin.slot == slot)

    def _is_of_this_data(self, pin: Pin) -> bool:
        """Another file's points must not be saved into this one."""
        return pin.experiment.table.name == self._workspace.experiment.table.name

    def _restore(self, pin: Pin) -> None:
        restored = replace(pin.experiment, note=self._workspace.experiment.note)
        self._workspace.document.change(_("Go back to this run"), restored)
        self._workspace.playback.finish()

    def _refresh(self) -> None:
        pins, current = self._pins.all, self._pins.current
        for slot, chip in enumerate(self.chips):
            chip.setVisible(any(pin.slot == slot for pin in pins))
        if not pins:
            return
        columns = [(pin.name, pin.experiment, pin.end) for pin in pins]
        grid = comparison([(_("This run"), self._workspace.experiment, current.value), *columns])
        self.table.show_grid(grid)
        self.remarks.say(" ".join(filter(None, (grid.note, current.error, *self._absences()))))

    def _absences(self) -> list[str]:
        """Why boundaries are not on the canvas. Pins with the same reason share a sentence."""
        cloud, names = self._canvas.cloud, dict[str, list[str]]()
        turning = _("this view turns with the current line. Choose two features above the canvas.")
        for pin in self._pins.all:
            reason = (
                pin.error
                or pin.undrawn
                or turning * bool(cloud and cloud.projection.turns_with_line)
            )
            if not (pin.end or pin.error):
                reason = _("it is still being trained.")
            if reason:
                names.setdefault(reason, []).append(pin.name)
        message = _("{names} cannot be drawn: {reason}")
        return [message.format(names=", ".join(each), reason=why) for why, each in names.items()]


class _Table(GridView):
    """The runs share the width, and their cells wrap."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.setWordWrap(True)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setMinimumSectionSize(round(6 * em(self)))
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
