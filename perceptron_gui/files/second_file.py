"""Reading a file of rows to classify or to test on, as the training file was read."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from perceptron_gui.data.cells import format_number, means_missing
from perceptron_gui.data.labels import UNKNOWN, classes
from perceptron_gui.data.options import DETECT, AmbiguousInput, ReadOptions
from perceptron_gui.data.selection import select, select_alike
from perceptron_gui.data.table import NO_TEXT, Column, Table
from perceptron_gui.errors import InputError, Progress
from perceptron_gui.experiment import Experiment
from perceptron_gui.files.matching import as_test_table, feature_columns, has_names, with_words_of
from perceptron_gui.i18n import _

if TYPE_CHECKING:
    from perceptron_gui.data.reading import Reading

# Beside training values below this, 1.200 is not twelve hundred.
_FAR_FROM_THOUSANDS = 100


def passed_on(given: ReadOptions, reading: Reading) -> ReadOptions:
    """What a second file inherits: the options given, and what its own cells may not show."""
    return replace(given, encoding=reading.options.encoding, decimal=reading.options.decimal)


@dataclass(frozen=True)
class SecondFile:
    """`first` is passed on by the training file, and yields to this file's evident layout.

    `given` is the user's word on this file, and yields to nothing.
    """

    path: Path
    first: ReadOptions = DETECT
    given: ReadOptions = DETECT
    copied: bool = True  # its other columns will be written out again, so keep their spelling

    def test_table(self, experiment: Experiment, progress: Progress) -> Table:
        """This file's rows, as a Preparation holds them."""
        table = as_test_table(replace(self, copied=False).read(experiment, progress)[0], experiment)
        if not len(select_alike(table, select(experiment.table, experiment.selection)).rows):
            message = _(
                "No row of “{name}” has the chosen features and one of the chosen classes. "
                "Choose another file, or other classes."
            )
            raise InputError(message.format(name=table.name))
        return table

    def read(self, experiment: Experiment, progress: Progress) -> tuple[Table, ReadOptions]:
        """The first way of reading that best finds the features: by name, and as numbers."""
        best: tuple[tuple[bool, int], Table, list[Column], ReadOptions] | None = None
        failure, trained = None, _trained(experiment)
        for options in dict.fromkeys(self._ways(progress)):
            try:
                table, features = self._features(options, experiment, progress)
            except InputError as error:
                failure = failure if isinstance(failure, AmbiguousInput) else error
                continue
            # Where the layout is detected, reading again would find no other names.
            imposed = replace(options, decimal=None) != DETECT
            faults = not has_names(table, trained), _unreadable(features, trained)
            if best is None or faults < best[0]:
                best = faults, table, features, options
            if not (faults[1] or (faults[0] and imposed)):
                break
        if best is None:
            assert failure
            raise failure
        _faults, table, features, options = best
        if not (options.decimal or self.first.decimal):
            self._check_mark(features, options, experiment, progress)
        return table, options

    def _ways(self, progress: Progress) -> Iterator[ReadOptions]:
        first = self._inherited(progress)
        for layout in (first, ReadOptions(first.encoding, sheet=first.sheet), DETECT):
            for decimal in (first.decimal, None):
                yield replace(layout, decimal=decimal).overridden(self.given)

    def _inherited(self, progress: Progress) -> ReadOptions:
        """Unicode shows itself, while other encodings can only be guessed."""
        first = self.first
        if (first.encoding or "").startswith("utf"):
            first = replace(first, encoding=None)
        if first.encoding or first.sheet:
            with suppress(InputError):
                start = _read_table(self.path, ReadOptions(decimal="."), progress, max_rows=1)
                if (start.options.encoding or "").startswith("utf"):
                    first = replace(first, encoding=None)
                if first.sheet not in start.sheets:
                    first = replace(first, sheet=None)
        return first

    def _features(
        self, options: ReadOptions, experiment: Experiment, progress: Progress
    ) -> tuple[Table, list[Column]]:
        trained = _trained(experiment)
        used = {
            each.name for each in (*trained, experiment.table.columns[experiment.selection.label])
        }
        reading = _read_table(
            self.path, options, progress, as_typed=lambda name: self.copied and name not in used
        )
        table = with_words_of(trained, reading.table)
        return table, feature_columns(table, trained)

    def _check_mark(
        self,
        features: list[Column],
        options: ReadOptions,
        experiment: Experiment,
        progress: Progress,
    ) -> None:
        """Typed points and files of format 1 have no decimal mark, so ask if it matters."""
        suspects = [
            index
            for index, trained in enumerate(_trained(experiment))
            if np.any(np.abs(trained.numbers) >= _FAR_FROM_THOUSANDS)
            and _may_be_thousands(features[index].numbers)
        ]
        if not suspects:
            return
        try:
            others = self._features(replace(options, decimal=","), experiment, progress)[1]
        except InputError:
            return
        if _unreadable(others, _trained(experiment)) > _unreadable(features, _trained(experiment)):
            return
        for index in suspects:
            point, comma = features[index], others[index]
            for row in np.flatnonzero(np.abs(comma.numbers) > np.abs(point.numbers))[:1]:
                message = _(
                    "“{cell}” in column “{column}” is {with_point} if the decimal mark is a point "
                    "and {with_comma} if it is a comma. Choose the decimal mark."
                ).format(
                    cell=f"{point.numbers[row]:.3f}",
                    column=point.name,
                    with_point=format_number(point.numbers[row]),
                    with_comma=format_number(comma.numbers[row]),
                )
                raise AmbiguousInput(message, "decimal")


def _read_table(path: Path, options: ReadOptions, progress: Progress, **rest: Any) -> Reading:
    from perceptron_gui.data.reading import read_table  # imports pandas, which is slow

    return read_table(path, options, progress, **rest)


def _trained(experiment: Experiment) -> list[Column]:
    return experiment.selection.columns(experiment.table)


def _may_be_thousands(numbers: np.ndarray) -> bool:
    """Spares most files a second reading: no group of digits gives 0.5 or 1234.5."""
    sizes = np.abs(numbers[numbers % 1 > 0])
    return bool(np.all((sizes > 1) & (sizes < 1000) & (sizes.round(3) == sizes)))


def _unreadable(features: list[Column], trained: list[Column]) -> int:
    """How many cells hold neither a number or a known word, nor a mark of a missing one."""
    count = 0
    for column, like in zip(features, trained, strict=True):
        if not like.is_numeric:
            count += int(np.sum(classes(like).codes_of(classes(column)) == UNKNOWN))
            continue
        codes = column.all_codes()[np.isnan(column.numbers)]
        words, uses = np.unique(codes[codes != NO_TEXT], return_counts=True)
        count += sum(uses[[not means_missing(column.texts[word]) for word in words]].tolist())
    return count
