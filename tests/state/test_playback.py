import pytest

from perceptron_gui.learning.runs.walker import Unit
from perceptron_gui.state.picking import pick


def moment(playback):
    now = playback.snapshot
    return now.unit, now.position, now.number


@pytest.fixture
def workspace(example):
    return example("example-2.1")


@pytest.mark.parametrize(
    ("unit", "updates"),
    [
        (Unit.UPDATE, [1, 2, 3, 4, 5, 6, 7]),
        (Unit.VISIT, [1, 1, 2, 2, 2, 3, 3, 3, 4, 5, 5, 6, 6, 6, 7, 7, 7, 7]),
        (Unit.PASS, [2, 3, 4, 6, 7, 7]),
    ],
)
def test_step_goes_through_the_books_example(workspace, unit, updates):
    playback, seen = workspace.playback, []
    playback.set_unit(unit)
    while not playback.at_end:
        playback.step()
        seen.append(playback.snapshot.number)
    assert seen == updates
    assert playback.furthest == len(updates)


def test_changing_the_unit_keeps_the_moment(workspace):
    playback = workspace.playback
    playback.set_unit(Unit.VISIT)
    playback.seek(11)
    playback.set_unit(Unit.UPDATE)
    assert moment(playback) == (Unit.UPDATE, 5, 5)
    playback.set_unit(Unit.PASS)
    assert playback.snapshot.number == 5
    playback.set_unit(Unit.VISIT)
    assert moment(playback) == (Unit.VISIT, 11, 5)


@pytest.mark.parametrize(("move", "passes"), [("step", 4), ("back", 3)])
def test_from_inside_a_pass_a_step_goes_to_one_of_its_ends(workspace, move, passes):
    playback = workspace.playback
    playback.set_unit(Unit.PASS)
    playback.seek(5, Unit.UPDATE)
    assert playback.place == (5, Unit.UPDATE)
    getattr(playback, move)()
    assert playback.place == (passes, Unit.PASS)


def test_the_end_stays_the_end(workspace, loop):
    playback = workspace.playback
    playback.finish()
    loop.settle(workspace)
    playback.set_unit(Unit.VISIT)
    assert playback.at_end
    assert playback.playhead == playback.furthest == 18


@pytest.mark.parametrize("unit", Unit)
def test_a_hand_pick_is_shown_and_undone_in_any_unit(workspace, loop, unit):
    playback = workspace.playback
    playback.set_unit(unit)
    assert pick(workspace, [1]) == ""
    loop.settle(workspace)
    assert (playback.snapshot.line.w, playback.snapshot.number) == ((4, 3), 1)
    workspace.document.undo()
    loop.settle(workspace)
    assert playback.snapshot.number == 0
    assert playback.unit == unit


def test_a_higher_pass_limit_goes_on_from_the_same_visit(example, loop):
    workspace = example("xor")
    playback = workspace.playback
    playback.set_unit(Unit.VISIT)
    playback.finish()
    loop.settle(workspace)
    end, passes = playback.playhead, workspace.experiment.training.max_passes
    workspace.document.change("", workspace.experiment.with_training(max_passes=2 * passes))
    loop.settle(workspace)
    assert (playback.playhead, playback.at_end) == (end, False)
    assert end == 4 * passes


def test_the_default_speed_shows_every_update_of_iris_within_half_a_minute(example):
    playback, seen, waits = example("iris").playback, [], []
    playback.moved.connect(lambda: seen.append(playback.snapshot.number))
    playback.run()
    while playback.running:
        waits.append(playback.frame_milliseconds)
        playback.tick()
    assert seen == list(range(1, 1519))
    assert waits[0] == 500
    assert sum(waits) < 30_000
