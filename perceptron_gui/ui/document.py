"""The current Experiment, with undo and the knowledge of what is saved."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from perceptron_gui.experiment import Experiment

# An edit of a table keeps a copy of its numbers, so large tables remember fewer edits.
_UNDO_BYTES = 500_000_000
_MAX_UNDO_STEPS = 1000


class _Change(QUndoCommand):
    def __init__(
        self, name: str, show: Callable[[Experiment], None], before: Experiment, after: Experiment
    ) -> None:
        super().__init__(name)
        self._show, self._before, self._after = show, before, after

    def redo(self) -> None:
        self._show(self._after)

    def undo(self) -> None:
        self._show(self._before)


class Document(QObject):
    changed = Signal()
    opened = Signal(object)  # the update to show; follows `changed` when all was replaced
    saved = Signal()

    def __init__(self, experiment: Experiment, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.undo_stack = QUndoStack(self)
        self.open(experiment)

    def open(
        self,
        experiment: Experiment,
        *,
        playhead: int = 0,
        path: Path | None = None,
        source: Path | None = None,
        unsaved: bool = False,
    ) -> None:
        """Start afresh. `path` is the experiment's own file; `source` is its data file."""
        self.path, self.source = path, source
        self._saved = None if unsaved else experiment
        self._noted = experiment
        self.undo_stack.clear()
        table_bytes = 8 * (len(experiment.table) + 1) * len(experiment.table.columns)
        self.undo_stack.setUndoLimit(max(10, min(_MAX_UNDO_STEPS, _UNDO_BYTES // table_bytes)))
        self._show(experiment)
        self.opened.emit(playhead)

    def change(self, name: str, experiment: Experiment) -> None:
        """Make an edit that Undo calls `name`."""
        if experiment != self.experiment:
            self.undo_stack.push(_Change(name, self._show, self.experiment, experiment))

    def mark_saved(self, experiment: Experiment, path: Path) -> None:
        self._saved, self.path = experiment, path
        self.saved.emit()

    @property
    def name(self) -> str:
        return self.path.name if self.path else self.experiment.table.name

    @property
    def note_is_current(self) -> bool:
        """Whether the run is still the one that the note was written about, hand picks aside."""
        now, then = self.experiment, self._noted
        same_run = now.same_points(then) and now.training.branches_from(then.training)
        return same_run or not len(then.table)

    @property
    def modified(self) -> bool:
        """Whether closing would lose work. Until there is a file, settings alone are not work."""
        now, saved = self.experiment, self._saved
        if saved is None:
            return True
        if self.path:
            return now != saved
        return now.table is not saved.table or now.note != saved.note

    def _show(self, experiment: Experiment) -> None:
        if experiment.note != self._noted.note:
            self._noted = experiment
        self.experiment = experiment
        self.changed.emit()
