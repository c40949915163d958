"""The scenes and the current one's Experiment, with undo and the knowledge of what is saved."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from psygnal import Signal

from perceptron_gui.data.options import ReadOptions
from perceptron_gui.data.table import Table
from perceptron_gui.experiment import Experiment
from perceptron_gui.files.examples import lessons
from perceptron_gui.files.lesson import Lesson, Scene
from perceptron_gui.i18n import _
from perceptron_gui.state.origin import NOWHERE, Origin

# An edit of a table keeps a copy of its numbers, so large tables remember fewer edits.
_UNDO_BYTES = 500_000_000
_MAX_UNDO_STEPS = 1000


def _handiwork(scenes: Lesson) -> list[object]:
    """What is made by hand, beside the points. The rest is a setting, quickly chosen again.

    So are the hand picks that the notes of a built-in lesson invite.
    """
    alone = len(scenes) == 1
    made = ((scene.title, scene.experiment.note, scene.experiment.training) for scene in scenes)
    return [(title, note, each.start, alone and each.picks) for title, note, each in made]


def _contents(scenes: Lesson) -> object:
    """Stepping and zooming arrange the scenes of a lesson, but only look at a lone experiment."""
    return scenes if len(scenes) > 1 else (scenes[0].experiment, scenes[0].note_fits)


class UndoStep(NamedTuple):
    """An edit's name, and what the document held on the other side of it."""

    name: str
    scenes: Lesson
    place: int
    arranges: bool  # the scenes, rather than changing an experiment

    @property
    def experiment(self) -> Experiment:
        return self.scenes[self.place].experiment


class Document:
    """A lone experiment is a list of one scene."""

    changed = Signal()
    opened = Signal(object)  # the step to show; follows `changed` when another scene is on show
    saved = Signal()
    picks_dropped = Signal()  # as a side effect of another edit
    points_dropped = Signal()  # edited ones, for those of another run

    def __init__(self, experiment: Experiment, origin: Origin = NOWHERE) -> None:
        # Gives the current scene the playhead and the view that are on screen.
        self.as_seen: Callable[[Scene], Scene] = lambda scene: scene
        self.open(experiment, origin=origin)

    def open(self, experiment: Experiment, playhead: int = 0, origin: Origin = NOWHERE) -> None:
        self.open_scenes((Scene(experiment, playhead),), origin)

    def open_scenes(self, scenes: Lesson, origin: Origin = NOWHERE, place: int = 0) -> None:
        """Start afresh."""
        self.origin = origin
        only_here = origin.recovered or isinstance(origin.source, str)
        self._saved = None if only_here else scenes
        self._as_read = [scene.experiment.table for scene in scenes]
        self._brought: Table | None = None
        self.done: deque[UndoStep] = deque()
        self.undone: deque[UndoStep] = deque()
        self._show(scenes, place, afresh=True)

    @property
    def scene(self) -> Scene:
        return self.scenes[self.place]

    @property
    def experiment(self) -> Experiment:
        return self.scene.experiment

    @property
    def read_options(self) -> ReadOptions:
        """The import options of the table on show."""
        return self.scene.options

    @property
    def is_lesson(self) -> bool:
        return len(self.scenes) > 1

    @property
    def is_built_in_lesson(self) -> bool:
        """Until it is made the user's own."""
        return self.is_lesson and bool(self.origin.example) and not self.modified

    @property
    def seen(self) -> Lesson:
        """The scenes to save at this moment."""
        return self._with(self.as_seen(self.scene))

    def keep_view(self) -> None:
        if (seen := self.seen) != self.scenes:
            self._show(seen, self.place)

    def change(self, name: str, experiment: Experiment, options: ReadOptions | None = None) -> None:
        """Make an edit that Undo calls `name`."""
        old, new = self.experiment, experiment
        if new == old:
            return
        scene = replace(self.scene, options=options or self.read_options)
        self.change_scene(name, scene.with_experiment(new))
        same_run = new.same_points(old) and new.training.branches_from(old.training)
        if old.training.picks and not new.training.picks and not same_run:
            self.picks_dropped.emit()

    def edit(self, name: str, make: Callable[..., Experiment], *args: Any, **kwargs: Any) -> None:
        """Change to what `make` makes of the experiment."""
        self.change(name, make(self.experiment, *args, **kwargs))

    def change_to_run(self, name: str, experiment: Experiment) -> None:
        """To a run that was kept elsewhere, and brings its own points. The note stays."""
        old = self.experiment
        self.change(name, replace(experiment, note=old.note))
        if experiment.table is not old.table:
            if old.table not in (*self._as_read, self._brought):
                self.points_dropped.emit()
            self._brought = experiment.table

    def change_scene(self, name: str, scene: Scene) -> None:
        if scene != self.scene:
            self._record(UndoStep(name, self.seen, self.place, arranges=False))
            self._show(self._with(scene), self.place)

    def arrange(self, name: str, scenes: Lesson, place: int) -> None:
        """An edit of the list of scenes, which shows the one at `place`."""
        self._record(UndoStep(name, self.seen, self.place, arranges=True))
        self._show(scenes, place, afresh=True)

    def turn_to(self, place: int) -> None:
        if place != self.place and 0 <= place < len(self.scenes):
            if (seen := self.seen) != self.scenes:
                self._record(
                    UndoStep(_("Playhead and view"), self.scenes, self.place, arranges=True)
                )
            self._show(seen, place, afresh=True)

    def undo(self) -> None:
        self._cross(self.done, self.undone)

    def redo(self) -> None:
        self._cross(self.undone, self.done)

    def reread(self, experiment: Experiment, options: ReadOptions) -> None:
        """The source read another way: an edit, but not of the points."""
        if experiment.table.same_as(self.experiment.table):
            self.scenes = self._with(replace(self.scene, options=options))
        else:
            self._as_read.append(experiment.table)
            self.change(_("Import options"), experiment, options)

    def mark_saved(self, scenes: Lesson, path: Path, stamp: str) -> None:
        self._saved, self.origin = scenes, Origin(path, stamp, self.origin.source)
        self.saved.emit()

    @property
    def name(self) -> str:
        if self.origin.path:
            return self.origin.path.name
        return lessons().get(self.origin.example) or self.scenes[0].name

    @property
    def points_edited(self) -> bool:
        return any(scene.experiment.table not in self._as_read for scene in self.scenes)

    @property
    def has_other_points(self) -> bool:
        """Whether a run has brought its points in place of those that are saved."""
        now, saved = (
            {scene.experiment.table.name for scene in each}
            for each in (self.scenes, self._saved or ())
        )
        return self._brought is not None and self._brought.name in now - saved and bool(saved - now)

    @property
    def modified(self) -> bool:
        """Whether there is work here that opening the same file or example would not bring back."""
        now, saved = self.scenes, self._saved
        if saved is None:
            return True
        if self.origin.path:
            return _contents(now) != _contents(saved)
        return self.points_edited or _handiwork(now) != _handiwork(saved)

    def _with(self, scene: Scene) -> Lesson:
        return (*self.scenes[: self.place], scene, *self.scenes[self.place + 1 :])

    def _record(self, step: UndoStep) -> None:
        self.done.append(step)
        self.undone.clear()
        table = self.experiment.table
        table_bytes = 8 * (len(table) + 1) * len(table.columns)
        while len(self.done) > max(10, min(_MAX_UNDO_STEPS, _UNDO_BYTES // table_bytes)):
            self.done.popleft()

    def _cross(self, ahead: deque[UndoStep], behind: deque[UndoStep]) -> None:
        """An edit is undone in the scene where it was made."""
        if ahead:
            step = ahead.pop()
            place = self.place if step.arranges else step.place
            behind.append(step._replace(scenes=self.seen, place=place))
            self._show(step.scenes, step.place, afresh=step.arranges or step.place != self.place)

    def _show(self, scenes: Lesson, place: int, afresh: bool = False) -> None:
        self.scenes, self.place = scenes, place
        self.changed.emit()
        if afresh:
            self.opened.emit(self.scene.playhead)
