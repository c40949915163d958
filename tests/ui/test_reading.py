"""What the window shows of the reader's choices."""

from perceptron_gui.data.options import ReadOptions
from perceptron_gui.ui.commands.import_dialog import ImportDialog


def test_the_transpose_box_changes_the_preview_and_the_options(qtbot):
    dialog = ImportDialog(None, "x,1.5,2,3,4\ny,5,6.5,7,8\nc,0,0,1,1\n", ReadOptions())
    dialog.transpose.click()
    qtbot.waitUntil(lambda: dialog.table.model().rowCount() == 4)
    with qtbot.waitSignal(dialog.chosen) as chosen:
        dialog.accept()
    assert chosen.args == [ReadOptions(transpose=True)]


def test_the_data_panel_says_which_word_is_one(app, tmp_path):
    (tmp_path / "t.csv").write_text("rain,wind,stay\nno,1.5,a\nyes,2,b\nno,3,b\nyes,4,a\n")
    assert not app.views.data.word_keys.isVisible()
    app.open(tmp_path / "t.csv")
    assert app.views.data.word_keys.isVisible()
    assert app.views.data.word_keys.text() == "rain: no = 0, yes = 1"
