"""A polynomial kernel's score, multiplied out."""

import math
from collections import defaultdict
from fractions import Fraction
from itertools import product
from typing import Any

from perceptron_gui.learning.classifiers.kernels import KernelSum
from perceptron_gui.learning.decimals import over_one_denominator
from perceptron_gui.learning.points import Scale
from perceptron_gui.notation import Number, linear_form, raised, superscript

type Powers = tuple[int, ...]  # of each feature
_MOST_FEATURES = 2
_QUICK_DEGREE, _MOST_UNFOLDED = 5, 10


def can_expand(score: KernelSum, fold: bool = False) -> bool:
    degree, features = score.kernel.degree, score.training_points.x.shape[1]
    return features <= _MOST_FEATURES and degree > 0 and not (fold and degree > _QUICK_DEGREE)


def polynomial(score: KernelSum, k: int, as_typed: bool, letter: str, fold: bool = False) -> str:
    """Vector k's score, the highest powers first. Blank if it is the same everywhere."""
    terms = coefficients(score, k, as_typed)
    *powers, _constant = order = sorted(terms, key=lambda each: (sum(each), each), reverse=True)
    if not any(terms[each] for each in powers):
        return ""
    names = [_monomial(each, letter) for each in powers]
    values = [terms[each] for each in order]
    return linear_form(values, names, fold and len(values) > _MOST_UNFOLDED)


def coefficients(score: KernelSum, k: int, as_typed: bool) -> dict[Powers, Number]:
    """Fractions wherever they are rational. `as_typed` undoes the points' scaling."""
    points = score.training_points
    scale = points.scale or Scale.identity(points.x.shape[1])
    centred = _in_centred_units(score, k, scale)
    terms: dict[Powers, Number] = defaultdict(Fraction)
    for powers, value in centred.items():
        if as_typed:
            for lower in product(*(range(power + 1) for power in powers)):
                shifts = zip(powers, lower, scale.centres, strict=True)
                terms[lower] += value * math.prod(
                    math.comb(p, q) * (-centre) ** (p - q) for p, q, centre in shifts
                )
            continue
        for power, square, spread in zip(powers, scale.squares, scale.spreads, strict=True):
            odd = spread if spread * spread == square else float(spread)
            terms[powers] = terms.get(powers, value) * square ** (power // 2)
            terms[powers] *= odd if power % 2 else 1
    return terms if score.exact else {powers: float(value) for powers, value in terms.items()}


def _in_centred_units(score: KernelSum, k: int, scale: Scale) -> dict[Powers, Fraction]:
    """By the multinomial theorem, as a polynomial in typed − centre."""
    kernel, support, features = score.kernel, score.support, len(scale.squares)
    terms = {(0,) * features: Fraction(score.b[k])}
    if not score.exists:
        return terms
    # An average in float arithmetic has floats for counts.
    counts, shared = over_one_denominator(
        [*map(Fraction, score.all_counts[k, score.rows].tolist())]
    )
    x: Any
    x, bottom = (support.x, 1) if support.irrational else support.centred_integers
    for powers in product(range(kernel.degree + 1), repeat=features):
        if (rest := kernel.degree - sum(powers)) < 0:
            continue
        ways = math.factorial(kernel.degree) // math.prod(map(math.factorial, (*powers, rest)))
        value, products = score.rate * ways * kernel.coef0**rest / shared, counts
        for place, power in enumerate(powers):
            value *= (kernel.gamma / (scale.squares[place] * bottom)) ** power
            products = products * x[:, place] ** power
        terms[powers] = terms.get(powers, 0) + value * Fraction(products.sum())
    return terms


def _monomial(powers: Powers, letter: str) -> str:
    names = ((superscript(letter, place + 1), power) for place, power in enumerate(powers))
    return "".join(name if p == 1 else raised(f"({name})", p) for name, p in names if p)
