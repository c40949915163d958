"""Choosing the scaling and the test split."""

from perceptron_gui.data.preparation import Split
from perceptron_gui.data.scaling import Scaling
from perceptron_gui.experiment import Experiment
from perceptron_gui.i18n import _
from perceptron_gui.learning.settings import MAX_SEED
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.settings.settings_panel import SettingsPanel
from perceptron_gui.ui.widgets import Choice, WholeNumber, column, form
from perceptron_gui.ui.widgets.number_edit import NumberEdit


class PreparationPanel(SettingsPanel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, Experiment.with_preparation)
        tip = _("Fitted on the training rows only")
        scalings = [(each.caption, each) for each in Scaling]
        self.scaling = self.bind("scaling", Choice(_("Scaling"), tip, scalings))
        splits = [
            (_("None"), Split.NONE),
            (_("Random"), Split.RANDOM),
            (_("Stratified random"), Split.STRATIFIED),
            (_("Tail of each class"), Split.TAIL),
        ]
        tip = _("Rows held out to test the line")
        self.split = self.bind("split", Choice(_("Test split"), tip, splits))
        tip = _("The share of rows held out, between 0 and 1")
        self.test_size = self.bind("test_size", NumberEdit(_("Test share"), tip, self.complain))
        tip = _("The same seed gives the same rows as scikit-learn's train_test_split")
        self.seed = self.bind("seed", WholeNumber(_("Seed of the split"), tip, 0, MAX_SEED))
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
        self.show_settings(preparation)
        self._form.setRowVisible(self.test_size, preparation.split != Split.NONE)
        self._form.setRowVisible(self.seed, preparation.split in (Split.RANDOM, Split.STRATIFIED))
