from itertools import permutations

import numpy as np
import pytest

from perceptron_gui.data.reading import read_table
from perceptron_gui.data.selection import Selection
from perceptron_gui.data.suggestion import choice_notes, suggest, suggest_classes
from perceptron_gui.data.table import Column, Table
from perceptron_gui.errors import InputError

ROWS = 30
RANDOM = np.random.default_rng(0)
FIRST, SECOND = RANDOM.normal(size=(2, ROWS)).round(2).tolist()


def table_of(**columns):
    return Table.from_rows("t", list(columns), list(zip(*columns.values(), strict=True)))


@pytest.mark.parametrize("labels", [["0", "1"], ["cat", "dog"]])
@pytest.mark.parametrize("order", list(permutations("abc")))
def test_the_class_column_is_found_in_any_place(order, labels):
    columns = {"a": FIRST, "b": SECOND, "c": labels * (ROWS // 2)}
    table = table_of(n=range(1, ROWS + 1), **{name: columns[name] for name in order})
    selection = suggest(table)
    assert table.column_names[selection.label] == "c"
    assert {table.column_names[index] for index in selection.features} == {"a", "b"}


def test_ids_constants_and_years_are_passed_over():
    table = table_of(
        c=["p", "q", "r"] * 10,
        PersonId=RANDOM.permutation(ROWS).tolist(),
        one=[1] * ROWS,
        a=FIRST,
        b=SECOND,
        year=[2007, 2008] * 15,
    )
    assert suggest(table) == Selection((3, 4), 0, "p", "q")


def test_a_constant_last_column_does_not_hide_the_classes():
    table = table_of(a=FIRST, b=SECOND, c=[0, 1] * 15, remark=["checked"] * ROWS)
    assert suggest(table) == Selection((0, 1), 2, "0", "1")


def test_tiny_tables_of_whole_numbers():
    xor = table_of(a=[0, 0, 1, 1], b=[0, 1, 0, 1], c=[0, 1, 1, 0])
    assert suggest(xor) == Selection((0, 1), 2, "0", "1")
    rising = table_of(a=[1, 2, 3], b=[3, 3, 1], c=[1, 1, -1])
    assert suggest(rising) == Selection((0, 1), 2, "-1", "1")


def test_a_long_table_sorted_by_class():
    x, y = RANDOM.normal(size=(2, 20_000))
    columns = map(Column.from_numbers, "cab", [np.arange(20_000) >= 15_000, x, y], strict=True)
    assert suggest(Table("t", tuple(columns), np.arange(20_000))) == Selection((1, 2), 0, "0", "1")


@pytest.mark.parametrize(
    "pair",
    [
        ("-1", "+1"),
        ("no", "Yes"),
        ("否", "是"),
        ("FALSE", "TRUE"),
        ("not spam", "mail"),
        ("(1)", "1"),
    ],
)
def test_the_natural_class_is_negative(pair):
    assert suggest_classes(table_of(c=pair[::-1]), 0) == pair


def test_a_stray_label_is_not_suggested():
    assert suggest_classes(table_of(c=["Total"] + ["x", "z"] * 20), 0) == ("x", "z")


def test_given_choices_are_kept_and_lead_to_the_rest():
    table = table_of(a=FIRST, b=SECOND, sex=["f", "m"] * 15, c=["p", "q"] * 15)
    assert suggest(table, features=(1, 0), classes=("M", "f")) == Selection((1, 0), 2, "m", "f")


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({"a": ["u", "v", "w"] * 10, "c": ["p", "q", "r"] * 10}, "No column has numbers"),
        ({"a": FIRST, "b": SECOND}, "No column looks like a class"),
        ({"a": FIRST, "b": SECOND, "c": FIRST}, "No column looks like a class"),
        ({"a": FIRST, "b": SECOND, "c": ["p"] * ROWS}, "only the class “p”"),
        ({"a": [3, 4, 1], "b": [3, 3, 1], "c": [1, 1, 1]}, "only the class “1”"),
    ],
)
def test_tables_that_cannot_be_used(columns, cause):
    with pytest.raises(InputError, match=cause):
        suggest(table_of(**columns))


@pytest.mark.parametrize(
    ("text", "chosen"),
    [
        ("y,x1,x2\n1,3,3\n1,4,3\n-1,1,1\n", ["x1", "x2", "y"]),
        ("temp,speed,ok\nK,rpm,\n1.5,2,a\n2.5,3,b\n3.5,1,a\n", ["temp", "speed", "ok"]),
        (
            "height,weight,age,sex\n"
            + "".join(f"{150 + n * 7 % 37},{50.5 + n},{20 + n},{'mf'[n % 2]}\n" for n in range(12)),
            ["height", "weight", "sex"],
        ),
    ],
)
def test_files_that_invite_a_wrong_first_choice(text, chosen):
    table = read_table(text).table
    selection = suggest(table)
    assert [table.column_names[i] for i in (*selection.features, selection.label)] == chosen


def chosen_names(**columns):
    table = table_of(**columns)
    selection = suggest(table)
    return [table.column_names[index] for index in (*selection.features, selection.label)]


def test_an_outcome_that_stands_first():
    won = [0] * 15 + [1] * 15
    score = [first + 5 * each for first, each in zip(FIRST, won, strict=True)]
    assert chosen_names(won=won, a=score, b=SECOND, tier=[1, 2, 3] * 10) == ["a", "b", "won"]


def test_a_digit_before_its_pixels():
    a, b = RANDOM.integers(0, 256, (2, ROWS)).tolist()
    pixels = {"top": [0] * ROWS, "a": a, "b": b, "edge": [0] * 29 + [37], "end": [0] * ROWS}
    assert chosen_names(digit=list(range(10)) * 3, **pixels) == ["a", "b", "digit"]


def test_ids_of_mixed_length_and_columns_that_a_class_lacks():
    ids = [int(f"8{n * 7 % 31}" + "5" * (n % 4)) for n in range(ROWS)]
    lacking = [None if n % 3 == 0 else n + 0.5 for n in range(ROWS)]
    columns = {"n": ids, "w": lacking, "a": FIRST, "b": SECOND, "c": ["p", "q", "q"] * 10}
    assert chosen_names(**columns) == ["a", "b", "c"]


def test_words_are_features_only_for_want_of_numbers():
    rain, kind = ["yes", "no", "no"] * 10, ["p", "q"] * 15
    assert chosen_names(rain=rain, a=FIRST, b=SECOND, c=kind) == ["a", "b", "c"]
    assert chosen_names(rain=rain, a=FIRST, c=kind) == ["rain", "a", "c"]
    assert chosen_names(a=FIRST, rain=rain, c=[0, 1] * 15) == ["a", "rain", "c"]
    assert chosen_names(c=["p", "p", "q"], a=[3, 4, 1], b=[3, 3, 1]) == ["a", "b", "c"]


def test_notes_on_the_first_choices():
    def notes(**columns):
        return " ".join(choice_notes(table_of(**columns)))

    assert notes(a=FIRST, b=SECOND, c=["p", "q"] * 15) == ""
    assert "comes close" in notes(won=[0, 1] * 15, a=FIRST, b=SECOND, tier=[1, 2, 3] * 10)
    assert "rain (no = 0, yes = 1)" in notes(rain=["yes", "no"] * 15, a=FIRST, label=[0, 1] * 15)
    sideways = read_table("a,1.5,2,3,4\nb,5,6.5,7,8\nc,0,0,1,1\n").table
    assert "transpose" in next(choice_notes(sideways))
    with pytest.raises(InputError, match="transpose"):
        suggest(read_table("a,1.5,2.5,3.5,4.5\nb,5,6.5,7,8\nc,0,0,1,1\n").table)


def test_notes_follow_the_columns_that_are_given():
    table = table_of(won=["no", "yes"] * 15, a=FIRST, b=SECOND, tier=[1, 2, 3] * 10)
    assert "comes close" in " ".join(choice_notes(table))
    assert list(choice_notes(table, (1, 2), 3)) == []
    assert "won (no = 0, yes = 1)" in next(choice_notes(table, (0, 1)))
