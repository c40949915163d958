"""A line's equation, with enough digits to classify the points as the line does."""

from fractions import Fraction

import numpy as np

from perceptron_gui.i18n import _
from perceptron_gui.learning.classifiers.line import Line
from perceptron_gui.learning.points import Points
from perceptron_gui.notation import (
    CUT,
    FLOAT_DIGITS,
    folded,
    linear_form,
    number,
    plain,
    superscript,
)

_LONGER = (FLOAT_DIGITS, 9, 11, 13, 15, 17, 20, 30)


def equation(
    line: Line,
    points: Points | None = None,
    as_typed: bool = False,
    letter: str = "x",
    fold: bool = False,
) -> str:
    """With no points to check on, it has the usual digits. `as_typed` undoes their scaling."""
    written = line.in_units_as_typed(points) if points and as_typed else line
    if not written.exists:
        return _("no line")
    values = (*written.w, written.b)
    names = [superscript(letter, place) for place in range(1, len(values))]
    if (
        points is None
        or None in folded(values, fold)
        or all(isinstance(v, Fraction) and CUT not in number(v) for v in values)
    ):
        return f"{linear_form(values, number, names, fold)} = 0"
    as_read = Points(points.typed.floats, typed=points.typed) if as_typed else points
    scores, size = line.scores(points), np.abs(written.floats()[0]) @ as_read.largest
    # Only points near the line can change sides. Scaled values are rounded, so ties there cannot.
    close = np.abs(scores) <= 10.0 ** (2 - FLOAT_DIGITS) * size
    inexact = as_read.scale or points.irrational
    near = np.flatnonzero(close & (scores != 0) if inexact else close)
    as_read = Points(points.x[near]) if inexact else as_read.take(near)
    for digits in _LONGER:
        *w, b = rounded = [Fraction(plain(value, digits)) for value in values]
        if (np.sign(Line(tuple(w), b).scores(as_read)) == np.sign(scores[near])).all():
            return f"{linear_form(rounded, plain, names)} = 0"
    return f"{linear_form(values, plain if written.exact else lambda v: plain(v, 17), names)} = 0"
