"""Choosing the scaling and the test split."""

from PySide6.QtCore import Signal

from perceptron_gui.data.preparation import Split
from perceptron_gui.data.scaling import Scaling
from perceptron_gui.experiment import Experiment
from perceptron_gui.i18n import _, paragraph
from perceptron_gui.learning.settings import MAX_SEED
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.bindings import watch
from perceptron_gui.ui.settings.settings_panel import SettingsPanel
from perceptron_gui.ui.widgets import column, form, label
from perceptron_gui.ui.widgets.choices import Choice, WholeNumber
from perceptron_gui.ui.widgets.number_edit import NumberEdit
from perceptron_gui.wording.features import notes_on_test_file


class PreparationPanel(SettingsPanel):
    test_file_wanted = Signal()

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
            (_("From a file…"), Split.FILE),
        ]
        tip = _("Rows held out to test the line")
        self.split = Choice(_("Test split"), tip, splits)
        self.split.chosen.connect(self._set_split)
        self.test_file = label(muted=True, wrap=True)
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
        self.setLayout(column(self._form, self.test_file, self.message))
        watch(self._show_test_file, workspace.dataset.changed)
        self.refresh()

    def refresh(self) -> None:
        preparation = self.workspace.experiment.preparation
        self.show_settings(preparation)
        self.split.show_value(preparation.split)
        self._show_test_file()
        self._form.setRowVisible(self.test_size, preparation.split.takes_share)
        self._form.setRowVisible(self.seed, preparation.split.is_random)

    def _show_test_file(self) -> None:
        dataset = self.workspace.dataset.value
        if dataset and dataset.test_file:
            self.test_file.setText(paragraph(*notes_on_test_file(dataset.test_file)))
        self.test_file.setVisible(self.workspace.experiment.preparation.split == Split.FILE)

    def _set_split(self, split: Split) -> None:
        if split == Split.FILE:
            self.refresh()  # the old split holds until a file has been read
            self.test_file_wanted.emit()
        else:
            self.edit(_("Test split"), split=split)
