from dataclasses import replace
from types import SimpleNamespace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QProgressBar

from perceptron_gui.analysis.evaluation import evaluate
from perceptron_gui.analysis.sklearn_fit import SklearnSettings
from perceptron_gui.data.preparation import Split
from perceptron_gui.data.scaling import Scaling
from perceptron_gui.files.examples import load_example
from perceptron_gui.learning.results.kept import fit
from perceptron_gui.learning.settings import Kept, Kernel, Pick, Training
from perceptron_gui.state.document import Document
from perceptron_gui.state.evaluator import Evaluator
from perceptron_gui.state.points import LiveDataset
from perceptron_gui.state.sklearn_line import SklearnLine
from perceptron_gui.ui.bindings import gui_post
from perceptron_gui.ui.tabs.evaluate.tab import EvaluateTab
from perceptron_gui.wording.scores import evaluation_grids, evaluation_json
from tests.oracles import BOOK, IRIS
from tests.selections import experiment_of

ENDLESS = SklearnSettings(tol=None, max_iter=10**9)


@pytest.fixture
def app(qtbot):
    document = Document(experiment_of(IRIS.x, IRIS.y))
    prepared = LiveDataset(gui_post(), document)
    evaluator, sklearn = (kind(gui_post(), document, prepared) for kind in (Evaluator, SklearnLine))
    workers = (prepared.worker, evaluator.worker, sklearn.worker)

    def wait(condition=lambda: not any(worker.busy for worker in workers)):
        qtbot.waitUntil(condition, timeout=60_000)

    def build():
        tab = EvaluateTab(document, evaluator, sklearn)
        tab.switch.group.button(1).click()
        qtbot.addWidget(tab)
        tab.resize(750, 500)
        tab.show()
        return tab

    def edit(change):
        document.change("edit", change(document.experiment))

    tab = build()
    wait()
    yield SimpleNamespace(**locals())
    for worker in workers:
        worker.cancel()


def cells(tab):
    model = tab.results.table.text_model
    columns = range(len(model.header) - 1)
    return tuple(tuple(model.text(row, each) for each in columns) for row in range(model.length))


def filled_rows(tab):
    return sum(bool(row[2]) for row in cells(tab))


def fill(app):
    app.tab.run_button.click()
    app.wait()


def test_one_click_fills_the_table_and_the_plot(app):
    app.edit(lambda old: old.with_preparation(split=Split.RANDOM))
    fill(app)
    experiment = app.document.experiment
    wanted = evaluate(experiment.dataset().selected, experiment.preparation, experiment.training)
    assert app.evaluator.evaluation.scores == wanted.scores
    assert cells(app.tab) == evaluation_grids(wanted, Training())[0].rows
    plot = app.tab.results.plot
    for series, column in (
        (plot.fold_series[0], 2),
        (plot.fold_series[1], 3),
        (plot.test_series, 4),
    ):
        marks = {round(row): f"{x:.3f}" for x, row in zip(*series.marks.getData(), strict=True)}
        assert marks == {index: row[column][:5] for index, row in enumerate(cells(app.tab))}


def test_results_survive_a_rebuild_and_fit_a_small_window(app):
    app.sklearn.set_enabled(True)
    fill(app)
    rebuilt = app.build()
    assert filled_rows(rebuilt) == 12
    assert "choose a split" in rebuilt.notes.text()
    assert (rebuilt.width(), rebuilt.height()) == (750, 500)
    table = rebuilt.results.table
    assert table.viewport().rect().contains(table.visualRect(table.model().index(11, 4)).center())


@pytest.mark.parametrize(
    "change",
    [
        lambda old: old.with_training(max_passes=3),
        lambda old: old.with_preparation(split=Split.TAIL),
        lambda old: old.with_selection(features=(1, 0)),
        lambda old: old.with_data(table=old.table.without_row(0)),
    ],
)
def test_results_of_earlier_settings_vanish_at_once(app, change):
    fill(app)
    app.edit(change)
    assert app.evaluator.evaluation is None
    assert filled_rows(app.tab) == 0
    assert not len(app.tab.results.plot.fold_series[0].marks.data)
    assert "have changed" in app.tab.status.text()


def test_picks_the_note_and_the_canvas_scaling_change_nothing(app):
    fill(app)
    app.edit(lambda old: replace(old.with_training(picks=(Pick(0, 3),)), note="Look"))
    assert "Hand picks are not used" in app.tab.notes.text()
    app.edit(lambda old: old.with_preparation(scaling=Scaling.Z_SCORE))
    assert filled_rows(app.tab) == 12


def click_use(app, qtbot, *names):
    table = app.tab.results.table
    row = [each[:2] for each in cells(app.tab)].index(names)
    place = table.visualRect(table.model().index(row, 5)).center()
    qtbot.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=place)
    return table.text_model.text(row, 5)


def test_one_click_adopts_a_row_and_undo_takes_it_back(app, qtbot):
    app.document.open(load_example("wine").experiment.with_training(max_passes=20))
    app.tab.switch.group.button(0).click()
    fill(app)
    before, table = app.document.experiment, cells(app.tab)
    assert click_use(app, qtbot, "scikit-learn", "last") == ""
    assert app.document.experiment is before
    assert click_use(app, qtbot, "Gaussian kernel", "averaged") == "in use"
    app.wait()
    adopted = app.document.experiment
    assert (adopted.training.kernel, adopted.kept) == (Kernel.RBF, Kept.AVERAGED)
    dataset = adopted.dataset()
    right = (
        fit(dataset.train, adopted.training, adopted.kept)[1].predict(dataset.test)
        == dataset.test.y
    )
    assert ("Gaussian kernel", "averaged", f"{right.mean():.3f}") in [(*r[:2], r[4]) for r in table]
    assert cells(app.tab) == table and app.evaluator.evaluation
    app.document.undo()
    assert app.document.experiment == before
    assert cells(app.tab) == table and app.evaluator.evaluation


def test_enter_adopts_a_scaling_and_the_algorithms_follow_it(app, qtbot):
    fill(app)
    table = app.tab.results.table
    table.setCurrentIndex(table.model().index(3, 0))
    qtbot.keyClick(table, Qt.Key.Key_Return)
    app.wait()
    experiment = app.document.experiment
    assert (experiment.preparation.scaling, experiment.kept) == (Scaling.Z_SCORE, Kept.LAST)
    app.tab.switch.group.button(0).click()
    assert "z-score" in app.tab.title.text() and filled_rows(app.tab) == 11


def test_scikit_learns_line_steps_aside_for_several_classes(app):
    app.document.open(load_example("iris-species").experiment)
    app.sklearn.set_enabled(True)
    app.wait()
    assert app.sklearn.line is None
    assert "a line for each class" in app.tab.sklearn_panel.message.text()


def test_a_change_stops_the_run(app):
    app.sklearn.set_settings(ENDLESS)
    app.tab.run_button.click()
    app.wait(lambda: filled_rows(app.tab) == 8)
    app.tab.folds[1].setValue(4)
    assert not app.evaluator.worker.busy and filled_rows(app.tab) == 0
    app.tab.stratified.click()
    app.sklearn.set_settings(SklearnSettings())
    fill(app)
    report = evaluation_json(app.evaluator.evaluation)
    assert (report["folds"], report["stratified"]) == ([5, 4], False)


def test_cancel_keeps_our_rows_and_the_next_click_is_not_stuck(app):
    app.sklearn.set_settings(ENDLESS)
    app.tab.run_button.click()
    app.wait(lambda: filled_rows(app.tab) == 8)
    assert app.evaluator.evaluation is None
    app.tab.work_bar.cancel_button.click()
    assert app.tab.work_bar.isHidden() and "remaining rows" in app.tab.status.text()
    app.tab.sklearn_panel.max_iter.setValue(5)
    assert filled_rows(app.tab) == 8
    fill(app)
    assert app.evaluator.evaluation.settings.sklearn == SklearnSettings(None, True, 5)


def test_scikit_learns_settings_clear_only_its_rows(app):
    fill(app)
    app.tab.sklearn_panel.shuffle.click()
    assert app.evaluator.evaluation is None
    assert [row[1] for row in cells(app.tab) if not row[2]] == ["scikit-learn"] * 4


def test_too_few_rows_are_explained(app):
    app.document.open(experiment_of(BOOK.x, BOOK.y))
    fill(app)
    assert "Too few rows for 5 stratified folds" in app.tab.status.text()


def test_scikit_learns_line_follows_its_controls(app, qtbot):
    panel = app.tab.sklearn_panel
    assert app.sklearn.line is None
    panel.overlay.click()
    app.wait()
    assert app.sklearn.line.w == pytest.approx((23.2, -38.7))
    assert "stopped early" in panel.message.text()
    panel.tol.selectAll()
    qtbot.keyClicks(panel.tol, "none")
    qtbot.keyClick(panel.tol, Qt.Key.Key_Return)
    assert app.sklearn.line is None
    app.wait()
    assert app.sklearn.line.w == pytest.approx((70.7, -87.9))
    app.sklearn.set_enabled(False)
    assert (app.sklearn.line, app.sklearn.sentence, panel.overlay.isChecked()) == (None, "", False)


def test_scikit_learns_line_is_never_out_of_date(app):
    app.sklearn.set_enabled(True)
    app.wait()
    first = app.sklearn.line
    app.edit(lambda old: old.with_training(max_passes=3))
    assert app.sklearn.line is first
    for change in (
        lambda old: old.with_training(rate=0.5),
        lambda old: old.with_preparation(scaling=Scaling.Z_SCORE),
    ):
        earlier = app.sklearn.line
        app.edit(change)
        assert app.sklearn.line is None
        app.wait()
        assert app.sklearn.line not in (None, earlier)


def test_a_bad_tol_is_explained_and_not_taken(app, qtbot):
    panel = app.tab.sklearn_panel
    qtbot.keyClicks(panel.tol, "x")
    qtbot.keyClick(panel.tol, Qt.Key.Key_Return)
    assert "tol must be" in panel.message.text()
    assert (app.sklearn.settings, panel.tol.text()) == (SklearnSettings(), "0.001")


def test_the_bar_keeps_up_with_the_rows(app):
    bar, seen = app.tab.work_bar.findChild(QProgressBar), {}

    def look():
        if found := app.evaluator.value:
            seen[len(found.scores)] = bar.value() / bar.maximum()

    app.evaluator.changed.connect(look)
    fill(app)
    assert len(seen) > 5
    assert seen == pytest.approx({rows: rows / max(seen) for rows in seen}, abs=0.001)
