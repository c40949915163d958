import csv
import json

import numpy as np
import pytest

from perceptron_gui.analysis.runs import histogram
from perceptron_gui.cli import main


@pytest.mark.parametrize("seed", range(40))
def test_every_run_is_in_the_one_bar_that_covers_it(seed):
    random = np.random.default_rng(seed)
    counts = random.pareto(1, random.choice([1, 3, 500])) * random.choice([0, 1, 50])
    values = counts.astype(int) / 30 if seed % 2 else counts.astype(int)
    converged = random.random(len(values)) < 0.8
    bars = histogram(values, converged)
    assert sum(bar.runs for bar in bars) == len(values) and len(bars) <= 31
    for bar in bars:
        inside = (values > bar.left) & ((values < bar.right) | (bar is bars[-1]))
        assert (bar.runs, bar.converged) == (inside.sum(), converged[inside].sum())
        assert values[bar.example] == bar.most == values[inside].max()


def test_evenly_spread_errors_give_level_bars_however_they_were_rounded():
    wrong = np.arange(40)
    errors = np.append(wrong / 1000, 1 - (1000 - wrong) / 1000)
    assert {bar.runs for bar in histogram(errors, errors >= 0)} == {4}


def test_a_row_of_the_csv_is_trained_again_from_its_seed(tmp_path, capsys):
    path, iris = tmp_path / "runs.csv", ["iris", "--split", "random", "--json"]
    assert main(["repeat", *iris, "--runs", "3", "--seed", "5", "--output", str(path)]) == 0
    *_others, row = csv.DictReader(path.read_text("utf-8-sig").splitlines())
    capsys.readouterr()
    assert main(["train", *iris, "--seed", row["seed"]]) == 0
    run = json.loads(capsys.readouterr().out)
    found = [run["updates"], 1 - run["test_accuracy"], *run["w"], run["b"]]
    names = ("updates", "test_error", "w1", "w2", "b")
    assert [float(row[name]) for name in names] == pytest.approx(found)


def test_the_csv_never_replaces_the_source(tmp_path, capsys):
    (path := tmp_path / "points.csv").write_text(text := "a,b,y\n1,2,x\n3,4,z\n")
    assert main(["repeat", str(path), "--output", str(path)]) == 2
    assert "source data" in capsys.readouterr().err and path.read_text() == text
