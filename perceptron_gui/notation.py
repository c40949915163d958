"""Numbers, vectors and equations written as the book writes them."""

import math
from collections.abc import Iterable, Sequence
from decimal import Context, Decimal
from fractions import Fraction

# A Fraction is known exactly and is shown in full; a float is shown to a few digits.
Number = Fraction | float

MINUS = "−"
FLOAT_DIGITS = 7
_EXACT_DIGITS = 60
_SURE_DIGITS = 12
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def as_typed(value: float) -> Fraction:
    """The decimal that a person typed to get this float: 0.1 is one tenth."""
    return Fraction(repr(float(value)))


def sure_digits(value: float) -> float:
    """A rounded result, cut to the digits that still agree with a calculation on paper."""
    return float(f"{value:.{_SURE_DIGITS}g}")


def plain(value: Number, digits: int | None = None) -> str:
    """The value in ASCII, for files and scripts."""
    exact = isinstance(value, Fraction)
    if value == 0:
        return "0"
    if not exact and math.isinf(value):
        return str(value)
    if digits is None:
        digits = _EXACT_DIGITS if exact else FLOAT_DIGITS
    context = Context(prec=digits)
    numerator, denominator = value.as_integer_ratio()
    decimal = context.divide(Decimal(numerator), Decimal(denominator)).normalize(context)
    positional = -6 <= decimal.adjusted() < max(min(digits, 16), FLOAT_DIGITS)
    return format(decimal, "f" if positional else "e").replace("e+", "e")


def number(value: Number, digits: int | None = None) -> str:
    return plain(value, digits).replace("-", MINUS)


def _size(value: Number) -> str:
    return number(value).removeprefix(MINUS)


def factor(value: Number) -> str:
    """The value as it stands after an operator: in brackets when negative."""
    return f"({number(value)})" if value < 0 else number(value)


def signed(value: Number) -> str:
    """The value as the next term of a sum: "+ 2" or "− 2"."""
    return f"{MINUS if value < 0 else '+'} {_size(value)}"


def percent(share: float) -> str:
    """Never 100% while anything is wrong."""
    shown = f"{100 * share:.1f}"
    return ("99.9" if shown == "100.0" and share < 1 else shown.removesuffix(".0")) + "%"


def label(y: int) -> str:
    return "+1" if y > 0 else f"{MINUS}1"


def class_name(y: int, name: str) -> str:
    """A class with its label, as in "setosa (−1)", unless its name is that label."""
    same = name.replace("-", MINUS).removeprefix("+") == label(y).removeprefix("+")
    return label(y) if same else f"{name} ({label(y)})"


def vector(values: Iterable[Number], digits: int | None = None) -> str:
    return "(" + ", ".join(number(value, digits) for value in values) + ")"


def subscript(symbol: str, *indices: int) -> str:
    return symbol + ",".join(str(index).translate(_SUBSCRIPTS) for index in indices)


def linear_form(w: Sequence[Number], b: Number, names: Sequence[str] = ("x⁽¹⁾", "x⁽²⁾")) -> str:
    """w·x + b with zero terms and unit coefficients left out, such as 3x⁽¹⁾ + x⁽²⁾ − 5."""
    text = ""
    for coefficient, name in zip((*w, b), (*names, ""), strict=True):
        if coefficient == 0:
            continue
        term = ("" if coefficient in (1, -1) and name else _size(coefficient)) + name
        if text:
            text += f" {MINUS if coefficient < 0 else '+'} {term}"
        else:
            text = MINUS + term if coefficient < 0 else term
    return text or "0"
