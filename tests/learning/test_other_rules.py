import itertools
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from math import exp

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from perceptron_gui.data.scaling import Scaling
from perceptron_gui.errors import InputError
from perceptron_gui.learning.combinations import conflict
from perceptron_gui.learning.points import Problem
from perceptron_gui.learning.results.kept import History, fit, kept_of
from perceptron_gui.learning.results.survey import LineChecker
from perceptron_gui.learning.runs.mistakes import assess
from perceptron_gui.learning.runs.replay import Replay
from perceptron_gui.learning.runs.run import Runner
from perceptron_gui.learning.runs.snapshot import snapshot
from perceptron_gui.learning.runs.state import Status
from perceptron_gui.learning.runs.walker import Unit
from perceptron_gui.learning.settings import (
    Arithmetic,
    Decay,
    Form,
    Kept,
    Kernel,
    Multiclass,
    Order,
    Pick,
    Rule,
    Targets,
    Tie,
    Training,
)
from tests.oracles import (
    IRIS,
    PETALS,
    XOR,
    fractions,
    order_of,
    problem_of,
    scaled_on_paper,
    train,
    updates_of,
)


class OnPaper:
    """Any rule in Fractions. It keeps how much of each point each class has, and never a w."""

    def __init__(self, x, codes, classes, training, scaling=Scaling.NONE):
        self.x, self.squares = scaled_on_paper(x, scaling)
        self.codes, self.t = codes, training
        self.owners = [1] if classes == 2 else list(range(classes))
        self.contest = classes > 2 and training.multiclass != "ovr"
        self.amounts = [[0] * len(x) for _owner in self.owners]
        self.low = 0 if training.targets == "binary" else -1
        self.midpoint = Fraction(1 + self.low, 2) * (training.rule == "adaline")
        self.tie = training.tie.output if classes == 2 else 0

    def kernel(self, i, j):
        t, columns = self.t, list(zip(self.x[i], self.x[j], self.squares, strict=True))
        gamma, coef0 = fractions(t.gamma, t.coef0)
        dot = sum(Fraction(a * b) / square for a, b, square in columns)
        return (gamma * dot + coef0) ** t.degree if t.kernel == "poly" else dot

    def scores(self, j):
        starts = self.t.starts(len(self.x[0]), len(self.owners))
        terms = [self.kernel(i, j) + self.t.learns_bias for i in range(len(self.x))]
        return [
            np.dot(fractions(*start), [*self.x[j], 1]) + np.dot(amounts, terms)
            for start, amounts in zip(starts, self.amounts, strict=True)
        ]

    def steps(self, j):
        t, own, scores, (band,) = self.t, self.codes[j], self.scores(j), fractions(self.t.margin)
        pairs = list(zip(self.owners, scores, strict=True))
        if t.rule == "adaline":
            return [(1 if k == own else self.low) - s for k, s in pairs]
        if not self.contest:
            signs = [(1 if k == own else -1, s) for k, s in pairs]
            spared = t.tie.output * (not band)
            return [y * (y * s <= band and (s != 0 or y != spared)) for y, s in signs]
        rivals = [k for k, s in pairs if k != own and s + band >= scores[own]]
        if not rivals:
            return [0] * len(scores)
        losers = {"top": [max(rivals, key=scores.__getitem__)], "rivals": rivals}
        return [1 if k == own else -(k in losers.get(t.multiclass, [k])) for k in self.owners]

    def winner(self, scores):
        if len(scores) > 1:
            return scores.index(max(scores))
        return int(scores[0] > self.midpoint or (scores[0] == self.midpoint and self.tie >= 0))

    def mistakes(self, table):
        def right(scores, own):
            if len(scores) > 1:
                return scores.count(max(scores)) == 1 and self.winner(scores) == own
            return self.winner(scores) == own and (self.tie or scores[0] != self.midpoint)

        return sum(not right(*row) for row in zip(table, self.codes, strict=True))

    def table(self):
        return [self.scores(j) for j in range(len(self.x))]

    def visits(self):
        """For each: the point, its scores, its steps, and then every point's scores."""
        t, count, made, batch = self.t, len(self.x), [], self.t.order == "batch"
        for number in itertools.count():
            calls = t.rule == "adaline" or any(any(self.steps(j)) for j in range(count))
            if calls and number == t.pass_limit(count):
                break
            waiting, first = [], len(made)
            for j in order_of(t, count)(number + 1):
                age = {"none": 0, "pass": number, "visit": first if batch else len(made)}[t.decay]
                scores, steps = self.scores(j), self.steps(j)
                waiting += [(k, j, step * t.eta / (1 + age)) for k, step in enumerate(steps)]
                while waiting and (not batch or j == count - 1):
                    k, i, amount = waiting.pop()
                    self.amounts[k][i] += amount
                made.append((j, scores, steps, self.table()))
                if any(steps) and t.order.restarts:
                    break
            if not calls:
                break
        return made, "pass-limit" if calls else "converged"


SETTINGS = {
    "bias": st.booleans(),
    "order": st.sampled_from([Order.FILE, *Order]),
    "seed": st.integers(0, 9),
    "max_passes": st.integers(1, 3),
    "tie": st.sampled_from(Tie),
    "targets": st.sampled_from(Targets),
    "form": st.sampled_from(Form),
    "multiclass": st.sampled_from(Multiclass),
    "kernel": st.sampled_from([Kernel.LINEAR, Kernel.POLY]),
    "degree": st.integers(1, 3),
}
EXACT = {
    "rate": st.sampled_from([1, 0.1, Fraction(1, 3)]),
    "margin": st.sampled_from([0, 0, 0.2, 1]),
    "decay": st.sampled_from([Decay.NONE, Decay.NONE, *Decay]),
    "gamma": st.sampled_from([1, 0.1]),
    "coef0": st.sampled_from([1, 0, Fraction(-1, 3)]),
}
HALVES = {"rate": st.sampled_from([1, 0.5]), "arithmetic": st.just(Arithmetic.FLOAT)}
UNITS = ["1", "0.1", "1/3", "0.1234567890123456", "1.234567890123456e-8"]


@st.composite
def exercises(draw, rule=Rule.PERCEPTRON):
    in_floats = rule == Rule.PERCEPTRON and draw(st.booleans()) and draw(st.booleans())
    training = draw(st.builds(Training, **SETTINGS, **(HALVES if in_floats else EXACT)))
    if rule == Rule.ADALINE:
        training = replace(training, rule=rule, kernel=Kernel.LINEAR, form=Form.PRIMAL)
    unit = Fraction(draw(st.sampled_from(["1", "1/2"] if in_floats else UNITS)))
    features, count, classes = (draw(st.integers(*ends)) for ends in ((1, 3), (1, 5), (2, 4)))
    assume(not conflict(training, classes))
    x = [[unit * draw(st.integers(-2, 2)) for _j in range(features)] for _i in range(count)]
    codes = [draw(st.integers(0, classes - 1)) for _i in range(count)]
    scaling = draw(
        st.sampled_from([Scaling.NONE, Scaling.Z_SCORE, Scaling.MIN_MAX][: 3 - 2 * in_floats])
    )
    if training.form == Form.PRIMAL and scaling == Scaling.NONE:
        size = (features + 1) * (1 if classes == 2 else classes)
        training = replace(
            training, start=tuple(unit * draw(st.integers(-1, 1)) for _j in range(size))
        )
    y = [2 * code - 1 for code in codes] if classes == 2 else codes
    return OnPaper(x, codes, classes, training, scaling), problem_of(x, y, scaling, classes)


def table_of(classifier, problem):
    return [list(classifier.scores_at(problem, j)) for j in range(len(problem))]


def codes_given(classifier, problem):
    return np.maximum(classifier.predict(problem), 0).tolist()


@settings(max_examples=300)
@given(exercises())
def test_several_classes_and_kernels_are_the_calculation_on_paper(either_tier, exercise):
    paper, problem = exercise
    start, (visits, status) = paper.table(), paper.visits()
    run = Runner(problem, paper.t).finish()
    replay = Replay(run)
    ours = [snapshot(replay, k, Unit.VISIT) for k in range(1, run.length(Unit.VISIT) + 1)]
    told = [
        (
            v.point,
            [*v.before.scores(v.point)],
            [*v.before.steps(v.point)],
            table_of(v.classifier, problem),
        )
        for v in ours
    ]
    assert (told, run.status) == (visits, status)
    tables = [start, *(each[3] for each, v in zip(visits, ours, strict=True) if v.update)]
    counts = list(map(paper.mistakes, tables))
    assert [snapshot(replay, k).mistakes for k in range(run.updates + 1)] == counts
    assert LineChecker(run).finish().mistakes.tolist() == counts
    assert assess(run.units, kept_of(run, Kept.BEST))[0] == min(counts)
    assert codes_given(run.classifier, problem) == list(map(paper.winner, tables[-1]))


@settings(max_examples=300)
@given(exercises(), st.data())
def test_the_average_and_the_vote_are_those_of_the_lines_after_each_visit(
    either_tier, exercise, data
):
    paper, problem = exercise
    assume(paper.t.order != Order.BATCH)
    visits, status = paper.visits()
    tables, count = [visit[3] for visit in visits], len(problem)
    padded = tables + tables[-1:] * (paper.t.max_passes * count - len(tables)) * (
        status == "converged"
    )
    if (
        status == "converged"
        and len(tables) > paper.t.max_passes * count
        and not paper.t.order.restarts
    ):
        padded = tables[: paper.t.max_passes * count]  # the clean pass lies beyond the limit

    def check(kept, classifier, tables):
        if kept == Kept.AVERAGED:
            expected = (np.array(tables, object).sum(axis=0) / Fraction(len(tables))).tolist()
        else:
            tallies = [Counter(paper.winner(table[j]) for table in tables) for j in range(count)]
            lone = problem.classes == 2
            expected = [[v[1] - v[0]] if lone else [v[k] for k in paper.owners] for v in tallies]
        found = table_of(classifier, problem)
        if paper.t.arithmetic == Arithmetic.FLOAT:
            assert np.array(found, float) == pytest.approx(np.array(expected, float), abs=1e-9)
        else:
            assert found == expected
            assert codes_given(classifier, problem) == list(map(paper.winner, expected))

    for kept in (Kept.AVERAGED, Kept.VOTED):
        run, classifier = fit(problem, paper.t, kept)
        check(kept, classifier, padded)
        check(kept, kept_of(run, kept), padded)
        history, replay = History(problem, kept), Replay(run)
        for made in data.draw(st.lists(st.integers(1, len(tables)), max_size=3)):
            check(
                kept,
                history.classifier(replay, replay.state(made, Unit.VISIT), False),
                tables[:made],
            )


@settings(max_examples=150)
@given(exercises(Rule.ADALINE))
def test_adaline_is_exact_while_its_numbers_are_short_and_then_close(either_tier, exercise):
    paper, problem = exercise
    visits, status = paper.visits()
    run = Runner(problem, paper.t).finish()
    replay = Replay(run)
    assert (run.length(Unit.VISIT), run.status) == (len(visits), status)
    for position, (point, _scores, steps, table) in enumerate(visits, 1):
        now = snapshot(replay, position, Unit.VISIT)
        targets = [[1 if k == own else paper.low for k in paper.owners] for own in paper.codes]
        loss = ((np.array(targets, object) - table) ** 2).sum() / Fraction(np.size(table))
        found = [*now.before.steps(now.point), *now.scores(0), now.loss]
        expected = [*steps, *table[0], loss]
        assert now.point == point and (position > 1 or now.before.classifier.exact)
        if now.classifier.exact:
            assert (found[:-1], now.mistakes) == (expected[:-1], paper.mistakes(table))
        assert found == pytest.approx(list(map(float, expected)), rel=1e-6, abs=1e-6)
    assert LineChecker(run).finish().losses[-1] == pytest.approx(float(loss), rel=1e-6, abs=1e-6)


@pytest.mark.parametrize("bias", [True, False])
def test_a_gaussian_kernel_takes_the_steps_of_its_formula(either_tier, bias):
    x, y, alpha, made = PETALS.x.tolist(), PETALS.y.tolist(), Counter(), []
    for j in list(range(len(x))) * 20:
        near = (
            exp(-0.7 * sum((a - b) ** 2 for a, b in zip(x[i], x[j], strict=True))) for i in alpha
        )
        if (
            y[j] * sum(alpha[i] * y[i] * (k + bias) for i, k in zip(alpha, near, strict=True))
            < 1e-12
        ):
            alpha[j] += 1
            made.append(j)
    run = train(PETALS, kernel=Kernel.RBF, gamma=0.7, max_passes=20, bias=bias)
    assert [update.point for update in updates_of(run)] == made


@pytest.mark.parametrize("problem", [IRIS, PETALS])
def test_a_kernel_of_degree_one_is_the_primal_form(problem):
    primal, run = train(problem), train(problem, kernel=Kernel.POLY, degree=1, coef0=0)
    assert (run.updates, run.status) == (primal.updates, primal.status)
    assert table_of(run.classifier, problem) == table_of(primal.line, problem)


def test_a_kernel_learns_xor_from_any_first_pick():
    for point in range(4):
        run = train(XOR, kernel=Kernel.POLY, picks=(Pick(0, point),))
        assert (run.status, Replay(run).update(1).point) == (Status.CONVERGED, point)
        assert run.classifier.predict(XOR).tolist() == XOR.y.tolist()


@pytest.mark.parametrize("order", [Order.FILE, Order.BATCH])
@pytest.mark.parametrize("size", [1, 1e60])
def test_a_diverging_rate_stops_before_anything_overflows(order, size):
    problem = Problem(IRIS.x * size, IRIS.y)
    with np.errstate(over="raise", invalid="raise"):
        run = train(problem, rule=Rule.ADALINE, order=order)
        losses = LineChecker(run).finish().losses
    assert run.status == Status.DIVERGED and np.isfinite(losses).all()
    assert snapshot(Replay(run), run.length(Unit.VISIT), Unit.VISIT).number == run.updates


@pytest.mark.parametrize(
    ("rule", "kept", "cause"),
    [
        ({"rule": Rule.ADALINE, "kernel": Kernel.RBF}, Kept.LAST, "no kernel"),
        ({"rule": Rule.ADALINE, "order": Order.FIRST_MISTAKE}, Kept.LAST, "every point"),
        ({"order": Order.BATCH}, Kept.AVERAGED, "batch"),
        ({"kernel": Kernel.POLY, "degree": 20, "gamma": 1e12}, Kept.LAST, "overflow"),
        ({"kernel": Kernel.POLY, "start": (1, 0, 0)}, Kept.LAST, "starts from α = 0"),
        ({"max_passes": 10**6}, Kept.VOTED, "Lower the pass limit"),
    ],
)
def test_what_means_nothing_is_refused_by_name(rule, kept, cause):
    with pytest.raises(InputError, match=cause):
        fit(PETALS, Training(**rule), kept)


def test_a_kernel_sum_over_repeated_points_has_the_scores_of_its_formula():
    random = np.random.default_rng(0)
    x, y = random.integers(3, size=(60, 2)) / 10, random.integers(3, size=60)
    problem = Problem(x, y, 3)
    learnt = train(problem, kernel=Kernel.POLY, degree=2, gamma=1, coef0=1, max_passes=2).classifier
    typed = np.array([fractions(*row) for row in x])
    tops, bottom = learnt.reckoned(problem)
    assert len(learnt.rows) > len(np.unique(x, axis=0))
    assert (tops == bottom * learnt.all_counts @ ((typed @ typed.T + 1) ** 2 + 1)).all()
