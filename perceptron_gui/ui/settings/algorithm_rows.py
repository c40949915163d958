"""The Algorithm chooser, and the settings that only some algorithms have."""

from PySide6.QtWidgets import QFormLayout

from perceptron_gui.analysis.diagnosis import safe_rate
from perceptron_gui.data.labels import classes
from perceptron_gui.experiment import Experiment
from perceptron_gui.i18n import _
from perceptron_gui.learning.combinations import unused
from perceptron_gui.learning.settings import MAX_DEGREE, Rule
from perceptron_gui.notation import Number
from perceptron_gui.ui.settings.algorithms import (
    Algorithm,
    algorithm_of,
    algorithm_options,
    why_not,
    with_algorithm,
)
from perceptron_gui.ui.settings.settings_panel import SettingsPanel
from perceptron_gui.ui.widgets import label
from perceptron_gui.ui.widgets.choices import Choice, WholeNumber, options_of
from perceptron_gui.ui.widgets.number_edit import NumberEdit
from perceptron_gui.wording.settings import multiclass_names


class AlgorithmRows:
    def __init__(self, panel: SettingsPanel, form: QFormLayout) -> None:
        self._workspace, self._form = panel.workspace, form
        self._rate_before: dict[Number, Number] = {}  # by the rate that Adaline was given
        tip = _(
            "What to learn. Averaging and voting steady a run that cannot converge, a kernel "
            "bends the boundary, and Adaline learns from every point by least squares"
        )
        self.choice = Choice(_("Algorithm"), tip)
        self.choice.chosen.connect(self._choose)
        tip = _(
            "When the true class does not score highest, it gains ηx. This says which classes "
            "lose it. One-versus-rest trains a two-class perceptron for each class instead"
        )
        options = options_of(multiclass_names())
        self.multiclass = panel.bind("multiclass", Choice(_("Multi-class rule"), tip, options))
        tip = _("γ in (γ x·z + c)ᵈ or exp(−γ‖x − z‖²). A larger one bends the boundary more")
        self.gamma = panel.bind("gamma", NumberEdit(_("Kernel γ"), tip, panel.complain))
        tip = _("d in (γ x·z + c)ᵈ")
        self.degree = panel.bind("degree", WholeNumber(_("Degree d"), tip, 1, MAX_DEGREE))
        tip = _("c in (γ x·z + c)ᵈ. With 0, only the terms of the highest degree are left")
        self.coef0 = panel.bind("coef0", NumberEdit(_("Constant c"), tip, panel.complain))
        form.addRow(label(_("Algorithm")), self.choice)
        form.addRow(label(_("Rule")), self.multiclass)
        for field in (self.gamma, self.degree, self.coef0):
            form.addRow(label(field.accessibleName()), field)

    def refresh(self) -> None:
        experiment, names = self._workspace.experiment, self._class_names
        self.choice.set_options(algorithm_options(experiment.classes))
        self.choice.show_value(algorithm_of(experiment))
        self.choice.grey_out(lambda algorithm: why_not(experiment, algorithm, names))
        idle = unused(experiment.training, experiment.classes)
        for setting in ("multiclass", "gamma", "degree", "coef0"):
            self._form.setRowVisible(getattr(self, setting), setting not in idle)

    @property
    def _class_names(self) -> tuple[str, ...]:
        """Finding them is slow only once, and the LiveDataset does that."""
        if not (self._workspace.dataset.value or self._workspace.dataset.error):
            return ()
        table, chosen = self._workspace.experiment.table, self._workspace.experiment.selection
        return classes(table.columns[chosen.label], chosen.merge_labels).names

    def _choose(self, algorithm: Algorithm) -> None:
        old = self._workspace.experiment
        if algorithm != algorithm_of(old):
            new = with_algorithm(old, algorithm, self._class_names)
            if new.training.rule != old.training.rule:
                new = new.with_training(rate=self._rate_for(new))
            self._workspace.document.change(_("Algorithm"), new)

    def _rate_for(self, new: Experiment) -> Number:
        """The perceptron's rate would make Adaline diverge. It comes back with the perceptron."""
        rate, dataset = new.training.rate, self._workspace.dataset.value
        if new.training.rule != Rule.ADALINE:
            return self._rate_before.get(rate, rate)
        if not dataset or not len(dataset.train):
            return rate
        safe = min(rate, safe_rate(dataset.train, new.training))
        self._rate_before = {safe: rate}
        return safe
