from itertools import count

import pytest

from perceptron_gui.editing import with_cells, without_point
from perceptron_gui.errors import InputError
from perceptron_gui.files.examples import blank
from perceptron_gui.files.pasting import pasted


def typed(*labels):
    experiment = blank()
    for row, label in enumerate(labels):
        experiment = with_cells(experiment, [row], {0: [str(row)], 1: ["0"], 2: [label]})
    return experiment


def signs(experiment):
    return experiment.dataset().selected.y.tolist()


def lines(experiment):
    table = experiment.table
    return ["|".join(each.cell(row) for each in table.columns) for row in range(len(table))]


@pytest.mark.parametrize(
    "pair",
    ["0 1", "1 2", "cat dog", "- +", "-1 1", "－１ ＋１", "no yes", "否 是", "-1 0", "-2 -1"],
)
def test_two_labels_become_the_classes_in_either_order(pair):
    negative, positive = pair.split()
    assert len(signs(typed(negative))) == len(signs(typed(positive))) == 1
    assert signs(typed(negative, positive, negative)) == [-1, 1, -1]
    assert signs(typed(positive, positive, negative)) == [1, 1, -1]


def test_a_first_1_is_not_renamed():
    assert typed("1", "2").dataset().selected.class_names == ("1", "2")


def test_a_class_that_is_retyped_takes_its_new_spelling():
    experiment = with_cells(typed("00", "1"), [0], {2: ["0"]})
    assert experiment.dataset().selected.class_names == ("0", "1")


def test_two_spellings_give_way_to_a_real_second_class():
    assert signs(typed("cat", "Cat", "dog")) == [-1, -1, 1]


def test_a_third_class_waits_until_a_slip_is_mended():
    experiment = typed("cat", "dgo", "dog")
    assert experiment.dataset().selected.rows.tolist() == [0, 1]
    assert signs(with_cells(experiment, [1], {2: ["dog"]})) == [-1, 1, 1]
    assert signs(without_point(experiment, 1)) == [-1, 1]


def test_swapped_classes_stay_swapped():
    experiment = typed("cat", "dog").with_selection(negative="dog", positive="cat")
    assert signs(with_cells(without_point(experiment, 1), [1], {0: "1", 1: "1", 2: ["dog"]})) == [
        1,
        -1,
    ]


def test_blank_or_equal_cells_are_no_edit():
    experiment = typed("cat")
    assert with_cells(experiment, [0, 1], {2: ["cat", " "]}) is experiment


@pytest.mark.parametrize(
    ("text", "column", "expected"),
    [
        ("-5", 1, ["0|-5|cat"]),
        ("big dog\ncat\n", 2, ["0|0|big dog", "||cat"]),
        ("1\t\tcat\n2\n", 0, ["1||cat", "2||"]),
        ("x1\tx2\tclass\n1\t2\tcat\n", 0, ["1|2|cat"]),
        ("1,5\t2,5\tcat\n3\t4\tcat\n", 0, ["1,5|2,5|cat", "3|4|cat"]),
        ("1, -2, cat\n3, 4, dog\n", 0, ["1|-2|cat", "3|4|dog"]),
        ("dog\t7", 2, ["0|0|dog|7"]),
    ],
)
def test_pasting(text, column, expected):
    assert lines(pasted(typed("cat"), text, count(), column)) == expected


@pytest.mark.parametrize("text", ["", "1\t2\n" * 10**6, "a" * 10**6], ids=len)
def test_what_cannot_be_pasted_is_refused(text):
    with pytest.raises(InputError):
        pasted(blank(), text, count(), 0)
