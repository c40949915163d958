"""Independent, slow and obvious versions of the maths, and the data of the known answers."""

from fractions import Fraction

import numpy as np
from sklearn.datasets import load_iris

from perceptron_gui.learning.problem import Problem

_X, _SPECIES = load_iris(return_X_y=True)
IRIS = Problem(_X[:100, :2], 2 * _SPECIES[:100] - 1)
PETALS = Problem(_X[50:, 2:], 2 * _SPECIES[50:] - 3)
BOOK = Problem(np.array([[3, 3], [4, 3], [1, 1]]), np.array([1, 1, -1]))
_CORNERS = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
AND = Problem(_CORNERS, np.array([-1, -1, -1, 1]))
XOR = Problem(_CORNERS, np.array([-1, 1, 1, -1]))


def fractions(*values):
    return tuple(Fraction(str(value)) for value in values)


def margin(w, b, point, label):
    return label * (sum(wj * xj for wj, xj in zip(w, point, strict=True)) + b)


def on_paper(x, y, rate=1, start=None, bias=True, max_passes=1000):
    """Every update as (pass, point, w, b), in fractions."""
    *w, b = start or [0] * (len(x[0]) + 1)
    b = b if bias else 0
    updates = []
    for pass_number in range(1, max_passes + 1):
        for index, (point, label) in enumerate(zip(x, y, strict=True)):
            if margin(w, b, point, label) <= 0:
                w = [wj + rate * label * xj for wj, xj in zip(w, point, strict=True)]
                b += rate * label * bias
                updates.append((pass_number, index, tuple(w), b))
    return updates
