"""Runs the evaluation on request, and forgets it when its data or settings change."""

from dataclasses import asdict, replace
from functools import partial

from perceptron_gui.analysis.candidates import Candidate, Comparison
from perceptron_gui.analysis.evaluation import evaluate_by_rows
from perceptron_gui.analysis.scores import Evaluation, EvaluationSettings, Question
from perceptron_gui.data.preparation import Dataset
from perceptron_gui.data.scaling import Scaling
from perceptron_gui.data.selection import select
from perceptron_gui.errors import InputError, Progress
from perceptron_gui.experiment import Experiment
from perceptron_gui.i18n import _
from perceptron_gui.learning.settings import Training
from perceptron_gui.state.live import Live
from perceptron_gui.wording.scores import evaluation_notes, table_notes


class Evaluator(Live[Evaluation]):
    """`value` holds the rows that are finished so far. It outlives a move to one of its rows."""

    settings = EvaluationSettings()
    outdated = False  # results were dropped, and no run has started since
    question: Question

    @property
    def evaluation(self) -> Evaluation | None:
        """The whole tables, if they are current."""
        return self.value if self.value and self.value.complete else None

    def notes(self, comparison: Comparison) -> list[str]:
        if not (found := self.value):
            return []
        training = self._document.experiment.training
        return evaluation_notes(found, training) + table_notes(found, comparison)

    def depends_on(self, experiment: Experiment, dataset: Dataset | None) -> tuple[object, ...]:
        """The points and their folds, and the settings that the algorithms vary."""
        unscaled = replace(experiment.preparation, scaling=Scaling.NONE)
        points = (experiment.table, experiment.selection, unscaled)
        folds = (self.settings.folds, self.settings.stratified)
        training = replace(experiment.training, picks=())
        scores = self.value.scores if self.value and self.inputs[:2] == (points, folds) else {}
        tried = {score.training for row, score in scores.items() if not row.method.sklearn}
        basis = self.inputs[2] if training in tried else training
        scaling, classes = experiment.preparation.scaling, experiment.classes
        self.question = Question(self.settings, classes, scaling, training, experiment.kept, basis)
        return points, folds, basis

    def job(self, points: object, folds: object, basis: Training) -> None:
        self.outdated |= self.worker.busy or self.value is not None

    def follow(self) -> None:
        before = self.question if self.inputs else None
        super().follow()
        if self.question != before:
            self.worker.cancel()
            self._publish(self.value and replace(self.value, question=self.question))

    def set_settings(self, settings: EvaluationSettings) -> None:
        self.settings = settings
        self.follow()

    def adopted(self, row: Candidate) -> Experiment | None:
        """The experiment with a row's settings, if the row is one of ours and has a score."""
        score = self.value.scores.get(row) if self.value else None
        if not score or score.merit is None or row.method.sklearn:
            return None
        settings = {
            name: value for name, value in asdict(score.training).items() if name != "picks"
        }
        new = self._document.experiment.with_preparation(scaling=row.method.scaling)
        new = new.with_training(**settings)
        return new if new.kept == row.line else replace(new, line=row.line)

    def is_in_use(self, row: Candidate) -> bool:
        return self.adopted(row) == self._document.experiment

    def adopt(self, row: Candidate) -> None:
        """One step for Undo. The other table follows the new choice."""
        carry_on = self.worker.busy or self.evaluation
        if adopted := self.adopted(row):
            self._document.change(_("Use a row of Evaluate"), adopted)
            if carry_on and not self.evaluation:
                self.run()

    def run(self, first: Comparison = Comparison.ALGORITHMS) -> None:
        """Fill the rows that are missing, or all of them again if none is."""
        subject, dataset = self._document.experiment, self._upstream[0].value
        so_far = None if self.evaluation else self.value
        order = tuple(sorted(self.settings.comparisons, key=lambda each: each != first))
        question = replace(self.question, settings=replace(self.settings, comparisons=order))
        known = so_far.scores if so_far else {}

        def work(progress: Progress) -> None:
            selected = dataset.selected if dataset else select(subject.table, subject.selection)
            for tables in evaluate_by_rows(
                selected, subject.preparation, question, known, progress, lasting=True
            ):
                self.worker.deliver(partial(self._show, tables))

        self.outdated = False
        self.worker.submit(work, lambda nothing: None, self._fail)
        self._publish(so_far)

    def _show(self, tables: Evaluation) -> None:
        self.worker.progressed.emit(tables.share_done)  # the worker drops reports that come fast
        self._publish(replace(tables, question=self.question))

    def _fail(self, error: InputError) -> None:
        self._publish(self.value, str(error))
