from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog, QLabel

from perceptron_gui.files.problems import problem
from perceptron_gui.learning.books import Book
from perceptron_gui.learning.settings import Form
from perceptron_gui.ui.canvas.legend import entries
from tests.ui.driver import LEFT


def begin(app):
    app.example("example-2.1")
    app.keys("End")
    app.menu("Practise on these points")
    return app.views.practice.page


def test_nothing_gives_the_next_update_away(app):
    view = begin(app)
    app.write("1\n3, 3\n1\n")
    app.menu("Step")
    app.playback.seek(5)
    board = view.board
    assert not (app.train.isVisible() or app.views.note.isVisible())
    assert view.weights.text() == "w = (3, 3)    b = 1" and board.picture.snapshot.number == 1
    assert not board.picture.marks_mistakes and board.picture.visited is None
    keys = [text for _key, text in entries(board.cloud, board.picture, board.frame, board.em)]
    texts = [each.text() for each in app.window.findChildren(QLabel) if each.isVisible()]
    assert "mistake" not in keys and not any("x₃" in text for text in texts)


def test_the_books_example_by_mouse_and_keys(app):
    view = begin(app)
    place = view.board.mapFromScene(view.board.box.mapToScene(view.board.frame.to_point((3, 3))))
    QTest.mouseClick(view.board.viewport(), LEFT, pos=place)
    app.write("3 3\n0\n")
    assert "forget to update b" in view.remark.text() and view.fields[0].text() == "3 3"
    app.type(view.fields[1], "1")
    app.click(view.none)
    assert "Not yet" in view.remark.text()
    for row, w, b in ((3, 2, 0), (3, 1, -1), (3, 0, -2), (1, 3, -1), (3, 2, -2), (3, 1, -3)):
        app.write(f"{row}\n{w},{w}\n{b}\n")
    app.click(view.none)
    assert "Converged" in view.prompt.text() and "Wrong answers: 2" in view.prompt.text()
    app.click(view.leave)
    assert app.train.isVisible() and app.playback.playhead == 7


def test_a_problem_follows_the_book_and_the_form_and_enter_brings_the_next(app):
    app.menu("Practise on a new problem")
    app.workspace.choose_book(Book.NEGNEVITSKY)
    app.settle()
    assert app.workspace.experiment.training == problem(1, Book.NEGNEVITSKY).training
    app.document.change("", app.workspace.experiment.with_training(form=Form.DUAL))
    app.settle()
    view = app.views.practice.page
    assert view.weights.text().startswith("α = (0, 0")
    while view.reveal.isVisible():
        app.click(view.reveal)
    app.keys("Return")
    assert view.title.text() == "Practice: Problem 2"


def test_new_problems_are_in_the_chosen_book_and_outlast_a_change_of_theme(app):
    app.workspace.choose_book(Book.NEGNEVITSKY)
    app.menu("Practise on a new problem")
    view = app.views.practice.page
    app.click(view.new)
    assert view.title.text() == "Practice: Problem 2"
    app.type(view.seed, "40")
    app.click(view.reveal)
    app.menu("Dark")
    view = app.views.practice.page
    assert view.title.text() == "Practice: Problem 40" and view.captions[1].text() == "θ ="
    app.example("and")
    assert app.train.isVisible()


def test_sheets_are_exported_with_their_keys(app, answers, tmp_path):
    answers.files.append(tmp_path / "week.html")
    app.menu("Practice sheets…")
    dialog = app.window.findChild(QDialog)
    dialog.count.setValue(3)
    dialog.accept()
    app.settle()
    assert "week-keys.html" in app.banner
    assert (tmp_path / "week-keys.html").read_text("utf-8").count("Converged") == 3


def test_the_picture_is_of_the_board_which_marks_no_mistakes(app, answers, tmp_path):
    begin(app)
    app.write("1\n3, 3\n1\n")
    answers.files.append(path := tmp_path / "board.svg")
    app.menu("Picture as SVG…")
    drawing = path.read_text(encoding="utf-8")
    assert "x₃" in drawing and "mistake" not in drawing


def test_the_presentation_bar_leaves_practice_for_the_page_chosen(app):
    begin(app)
    app.menu("Presentation mode")
    app.choose(app.views.presentation_bar.page, "Table")
    assert app.views.table.isVisible() and not app.workspace.practice.active
