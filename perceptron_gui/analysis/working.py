"""The arithmetic of an update, with the numbers substituted, as a student would write it."""

from collections.abc import Iterable

import numpy as np

from perceptron_gui.data.preparation import Dataset
from perceptron_gui.i18n import _
from perceptron_gui.learning.line import Line
from perceptron_gui.learning.problem import Floats
from perceptron_gui.learning.settings import Arithmetic, Form
from perceptron_gui.learning.snapshot import Snapshot
from perceptron_gui.notation import (
    MINUS,
    Number,
    factor,
    label,
    linear_form,
    number,
    signed,
    subscript,
    vector,
)

_TERMS_SHOWN = 3


def symbol(letter: str, dataset: Dataset, point: int) -> str:
    """x₄₂, y₄₂ or α₄₂: a training point goes by its row in the table."""
    return subscript(letter, dataset.row(point) + 1)


def alpha(snapshot: Snapshot, count: float) -> Number:
    """α of a point that has caused `count` updates."""
    return snapshot.line.number(snapshot.history.training.rate) * int(count)


def gram(snapshot: Snapshot, first: int, second: int) -> Number:
    x, line = snapshot.history.problem.x, snapshot.line
    return Line(_coordinates(line, x[first]), line.number(0), line.rounding).score(x[second])


def equation(line: Line) -> str:
    return f"{linear_form(line.w, line.b)} = 0" if line.exists else _("no line")


def substituted(line: Line, point: Iterable[float]) -> str:
    """w·x + b as 2×1 + 2×1 − 2."""
    products = [(w, factor(line.number(x))) for w, x in zip(line.w, point, strict=True)]
    return f"{_sum_of_products(products)} {signed(line.b)}"


def working(snapshot: Snapshot, dataset: Dataset) -> list[str]:
    """The test that found the mistake, then the update. At the start, the rule itself."""
    training, update, before = snapshot.history.training, snapshot.update, snapshot.previous
    if update is None or before is None:
        return _rule(training.form, training.bias)
    point, after = update.point, snapshot.line
    x, y = dataset.train.x[point], int(dataset.train.y[point])
    x_name, y_name = (symbol(letter, dataset, point) for letter in "xy")
    typed, rate = vector(_coordinates(after, x)), after.number(training.rate)
    step = f"{number(rate)}×{factor(y)}"
    if snapshot.counts is None:
        test, terms = f"{y_name}(w·{x_name} + b)", substituted(before, x)
        change = [f"w ← {vector(before.w)} + {step}×{typed}", f"    = {vector(after.w)}"]
    else:
        counts = snapshot.counts.copy()
        counts[point] -= 1
        test = f"{y_name}(Σ αⱼyⱼ xⱼ·{x_name} + b)"
        terms = f"{_dual_terms(snapshot, counts, point)} {signed(before.b)}"
        old = alpha(snapshot, counts[point])
        name = symbol("α", dataset, point)
        change = [f"{name} ← {number(old)} + {number(rate)} = {number(old + rate)}"]
    dual_floats = snapshot.counts is not None and training.arithmetic == Arithmetic.FLOAT
    margin = snapshot.margin if dual_floats else y * before.score(x)
    return [
        f"{x_name} = {typed},  {y_name} = {label(y)}",
        test,
        f"    = {label(y)} × ({terms})",
        "    = " + _("{margin} ≤ 0, a mistake").format(margin=number(margin)),
        *change,
        f"b ← {number(before.b)} + {step} = {number(after.b)}" if training.bias else _no_bias(),
    ]


def dual_weights(snapshot: Snapshot, counts: Floats, dataset: Dataset) -> list[str]:
    """w = Σ αyx and b = Σ αy."""
    x, y, line = dataset.train.x, dataset.train.y, snapshot.line
    active = np.flatnonzero(counts)
    products = [
        (alpha(snapshot, counts[j]) * int(y[j]), vector(_coordinates(line, x[j])))
        for j in active[:_TERMS_SHOWN]
    ]
    return [
        "w = Σ αᵢyᵢxᵢ = " + vector(line.w),
        "    = " + _sum_of_products(products, len(active)),
        f"b = Σ αᵢyᵢ = {number(line.b)}" if snapshot.history.training.bias else _no_bias(),
    ]


def _rule(form: Form, bias: bool) -> list[str]:
    primal = form == Form.PRIMAL
    return [
        _("Each step finds the next mistake:"),
        "    yᵢ(w·xᵢ + b) ≤ 0" if primal else "    yᵢ(Σ αⱼyⱼ xⱼ·xᵢ + b) ≤ 0",
        _("and moves the line towards it:"),
        "    w ← w + ηyᵢxᵢ" if primal else "    αᵢ ← αᵢ + η",
        "    " + ("b ← b + ηyᵢ" if bias else _no_bias()),
    ]


def _no_bias() -> str:
    return _("b stays 0 (no bias)")


def _coordinates(line: Line, point: Floats) -> tuple[Number, ...]:
    return tuple(line.number(value) for value in point)


def _dual_terms(snapshot: Snapshot, counts: Floats, point: int) -> str:
    y, active = snapshot.history.problem.y, np.flatnonzero(counts)
    products = [
        (alpha(snapshot, counts[j]) * int(y[j]), factor(gram(snapshot, j, point)))
        for j in active[:_TERMS_SHOWN]
    ]
    return _sum_of_products(products, len(active))


def _sum_of_products(products: list[tuple[Number, str]], total: int = 0) -> str:
    """a×p − b×q, and a count of the terms left out when there are `total` in all."""
    text = " ".join(f"{signed(coefficient)}×{other}" for coefficient, other in products)
    text = text.removeprefix("+ ").replace(f"{MINUS} ", MINUS, text.startswith(MINUS))
    if total > len(products):
        text += " + " + _("{count:,} more").format(count=total - len(products))
    return text or "0"
