"""A classifier's weights under the book's names. With `fold`, a long vector loses its middle."""

from perceptron_gui.i18n import _, ngettext
from perceptron_gui.learning.classifiers.classifier import Classifier
from perceptron_gui.learning.classifiers.kernels import KernelSum
from perceptron_gui.learning.classifiers.line import Line
from perceptron_gui.learning.classifiers.votes import Votes
from perceptron_gui.learning.classifiers.weights import biases, members
from perceptron_gui.notation import Number, number, subscript, vector
from perceptron_gui.wording.books import Notation
from perceptron_gui.wording.symbols import BiasPlace


def weight_names(notation: Notation, features: int) -> tuple[str, ...]:
    """One for each of the `weight_values`."""
    letter, names = notation.symbols.weights.lower(), list[str]()
    for mark in notation.marks:
        stem = f"{letter}{mark}," if mark else letter
        *w, last = (subscript(stem, place + 1) for place in range(features + 1))
        b = {BiasPlace.LAST: last, BiasPlace.FIRST: stem + "₀"}.get(notation.symbols.bias_place)
        names += notation.arranged(w, b or notation.bias + mark)
    return tuple(names)


def weight_values(classifier: Classifier, notation: Notation) -> list[Number]:
    return [
        value
        for line in members(classifier)
        for value in notation.arranged(line.w, notation.bias_value(line.b))
    ]


def bias_values(classifier: Classifier, notation: Notation) -> list[Number]:
    return [notation.bias_value(b) for b in biases(classifier)]


def weight_headings(notation: Notation) -> tuple[str, ...]:
    """One for each of the `weight_cells`. A kernel has no w."""
    w, b = [notation.symbols.weights] * (not notation.kernel), [notation.bias]
    return tuple(name + mark for mark in notation.marks for name in w + b * (not notation.joined))


def weight_cells(classifier: Classifier, notation: Notation, fold: bool = False) -> list[str]:
    if isinstance(classifier, KernelSum):
        return list(map(number, bias_values(classifier, notation)))
    cells = []
    for line in members(classifier):
        cells.append(vector(notation.as_vector(line.w, line.b), fold=fold))
        cells += [] if notation.joined else [number(notation.bias_value(line.b))]
    return cells


def weight_lines(classifier: Classifier, notation: Notation, fold: bool = True) -> list[str]:
    """One for each class, if it has a w for each."""
    if not members(classifier):
        return [weights_text(classifier, notation)]
    cells = zip(weight_headings(notation), weight_cells(classifier, notation, fold), strict=True)
    parts, each = list(map(" = ".join, cells)), 2 - notation.joined
    return ["    ".join(parts[first : first + each]) for first in range(0, len(parts), each)]


def weights_text(classifier: Classifier, notation: Notation, fold: bool = True) -> str:
    """Any classifier in one short line."""
    if isinstance(classifier, Line):
        return weight_lines(classifier, notation.one_class, fold)[0]
    if isinstance(classifier, Votes):
        count = int((classifier.votes > 0).sum())
        return ngettext("{count:,} voter", "{count:,} voters", count).format(count=count)
    if not isinstance(classifier, KernelSum):
        return _("{count} weight vectors").format(count=len(members(classifier)))
    count = len(classifier.rows)
    text = ngettext("{count:,} point has α ≠ 0", "{count:,} points have α ≠ 0", count)
    b = f"    {notation.bias} = {number(notation.bias_value(classifier.b[0]))}"
    return text.format(count=count) + b * (not notation.several)
