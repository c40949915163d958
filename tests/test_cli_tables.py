import json

import pytest

from perceptron_gui.cli import main
from perceptron_gui.resources import ROOT


@pytest.fixture
def train(capsys, tmp_path):
    (points := tmp_path / "points.md").write_text("a,b,y\n3,3,1\n4,3,1\n1,1,-1\n")

    def train(options, *paths, source=points):
        status = main(["train", str(source), *options.split(), *map(str, paths)])
        out, error = capsys.readouterr()
        return error if status else json.loads(out) if "--json" in options else out

    return train


@pytest.mark.parametrize(
    ("options", "index", "row"),
    [
        ("updates", 1, {"k": 2, "pass": 1, "row": 3, "w": [2, 2], "b": 0}),
        ("visits", 1, {"pass": 1, "row": 2, "score": 22, "updated": False, "w": [3, 3], "b": 1}),
        ("passes", 0, {"pass": 1, "updates": 2, "mistakes": 1, "loss": 4}),
        ("passes", -1, {"pass": 6, "updates": 0, "mistakes": 0, "loss": 0}),
        (
            "updates --form dual",
            -1,
            {"k": 7, "pass": 5, "row": 3, "w": [1, 1], "b": -3, "alpha": [2, 0, 5]},
        ),
        (
            "updates --order batch",
            0,
            {"k": 1, "pass": 1, "row": None, "rows": [1, 2, 3], "w": [6, 5], "b": 1},
        ),
    ],
)
def test_a_tables_rows(train, options, index, row):
    assert train(f"--json --table {options}")["table"][index] == row


def test_the_update_limit_leaves_the_best_line_as_the_result(train):
    answer = train("--json --max-updates 4")
    assert (answer["status"], answer["w"], answer["loss"]) == ("update-limit", [0, 0], 4)
    best = {"line": "best", "w": [3, 3], "b": 1, "train_accuracy": 2 / 3, "test_accuracy": None}
    assert answer["result"] == best


def test_text_has_the_rule_the_books_table_and_the_clean_pass(train):
    text = " ".join(train("--book hagan --table visits").split())
    for part in ("Rule If e = t − hardlim(Wp + b) ≠ 0", "p t Wp + b a e W b", "finds no mistake"):
        assert part in text


def test_a_table_too_long_is_refused_before_the_run_ends(train):
    xor = ROOT / "examples" / "xor.perceptron"
    assert "100,000 rows" in train("--table visits --max-passes 1000000000", source=xor)


def test_the_solution_is_written_but_never_over_the_data(train, tmp_path):
    train("--solution", tmp_path / "solution.md")
    assert "| 7 | 5 | x₃ | (1, 1) | −3 |" in (tmp_path / "solution.md").read_text(encoding="utf-8")
    assert "your source data" in train("--solution", tmp_path / "points.md")
    assert ".html, .md or .tex" in train("--solution", tmp_path / "solution.pdf")
