"""Seeded points in a few shapes, and the empty table to draw points in."""

import math
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from perceptron_gui.data.selection import Selection
from perceptron_gui.data.table import Column, Table
from perceptron_gui.errors import InputError, Progress, no_progress
from perceptron_gui.i18n import _
from perceptron_gui.learning.points import Floats, Indices
from perceptron_gui.learning.settings import MAX_CLASSES, check_seed
from perceptron_gui.notation import label

COLUMN_NAMES = ("x⁽¹⁾", "x⁽²⁾", "y")
LABELS = (label(-1), label(1))
SIGNED_POINTS = Selection((0, 1), 2, *LABELS)
MIN_SIZE, MAX_SIZE = 4, 5_000_000
MAX_MARGIN = MAX_SPREAD = 5.0
MAX_NOISE = 0.5

_CHUNK_ROWS = 2**16
_SPREAD_ALONG, _SPREAD_ACROSS = 2.5, 1.8
# Larger clouds get more decimals, or they would show the grid that they are rounded to.
_MOST_AT_TWO_DECIMALS = 10_000
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


class Shape(StrEnum):
    LINE = "line"
    CIRCLES = "circles"
    MOONS = "moons"
    BLOBS = "blobs"


@dataclass(frozen=True)
class Recipe:
    """`margin` is the distance from the line to the nearest points; `noise` the share flipped.

    The other shapes have no margin, but a `spread`: the standard deviation about the shape.
    """

    size: int = 100
    margin: float = 0.5
    noise: float = 0.0
    seed: int = 0
    shape: Shape = Shape.LINE
    spread: float = 0.2
    blobs: int = 3

    def __post_init__(self) -> None:
        if not MIN_SIZE <= self.size <= MAX_SIZE:
            raise InputError(_("The number of points must be between 4 and 5,000,000."))
        if not 0 <= self.margin <= MAX_MARGIN:
            raise InputError(_("The margin must be between 0 and 5, such as 0.5."))
        if not 0 <= self.noise <= MAX_NOISE:
            raise InputError(_("The share of flipped labels must be between 0 and 0.5."))
        if not 0 <= self.spread <= MAX_SPREAD:
            raise InputError(_("The spread must be between 0 and 5, such as 0.2."))
        if not 2 <= self.classes <= min(MAX_CLASSES, self.size):
            raise InputError(
                _("The number of blobs must be between 2 and 50, with a point for each.")
            )
        check_seed(self.seed)

    @property
    def classes(self) -> int:
        return self.blobs if self.shape == Shape.BLOBS else 2

    @property
    def labels(self) -> tuple[str, ...]:
        return LABELS if self.classes == 2 else tuple(map(str, range(1, self.classes + 1)))

    @property
    def flipped(self) -> int:
        return round(self.noise * self.size)


def generate(recipe: Recipe, progress: Progress = no_progress) -> Table:
    """Classes of equal size. The noise changes only labels, never the points."""
    random = np.random.default_rng(recipe.seed)
    angle = random.uniform(0, 2 * math.pi)
    normal = np.array([math.cos(angle), math.sin(angle)])
    tangent = np.array([-normal[1], normal[0]])
    offset = random.uniform(1, 2)
    decimals = 2 if recipe.size <= _MOST_AT_TWO_DECIMALS else 4
    # Rounding moves a point by at most 0.71 of the last decimal place.
    clearance = recipe.margin + 0.75 * 10.0**-decimals

    x, codes = np.empty((2, recipe.size)), np.empty(recipe.size, np.int32)
    for start in range(0, recipe.size, _CHUNK_ROWS):
        progress(start / recipe.size)
        stop = min(start + _CHUNK_ROWS, recipe.size)
        side = np.arange(start, stop) % recipe.classes
        if recipe.shape == Shape.LINE:
            along, depth = _cloud(random, len(side), pinned=start == 0)
            across = offset + (2 * side - 1) * (clearance + depth)
            points = np.outer(normal, across) + np.outer(tangent, along)
        else:
            points = _outline(recipe, random, side, angle)
            points += random.normal(0, recipe.spread, points.shape)
        side[: round(recipe.noise * stop) - round(recipe.noise * start)] += 1
        order = random.permutation(len(side))
        x[:, start:stop] = points[:, order].round(decimals) + 0.0
        codes[start:stop] = side[order] % recipe.classes

    first, second, y = COLUMN_NAMES
    numbers = np.asarray(2.0 * codes - 1 if recipe.classes == 2 else codes + 1.0, float)
    columns = (Column(first, x[0]), Column(second, x[1]), Column(y, numbers, codes, recipe.labels))
    return Table(_("Generated points"), columns, np.zeros(recipe.size, np.int32))


def blank_table() -> Table:
    return Table.from_rows(_("My points"), COLUMN_NAMES, [])


def _cloud(random: np.random.Generator, count: int, pinned: bool) -> tuple[Floats, Floats]:
    """Places along the line and depths beyond the margin, for points on alternate sides."""
    along = random.normal(0, _SPREAD_ALONG, count)
    depth = np.abs(random.normal(0, _SPREAD_ACROSS, count))
    if pinned:
        # Two points on one edge of the gap and one facing them: no other line has a wider margin.
        along[-3:] = np.sort(along[-3:])
        depth[-3:] = 0
    return along, depth


def _outline(recipe: Recipe, random: np.random.Generator, side: Indices, angle: float) -> Floats:
    """Points exactly on their circle, moon or centre, at a size that suits a kernel's γ = 1."""
    turn = np.exp(2j * math.pi * random.random(len(side)))
    if recipe.shape == Shape.CIRCLES:
        places = (2.5 - 1.5 * side) * turn
    elif recipe.shape == Shape.MOONS:
        places = (1 - 2 * side) * (2 * (turn.real + 1j * abs(turn.imag)) - 1 - 0.5j)
    else:  # a sunflower's spiral keeps any number of centres evenly apart
        places = np.sqrt(side + 0.5) * np.exp(1j * (angle + side * _GOLDEN_ANGLE))
    return np.array([places.real, places.imag])
