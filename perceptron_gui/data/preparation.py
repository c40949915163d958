"""From chosen rows to the points a model sees: split first, then scale by the training rows."""

import math
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from perceptron_gui.data.scaling import Scaler, Scaling, fit_scaler
from perceptron_gui.data.selection import Selected, select_alike
from perceptron_gui.data.table import Table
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
    FILE = "file"  # all rows train, and those of a second table test

    @property
    def is_random(self) -> bool:
        return self in (Split.RANDOM, Split.STRATIFIED)

    @property
    def takes_share(self) -> bool:
        """Whether it holds out `test_size` of the table's own rows."""
        return self not in (Split.NONE, Split.FILE)


@dataclass(frozen=True)
class Preparation:
    scaling: Scaling = Scaling.NONE
    split: Split = Split.NONE
    test_size: float = 0.3
    seed: int = 0
    test_table: Table | None = None  # for Split.FILE; its columns are named as in the first

    def __post_init__(self) -> None:
        if not 0 < self.test_size < 1:
            raise InputError(_("The test share must be between 0 and 1, such as 0.3."))
        object.__setattr__(self, "test_size", float(self.test_size))
        check_seed(self.seed)
        if self.split != Split.FILE:
            object.__setattr__(self, "test_table", None)

    def file_rows(self, selected: Selected) -> Selected | None:
        """The test rows, if they come from a second file."""
        return None if self.test_table is None else select_alike(self.test_table, selected)


@dataclass(frozen=True, eq=False)
class Dataset:
    """`train` and `test` are scaled. The indices say where their points are in `selected`.

    Test points from a second file are those of `test_file`, and `test_index` is then empty.
    """

    selected: Selected
    train_index: Indices
    test_index: Indices
    scaler: Scaler
    train: Problem
    test: Problem
    test_file: Selected | None = None

    def row(self, point: int) -> int:
        """The table row of a training point. Points are named by their row, counted from 1."""
        return int(self.selected.rows[self.train_index[point]])

    def test_row(self, point: int) -> int:
        """The row of a test point, in the table that it comes from."""
        if self.test_file:
            return int(self.test_file.rows[point])
        return int(self.selected.rows[self.test_index[point]])

    @property
    def test_source(self) -> str:
        """The name of the test rows' file. Blank if they are rows of the table."""
        return self.test_file.table.name if self.test_file else ""

    @property
    def axis_names(self) -> tuple[str, ...]:
        return tuple(self.scaler.axis_name(name) for name in self.selected.feature_names)


def prepare(selected: Selected, preparation: Preparation) -> Dataset:
    train_index, test_index = split_rows(selected.y, preparation)
    test_file = preparation.file_rows(selected)
    parts = scale_parts(selected, train_index, test_file or test_index, preparation.scaling)
    return Dataset(selected, train_index, test_index, *parts, test_file)


def scale_parts(
    selected: Selected, train_index: Indices, held_out: Indices | Selected, scaling: Scaling
) -> tuple[Scaler, Problem, Problem]:
    """A scaler that has seen the training rows only, and both parts scaled by it."""
    whole = len(train_index) == len(selected.y) and (np.diff(train_index) > 0).all()
    train = selected.typed if whole else selected.typed.take(train_index)
    if isinstance(held_out, Selected):
        test, test_y = held_out.typed, held_out.y
    else:
        test, test_y = selected.typed.take(held_out), selected.y[held_out]
    # Test rows may be as small as they like, but must not overflow a score.
    check_size(max(test.largest.max(), 1))
    scaler = fit_scaler(scaling, train)
    return (
        scaler,
        scaler.points(train).labelled(selected.y[train_index], selected.classes),
        scaler.points(test).labelled(test_y, selected.classes),
    )


def split_rows(y: Labels, preparation: Preparation) -> tuple[Indices, Indices]:
    """The training rows, in the order to train on them, and the test rows."""
    everything = np.arange(len(y))
    if not preparation.split.takes_share or not len(y):
        return everything, everything[:0]
    if preparation.split == Split.TAIL:
        train, test = _split_tails(y, preparation.test_size)
    else:
        train, test = _split_at_random(y, preparation)
    if not len(train) or len(_present(y[train])) < len(_present(y)):
        raise InputError(
            _(
                "This split leaves a class with no training points. "
                "Use a smaller test share, a stratified split, or no split."
            )
        )
    return train, test


def _present(y: Labels) -> Indices:
    return np.flatnonzero(np.bincount(y + 1)) - 1


def _split_tails(y: Labels, test_size: float) -> tuple[Indices, Indices]:
    held_out = np.zeros(len(y), np.bool_)
    for label in _present(y):
        rows = np.flatnonzero(y == label)
        kept = int(len(rows) * (1 - as_typed(test_size)))
        held_out[rows[kept:]] = True
    return np.flatnonzero(~held_out), np.flatnonzero(held_out)


def _split_at_random(y: Labels, preparation: Preparation) -> tuple[Indices, Indices]:
    """Draw for draw as scikit-learn's train_test_split, which takes 100 MB to import."""
    random = np.random.RandomState(preparation.seed)
    tested = math.ceil(preparation.test_size * len(y))
    stratified = preparation.split == Split.STRATIFIED
    members = [np.flatnonzero(y == label) for label in _present(y)]
    sizes = np.array([len(rows) for rows in members])
    if tested == len(y) or (
        stratified and (sizes.min() < 2 or min(tested, len(y) - tested) < len(sizes))
    ):
        message = _(
            "{count:,} points are too few for this split: each part needs points of every class. "
            "Add points, change the test share, or use no split."
        )
        raise InputError(message.format(count=len(y)))
    if not stratified:
        order = random.permutation(len(y))
        return order[tested:], order[:tested]
    kept = _apportion(len(y) - tested, sizes, random)
    held_out = _apportion(tested, sizes - kept, random)  # all the rest, but it may draw
    shuffled = [random.permutation(rows) for rows in members]
    train = np.concatenate([rows[:n] for rows, n in zip(shuffled, kept, strict=True)])
    test = np.concatenate([r[n : n + m] for r, n, m in zip(shuffled, kept, held_out, strict=True)])
    return random.permutation(train), random.permutation(test)


def _apportion(total: int, sizes: Indices, random: np.random.RandomState) -> Indices:
    """Whole shares in proportion to the sizes, by largest remainder. Ties are drawn by lot."""
    remainders, shares = np.modf(sizes / sizes.sum() * total)
    for remainder in np.unique(remainders)[::-1]:
        if left := total - int(shares.sum()):
            shares[random.permutation(np.flatnonzero(remainders == remainder))[:left]] += 1
    return shares.astype(np.intp)
