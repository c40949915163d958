"""The working is what each book would print, and its arithmetic is true as printed."""

import operator
import random
import re
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest

from perceptron_gui.data.scaling import Scaling
from perceptron_gui.data.selection import Selection
from perceptron_gui.data.table import Table
from perceptron_gui.experiment import Experiment
from perceptron_gui.learning.books import Book
from perceptron_gui.learning.runs.replay import Replay
from perceptron_gui.learning.runs.run import Runner
from perceptron_gui.learning.runs.snapshot import snapshot
from perceptron_gui.learning.runs.walker import Unit
from perceptron_gui.learning.settings import Arithmetic, Decay, Form, Order, Step, Targets, Tie
from perceptron_gui.learning.theory.separability import theory_for
from perceptron_gui.wording import verdict
from perceptron_gui.wording.books import Notation
from perceptron_gui.wording.rounding import rounding
from perceptron_gui.wording.rule import rule_line
from perceptron_gui.wording.step_table import StepTable
from perceptron_gui.wording.theory import bound_sentence, separability
from perceptron_gui.wording.working import dual_weights, working

EXAMPLE = [(3, 3, 1), (4, 3, 1), (1, 1, -1)]
AND = [(0, 0, -1), (0, 1, -1), (1, 0, -1), (1, 1, 1)]
RELATIONS = {
    "=": operator.eq,
    "≠": operator.ne,
    "≤": operator.le,
    "<": operator.lt,
    ">": operator.gt,
    "≈": lambda left, right: np.allclose(*np.array([left, right], float), 1e-4, 1e-3),
}


class Exercise:
    def __init__(self, rows, book=Book.LI_HANG, scaling=Scaling.NONE, **settings):
        features = len(rows[0]) - 1
        names = [f"c{place}" for place in range(features + 1)]
        table = Table.from_rows("t", names, [tuple(map(str, row)) for row in rows])
        experiment = Experiment(table, Selection(tuple(range(features)), features, "-1", "1"))
        experiment = experiment.with_preparation(scaling=scaling).with_book(book)
        experiment = experiment.with_training(**settings)
        self.dataset, self.notation = experiment.dataset(), Notation.of(experiment)
        self.run = Runner(self.dataset.train, experiment.training).finish()
        self.replay = Replay(self.run)

    def working(self, position, unit=Unit.VISIT, fold=False):
        moment = snapshot(self.replay, position, unit)
        lines = working(moment, self.dataset, self.notation, fold)
        return [" ".join(line.split()) for line in lines]

    def row(self, position, unit):
        table = StepTable(self.dataset, self.notation, unit)
        row = table.cells(snapshot(self.replay, position, unit))
        return dict(zip(table.headings(), row, strict=True))

    def verdicts(self):
        training = self.run.training
        theory = theory_for(self.run.problem, training)
        sentences = separability(theory, training), bound_sentence(theory, training)
        return " ".join((verdict.ending(self.run, theory), *sentences))


def value_of(text):
    """In fractions, or None if it holds a symbol or leaves something out."""
    if not re.fullmatch(r"(\de−?\d|[\d\s.,()/×+−])+", text):
        return None
    text = text.replace("−", "-").replace("×", "*").strip()
    text = re.sub(r"\(([^()]*,[^()]*)\)", r"vector([\1])", text)
    text = re.sub(r"[\d.]+(e-?\d+)?", r"Fraction('\g<0>')", text)
    return eval(text, {"Fraction": Fraction, "vector": np.array})


def claims_in(lines):
    """Every relation between two pieces of arithmetic."""
    text = re.sub(r"\n    (?=[=≈])", " ", "\n".join(lines))
    for statement in re.split(r"\n|,  |, (?=[a-z])|: |←", text):
        parts = re.split(f" ([{''.join(RELATIONS)}]) ", statement)
        for (left, right), sign in zip(pairwise(parts[::2]), parts[1::2], strict=True):
            left, right = value_of(left), value_of(right)
            if left is not None and right is not None:
                yield left, sign, right


def random_exercise(seed):
    draw = random.Random(seed)
    features, form = draw.choice([1, 2, 2, 3, 7]), draw.choice([*Form, Form.PRIMAL])
    values = [-2, -1, 0, 0, 1, 1, 0.1, 0.2, -0.3]
    rows = [(*draw.choices(values, k=features), (-1) ** row) for row in range(draw.randint(2, 6))]
    choices = {
        "tie": list(Tie),
        "margin": [0.0, 0.2, 1.0, Fraction(1, 3)],
        "bias": [True, False],
        "fixed_bias": [True, False],
        "targets": list(Targets),
        "step": list(Step),
        "decay": list(Decay),
        "order": [*Order, Order.BATCH],
        "rate": [0.1, 0.5, Fraction(1, 3)],
        "arithmetic": list(Arithmetic),
        "scaling": list(Scaling),
        "start": [tuple(map(float, draw.choices(values, k=features + 1)))],
    }
    settings = {name: draw.choice(each) for name, each in choices.items() if draw.random() < 0.45}
    if form == Form.DUAL:
        settings.pop("start", None)
    return Exercise(rows, draw.choice(list(Book)), form=form, max_passes=3, **settings)


@pytest.mark.parametrize("seeds", range(0, 200, 25))
def test_no_printed_equality_or_inequality_is_false(seeds):
    checked = 0
    for seed in range(seeds, seeds + 25):
        exercise = random_exercise(seed)
        dataset, notation = exercise.dataset, exercise.notation
        for unit in Unit:
            for position in range(min(exercise.run.length(unit), 8) + 1):
                moment, fold = snapshot(exercise.replay, position, unit), position % 2 == 1
                lines = working(moment, dataset, notation, fold)
                if notation.dual:
                    lines += dual_weights(moment, dataset, notation, fold)
                for left, sign, right in claims_in(lines):
                    assert np.all(RELATIONS[sign](left, right)), (seed, lines)
                    checked += 1
                assert len(exercise.row(position, unit)) >= 4
    assert checked > 300


def test_li_hang_shows_a_correct_visit():
    assert Exercise(EXAMPLE).working(2) == [
        "x₂ = (4, 3), y₂ = +1",
        "y₂(w·x₂ + b)",
        "= +1 × (3×4 + 3×3 + 1)",
        "= 22 > 0, correct",
        "No update.",
        "w = (3, 3) b = 1",
    ]


def test_augmented_vectors_of_the_second_class_are_negated():
    assert Exercise(EXAMPLE, Book.AUGMENTED).working(3) == [
        "x₃ ∈ ω₂, y₃ = (−1, −1, −1)",
        "a·y₃",
        "= 3×(−1) + 3×(−1) + 1×(−1)",
        "= −7 ≤ 0, a mistake",
        "a ← (3, 3, 1) + 1×(−1, −1, −1)",
        "= (2, 2, 0)",
    ]


def test_hagan_steps_by_the_error():
    assert Exercise([(2, 2, -1), (1, -2, 1)], Book.HAGAN).working(1) == [
        "p₁ = (2, 2), t₁ = 0",
        "Wp₁ + b = 0×2 + 0×2 + 0 = 0",
        "a = hardlim(0) = 1",
        "e₁ = t₁ − a = 0 − 1 = −1, a mistake",
        "W ← (0, 0) + 1×(−1)×(2, 2)",
        "= (−2, −2)",
        "b ← 0 + 1×(−1) = −1",
    ]


def test_negnevitsky_keeps_his_threshold():
    exercise = Exercise(AND, Book.NEGNEVITSKY, rate=0.1, start=(0.3, -0.1, -0.2))
    assert exercise.working(3)[1] == "w·x₃ − θ = 0.3×1 − 0.1×0 − 0.2 = 0.1"
    assert exercise.working(3)[-1] == "θ stays 0.2"
    row = exercise.row(3, Unit.VISIT)
    assert [row[name] for name in ("Yd", "Y", "e", "w", "θ")] == [
        *("0", "1", "−1"),
        *("(0.2, −0.1)", "0.2"),
    ]
    assert "in 4 passes: pass 5 finds no mistake" in exercise.verdicts()


def test_fausetts_output_is_0_within_the_band():
    assert "−0.2 ≤ 0 ≤ 0.2, so y = 0 ≠ t₁" in Exercise(AND, Book.FAUSETT).working(1)


def test_w0_comes_first():
    lines = Exercise(EXAMPLE, Book.LEARNING_FROM_DATA).working(1)
    assert lines[-2:] == ["w ← (0, 0, 0) + 1×1×(1, 3, 3)", "= (1, 3, 3)"]


def test_a_batch_shows_its_sum():
    lines = Exercise(EXAMPLE, order=Order.BATCH).working(1, Unit.UPDATE, fold=True)
    assert lines[1:3] == ["Σ yᵢxᵢ = 1×(3, 3) + 1×(4, 3) − 1×(1, 1)", "= (6, 5), Σ yᵢ = 1"]


def test_long_arithmetic_folds_only_when_asked():
    exercise = Exercise([(*range(1, 101), 1), (*[0] * 100, -1)])
    assert exercise.working(1, fold=True)[-2] == "= (1, 2, 3, …, 100)"
    assert exercise.working(1)[-2] == f"= {tuple(range(1, 101))}"


def test_the_dual_table_gives_alpha():
    row = Exercise(EXAMPLE, form=Form.DUAL).row(7, Unit.UPDATE)
    assert [row[name] for name in ("α₁", "α₂", "α₃", "b")] == ["2", "0", "5", "−3"]


@pytest.mark.parametrize(
    ("book", "settings", "line"),
    [
        (Book.LI_HANG, {}, "If y(w·x + b) ≤ 0: w ← w + ηyx, b ← b + ηy"),
        (Book.AUGMENTED, {"margin": 1.0}, "If a·y ≤ M = 1: a ← a + ηy"),
        (Book.LI_HANG, {"step": Step.ERROR}, "If y(w·x + b) ≤ 0: w ← w + 2ηyx, b ← b + 2ηy"),
        (Book.LEARNING_FROM_DATA, {}, "If sign(w·x) ≠ y: w ← w + ηyx; sign(0) = −1"),
    ],
)
def test_the_rule_in_one_line(book, settings, line):
    assert rule_line(Exercise(EXAMPLE, book, **settings).notation) == line


@pytest.mark.parametrize(
    ("rows", "settings", "said", "unsaid"),
    [
        (EXAMPLE, {"max_updates": 2}, "limit of 2 updates: separable", "passes"),
        (EXAMPLE, {"margin": 1.0}, "without a margin only", "at most"),
        (EXAMPLE, {"order": Order.BATCH}, "one point at a time", "at most"),
        (AND, {"fixed_bias": True, "start": (0, 0, 1)}, "with this bias", "hulls"),
        ([(0, 0, 1), (1, 1, -1)], {"bias": False, "tie": Tie.POSITIVE}, "Converged", "never"),
        (AND, {"fixed_bias": True, "start": (0, 0, -1), "margin": 2.0}, "margin.", "needs more"),
    ],
)
def test_verdicts_hold_under_other_rules(rows, settings, said, unsaid):
    text = Exercise(rows, max_passes=50, **settings).verdicts()
    assert said in text
    assert unsaid not in text


def test_rounded_rates_are_owned_up_to():
    rows = [(0, 0, 1), (0, 0, -1)]
    assert not rounding(Exercise(rows, decay=Decay.VISIT, max_passes=10).run)
    assert "16 digits" in rounding(Exercise(rows, decay=Decay.VISIT, max_passes=1100).run)
