"""Step, Back, Run, Finish and Reset, with the timeline and the speed."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QSlider, QToolButton, QWidget

from perceptron_gui.i18n import _
from perceptron_gui.state.playback import QUICKENING, SPEEDS
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.bindings import watch
from perceptron_gui.ui.tabs.train.timeline import Timeline
from perceptron_gui.ui.tabs.train.unit_actions import UnitActions
from perceptron_gui.ui.widgets import action, column, described, em, label, row, tool_button
from perceptron_gui.ui.widgets.icons import icon
from perceptron_gui.ui.widgets.theme import colors

_GAP = 4
_TIMELINE_EMS = 14  # more than the speed's room, where the timeline stands in its place


class Transport(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        playback = self._playback = workspace.playback
        self.reset = action(
            self, _("Reset"), playback.reset, "Home", _("Back to the start"), icon("reset")
        )
        self.back = action(self, _("Back"), playback.back, "Left", _("One step back"), icon("back"))
        tip = _("One step on. Right-click to step by update, by visit or by pass")
        self.step = action(self, _("Step"), playback.step, "Right", tip, icon("step"))
        self.run = action(self, _("Run"), playback.toggle, "Space", _("Run or pause"))
        tip = _("Go to the end at full speed")
        self.finish = action(self, _("Finish"), playback.finish, "End", tip, icon("finish"))
        self.run.setIconVisibleInMenu(False)
        self._brief = (self.reset, self.back, self.finish)
        self.buttons = {each: self._button(each) for each in self.commands}
        self.units = UnitActions(playback, self)
        self.addActions(self.units.actions())
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)

        tip = _("Steps a second. Auto, at the far left, starts slowly and quickens")
        self.speed = described(QSlider(Qt.Orientation.Horizontal), _("Speed"), tip)
        self.speed.setRange(0, len(SPEEDS) - 1)
        self.speed.setPageStep(1)
        self.speed.setMinimumWidth(30)
        self.speed.setValue(SPEEDS.index(playback.speed))
        self.speed.valueChanged.connect(self._set_speed)
        self._speed_text = described(label(muted=True), _("Speed"), tip)
        self._speed_text.setMinimumWidth(
            self.fontMetrics().horizontalAdvance(_speed_text(SPEEDS[-1]))
        )
        self._speed_text.setText(_speed_text(playback.speed))

        self.timeline = Timeline(workspace)
        controls = row(*self.buttons.values(), self.speed, self._speed_text, spacing=_GAP)
        controls.insertSpacing(len(self.buttons), _GAP)
        if workspace.preferences.presenting:  # one row, which leaves the canvas more height
            for each in (self.speed, self._speed_text):
                each.hide()
            layout: QBoxLayout = row(controls, self.timeline)
            layout.setStretch(1, 1)
        else:
            layout = column(self.timeline, controls, spacing=_GAP)
        layout.setSizeConstraint(layout.SizeConstraint.SetNoConstraint)
        self.setLayout(layout)
        watch(self._refresh, playback.moved, playback.state_changed, workspace.dataset.changed)
        watch(self._refresh, workspace.practice.changed)
        self._shown_running: bool | None = None
        self._refresh()

    @property
    def commands(self) -> list[QAction]:
        return [self.reset, self.back, self.step, self.run, self.finish]

    def change_speed(self, steps: int) -> None:
        """To the next fixed speed above or below the pace of the moment."""
        pace = self._playback.pace
        place = bisect_right(SPEEDS, pace) - 1 if steps > 0 else bisect_left(SPEEDS, pace)
        self.speed.setValue(max(place + steps, 1))

    def minimumSizeHint(self) -> QSize:
        return QSize(self._width(self._brief), super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        """On a small screen the buttons close up, and then the outer ones give up their words."""
        beside = _TIMELINE_EMS * em(self) * self._workspace.preferences.presenting
        bare, style = (
            self._brief if self.width() < self._width() + beside else (),
            Qt.ToolButtonStyle,
        )
        for command, button in self.buttons.items():
            button.setToolButtonStyle(
                style.ToolButtonIconOnly if command in bare else style.ToolButtonTextBesideIcon
            )
            least = self._button_width(command, bare)
            even = least if command in bare else max(least, self._button_width(self.run, bare))
            button.setMinimumWidth(least)
            button.setMaximumWidth(even + round(em(self) / 2))

    def _button_width(self, command: QAction, bare: Sequence[QAction]) -> int:
        text = "" if command in bare else _("Pause") if command is self.run else command.text()
        return self.fontMetrics().horizontalAdvance(text) + round(em(self) * 1.25) + 14

    def _width(self, bare: Sequence[QAction] = ()) -> int:
        buttons = sum(self._button_width(each, bare) + _GAP for each in self.commands)
        return buttons + self.speed.minimumWidth() + self._speed_text.minimumWidth() + 2 * _GAP

    def _button(self, command: QAction) -> QToolButton:
        result, scheme = tool_button(command, flat=False), colors()
        side = round(em(self) * 1.25)
        result.setIconSize(result.iconSize().scaled(side, side, Qt.AspectRatioMode.KeepAspectRatio))
        result.setFixedHeight(2 * side)
        result.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        if self._workspace.preferences.presenting:
            result.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonIconOnly)
            result.setFixedSize(2 * side, 2 * side)
        if command is self.run:
            result.setStyleSheet(
                f"QToolButton {{ background: {scheme.accent}; color: {scheme.on_accent};"
                f" border: 2px solid {scheme.accent}; border-radius: 3px; padding-left: 3px }}"
                f"QToolButton:focus {{ border-color: {scheme.ink} }}"
                f"QToolButton:disabled {{ background: {scheme.border}; color: {scheme.muted};"
                " border: none }"
            )
        return result

    def _set_speed(self, place: int) -> None:
        self._playback.set_speed(SPEEDS[place])
        self._workspace.preferences.set_speed(SPEEDS[place])
        self._speed_text.setText(_speed_text(SPEEDS[place]))

    def _refresh(self) -> None:
        workspace, playback = self._workspace, self._playback
        error = workspace.error or workspace.practice.active
        for command in (self.step, self.run, self.finish):
            command.setEnabled(not error and not playback.at_end)
        for command in (self.back, self.reset):
            command.setEnabled(not error and (playback.running or not playback.at_start))
        if playback.running != self._shown_running:
            self._shown_running = playback.running
            self.run.setText(_("Pause") if playback.running else _("Run"))
            self.run.setIcon(icon("pause" if playback.running else "run", colors().on_accent))


def _speed_text(speed: float) -> str:
    if speed == QUICKENING:
        return _("Auto")
    return _("{speed}/s").format(speed=f"{speed:,}" if speed <= 1000 else f"{speed // 1000}k")
