"""What one picture of the canvas shows."""

from dataclasses import dataclass

from perceptron_gui.learning.line import Line
from perceptron_gui.learning.snapshot import Snapshot
from perceptron_gui.learning.theory import Theory
from perceptron_gui.state.preferences import Overlay
from perceptron_gui.state.workspace import Workspace

Point = tuple[float, float]


@dataclass(frozen=True)
class Scene:
    snapshot: Snapshot | None = None
    previous: Line | None = None
    best: Line | None = None
    last: Line | None = None  # given when the snapshot is the best line of an unconverged run
    sklearn: Line | None = None
    hulls: Theory | None = None
    widest: Theory | None = None
    distances: bool = False


@dataclass(frozen=True)
class Sketch:
    """What a tool shows on top, before anything is changed."""

    moved: tuple[Point, int] | None = None  # a point being dragged, and its class
    start_line: Line | None = None
    probe: Point | None = None


def scene_of(workspace: Workspace) -> Scene:
    shown, playhead = workspace.shown, workspace.playback.snapshot
    overlays, theory = workspace.preferences.overlays, workspace.theory.value
    snapshot, better = shown.snapshot, None if shown.on_best else shown.better
    return Scene(
        snapshot=snapshot,
        previous=snapshot.previous if snapshot and Overlay.PREVIOUS in overlays else None,
        best=better.line if better and Overlay.BEST in overlays else None,
        last=playhead.line if playhead and shown.on_best else None,
        sklearn=workspace.sklearn.line,
        hulls=theory if Overlay.HULLS in overlays else None,
        widest=theory if Overlay.WIDEST in overlays else None,
        distances=Overlay.DISTANCES in overlays,
    )
