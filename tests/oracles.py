"""Independent, slow and obvious versions of the maths, and the data of the known answers."""

import platform
from fractions import Fraction

import numpy as np
import pytest
from sklearn.datasets import load_iris

from perceptron_gui.data.scaling import Scaling, fit_scaler
from perceptron_gui.learning.decimals import Decimals
from perceptron_gui.learning.loops.order import draw, shuffle
from perceptron_gui.learning.points import Problem
from perceptron_gui.learning.runs.replay import Replay
from perceptron_gui.learning.runs.run import Runner
from perceptron_gui.learning.settings import Order, Training

unfused_sklearn = pytest.mark.skipif(
    platform.machine().lower() in ("arm64", "aarch64"),
    reason="on Arm, scikit-learn fuses multiply and add, so its ties differ",
)

_X, _SPECIES = load_iris(return_X_y=True)
IRIS = Problem(_X[:100, :2], 2 * _SPECIES[:100] - 1)
PETALS = Problem(_X[50:, 2:], 2 * _SPECIES[50:] - 3)
BOOK = Problem(np.array([[3, 3], [4, 3], [1, 1]]), np.array([1, 1, -1]))
_CORNERS = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
AND = Problem(_CORNERS, np.array([-1, -1, -1, 1]))
XOR = Problem(_CORNERS, np.array([-1, 1, 1, -1]))


def fractions(*values):
    return tuple(Fraction(str(value)) for value in values)


def problem_of(x, y, scaling=Scaling.NONE, classes=2):
    """From rows of Fractions, as a table would give them."""
    typed = Decimals.of(x)
    return fit_scaler(scaling, typed).points(typed).labelled(y, classes)


def train(problem, **settings):
    return Runner(problem, Training(**settings)).finish()


def updates_of(run):
    replay = Replay(run)
    return [replay.update(number) for number in range(1, run.updates + 1)]


def order_of(training, count):
    def order_of_pass(number):
        order = [*range(count), 0, 0]
        if training.order == Order.RANDOM_MISTAKE:
            draw(order, training.seed, number, count)
        elif training.order.is_random:
            shuffle(order, training.seed, 1 if training.order == Order.SHUFFLED_ONCE else number)
        return order[:-2]

    return order_of_pass


def margin(w, b, point, label):
    return label * (sum(wj * xj for wj, xj in zip(w, point, strict=True)) + b)


def scaled_on_paper(x, scaling):
    """The centred rows, and what a product of two of a column's values is divided by."""
    columns = list(zip(*x, strict=True))
    centres, squares = [0] * len(columns), [1] * len(columns)
    if scaling == Scaling.Z_SCORE:
        centres = [sum(column) / len(x) for column in columns]
        squares = [sum((v - sum(c) / len(x)) ** 2 for v in c) / len(x) or 1 for c in columns]
    if scaling == Scaling.MIN_MAX:
        centres = list(map(min, columns))
        squares = [(max(column) - min(column)) ** 2 or 1 for column in columns]
    return [[v - c for v, c in zip(row, centres, strict=True)] for row in x], squares


def on_paper(x, y, rate=1, start=None, bias=True, max_passes=1000, squares=None, picks=()):
    """Every update as (pass, point, w, b), in fractions. A pick skips the visits before it."""
    *w, b = start or [0] * (len(x[0]) + 1)
    b, squares, picks = b if bias else 0, squares or [1] * len(w), dict(picks)
    updates, pass_number = [], 0
    while pass_number < max_passes or len(updates) in picks:
        pass_number += 1
        for index, (point, label) in enumerate(zip(x, y, strict=True)):
            picked = picks.get(len(updates), index if pass_number <= max_passes else None)
            if picked == index and margin(w, b, point, label) <= 0:
                w = [v + rate * label * u / s for v, u, s in zip(w, point, squares, strict=True)]
                b += rate * label * bias
                updates.append((pass_number, index, tuple(w), b))
    return updates


def any_book_on_paper(x, y, training, order_of_pass):
    """Every visit as (pass, point, score, updated, w, b), and how the run ends.

    Written from the books: it takes the output for each point, and compares it with the target.
    """
    t = training
    *w, b = fractions(*t.start_weights(len(x[0])))
    (rate, band), low = fractions(t.rate, t.margin), 0 if t.targets == "binary" else -1
    picks, visits, updates, pass_number = [point for _after, point in t.picks], [], 0, 0
    restarts = t.order.endswith("mistake")

    def change(point):
        """What multiplies η(x, 1) for this point."""
        s, target = margin(w, b, x[point], 1), 1 if y[point] > 0 else low
        output = 1 if s > 0 or (s == 0 and t.tie == "positive") else low
        if (band and y[point] * s <= band) or (s == 0 and t.tie == "mistake"):
            output = 1 + low - target
        return (target - output) if t.step == "error" else y[point] * (target != output)

    while True:
        spent = updates == t.max_updates
        ended = pass_number >= t.max_passes * (len(y) if restarts else 1) and not picks
        if (spent or ended) and any(map(change, range(len(y)))):
            return visits, "update-limit" if spent else "pass-limit"
        pass_number, steps, before, first_visit = pass_number + 1, [], updates, len(visits)
        for point in order_of_pass(pass_number):
            if updates == t.max_updates and any(map(change, range(len(y)))):
                break
            if picks and updates != t.max_updates and point != picks[0]:
                continue
            picks, s = picks[1:], margin(w, b, x[point], 1)
            done = first_visit if t.order == "batch" else len(visits)
            eta = rate / (1 + {"none": 0, "pass": pass_number - 1, "visit": done}[t.decay])
            steps += [(eta * change(point), x[point])] * (called := change(point) != 0)
            if steps and (t.order != "batch" or point == len(y) - 1):
                w = [v + sum(k * row[j] for k, row in steps) for j, v in enumerate(w)]
                b += sum(k for k, _row in steps) * t.learns_bias
                steps, updates = [], updates + 1
            visits.append((pass_number, point, s, called, tuple(w), b))
            if called and restarts:
                break
        if updates == before and not any(map(change, range(len(y)))):
            return visits, "converged"
