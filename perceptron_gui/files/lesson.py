"""A lesson is a list of scenes: experiments, each as it is to be seen."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from perceptron_gui.data.options import ReadOptions
from perceptron_gui.experiment import Experiment
from perceptron_gui.learning.runs.walker import Unit

type Zoom = tuple[tuple[float, float], tuple[float, float]]


class Idea(StrEnum):
    """In the order that a beginner meets them."""

    POINTS = "points"
    SCORE = "score"
    LINE = "line"
    MISTAKE = "mistake"
    UPDATE = "update"
    REST = "rest"  # the loss, the timeline, convergence and the best line


@dataclass(frozen=True)
class View:
    """What the window shows of a run. A name that it does not know is passed over."""

    overlays: tuple[str, ...] = ()
    zoom: Zoom | None = None  # None fits the points
    pair: tuple[int, int] | None = None  # of more than two features; None looks along w
    page: str = "train"
    panel: str = "updates"
    settings: bool = True  # whether the column to the left of the canvas is shown
    working: bool = True  # and the one to its right
    up_to: Idea = Idea.REST  # later ideas are kept off the screen


@dataclass(frozen=True)
class Scene:
    experiment: Experiment
    playhead: int = 0
    unit: Unit = Unit.UPDATE  # what the playhead counts
    # What the table's file passes on to a second file.
    options: ReadOptions = field(default_factory=ReadOptions, compare=False)
    title: str = ""
    view: View | None = None  # None leaves the window as it is
    note_fits: bool = True
    written_for: Experiment | None = field(default=None, compare=False)  # if it has changed since

    @property
    def name(self) -> str:
        return self.title or self.experiment.table.name

    def shows(self, idea: Idea) -> bool:
        """Ideas are held back only for the sake of a note, so not once it has gone."""
        if not (self.view and self.experiment.note and self.note_fits):
            return True
        place = list(Idea).index
        return place(idea) <= place(self.view.up_to)

    def with_note(self, note: str) -> Scene:
        """A note about the experiment as it is now."""
        experiment = replace(self.experiment, note=note)
        return replace(self, experiment=experiment, note_fits=True, written_for=None)

    def with_experiment(self, new: Experiment) -> Scene:
        old, view = self.experiment, self.view
        if view and _axes(new) != _axes(old):
            view = replace(view, zoom=None)
        changed = replace(self, experiment=new, view=view)
        if not new.note or new.note != old.note:
            return changed.with_note(new.note)
        then = self.written_for or (old if self.note_fits else None)
        fits = then is not None and _same_run(new, then)
        return replace(changed, note_fits=fits, written_for=then)


type Lesson = tuple[Scene, ...]


def _axes(experiment: Experiment) -> object:
    return experiment.selection.features, experiment.preparation.scaling


def _same_run(now: Experiment, then: Experiment) -> bool:
    """Hand picks aside. A note on a blank canvas is about whatever is drawn there."""
    training = replace(now.training, form=then.training.form, picks=then.training.picks)
    return (now.same_points(then) and training == then.training) or not len(then.table)
