"""A classifier's boundary and scores, written out in numbers. `as_typed` undoes any scaling."""

from fractions import Fraction
from functools import lru_cache, partial

import numpy as np

from perceptron_gui.i18n import _
from perceptron_gui.learning.classifiers.classifier import Classifier
from perceptron_gui.learning.classifiers.kernels import KernelSum
from perceptron_gui.learning.classifiers.line import Line
from perceptron_gui.learning.classifiers.lines import Lines
from perceptron_gui.learning.classifiers.votes import Votes
from perceptron_gui.learning.points import Points
from perceptron_gui.notation import (
    CUT,
    FLOAT_DIGITS,
    MINUS,
    Number,
    folded,
    linear_form,
    number,
    plain,
    superscript,
)
from perceptron_gui.wording.books import Notation
from perceptron_gui.wording.polynomial import can_expand, polynomial

_LONGER = (FLOAT_DIGITS, 9, 11, 13, 15, 17, 20, 30)


def equation(
    classifier: Classifier,
    notation: Notation,
    points: Points | None = None,
    as_typed: bool = False,
    fold: bool = False,
) -> str:
    """The boundary in numbers where it can be written out, and otherwise in symbols."""
    if isinstance(classifier, Line):
        return _of_line(classifier, points, as_typed, notation.input, fold)
    if isinstance(classifier, Votes):
        return _("the class with the most votes")
    if notation.several:
        return _("the class with the highest {score}").format(score=notation.score)
    if isinstance(classifier, KernelSum) and can_expand(classifier, fold):
        form = polynomial(classifier, 0, as_typed, notation.input, fold)
        return f"{form} = 0" if form else _("no boundary")
    return f"{notation.score} = 0" if classifier.exists else _("no boundary")


def has_equation(classifier: Classifier, fold: bool = False) -> bool:
    """Whether `equation` has numbers, and so another form in the original units."""
    if isinstance(classifier, KernelSum):
        return len(classifier.b) == 1 and can_expand(classifier, fold)
    return isinstance(classifier, Line)


def class_scores(
    classifier: Classifier, notation: Notation, points: Points, as_typed: bool, fold: bool
) -> list[str]:
    """With several classes, each one's score in numbers, if it can be written out."""
    forms = []
    if isinstance(classifier, KernelSum) and notation.several and can_expand(classifier):
        forms = [
            polynomial(classifier, k, as_typed, notation.input) or number(b)
            for k, b in enumerate(classifier.b)
        ]
    elif isinstance(classifier, Lines):
        names = [notation.feature(place) for place in range(points.x.shape[1])]
        for line in classifier.members:
            written = line.in_units_as_typed(points) if as_typed else line
            values = [v if line.exact else float(v) for v in (*written.w, written.b)]
            forms.append(linear_form(values, names, fold))
    return [f"s{mark} = {form}" for mark, form in zip(notation.marks, forms, strict=False)]


def _of_line(line: Line, points: Points | None, as_typed: bool, letter: str, fold: bool) -> str:
    """With enough digits to class the points as the line does, or with no points the usual."""
    written = line.in_units_as_typed(points) if points and as_typed else line
    if not written.exists:
        return _("no line")
    values = (*written.w, written.b)
    names = _feature_names(letter, len(written.w))
    text = linear_form(values, names, fold)
    whole = CUT not in text and set(map(type, values)) == {Fraction}
    if points is None or whole or None in folded(values, fold):
        return f"{text} = 0"
    digits = _digits_needed(line, written, points, as_typed)
    return f"{linear_form(values, names, write=partial(_rounded, digits=digits))} = 0"


def _rounded(value: Number, digits: int | None) -> str:
    """Before a letter, 380000000 is easier to read than 3.8e8."""
    text = plain(value, digits)
    return (plain(Fraction(text)) if "e" in text else text).replace("-", MINUS)


@lru_cache(8)
def _feature_names(letter: str, count: int) -> list[str]:
    return [superscript(letter, place + 1) for place in range(count)]


def _digits_needed(line: Line, written: Line, points: Points, as_typed: bool) -> int | None:
    as_read = Points(points.typed.floats, typed=points.typed) if as_typed else points
    (estimates,), error = line.estimates(points)
    # Only points near the line can change sides. Scaled values are rounded, so ties there cannot.
    size = np.abs(written.floats()[0]) @ as_read.largest
    (near,) = (np.abs(estimates) <= 10.0 ** (2 - FLOAT_DIGITS) * size + error).nonzero()
    if not len(near):
        return FLOAT_DIGITS
    sides = np.sign(line.scores(points.take(near)))
    if as_read.scale or points.irrational:
        as_read, sides = Points(points.x[near[sides != 0]]), sides[sides != 0]
    else:
        as_read = as_read.take(near)
    for digits in _LONGER:
        *w, b = (Fraction(plain(value, digits)) for value in (*written.w, written.b))
        if (np.sign(Line(tuple(w), b).scores(as_read)) == sides).all():
            return digits
    return None if written.exact else 17
