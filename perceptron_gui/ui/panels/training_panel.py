"""The settings of a run."""

from functools import partial
from typing import Any

from perceptron_gui.experiment import Experiment
from perceptron_gui.i18n import _, ngettext
from perceptron_gui.learning.settings import MAX_PASSES, MAX_SEED, Arithmetic, Form, Order
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.bindings import watch
from perceptron_gui.ui.icons import icon
from perceptron_gui.ui.panels.settings_panel import SettingsPanel
from perceptron_gui.ui.widgets import (
    Choice,
    WholeNumber,
    action,
    button,
    check_box,
    column,
    form,
    heading,
    holder,
    row,
    tool_button,
)


class TrainingPanel(SettingsPanel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.form = self._choice(
            _("Form"),
            _("The primal form updates w; the dual form counts updates in α"),
            "form",
            [(_("Primal"), Form.PRIMAL), (_("Dual"), Form.DUAL)],
        )
        self.rate = self.number_edit(
            _("Learning rate η"),
            _("The size of each update. From a zero start it only scales w and b"),
            lambda value: self._set(_("Learning rate η"), rate=value),
        )
        self.start = [
            self.number_edit(name, "", partial(self._set_start, place))
            for place, name in enumerate((_("Starting w₁"), _("Starting w₂"), _("Starting b")))
        ]
        self.bias = check_box(
            _("Learn b"),
            _("Without b, the line passes through the origin"),
            lambda value: self._set(_("Bias"), bias=value),
        )
        self.order = self._choice(
            _("Order"),
            _("The order in which each pass visits the points"),
            "order",
            [(_("File order"), Order.FILE), (_("Shuffled each pass"), Order.SHUFFLED)],
        )
        self.seed = WholeNumber(_("Seed of the shuffle"), "", 0, MAX_SEED)
        tip = _("The run stops after this many passes over the points")
        self.max_passes = WholeNumber(_("Pass limit"), tip, 1, MAX_PASSES)
        self.arithmetic = self._choice(
            _("Arithmetic"),
            _("Exact matches a calculation on paper; float matches NumPy and scikit-learn"),
            "arithmetic",
            [(_("Exact"), Arithmetic.EXACT), (_("Float"), Arithmetic.FLOAT)],
        )
        self.seed.valueChanged.connect(lambda value: self._set(_("Seed"), seed=value))
        self.max_passes.valueChanged.connect(
            lambda value: self._set(_("Pass limit"), max_passes=value)
        )

        self._more_form = form(
            (_("Start w"), row(*self.start[:2])),
            (_("Start b"), self.start[2]),
            (_("Bias"), self.bias),
            (_("Order"), self.order),
            (_("Seed"), self.seed),
            (_("Pass limit"), self.max_passes),
            (_("Arithmetic"), self.arithmetic),
        )
        self._more = holder(self._more_form)
        self.more = action(self, _("More settings"), self._toggle_more)
        basics = form((_("Form"), self.form), (_("Rate η"), self.rate))
        self.picks = button("", _("Go back to the run in its own order"), self.clear_picks)
        parts = (basics, self.picks, tool_button(self.more), self._more, self.message)
        self.setLayout(column(heading(_("Training")), *parts))
        watch(self._suit_document, workspace.document.opened)
        self.refresh()
        self._suit_document()

    def refresh(self) -> None:
        training = self.workspace.experiment.training
        self.form.show_value(training.form)
        self.rate.show_value(training.rate)
        for field, value in zip(self.start, training.start_weights(2), strict=True):
            field.show_value(value)
        self.start[2].setEnabled(training.bias)
        self.bias.setChecked(training.bias)
        self.order.show_value(training.order)
        self.seed.show_value(training.seed)
        self._more_form.setRowVisible(self.seed, training.order == Order.SHUFFLED)
        self.max_passes.show_value(training.max_passes)
        self.arithmetic.show_value(training.arithmetic)
        count = len(training.picks)
        text = ngettext("Clear {count} hand pick", "Clear {count} hand picks", count)
        self.picks.setText(text.format(count=count))
        self.picks.setAccessibleName(self.picks.text())
        self.picks.setVisible(count > 0)
        self.message.say("")

    def clear_picks(self) -> None:
        self._set(_("Clear the hand picks"), picks=())

    def _choice(self, name: str, tip: str, field: str, options: list[tuple[str, Any]]) -> Choice:
        choice = Choice(name, tip, options)
        choice.chosen.connect(lambda value: self._set(name, **{field: value}))
        return choice

    def _set(self, name: str, **changes: Any) -> None:
        self.edit(name, Experiment.with_training, **changes)

    def _set_start(self, place: int, value: float) -> None:
        start = list(self.workspace.experiment.training.start_weights(2))
        start[place] = value
        self._set(_("Set the starting line"), start=tuple(start))

    def _suit_document(self) -> None:
        """Settings that are not the usual ones must not be hidden."""
        training = self.workspace.experiment.training
        usual = training.starts_at_zero and training.bias and training.order == Order.FILE
        self._show_more(not (usual and training.arithmetic == Arithmetic.EXACT))

    def _toggle_more(self) -> None:
        self._show_more(self._more.isHidden())

    def _show_more(self, shown: bool) -> None:
        self._more.setVisible(shown)
        self.more.setIcon(icon("opened" if shown else "closed"))
