"""Cells that are more than a plain number or a plain word."""

import json

import numpy as np
import pytest

from perceptron_gui.data.labels import classes
from perceptron_gui.data.reading import read_table
from perceptron_gui.data.table import Column
from perceptron_gui.errors import no_progress
from perceptron_gui.files.table_json import table_from_json, table_to_json


def first_column(cells, header="x;y;c\n"):
    rows = (f"{cell};{row % 7};{'abc'[row % 3]}\n" for row, cell in enumerate(cells))
    return read_table(header + "".join(rows)).table.columns[0]


@pytest.mark.parametrize("header", ["", "x;y;c\n"])
@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["12.5%", "0", "−3 %"], [12.5, 0, -3]),
        (["$1,200.50", "-$3", "($4.50)"], [1200.5, -3, -4.5]),
        (["$1,200", "$950", "($300)"], [1200, 950, -300]),
        (["1.200 €", "3,5 €", "4 €"], [1200, 3.5, 4]),
        (["￥12", "￥3", "￥4"], [12, 3, 4]),
        (["12元", "3元", "4元"], [12, 3, 4]),
        (["1.5 km/h", "2km/h", "3 km/h"], [1.5, 2, 3]),
        (["20°C", "-5°C", "0°C"], [20, -5, 0]),
        (["1 year", "2 years", "3 years"], [1, 2, 3]),
        (["1/3", "−2/3", "2"], [1 / 3, -2 / 3, 2]),
        (["1/2000", "1", "2"], [0.0005, 1, 2]),
        (["yes", "No", "no"], [1, 0, 0]),
        (["是", "否", "是"], [1, 0, 1]),
    ],
)
def test_cells_are_numbers_and_keep_their_text(cells, numbers, header):
    column = first_column(cells * 2, header)
    assert column.numbers.tolist() == numbers * 2
    assert column.cells(0, 9) == cells * 2


@pytest.mark.parametrize(
    "cells",
    [
        ["5 kg", "300 g", "2 kg"],
        ["12%", "15%", "0.2"],
        ["1/3/2020", "2/3/2020", "3/3/2020"],
        ["03/2020", "11/2020", "12/2020"],
        ["10/2020", "11/2020", "12/2020"],
        ["01/03", "11/12", "12/12"],
        ["1/0", "2/0", "3/0"],
        ["red", "green", "blue"],
    ],
)
def test_other_cells_stay_text(cells):
    column = first_column(cells)
    assert not column.is_numeric
    assert column.cells(0, 3) == cells


def test_names_with_units_over_plain_numbers_are_a_header():
    table = read_table("2019年,5%,c\n1.5,2,a\n3,4,b\n").table
    assert table.column_names == ("2019年", "5%", "c")


def test_an_edit_may_use_the_columns_unit_but_no_other():
    column = first_column(["$1", "$2", "$3"]).spliced(1, 3, ["$5.50", "5 kg"])
    np.testing.assert_array_equal(column.numbers, [1, 5.5, np.nan])


def test_two_words_keep_their_numbers_through_edits():
    column = Column.from_cells("sex", ["male", "female", "?", "Male"])
    assert column.word_key.lower() == "female = 0, male = 1"
    assert classes(column).names == ("female", "male")
    moved = column.spliced(0, 1, [0.4]).spliced(2, 3, ["female"])
    assert moved.numbers.tolist() == [0.4, 0, 0, 1]
    assert not column.spliced(2, 3, ["other"]).is_numeric


def test_a_second_file_takes_the_numbers_of_the_first():
    known = Column.from_cells("sex", ["male", "female"]).word_numbers
    second = Column.from_cells("sex", ["MALE", "other", "1"]).with_word_numbers(known)
    np.testing.assert_array_equal(second.numbers, [1, np.nan, 1])


KEPT = [
    "110101200503071001",
    "9007199254740993",
    "000123",
    "+8613800000000",
    "1/3",
]


@pytest.mark.parametrize("row", [0, 200, 60_000])
@pytest.mark.parametrize("cell", KEPT)
def test_digits_that_a_float_would_lose_are_kept_anywhere(cell, row):
    cells = [str(n) for n in range(row + 20)]
    cells[row] = cell
    assert first_column(cells).cells(0, len(cells)) == cells


@pytest.mark.parametrize("cell", ["0.12345678901234567891", "1234567.8901234567891"])
def test_decimals_longer_than_programs_print_are_kept(cell):
    assert first_column([cell, *(f"{n}.5" for n in range(400))]).cell(0) == cell


@pytest.mark.parametrize("spec", ["", ".17g", ".18e", ".6f"])
def test_floats_that_a_program_printed_need_no_text(spec):
    numbers = np.random.default_rng(0).normal(size=3000).tolist()
    column = first_column([format(number, spec) for number in numbers])
    assert column.texts == ()


@pytest.mark.parametrize("rows", [120, 20_000])
def test_texts_and_their_numbers_are_saved(rows):
    ids = [str(110101200503071001 + row) for row in range(rows)]
    lines = (f"{id},{row % 9}%,{row % 5}/3,{'ny'[row % 2]}\n" for row, id in enumerate(ids))
    table = read_table("".join(lines)).table
    saved = table_from_json(as_json(table), no_progress)
    assert saved.same_as(table)
    assert saved.columns[0].cells(0, rows) == ids
    assert len(classes(saved.columns[0]).names) == rows


def as_json(table):
    return json.loads(json.dumps(table_to_json(table, no_progress)))


@pytest.mark.parametrize("late", ["+1", "-0", "01", "1 ", "1.0", "", "TRUE"])
def test_a_label_keeps_its_spelling_long_after_plain_whole_numbers(late):
    rows = "".join(f"{row}.5,{row % 2}\n" for row in range(1000))
    table = read_table(f"x,y\n{rows}0.5,{late}\n").table
    assert table.columns[1].cells(999, 1001) == ["1", late]


def test_a_header_of_numbers_is_dropped_where_it_recurs_among_whole_numbers():
    block = "0,1,class\n" + "5,7,a\n6,8,b\n" * 500
    assert len(read_table(block * 2).table) == 2000
