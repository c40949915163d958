"""Exact arithmetic from the file to the printed line."""

import json
import re
from fractions import Fraction

import numpy as np
import pytest

from perceptron_gui.cli import main
from perceptron_gui.data.reading import read_table
from perceptron_gui.data.scaling import Scaling
from perceptron_gui.data.selection import Selection
from perceptron_gui.data.table import Table
from perceptron_gui.experiment import Experiment
from perceptron_gui.files.examples import load_example
from perceptron_gui.learning.runs.replay import Replay
from perceptron_gui.learning.runs.snapshot import snapshot
from perceptron_gui.learning.settings import Arithmetic, Pick
from perceptron_gui.wording.books import Notation
from perceptron_gui.wording.equations import equation
from perceptron_gui.wording.rounding import rounding
from perceptron_gui.wording.working import working
from tests.one_scene import load, save
from tests.oracles import IRIS, fractions, on_paper, problem_of, train

SECONDS = [(1_700_000_000 + 10 * k, Fraction(200 + 7 * k % 9, 10)) for k in range(20)]


def experiment_of(rows):
    return Experiment(Table.from_rows("t", "pqy", rows), Selection((0, 1), 2, "-1", "1"))


def signs(text, rows):
    """Of a printed equation's left side, worked out in fractions."""
    text = text.removesuffix(" = 0").replace("−", "-")
    text = re.sub(r"[\d.]+(e-?\d+)?", r"Fraction('\g<0>')", text)
    text = text.replace(")x", ")*x").replace("x⁽¹⁾", "p").replace("x⁽²⁾", "q")
    return [np.sign(eval(text, {"Fraction": Fraction, "p": p, "q": q})) for p, q in rows]


@pytest.mark.parametrize("arithmetic", Arithmetic)
@pytest.mark.parametrize("scaling", [Scaling.NONE, Scaling.Z_SCORE, Scaling.MIN_MAX])
@pytest.mark.parametrize("passes", [1, 2, 1000])
def test_a_printed_equation_classifies_as_its_line_does(arithmetic, scaling, passes):
    problem = problem_of(SECONDS, [-1] * 10 + [1] * 10, scaling)
    line = train(problem, arithmetic=arithmetic, max_passes=passes).line
    printed = equation(line, Notation(), problem, as_typed=True)
    assert signs(printed, SECONDS) == np.sign(line.scores(problem)).tolist()


def test_an_equation_has_no_more_digits_than_it_needs():
    problem = problem_of([fractions(*row) for row in IRIS.x], IRIS.y, Scaling.Z_SCORE)
    assert (
        equation(train(problem).line, Notation(), problem) == "3.960959x⁽¹⁾ − 2.936983x⁽²⁾ + 1 = 0"
    )


@pytest.mark.parametrize(
    "cells",
    [
        ["1/3", "2/3", "-1/3", "1"],
        ["0.100000000000000000001", "0.1", "0.100000000000000000002", "0.1"],
        ["110101200503071001", "110101200503071002", "110101200503071004", "1.5e17"],
    ],
)
def test_cells_count_as_typed_whatever_their_length(cells):
    y = [1, -1, 1, -1]
    rows = [(cell, "1", str(label)) for cell, label in zip(cells, y, strict=True)]
    run = train(experiment_of(rows).dataset().train, max_passes=30)
    paper = on_paper([(Fraction(cell), 1) for cell in cells], y, max_passes=30)
    assert (run.updates, run.line.w, run.line.b) == (len(paper), *paper[-1][2:])


def test_a_rate_of_one_third_is_saved_and_shown_as_one_third(tmp_path):
    book = load_example("example-2.1").experiment
    save(tmp_path / "a.perceptron", book.with_training(rate=Fraction(1, 3)), 0)
    experiment = load(tmp_path / "a.perceptron").experiment
    dataset = experiment.dataset()
    run = train(dataset.train, rate=experiment.training.rate)
    assert (run.updates, run.line.w, run.line.b) == (7, fractions("1/3", "1/3"), -1)
    second = snapshot(Replay(run), 2)
    assert working(second, dataset, Notation.of(experiment))[-1] == "b ← 1/3 + 1/3×(−1) = 0"


def test_the_command_line_takes_fractions(capsys):
    assert main(["train", "iris", "--rate", "1/3", "--start", "0", "0", "-0/3", "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["updates"], result["b"]) == (1518, -124 / 3)


@pytest.mark.parametrize(
    ("scaling", "start", "said"),
    [
        (Scaling.NONE, None, "^$"),
        (Scaling.MIN_MAX, (1, 1, 0), "^$"),
        (Scaling.Z_SCORE, None, "Every score is exact"),
        (Scaling.Z_SCORE, (1, 1, 0), "38 digits"),
        (Scaling.UNIT_NORM, None, "counts as 0"),
    ],
)
def test_rounding_is_owned_up_to(scaling, start, said):
    problem = problem_of([fractions(*row) for row in IRIS.x], IRIS.y, scaling)
    assert re.search(said, rounding(train(problem, start=start, max_passes=1)))


def test_a_saved_pick_that_is_off_the_run_is_reported(tmp_path, capsys):
    book = load_example("example-2.1").experiment
    save(tmp_path / "a.perceptron", book.with_training(picks=(Pick(1, 1),)), 0)
    assert main(["train", str(tmp_path / "a.perceptron"), "--json"]) == 0
    out, error = capsys.readouterr()
    assert json.loads(out)["updates"] == 7
    assert "update 2 is not a mistake there" in error


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("1.00000000000000001", "1.00000000000000001"),
        ("0.1234567890123456789", "0.1234567890123456789"),
        ("5.0999999999999996", "5.1"),
        ("5.099999999999999645e+00", "5.1"),
    ],
)
def test_a_files_long_decimal_counts_as_typed_unless_it_is_a_printed_double(cell, value):
    rows = "".join(f"{k}.5,1,1\n" for k in range(40))
    table = read_table(f"p,q,y\n{cell},1,-1\n{rows}").table
    points = Experiment(table, Selection((0, 1), 2, "-1", "1")).dataset().train
    assert points.typed.row(0)[0] == Fraction(value)
