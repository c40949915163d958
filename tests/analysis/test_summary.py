import json
from dataclasses import asdict

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from perceptron_gui.analysis.statistics import statistics
from perceptron_gui.analysis.summary import describe
from perceptron_gui.data.scaling import Scaling
from perceptron_gui.data.selection import Selection
from perceptron_gui.data.table import Table
from perceptron_gui.errors import Cancelled
from perceptron_gui.experiment import Experiment
from perceptron_gui.wording.books import Notation, class_numbers
from perceptron_gui.wording.summary import summary_grids, summary_json
from tests.analysis.tables import iris, numeric

pytestmark = pytest.mark.filterwarnings("error")


def grids_of(summary):
    return summary_grids(
        summary, Notation(numbers=class_numbers(summary.contents.selection.classes))
    )


def summary_of(experiment, **options):
    return describe(experiment.table, experiment.selection, experiment.dataset(), **options)


def together(grid):
    return [row[3] for row in grid.rows]


def test_iris_shows_the_known_statistics():
    columns, classes, length, width = grids_of(summary_of(iris()))
    assert length.title == "sepal length"
    assert length.header == ("Statistic", "setosa", "versicolor", "Together")
    assert together(length) == [
        *("100", "5.471", "0.6417", "4.3", "5", "5.4", "5.9", "7"),
        *("0.4154", "0.96964", "0.0208", "not normal"),
    ]
    assert together(width) == [
        *("100", "3.099", "0.4787", "2", "2.8", "3.05", "3.4", "4.4"),
        *("0.1658", "0.98977", "0.646", "may be normal"),
    ]
    assert length.rows[1] == ("Mean", "5.006", "5.936", "5.471")
    assert "sample" not in width.note
    assert columns.rows[0] == ("sepal length", "numbers", "0", "x⁽¹⁾")
    assert columns.rows[4] == ("species", "text", "0", "class")
    assert classes.rows == (
        ("setosa", "50", "−1"),
        ("versicolor", "50", "+1"),
        ("virginica", "50", ""),
    )


def test_json_holds_real_numbers():
    data = json.loads(json.dumps(summary_json(summary_of(iris("virginica", None)))))
    assert [each["label"] for each in data["classes"]] == [1, 1, -1]
    assert data["columns"][2] == {
        "name": "petal length",
        "type": "number",
        "missing": 0,
        "role": None,
    }
    assert data["features"][0]["negative"]["mean"] == pytest.approx(6.588)
    assert data["features"][0]["together"]["count"] == data["rows"] == 150


def test_scaled_statistics_say_so_and_raw_ones_ignore_the_scaling():
    experiment = iris().with_preparation(scaling=Scaling.Z_SCORE)
    grid = grids_of(summary_of(experiment, scaled=True))[2]
    assert grid.title == "sepal length (z-score)"
    assert together(grid)[1:3] == ["0", "1.005"]
    assert grids_of(summary_of(experiment)) == grids_of(summary_of(iris()))


@given(st.lists(st.integers(-999, 999), min_size=3, max_size=40).filter(lambda v: len(set(v)) > 1))
def test_statistics_equal_those_of_pandas_and_scipy(whole):
    series = pd.Series(whole) / 10
    found = list(asdict(statistics(series.to_numpy())).values())
    expected = [*series.describe(), series.skew(), *stats.shapiro(series)]
    assert found[:11] == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(
    ("gain", "offset"), [(1e-9, 0), (1e12, 0), (1, 1e12), (1e-300, 0), (1e300, 0)]
)
def test_the_shape_does_not_depend_on_the_unit(gain, offset):
    values = np.random.default_rng(1).poisson(5, 200).astype(float)
    usual, moved = statistics(values), statistics(values * gain + offset)
    assert (moved.std / gain, moved.skewness, moved.shapiro_p) == pytest.approx(
        (usual.std, usual.skewness, usual.shapiro_p)
    )


def test_values_that_share_their_first_digits_are_told_apart():
    x = 1e12 + np.array([[1, 0], [2, 0], [3, 0], [6, 0]])
    cells = together(grids_of(summary_of(numeric(x, [0, 0, 1, 1])))[2])
    assert (cells[1], cells[3], cells[5]) == ("1000000000003", "1000000000001", "1000000000006")


def test_many_rows_are_sampled_the_same_way_each_time_and_say_so():
    x = np.random.default_rng(2).exponential(size=(6000, 2))
    experiment = numeric(x, np.arange(6000) % 2)
    summary = summary_of(experiment)
    assert [group.shapiro_sampled for group in summary.chosen.features[0].groups] == [
        False,
        False,
        True,
    ]
    assert summary.chosen.features == summary_of(experiment).chosen.features
    assert summary.chosen.features[0].together.mean == pytest.approx(x[:, 0].mean())
    assert "seeded sample of 5,000" in grids_of(summary)[-1].note
    assert together(grids_of(summary)[-1])[-2:] == ["< 0.0001", "not normal"]


@pytest.mark.parametrize("rows", range(4))
def test_what_few_rows_do_not_define_is_null(rows):
    x = np.column_stack([np.arange(rows) ** 2, np.full(rows, 0.1)])
    summary = summary_of(numeric(x, np.zeros(rows)))
    varied, constant = json.loads(json.dumps(summary_json(summary), allow_nan=False))["features"]
    defined = [varied["negative"][key] is not None for key in ("mean", "std", "shapiro_p")]
    assert defined == [rows >= 1, rows >= 2, rows >= 3]
    assert constant["negative"]["std"] == (0 if rows >= 2 else None)
    assert constant["negative"]["normality"] == ("no_spread" if rows == 3 else "too_few_rows")
    shown = {row[0]: row[2] for row in grids_of(summary)[2].rows}
    assert (shown.pop("Count"), set(shown.values()) - {"–"}) == ("0", set())
    assert not {"Skewness", "Lower quartile", "Shapiro–Wilk p"} & set(shown)


def test_missing_cells_are_counted_by_the_kind_of_column():
    rows = [
        ["1", "2", "red", "", "a"],
        ["?", "3", "N/A", "", "b"],
        ["2", "4", "", "", "b"],
        ["3", "5", "blue", "", ""],
        ["4", "6", "7", "", "a"],
    ]
    table = Table.from_rows("t", ["p", "q", "colour", "blank", "kind"], rows)
    grids = grids_of(summary_of(Experiment(table, Selection((0, 1), 4, "a", "b"))))
    assert [row[1:3] for row in grids[0].rows] == [
        *(("numbers", "1"), ("numbers", "0"), ("text", "2"), ("empty", "5"), ("text", "1"))
    ]
    assert "2 rows with a missing value are left out." in grids[-1].note


def test_thousands_of_classes_list_the_chosen_and_the_largest():
    labels = np.concatenate([np.arange(3000), np.arange(2000, 3000), [2999]])
    summary = summary_of(numeric(np.zeros((len(labels), 2)), labels))
    grid = grids_of(summary)[1]
    assert grid.rows[:3] == (("0", "1", "−1"), ("1", "1", "+1"), ("2000", "2", ""))
    assert grid.rows[-1] == ("2999", "3", "")
    assert grid.note.startswith("100 of 3,000 classes")
    assert len(summary_json(summary)["classes"]) == 3000


def test_progress_rises_and_can_cancel():
    shares = []
    summary_of(iris(), progress=shares.append)
    assert shares == sorted(shares)
    assert 0.8 < shares[-1] <= 1

    def cancel(share):
        raise Cancelled

    with pytest.raises(Cancelled):
        summary_of(iris(), progress=cancel)


def test_each_of_several_classes_has_its_statistics():
    summary = summary_of(iris().with_selection(more=("virginica",)))
    _columns, classes, length, _width = grids_of(summary)
    assert [row[2] for row in classes.rows] == ["1", "2", "3"]
    assert length.rows[1] == ("Mean", "5.006", "5.936", "6.588", "5.843")
    found = summary_json(summary)["features"][0]["classes"][2]
    assert (found["name"], found["mean"]) == ("virginica", pytest.approx(6.588))


def test_fifty_classes_get_a_row_each():
    y = np.arange(500) % 50
    many = numeric(np.column_stack([y, y]), y).with_selection(more=tuple(map(str, range(2, 50))))
    summary = summary_of(many)
    grid = grids_of(summary)[2]
    assert (grid.header[:3], grid.rows[49][:3]) == (("Class", "Count", "Mean"), ("49", "10", "49"))
    assert [each["label"] for each in summary_json(summary)["classes"]] == list(range(50))
