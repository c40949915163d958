import json
from pathlib import Path

import pytest

from perceptron_gui.cli import main

FILES = {
    "book.csv": "x1,x2,y\n3,3,1\n4,3,1\n1,1,-1\n",
    "fruit.csv": "id,size,colour,class\n7,1,red,b\n3,2,green,a\n5,1,blue,a\n9,3,red,b\n",
    "more.csv": "Class,Colour,Size\nb,RED,2\na,green,1\nb,pink,1\nc,red,1\na,,1\n",
    "lone.csv": "x1,x2,y\n-1,0,1\n0,1,1\n",
    "bare.csv": "size\n1\n2\n",
    "words.csv": "sky,y\nsun,1\nrain,0\nfog,0\nsun,1\n",
}


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text)

    def cli(line):
        status, (out, err) = main(line.split()), capsys.readouterr()
        return err if status else json.loads(out) if "--json" in line else " ".join(out.split())

    return cli


def test_all_is_every_column_but_the_class_and_ids(cli):
    found = cli("train fruit.csv --features all --no-bias --max-updates 2 --json")
    assert found["features"] == ["size", "colour=blue", "colour=green", "colour=red"]
    assert found["w"] == [-1, 0, -1, 1]  # (1, 0, 0, 1) − (2, 0, 1, 0)
    assert cli("train words.csv --features all --json")["status"] == "converged"


def test_the_text_says_when_features_are_left_out(cli):
    assert "This uses 2 of 4 features" in cli("train iris")
    assert "do not meet. This is about 2 of 4 features only: sepal length," in cli("train iris")
    assert "of 4 features" not in cli("train iris --features all")


def test_a_start_has_a_number_for_each_feature(cli):
    assert cli("train book.csv --features x1 --start 1 -2 --json")["updates"] == 0
    assert "needs 2 numbers" in cli("train book.csv --features x1 --start 1 1 -2")


@pytest.mark.parametrize(
    "line",
    [
        "train --features x1 x2 book.csv",
        "train --features all book.csv",
        "train --start 0 0 -0 book.csv",
        "train --feat x1 x2 book.csv --start 0 0 0",
    ],
)
def test_the_source_may_follow_a_list(cli, line):
    assert cli(f"{line} --json")["b"] == -3


def test_both_files_may_follow_a_list(cli):
    for line in ("--features x1 x2 book.csv lone.csv", "book.csv --features x1 x2 lone.csv"):
        assert cli(f"predict {line} --output out.csv --json")["rows"] == 2


def test_options_override_the_book(cli):
    line = "train book.csv --book hagan --max-updates 1 --json"
    assert cli(line)["w"] == [-1, -1]  # a score of 0 is right for the first two
    assert cli(f"{line} --tie mistake")["w"] == [3, 3]


def test_picks_are_rows_counted_from_one(cli):
    assert cli("train book.csv --picks 2 3 --max-updates 2 --json")["w"] == [3, 2]
    assert "row 2 is no mistake when update 2" in cli("train book.csv --picks 1 2")
    assert "row 4 is not a training point" in cli("train book.csv --picks 4")
    assert "row 0 is not a training point" in cli("train book.csv --picks 0")


def test_others_may_have_no_rows(cli):
    assert cli("train lone.csv --classes others 1 --no-bias --json")["w"] == [-1, 1]
    assert "both classes" in cli("evaluate lone.csv --classes others 1")


def test_test_rows_come_from_a_second_file(cli):
    line = "fruit.csv --features colour --test more.csv"
    found = cli(f"train {line} --json")
    pink_is_right = found["b"] >= 0
    assert found["test_accuracy"] == pytest.approx((2 + pink_is_right) / 3)
    text = cli(f"train {line}")
    assert "3 test rows from “more.csv”. 2 more are left out" in text
    assert "all zeros: colour=pink" in text
    scores = cli(f"evaluate {line} --folds 2 --json")
    assert (scores["train_rows"], scores["test_rows"]) == (4, 3)
    assert scores["results"][0]["test_accuracy"] == found["test_accuracy"]
    assert "leave out --split" in cli(f"train {line} --split random")
    assert "need the class column" in cli("train fruit.csv --test bare.csv")


def test_an_unseen_word_is_scored_as_zeros(cli):
    found = cli("predict fruit.csv more.csv --features size colour --output out.csv --json")
    assert (found["unseen"], found["unscored"]) == (["colour=pink"], 1)
    pink = Path("out.csv").read_text("utf-8-sig").splitlines()[3].split(",")
    assert float(pink[3]) == found["line"]["w"][0] + found["line"]["b"]


def test_describe_leaves_out_what_means_nothing(cli):
    text = cli("describe book.csv")
    assert "Mean" in text
    assert "Shapiro–Wilk p" not in text
    assert "Skewness" not in text
    assert "Shapiro–Wilk p" in cli("describe iris")
    assert {"skewness", "shapiro_p"} < set(
        cli("describe book.csv --json")["features"][0]["together"]
    )


def test_predict_makes_no_first_choices_in_the_second_file(cli):
    Path("new.csv").write_text("x1,x2,sex,smoker\n1.5,2,m,a\n2.5,1,f,a\n3,1.7,m,b\n4,0.2,f,b\n")
    assert "words count as numbers" in cli("train new.csv")
    assert cli("predict book.csv new.csv --output out.csv").endswith("Rows classified 4")


def test_a_report_does_not_wait_for_the_theory_of_a_vast_table(cli, monkeypatch):
    monkeypatch.setattr("perceptron_gui.learning.results.findings.MOST_AWAITED", 3)
    assert cli("train iris --json")["separable"]
    assert cli("train iris --features all --json")["separable"] is None
    assert "Theory Left out" in cli("train iris --features all")


def test_a_run_with_no_updates_has_a_worked_solution(cli):
    cli("train book.csv --start 1 1 -3 --solution key.md")
    assert "Converged at once" in Path("key.md").read_text("utf-8")
