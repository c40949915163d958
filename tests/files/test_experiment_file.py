import base64
import json
import subprocess
import sys
import zlib
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from operator import getitem
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron_gui.data.generator import Recipe
from perceptron_gui.data.preparation import Preparation, Split
from perceptron_gui.data.reading import read_table
from perceptron_gui.data.scaling import Scaling
from perceptron_gui.data.selection import Selection
from perceptron_gui.data.table import Column, Table
from perceptron_gui.errors import Cancelled, InputError
from perceptron_gui.experiment import Experiment
from perceptron_gui.files import experiment_file, table_json
from perceptron_gui.files.examples import blank, generated
from perceptron_gui.files.experiment_file import load_scenes
from perceptron_gui.learning.settings import Arithmetic, Form, Order, Pick, Training
from tests.one_scene import load, save
from tests.oracles import updates_of

# Files as version 1 wrote them. They are never written again: people hold files like them.
VERSION_1 = Path(__file__).with_name("version-1.perceptron")
VERSION_1_PACKED = Path(__file__).with_name("version-1-packed.perceptron")

numbers = st.floats(-100, 100).map(lambda x: round(x, 2)) | st.floats(1e-9, 1e12)
cells = st.none() | st.floats() | st.text(max_size=6) | st.sampled_from(["1.50", "−1", "NA", "007"])
seeds = st.integers(0, 2**31 - 1)


@st.composite
def experiments(draw):
    count = draw(st.integers(8, 14))
    rows = [
        [draw(numbers), draw(numbers), ("甲", "=1+1")[i % 2], draw(cells)] for i in range(count)
    ]
    names = draw(st.lists(st.text(max_size=5), min_size=4, max_size=4))
    table = replace(
        Table.from_rows(draw(st.text()), names, rows),
        lines=np.array(draw(st.lists(st.integers(0, 10**7), min_size=count, max_size=count))),
        notes=tuple(draw(st.lists(st.text(), max_size=2))),
    )
    features = draw(st.sampled_from([(0, 1), (1, 0)]))
    positive = draw(st.sampled_from([None, "=1+1"]))
    selection = Selection(features, 2, "甲", positive, draw(st.booleans()))
    scaling, split = (
        draw(st.sampled_from(Scaling)),
        draw(st.sampled_from([each for each in Split if each != Split.FILE])),
    )
    start = draw(st.none() | st.tuples(numbers, numbers, numbers))
    order = draw(st.sampled_from(Order))
    training = Training(
        rate=draw(st.floats(1e-3, 10)),
        start=start,
        bias=draw(st.booleans()),
        order=order,
        seed=draw(seeds),
        max_passes=draw(st.integers(1, 20)),
        arithmetic=draw(st.sampled_from(Arithmetic)),
        form=Form.PRIMAL if start else draw(st.sampled_from(Form)),
        # From zero, every point is a mistake.
        picks=() if start or order == Order.BATCH else (Pick(0, draw(st.integers(0, 3))),),
    )
    preparation = Preparation(scaling, split, draw(st.floats(0.2, 0.25)), draw(seeds))
    return Experiment(table, selection, preparation, training, draw(st.text()))


def assert_same(opened, experiment):
    assert replace(opened, table=experiment.table) == experiment
    one, other = opened.table, experiment.table
    assert one.same_as(other)
    assert (one.name, one.notes) == (other.name, other.notes)
    assert one.lines.tolist() == other.lines.tolist()
    for a, b in zip(one.columns, other.columns, strict=True):
        assert a.cells(0, len(one)) == b.cells(0, len(one))


@given(experiment=experiments(), playhead=st.integers(0, 10**12), packed=st.booleans())
def test_save_then_open_gives_the_same_experiment_and_run(
    tmp_path_factory, train, experiment, playhead, packed
):
    path = tmp_path_factory.getbasetemp() / "round trip.perceptron"
    with patch.object(table_json, "MOST_READABLE_CELLS", 0 if packed else 1000):
        save(path, experiment, playhead)
    assert ("packed" in json.loads(path.read_bytes())["table"]) == packed
    saved = load(path)
    assert saved.playhead == playhead
    assert_same(saved.experiment, experiment)
    before, after = train(experiment)[0], train(saved.experiment)[0]
    assert after.status == before.status
    assert updates_of(after) == updates_of(before)


def test_a_large_table_survives_with_steady_progress(tmp_path):
    experiment = generated(Recipe(size=140_000))
    ids = tuple(f"编号{row}" for row in range(140_000))
    column = Column("id", np.full(len(ids), np.nan), np.arange(len(ids), dtype=np.int32), ids)
    table = replace(experiment.table, columns=(*experiment.table.columns, column))
    experiment, shares = replace(experiment, table=table), []
    save(tmp_path / "large", experiment, 0)
    assert_same(load(tmp_path / "large", shares.append).experiment, experiment)
    assert len(shares) > 20
    assert shares == sorted(shares)


def test_a_blank_canvas_and_an_undecodable_file_name_survive(tmp_path):
    experiment = replace(blank(), table=replace(blank().table, name="caf\udce9"))
    save(tmp_path / "blank", experiment, 0)
    assert_same(load(tmp_path / "blank").experiment, experiment)


@pytest.mark.parametrize("path", [VERSION_1, VERSION_1_PACKED])
def test_version_1_still_opens(path, train, tmp_path):
    (scene,) = load_scenes(path)
    experiment, playhead = scene.experiment, scene.playhead
    assert (playhead, experiment.note) == (8, "第 8 步：直线是竖直的。")
    assert experiment.table.lines.tolist() == [2, 3, 5, 6]
    assert experiment.table.columns[0].cells(0, 4) == ["3,0", "4", "1", "?"]
    run = train(experiment)[0]
    assert (run.updates, run.line.w, run.line.b) == (11, (1, 0.5), Fraction(-5, 2))
    save(tmp_path / "again", experiment, playhead)
    assert_same(load(tmp_path / "again").experiment, experiment)


def test_a_file_reformatted_by_an_editor_opens(tmp_path):
    text = json.dumps(json.loads(VERSION_1_PACKED.read_bytes()), indent=1, sort_keys=True)
    (tmp_path / "edited").write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert_same(load(tmp_path / "edited").experiment, load(VERSION_1).experiment)


def changed(tmp_path, source, place, value):
    document = holder = json.loads(source.read_bytes())
    for key in place[:-1]:
        holder = holder[key]
    holder[place[-1]] = value
    path = tmp_path / "changed.perceptron"
    path.write_text(json.dumps(document))
    return path


def blocks(data):
    return [{"block": base64.b64encode(zlib.compress(bytes(data))).decode()}]


@pytest.mark.parametrize(
    ("place", "value", "words"),
    [
        (["version"], 3, "newer Perceptron Lab"),
        (["format"], "other", "not an experiment"),
        (["playhead"], -1, "playhead"),
        (["selection", "features"], [0, 3], r"selection.features\[1\]"),
        (["selection", "label"], True, "selection.label"),
        (["training", "rate"], float("nan"), "training.rate"),
        (["training", "rate"], 0, "damaged.*learning rate"),
        (["training", "start"], [1, 2], "training.start"),
        (["training", "picks"], [[0, 4]], "training.picks"),
        (["training", "picks"], [[1, 0], [1, 2]], "training.picks"),
        (["preparation", "scaling"], "log", "preparation.scaling"),
        (["table", "rows", 1], [4, 3], r"table.rows\[1\]"),
        (["table", "rows", 1, 0], float("inf"), r"table.rows\[1\]\[0\]"),
        (["table", "lines"], [1], "table.lines"),
        (["table", "columns"], ["x"] * 2001, "2,000 columns"),
    ],
)
def test_damage_is_named(tmp_path, place, value, words):
    with pytest.raises(InputError, match=words):
        load(changed(tmp_path, VERSION_1, place, value))


@pytest.mark.parametrize(
    ("place", "value", "words"),
    [
        (["length"], 5_000_001, "5,000,000 rows"),
        (["length"], 5, "numbers"),
        (["length"], 3, "numbers"),
        (["packed", 0, "numbers"], blocks(np.full(4, np.inf)), "numbers"),
        (["packed", 0, "numbers", 0, "block"], "AAAA", "numbers"),
        (["packed", 2, "codes"], blocks(np.array([0, 0, 1, 2], "<i4")), "codes"),
        (["packed", 2, "texts"], blocks(b"[1, 2]"), "texts"),
        (["packed", 2, "texts"], blocks(b"["), "texts"),
    ],
)
def test_damage_to_packed_columns_is_named(tmp_path, place, value, words):
    with pytest.raises(InputError, match=words):
        load(changed(tmp_path, VERSION_1_PACKED, ["table", *place], value))


def places(value, place=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*place, key)
            yield from places(value[key], (*place, key))


@pytest.mark.parametrize("source", [VERSION_1, VERSION_1_PACKED])
def test_nonsense_in_any_entry_is_refused(tmp_path, source):
    for place in places(json.loads(source.read_bytes())):
        for value in ({"a": 1}, [[[]]], float("nan"), 10**400):
            with pytest.raises(InputError):
                load(changed(tmp_path, source, place, value))


@pytest.mark.parametrize("source", [VERSION_1, VERSION_1_PACKED])
def test_any_missing_entry_is_named(tmp_path, source):
    for *path, key in places(json.loads(source.read_bytes())):
        if isinstance(key, str) and key not in ("format", "packed"):
            document = json.loads(source.read_bytes())
            del reduce(getitem, path, document)[key]
            (tmp_path / "cut").write_text(json.dumps(document))
            with pytest.raises(InputError, match=rf"entry (\S+\.)?{key} is missing"):
                load(tmp_path / "cut")


def test_every_truncation_is_refused(tmp_path):
    data = VERSION_1.read_bytes().rstrip()
    for size in range(len(data)):
        (tmp_path / "cut").write_bytes(data[:size])
        with pytest.raises(InputError, match="incomplete" if size > 50 else "cut"):
            load(tmp_path / "cut")


@pytest.mark.parametrize(
    "data",
    [b"x,y\n1,2\n", b"\x89PNG\xff\x00", b"[]", b"null", b"[" * 100_000, b"9" * 5000],
    ids=["csv", "binary", "list", "null", "deep", "long number"],
)
def test_other_files_are_refused(tmp_path, data):
    (tmp_path / "other").write_bytes(data)
    with pytest.raises(InputError, match="not an experiment file"):
        load(tmp_path / "other")


def test_a_missing_file_and_a_folder_are_explained(tmp_path):
    with pytest.raises(InputError, match="does not exist"):
        load(tmp_path / "gone")
    with pytest.raises(InputError, match="cannot be read"):
        load(tmp_path)


def test_a_file_too_large_to_open_is_not_saved_either(tmp_path, monkeypatch):
    monkeypatch.setattr(experiment_file, "MAX_BYTES", 100)
    with pytest.raises(InputError, match="the most for an experiment"):
        load(VERSION_1)
    with pytest.raises(InputError, match="the most for an experiment"):
        save(tmp_path / "large", blank(), 0)
    assert not list(tmp_path.iterdir())


def test_cancel_stops_both_and_keeps_the_old_file(tmp_path, awkward, cancel):
    path = tmp_path / "lesson"
    save(path, awkward, 3)
    with pytest.raises(Cancelled):
        save(path, blank(), 0, cancel)
    with pytest.raises(Cancelled):
        load(path, cancel)
    assert_same(load(path).experiment, awkward)


def test_opening_iris_imports_no_slow_library():
    code = """
import sys
from perceptron_gui.files import animation, examples, predictions, report
examples.load_example("iris").experiment.dataset()
print(sorted({"pandas", "sklearn", "scipy.stats", "PIL"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b"[]"


def test_whatever_the_reader_reads_can_be_saved(tmp_path):
    table = read_table("a;b;class\n0,5;1.200,5;None\n\n−2,25;?;NA\n3;4,50;None\n").table
    experiment = Experiment(table, Selection((0, 1), 2, "NA", "None"))
    save(tmp_path / "read", experiment, 0)
    assert_same(load(tmp_path / "read").experiment, experiment)
