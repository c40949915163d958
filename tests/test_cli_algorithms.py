import csv
import json

import pytest

from perceptron_gui.cli import main

THREE = "a,b,y\n-1,-1,p\n0,0,q\n1,1,r\n"
XOR = "a,b,y\n0,0,n\n0,1,p\n1,0,p\n1,1,n\n"


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "three.csv").write_text(THREE)
    (tmp_path / "xor.csv").write_text(XOR)

    def cli(words):
        status = main([*words.split(), "--label", "y"])
        out, error = capsys.readouterr()
        return (status, error) if status else json.loads(out) if "--json" in words else out

    return cli


@pytest.mark.parametrize("classes", ["all", "p q r"])
def test_several_classes_have_a_w_and_b_each(cli, classes):
    answer = cli(f"train --classes {classes} three.csv --multiclass rivals --json --table visits")
    assert (answer["w"], answer["b"]) == ([[-1, -1], [0, 0], [2, 2]], [-1, 0, -2])
    assert answer["table"][1]["score"] == [1, -1, -1]
    assert (answer["classes"], answer["separable"]) == (["p", "q", "r"], None)


def test_a_kernel_has_no_w_and_its_boundary_is_written_out(cli):
    answer = cli("train xor.csv --kernel poly --json")
    assert (answer["status"], answer["w"], answer["result"]["w"]) == ("converged", None, None)
    text = cli("train xor.csv --kernel poly --scaling z-score")
    assert "−32x⁽¹⁾x⁽²⁾ + 16x⁽¹⁾ + 16x⁽²⁾ − 8 = 0" in text


def test_the_linear_kernel_is_the_dual_form(cli):
    assert cli("train xor.csv --kernel linear --json") == cli("train xor.csv --form dual --json")


def test_the_result_is_the_chosen_line_and_the_old_keys_are_the_last(cli):
    answer = cli("train xor.csv --max-passes 1 --line averaged --json --table visits")
    mean = [sum(row["w"][j] for row in answer["table"]) / 4 for j in (0, 1)]
    assert (answer["result"]["line"], answer["result"]["w"]) == ("averaged", mean)
    assert answer["w"] == answer["table"][-1]["w"] != mean
    assert cli("train xor.csv --line voted --json")["result"]["b"] is None
    assert cli("train xor.csv --rule adaline --json")["result"]["line"] == "last"


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ("--rule adaline --kernel rbf", "--rule adaline --kernel rbf: "),
        ("--rule adaline --kernel linear", "--kernel linear"),
        ("--order batch --line averaged --rule perceptron", ": --order batch --line averaged: "),
        ("--kernel poly --form primal", "--form primal"),
        ("--gamma 2", "--gamma"),
        ("--kernel rbf --degree 3", "--degree"),
        ("--multiclass ovr", "--multiclass"),
        ("--classes all --tie positive", "--tie"),
        ("--rule adaline --margin 1", "--margin"),
        ("--classes p", "--classes"),
        ("--classes p q others", "others"),
    ],
)
def test_what_means_nothing_is_refused_by_name(cli, options, named):
    status, error = cli(f"train three.csv {options}")
    assert status == 2 and named in error


def test_predictions_have_class_names_and_a_score_for_each(cli, tmp_path):
    (tmp_path / "new.csv").write_text("a,b,y\n2,2,r\n-3,0,q\n,1,p\n0,0,z\n")
    words = "predict three.csv new.csv --output o.csv --classes all --multiclass rivals --json"
    answer = cli(words)
    assert [answer[key] for key in ("compared", "right", "unscored", "untrained")] == [2, 1, 1, 1]
    with (tmp_path / "o.csv").open(encoding="utf-8-sig") as file:
        assert [row[3:] for row in csv.reader(file)] == [
            ["score p", "score q", "score r", "predicted class"],
            ["-5", "0", "6", "r"],
            ["2", "0", "-8", "p"],
            ["", "", "", ""],
            ["-1", "0", "-2", "q"],
        ]
    for options in ("--line voted", "--kernel rbf", "--kernel poly --line averaged"):
        assert cli(f"{words} {options}")["compared"] == 2
