from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron_gui.notation import linear_form, number, numbers_alike, plain


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (Fraction(3, 10), "0.3"),
        (Fraction(-1007, 10), "−100.7"),
        (Fraction(51, 10**7), "0.0000051"),
        (Fraction(10**12), "1000000000000"),
        (Fraction(123456789123, 10**6), "123456.789123"),
        (Fraction(-2, 3), "−2/3"),
        (Fraction(10**9, 3 * 10**9 + 1), "0.3333333…"),
        (1 + Fraction(1, 10**30), "1.000000…"),
        (Fraction(10**40 + 1), "1.000000…e40"),
        (0.1 + 0.2, "0.3"),
        (-0.0, "0"),
        (-1.7763568394002505e-15, "−1.776357e−15"),
        (2.5e12, "2.5e12"),
    ],
)
def test_numbers(value, text):
    assert number(value) == text


@pytest.mark.parametrize(
    ("w", "b", "text"),
    [
        ((3, 1), -5, "3x + y − 5"),
        ((0, -1), 0, "−y"),
        ((0, 0), -2, "−2"),
        ((0, 0), 0, "0"),
        ((Fraction(-1, 3), 0), Fraction(2, 3), "−(1/3)x + 2/3"),
    ],
)
def test_linear_forms(w, b, text):
    assert linear_form((*w, b), names="xy") == text


@given(st.integers(-(10**17), 10**17) | st.integers(-(10**7), 10**7), st.integers(0, 12))
def test_a_decimal_is_written_with_all_its_digits_and_no_more(digits, places):
    value = Fraction(digits, 10**places)
    assert Fraction(text := plain(value)) == value
    assert not ("." in text and text.endswith("0") and "e" not in text)
    assert ("e" in text) == (bool(value) and not Fraction(1, 10**6) <= abs(value) < 10**16)


@pytest.mark.parametrize(
    ("values", "texts"),
    [
        ([-5e6, -0.0, 5e6, 1e7, 1.5e7], ["−5e6", "0", "5e6", "1e7", "1.5e7"]),
        ([5e-7, 1e-6], ["5e−7", "1e−6"]),
        ([-0.5, 0.0, 2000.0], ["−0.5", "0", "2000"]),
    ],
)
def test_the_ticks_of_an_axis_share_one_form(values, texts):
    assert numbers_alike(values, 3) == texts
