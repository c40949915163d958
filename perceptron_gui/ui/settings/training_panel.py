"""The settings of a run."""

from functools import partial

from perceptron_gui.experiment import Experiment
from perceptron_gui.i18n import _, ngettext
from perceptron_gui.learning.settings import MAX_PASSES, MAX_SEED, Arithmetic, Form, Order
from perceptron_gui.notation import Number
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.bindings import watch
from perceptron_gui.ui.settings.settings_panel import SettingsPanel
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
from perceptron_gui.ui.widgets.icons import icon
from perceptron_gui.ui.widgets.number_edit import NumberEdit


class TrainingPanel(SettingsPanel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, Experiment.with_training)
        tip = _("The primal form updates w; the dual form counts updates in α")
        forms = [(_("Primal"), Form.PRIMAL), (_("Dual"), Form.DUAL)]
        self.form = self.bind("form", Choice(_("Form"), tip, forms))
        tip = _("The size of each update. From a zero start it only scales w and b")
        self.rate = self.bind("rate", NumberEdit(_("Learning rate η"), tip, self.complain))
        names = (_("Starting w₁"), _("Starting w₂"), _("Starting b"))
        self.start = [NumberEdit(name, "", self.complain) for name in names]
        for place, field in enumerate(self.start):
            field.chosen.connect(partial(self._set_start, place))
        tip = _("Without b, the line passes through the origin")
        self.bias = check_box(_("Learn b"), tip, lambda value: self.edit(_("Bias"), bias=value))
        tip = _("The order in which each pass visits the points")
        orders = [(_("File order"), Order.FILE), (_("Shuffled each pass"), Order.SHUFFLED)]
        self.order = self.bind("order", Choice(_("Order"), tip, orders))
        self.seed = self.bind("seed", WholeNumber(_("Seed of the shuffle"), "", 0, MAX_SEED))
        tip = _("The run stops after this many passes over the points")
        self.max_passes = self.bind("max_passes", WholeNumber(_("Pass limit"), tip, 1, MAX_PASSES))
        tip = _("Exact matches a calculation on paper; float matches NumPy and scikit-learn")
        kinds = [(_("Exact"), Arithmetic.EXACT), (_("Float"), Arithmetic.FLOAT)]
        self.arithmetic = self.bind("arithmetic", Choice(_("Arithmetic"), tip, kinds))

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
        self.show_settings(training)
        for field, value in zip(self.start, training.start_weights(2), strict=True):
            field.show_value(value)
        self.start[2].setEnabled(training.bias)
        self.bias.setChecked(training.bias)
        self._more_form.setRowVisible(self.seed, training.order == Order.SHUFFLED)
        count = len(training.picks)
        text = ngettext("Clear {count} hand pick", "Clear {count} hand picks", count)
        self.picks.setText(text.format(count=count))
        self.picks.setAccessibleName(self.picks.text())
        self.picks.setVisible(count > 0)

    def clear_picks(self) -> None:
        self.edit(_("Clear the hand picks"), picks=())

    def _set_start(self, place: int, value: Number) -> None:
        start = list(self.workspace.experiment.training.start_weights(2))
        start[place] = value
        self.edit(_("Set the starting line"), start=tuple(start))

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
