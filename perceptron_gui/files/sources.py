"""Opening whatever the user names: a saved experiment, a data file or pasted text."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from perceptron_gui.data.options import ReadOptions
from perceptron_gui.data.suggestion import choice_notes
from perceptron_gui.errors import Progress, no_progress
from perceptron_gui.files.experiment_file import SUFFIX

if TYPE_CHECKING:
    from perceptron_gui.data.reading import Reading

type Source = Path | str  # a file, or pasted text


def is_experiment(source: Source) -> bool:
    return isinstance(source, Path) and source.suffix.lower() == SUFFIX


def reading_of(
    source: Source, options: ReadOptions, progress: Progress = no_progress, **rest: Any
) -> Reading:
    """The table, with notes on its first choices too, and the options that it was read with."""
    from perceptron_gui.data.reading import read_table  # imports pandas, which is slow

    reading = read_table(source, options, progress, **rest)
    notes = (*reading.table.notes, *choice_notes(reading.table))
    return replace(reading, table=replace(reading.table, notes=notes))
