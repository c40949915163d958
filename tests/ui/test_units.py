from PySide6.QtGui import QGuiApplication

from perceptron_gui.learning.runs.walker import Unit


def test_the_table_and_its_copy_go_by_visit(app):
    app.example("example-2.1")
    app.menu("Step by visit")
    app.keys("Right", "Right")
    assert app.train.updates.model.cells[2][:3] == ("2", "1", "x₂")
    app.train.updates.table.copy()
    app.settle()
    assert QGuiApplication.clipboard().text().splitlines()[-1].startswith("2\t1\tx₂\t")


def test_the_plot_of_passes_comes_with_stepping_by_pass(app, qtbot):
    app.example("example-2.1")
    plot = app.train.updates.passes
    assert not plot.isVisible()
    app.playback.set_unit(Unit.PASS)
    assert plot.isVisible()
    qtbot.waitUntil(lambda: plot.bars.value() is not None)
    assert plot.bars.value()[1].tolist() == [2, 1, 1, 2, 1, 0]


def test_a_solution_has_the_same_light_picture_in_the_dark_theme(app):
    app.example("example-2.2")
    pages = []
    for theme in ("Light", "Dark"):
        app.menu(theme)
        app.menu("Copy the worked solution")
        pages.append(QGuiApplication.clipboard().mimeData().html())
    assert "image/png" in pages[0]
    assert len(set(pages)) == 1
    app.menu("Copy the picture")
    assert QGuiApplication.clipboard().image().pixelColor(0, 0).lightness() < 50
    QGuiApplication.clipboard().clear()


def test_the_copied_solution_is_of_the_whole_run(app):
    app.example("example-2.2")
    app.menu("Copy the worked solution")
    content = QGuiApplication.clipboard().mimeData()
    assert content.html().count("<table") == 3
    assert 'src="data:image/png;base64,' in content.html()
    assert "| 7 | 5 | x₃ | 2 | 0 | 5 | −3 |" in content.text()
    assert app.playback.playhead == 0
    QGuiApplication.clipboard().clear()
