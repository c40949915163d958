import numpy as np
import pytest

from perceptron_gui.data.cells import parse_number
from perceptron_gui.data.table import Column, Table
from perceptron_gui.errors import InputError


def book():
    return Table.from_rows("book", ["x", "y", "class"], [[3, 3, "+1"], [4, 3, "+1"], [1, 1, "-1"]])


@pytest.mark.parametrize(
    ("text", "number"),
    [("0.3", 0.3), (" −1.5 ", -1.5), ("１２．５", 12.5), ("+.5e1", 5.0)]
    + [(text, None) for text in ["", "nan", "inf", "1e999", "1_0", "1,5", "2²"]],
)
def test_parse_number(text, number):
    assert parse_number(text) == number


def test_cells_stay_as_typed():
    cells = ["+1", "01", "1.0", "None", "TRUE", "2.5", ""]
    column = Column.from_cells("c", cells)
    assert column.cells(0, 7) == [column.cell(row) for row in range(7)] == cells
    np.testing.assert_array_equal(column.numbers, [1, 1, 1, np.nan, np.nan, 2.5, np.nan])
    assert column.missing_count == 3


@pytest.mark.parametrize(
    ("cells", "numeric"),
    [([1, "oops", 3], True), ([1, "?", "NA", None], True), ([], True), (["a", "b", 1], False)],
)
def test_which_columns_are_numeric(cells, numeric):
    assert Column.from_cells("c", cells).is_numeric is numeric


def test_blank_and_repeated_names_become_unique():
    table = Table.from_rows("t", ["x", "x", " ", "x (2)"], [])
    assert table.column_names == ("x", "x (3)", "Column 3", "x (2)")


def test_edits_leave_the_original_alone():
    table = book()
    edited = table.with_cells(0, {0: 0.5, 2: "-1"}).with_row({0: "7", 2: "new"}).without_row(1)
    assert [column.cells(0, 3) for column in edited.columns] == [
        ["0.5", "1", "7"],
        ["3", "1", ""],
        ["-1", "-1", "new"],
    ]
    assert table.same_as(book())
    assert not table.same_as(edited)


def test_same_as_compares_what_the_cells_show():
    table = book()
    respelt = table.with_cells(0, {2: "1.0"})
    assert not table.same_as(respelt)
    assert table.same_as(respelt.with_cells(0, {2: "+1"}))


def test_columns_are_found_by_name_or_position():
    assert book().find_columns(["y", "1", "Class"]) == [1, 0, 2]
    with pytest.raises(InputError, match="x, y, class"):
        book().find_columns(["4"])


def test_numbers_are_all_names_or_all_positions():
    table = Table.from_rows("t", ["0", "1", "2"], [])
    assert table.find_columns(["1"]) == [1]
    assert table.find_columns(["0", "1", "2"]) == table.find_columns(["1", "2", "3"]) == [0, 1, 2]
