from fractions import Fraction

import pytest

from perceptron_gui.files.spreadsheet import clipboard_text, number_cell, safe_cell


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
