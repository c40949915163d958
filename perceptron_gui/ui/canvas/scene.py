"""What one picture of the canvas shows."""

from dataclasses import dataclass, field

from perceptron_gui.learning.line import Line
from perceptron_gui.learning.settings import Tie
from perceptron_gui.learning.snapshot import Snapshot
from perceptron_gui.learning.theory import Theory
from perceptron_gui.state.preferences import Overlay
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.canvas.projection import Projection
from perceptron_gui.wording.books import Notation

Point = tuple[float, float]
_TIE_SCORES = {Tie.MISTAKE: 0.0, Tie.POSITIVE: 1.0, Tie.NEGATIVE: -1.0}


@dataclass(frozen=True)
class Scene:
    """Its lines have a weight for each feature. The projection brings them to the plane."""

    snapshot: Snapshot | None = None
    previous: Line | None = None
    best: Line | None = None
    last: Line | None = None  # given when the snapshot is the best line of an unconverged run
    sklearn: Line | None = None
    hulls: Theory | None = None
    widest: Theory | None = None
    distances: bool = False
    notation: Notation = field(default_factory=Notation)

    @property
    def step(self) -> Snapshot | None:
        """The snapshot, if the playhead has just stepped to it."""
        return None if self.last else self.snapshot

    @property
    def visited(self) -> int | None:
        return self.step.point if self.step else None

    @property
    def sides(self) -> Line:
        """The line whose signs are the classes: if all scores are 0, the tie rule gives them."""
        assert self.snapshot
        line = self.snapshot.line
        tie = _TIE_SCORES[self.snapshot.run.training.tie]
        return line if line.exists or line.b else Line(line.w, tie)

    @property
    def marks_mistakes(self) -> bool:
        """When every point is a mistake for scoring 0, rings would only hide the data."""
        return self.snapshot is not None and (self.sides.exists or self.sides.b != 0)


@dataclass(frozen=True)
class Sketch:
    """What a tool shows on top, in the plane, before anything is changed."""

    moved: tuple[Point, int] | None = None  # a point being dragged, and its class
    start_line: Line | None = None
    probe: Point | None = None


def meaningless_overlays(projection: Projection) -> set[Overlay]:
    """Those that this projection cannot draw truly."""
    overlays = set()
    if projection.space.features != 2:
        overlays |= {Overlay.HULLS}
    if not projection.has_height:
        overlays |= {Overlay.EQUAL_SCALES}
    if not projection.keeps_distances:
        overlays |= {Overlay.DISTANCES}
    if projection.turns_with_line:
        overlays |= {Overlay.PREVIOUS, Overlay.WIDEST, Overlay.FOLLOW}
    return overlays


def scene_of(workspace: Workspace, overlays: set[Overlay]) -> Scene:
    shown, playhead, theory = workspace.shown, workspace.playback.snapshot, workspace.theory.value
    step, better = (None, None) if shown.on_best else (shown.snapshot, shown.better)
    return Scene(
        snapshot=shown.snapshot,
        previous=step.before.line
        if step and step.previous and Overlay.PREVIOUS in overlays
        else None,
        best=better.line if better and Overlay.BEST in overlays else None,
        last=playhead.line if playhead and shown.on_best else None,
        sklearn=workspace.sklearn.line,
        hulls=theory if Overlay.HULLS in overlays else None,
        widest=theory if Overlay.WIDEST in overlays else None,
        distances=Overlay.DISTANCES in overlays,
        notation=workspace.notation,
    )
