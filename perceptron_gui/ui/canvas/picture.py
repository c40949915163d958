"""What one picture of the canvas shows."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from perceptron_gui.experiment import Experiment
from perceptron_gui.files.lesson import Idea
from perceptron_gui.learning.classifiers.classifier import Classifier
from perceptron_gui.learning.classifiers.line import Line
from perceptron_gui.learning.points import Indices
from perceptron_gui.learning.results.outcome import Outcome
from perceptron_gui.learning.runs.snapshot import Snapshot
from perceptron_gui.learning.settings import Kept, Kernel, Multiclass, Rule, Tie
from perceptron_gui.learning.theory.separability import Theory
from perceptron_gui.state.preferences import Overlay
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.canvas.projection import Projection
from perceptron_gui.wording.books import Notation

type Point = tuple[float, float]
FEW_CLASSES = 10  # with more, a second set of boundaries is only a tangle
_TIE_SCORES = {Tie.MISTAKE: 0.0, Tie.POSITIVE: 1.0, Tie.NEGATIVE: -1.0}


@dataclass(frozen=True)
class Picture:
    """Its lines have a weight for each feature. The projection brings them to the plane."""

    snapshot: Snapshot | None = None
    combined: Outcome | None = None  # the average or the vote up to the snapshot, which then leads
    previous: Classifier | None = None
    best: Classifier | None = None
    last: Classifier | None = None  # given when the snapshot is the best of an unconverged run
    sklearn: Classifier | None = None
    hulls: Theory | None = None
    widest: Theory | None = None
    distances: bool = False
    notation: Notation = field(default_factory=Notation)
    pinned: tuple[tuple[str, Classifier], ...] = ()  # by letter
    concealed: bool = False  # in practice, nothing may tell which points are mistakes
    rings: bool = True  # unless a lesson has yet to say what a mistake is
    chosen: int | None = None  # there, the point whose update is being asked for
    wrong: NDArray[np.bool_] | None = field(default=None, compare=False)  # once it is staged

    @property
    def classifier(self) -> Classifier:
        assert self.snapshot
        return (self.combined or self.snapshot).classifier

    @property
    def line(self) -> Line | None:
        """The classifier, if it is one line."""
        return self.classifier if self.snapshot and isinstance(self.classifier, Line) else None

    @property
    def one_versus_rest(self) -> bool:
        run = self.snapshot.run if self.snapshot else None
        return run is not None and run.training.multiclass == Multiclass.OVR

    @property
    def margin(self) -> float:
        """The lead that the rule asks for, if it is one in the scores shown."""
        voted = self.combined and self.combined.kept == Kept.VOTED
        if self.snapshot is None or voted or self.one_versus_rest:
            return 0.0
        return float(self.snapshot.run.training.margin)

    def mistakes_among(self, points: Indices | None) -> NDArray[np.bool_]:
        assert self.snapshot
        if self.wrong is None:
            return (self.combined or self.snapshot).mistakes_among(points)
        return self.wrong if points is None else self.wrong[points]

    @property
    def step(self) -> Snapshot | None:
        """The snapshot, if the playhead has just stepped to it."""
        return None if self.last else self.snapshot

    @property
    def visited(self) -> int | None:
        if self.concealed:
            return self.chosen
        return self.step.point if self.step else None

    @property
    def updated(self) -> bool:
        """Whether the visited point calls for an update."""
        return self.concealed or bool(self.step and self.step.updated)

    @property
    def sides(self) -> Classifier:
        """What gives the classes: if all a line's scores are 0, the tie rule does."""
        assert self.snapshot
        if (line := self.line) is None:
            return self.classifier
        tie = _TIE_SCORES[self.snapshot.run.training.tie]
        return line if line.exists or line.b else Line(line.w, tie)

    @property
    def marks_mistakes(self) -> bool:
        """When every point is a mistake for scoring 0, rings would only hide the data."""
        if self.snapshot is None or self.concealed or not self.rings:
            return False
        return (sides := self.sides).exists or (isinstance(sides, Line) and sides.b != 0)


@dataclass(frozen=True)
class Sketch:
    """What a tool shows on top, in the plane, before anything is changed."""

    moved: tuple[Point, int] | None = None  # a point being dragged, and its class
    start_line: Line | None = None
    probe: Point | None = None
    trial: Line | None = None  # with a weight for each feature
    ringed: int | None = None  # a training point


def meaningless_for(experiment: Experiment) -> set[Overlay]:
    """The overlays that mean nothing for its algorithm."""
    overlays, training = set(), experiment.training
    if experiment.classes > 2:
        overlays |= {Overlay.HULLS, Overlay.WIDEST}
    if experiment.classes > 2 or training.kernel != Kernel.LINEAR or experiment.kept == Kept.VOTED:
        overlays |= {Overlay.DISTANCES, Overlay.FOLLOW}
    if experiment.classes > FEW_CLASSES:
        overlays |= {Overlay.PREVIOUS, Overlay.BEST}
    if training.rule == Rule.ADALINE:  # its loss is not their sum
        overlays |= {Overlay.DISTANCES}
    return overlays


def meaningless_overlays(projection: Projection, experiment: Experiment) -> set[Overlay]:
    """Those, and the ones that this projection cannot draw truly."""
    overlays = meaningless_for(experiment)
    if projection.space.features != 2:
        overlays |= {Overlay.HULLS}
    by_scores = projection.turns_with_line and Overlay.FOLLOW in overlays  # there is no one w
    if not projection.has_height or by_scores:
        overlays |= {Overlay.EQUAL_SCALES}
    if not projection.keeps_distances:
        overlays |= {Overlay.DISTANCES}
    if projection.turns_with_line:
        overlays |= {Overlay.PREVIOUS, Overlay.WIDEST, Overlay.FOLLOW}
    return overlays


def picture_of(workspace: Workspace, overlays: set[Overlay]) -> Picture:
    shows = workspace.document.scene.shows
    if not shows(Idea.LINE):
        return Picture(notation=workspace.notation)
    shown, playhead, theory = workspace.shown, workspace.playback.snapshot, workspace.theory.value
    step, better = (None, None) if shown.on_best else (shown.snapshot, shown.better)
    return Picture(
        snapshot=shown.snapshot,
        combined=shown.outcome if shown.outcome and shown.outcome.is_combined else None,
        previous=step.previous if step and Overlay.PREVIOUS in overlays else None,
        best=better.classifier if better and Overlay.BEST in overlays else None,
        last=playhead.classifier if playhead and shown.on_best else None,
        sklearn=workspace.sklearn.line,
        hulls=theory if Overlay.HULLS in overlays else None,
        widest=theory if Overlay.WIDEST in overlays else None,
        rings=shows(Idea.MISTAKE),
        distances=Overlay.DISTANCES in overlays,
        pinned=tuple((pin.name, pin.boundary) for pin in workspace.pins.all if pin.boundary),
        notation=workspace.notation,
    )
