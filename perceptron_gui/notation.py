"""Numbers, vectors and equations written as the book writes them."""

import math
from collections.abc import Callable, Iterable, Sequence
from decimal import ROUND_DOWN, ROUND_HALF_EVEN, Context, Decimal
from fractions import Fraction
from functools import lru_cache

# A Fraction is known exactly; a float is shown to a few digits.
type Number = Fraction | float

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


def plain(value: Number, digits: int | None = None, rounding: str = ROUND_HALF_EVEN) -> str:
    """The value in ASCII, for files and scripts. With no `digits`, a Fraction is given in full."""
    if not isinstance(value, Fraction):
        digits = digits or FLOAT_DIGITS
        quick = digits <= 16 and rounding == ROUND_HALF_EVEN
        if quick and "e" not in (text := f"{value:.{digits}g}"):
            return text if value else "0"
        if math.isinf(value):
            return str(value)
    return _written(*value.as_integer_ratio(), digits, rounding)


@lru_cache(1024)  # a row of a table has each weight several times
def _written(top: int, bottom: int, digits: int | None, rounding: str) -> str:
    if not top:
        return "0"
    if not digits:
        # Of up to 15 digits, as most weights are, a float's own text is exact and much quicker.
        if not 10**9 % bottom and bottom <= 10**4 * abs(top) < 10**10 * bottom:
            return repr(top / bottom).removesuffix(".0")
        if pow(10, bottom.bit_length(), bottom):  # its decimal never ends
            return f"{Decimal(top)}/{Decimal(bottom)}"
        digits = 16 + top.bit_length() + bottom.bit_length()
    context = Context(digits, rounding)
    decimal = context.divide(top, bottom).normalize(context)
    positional = -6 <= decimal.adjusted() < max(min(digits, 16), FLOAT_DIGITS)
    return format(decimal, "f" if positional else "e").replace("e+", "e")


def number(value: Number, digits: int | None = None) -> str:
    """An exact value that is too long to read is cut short, and shows it: 0.3174603…"""
    text = plain(value, digits)
    if len(text) > (10 if "/" in text else 20) and not digits and isinstance(value, Fraction):
        head, e, exponent = plain(value, FLOAT_DIGITS, ROUND_DOWN).partition("e")
        zeros = "0" * (FLOAT_DIGITS - len(head.replace(".", "").lstrip("-0")))
        text = f"{head}{'.' * (bool(zeros) and '.' not in head)}{zeros}{CUT}{e}{exponent}"
    return text.replace("-", MINUS)


def numbers_alike(values: Sequence[float], digits: int) -> list[str]:
    """If one needs a power of ten, all but 0 get one."""
    texts = [plain(value, digits) for value in values]
    if any("e" in text for text in texts):
        texts = [f"{Decimal(text).normalize():e}" if text != "0" else text for text in texts]
    return [text.replace("e+", "e").replace("-", MINUS) for text in texts]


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


def folded[Item](items: Sequence[Item], fold: bool = True) -> Sequence[Item | None]:
    """Of many items, the first three, None for those left out, and the last."""
    return (*items[:3], None, items[-1]) if fold and len(items) > _MOST_UNFOLDED else items


def vector(values: Iterable[Number], digits: int | None = None, fold: bool = False) -> str:
    shown = folded(tuple(values), fold)
    return "(" + ", ".join([CUT if v is None else number(v, digits) for v in shown]) + ")"


def superscript(symbol: str, index: int) -> str:
    return f"{symbol}⁽{str(index).translate(_SUPERSCRIPTS)}⁾"


def raised(base: str, power: int) -> str:
    return base + str(power).translate(_SUPERSCRIPTS)


def subscript(symbol: str, *indices: int) -> str:
    return symbol + ",".join(map(str, indices)).translate(_SUBSCRIPTS)


def linear_form(
    values: Sequence[Number],
    names: Sequence[str],
    fold: bool = False,
    write: Callable[[Number], str] = number,
) -> str:
    """w·x + b from (w, b), less zero terms and unit coefficients, such as 3x⁽¹⁾ + x⁽²⁾ − 5."""
    terms = [pair for pair in zip(values, (*names, ""), strict=True) if pair[0]]
    text = ""
    for pair in folded(terms, fold):
        term, name = (write(pair[0]), pair[1]) if pair else (CUT, "")
        if negative := term[0] == MINUS:
            term = term[1:]
        if name:
            term = name if term == "1" else f"({term}){name}" if "/" in term else term + name
        text += (f" {MINUS} " if negative else " + ") + term if text else MINUS * negative + term
    return text or "0"
