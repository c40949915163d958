"""Numbers, vectors and equations written as the book writes them."""

import math
from collections.abc import Callable, Iterable, Sequence
from decimal import ROUND_DOWN, ROUND_HALF_EVEN, Context, Decimal
from fractions import Fraction
from typing import TypeVar

# A Fraction is known exactly; a float is shown to a few digits.
Number = Fraction | float
Item = TypeVar("Item")

MINUS, CUT = "−", "…"
FLOAT_DIGITS = 7
_SURE_DIGITS = 12
_ZERO = Fraction(0)
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_MOST_UNFOLDED = 5


def as_typed(value: Number) -> Fraction:
    """The decimal that a person typed to get this float: 0.1 is one tenth."""
    if isinstance(value, Fraction):
        return value
    return Fraction(*Decimal(repr(float(value))).as_integer_ratio()) if value else _ZERO


def sure_digits(value: Number) -> float:
    """A result, with only the digits that agree with a calculation on paper."""
    return float(value if isinstance(value, Fraction) else f"{value:.{_SURE_DIGITS}g}")


def is_decimal(value: Fraction) -> bool:
    """Whether its decimal ends."""
    return pow(10, value.denominator.bit_length(), value.denominator) == 0


def plain(value: Number, digits: int | None = None, rounding: str = ROUND_HALF_EVEN) -> str:
    """The value in ASCII, for files and scripts. With no `digits`, a Fraction is given in full."""
    if value == 0:
        return "0"
    if not isinstance(value, Fraction) and math.isinf(value):
        return str(value)
    numerator, denominator = value.as_integer_ratio()
    if digits is None and isinstance(value, Fraction):
        if not is_decimal(value):
            return f"{Decimal(numerator)}/{Decimal(denominator)}"
        digits = 16 + numerator.bit_length() + denominator.bit_length()
    context = Context(digits := digits or FLOAT_DIGITS, rounding)
    decimal = context.divide(Decimal(numerator), Decimal(denominator)).normalize(context)
    positional = -6 <= decimal.adjusted() < max(min(digits, 16), FLOAT_DIGITS)
    return format(decimal, "f" if positional else "e").replace("e+", "e")


def number(value: Number, digits: int | None = None) -> str:
    """An exact value that is too long to read is cut short, and shows it: 0.3174603…"""
    text = plain(value, digits)
    if isinstance(value, Fraction) and not digits and len(text) > (10 if "/" in text else 20):
        head, e, exponent = plain(value, FLOAT_DIGITS, ROUND_DOWN).partition("e")
        zeros = "0" * (FLOAT_DIGITS - len(head.replace(".", "").lstrip("-0")))
        text = f"{head}{'.' * (bool(zeros) and '.' not in head)}{zeros}{CUT}{e}{exponent}"
    return text.replace("-", MINUS)


def factor(value: Number) -> str:
    """The value as it stands after an operator: in brackets when negative or a fraction."""
    return f"({text})" if "/" in (text := number(value)) or value < 0 else text


def signed(value: Number) -> str:
    """The value as the next term of a sum: "+ 2" or "− 2"."""
    return f"{MINUS if value < 0 else '+'} {number(value).removeprefix(MINUS)}"


def percent(share: float) -> str:
    """Never 100% while anything is wrong."""
    shown = f"{100 * share:.1f}"
    return ("99.9" if shown == "100.0" and share < 1 else shown.removesuffix(".0")) + "%"


def label(y: int) -> str:
    return "+1" if y > 0 else f"{MINUS}1"


def folded(items: Sequence[Item], fold: bool = True) -> Sequence[Item | None]:
    """Of many items, the first three, None for those left out, and the last."""
    return (*items[:3], None, items[-1]) if fold and len(items) > _MOST_UNFOLDED else items


def vector(values: Iterable[Number], digits: int | None = None, fold: bool = False) -> str:
    shown = folded(tuple(values), fold)
    return "(" + ", ".join(CUT if each is None else number(each, digits) for each in shown) + ")"


def superscript(symbol: str, index: int) -> str:
    return f"{symbol}⁽{str(index).translate(_SUPERSCRIPTS)}⁾"


def raised(base: str, power: int) -> str:
    return base + str(power).translate(_SUPERSCRIPTS)


def subscript(symbol: str, *indices: int) -> str:
    return symbol + ",".join(str(index).translate(_SUBSCRIPTS) for index in indices)


def linear_form(
    values: Sequence[Number],
    write: Callable[[Number], str] = number,
    names: Sequence[str] = (),
    fold: bool = False,
) -> str:
    """w·x + b from (w, b), less zero terms and unit coefficients, such as 3x⁽¹⁾ + x⁽²⁾ − 5."""
    names = names or [superscript("x", place) for place in range(1, len(values))]
    terms = [pair for pair in zip(values, (*names, ""), strict=True) if pair[0] != 0]
    text = ""
    for pair in folded(terms, fold):
        if pair is None:
            text += f" + {CUT}"
            continue
        coefficient, name = pair
        term = write(coefficient).replace("-", MINUS).removeprefix(MINUS)
        if name:
            term = ("" if term == "1" else f"({term})" if "/" in term else term) + name
        if text:
            text += f" {MINUS if coefficient < 0 else '+'} {term}"
        else:
            text = MINUS + term if coefficient < 0 else term
    return text or "0"
