from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron_gui.data.generator import Recipe
from perceptron_gui.data.scaling import Scaling
from perceptron_gui.data.table import Column, Table
from perceptron_gui.errors import Cancelled, InputError
from perceptron_gui.files.examples import generated, load_example
from perceptron_gui.files.matching import feature_columns
from perceptron_gui.files.predictions import export_predictions
from perceptron_gui.learning.classifiers.line import Line

SEPALS = ("sepal length", "sepal width")
BOOK = ("x⁽¹⁾", "x⁽²⁾")


def table(names, *rows):
    return Table.from_rows("new.csv", names, rows or [range(len(names))])


@pytest.fixture
def predict(tmp_path, train, read_csv):
    def predict(experiment, other):
        run, dataset = train(experiment)
        summary = export_predictions(tmp_path / "p.csv", other, dataset, run.line)
        return summary, read_csv(tmp_path / "p.csv")

    return predict


def test_rows_keep_their_text_and_gain_an_exact_score_and_a_class(predict, awkward):
    other = table(
        ["a_b%", "=A1", "R&D", "score"],
        [2.2, "=1+1", 1.1, "007"],
        [2.9, 'a,\n"b"', 0.1, "<=50K"],
        [1, "中文", "−1", None],
        ["?", "R&D", 1, 5],
        [1e200, "", 1, 5],
    )
    summary, rows = predict(awkward, other)
    assert summary[:3] == (5, 2, ("R&D", "a_b%"))
    assert rows == [
        ["a_b%", "'=A1", "R&D", "score", "score (2)", "predicted class"],
        ["2.2", "'=1+1", "1.1", "007", "0.3", "<=50K"],
        ["2.9", 'a,\n"b"', "0.1", "<=50K", "0", "<=50K"],
        ["1", "中文", "-1", "", "-3", "'=1+1"],
        ["?", "R&D", "1", "5", "", ""],
        ["1e+200", "", "1", "5", "", ""],
    ]


def test_decimal_commas_become_points(predict):
    commas = Column("x1", np.array([-0.5]), np.zeros(1, np.int32), ("-0,5",))
    other = Table("t", (commas, Column.from_numbers("x2", [1])), np.ones(1, np.int32))
    assert predict("example-2.1", other)[1][1] == ["-0.5", "1", "-2.5", "-1"]


@given(point=st.tuples(*[st.floats(-1e100, 1e100)] * 2), w=st.integers(-(10**15), 10**15))
def test_exact_scores_equal_a_calculation_in_fractions(tmp_path_factory, point, w):
    path = tmp_path_factory.getbasetemp() / "exact.csv"
    line = Line((Fraction(w, 10**7), Fraction(-1, 10)), Fraction(3, 1000))
    dataset = load_example("and").experiment.dataset()
    export_predictions(path, table(BOOK, point), dataset, line)
    score = path.read_text(encoding="utf-8-sig").splitlines()[1].split(",")[2]
    assert Fraction(score) == np.dot(line.w, [Fraction(repr(x)) for x in point]) + line.b


@pytest.mark.parametrize("scaling", Scaling)
def test_inputs_are_in_original_units(predict, train, scaling):
    experiment = generated(Recipe(size=5000)).with_preparation(scaling=scaling)
    experiment = experiment.with_training(max_passes=3)
    run, dataset = train(experiment)
    w, b = run.line.floats()
    rows = predict(experiment, experiment.table)[1][1:]
    assert [float(row[3]) for row in rows] == pytest.approx(dataset.train.x @ w + b, abs=1e-9)
    assert [int(row[4]) for row in rows] == run.line.predict(dataset.train).tolist()


def test_scaling_adds_no_noise_to_an_exact_line(predict, train):
    experiment = load_example("and").experiment.with_preparation(scaling=Scaling.MIN_MAX)
    rows = [[0.1, 0.1, "−1"], [0.1, 1.1, "−1"], [1.1, 0.1, "−1"], [1.1, 1.1, "+1"]]
    experiment = replace(experiment, table=table([*BOOK, "y"], *rows))
    assert train(experiment)[0].line.w == (3, 2)
    scored = predict(experiment, table(BOOK, [0.7, 1.2], [0.8, 1.2]))[1]
    assert [row[2:] for row in scored[1:]] == [["0", "+1"], ["0.3", "+1"]]


@pytest.mark.parametrize(
    ("features", "names", "positions"),
    [
        (SEPALS, ["id", "sepal width", "sepal length"], [2, 1]),
        (SEPALS, ["Sepal.Length", "SEPAL_WIDTH", "other"], [0, 1]),
        (SEPALS, ["", ""], [0, 1]),
        (SEPALS, ["x", "y"], [0, 1]),
        (BOOK, ["x2", "x1", "y"], [1, 0]),
        (BOOK, ["height", "weight"], [0, 1]),
        (("a", "b", "c"), ["x1", "x2", "x3"], [0, 1, 2]),
        (("a", "b", "c"), ["c", "other", "A", "b"], [2, 3, 0]),
        (("a",), [""], [0]),
        (("Column 3", "Column 1"), ["", "", "", ""], [2, 0]),
        (("Column 2", "Column 3"), ["", ""], [0, 1]),
    ],
)
def test_features_are_found(features, names, positions):
    found = feature_columns(table(names), table(features).columns)
    assert [column.numbers[0] for column in found] == positions


@pytest.mark.parametrize(
    ("features", "names"),
    [
        (SEPALS, ["petal length", "petal width"]),
        (SEPALS, ["sepal length", "petal width"]),
        (SEPALS, ["sepal width", "y"]),
        (SEPALS, ["", "", ""]),
        (SEPALS, ["sepal length"]),
        (BOOK, ["x2", "x3"]),
    ],
)
def test_features_are_never_guessed(features, names):
    with pytest.raises(InputError, match="needs the columns"):
        feature_columns(table(names), table(features).columns)


def test_a_feature_that_holds_words_is_named():
    with pytest.raises(InputError, match=r"“sepal width”.*does not hold numbers"):
        feature_columns(table(SEPALS, [1, "wide"]), table(SEPALS).columns)


def test_names_match_across_languages(translate):
    headerless, english = table(["", "", ""]), table(["id", *SEPALS])
    words = {"Column {number}": "第 {number} 列", "sepal length": "萼长", "sepal width": "萼宽"}
    translate(lambda text: words.get(text, text))
    assert feature_columns(english, table(["萼长", "萼宽"]).columns) == list(english.columns[1:])
    nameless = table(["第 2 列", "第 3 列"]).columns
    assert feature_columns(headerless, nameless) == list(headerless.columns[1:])


def test_cancel_leaves_no_predictions(tmp_path, train, cancel):
    run, dataset = train("and")
    with pytest.raises(Cancelled):
        export_predictions(tmp_path / "p.csv", table(BOOK), dataset, run.line, cancel)
    assert not list(tmp_path.iterdir())
