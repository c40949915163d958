"""The chosen points, and what theory says about them."""

from functools import partial

from perceptron_gui.data.preparation import Dataset
from perceptron_gui.experiment import Experiment
from perceptron_gui.learning.theory import Theory, analyse
from perceptron_gui.state.live import Live
from perceptron_gui.state.worker import Work


class LiveDataset(Live[Dataset]):
    def depends_on(self, experiment: Experiment) -> tuple[Experiment]:
        return (Experiment(experiment.table, experiment.selection, experiment.preparation),)

    def job(self, points: Experiment) -> Work[Dataset]:
        return lambda progress: points.dataset()


class LiveTheory(Live[Theory]):
    def depends_on(self, experiment: Experiment, dataset: Dataset | None) -> tuple[object, ...]:
        return dataset, experiment.training.bias

    def job(self, dataset: Dataset | None, bias: bool) -> Work[Theory] | None:
        ready = dataset and all(dataset.selected.counts)
        return partial(analyse, dataset.train, bias) if dataset and ready else None
