import threading

import shiboken6
from psygnal import SignalInstance
from PySide6.QtWidgets import QLabel

from perceptron_gui.ui.bindings import QtWorker, watch


class View(QLabel):
    def show_news(self, news):
        self.setText(news)

    def fail(self):
        raise RuntimeError("a faulty view")


def test_a_deleted_view_hears_nothing_and_a_faulty_one_stops_no_other(qtbot):
    signal, deleted, faulty, sound = SignalInstance((str, bool)), View(), View(), View()
    for method in (deleted.show_news, faulty.fail, sound.show_news):
        watch(method, signal)
    shiboken6.delete(deleted)
    with qtbot.captureExceptions() as caught:
        signal.emit("news", True)
    assert [str(error) for _kind, error, _trace in caught] == ["a faulty view"]
    assert sound.text() == "news"
    shiboken6.delete(faulty)
    shiboken6.delete(sound)
    assert len(signal) == 0


def test_a_job_ends_with_its_view(qtbot):
    view, threads, results = View(), [], []

    def endless(progress):
        threads.append(threading.current_thread())
        while not threading.Event().wait(0.001):
            progress(0.5)

    QtWorker(view).submit(endless, results.append, results.append)
    qtbot.waitUntil(lambda: bool(threads))
    shiboken6.delete(view)
    qtbot.waitUntil(lambda: not threads[0].is_alive())
    qtbot.wait(1)
    assert results == []


def test_rebuilt_views_leave_no_listener_behind(app):
    workspace = app.workspace
    signals = (workspace.document.opened, workspace.dataset.changed, workspace.shown.changed)
    before = [len(signal) for signal in signals]
    for theme in ("dark", "light"):
        workspace.preferences.set_look("theme", theme)
        app.wait_for_canvas()
    assert [len(signal) for signal in signals] == before


def test_undo_and_redo_are_named_after_the_edit(app):
    def offered():
        commands = (each for each in app.window.menus.commands if each.isEnabled())
        return [each.text() for each in commands if each.iconText() in ("Undo", "Redo")]

    assert offered() == []
    app.choose(app.views.training.form, "Dual")
    assert offered() == ["Undo Form"]
    app.undo()
    assert offered() == ["Redo Form"]
