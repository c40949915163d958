"""Runs the evaluation on request, and forgets it when its data or settings change."""

from dataclasses import replace
from functools import partial

from perceptron_gui.analysis.evaluation import evaluate_by_rows
from perceptron_gui.analysis.scores import Evaluation, EvaluationSettings, Learner
from perceptron_gui.data.preparation import Dataset
from perceptron_gui.data.scaling import Scaling
from perceptron_gui.data.selection import select
from perceptron_gui.errors import InputError, Progress
from perceptron_gui.experiment import Experiment
from perceptron_gui.state.live import Live
from perceptron_gui.wording.scores import evaluation_notes


class Evaluator(Live[Evaluation]):
    """`value` holds the rows that are finished so far."""

    settings = EvaluationSettings()
    outdated = False  # results were dropped, and no run has started since

    @property
    def evaluation(self) -> Evaluation | None:
        """The whole table, if it is current."""
        return self.value if self.value and self.value.complete else None

    @property
    def notes(self) -> list[str]:
        training = self._document.experiment.training
        return evaluation_notes(self.value, training) if self.value else []

    def depends_on(self, experiment: Experiment, dataset: Dataset | None) -> tuple[object, ...]:
        """The table tries every scaling itself, and has no hand picks."""
        unscaled = experiment.with_preparation(scaling=Scaling.NONE)
        return replace(unscaled.with_training(picks=()), note=""), self.settings

    def job(self, subject: Experiment, settings: EvaluationSettings) -> None:
        self.outdated |= self.worker.busy or self.value is not None

    def set_settings(self, settings: EvaluationSettings) -> None:
        old, so_far, self.settings = self.settings, self.value, settings
        self.follow()
        if so_far and settings != old and replace(settings, sklearn=old.sklearn) == old:
            ours = tuple(score for score in so_far.scores if score.learner != Learner.SKLEARN)
            self._publish(replace(so_far, settings=settings, scores=ours))

    def run(self) -> None:
        """Fill the rows that are missing, or all of them again if none is."""
        (subject, settings), dataset = self.inputs, self._upstream[0].value
        so_far = None if self.evaluation else self.value
        known = so_far.scores if so_far else ()

        def work(progress: Progress) -> None:
            selected = dataset.selected if dataset else select(subject.table, subject.selection)
            for table in evaluate_by_rows(
                selected, subject.preparation, subject.training, settings, progress, known
            ):
                self.worker.deliver(partial(self._publish, table))

        self.outdated = False
        self.worker.submit(work, lambda nothing: None, self._fail)
        self._publish(so_far)

    def _fail(self, error: InputError) -> None:
        self._publish(self.value, str(error))
