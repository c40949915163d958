"""From chosen rows to the points a model sees: split first, then scale by the training rows."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from perceptron_gui.data.scaling import Scaler, Scaling, fit_scaler
from perceptron_gui.data.selection import Selected
from perceptron_gui.errors import InputError
from perceptron_gui.i18n import _
from perceptron_gui.learning.points import Indices, Labels, Problem
from perceptron_gui.learning.settings import check_seed, check_size
from perceptron_gui.notation import as_typed


class Split(StrEnum):
    NONE = "none"
    RANDOM = "random"
    STRATIFIED = "stratified"
    TAIL = "tail"


@dataclass(frozen=True)
class Preparation:
    scaling: Scaling = Scaling.NONE
    split: Split = Split.NONE
    test_size: float = 0.3
    seed: int = 0

    def __post_init__(self) -> None:
        if not 0 < self.test_size < 1:
            raise InputError(_("The test share must be between 0 and 1, such as 0.3."))
        object.__setattr__(self, "test_size", float(self.test_size))
        check_seed(self.seed)


@dataclass(frozen=True, eq=False)
class Dataset:
    """`train` and `test` are scaled. The indices say where their points are in `selected`."""

    selected: Selected
    train_index: Indices
    test_index: Indices
    scaler: Scaler
    train: Problem
    test: Problem

    def row(self, point: int) -> int:
        """The table row of a training point. Points are named by their row, counted from 1."""
        return int(self.selected.rows[self.train_index[point]])

    @property
    def axis_names(self) -> tuple[str, ...]:
        return tuple(self.scaler.axis_name(name) for name in self.selected.feature_names)


def prepare(selected: Selected, preparation: Preparation) -> Dataset:
    train_index, test_index = split_rows(selected.y, preparation)
    parts = scale_parts(selected, train_index, test_index, preparation.scaling)
    return Dataset(selected, train_index, test_index, *parts)


def scale_parts(
    selected: Selected, train_index: Indices, test_index: Indices, scaling: Scaling
) -> tuple[Scaler, Problem, Problem]:
    """A scaler that has seen the training rows only, and both parts scaled by it."""
    train, test = selected.typed.take(train_index), selected.typed.take(test_index)
    # Test rows may be as small as they like, but must not overflow a score.
    check_size(max(test.largest.max(), 1))
    scaler, y = fit_scaler(scaling, train), selected.y
    return (
        scaler,
        scaler.points(train).labelled(y[train_index]),
        scaler.points(test).labelled(y[test_index]),
    )


def split_rows(y: Labels, preparation: Preparation) -> tuple[Indices, Indices]:
    """The training rows, in the order to train on them, and the test rows."""
    everything = np.arange(len(y))
    if preparation.split == Split.NONE or not len(y):
        return everything, everything[:0]
    if preparation.split == Split.TAIL:
        train, test = _split_tails(y, preparation.test_size)
    else:
        train, test = _split_at_random(y, preparation)
    if not len(train) or np.ptp(y[train]) < np.ptp(y):
        raise InputError(
            _(
                "This split leaves a class with no training points. "
                "Use a smaller test share, a stratified split, or no split."
            )
        )
    return train, test


def _split_tails(y: Labels, test_size: float) -> tuple[Indices, Indices]:
    held_out = np.zeros(len(y), np.bool_)
    for label in (-1, 1):
        rows = np.flatnonzero(y == label)
        kept = int(len(rows) * (1 - as_typed(test_size)))
        held_out[rows[kept:]] = True
    return np.flatnonzero(~held_out), np.flatnonzero(held_out)


def _split_at_random(y: Labels, preparation: Preparation) -> tuple[Indices, Indices]:
    from sklearn.model_selection import train_test_split  # slow to import

    try:
        train, test = train_test_split(
            np.arange(len(y)),
            test_size=preparation.test_size,
            random_state=preparation.seed,
            stratify=y if preparation.split == Split.STRATIFIED else None,
        )
    except ValueError as error:
        message = _(
            "{count:,} points are too few for this split: each part needs points of both classes. "
            "Add points, change the test share, or use no split."
        )
        raise InputError(message.format(count=len(y))) from error
    return train, test
