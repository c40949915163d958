import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolTip

from perceptron_gui.data.options import ReadOptions
from perceptron_gui.data.preparation import Split
from perceptron_gui.files.second_file import SecondFile
from perceptron_gui.ui.settings.checklist import Checklist

FRUIT = "size;colour;class\n1,5;red;b\n2;green;a\n1;blue;a\n3;red;b\n"


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return write


def names(app):
    return app.workspace.dataset.value.selected.feature_names


def test_one_click_uses_all_and_a_checklist_some(app):
    panel = app.views.data
    app.example("xor")
    assert not panel.share.isVisible()
    app.example("iris")
    assert panel.share.count.text() == "2 of 4 features"
    app.click(panel.share.use_all)
    assert (len(names(app)), panel.share.count.text()) == (4, "4 features")
    app.click(panel.share.choose)
    dialog = panel.findChild(Checklist)
    app.click(dialog.none)
    assert not dialog.ok.isEnabled()
    dialog.search.setText("PETAL")
    app.click(dialog.all)
    app.click(dialog.ok)
    assert names(app) == ("petal length", "petal width")
    app.choose(panel.features[1], "none")
    assert names(app) == ("petal length",)


@pytest.mark.parametrize("of_classes", [False, True])
def test_a_checklist_closes_when_another_file_arrives_under_it(app, write, of_classes):
    app.open(write("wide.csv", "a,b,c,d,kind\n1,5,2,3,p\n4,1,7,2,q\n2,6,1,1,r\n5,2,4,8,p\n"))
    share = app.views.data.classes.share if of_classes else app.views.data.share
    app.window.opener.open(write("narrow.csv", "x,z,class\n1,2,u\n2,1,v\n"))
    share.choose.click()
    dialog = app.window.findChild(Checklist)
    assert dialog.isVisible()
    app.settle()
    assert not app.window.findChild(Checklist)
    assert names(app) == ("x", "z")


def test_use_all_keeps_every_row_and_choose_still_offers_the_remarks(app, write):
    rows = "1,5,2,late,-1\n4,1,7,,1\n2,6,1,ill,-1\n5,2,4,,1\n"
    app.open(write("marks.csv", "a,b,c,remarks,class\n" + rows))
    panel = app.views.data
    assert [each.currentText() for each in panel.classes.pair] == ["−1", "1"]
    app.click(panel.share.use_all)
    assert (names(app), len(app.workspace.dataset.value.train)) == (("a", "b", "c"), 4)
    assert "remarks" in app.banner
    app.click(panel.share.choose)
    dialog = panel.findChild(Checklist)
    app.click(dialog.all)
    app.click(dialog.ok)
    assert names(app) == ("a", "b", "c", "remarks")


def test_explore_shows_any_of_the_features(app, write):
    app.open(write("fruit.csv", FRUIT))
    app.views.tabs.show_page(app.views.explore)
    app.settle()
    tab = app.views.explore.page
    assert [plot.isVisible() for plot in tab.features.plots] == [True, False]
    app.click(app.views.data.share.use_all)
    app.choose(tab.features.choices[1], "colour=red")
    assert tab.features.tables[1].model().text(1, 2) == "1"  # the mean in class b
    app.click(tab.page_switch.group.button(1))
    assert "needs two columns" in tab.columns.note.text()


def test_a_test_file_and_the_import_options_are_saved(app, write, answers, tmp_path):
    app.open(write("fruit.csv", FRUIT))
    answers.files.append(write("more.csv", "colour;size;class\npink;1,200;a\nred;4;b\n"))
    app.choose(app.views.preparation.split, "From a file…")
    app.click(app.views.data.share.use_all)
    app.choose(app.views.preparation.scaling, "min-max")
    assert "colour=pink" in app.views.preparation.test_file.text()
    app.window.saver.save_to(tmp_path / "both.perceptron")
    app.settle()
    (tmp_path / "more.csv").unlink()
    app.example("xor")
    assert app.document.read_options == ReadOptions()
    app.open(tmp_path / "both.perceptron")
    assert app.workspace.experiment.preparation.split == Split.FILE
    test = app.workspace.dataset.value.test.x
    assert test.ravel().tolist() == pytest.approx([0.1, 0, 0, 0, 1.5, 0, 0, 1])
    assert app.document.read_options.decimal == ","


def test_a_file_of_one_class_trains_against_all_others(app, write):
    app.open(write("lone.csv", "x1,x2,y\n-1,0,1\n0,1,1\n"))
    assert "Every row is of the class “1”" in app.banner
    app.playback.seek(1)
    app.settle()
    assert app.workspace.shown.snapshot.line.w == (-1, 0)


def test_points_of_three_features_can_be_typed_or_pasted(app):
    def start_afresh():
        app.window.opener.open_blank()
        app.views.tabs.show_page(app.views.table)
        app.settle()

    start_afresh()
    app.click(app.views.table.page.add_feature)
    app.write("0\t0\t1\t1\n1\t1\t0\t-1\n")
    typed = app.workspace.dataset.value.train
    assert names(app) == ("x⁽¹⁾", "x⁽²⁾", "x⁽³⁾")
    start_afresh()
    app.paste("(0,0,1)+ (1,1,0)-")
    for train in (typed, app.workspace.dataset.value.train):
        assert (train.x.tolist(), train.y.tolist()) == ([[0, 0, 1], [1, 1, 0]], [1, -1])


def test_a_run_that_cannot_converge_says_which_features_it_had(app, write):
    app.open(write("xor.csv", "a,b,c,y\n0,0,0,n\n0,1,0,p\n1,0,0,p\n1,1,1,n\n"))
    app.keys("End")
    assert "not separable in 2 of 3 features" in app.status
    app.click(app.views.data.share.use_all)
    app.keys("End")
    assert app.status.startswith("Converged")


def test_a_point_of_the_test_file_refuses_an_edit_but_not_a_look(app, write):
    app.open(write("train.csv", "a,b,y\n1.5,1,p\n4.5,4,q\n1.5,2,p\n4.5,5,q\n"))
    app.window.opener.open_test_file(SecondFile(write("test.csv", "a,b,y\n3,3,p\n")))
    app.wait_for_canvas()
    app.press(app.train.toolbar.edit)
    app.press(app.train.toolbar.edits[3])  # Delete
    QTest.mouseMove(app.canvas.viewport(), app.pixel(3, 3))
    assert "test.csv" in QToolTip.text() and "cannot be edited" not in app.status
    app.click_at(3, 3)
    assert "cannot be edited" in app.status
