"""Taking, building and presenting lessons in the window."""

import pytest
from PySide6.QtWidgets import QInputDialog, QMessageBox

from perceptron_gui.data.scaling import Scaling
from perceptron_gui.experiment import Experiment
from perceptron_gui.files.experiment_file import load_scenes
from perceptron_gui.state.preferences import DIAGRAMS, Overlay

Answer = QMessageBox.StandardButton


def answer_dialog(app, command, text):
    app.menu(command)
    app.window.findChild(QInputDialog).setTextValue(text)
    app.window.findChild(QInputDialog).accept()
    app.settle()
    app.window.activateWindow()
    app.qtbot.waitUntil(app.window.isActiveWindow)


def names(app):
    return [scene.name for scene in app.document.scenes]


@pytest.fixture
def built(app, answers):
    """Iris at update 2, zoomed Iris with its hulls at update 3, and XOR."""
    app.keys("Right", "Right")
    app.shortcut("Ctrl+M")
    answer_dialog(app, "Rename the scene…", "<b>R&D</b>")
    app.keys("Right", "Plus")
    app.train.overlays.of[Overlay.HULLS].trigger()
    app.train.details.setCurrentWidget(app.train.theory)
    answers.buttons.append("In a new scene")
    app.example("xor")
    return app


def test_the_tour_is_offered_until_it_is_closed(launch):
    first = launch()
    first.keys("Right")
    assert not first.views.offer.isVisible()
    second = launch()
    second.click(second.views.offer.decline)
    assert not second.views.offer.isVisible() and not launch().views.offer.isVisible()


def test_the_offer_outlasts_a_change_of_language(app):
    app.workspace.preferences.set_look("language", "zh_CN")
    app.settle()
    assert app.views.offer.isVisible()


def test_the_tour_from_its_offer_back_to_iris(launch, answers):
    app = launch()
    overlays = app.workspace.preferences.overlays
    app.click(app.views.offer.take)
    app.keys(*["PageDown"] * 4, "Right")
    assert app.headline.startswith("w = (2, 1) b = 1 ")
    app.keys("PageDown", "PageUp")
    assert app.playback.playhead == 0
    app.keys("PageDown", "PageDown", "PageDown")
    app.click_at(-1, 2)
    assert app.workspace.experiment.training.picks and app.views.note.text.isVisible()
    app.click(app.views.lesson.done)
    assert (answers.asked, app.document.name) == ([], "Iris")
    assert app.workspace.preferences.overlays == overlays
    assert app.views.data.isVisible() and app.train.details.isVisible()
    assert not launch().views.offer.isVisible()


def test_the_tour_shows_each_idea_only_from_its_own_scene(app):
    app.click(app.views.offer.take)
    train, seen = app.train, []
    for _scene in app.document.scenes:
        app.wait_for_canvas()
        picture = app.canvas.picture
        ideas = (
            "w =" in app.headline,
            picture.line is not None,
            "mistake" in app.headline or picture.marks_mistakes,
            train.transport.isVisible(),
            any(each.isVisible() for each in (train.transport.timeline, train.status, train.side)),
        )
        seen.append("".join("x" if shown else "." for shown in ideas))
        app.keys("PageDown")
    assert seen == [".....", "x....", "xx...", "xxx..", "xxxx.", "xxxx.", "xxxxx"]


def test_the_tours_prediction_is_answered_under_the_picture(app):
    app.click(app.views.offer.take)
    app.keys("PageDown", "PageDown", "N")
    app.click_at(2, 2)
    answer = app.train.readings.prediction
    assert answer.isVisible() and "+1" in answer.text()


def test_nothing_is_held_back_once_the_note_steps_aside(app):
    app.click(app.views.offer.take)
    app.document.change("", app.workspace.experiment.with_training(rate=2))
    app.wait_for_canvas()
    assert "mistakes" in app.headline and app.canvas.picture.line
    assert app.train.transport.timeline.isVisible()


def test_each_scene_comes_back_as_it_was_left_and_saved(built, launch, answers, tmp_path):
    built.keys("PageUp")
    zoom = built.canvas.own_zoom
    answers.files.append(tmp_path / "mine")
    built.menu("Save")
    app = launch()
    app.open(tmp_path / "mine.perceptron")
    assert names(app) == ["Iris", "<b>R&D</b>", "XOR"]
    assert (app.playback.playhead, app.canvas.own_zoom) == (2, None)
    app.keys("PageDown")
    assert app.playback.playhead == 3 and Overlay.HULLS in app.canvas.overlays
    assert (app.canvas.frame.x_range, app.canvas.frame.y_range) == zoom
    assert app.train.theory.isVisible()
    app.keys("PageDown", "PageUp", "PageUp")
    assert Overlay.HULLS not in app.canvas.overlays and not app.document.modified
    app.keys("Right")
    answers.buttons.append(Answer.Cancel)
    assert not app.window.close()


def test_arranging_and_undoing_it(built):
    built.shortcut("Ctrl+PgUp")
    assert names(built) == ["Iris", "XOR", "<b>R&D</b>"]
    built.keys("PageDown")
    built.menu("Delete the scene")
    assert names(built) == ["Iris", "XOR"]
    built.undo()
    assert (built.document.place, built.playback.playhead) == (2, 3)
    while built.document.done:
        built.undo()
    assert names(built) == ["Iris"] and not built.views.lesson.isVisible()
    while built.document.undone:
        built.shortcut("Ctrl+Y")
    assert names(built) == ["Iris", "XOR"]


def test_undo_turns_to_the_scene_of_the_edit(built):
    built.keys("PageUp")
    built.type(built.views.training.rate, "2")
    built.keys("PageUp")
    while built.document.scenes[1].experiment.training.rate == 2:
        built.undo()
    assert built.document.place == 1


def test_other_data_can_replace_a_scene_or_the_lesson(built, answers):
    answers.buttons.extend(["In this scene", Answer.Cancel, "Close the lesson", Answer.Cancel])
    for key in ("and", "xor", "xor"):
        built.example(key)
        assert names(built) == ["Iris", "<b>R&D</b>", "AND"]
    assert answers.asked[-1] == "Save the changes to “Iris”?"


def test_the_recovery_copy_holds_every_scene(built, tmp_path, qtbot):
    def copies():
        return [load_scenes(path) for path in (tmp_path / "recovery").glob("*.perceptron")]

    qtbot.waitUntil(lambda: [len(scenes) for scenes in copies()] == [3])
    assert [scene.playhead for scene in copies()[0]] == [2, 3, 0]


def test_a_lecture_reaches_everything_and_changes_no_scene(built):
    built.keys("PageUp", "PageUp", "F5")
    before = built.document.scenes
    built.keys("Right", "PageDown")
    assert built.train.theory.isVisible() and built.canvas.own_zoom
    built.keys("S")
    assert built.views.training.rate.isVisible()
    built.shortcut("Ctrl+2")
    assert built.views.table.page.table.hasFocus()
    built.keys("PageUp")
    assert built.train.isVisible() and built.playback.playhead == 2
    built.keys("Right", "Escape", "PageDown")
    assert built.document.scenes == before


def test_a_zoom_does_not_outlive_its_axes_in_a_lecture(built):
    built.keys("PageUp", "F5", "S")
    built.document.edit("", Experiment.with_preparation, scaling=Scaling.Z_SCORE)
    built.keys("PageUp", "PageDown")
    assert built.canvas.frame.x_range[0] < 0 < built.canvas.frame.x_range[1]


def test_a_copied_scene_keeps_its_line_in_view(app):
    app.keys("Right", "Right", "Right")
    app.shortcut("Ctrl+M")
    assert app.canvas.frame.boundary(app.canvas.picture.line).ends()


def test_page_down_in_the_data_table_scrolls_it(built):
    built.keys("PageUp")
    built.shortcut("Ctrl+2")
    built.keys("PageDown")
    assert built.document.place == 1


def test_a_note_steps_aside_in_its_own_scene_only(app):
    app.example("chapter-2")
    note = app.views.note
    app.type(app.views.training.rate, "2")
    assert note.aside.isVisible() and not note.text.isVisible()
    app.keys("PageDown")
    assert note.text.isVisible()
    app.keys("PageUp")
    app.click(note.read)
    assert note.text.isVisible() and note.aside.isVisible()
    app.click(note.restore)
    assert app.workspace.experiment.training.rate == 1 and not note.aside.isVisible()
    app.undo()
    app.click(note.keep)
    assert app.workspace.experiment.training.rate == 2 and not note.aside.isVisible()


def test_a_built_in_lesson_changes_language_in_place(app):
    app.example("tour")
    app.keys(*["PageDown"] * 4, "Right")
    app.workspace.preferences.set_look("language", "zh_CN")
    app.settle()
    assert (app.document.place, app.playback.playhead) == (4, 1)
    assert not app.document.modified


def test_every_scene_of_the_chapter_shows_its_diagram(app):
    app.example("chapter-2")
    for scene in app.document.scenes:
        assert app.train.diagrams.isVisible() == bool(set(scene.view.overlays) & set(DIAGRAMS))
        assert app.playback.playhead == scene.playhead
        app.keys("PageDown")


def test_a_note_does_not_break_within_a_vector(app):
    app.example("example-2.2")
    assert "α = (2, 0, 5)".replace(" ", "\N{NO-BREAK SPACE}") in app.views.note.text.text()


def test_the_tour_is_presented_with_whole_notes(app):
    app.example("tour")
    app.keys("F5")
    app.window.showNormal()
    app.window.resize(1366, 768)
    for _scene in range(7):
        app.wait_for_canvas()
        app.qtbot.wait(30)
        note = app.views.note.text
        assert note.visibleRegion().boundingRect().height() >= note.heightForWidth(note.width())
        app.keys("PageDown")
