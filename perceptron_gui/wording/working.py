"""The arithmetic of an update, with the numbers substituted, as a student would write it."""

from collections.abc import Iterable

import numpy as np

from perceptron_gui.data.preparation import Dataset
from perceptron_gui.i18n import _
from perceptron_gui.learning.arithmetic import ROUNDING
from perceptron_gui.learning.line import Line
from perceptron_gui.learning.points import Indices
from perceptron_gui.learning.rule import score
from perceptron_gui.learning.settings import Form
from perceptron_gui.learning.snapshot import Snapshot
from perceptron_gui.notation import (
    MINUS,
    Number,
    as_typed,
    factor,
    label,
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
    return _rate(snapshot) * int(count)


def gram(snapshot: Snapshot, first: int, second: int) -> Number:
    points, line = snapshot.run.problem, snapshot.line
    if line.exact and (scale := points.scale):
        x, other = (scale.centred(points.typed.row(index)) for index in (first, second))
        return score([v / square for v, square in zip(x, scale.squares, strict=True)], 0, other)
    product = score(line.point(points, first), 0, line.point(points, second))
    return 0.0 if line.tolerance and abs(product) < ROUNDING else product


def substituted(line: Line, point: Iterable[Number]) -> str:
    """w·x + b as 2×1 + 2×1 − 2."""
    products = [(w, factor(x)) for w, x in zip(line.w, point, strict=True)]
    return f"{_sum_of_products(products)} {signed(line.b)}"


def working(snapshot: Snapshot, dataset: Dataset) -> list[str]:
    """The test that found the mistake, then the update. At the start, the rule itself."""
    training, update, before = snapshot.run.training, snapshot.update, snapshot.previous
    if update is None or before is None:
        return _rule(training.form, training.bias)
    point, after = update.point, snapshot.line
    x, y = after.point(dataset.train, point), int(dataset.train.y[point])
    x_name, y_name = (symbol(letter, dataset, point) for letter in "xy")
    typed, rate = vector(x), _rate(snapshot)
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
    return [
        f"{x_name} = {typed},  {y_name} = {label(y)}",
        test,
        f"    = {label(y)} × ({terms})",
        "    = " + _("{margin} ≤ 0, a mistake").format(margin=number(y * snapshot.score_before)),
        *change,
        f"b ← {number(before.b)} + {step} = {number(after.b)}" if training.bias else _no_bias(),
    ]


def dual_weights(snapshot: Snapshot, counts: Indices, dataset: Dataset) -> list[str]:
    """w = Σ αyx and b = Σ αy."""
    y, line = dataset.train.y, snapshot.line
    active = np.flatnonzero(counts)
    products = [
        (alpha(snapshot, counts[j]) * int(y[j]), vector(line.point(dataset.train, int(j))))
        for j in active[:_TERMS_SHOWN]
    ]
    return [
        "w = Σ αᵢyᵢxᵢ = " + vector(line.w),
        "    = " + _sum_of_products(products, len(active)),
        f"b = Σ αᵢyᵢ = {number(line.b)}" if snapshot.run.training.bias else _no_bias(),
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


def _rate(snapshot: Snapshot) -> Number:
    rate = snapshot.run.training.rate
    return as_typed(rate) if snapshot.line.exact else float(rate)


def _dual_terms(snapshot: Snapshot, counts: Indices, point: int) -> str:
    y, active = snapshot.run.problem.y, np.flatnonzero(counts)
    products = [
        (alpha(snapshot, counts[j]) * int(y[j]), factor(gram(snapshot, int(j), point)))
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
