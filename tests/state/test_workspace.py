from dataclasses import replace

from perceptron_gui import editing
from perceptron_gui.analysis.candidates import Comparison
from perceptron_gui.data.generator import Recipe
from perceptron_gui.data.scaling import Scaling
from perceptron_gui.experiment import Experiment
from perceptron_gui.files.examples import generated, load_example
from perceptron_gui.i18n import set_language
from perceptron_gui.learning.results.kept import kept_of
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.settings import Kept, Pick
from perceptron_gui.state.picking import pick


def edit(workspace, **settings):
    workspace.document.change("", workspace.experiment.with_training(**settings))


def line_of(snapshot):
    return (*snapshot.line.w, snapshot.line.b)


def test_each_tick_shows_the_next_update_of_the_book(example):
    playback, seen = example("example-2.1").playback, []
    playback.moved.connect(lambda: seen.append(line_of(playback.snapshot)))
    playback.run()
    assert playback.frame_milliseconds == 500
    while playback.running:
        playback.tick()
    book = [(3, 3, 1), (2, 2, 0), (1, 1, -1), (0, 0, -2), (3, 3, -1), (2, 2, -2), (1, 1, -3)]
    assert seen == book


def test_only_what_depends_on_an_edit_is_made_again(example, loop):
    workspace = example("iris")
    workspace.sklearn.set_enabled(True)
    names = ("dataset", "theory", "sklearn", "trainer", "survey")

    def dropped_by(experiment):
        loop.settle(workspace)
        assert all(getattr(workspace, name).value is not None for name in names)
        workspace.document.change("", experiment)
        return tuple(name for name in names if getattr(workspace, name).value is None)

    assert dropped_by(replace(workspace.experiment, note="Look.")) == ()
    assert dropped_by(workspace.experiment.with_training(max_passes=5)) == names[3:]
    assert dropped_by(workspace.experiment.with_training(rate=0.5)) == names[2:]
    assert dropped_by(workspace.experiment.with_training(bias=False)) == names[1:]
    assert dropped_by(workspace.experiment.with_preparation(scaling=Scaling.MIN_MAX)) == names


def test_of_many_quick_edits_only_the_last_is_published(example, loop):
    workspace, published = example("example-2.1"), set()
    trainer = workspace.trainer
    trainer.changed.connect(lambda: published.add(trainer.run and trainer.run.training.rate))
    for rate in range(2, 30):
        edit(workspace, rate=rate)
    loop.settle(workspace)
    assert published == {None, 29}


def test_the_playhead_keeps_its_place_only_on_the_same_run(example, loop):
    workspace = example("example-2.1")
    workspace.playback.seek(4)
    edit(workspace, max_passes=2000)
    loop.settle(workspace)
    assert workspace.playback.snapshot.number == 4
    edit(workspace, rate=2)
    loop.settle(workspace)
    assert workspace.playback.snapshot.number == 0
    workspace.document.open(load_example("iris").experiment, playhead=9)
    loop.settle(workspace)
    assert workspace.playback.snapshot.number == 9


def test_a_pick_is_made_only_on_a_mistake_and_undo_goes_back_before_it(example, loop):
    workspace = example("example-2.1")
    assert pick(workspace, [1]) == ""
    loop.settle(workspace)
    assert line_of(workspace.shown.snapshot) == (4, 3, 1)
    assert "22 > 0" in pick(workspace, [0])
    workspace.document.undo()
    loop.settle(workspace)
    assert workspace.shown.snapshot.number == 0


def test_the_best_line_is_shown_at_the_end_of_an_unconverged_run(example, loop):
    workspace = example("iris-overlapping")
    workspace.playback.finish()
    loop.settle(workspace)
    last = workspace.playback.snapshot
    assert workspace.survey.value.covers == last.number
    assert workspace.shown.on_best
    assert workspace.shown.snapshot.mistakes < last.mistakes
    workspace.document.edit("Line", replace, line=Kept.LAST)
    assert workspace.shown.snapshot is last
    for kept in (Kept.AVERAGED, Kept.VOTED):
        workspace.document.edit("Line", replace, line=kept)
        loop.settle(workspace)
        shown, expected = workspace.shown.outcome, kept_of(last.run, kept).scores(last.run.problem)
        assert shown.classifier.scores(last.run.problem).tolist() == expected.tolist()
        assert shown.mistakes == sum(expected * last.run.problem.y <= 0)


def test_an_error_stands_in_for_the_run_and_follows_the_language(example, loop):
    workspace = example("example-2.1")
    now = workspace.experiment
    workspace.document.change("", now.with_data(table=now.table.without_row(2)))
    loop.settle(workspace)
    assert "both classes" in workspace.error
    assert workspace.shown.snapshot is None
    set_language("zh_CN")
    workspace.restate_error()
    loop.settle(workspace)
    assert "类" in workspace.error
    workspace.document.undo()
    loop.settle(workspace)
    assert (workspace.error, workspace.shown.snapshot.number) == ("", 0)


def test_the_evaluation_arrives_by_rows_and_outlives_only_what_cannot_change_it(example, loop):
    workspace, sizes = example("iris"), []
    evaluator = workspace.evaluator
    evaluator.changed.connect(lambda: sizes.append(evaluator.value and len(evaluator.value.scores)))
    evaluator.run()
    loop.settle(workspace)
    assert len(set(sizes)) > 2
    workspace.document.change("", workspace.experiment.with_preparation(scaling=Scaling.MIN_MAX))
    assert {row.method.scaling for row in evaluator.value.missing} == {Scaling.MIN_MAX}
    assert len(evaluator.value.scored(Comparison.SCALINGS)) == 12
    edit(workspace, rate=0.5)
    assert (evaluator.value, evaluator.outdated) == (None, True)


def test_a_pick_that_is_off_the_run_is_dropped_and_the_user_told(example, loop):
    workspace, told = example("example-2.1"), []
    workspace.notice.connect(lambda text, error: told.append(text))
    workspace.document.open(workspace.experiment.with_training(picks=(Pick(0, 0), Pick(1, 1))), 7)
    loop.settle(workspace)
    assert workspace.experiment.training.picks == (Pick(0, 0),)
    assert workspace.trainer.run.updates == 7
    assert "update 2 is not a mistake there" in told[-1]


def test_heavy_data_gives_the_same_screen_a_little_later(loop, example, monkeypatch):
    monkeypatch.setattr(Run, "is_heavy", True)
    workspace = example("iris-overlapping")
    playback, shown, train = workspace.playback, workspace.shown, workspace.dataset.value.train
    for _step in range(3):
        playback.step()
    assert (playback.playhead, playback.waiting) == (3, True)
    loop.settle(workspace)
    assert (shown.snapshot.number, playback.waiting) == (3, False)
    playback.finish()
    loop.settle(workspace)
    assert (playback.running, shown.snapshot.number, shown.outcome.mistakes) == (False, 1132, 5)
    assert shown.confusion(train) is None
    loop.settle(workspace)
    assert shown.confusion(train).right == 95


def test_edits_of_a_large_table_wait_their_turn_and_follow_their_rows(loop, example):
    workspace, notices = example("and"), []
    document, editor = workspace.document, workspace.editor
    workspace.notice.connect(lambda text, error: notices.append(text))
    document.open(generated(Recipe(size=200_000)))
    seen = workspace.experiment.table
    for row in (0, 5, 0):
        editor.edit_row("Delete", editing.without_point, seen, row)
    editor.edit_row("Move", editing.with_point_moved, seen, 7, (70, 70))
    editor.edit("Add", editing.with_point, (80, 80), 1)
    editor.edit("Add", editing.with_point, (90, 90), 1)
    editor.after(document.undo)
    document.edit("Passes", Experiment.with_training, max_passes=3)
    assert workspace.experiment.table is seen
    loop.settle(workspace)
    x = seen.columns[0].numbers.tolist()
    assert workspace.experiment.table.columns[0].numbers.tolist() == [*x[1:5], x[6], 70, *x[8:], 80]
    assert workspace.experiment.training.max_passes == 3
    assert len(notices) == 1 and "just been deleted" in notices[0]


def test_the_accuracy_of_many_points_is_counted_on_a_worker(loop, example):
    workspace = example("and")
    workspace.document.open(generated(Recipe(size=250_000, noise=0.1)), playhead=3)
    loop.settle(workspace)
    train, shown = workspace.dataset.value.train, workspace.shown
    assert shown.confusion(train) is None
    loop.settle(workspace)
    assert (
        shown.confusion(train).accuracy
        == (shown.outcome.classifier.predict(train) == train.y).mean()
    )
