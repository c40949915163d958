import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron_gui.data.cells import format_number, format_numbers
from perceptron_gui.files.spreadsheet import clipboard_text, number_cell, quotient_cells, safe_cell


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "\t=1", "＝1+1"])
def test_formulas_become_text(text):
    assert safe_cell(text) == "'" + text


@pytest.mark.parametrize("text", ["<=50K", "R&D", "a_b%", "", "+", "-", "+1", "-1.5e-3", "甲"])
def test_other_cells_stay(text):
    assert safe_cell(text) == text


def test_copied_rows_have_tabs_and_numbers_that_spreadsheets_read():
    assert clipboard_text([["−1e−9", "a\tb"], ["=x", ""]]) == '-1e-9\t"a\tb"\n\'=x\t\n'


def test_numbers_keep_the_digits_that_their_arithmetic_has():
    assert number_cell(Fraction(-3, 10)) == "-0.3"
    assert number_cell(0.1 + 0.2) == "0.30000000000000004"
    assert number_cell(0.1 + 0.2, rounded=True) == "0.3"
    assert number_cell(-0.0) == "0"


@given(st.lists(st.floats(allow_infinity=False) | st.just(math.nan) | st.integers(-99, 99)))
def test_many_numbers_are_written_as_each_alone_is(numbers):
    assert format_numbers(np.array(numbers, float)) == list(map(format_number, numbers))


@given(
    st.lists(st.integers(-(10**16), 10**16), min_size=1),
    st.sampled_from([1, 2, 8, 1000, 5**9, 10**15, 10**20]),
)
def test_a_score_whose_decimal_ends_is_written_in_full(tops, bottom):
    cells = quotient_cells(np.array(tops, object), bottom)
    assert list(map(Fraction, cells)) == [Fraction(top, bottom) for top in tops]
