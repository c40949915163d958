"""Runs with so many erratic mistakes that the loop sweeps, against plain arithmetic."""

import numpy as np
import pytest
from sklearn.linear_model import Perceptron

from perceptron_gui.learning.points import Problem
from perceptron_gui.learning.runs.replay import Replay
from perceptron_gui.learning.settings import Arithmetic, Decay, Order, Tie, Training
from tests.oracles import any_book_on_paper, fractions, order_of, train, unfused_sklearn

ROWS = 8500  # in file order, a shorter pass is not swept


def overlapping(rows, decimals, sizes=1.0):
    random = np.random.default_rng(decimals)
    y = random.choice([-1, 1], rows)
    return np.round(random.normal(size=(rows, 2)) + 0.3 * y[:, None], decimals) * sizes, y


@pytest.mark.parametrize(
    ("rows", "decimals", "sizes", "chosen"),
    [
        (ROWS, 0, 1.0, {}),
        (ROWS, 17, 1.0, {"rate": 0.1}),
        (ROWS, 2, (1e-9, 1e12), {}),
        (ROWS, 1, 1.0, {"order": Order.BATCH, "max_passes": 3}),
        (ROWS, 1, 1.0, {"margin": 0.5, "start": (0.1, -2.5, 1.0), "max_updates": 3000}),
        (300, 0, 1.0, {"order": Order.SHUFFLED, "tie": Tie.POSITIVE}),
        (300, 1, 1.0, {"order": Order.SHUFFLED, "bias": False}),
        (300, 1, 1.0, {"order": Order.SHUFFLED_ONCE, "decay": Decay.PASS}),
        (300, 2, 1.0, {"order": Order.SHUFFLED, "decay": Decay.VISIT}),
    ],
)
def test_a_swept_run_is_the_one_on_paper(rows, decimals, sizes, chosen):
    x, y = overlapping(rows, decimals, sizes)
    run = train(Problem(x, y), **(chosen := {"max_passes": 2, **chosen}))
    training, typed = Training(**chosen), [fractions(*row) for row in x]
    visits, status = any_book_on_paper(typed, y.tolist(), training, order_of(training, rows))
    assert (run.status, run.line.w, run.line.b) == (status, *visits[-1][4:])
    if training.order != Order.BATCH:
        updates = [(p, point, w, b) for p, point, _score, made, w, b in visits if made]
        assert run.updates == len(updates) > len(visits) / 4
        for number in (len(updates) // 3, len(updates)):
            update = Replay(run).update(number)
            found = update.pass_number, update.point, update.line.w, update.line.b
            assert found == updates[number - 1]


@unfused_sklearn
@pytest.mark.parametrize("decimals", [1, 17])
def test_a_swept_run_in_floats_is_that_of_scikit_learn(decimals):
    x, y = overlapping(ROWS, decimals)
    line = train(Problem(x, y), arithmetic=Arithmetic.FLOAT, rate=0.1, max_passes=20).line
    peer = Perceptron(eta0=0.1, shuffle=False, tol=None, max_iter=20).fit(x, y)
    assert [*line.w, line.b] == [*peer.coef_[0], *peer.intercept_]
