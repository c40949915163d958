"""Sums as they are printed, and whether the printed numbers earn an equals sign."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from perceptron_gui.i18n import _
from perceptron_gui.notation import CUT, MINUS, Number, as_typed, factor, folded, plain, signed

EQUAL, NEAR = "=", "≈"


def as_printed(value: Number) -> Fraction:
    """What a reader takes the value for. A float is rounded; a cut Fraction shows that it is."""
    return Fraction(plain(value) if isinstance(value, float) else value)


def equals(worked_out: Iterable[Fraction], results: Iterable[Number]) -> str:
    """The sign between some arithmetic, as a reader would work it out, and the run's results."""
    pairs = zip(worked_out, results, strict=True)
    return EQUAL if all(mine == as_printed(result) for mine, result in pairs) else NEAR


def stands_for(*values: Number) -> str:
    """The sign between a symbol and the printed values that it stands for."""
    floats = [value for value in values if isinstance(value, float)]
    return equals(map(as_typed, floats), floats)


def products(pairs: Sequence[tuple[Number, Number]], fold: bool) -> str:
    """a×p − b×q + … + c×r"""
    shown = folded(pairs, fold)
    return joined(f"{signed(pair[0])}×{factor(pair[1])}" if pair else f"+ {CUT}" for pair in shown)


def joined(terms: Iterable[str], left_out: int = 0) -> str:
    """Terms that each begin with a sign and a space, and a count of those that are left out."""
    text = " ".join(terms)
    text = text.removeprefix("+ ").replace(f"{MINUS} ", MINUS, text.startswith(MINUS))
    if left_out > 0:
        text += " + " + _("{count:,} more").format(count=left_out)
    return text or "0"
