"""The current Experiment, with undo and the knowledge of what is saved."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from psygnal import Signal

from perceptron_gui.data.options import ReadOptions
from perceptron_gui.experiment import Experiment
from perceptron_gui.i18n import _
from perceptron_gui.state.origin import NOWHERE, Origin

# An edit of a table keeps a copy of its numbers, so large tables remember fewer edits.
_UNDO_BYTES = 500_000_000
_MAX_UNDO_STEPS = 1000


def _handiwork(experiment: Experiment) -> tuple[object, ...]:
    """What is made by hand, beside the points. The rest is a setting, quickly chosen again."""
    return experiment.note, experiment.training.picks, experiment.training.start


class Step(NamedTuple):
    """An edit's name, and what the document held on the other side of it."""

    name: str
    experiment: Experiment
    read_options: ReadOptions


class Document:
    """`read_options` are the import options of the table on show; undo brings back the old ones."""

    changed = Signal()
    opened = Signal(object)  # the update to show; follows `changed` when all was replaced
    saved = Signal()
    picks_dropped = Signal()  # as a side effect of another edit

    def __init__(self, experiment: Experiment, origin: Origin = NOWHERE) -> None:
        self.open(experiment, origin=origin)

    def open(self, experiment: Experiment, playhead: int = 0, origin: Origin = NOWHERE) -> None:
        """Start afresh."""
        self.origin = origin
        only_here = origin.recovered or isinstance(origin.source, str)
        self._saved = None if only_here else experiment
        self._noted = experiment
        self._as_read = [experiment.table]
        table_bytes = 8 * (len(experiment.table) + 1) * len(experiment.table.columns)
        limit = max(10, min(_MAX_UNDO_STEPS, _UNDO_BYTES // table_bytes))
        self.done: deque[Step] = deque(maxlen=limit)
        self.undone: deque[Step] = deque()
        self._show(experiment, origin.settled)
        self.opened.emit(playhead)

    def change(self, name: str, experiment: Experiment, options: ReadOptions | None = None) -> None:
        """Make an edit that Undo calls `name`."""
        old, new = self.experiment, experiment
        if new == old:
            return
        self.done.append(Step(name, old, self.read_options))
        self.undone.clear()
        self._show(new, options or self.read_options)
        same_run = new.same_points(old) and new.training.branches_from(old.training)
        if old.training.picks and not new.training.picks and not same_run:
            self.picks_dropped.emit()

    def edit(self, name: str, make: Callable[..., Experiment], *args: Any, **kwargs: Any) -> None:
        """Change to what `make` makes of the experiment."""
        self.change(name, make(self.experiment, *args, **kwargs))

    def undo(self) -> None:
        self._cross(self.done, self.undone)

    def redo(self) -> None:
        self._cross(self.undone, self.done)

    def reread(self, experiment: Experiment, options: ReadOptions) -> None:
        """The source read another way: an edit, but not of the points."""
        self._as_read.append(experiment.table)
        self.change(_("Import options"), experiment, options)

    def mark_saved(self, experiment: Experiment, path: Path, stamp: str) -> None:
        self._saved, self.origin = experiment, Origin(path, stamp, self.origin.source)
        self.saved.emit()

    @property
    def name(self) -> str:
        return self.origin.path.name if self.origin.path else self.experiment.table.name

    @property
    def note_is_current(self) -> bool:
        """Whether the run is still the one that the note was written about, hand picks aside."""
        now, then = self.experiment, self._noted
        training = replace(now.training, form=then.training.form)
        same_run = now.same_points(then) and training.branches_from(then.training)
        return same_run or not len(then.table)

    @property
    def points_edited(self) -> bool:
        return self.experiment.table not in self._as_read

    @property
    def modified(self) -> bool:
        """Whether there is work here that opening the same file or example would not bring back."""
        now, saved = self.experiment, self._saved
        if saved is None:
            return True
        if self.origin.path:
            return now != saved
        return self.points_edited or _handiwork(now) != _handiwork(saved)

    def _cross(self, ahead: deque[Step], behind: deque[Step]) -> None:
        if ahead:
            step = ahead.pop()
            behind.append(Step(step.name, self.experiment, self.read_options))
            self._show(step.experiment, step.read_options)

    def _show(self, experiment: Experiment, read_options: ReadOptions) -> None:
        if experiment.note != self._noted.note:
            self._noted = experiment
        self.experiment, self.read_options = experiment, read_options
        self.changed.emit()
