"""Edits made on the canvas, as changes to an Experiment. Places are in the canvas's units."""

import math

import numpy as np

from perceptron_gui.data.labels import classes
from perceptron_gui.data.scaling import Scaler
from perceptron_gui.errors import InputError
from perceptron_gui.experiment import Experiment
from perceptron_gui.i18n import _
from perceptron_gui.learning.line import Line
from perceptron_gui.learning.problem import Floats

# A place snaps to the power of ten that moves it by no more than about this many pixels.
_SNAP_PIXELS = 22


def snapped(scaler: Scaler, place: Floats, pixel: Floats) -> Floats:
    """The nearest point with short decimals, in the file's units. `pixel` is one pixel's size."""
    if not scaler.invertible:
        raise InputError(
            _(
                "With unit-norm scaling a place on the canvas is not one point of the file. "
                "Type the point instead, or choose another scaling."
            )
        )
    point, beside = scaler.inverse(np.array([place, place + pixel * _SNAP_PIXELS]))
    return np.array([_rounded(*pair) for pair in zip(point, np.abs(beside - point), strict=True)])


def with_point(experiment: Experiment, point: Floats, y: int) -> Experiment:
    cells = _feature_cells(experiment, point) | _label_cell(experiment, y)
    return experiment.with_data(table=experiment.table.with_row(cells))


def with_point_moved(experiment: Experiment, row: int, point: Floats) -> Experiment:
    return experiment.with_data(
        table=experiment.table.with_cells(row, _feature_cells(experiment, point))
    )


def with_point_labelled(experiment: Experiment, row: int, y: int) -> Experiment:
    return experiment.with_data(table=experiment.table.with_cells(row, _label_cell(experiment, y)))


def without_point(experiment: Experiment, row: int) -> Experiment:
    return experiment.with_data(table=experiment.table.without_row(row))


def line_through(place: Floats, direction: Floats, pixel: Floats) -> Line:
    """A line with short coefficients along `direction`, with class +1 on its left."""
    w = np.array([-direction[1], direction[0]]) / np.abs(direction).max()
    # Each coefficient keeps the digits that change how the line looks.
    finest = np.abs(w * pixel).max()
    w = np.array(
        [_rounded(value, finest / abs(size) / 20) for value, size in zip(w, pixel, strict=True)]
    )
    return parallel_through(Line(tuple(w.tolist()), 0.0), place, pixel)


def parallel_through(line: Line, place: Floats, pixel: Floats) -> Line:
    w = line.floats()[0]
    return Line(tuple(w.tolist()), _rounded(float(-w @ place), 5 * np.abs(w * pixel).max()))


def _rounded(value: float, coarsest: float) -> float:
    if not coarsest:
        return float(value)
    return round(float(value), -math.floor(math.log10(coarsest))) + 0.0


def _feature_cells(experiment: Experiment, point: Floats) -> dict[int, str | float | None]:
    return dict(zip(experiment.selection.features, map(float, point), strict=True))


def _label_cell(experiment: Experiment, y: int) -> dict[int, str | float | None]:
    chosen = experiment.selection
    name, other = (chosen.positive, chosen.negative)[:: 1 if y > 0 else -1]
    if name is None:  # "all others": any class but the opposite one will do
        names = classes(experiment.table.columns[chosen.label], chosen.merge_labels).names
        name = next((each for each in names if each != other), _("other"))
    return {chosen.label: name}
