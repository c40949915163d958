from fractions import Fraction

import pytest

from perceptron_gui.notation import linear_form, number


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
