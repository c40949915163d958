"""sheets: the one command that reads no data."""

from argparse import Namespace
from pathlib import Path

from perceptron_gui.cli.commands import Answer
from perceptron_gui.cli.terminal import progress_bar
from perceptron_gui.files.sheets import Sheets, export_sheets, keys_path
from perceptron_gui.grid import Grid
from perceptron_gui.i18n import _
from perceptron_gui.learning.books import Book
from perceptron_gui.learning.settings import Form


def write_sheets(arguments: Namespace) -> Answer:
    path = Path(arguments.output)
    sheets = Sheets(arguments.count, arguments.seed, Book(arguments.book), Form(arguments.form))
    with progress_bar(_("Working")) as progress:
        seeds = export_sheets(path, sheets, progress)
    files = {"sheets": str(path), "keys": str(keys_path(path))}
    rows = (
        (_("Practice sheets"), files["sheets"]),
        (_("Keys to the practice sheets"), files["keys"]),
        (_("Problems"), f"{len(seeds):,} ({seeds[0]}–{seeds[-1]})"),
    )
    return Answer([Grid("", (), rows)], {**files, "seeds": seeds})
