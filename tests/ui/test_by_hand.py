import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolTip

from perceptron_gui.state.preferences import Overlay

X1, X2, X3 = (3, 3), (4, 3), (1, 1)


def squeezed(text):
    return [" ".join(line.split()) for line in text.splitlines()]


def test_the_books_second_answer_by_clicking(app):
    app.example("example-2.2")
    for point in (X1, X3, X3, X3, X2, X3, X3, X3):
        app.click_at(*point)
    assert "= 0 ≤ 0, a mistake" in app.train.working.lines.text()
    top, bottom = app.canvas.frame.boundary(app.playback.snapshot.line).ends()
    assert top.x() == pytest.approx(bottom.x())
    for point in (X1, X3, X3):
        app.click_at(*point)
    assert app.headline == "w = (2, 1) b = −5 0 mistakes in 3"
    assert [app.train.dual.model.text(row, 0) for row in range(3)] == ["2", "1", "8"]
    assert app.status.startswith("Converged after 11 updates")


def test_a_correct_point_says_why_nothing_happens(app):
    app.example("example-2.1")
    app.click_at(*X1)
    app.click_at(*X2)
    assert app.playback.snapshot.number == 1
    assert app.status == "x₂ is classified correctly: y(w·x + b) = 22 > 0, so no update."


def test_a_pick_after_rewinding_starts_a_new_future_and_can_be_undone(app):
    app.example("example-2.1")
    app.keys("End", "Left", "Left", "Left")
    app.click_at(*X2)
    assert app.headline.startswith("w = (4, 3) b = −1 ")
    app.keys("End")
    assert app.headline.startswith("w = (2, 1) b = −5 ")
    app.undo()
    assert app.playback.snapshot.number == 4
    app.keys("End")
    assert app.headline.startswith("w = (1, 1) b = −3 ")


def test_the_arithmetic_of_both_forms(app):
    app.example("example-2.1")
    app.keys("End")
    assert app.train.working.title.text() == "Update 7 · pass 5"
    assert squeezed(app.train.working.lines.text()) == [
        "x₃ = (1, 1), y₃ = −1",
        "y₃(w·x₃ + b)",
        "= −1 × (2×1 + 2×1 − 2)",
        "= −2 ≤ 0, a mistake",
        "w ← (2, 2) + 1×(−1)×(1, 1)",
        "= (1, 1)",
        "b ← −2 + 1×(−1) = −3",
    ]
    app.choose(app.views.training.form, "Dual")
    app.keys("End")
    assert squeezed(app.train.working.lines.text())[2:5] == [
        "= −1 × (2×6 − 4×2 − 2)",
        "= −2 ≤ 0, a mistake",
        "α₃ ← 4 + 1 = 5",
    ]
    gram = app.train.dual.model
    assert [[gram.text(row, column) for column in (1, 2, 3)] for row in range(3)] == [
        ["18", "21", "6"],
        ["21", "25", "7"],
        ["6", "7", "2"],
    ]
    assert [gram.lit(row) for row in range(3)] == [False, False, True]
    assert "= 2×(3, 3) − 5×(1, 1)" in app.train.dual.weights.text()


def test_theory_is_there_before_training_and_says_when_it_does_not_apply(app):
    app.example("example-2.1")
    theory = app.train.theory
    app.train.details.setCurrentWidget(theory)
    assert theory.verdict.text().startswith("Linearly separable")
    assert "117 updates" in theory.bound.text()
    app.press(app.views.training.more)
    app.type(app.views.training.start, "1, 0")
    assert "zero start only" in theory.bound.text()
    app.choose(app.views.training.bias, "No bias")
    assert theory.verdict.text().startswith("Not linearly separable by a line through the origin")


def test_the_total_distance_of_the_mistakes(app):
    app.example("example-2.1")
    app.train.overlays.of[Overlay.DISTANCES].trigger()
    app.keys("Right")
    assert app.train.readings.distances.text().endswith("7 / 4.242641 = 1.649916")


def test_drawing_points_from_a_blank_canvas(app):
    app.menu("New blank canvas")
    _add_negative, add_positive, relabel, delete, _start = app.train.toolbar.edits
    app.click_at(1.01, 0.99)
    assert "Add a point of each class" in app.train.working.message.text()
    app.press(add_positive)
    app.click_at(3, 3)
    app.click_at(5, 1)
    app.drag((5, 1), (4.01, 3))
    assert app.rows() == [("1", "1", "−1"), ("3", "3", "+1"), ("4", "3", "+1")]
    app.keys("End")
    assert app.status.startswith("Converged")
    app.press(relabel)
    app.click_at(*X2)
    app.press(delete)
    app.click_at(1, 1)
    assert app.rows() == [("3", "3", "+1"), ("4", "3", "−1")]
    for _ in range(6):
        app.undo()
    assert app.rows() == []


def test_a_point_added_to_scaled_data_is_stored_in_the_files_units(app):
    app.example("iris-z-score")
    app.press(app.train.toolbar.edit)
    app.click_at(2, 2)
    length, width, *_rest, species = app.rows()[-1]
    assert (float(length), float(width)) == pytest.approx((6.748, 4.052), abs=0.06)
    assert max(len(length), len(width)) <= 4
    assert species == "setosa"


def test_typing_a_point_in_the_table(app):
    app.example("example-2.1")
    app.menu("Table")
    tab = app.views.table.page
    app.click(tab.add)
    app.write("0.5\t2\t-1\t")
    assert app.rows()[3] == ("0.5", "2", "−1")
    assert app.workspace.dataset.value.selected.counts == (2, 2)


def test_dragging_the_starting_line(app):
    app.example("example-2.1")
    app.press(app.train.toolbar.edit)
    app.press(app.train.toolbar.edits[-1])
    app.drag((2, 3), (2, 0))
    assert app.headline == "w = (1, 0) b = −2 0 mistakes in 3"
    app.drag((2, 1.5), (3.5, 1.5))
    assert app.headline == "w = (1, 0) b = −3.5 1 mistake in 3"
    app.click_at(0, 0)
    assert app.headline.startswith("w = (−1, 0) b = 3.5 ")


def test_predicting_follows_the_line(app):
    app.example("example-2.1")
    app.keys("End", "N")
    app.click_at(2, 1)
    assert "+1" in app.train.readings.prediction.text()
    assert "w·x + b = 0," in app.train.readings.prediction.text()
    app.type(app.train.toolbar.fields[0], "0.3")
    assert "w·x + b = −1.7,  distance to the line 1.202" in app.train.readings.prediction.text()
    app.keys("Left")
    assert "w·x + b = 0.6," in app.train.readings.prediction.text()


def test_hovering_names_the_row_and_its_score(app):
    app.keys("End")
    QTest.mouseMove(app.canvas.viewport(), app.pixel(4.5, 2.3))
    assert "Row 42: setosa (−1)" in QToolTip.text()
    assert "w·x + b = −0.11" in QToolTip.text()


def test_test_points_never_cause_an_update_and_accuracy_follows(app):
    app.choose(app.views.preparation.split, "Tail of each class")
    app.click_at(4.5, 2.3)
    assert app.playback.snapshot.number == 0
    assert "not a training point" in app.status
    assert app.train.accuracy.titles[1].text() == "Test accuracy 50% (15 of 30)"
    app.keys("End")
    assert app.train.accuracy.titles[0].text() == "Training accuracy 100% (70 of 70)"
    assert app.train.accuracy.titles[1].text() == "Test accuracy 96.7% (29 of 30)"


def test_picks_carry_on_past_the_pass_limit(app):
    app.example("example-2.1")
    app.document.change("", app.workspace.experiment.with_training(max_passes=1))
    app.settle()
    app.keys("End")
    for point in (X3, X3, X1):
        app.click_at(*point)
    assert app.playback.snapshot.number == 5
    app.click(app.views.training.picks)
    assert app.playback.snapshot.run.updates == 2
