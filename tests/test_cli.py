import json
import os
import subprocess
import sys

import pytest

from perceptron_gui.cli import main
from perceptron_gui.cli.arguments import parse
from perceptron_gui.resources import ROOT


@pytest.fixture
def run(capsys):
    def run(line, *paths):
        command, *words = line.split()
        status = main([command, *map(str, paths), *words])
        out, error = capsys.readouterr()
        return status, out, error

    return run


@pytest.fixture
def answer(run):
    def answer(line, *paths):
        status, out, error = run(line + " --json", *paths)
        assert (status, error) == (0, "")
        return json.loads(out)

    return answer


def test_iris_with_the_defaults(answer):
    result = answer("train iris")
    assert result.pop("novikoff") == pytest.approx(
        {"R": 7.76144, "gamma": 0.0521693, "bound": 22133.8}, rel=1e-5
    )
    assert result.pop("result")["w"] == result["w"]
    assert result == {
        "features": ["sepal length", "sepal width"],
        "label": "species",
        "classes": ["setosa", "versicolor"],
        "rows": [50, 50],
        "skipped_rows": 0,
        "w": [79, -100.7],
        "b": -124,
        "updates": 1518,
        "passes": 700,
        "mistakes": 0,
        "loss": 0,
        "status": "converged",
        "separable": True,
        "best": {"update": 1518, "w": [79, -100.7], "b": -124, "mistakes": 0, "sampled": False},
        "test_accuracy": None,
    }


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("--rate 0.1 --start 1 1 0 --arithmetic float", {"passes": 678, "novikoff": None}),
        ("--start -1e-3 -1 0 --max-passes 1", {"status": "pass-limit", "separable": True}),
        ("--features 3 4 --classes versicolor virginica", {"mistakes": 21, "separable": False}),
        ("--classes others setosa", {"classes": ["all others", "setosa"], "rows": [100, 50]}),
        ("--scaling z-score", {"updates": 11, "passes": 4}),
        ("--order shuffled", {"updates": 1465}),
        ("--no-bias --arithmetic float --split random --seed 7", {"b": 0, "test_accuracy": 0.9}),
    ],
)
def test_options(answer, options, expected):
    result = answer("train iris " + options)
    assert {key: result[key] for key in expected} == expected


def test_a_word_that_starts_like_a_negative_number_is_a_value():
    given = parse(
        [
            "train",
            "-1.csv",
            "--start",
            "-1e-3",
            "-2.",
            "-.5",
            "--classes",
            "-1/3",
            "-5%",
            "--seed",
            "-7",
            "--json",
        ]
    )
    assert (given.source, given.start, given.seed) == ("-1.csv", [-0.001, -2, -0.5], -7)
    assert (given.classes, given.json) == (["-1/3", "-5%"], True)


def test_the_dual_form_gives_alpha_for_each_row(answer):
    alpha = answer("train iris --form dual")["alpha"]
    assert (len(alpha), alpha[41], sum(alpha)) == (100, 477, 1518)


def test_a_saved_experiment_is_a_source_that_options_override(answer):
    example = ROOT / "examples" / "example-2.2.perceptron"
    assert answer("train", example)["alpha"] == [2, 0, 5]
    assert answer("train --rate 0.1", example)["alpha"] == [0.2, 0, 0.5]


def test_reading_options_and_negative_labels(answer, run, tmp_path):
    path = tmp_path / "点.txt"
    path.write_text(
        "甲|乙|类\n3,000|3|1\n4,000|3|1\n1,000|1|-1\n?|1|-1\n", encoding="big5", errors="ignore"
    )
    line = "train --encoding big5 --separator | --header yes --classes -1 1"
    status, _out, error = run(line, path)
    assert status == 2
    assert "--decimal" in error
    result = answer(line + " --decimal comma", path)
    assert (result["features"], result["w"], result["skipped_rows"]) == (["甲", "乙"], [1, 1], 1)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("train nowhere.csv", "nowhere.csv"),
        ("train iris --features 1 1", "is chosen twice"),
        ("train iris --features 1 9", "no column"),
        ("train iris --classes setosa rose", "no class “rose”"),
        ("train iris --classes setosa setosa", "two different classes"),
        ("train iris --rate 0", "learning rate"),
        ("train iris --test-size 30", "between 0 and 1"),
        ("train iris --test-size 0.5", "Add --split"),
        ("train iris --form dual --start 1 1 0", "α = 0"),
        ("evaluate iris --folds 60", "Too few rows"),
    ],
)
def test_bad_input_exits_2_with_its_cause(run, line, cause):
    status, out, error = run(line)
    assert (status, out) == (2, "")
    assert cause in error


def test_text_output(run):
    assert "79x⁽¹⁾ − 100.7x⁽²⁾ − 124 = 0" in run("train iris")[1]
    assert "5.471" in run("describe iris")[1]
    assert run("evaluate iris --folds 3 --max-passes 5")[1].count("our best line") == 4


@pytest.mark.parametrize(
    ("module", "line", "language", "expected"),
    [
        ("cli", "train iris", "en", "79x⁽¹⁾ − 100.7x⁽²⁾"),
        ("cli", "train --help", "en", "−1"),
        ("cli", "train 点.csv", "en", "“点.csv”"),
        ("ui.app.launch", "--help", "zh_CN", "感知机"),
    ],
)
def test_redirected_output_loses_no_character(module, line, language, expected):
    script = f"from perceptron_gui.{module} import main; main()"
    done = subprocess.run(
        [sys.executable, "-c", script, *line.split()],
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": "cp1252", "LANGUAGE": language},
    )
    assert expected in (done.stdout + done.stderr).decode()


def test_a_reader_that_stops_early_causes_no_error():
    script = "import sys; from perceptron_gui.cli import main; sys.exit(main())"
    command = [sys.executable, "-c", script, "train", "iris"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_describe_as_json(answer):
    assert answer("describe iris")["features"][0]["together"]["mean"] == pytest.approx(5.471)


def test_training_imports_no_qt_and_nothing_slow():
    script = (
        "import sys; from perceptron_gui.cli import main; main(['train', 'iris', '--json']);"
        "sys.exit(bool({'PySide6', 'pandas', 'sklearn', 'scipy.stats'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0


def test_a_lesson_gives_its_first_scene_or_the_one_asked_for(run, answer):
    lesson = ROOT / "lessons" / "chapter-2.perceptron"
    assert "first of the lesson's 13 scenes" in "".join(run("train", lesson)[1:])
    assert answer("train --scene 9", lesson)["updates"] == 1518
    for number in (0, 14):
        status, _out, error = run(f"train --scene {number}", lesson)
        assert status and "13 The widest margin" in error
