import numpy as np
import pytest

from perceptron_gui.data import features
from perceptron_gui.data.selection import Selection, select, skip_reason
from perceptron_gui.data.suggestion import (
    choice_notes,
    choosable_features,
    suggest,
    usable_features,
)
from perceptron_gui.data.table import Table
from perceptron_gui.editing import with_point
from perceptron_gui.errors import InputError
from perceptron_gui.experiment import Experiment

FRUIT = Table.from_rows(
    "fruit",
    ["id", "size", "colour", "ripe", "class"],
    [
        [7, "1/3", "red", "yes", "a"],
        [9, 2, "green", "no", "b"],
        [4, 3, "Red ", "no", "a"],
        [5, 4, "?", "yes", "b"],
        [6, 5, "blue", "yes", "b"],
    ],
)
ALL = Selection((1, 2, 3), 4, "a", "b")


def table_of(**columns):
    return Table.from_rows("t", list(columns), list(zip(*columns.values(), strict=True)))


def test_words_are_one_hot_and_two_words_are_one_feature():
    selected = select(FRUIT, ALL)
    assert selected.feature_names == ("size", "colour=blue", "colour=green", "colour=red", "ripe")
    assert selected.x[1:].tolist() == [[2, 0, 1, 0, 0], [3, 0, 0, 1, 0], [5, 1, 0, 0, 1]]
    assert [str(value) for value in selected.typed.row(0)] == ["1/3", "0", "0", "1", "1"]
    assert selected.skipped.tolist() == [3]
    assert "marks a missing value" in skip_reason(FRUIT, ALL, 3)


def test_words_are_usable_but_never_a_first_choice_and_ids_are_neither():
    assert suggest(FRUIT).features == (1, 3)
    assert choosable_features(FRUIT, suggest(FRUIT)) == (1, 2, 3)


def test_using_all_loses_rows_only_to_missing_numbers_or_for_want_of_other_columns():
    x, y, remarks = [1.5, 7, "", 2], list("abab"), ["late", "", "ill", ""]
    table = table_of(x=x, remarks=remarks, ripe=["no", "yes", "", "no"], y=y)
    nothing = Selection((), 3, "a", "b")
    assert usable_features(table, nothing) == (0, 2)
    assert next(choice_notes(table, (0, 2), 3)).endswith("skipped: remarks.")
    assert "remarks" not in "".join(choice_notes(table, label=3))
    assert usable_features(table, Selection((1, 3), 3, "a", "b")) == (0, 1, 2)
    assert usable_features(FRUIT, suggest(FRUIT)) == (1, 3)
    votes = table_of(p=remarks, q=remarks, r=remarks, y=y)
    assert usable_features(votes, nothing) == (0, 1, 2)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([f"w{i % 101}" for i in range(202)], "over 100 different"),
        ([f"name {i}" for i in range(20)], "never repeats"),
        (["same"] * 4, "cannot be a feature"),
    ],
)
def test_free_text_is_refused(words, cause):
    table = table_of(text=words, y=["a", "b"] * (len(words) // 2))
    with pytest.raises(InputError, match=cause):
        select(table, Selection((0,), 1, "a", "b"))


def test_too_many_features_are_refused(monkeypatch):
    monkeypatch.setattr(features, "MAX_FEATURES", 4)
    with pytest.raises(InputError, match="would be 5 features"):
        select(FRUIT, ALL)


@pytest.mark.parametrize(
    ("columns", "chosen"),
    [
        ({"x": [0.5, 2, 3, 7], "c": ["p", "p", "q", "q"]}, (0,)),
        ({"x": [1, 2, 3, 4], "y": [-1, -1, 1, 1]}, (0,)),
        ({"label": [1, 2, 1, 2], "x": [0.5, 2, 3, 7]}, (1,)),
        ({"id": [1, 2, 3, 4], "x": [0.5, 2, 3, 7], "c": ["p", "p", "q", "q"]}, (1,)),
        ({"a": [1, 2, 3, 4], "b": [0.5, 2, 3, 7], "c": ["p", "p", "q", "q"]}, (0, 1)),
    ],
)
def test_a_lone_column_of_numbers_is_one_feature(columns, chosen):
    assert suggest(table_of(**columns)).features == chosen


def test_a_start_is_dropped_when_it_no_longer_fits():
    two = Experiment(FRUIT, ALL).with_selection(features=(1, 3)).with_training(start=(1, 2, 3))
    assert two.with_selection(features=(3, 1)).training.start == (1, 2, 3)
    wider = two.with_selection(features=(1, 2))
    assert (wider.feature_count, wider.training.start) == (4, None)


def test_a_place_is_a_point_of_one_or_two_numbers_only():
    experiment = Experiment(FRUIT, ALL)
    added = with_point(experiment.with_selection(features=(1,)), np.array([2.5]), 1)
    assert added.dataset().train.x[-1].tolist() == [2.5]
    for chosen, cause in (((0, 1, 3), "has 3"), ((1, 2), "holds words")):
        with pytest.raises(InputError, match=cause):
            with_point(experiment.with_selection(features=chosen), np.zeros(2), 1)
