"""Opening whatever the user names: a saved experiment, a data file or pasted text."""

from pathlib import Path

from perceptron_gui.data.options import ReadOptions
from perceptron_gui.data.table import Table
from perceptron_gui.errors import Progress, no_progress
from perceptron_gui.files.experiment_file import SUFFIX

Source = Path | str  # a file, or pasted text


def is_experiment(source: Source) -> bool:
    return isinstance(source, Path) and source.suffix.lower() == SUFFIX


def table_of(source: Source, options: ReadOptions, progress: Progress = no_progress) -> Table:
    from perceptron_gui.data.reading import read_table  # imports pandas, which is slow

    return read_table(source, options, progress).table
