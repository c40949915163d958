import pytest

from perceptron_gui.wording.brief import brief


@pytest.mark.parametrize(
    ("text", "short"),
    [
        ("w = (3.556875, −0.2120338)    b = −1", "w ≈ (3.557, −0.2120)    b = −1"),
        ("s = 0.3174603…,  y = −1", "s ≈ 0.3175,  y = −1"),
        ("b ← 1.234567 − 0.234567\n    = 1\nk = 2", "b ← 1.235 − 0.2346\n    ≈ 1\nk = 2"),
        ("h = sign(1.367123) = +1", "h = sign(1.367) = +1"),
        ("1.367123 > 0.2, so y = +1", "1.367 > 0.2, so y = +1"),
        ("1.367123 > 0.2，所以 y = +1", "1.367 > 0.2，所以 y = +1"),
        ("123456.789 and 1.234567e-9", "123456.8 and 1.235e-9"),
        ("w = (77.2, −102.15), 1416000 of 1,518", "w = (77.2, −102.15), 1416000 of 1,518"),
    ],
)
def test_only_long_decimals_are_rounded_and_the_sign_says_so(text, short):
    assert brief(text) == short
