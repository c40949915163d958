"""The pinned runs beside the current one: a row of figures for each, then what sets it apart."""

from PySide6.QtWidgets import QWidget

from perceptron_gui.errors import InputError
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
    heading,
    label,
    row,
    scrolling,
    set_text_color,
    tool_button,
)
from perceptron_gui.ui.widgets.fitted_table import HuggingTable
from perceptron_gui.ui.widgets.theme import colors
from perceptron_gui.wording.comparison import differences, ending, results


class ComparePanel(QWidget):
    def __init__(self, workspace: Workspace, canvas: Canvas) -> None:
        super().__init__()
        self._workspace, self._pins, self._canvas = workspace, workspace.pins, canvas
        tip = _("Keep this run's result on screen, to compare with others")
        self.pin = action(self, _("Pin this run"), self._pin, "C", tip)
        self.pin.setIconText(_("Pin"))
        self.table = HuggingTable(_("Results at the end of each run"))
        self._own = Card()
        self._own.top.addWidget(tool_button(self.pin, flat=False))
        self._pinned = [PinCard(workspace) for _letter in LETTERS]
        self.cards = [self._own, *self._pinned]
        area = scrolling(column(*self.cards, STRETCH, margin=2, spacing=8))
        layout = column(self.table, area)
        layout.setStretchFactor(self.table, 100)
        layout.setStretchFactor(area, 1)
        self.setLayout(layout)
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

    def _refresh(self) -> None:
        pins, current, now = self._pins.all, self._pins.current, self._workspace.experiment
        if not pins:
            return
        name, end = _("This run"), current.value
        self.table.show_grid(results({name: end, **{pin.name: pin.end for pin in pins}}))
        experiments = [now, *(pin.experiment for pin in pins)]
        own, *theirs = differences(experiments, [end, *(pin.end for pin in pins)])
        same = (
            "" if own or any(theirs) else _("The settings are the same. Change any, and compare.")
        )
        self._own.fill(
            name, colors().ink, own, ending(now, end) if end else "", current.error or same
        )
        for place, card in enumerate(self._pinned):
            card.setVisible(place < len(pins))
        for card, pin, settings in zip(self._pinned, pins, theirs, strict=False):
            card.show_pin(pin, settings, self._absence(pin))

    def _absence(self, pin: Pin) -> str:
        """Why its boundary is not on the canvas."""
        cloud, reason = self._canvas.cloud, pin.error or pin.undrawn
        if not (reason or pin.end):
            reason = _("it is still being trained.")
        elif not reason and cloud and cloud.projection.turns_with_line:
            reason = _(
                "this view turns with the current line. Choose two features above the canvas."
            )
        return reason and _("Not drawn: {reason}").format(reason=reason)


class Card(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._name, self._swatch = heading(""), heading("━━")
        self.settings, self._ending = label(wrap=True), label(muted=True, wrap=True)
        self.remark = Message()
        self.top = row(self._swatch, self._name, STRETCH, spacing=4)
        self.setLayout(column(self.top, self.settings, self._ending, self.remark, spacing=1))

    def fill(self, name: str, color: str, settings: list[str], end: str, remark: str) -> None:
        self._name.setText(name)
        set_text_color(self._swatch, color)
        for each, text in ((self.settings, "\n".join(settings)), (self._ending, end)):
            each.setText(text)
            each.setVisible(bool(text))
        self.remark.say(remark)


class PinCard(Card):
    _pin: Pin

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        back = action(self, _("Go back"), self._restore, tip=_("Go back to this run"))
        unpin = action(self, _("Unpin"), lambda: workspace.pins.unpin(self._pin))
        self.back, self.unpin = (tool_button(each, flat=False) for each in (back, unpin))
        self.top.addWidget(self.back)
        self.top.addWidget(self.unpin)

    def show_pin(self, pin: Pin, settings: list[str], remark: str) -> None:
        self._pin, end = pin, ending(pin.experiment, pin.end) if pin.end else ""
        self.fill(pin.name, colors().of_pin(pin.slot), settings, end, remark)
        # Another file's points must not be saved into this one.
        self.back.setVisible(pin.experiment.table.name == self._workspace.experiment.table.name)

    def _restore(self) -> None:
        self._workspace.document.change_to_run(_("Go back to this run"), self._pin.experiment)
        self._workspace.playback.finish()
