"""A run as a path among all the (w, b) there are, and the region that it is looking for."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from perceptron_gui.errors import Progress, no_progress
from perceptron_gui.learning.classifiers.line import Line
from perceptron_gui.learning.points import Floats, Indices
from perceptron_gui.learning.runs.replay import Replay
from perceptron_gui.learning.runs.snapshot import Moment, Snapshot

_SAMPLES, _HEAVY_SAMPLES = 400, 20
_MOST_CUTS = 200


def weights_of(line: Line) -> Floats:
    """w, then b."""
    return np.append(*line.floats())


@dataclass(frozen=True, eq=False)
class Path:
    """The weights after some of a run's updates: all of a short run's."""

    updates: Indices
    weights: Floats

    @classmethod
    def of(cls, replay: Replay, progress: Progress = no_progress) -> Self:
        last, count = replay.run.updates, _HEAVY_SAMPLES if replay.run.is_heavy else _SAMPLES
        spread = np.append(np.linspace(0, last, count), np.geomspace(1, max(last, 1), count // 2))
        updates, weights = np.unique(np.minimum(spread.round(), last).astype(np.int64)), []
        for update in updates.tolist():
            progress(update / max(last, 1))
            weights.append(weights_of(replay.line(update)))
        return cls(updates, np.array(weights))

    def up_to(self, step: Snapshot) -> Path:
        """It ends with this very step, whether or not that was sampled."""
        earlier, moments = self.updates < step.before.number, (step.before, step)
        return Path(
            np.append(self.updates[earlier], [each.number for each in moments]),
            np.vstack([self.weights[earlier], *(weights_of(each.line) for each in moments)]),
        )

    def progress(self, direction: Line) -> Floats:
        return self.weights @ weights_of(direction)

    @property
    def lengths(self) -> Floats:
        lengths: Floats = np.linalg.norm(self.weights, axis=1)
        return lengths


@dataclass(frozen=True, eq=False)
class HalfPlanes:
    """The first two weights vary, and the rest are held. Point i is content where
    normals[i]·(u, v) + offsets[i] > 0. With one feature the second weight is b."""

    normals: Floats
    offsets: Floats

    @classmethod
    def at(cls, moment: Moment) -> Self:
        problem, held = moment.run.problem, weights_of(moment.line)[2:]
        z: Floats = np.column_stack([problem.x, np.ones(len(problem))]) * problem.y[:, np.newaxis]
        training = moment.run.training
        offsets = z[:, 2:] @ held - float(training.margin)
        # A point at the origin has no edge, and the tie rule may give it the whole plane.
        offsets[~z[:, :2].any(axis=1) & (offsets == 0) & (problem.y == training.margin_tie)] = 1
        return cls(z[:, :2], offsets)

    def values(self, place: Floats) -> Floats:
        return self.normals @ place + self.offsets

    def distances(self, place: Floats) -> Floats:
        """From each point's edge. A point at the origin has none."""
        lengths = np.hypot(*self.normals.T)
        far = np.full(len(lengths), np.inf)
        return np.divide(np.abs(self.values(place)), lengths, out=far, where=lengths > 0)

    def overlap(self, polygon: Floats) -> Floats:
        """The part of a convex polygon that is in them all. The deepest cut comes first."""
        unused = np.ones(len(self.offsets), bool)
        for _cut in range(_MOST_CUTS):
            if not len(polygon):
                break
            lowest = (polygon @ self.normals.T).min(axis=0) + self.offsets
            point = int(np.where(unused, lowest, np.inf).argmin())
            if lowest[point] > 0 or not unused[point]:
                break
            unused[point] = False
            polygon = self.part(polygon, point)
        return polygon

    def part(self, polygon: Floats, point: int, side: int = 1) -> Floats:
        """Of a convex polygon, what is inside this point's half-plane, or outside it."""
        values = (side * (polygon @ self.normals[point] + self.offsets[point])).tolist()
        kept = []
        for index, (corner, value) in enumerate(zip(polygon, values, strict=True)):
            if (values[index - 1] > 0) != (value > 0):
                share = value / (value - values[index - 1])
                kept.append(corner + share * (polygon[index - 1] - corner))
            if value > 0:
                kept.append(corner)
        return np.array(kept).reshape(-1, 2)


def in_their_plane(old: Floats, new: Floats) -> Floats:
    """Two vectors of any length as two in a plane, with the same lengths and angle."""
    if len(old) <= 2:
        return np.pad([old, new], ((0, 0), (0, 2 - len(old))))
    turn = math.radians(angle_between(old, new))
    return np.array([[1, 0], [math.cos(turn), math.sin(turn)]]) * [
        [math.hypot(*old)],
        [math.hypot(*new)],
    ]


def angle_between(old: Floats, new: Floats) -> float:
    """In degrees, and 0 if either is 0."""
    if not (old.any() and new.any()):
        return 0.0
    first, second = old / math.hypot(*old), new / math.hypot(*new)
    return math.degrees(
        2 * math.atan2(math.hypot(*(first - second)), math.hypot(*(first + second)))
    )
