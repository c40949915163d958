import json
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from perceptron_gui.analysis.repeat import Plan, all_runs, repeat
from perceptron_gui.cli import main
from perceptron_gui.data.preparation import Preparation, Split, prepare
from perceptron_gui.data.random_problems import RandomProblems
from perceptron_gui.data.scaling import Scaling
from perceptron_gui.data.selection import select
from perceptron_gui.files.examples import load_example
from perceptron_gui.learning.results.kept import fit
from perceptron_gui.learning.settings import Arithmetic, Decay, Kept, Kernel, Order, Tie, Training


def alone(plan, number):
    """The run as the window opens it."""
    (preparation, training), source = plan.settings_of(number), plan.source
    if isinstance(source, RandomProblems):
        table, test_table, selection = source.tables(plan.seed, number)
        preparation = replace(preparation, split=Split.FILE, test_table=test_table)
        source = select(table, selection)
    dataset = prepare(source, preparation)
    run, classifier = fit(dataset.train, training, plan.kept)
    error = np.mean(classifier.predict(dataset.test) != dataset.test.y)
    return run.updates, run.status == "converged", pytest.approx(error), classifier, dataset


@pytest.mark.parametrize(
    ("problems", "rule"),
    [
        ((3, 1), {}),
        ((1, 2), {}),
        ((30, 2), {"order": Order.RANDOM_MISTAKE, "tie": Tie.NEGATIVE}),
        ((30, 2), {"max_passes": 3, "rate": 0.1, "start": (0.5, Fraction(1, 3), 0)}),
        ((30, 2), {"max_updates": 12, "arithmetic": Arithmetic.FLOAT, "order": Order.SHUFFLED}),
        ((20, 2), {"decay": Decay.PASS, "margin": 0.05, "max_passes": 20}),
        ((20, 2), {"bias": False, "max_passes": 5}),
        ((20, 5, 0.2), {"order": Order.BATCH}),
        ((10, 2), {"kernel": Kernel.POLY}),
    ],
)
def test_each_random_run_is_the_one_that_opens(problems, rule):
    plan = Plan(RandomProblems(*problems), Preparation(), Training(**rule), Kept.BEST, 70, seed=3)
    results = all_runs(repeat(plan))
    for number in range(0, plan.runs, 3):
        *outcome, classifier, _dataset = alone(plan, number)
        assert list(results[number])[:3] == outcome
        if problems[1] == 2 and "kernel" not in rule:
            assert results["line"][number] == pytest.approx(np.append(*classifier.floats()))
    assert all_runs(repeat(replace(plan, runs=5))).tobytes() == results[:5].tobytes()


def test_each_run_on_a_file_has_its_own_split_and_its_line_in_the_files_units():
    iris = load_example("iris-overlapping").experiment
    preparation = Preparation(Scaling.Z_SCORE, Split.RANDOM)
    plan = Plan(iris.dataset().selected, preparation, Training(max_passes=9), Kept.AVERAGED, 6)
    results = all_runs(repeat(plan))
    for number, result in enumerate(results):
        *outcome, line, dataset = alone(plan, number)
        typed = np.column_stack([dataset.train.typed.floats, np.ones(len(dataset.train))])
        assert list(result)[:3] == outcome
        assert typed @ result["line"] == pytest.approx(line.scores(dataset.train))
    assert len(set(results["line"][:, 0])) == 6


def test_long_runs_go_side_by_side_and_come_back_in_order(monkeypatch):
    iris = load_example("iris").experiment
    source, split = select(iris.table, iris.selection), Preparation(split=Split.RANDOM)
    plan = Plan(source, split, Training(max_passes=9), Kept.BEST, runs=6)
    monkeypatch.setattr("perceptron_gui.analysis.repeat.THREADS", 3)
    monkeypatch.setattr("perceptron_gui.analysis.repeat._WORTH_A_THREAD", 0)
    pieces = list(repeat(plan))
    assert list(map(len, pieces)) == [1, 3, 2]
    found = all_runs(pieces)[["updates", "converged", "test_error"]].tolist()
    assert found == [alone(plan, number)[:3] for number in range(6)]


def test_a_gap_keeps_the_classes_apart_and_the_updates_within_the_bound():
    plan = Plan(RandomProblems(40, 3, 0.25), Preparation(), Training(), Kept.LAST, 12, bounds=True)
    results = all_runs(repeat(plan))
    assert (results["updates"] <= results["bound"]).all()
    assert (results["bound"] <= (3 + 1) * (1 + 3) / 0.25**2).all()  # R² ≤ 4, and b² ≤ 3


def test_the_command_gives_the_figures_of_learning_from_data(capsys):
    words = "repeat random --points 10 --order random-mistake --runs 3000 --json"
    assert main(words.split()) == 0
    answer = json.loads(capsys.readouterr().out)
    assert (answer["runs"], answer["converged"]) == (3000, 3000)
    assert answer["updates"]["mean"] == pytest.approx(10, abs=2)
    assert answer["test_error"]["mean"] == pytest.approx(0.108, abs=0.008)


def test_a_file_in_file_order_is_shuffled_for_each_run(capsys):
    assert main(["repeat", "iris", "--runs", "4", "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert answer["updates"]["std"] > 0 and answer["test_error"] is None


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("iris --order batch", "every run would be the same"),
        ("iris --points 5", "--points is for"),
        ("random --split random", "Leave out --split"),
        ("random --runs 0", "number of runs"),
        ("random --dimensions 201", "number of dimensions"),
        ("random --gap 1", "gap, must"),
    ],
)
def test_what_cannot_be_repeated_is_refused(capsys, words, cause):
    assert main(["repeat", *words.split()]) == 2
    assert cause in capsys.readouterr().err
