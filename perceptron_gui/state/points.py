"""The chosen points, and what theory says about them."""

from perceptron_gui.data.preparation import Dataset
from perceptron_gui.data.suggestion import usable_features
from perceptron_gui.errors import Progress
from perceptron_gui.experiment import Experiment
from perceptron_gui.learning.settings import Training
from perceptron_gui.learning.theory.separability import Theory, theory_for
from perceptron_gui.state.live import Live
from perceptron_gui.state.worker import Work


class LiveDataset(Live[Dataset]):
    def depends_on(self, experiment: Experiment) -> tuple[Experiment]:
        return (Experiment(experiment.table, experiment.selection, experiment.preparation),)

    def job(self, points: Experiment) -> Work[Dataset]:
        return lambda progress: points.dataset()


class LiveTheory(Live[Theory]):
    def depends_on(self, experiment: Experiment, dataset: Dataset | None) -> tuple[object, ...]:
        training = experiment.training
        start = training.start if training.fixed_bias else None
        return dataset, Training(bias=training.bias, fixed_bias=training.fixed_bias, start=start)

    def job(self, dataset: Dataset | None, training: Training) -> Work[Theory] | None:
        if dataset is None or not dataset.selected.trainable or dataset.train.classes > 2:
            return None

        def work(progress: Progress) -> Theory:
            # The verdict says how many features it leaves out. Counting them is slow only once.
            usable_features(dataset.selected.table, dataset.selected.selection)
            return theory_for(dataset.train, training, progress)

        return work
