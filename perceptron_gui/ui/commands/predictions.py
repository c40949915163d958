"""Exporting predictions for another file, and doing it again with other import options."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from perceptron_gui.data.options import AmbiguousInput, ReadOptions
from perceptron_gui.data.preparation import Dataset
from perceptron_gui.errors import InputError, Progress, part
from perceptron_gui.experiment import Experiment
from perceptron_gui.files.matching import true_classes
from perceptron_gui.files.predictions import export_predictions
from perceptron_gui.files.second_file import SecondFile
from perceptron_gui.i18n import _
from perceptron_gui.learning.results.outcome import Outcome
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.bindings import QtWorker
from perceptron_gui.ui.commands.import_dialog import ImportDialog
from perceptron_gui.wording.books import Notation
from perceptron_gui.wording.verdict import origin


@dataclass(frozen=True)
class Predictions:
    """It keeps the classifier of the moment, whatever the window does next."""

    workspace: Workspace
    window: QWidget
    worker: QtWorker
    path: Path
    experiment: Experiment
    outcome: Outcome
    dataset: Dataset

    def export(self, file: SecondFile) -> None:
        def failed(error: InputError) -> None:
            if isinstance(error, AmbiguousInput):
                self._ask(file.path, file.given, str(error))
            else:
                self._tell(file.path, str(error), file.given, error=True)

        self.worker.submit(
            partial(self._write, file), lambda outcome: self._tell(file.path, *outcome), failed
        )

    def _write(self, file: SecondFile, progress: Progress) -> tuple[str, ReadOptions]:
        table, options = file.read(self.experiment, part(progress, 0, 2))
        truth = true_classes(table, self.experiment)
        summary = export_predictions(
            self.path, table, self.dataset, self.outcome.classifier, part(progress, 1, 2), truth
        )
        line = origin(self.outcome, Notation.of(self.experiment))
        lines = [
            _("Exported “{name}”. {remark}").format(name=self.path.name, remark=line),
            *(
                _("{name}: {value}").format(name=name, value=value)
                for name, value in summary.facts()
            ),
            *table.notes,
        ]
        return "\n".join(lines), options

    def _tell(self, source: Path, text: str, options: ReadOptions, error: bool = False) -> None:
        self.workspace.notice.emit(text, error)
        self.workspace.options_offered.emit(partial(self._ask, source, options), True)

    def _ask(self, source: Path, options: ReadOptions, question: str = "") -> None:
        dialog = ImportDialog(self.window, source, options, question)
        dialog.chosen.connect(lambda chosen: self.export(SecondFile(source, given=chosen)))
        dialog.open()
