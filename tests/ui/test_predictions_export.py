import csv

import pytest
from PySide6.QtWidgets import QToolButton

from perceptron_gui.data.options import ReadOptions
from perceptron_gui.data.scaling import Scaling
from perceptron_gui.ui.commands.import_dialog import ImportDialog
from tests.one_scene import save

RENTS = "rent\tarea\tsize\n850\t40\tsmall\n900\t45\tsmall\n1.200\t42\tbig\n1.450\t47\tbig\n"


@pytest.fixture
def trained(app, tmp_path):
    (tmp_path / "rents.tsv").write_text(RENTS)
    app.window.opener.open(tmp_path / "rents.tsv", ReadOptions(decimal=","))
    app.wait_for_canvas()
    app.document.change("", app.workspace.experiment.with_preparation(scaling=Scaling.Z_SCORE))
    app.wait_for_canvas()
    app.keys("End")
    return app


@pytest.fixture
def export(app, answers, tmp_path):
    def export(text):
        (tmp_path / "new.tsv").write_text(text)
        answers.files.extend([tmp_path / "new.tsv", tmp_path / "out.csv"])
        app.menu("Predictions for another file…")

    return export


def rents(folder):
    return [row[0] for row in csv.reader((folder / "out.csv").read_text("utf-8").splitlines())][1:]


def answer_dialog(app, mark):
    dialog = app.window.findChild(ImportDialog)
    app.choose(dialog.choices["decimal"], mark)
    dialog.accept()
    app.settle()


def test_the_second_file_is_read_as_the_first_until_told_otherwise(trained, export, tmp_path):
    export(RENTS + "700\t30\ttiny\n")
    assert rents(tmp_path) == ["850", "900", "1200", "1450", "700"]
    assert "Accuracy: 100% (4 right of 4" in trained.banner
    assert "not trained on: 1" in trained.banner
    buttons = trained.views.banner.findChildren(QToolButton)
    trained.click(next(each for each in buttons if "Import options" in each.text()))
    answer_dialog(trained, "Point (1.5)")
    assert rents(tmp_path)[2] == "1.2"
    assert "Accuracy: 50%" in trained.banner


def test_a_reopened_experiment_keeps_its_decimal_mark(trained, export, tmp_path):
    trained.window.saver.save_to(tmp_path / "a.perceptron")
    trained.settle()
    trained.example("and")
    trained.open(tmp_path / "a.perceptron")
    trained.wait_for_canvas()
    export(RENTS)
    assert rents(tmp_path) == ["850", "900", "1200", "1450"]


def test_an_experiment_with_no_import_options_asks_for_the_decimal_mark(trained, export, tmp_path):
    save(tmp_path / "a.perceptron", trained.workspace.experiment, 0)
    trained.open(tmp_path / "a.perceptron")
    trained.wait_for_canvas()
    trained.keys("End")
    export(RENTS)
    assert "1.200" in trained.window.findChild(ImportDialog).message.text()
    assert not (tmp_path / "out.csv").exists()
    answer_dialog(trained, "Comma (1,5)")
    assert "Accuracy: 100%" in trained.banner
