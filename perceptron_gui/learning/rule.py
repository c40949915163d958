"""The perceptron, as in chapter 2 of Li Hang's Statistical Learning Methods.

This is the code that runs. It asks nothing of a number but +, × and comparison, so the same text
works on fractions, on floats, on whole arrays of points, and compiled.
"""

from typing import Any

Number = Any
Vector = Any


def score(w: Vector, b: Number, x: Vector) -> Number:
    """w·x + b"""
    total = 0
    for j in range(len(x)):
        total += w[j] * x[j]
    return total + b


def is_positive(s: Number, tie: int = 0) -> Any:
    """The model f(x) = sign(s), where s = w·x + b. On the line it is +1, unless `tie` is −1."""
    return s > 0 if tie < 0 else s >= 0


def is_mistake(y: Number, s: Number, tie: int = 0) -> Any:
    """y(w·x + b) ≤ 0. Some books forgive a point on the line if its class is `tie`.

    To update within a margin M as well, ask about the score s − yM.
    """
    return (y * s < 0) | ((s == 0) & (y != tie))


def decayed(eta: Number, age: int) -> Number:
    """The rate after `age` passes or visits. It stays η for those who count none."""
    return eta / (1 + age) if age else eta


def update(w: Vector, b: Number, x: Vector, y: Number, eta: Number, one: Number) -> Number:
    """The primal form (Algorithm 2.1): w ← w + ηyx and b ← b + ηy. Returns the new b.

    b is the weight of an input that is always `one`. Without a bias that input is 0.
    """
    for j in range(len(x)):
        w[j] += eta * y * x[j]
    return b + eta * y * one


def update_dual(sums: Vector, points: Any, i: int, y: Number, eta: Number) -> None:
    """The dual form (Algorithm 2.2): αᵢ ← αᵢ + η.

    Point k scores sums[k] + b, where sums[k] = Σⱼ αⱼyⱼ xⱼ·xₖ, so each sum gains ηyᵢ xᵢ·xₖ.
    """
    for k in range(len(sums)):
        sums[k] += eta * y * score(points[i], 0, points[k])
