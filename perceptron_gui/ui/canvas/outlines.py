"""Marching squares for any number of classes."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from perceptron_gui.learning.points import Floats


def outlines(scores: Floats, winners: NDArray[np.uint8]) -> list[Floats]:
    """The paths between the winners' regions, as (column, row) in the grid."""
    rows, columns = winners.shape
    places: list[list[float]] = []
    cells: dict[int, list[int]] = defaultdict(list)  # the crossings on each one's sides
    for down, right in ((0, 1), (1, 0)):
        row, column = np.nonzero(
            winners[: rows - down, : columns - right] != winners[down:, right:]
        )
        ends = (row, column), (row + down, column + right)
        near, far = (
            scores[(winners[ends[0]], *at)] - scores[(winners[ends[1]], *at)] for at in ends
        )
        share = near / np.where(near == far, 1, near - far)
        for place, cell in enumerate((row * columns + column).tolist(), len(places)):
            cells[cell].append(place)
            cells[cell - (columns if right else 1)].append(place)
        places += np.column_stack([column + right * share, row + down * share]).tolist()

    links: dict[int, list[int]] = defaultdict(list)
    for cell, crossings in cells.items():
        if cell < 0 or cell // columns == rows - 1 or cell % columns == columns - 1:
            continue
        hub, *others = crossings
        if len(crossings) > 2:  # three regions meet here
            hub, others = len(places), crossings
            places.append(np.mean([places[each] for each in crossings], axis=0).tolist())
        for other in others:
            links[hub].append(other)
            links[other].append(hub)
    found = np.array(places)
    return [found[path] for path in _paths(links)]


def smoothed(path: Floats) -> Floats:
    """Without the grid's stairs. No point moves by more than about a cell."""
    path = path.copy()
    for _round in range(6):
        path[1:-1] = (path[:-2] + 2 * path[1:-1] + path[2:]) / 4
    return path


def _paths(links: dict[int, list[int]]) -> list[list[int]]:
    """Each link once: first from the ends and the junctions, and then round the loops."""
    paths, stops = [], {place for place, others in links.items() if len(others) != 2}
    for start in (*stops, *links):
        while links[start]:
            path = [start]
            while links[here := path[-1]] and (len(path) == 1 or here not in stops):
                path.append(links[here].pop())
                links[path[-1]].remove(here)
            paths.append(path)
    return paths
