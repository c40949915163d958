import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from perceptron_gui.data.scaling import Scaling
from perceptron_gui.learning.runs.walker import Unit
from perceptron_gui.learning.settings import Form, Pick
from perceptron_gui.ui.canvas.boundaries import line_kinds
from perceptron_gui.ui.tabs.train.pinned_curves import pinned_curves
from tests.ui.driver import LEFT


def rows(app):
    model = app.train.compare.table.text_model.whole()
    cells = [[model.text(r, c) for c in range(len(model.header))] for r in range(model.length)]
    return {name: rest for name, *rest in cells}


def settings(app):
    return [card.settings.text() for card in app.train.compare.cards if card.isVisible()]


def drawn(app):
    return dict(line_kinds(app.canvas.picture, app.canvas.cloud.projection, app.canvas.frame))


def change(app, **settings):
    app.document.change("", app.workspace.experiment.with_training(**settings))
    app.settle()


def test_a_pinned_run_is_seen_beside_a_scaled_one(app):
    assert not app.train.compare.isVisible()
    app.keys("C")
    app.document.change("", app.workspace.experiment.with_preparation(scaling=Scaling.Z_SCORE))
    app.wait_for_canvas()
    app.keys("End")
    table, train = rows(app), app.workspace.dataset.value.train
    assert app.train.compare.isVisible() and settings(app) == ["Scaling: z-score", "Scaling: None"]
    assert (table["This run"][0], table["A"][0]) == (f"{app.playback.playhead:,}", "1,518")
    w, b = drawn(app)["A"].floats()
    assert (np.sign(train.x @ w + b) == train.y).all()
    timeline = app.train.transport.timeline
    assert timeline.length == 1518
    # Beside so long a run, the short one still has room to be scrubbed.
    QTest.mouseClick(timeline, LEFT, pos=QPoint(timeline.width() // 4, timeline.height() - 9))
    assert 0 < app.playback.playhead < 10


def test_curves_follow_the_unit_of_stepping(app):
    app.example("example-2.1")
    app.keys("C")
    app.playback.set_unit(Unit.VISIT)
    curve = pinned_curves(app.workspace)[0]
    assert curve.positions.tolist() == [0, 1, 3, 6, 9, 10, 12, 15, 18]
    assert curve.values.tolist() == [3, 1, 1, 1, 2, 1, 1, 0, 0]


def test_four_can_be_pinned_and_each_unpinned_or_gone_back_to(app):
    app.example("example-2.1")
    app.keys("C", "C")
    assert "already pinned as A" in app.banner
    for rate in (2, 3, 4, 5):
        change(app, rate=rate)
        app.keys("C")
    assert "Four" in app.banner and settings(app) == [f"Learning rate: {r}" for r in "51234"]
    app.train.compare.cards[2].back.click()
    app.settle()
    assert app.workspace.experiment.training.rate == 2 and app.playback.at_end
    for _pin in range(4):
        app.train.compare.cards[1].unpin.click()
    assert app.train.updates.isVisible() and "A" not in drawn(app)


def test_a_boundary_that_cannot_be_drawn_is_explained(app):
    app.example("example-2.1")
    app.keys("C")
    change(app, form=Form.DUAL)
    app.example("iris-z-score")
    assert app.train.compare.isVisible()
    assert "Not drawn: it needs the feature" in app.train.compare.cards[1].remark.text()
    app.keys("C")
    app.document.change("", app.workspace.experiment.with_selection(features=(0, 1, 2)))
    app.wait_for_canvas()
    assert "Not drawn: this view turns" in app.train.compare.cards[2].remark.text()
    assert not {"A", "B"} & drawn(app).keys()


def test_hand_picks_are_told_by_their_rows_in_the_table(app):
    app.example("iris-overlapping")
    change(app, max_passes=2)
    app.keys("C")
    change(app, picks=(Pick(0, 0),))
    assert settings(app)[0] == "Hand picks: 51"


def test_a_file_has_versions_only_when_its_cells_differ(app, tmp_path):
    (path := tmp_path / "few.csv").write_text(text := "a,b,y\n3,3,1\n4,3,1\n1,1,-1\n")
    app.open(path)
    app.keys("C")
    app.open(path)
    assert settings(app) == ["", ""]
    path.write_text(text.replace("4", "5"))
    app.open(path)
    assert [each[-9:] for each in settings(app)] == ["version 2", "version 1"]
