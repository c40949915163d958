"""Choosing the scaling and the test split."""

from typing import Any

from perceptron_gui.data.preparation import Split
from perceptron_gui.data.scaling import Scaling
from perceptron_gui.experiment import Experiment
from perceptron_gui.i18n import _
from perceptron_gui.learning.settings import MAX_SEED
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.panels.settings_panel import SettingsPanel
from perceptron_gui.ui.widgets import Choice, WholeNumber, column, form


class PreparationPanel(SettingsPanel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        tip = _("Fitted on the training rows only")
        self.scaling = Choice(_("Scaling"), tip, [(each.caption, each) for each in Scaling])
        splits = [
            (_("None"), Split.NONE),
            (_("Random"), Split.RANDOM),
            (_("Stratified random"), Split.STRATIFIED),
            (_("Tail of each class"), Split.TAIL),
        ]
        self.split = Choice(_("Test split"), _("Rows held out to test the line"), splits)
        self.test_size = self.number_edit(
            _("Test share"),
            _("The share of rows held out, between 0 and 1"),
            lambda value: self._set(_("Test share"), test_size=value),
        )
        tip = _("The same seed gives the same rows as scikit-learn's train_test_split")
        self.seed = WholeNumber(_("Seed of the split"), tip, 0, MAX_SEED)
        self.scaling.chosen.connect(lambda value: self._set(_("Scaling"), scaling=value))
        self.split.chosen.connect(lambda value: self._set(_("Test split"), split=value))
        self.seed.valueChanged.connect(lambda value: self._set(_("Seed"), seed=value))
        self._form = form(
            (_("Scaling"), self.scaling),
            (_("Test split"), self.split),
            (_("Test share"), self.test_size),
            (_("Seed"), self.seed),
        )
        self.setLayout(column(self._form, self.message))
        self.refresh()

    def refresh(self) -> None:
        preparation = self.workspace.experiment.preparation
        self.scaling.show_value(preparation.scaling)
        self.split.show_value(preparation.split)
        self.test_size.show_value(preparation.test_size)
        self.seed.show_value(preparation.seed)
        self._form.setRowVisible(self.test_size, preparation.split != Split.NONE)
        self._form.setRowVisible(self.seed, preparation.split in (Split.RANDOM, Split.STRATIFIED))
        self.message.say("")

    def _set(self, name: str, **changes: Any) -> None:
        self.edit(name, Experiment.with_preparation, **changes)
