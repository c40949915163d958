from dataclasses import replace

import pytest

from perceptron_gui.files.examples import load_example
from perceptron_gui.learning.settings import Pick
from perceptron_gui.state.document import Document


@pytest.fixture
def document():
    return Document(load_example("example-2.1").experiment)


def set_rate(document, rate):
    document.change(f"Rate {rate}", document.experiment.with_training(rate=rate))


def test_undo_and_redo_walk_the_edits_and_stop_at_the_ends(document):
    for rate in (2, 2, 3):
        set_rate(document, rate)
    rates = []
    for move in [document.undo] * 3 + [document.redo] * 3:
        move()
        rates.append(document.experiment.training.rate)
    assert rates == [2, 1, 1, 2, 3, 3]
    assert [step.name for step in document.done] == ["Rate 2", "Rate 3"]


def test_an_edit_ends_what_could_be_redone_and_the_oldest_edits_are_forgotten(document):
    for rate in range(2, 1100):
        set_rate(document, rate)
    assert len(document.done) == 1000
    document.undo()
    set_rate(document, 0.5)
    document.redo()
    assert document.experiment.training.rate == 0.5


def test_settings_are_work_only_once_there_is_a_file(document, tmp_path):
    set_rate(document, 2)
    assert not document.modified
    document.mark_saved(document.scenes, tmp_path / "a.perceptron", "")
    document.undo()
    assert document.modified
    document.redo()
    assert not document.modified


def test_picks_that_an_edit_drops_are_announced_and_come_back(document):
    now, dropped = document.experiment, []
    document.picks_dropped.connect(lambda: dropped.append(True))
    document.change("Pick", replace(now, training=now.training.with_pick(Pick(0, 1))))
    set_rate(document, 2)
    assert dropped == [True]
    document.undo()
    assert document.experiment.training.picks == (Pick(0, 1),)
    assert document.modified
