"""Predictions from files, through the command line, which shares the window's code."""

import json

import pytest

from perceptron_gui.cli import main
from perceptron_gui.data.options import ReadOptions
from perceptron_gui.data.reading import read_table
from perceptron_gui.data.scaling import Scaling
from perceptron_gui.data.suggestion import suggest
from perceptron_gui.experiment import Experiment
from tests.one_scene import save

RENTS = "rent\tarea\tsize\n850\t40\tsmall\n900\t45\tsmall\n1.200\t42\tbig\n1.450\t47\tbig\n"
BOOK = "a,b,kind\n3,3,p\n4,3,p\n1,1,n\n"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Each file is text, bytes, or the name of one that exists."""
    monkeypatch.chdir(tmp_path)

    def run(first, second, options=""):
        names = []
        for name, content in (("first.csv", first), ("second.csv", second)):
            is_name = isinstance(content, str) and "\n" not in content
            if not is_name:
                (tmp_path / name).write_bytes(
                    content.encode() if isinstance(content, str) else content
                )
            names.append(content if is_name else name)
        status = main(["predict", *names, "--output", "out.csv", *options.split()])
        out, error = capsys.readouterr()
        assert status == (2 if error else 0)
        return out or error

    return run


@pytest.fixture
def predict(run, tmp_path, read_csv):
    def predict(first, second, options=""):
        summary = json.loads(run(first, second, options + " --json"))
        return summary, read_csv(tmp_path / "out.csv")[1:]

    return predict


@pytest.mark.parametrize(
    "second",
    [
        RENTS,
        RENTS.replace("\t", ","),
        RENTS.replace("1.200", "1200.5").replace("1.450", "1450"),
        RENTS.replace("1.200", "1.200,5").replace("\t", ";"),
    ],
)
def test_the_first_files_options_hold_unless_another_layout_is_evident(predict, second):
    summary, rows = predict(RENTS, second, "--decimal comma --separator tab --scaling z-score")
    assert [row[-1] for row in rows] == ["small", "small", "big", "big"]
    assert (rows[3][0], summary["accuracy"]) == ("1450", 1)


def test_a_detected_decimal_mark_is_passed_on(predict):
    assert predict(RENTS.replace("850", "850,5"), RENTS, "--scaling z-score")[1][2][0] == "1200"


def test_the_second_file_can_have_options_of_its_own(predict):
    assert predict(RENTS, RENTS, "--decimal comma --file-decimal point")[1][2][0] == "1.2"
    assert predict(BOOK, "3|1\n3|1\n", "--file-transpose --file-separator |")[1][1][-1] == "n"


@pytest.mark.parametrize("second", ["a,5,0\nb,5,0\n", "a,b\n5,5\n0,0\n"])
def test_a_transposed_first_file_allows_a_second_of_either_kind(predict, second):
    rows = predict("a,3,4,1\nb,3,3,1\nkind,p,p,n\n", second, "--transpose")[1]
    assert [row[-1] for row in rows] == ["p", "n"]


@pytest.mark.parametrize(
    ("second", "expected"),
    [
        ("sex,age\nmale,1\nMale,2\n", ["p", "p"]),
        ("sex,age\nmale,1\nunknown,1\n", ["p", ""]),
        ("sex,age\nmale,1\nfemale,1\nother,1\n", ["p", "n", ""]),
        ("male,1,p\nmale,2,n\n", ["p", "p"]),
    ],
)
def test_words_stand_for_the_numbers_that_they_did_in_training(predict, second, expected):
    first = "sex,age,kind\nfemale,1,n\nmale,1,p\nfemale,2,n\nmale,2,p\n"
    rows = predict(first, second, "--features sex age --label kind")[1]
    assert (rows[0][0], [row[-1] for row in rows]) == ("male", expected)


@pytest.mark.parametrize("options", ["", "--file-decimal comma"])
def test_every_other_column_comes_through_as_typed(predict, options):
    cells = [[f"{n}.50", f"{n + 1}.200", f"-{n},5", f"{n}e3", f"−{n}", f"{n}%"] for n in range(500)]
    second = "c;d;e;f;g;h;a;b\n" + "".join(f"{';'.join(row)};1;2\n" for row in cells)
    assert [row[:6] for row in predict(BOOK, second, options)[1]] == cells


def test_identity_numbers_come_through_as_typed(predict):
    ids = [[f"{n:06}", str(110101200503071001 + n), f"+86138{n:08}"] for n in range(500)]
    second = "id,card,phone,a,b\n" + "".join(f"{','.join(row)},1,2\n" for row in ids)
    assert [row[:3] for row in predict(BOOK, second)[1]] == ids


def test_a_saved_experiment_asks_for_the_mark_only_where_it_matters(run, predict, tmp_path):
    table = read_table(RENTS, ReadOptions(decimal=",")).table
    experiment = Experiment(table, suggest(table)).with_preparation(scaling=Scaling.Z_SCORE)
    save(tmp_path / "a.perceptron", experiment, 0)
    for second in (RENTS, RENTS.replace("\t", ",")):
        assert "--file-decimal" in run("a.perceptron", second)
        assert not (tmp_path / "out.csv").exists()
    assert predict("a.perceptron", RENTS, "--decimal comma")[0]["accuracy"] == 1
    assert predict("a.perceptron", "rent,area\n1.200,4\n1.5,4\n")[1][0][0] == "1.2"
    assert predict("iris", "5.125\t3.125\n6.125\t2.125\n")[1][0][-1] == "setosa"


@pytest.mark.parametrize("encoding", ["gbk", "utf-8", "utf-8-sig", "utf-16"])
def test_unicode_is_evident_and_any_other_encoding_is_the_first_files(predict, encoding):
    first = BOOK.replace("p", "合格").replace(",n", ",不及格").encode("gbk")
    summary, rows = predict(first, "a,b,kind\n5,5,合格\n".encode(encoding), "--encoding gbk")
    assert (rows, summary["right"]) == ([["5", "5", "合格", "7", "合格"]], 1)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("--classes n p", {"compared": 3, "right": 2, "untrained": 2, "accuracy": 2 / 3}),
        ("--classes others p", {"compared": 5, "right": 3, "untrained": 0, "accuracy": 3 / 5}),
    ],
)
def test_accuracy_is_over_the_scored_rows_of_the_two_classes(run, predict, options, expected):
    second = "kind,b,a\nP,5,5\nn,0,0\nn,5,5\nq,0,0\nq,5,5\n?,1,1\n,1,1\np,,1\n"
    summary = predict(BOOK, second, options)[0]
    assert summary | expected | {"rows": 8, "unscored": 1, "label": "kind"} == summary
    assert "({right} right of {compared},".format(**expected) in run(BOOK, second, options)


@pytest.mark.parametrize("second", ["a,b\n5,5\n", "a,b,kind\n5,5,?\n6,6,\n"])
def test_there_is_no_accuracy_without_classes(run, predict, second):
    assert predict(BOOK, second)[0]["accuracy"] is None
    assert "Accuracy" not in run(BOOK, second)


def test_a_file_with_no_header_has_its_classes_in_the_same_place(predict):
    assert predict(BOOK, "5,5,p\n0,0,p\n1,0,n\n")[0]["accuracy"] == 2 / 3


def test_a_run_that_does_not_converge_predicts_with_its_best_line(predict, capsys):
    options = "--features 3 4 --classes versicolor virginica"
    main(["train", "iris", "--json", *options.split()])
    trained = json.loads(capsys.readouterr().out)
    summary, rows = predict("iris", "petal length,petal width\n1,1\n", options)
    assert trained["w"] != summary["line"]["w"] == trained["best"]["w"]
    assert float(rows[0][2]) == pytest.approx(sum(trained["best"]["w"]) + trained["best"]["b"])


@pytest.mark.parametrize("name", ["first.csv", "./second.csv"])
def test_neither_input_is_replaced(run, tmp_path, name):
    assert "source data" in run(BOOK, BOOK, f"--output {name}")
    assert (tmp_path / name).read_text() == BOOK
