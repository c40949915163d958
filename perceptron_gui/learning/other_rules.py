"""Beyond one line: several classes, kernels and Adaline, written as rule.py is.

There is one (w, b) for each class, or only one for two classes. Each rule looks at their scores
for a point, and fills in `steps`: vector k then gains η·steps[k]·(x, 1).
"""

import numpy as np

from perceptron_gui.learning.rule import Number, Vector, is_mistake

# Who loses ηx when the true class is not ahead. Under OVR each class has a line of its own.
TOP, RIVALS, ALL, OVR = range(4)


def label_for(k: int, label: int, vectors: int) -> int:
    """The y that vector k should learn: +1 for its own class, −1 for the rest."""
    return label if vectors == 1 else 1 if label == k else -1


def top_rival(scores: Vector, label: int) -> int:
    """The other class with the highest score, and the first of equals."""
    top = 1 if label == 0 else 0
    for k in range(len(scores)):
        if k != label and scores[k] > scores[top]:
            top = k
    return top


def multiclass(scores: Vector, label: int, losers: int, margin: Number, steps: Vector) -> None:
    """If another class scores as high as the true one, move the true one up and others down."""
    top = top_rival(scores, label)
    wrong = is_mistake(1, scores[label] - scores[top] - margin)
    for k in range(len(scores)):
        rival = is_mistake(1, scores[label] - scores[k] - margin)
        loses = k == top if losers == TOP else rival if losers == RIVALS else True
        steps[k] = 0 if not wrong else 1 if k == label else -1 if loses else 0


def one_versus_rest(scores: Vector, label: int, margin: Number, tie: int, steps: Vector) -> None:
    """Each vector is a two-class perceptron."""
    for k in range(len(scores)):
        y = label_for(k, label, len(scores))
        steps[k] = y if is_mistake(y, scores[k] - y * margin, tie) else 0


def adaline(scores: Vector, label: int, low: Number, steps: Vector) -> None:
    """w ← w + η(t − s)x, right or wrong. The target t is 1 or `low`."""
    for k in range(len(scores)):
        target = 1 if label_for(k, label, len(scores)) > 0 else low
        steps[k] = target - scores[k]


def polynomial(dot: Number, gamma: Number, coef0: Number, degree: int) -> Number:
    """K(x, z) = (γ x·z + c)ᵈ"""
    base = power = gamma * dot + coef0
    for _ in range(degree - 1):
        power = power * base
    return power


def squared_distance(x: Vector, z: Vector) -> Number:
    """‖x − z‖²"""
    total = 0
    for j in range(len(x)):
        total += (x[j] - z[j]) * (x[j] - z[j])
    return total


def gaussian(distance_squared: Number, gamma: Number) -> Number:
    """K(x, z) = exp(−γ‖x − z‖²)"""
    return np.exp(-gamma * distance_squared)
