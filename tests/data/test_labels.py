import pytest

from perceptron_gui.data.labels import classes
from perceptron_gui.data.table import Column
from perceptron_gui.errors import InputError


def classes_of(cells, merge=True):
    return classes(Column.from_cells("class", cells), merge)


@pytest.mark.parametrize(
    ("cells", "names"),
    [
        (["c10", "c9", "B", "10", "2", "-1"], ("-1", "2", "10", "B", "c9", "c10")),
        (["None", "NA", "Some"], ("NA", "None", "Some")),
        (["0", "1", "NA", "?", "#N/A", ""], ("0", "1")),
        (["+", "-", "?"], ("+", "-")),
        (["yes", "?"], ("?", "yes")),
        (["Aa", "aa", "aa "], ("Aa", "aa")),
        (["1", "1.0"], ("1", "1.0")),
    ],
)
def test_names(cells, names):
    assert classes_of(cells).names == names


def test_spellings_merge_under_the_commonest():
    found = classes_of(["Yes", "yes", "yes", "yes ", "1", "1", "1.0", None])
    assert (found.names, found.counts) == (("1", "yes"), (3, 4))
    assert found.codes.tolist() == [1, 1, 1, 1, 0, 0, 0, -1]
    assert found.merged == {"1": ("1.0",), "yes": ("Yes", "yes ")}


def test_merging_can_be_turned_off():
    found = classes_of(["Yes", "yes", "no"], merge=False)
    assert (found.names, found.merged) == (("no", "Yes", "yes"), {})
    with pytest.raises(InputError, match="no, Yes, yes"):
        found.find("YES")


def test_find_is_as_tolerant_as_the_merge():
    found = classes_of(["−1", "+1", "Other"])
    assert [found.find(typed) for typed in ["-1", "1.0", " other"]] == [0, 1, 2]


def test_numbers_of_any_sign_and_size_come_in_order_before_words():
    ordered = ("-1e9", "-2.50", "-1/3", "0.0", "1e-9", "9", "10.0", "a9", "a9 b", "a10", "b")
    assert classes(Column.from_cells("class", ordered[::-1])).names == ordered
