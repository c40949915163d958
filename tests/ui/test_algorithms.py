"""Choosing an algorithm, several classes and a line, and the panels that follow them."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from perceptron_gui.learning.settings import Form, Kept, Order
from perceptron_gui.ui.settings.checklist import Checklist
from perceptron_gui.ui.widgets.theme import colors

# On one feature, the b at 20 lies among the c.
LETTERS = "x,class\n0,a\n1,a\n10,b\n11,b\n20,b\n19,c\n20,c\n20,c\n21,c\n"


def algorithm(app, name):
    app.choose(app.views.training.algorithm.choice, name)


def greyed(choice):
    items = map(choice.model().item, range(choice.count()))
    return {item.text(): item.toolTip() for item in items if not item.isEnabled()}


def click_cell(app, true, predicted):
    app.train.details.setCurrentWidget(app.train.accuracy)
    app.settle()
    matrix = app.train.accuracy.matrix
    place = matrix.visualRect(matrix.model().index(true, predicted + 1)).center()
    QTest.mouseClick(matrix.viewport(), Qt.MouseButton.LeftButton, pos=place)
    app.settle()


@pytest.fixture
def letters(app, tmp_path):
    (path := tmp_path / "letters.csv").write_text(LETTERS)
    app.open(path)
    return app.views.data.classes


def test_a_setting_shows_only_when_it_applies(app):
    panel, rows = app.views.training, app.views.training.algorithm
    controls = {**panel.controls, "line": app.train.headline.line}
    controls["classes"] = app.views.data.classes.share

    def shown():
        return {name for name, control in controls.items() if control.isVisible()}

    assert shown() == {"rate", "form"}
    algorithm(app, "Polynomial kernel")
    assert shown() == {"rate", "form", "gamma", "degree", "coef0"}
    algorithm(app, "Multi-class")
    assert shown() == {"rate", "form", "multiclass", "classes"}
    assert app.workspace.experiment.training.form == Form.PRIMAL
    app.press(panel.more)
    assert "tie" not in shown()
    app.choose(rows.multiclass, "One-versus-rest")
    app.keys("Right")
    assert {"tie", "line"} <= shown()
    algorithm(app, "Two-class")
    assert app.workspace.experiment.selection.classes == ("setosa", "versicolor")


def test_what_means_nothing_is_greyed_out_with_its_reason(app):
    panel = app.views.training
    app.example("xor")
    assert "only two classes" in greyed(panel.algorithm.choice)["Multi-class"]
    algorithm(app, "Gaussian kernel")
    assert "needs the dual form" in greyed(panel.form)["Primal"]
    algorithm(app, "Adaline")
    assert set(greyed(panel.order)) == {"First mistake", "Random mistake"}
    assert set(greyed(app.train.headline.line)) == {"Voted"}
    app.choose(panel.order, "Batch")
    assert "batch" in greyed(panel.algorithm.choice)["Averaged"]
    assert not app.workspace.error


@pytest.mark.parametrize("order", [Order.FILE, Order.BATCH])
def test_adaline_starts_at_a_rate_that_learns(app, order):
    algorithm(app, "Adaline")
    app.document.change("", app.workspace.experiment.with_training(order=order))
    app.keys("End")
    assert app.status == "Adaline ran to its limit of 1,000 passes."
    assert app.workspace.shown.outcome.mistakes <= 2
    assert not app.train.transport.timeline.logarithmic
    algorithm(app, "Perceptron")
    assert app.workspace.experiment.training.rate == 1


def test_a_diverging_rate_is_explained_and_one_click_mends_it(app):
    algorithm(app, "Adaline")
    app.type(app.views.training.rate, "1")
    app.keys("End")
    assert app.status.startswith("Diverged")
    assert app.train.transport.timeline.logarithmic
    app.click(app.train.status.slower)
    assert app.status == "Adaline ran to its limit of 1,000 passes."


@pytest.mark.parametrize("line", ["Last", "Best", "Averaged", "Voted"])
def test_the_whole_screen_follows_the_chosen_line(app, line):
    app.example("iris-overlapping")
    app.train.details.setCurrentWidget(app.train.accuracy)
    app.keys("End")
    app.choose(app.train.headline.line, line)
    outcome = app.workspace.shown.outcome
    wrong = int(outcome.classifier.mistakes(app.workspace.dataset.value.train).sum())
    assert outcome.kept == Kept(line.lower())
    assert (wrong == 21) == (line == "Last")
    assert app.headline.endswith(f" {wrong} mistakes in 100")
    assert app.train.transport.timeline.figures[0] == f"mistakes {wrong}"
    assert f"({100 - wrong} of 100)" in app.train.accuracy.titles[0].text()
    assert app.train.headline.lead._color != colors().converged


def test_the_loss_is_in_the_books_symbols(app):
    app.choose(app.views.training.book, "Negnevitsky")
    assert app.train.transport.timeline.figures[1].startswith("loss L(w, θ) = ")


def test_a_best_of_zero_is_called_no_boundary(app, tmp_path):
    (path := tmp_path / "odd.csv").write_text("x,y\n-1,1\n-2,1\n3,1\n2,1\n1,0\n")
    app.open(path)
    app.choose(app.views.training.book, "Hagan")
    app.document.change("", app.workspace.experiment.with_training(max_passes=1))
    app.keys("End")
    assert app.headline == "No boundary 1 mistake in 5"
    assert "calling every point one class" in app.train.headline.aside.text()


def test_one_click_uses_all_classes_and_a_checklist_some(app, letters):
    assert letters.share.count.text() == "2 of 3 classes"
    app.click(letters.share.use_all)
    assert app.workspace.dataset.value.selected.counts == (2, 3, 4)
    assert not letters.pair[0].isVisible()
    app.click(letters.share.choose)
    dialog = app.window.findChild(Checklist)
    dialog.entries.model().sourceModel().item(0).setCheckState(Qt.CheckState.Unchecked)
    app.click(dialog.ok)
    assert [each.currentText() for each in letters.pair] == ["b", "c"]


def test_more_than_fifty_classes_must_be_chosen_among(app, tmp_path):
    rows = "".join(f"{n}.5,{n % 7}.5,k{n // 3}\n" for n in range(180))
    (path := tmp_path / "many.csv").write_text("x,z,class\n" + rows)
    app.open(path)
    share = app.views.data.classes.share
    assert not share.use_all.isEnabled()
    assert "limit is 50" in share.use_all.toolTip()
    app.click(share.choose)
    dialog = app.window.findChild(Checklist)
    app.click(dialog.all)
    assert (dialog.ok.isEnabled(), dialog.count.text()) == (False, "60 ticked; tick 2 to 50")
    dialog.search.setText("k1")
    app.click(dialog.none)
    app.click(dialog.ok)
    assert app.workspace.dataset.value.train.classes == 49


def test_the_confusion_matrix_names_classes_and_finds_rows(app, letters):
    app.click(letters.share.use_all)
    app.train.details.setCurrentWidget(app.train.accuracy)
    app.keys("End")
    model = app.train.accuracy.model
    assert model.header[1:] == ("a", "b", "c", "Recall")
    assert [[model.text(row, column) for column in range(5)] for row in range(4)] == [
        ["a", "2", "0", "0", "100%"],
        ["b", "0", "2", "1", "66.7%"],
        ["c", "0", "0", "4", "100%"],
        ["Precision", "100%", "100%", "80%", ""],
    ]
    click_cell(app, 1, 2)
    tab = app.views.table.page
    assert tab.finding.text() == "Training: 1 row of “b” classed as “c”"
    assert (tab.model.length, tab.model.table_row(0), tab.model.text(0, 0)) == (1, 4, "b (2)")
    app.click(tab.show_all)
    assert tab.model.length == 10


def test_a_cell_finds_rows_of_the_test_file(app, letters, answers, tmp_path):
    app.click(letters.share.use_all)
    (path := tmp_path / "more.csv").write_text("x,class\n0,a\n21,a\n20,c\n")
    answers.files.append(path)
    app.choose(app.views.preparation.split, "From a file…")
    app.keys("End")
    click_cell(app, 0, 2)
    model = app.views.table.page.second_file.model()
    assert (model.length, [model.text(0, column) for column in range(3)]) == (1, ["2", "21", "a"])


def test_a_typed_label_joins_one_of_several_classes(app, letters):
    app.click(letters.share.use_all)
    app.menu("Table")
    app.click(app.views.table.page.add)
    app.write("22\tC\n")
    assert app.workspace.dataset.value.selected.counts == (2, 3, 5)
    assert app.views.table.page.model.text(9, 0) == "c (3)"


def test_the_dual_panel_shows_the_kernel_and_an_alpha_for_each_class(app, letters):
    app.click(letters.share.use_all)
    algorithm(app, "Polynomial kernel")
    app.keys("Right")
    model = app.train.dual.model.whole()
    assert [model.title(column) for column in range(4)] == ["αᵢ,₁", "αᵢ,₂", "αᵢ,₃", "x₁"]
    assert [model.text(0, column) for column in range(3)] == ["1", "−1", "0"]
    assert model.text(2, 3 + 3) == str((10 * 11 + 1) ** 2)


def test_theory_says_what_does_not_apply(app):
    theory = app.train.theory
    algorithm(app, "Adaline")
    app.train.details.setCurrentWidget(theory)
    assert "does not apply" in theory.bound.text()
    assert not theory.figures.isVisible()
    algorithm(app, "Multi-class")
    assert "for two classes" in theory.limits.text()
    assert not theory.verdict.isVisible()


def test_all_five_detail_tabs_fit_a_small_screen(app):
    app.click(app.views.data.share.use_all)
    app.window.resize(1024, 600)
    app.settle()
    bar = app.train.details.tabBar()
    assert app.window.width() == 1024
    assert bar.isTabVisible(1)
    assert bar.tabRect(4).right() <= bar.width()
