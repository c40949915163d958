import re
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from perceptron_gui.data.scaling import Scaling
from perceptron_gui.data.selection import Selection
from perceptron_gui.data.table import Table
from perceptron_gui.errors import no_progress
from perceptron_gui.experiment import Experiment
from perceptron_gui.files.pages.forms import save_page
from perceptron_gui.files.run_table import RunTable, Style
from perceptron_gui.files.solution import solution
from perceptron_gui.learning.books import Book
from perceptron_gui.learning.combinations import conflict
from perceptron_gui.learning.results.kept import kept_of
from perceptron_gui.learning.runs.replay import Replay
from perceptron_gui.learning.runs.run import Runner
from perceptron_gui.learning.runs.snapshot import snapshot
from perceptron_gui.learning.runs.walker import Unit
from perceptron_gui.learning.settings import (
    Arithmetic,
    Decay,
    Form,
    Kept,
    Kernel,
    Multiclass,
    Order,
    Rule,
)
from perceptron_gui.wording import verdict
from perceptron_gui.wording.algorithm import topics
from perceptron_gui.wording.books import Notation
from perceptron_gui.wording.polynomial import coefficients
from perceptron_gui.wording.results import Results
from perceptron_gui.wording.rounding import rounding
from perceptron_gui.wording.step import WorkedStep
from perceptron_gui.wording.step_table import StepTable
from perceptron_gui.wording.working import working

ALGORITHMS = [
    {},
    {"multiclass": Multiclass.OVR, "margin": 0.5},
    {"multiclass": Multiclass.ALL, "order": Order.BATCH},
    {"form": Form.DUAL, "decay": Decay.PASS},
    {"kernel": Kernel.POLY, "gamma": 0.5},
    {"kernel": Kernel.POLY, "order": Order.BATCH},
    {"kernel": Kernel.RBF, "arithmetic": Arithmetic.FLOAT},
    {"rule": Rule.ADALINE, "rate": 0.01},
    {"rule": Rule.ADALINE, "rate": 0.01, "order": Order.BATCH},
]
NUMBER = r"\(?−?[\d.]+(?:/\d+)?\)?"
SUM = re.compile(rf"[=←] ({NUMBER}(?:(?:×| [+−] ){NUMBER})+) = (−?[\d./]+)(?=,|$)")


def made(classes=3, features=2, count=6, **settings):
    rows = np.random.default_rng(1).integers(-4, 5, (count, features)).tolist()
    names = [f"c{k}" for k in range(classes)]
    columns = [*(f"f{j}" for j in range(features)), "class"]
    table = Table.from_rows("t", columns, [[*x, names[i % classes]] for i, x in enumerate(rows)])
    selection = Selection(tuple(range(features)), features, *names[:2], more=tuple(names[2:]))
    return Experiment(table, selection).with_training(**{"max_passes": 2} | settings)


def trained(experiment):
    dataset = experiment.dataset()
    return Runner(dataset.train, experiment.training).finish(), dataset, Notation.of(experiment)


def lines_at(experiment, position, unit=Unit.UPDATE, fold=True):
    run, dataset, notation = trained(experiment)
    return working(snapshot(Replay(run), position, unit), dataset, notation, fold)


def value(text):
    code = re.sub(r"[\d.]+", r"Fraction('\g<0>')", text).replace("−", "-").replace("×", "*")
    return eval(code, {"Fraction": Fraction})


def test_several_classes_show_every_score_and_the_vectors_that_move():
    table = Table.from_rows("t", ["a", "b", "y"], [[-1, -1, "a"], [0, 0, "b"], [1, 1, "c"]])
    assert lines_at(Experiment(table, Selection((0, 1), 2, "a", "b", more=("c",))), 2) == [
        "x₂ = (0, 0),  y₂ = 2",
        "s₁ = w₁·x₂ + b₁ = −1×0 − 1×0 + 1 = 1",
        "s₂ = w₂·x₂ + b₂ = 1×0 + 1×0 − 1 = −1",
        "s₃ = w₃·x₂ + b₃ = 0×0 + 0×0 + 0 = 0",
        "s₂ ≤ s₁, a mistake",
        "w₂ ← (1, 1) + 1×1×(0, 0) = (1, 1),  b₂ ← −1 + 1×1 = 0",
        "w₁ ← (−1, −1) + 1×(−1)×(0, 0) = (−1, −1),  b₁ ← 1 + 1×(−1) = 0",
    ]


@pytest.mark.parametrize(("rate", "share"), [(1, ""), (0.5, "0.5")])
def test_a_brief_move_names_the_point_without_a_cross(rate, share):
    gains, loses = lines_at(made(features=3, rate=rate), 1)[-2:]
    assert gains.startswith(f"w₁ ← w₁ + {share}x₁ = ")
    assert loses.startswith(f"w₂ ← w₂ − {share}x₁ = ")


@pytest.mark.parametrize("book", Book)
@pytest.mark.parametrize("classes", [2, 3])
def test_every_printed_sum_is_true_and_every_row_fits_its_headings(book, classes):
    checked = 0
    for settings in ALGORITHMS:
        run, dataset, notation = trained(made(classes).with_book(book).with_training(**settings))
        assert len(topics(notation)) == 10
        replay = Replay(run)
        for unit, fold in product(Unit, (False, True)):
            table = StepTable(dataset, notation, unit, fold)
            for position in range(min(run.length(unit), 6) + 1):
                step = snapshot(replay, position, unit)
                assert len(table.cells(step)) == len(table.headings())
                for line in working(step, dataset, notation, fold):
                    for terms, result in SUM.findall(line):
                        assert value(terms) == value(result), line
                        checked += 1
    assert checked > 100


@pytest.mark.parametrize("settings", ALGORITHMS)
@pytest.mark.parametrize("classes", [2, 5])
def test_every_result_has_a_solution_and_a_table(tmp_path, classes, settings):
    experiment = made(classes, **settings).with_preparation(scaling=Scaling.Z_SCORE)
    run, dataset, notation = trained(experiment)
    end = snapshot(Replay(run), run.updates)
    for kept in (each for each in Kept if not conflict(run.training, classes, each)):
        results = Results.of(dataset, end, experiment.book, no_progress, kept)
        count = verdict.count_mistakes(results.outcome.classifier.mistakes(run.problem).sum(), 6)
        assert dict(results.grid().rows)["Mistakes"] == count
        save_page(path := tmp_path / "s.tex", solution(experiment, results, Unit.VISIT), ".tex")
        assert not re.search("[₀-ₜ↑↓α]", path.read_text(encoding="utf-8"))
    rows = RunTable(run, dataset, notation).text(Style.CSV).splitlines()
    assert len(rows) == run.updates + 2


@pytest.mark.parametrize("scaling", [Scaling.NONE, Scaling.Z_SCORE, Scaling.MIN_MAX])
@pytest.mark.parametrize("degree", [1, 2, 3])
def test_a_polynomial_multiplied_out_gives_the_kernels_scores(scaling, degree):
    experiment = made(2, kernel=Kernel.POLY, degree=degree, gamma=0.3, coef0=2.0, rate=0.1)
    run = trained(experiment.with_preparation(scaling=scaling))[0]
    typed, scaled = (coefficients(run.classifier, 0, as_typed) for as_typed in (True, False))
    for point in range(len(run.problem)):
        (a, b), (u, v) = run.problem.typed.row(point), run.problem.x[point]
        (score,) = run.classifier.scores_at(run.problem, point)
        assert sum(c * a**p * b**q for (p, q), c in typed.items()) == score
        assert sum(c * u**p * v**q for (p, q), c in scaled.items()) == pytest.approx(score)


def test_a_polynomial_averaged_in_floats_is_multiplied_out_too():
    run = trained(made(2, kernel=Kernel.POLY, arithmetic=Arithmetic.FLOAT))[0]
    average = kept_of(run, Kept.AVERAGED)
    terms, (u, v) = coefficients(average, 0, as_typed=False), run.problem.x.T
    written = sum(c * u**p * v**q for (p, q), c in terms.items())
    assert written == pytest.approx(average.scores(run.problem))


@pytest.mark.parametrize("order", [Order.FILE, Order.BATCH])
@pytest.mark.parametrize(("passes", "start"), [(2, "After"), (1000, "Diverged")])
def test_the_rate_suggested_after_divergence_is_safe(order, passes, start):
    experiment = made(2, rule=Rule.ADALINE, order=order, max_passes=passes)
    said = verdict.ending(trained(experiment)[0], None)
    assert said.startswith(start)
    rate = float(re.search(r"A rate of (\S+) is safe", said)[1])
    run = trained(experiment.with_training(rate=rate, max_passes=1000))[0]
    assert verdict.ending(run, None) == "Adaline ran to its limit of 1,000 passes."
    assert "rounded" in rounding(run)
    assert not rounding(run, Replay(run).state(1))


@pytest.mark.parametrize("scaling", [Scaling.NONE, Scaling.Z_SCORE])
@pytest.mark.parametrize(("classes", "kernel"), list(product((2, 10), ("linear", "poly"))))
def test_quick_scores_of_many_weights_call_for_the_same_steps(scaling, classes, kernel):
    experiment = made(classes, 120, 20, rate=0.1, kernel=Kernel(kernel)).with_preparation(
        scaling=scaling
    )
    run, dataset, notation = trained(experiment)
    for position in (1, 2, 15, 20):
        step = snapshot(Replay(run), position, Unit.VISIT)
        scores = WorkedStep(step, dataset, notation, fold=True).scores(step.point)
        assert scores == pytest.approx([float(s) for s in step.before.scores(step.point)])
        assert run.units.steps(scores, step.point) == step.before.steps(step.point)


def test_a_kernel_sum_over_four_points_is_written_whole():
    rows = [[0, 0, "n"], [0, 1, "p"], [1, 0, "p"], [1, 1, "n"]]
    xor = Experiment(Table.from_rows("t", ["a", "b", "y"], rows), Selection((0, 1), 2, "n", "p"))
    assert lines_at(xor.with_training(kernel=Kernel.POLY), 25)[1:4] == [
        "y₁(Σ αⱼyⱼ K(xⱼ, x₁) + b)",
        "    = −1 × (−7×1 + 6×1 + 6×1 − 5×1 + 0)",
        "    = 0 ≤ 0, a mistake",
    ]


def test_the_last_visit_of_a_batch_stays_short():
    lines = lines_at(made(2, 4, order=Order.BATCH), 6, Unit.VISIT)
    assert len(lines) == 7 and lines[0].startswith("x₆: ")
