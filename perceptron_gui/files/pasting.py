"""Text from the clipboard, put into the table that is open."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from itertools import islice, zip_longest

from perceptron_gui.data.cells import ascii_form, means_missing, parse_number
from perceptron_gui.data.options import ReadOptions
from perceptron_gui.editing import with_cells, with_columns, with_feature
from perceptron_gui.errors import InputError
from perceptron_gui.experiment import Experiment
from perceptron_gui.files.sources import reading_of
from perceptron_gui.files.spreadsheet import safe_cell
from perceptron_gui.i18n import _

_MAX_CHARACTERS = 2**21
_MAX_CELLS = 10**6
_SEPARATED_NUMBERS = re.compile(r"\d[ ,;]+[-+]?\.?\d")


def pasted(
    experiment: Experiment, text: str, rows: Iterable[int], column: int, copied_here: bool = False
) -> Experiment:
    """Cells go into `rows`, from `column` on. Printed points, such as (1,1)+, become new rows."""
    from perceptron_gui.data.reading.points import printed_points  # imports pandas, which is slow

    _check_pasted_size(len(text), _MAX_CHARACTERS)
    table = experiment.table
    printed = None if copied_here else printed_points(text)
    separated = not copied_here and "\t" not in text and _SEPARATED_NUMBERS.search(ascii_form(text))
    if printed or separated:
        read = printed or reading_of(text, ReadOptions()).table
        columns = [each.cells(0, len(read)) for each in read.columns]
    else:
        columns = _split(text)
        if len(columns) > 1 and columns[0][0] == _("Used as"):  # whole rows of this table
            columns, column = columns[1:], 0
        if _has_headings(experiment, columns, column, copied_here):
            columns = [cells[1:] for cells in columns]
    if not columns:
        raise InputError(_("There is nothing to paste. Copy some cells or points first."))

    places: Sequence[int] = range(column, column + len(columns))
    if printed:
        rows = range(len(table), len(table) + len(columns[0]))
        # A blank canvas takes points of any length.
        while not len(table) and len(experiment.selection.features) + 1 < len(columns):
            experiment = with_feature(experiment)
        places = _point_columns(experiment, len(columns), printed.column_names[-1] == "y")
    experiment = with_columns(experiment, max(places) + 1)
    cells = dict(zip(places, columns, strict=False))
    return with_cells(experiment, list(islice(rows, len(columns[0]))), cells)


def _point_columns(experiment: Experiment, count: int, labelled: bool) -> Sequence[int]:
    """Where the cells of a printed point go. Its class goes in the class column."""
    chosen = experiment.selection
    if count > len(chosen.features) + 1:
        others = (index for index in range(count) if index != chosen.label)
        return (*islice(others, count - labelled), chosen.label)
    return (*chosen.features[: count - labelled], chosen.label)


def _split(text: str) -> list[list[str]]:
    """The columns of a spreadsheet's cells, without the apostrophes that copying added."""
    try:
        rows = list(csv.reader(io.StringIO(text, newline=None), delimiter="\t"))
    except csv.Error as error:
        raise InputError(_("That text is too long for a cell. Copy only the cells.")) from error
    _check_pasted_size(len(rows) * max(map(len, rows), default=0), _MAX_CELLS)
    return [
        [cell[1:] if cell and safe_cell(cell[1:]) == cell else cell for cell in cells]
        for cells in zip_longest(*rows, fillvalue="")
    ]


def _has_headings(
    experiment: Experiment, columns: list[list[str]], first: int, copied_here: bool
) -> bool:
    """Whether the top row names columns of this table, or has words where features belong."""
    if not columns or len(columns[0]) < 2:
        return False
    top = [cells[0] for cells in columns]
    words = [parse_number(cell) is None and not means_missing(cell) for cell in top]
    if copied_here or (any(words) and set(top) <= set(experiment.table.column_names)):
        return True
    numeric = {
        at for at in experiment.selection.features if experiment.table.columns[at].is_numeric
    }
    features = [word for at, word in enumerate(words, first) if at in numeric]
    numbers = (re.search(r"^\W*\d", cell) for cell in top)  # 1,5 and $3 are no headings
    return bool(features) and all(features) and not any(numbers)


def _check_pasted_size(size: int, limit: int) -> None:
    if size > limit:
        raise InputError(
            _("That is too much to paste into cells. Edit ▸ Paste a table opens it as a new table.")
        )
