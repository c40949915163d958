"""scikit-learn's line for the points on the canvas."""

from functools import partial

from perceptron_gui.analysis.sklearn_fit import SklearnFit, SklearnSettings, fit_sklearn
from perceptron_gui.data.preparation import Dataset
from perceptron_gui.experiment import Experiment
from perceptron_gui.i18n import _
from perceptron_gui.learning.classifiers.line import Line
from perceptron_gui.learning.settings import Training
from perceptron_gui.state.live import Live
from perceptron_gui.state.worker import Work
from perceptron_gui.wording.sklearn_fit import sklearn_ending


class SklearnLine(Live[SklearnFit]):
    """`line` is in the canvas's units, and None unless it is enabled and current."""

    enabled = False
    settings = SklearnSettings()

    @property
    def line(self) -> Line | None:
        return self.value.line if self.value else None

    @property
    def sentence(self) -> str:
        if (dataset := self.inputs[0]) and dataset.train.classes > 2:
            return _("scikit-learn has a line for each class, so none is drawn. See Evaluate.")
        if self.worker.busy:
            return _("scikit-learn is fitting its line…")
        return sklearn_ending(self.value) if self.value else self.error

    def set_enabled(self, enabled: bool) -> None:
        self.enabled = enabled
        self.follow()

    def set_settings(self, settings: SklearnSettings) -> None:
        self.settings = settings
        self.follow()

    def depends_on(self, experiment: Experiment, dataset: Dataset | None) -> tuple[object, ...]:
        shared = Training(rate=experiment.training.rate, bias=experiment.training.bias)
        return (dataset, shared, self.settings) if self.enabled else (None, None, self.settings)

    def job(
        self, dataset: Dataset | None, training: Training, settings: SklearnSettings
    ) -> Work[SklearnFit] | None:
        if not dataset or dataset.train.classes > 2:
            return None
        return partial(fit_sklearn, dataset.train, training, settings)
