import pytest

from perceptron_gui.data.selection import Selection, select, skip_reason
from perceptron_gui.data.table import Table
from perceptron_gui.errors import InputError

TABLE = Table.from_rows(
    "t",
    ["x", "y", "unused", "class"],
    [
        [1, 2, "red", "a"],
        [3, "oops", "red", "a"],
        [5, 6, None, "b"],
        [None, 8, "blue", "c"],
        [9, 10, "blue", None],
        [11, 12, "green", "c"],
    ],
)


def test_only_gaps_in_chosen_columns_and_classes_are_skipped():
    selected = select(TABLE, Selection((0, 1), 3, "b", "a"))
    assert selected.x.tolist() == [[1, 2], [5, 6]]
    assert selected.y.tolist() == [1, -1]
    assert selected.rows.tolist() == [0, 2]
    assert selected.skipped.tolist() == [1, 4]


def test_all_others_leaves_out_rows_without_a_label():
    selected = select(TABLE, Selection((1, 0), 3, None, "a"))
    assert (selected.counts, selected.class_names) == ((2, 1), ("all others", "a"))
    assert selected.skipped.tolist() == [1, 3, 4]


def test_skip_reason_names_the_cell():
    selection = Selection((0, 1), 3, "a", "b")
    assert skip_reason(TABLE, selection, 1) == "Row 2: “oops” in column “y” is not a number."
    assert skip_reason(TABLE, selection, 4) == "Row 5: column “class” is empty."


@pytest.mark.parametrize(
    ("selection", "cause"),
    [
        (Selection((0, 0), 3, "a", "b"), "chosen twice"),
        (Selection((0, 1), 1, "2", "6"), "is the class column"),
        (Selection((), 3, "a", "b"), "No feature"),
        (Selection((0, 1), 3, "a", "A"), "Both classes"),
        (Selection((0, 1), 3, None, None), "Both classes"),
    ],
)
def test_impossible_choices(selection, cause):
    with pytest.raises(InputError, match=cause):
        select(TABLE, selection)


def test_a_blank_canvas_can_be_selected_but_not_trained_on():
    selection = Selection((0, 1), 2, "−1", "+1")
    blank = Table.from_rows("t", ["x", "y", "class"], [])
    assert select(blank, selection).x.shape == (0, 2)
    one = blank.with_row({0: 1, 1: 2, 2: "−1"})
    with pytest.raises(InputError, match=r"“\+1” has no usable rows"):
        select(one, selection).require_every_class()
    select(one.with_row({0: 3, 1: 4, 2: "+1"}), selection).require_every_class()
