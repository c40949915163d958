"""Language, theme and presentation mode; names and tooltips; size; what is remembered."""

import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QLabel,
    QTabBar,
    QTableView,
    QTextBrowser,
    QWidget,
)

from perceptron_gui.i18n import _
from perceptron_gui.ui.canvas.canvas import Canvas
from perceptron_gui.ui.widgets.fit_text import FitText

# Names, formats, keys and symbols, which Chinese writes in Latin letters too.
KEPT = re.compile(
    r"Perceptron Lab|Qt for Python|LGPL|scikit-learn|NumPy|SciPy|pyqtgraph|numba|pandas|Excel"
    r"|Apple|Adaline|exp|Novikoff|Gram|Shapiro–Wilk|Fisher|Forina|Alpaydin|Kaynak|UCI"
    r"|Notebook|z-score|min-max|AND|XOR|Language / |English"
    r"|CSV|PNG|SVG|GIF|HTML|Markdown|LaTeX|(?i:utf)-\d+|max_iter|tol|shuffle|None|train_test_split"
    r"|Ctrl|Shift|Enter|Tab|Home|End|Del|Page Up|Page Down|PgUp|PgDown|Left|Right|Space|max|sign"
    r"|Duda|Hart|Hagan|Negnevitsky|Fausett|Abu-Mostafa|Learning From Data|hardlim|step|net"
)
DIALOGS = ["Random points…", "Note…", "The perceptron", "Keyboard shortcuts", "About"]


def switch(app, text):
    """Choose from the View menu, and wait for the rebuilt window."""
    app.menu(_(text))
    app.wait_for_canvas()


def every_page(app):
    """Show each tab, side panel and set of tools in turn."""
    app.press(app.views.training.more)
    app.choose(app.views.preparation.split, _("Random"))
    app.choose(app.views.training.form, _("Dual"))
    app.keys("Right")
    for mode in app.train.toolbar.modes:
        mode.trigger()
        yield
    for index in range(app.train.details.count()):
        app.train.details.setCurrentIndex(index)
        app.settle()
        yield
    for page in (app.views.table, app.views.explore):
        app.views.tabs.show_page(page)
        app.settle()
        yield
    app.click(app.views.explore.page.page_switch.group.button(1))
    yield
    app.views.tabs.show_page(app.views.evaluate)
    app.settle()
    yield
    app.click(app.views.evaluate.page.run_button)
    yield
    app.menu(_("Many runs"))
    controls = app.views.runs.page.controls
    app.choose(controls.over, _("Random problems"))
    app.type(controls.runs, "2")
    for sweep in (_("None"), _("Margin")):
        app.choose(controls.sweep, sweep)
        app.click(controls.run_button)
        yield


def visible(window):
    return [each for each in window.findChildren(QWidget) if each.isVisible()]


def texts_of(widget):
    yield from (widget.toolTip(), widget.accessibleName())
    if isinstance(widget, QLabel | QAbstractButton | FitText):
        yield widget.text()
    elif isinstance(widget, QTabBar):
        yield from map(widget.tabText, range(widget.count()))
    elif isinstance(widget, QComboBox):
        yield from map(widget.itemText, range(widget.count()))
    elif isinstance(widget, QTextBrowser):
        yield widget.toPlainText()
    elif isinstance(widget, QDialog):
        yield widget.windowTitle()
    elif isinstance(widget, QTableView):
        model = widget.model()
        for column in range(model.columnCount()):
            yield model.headerData(column, Qt.Orientation.Horizontal) or ""


def english_in(window):
    texts = [text for widget in visible(window) for text in texts_of(widget)]
    for command in (*window.menus.actions(), *window.menus.commands):
        texts += [command.text(), command.toolTip()]
    plain = (QTextDocumentFragment.fromHtml(text).toPlainText() for text in texts)
    return {text for text in plain if re.search("[A-Za-z]{3}|OK", KEPT.sub(" ", text))}


def undescribed_in(window):
    def described(control):
        # The canvas's tooltip describes the point under the mouse.
        needs_no_tip = isinstance(control, QTableView | QTabBar | Canvas)
        return control.accessibleName() and (control.toolTip() or needs_no_tip)

    return {
        f"{type(each).__name__} {each.accessibleName()!r} in {type(each.parent()).__name__}"
        for each in visible(window)
        if each.focusPolicy() & Qt.FocusPolicy.TabFocus
        and not each.focusProxy()
        and not described(each)
    }


def look():
    background = QApplication.palette().window().color().name()
    return _("Step"), background, QApplication.font().pointSizeF()


@pytest.mark.parametrize("choice", ["简体中文", "Dark", "Presentation mode"])
def test_a_new_look_keeps_the_run_and_the_playhead(app, choice):
    app.example("example-2.2")
    app.click_at(4, 3)
    app.keys("End")
    ending = app.playback.snapshot
    app.keys("Left", "Left")
    before, old_look = app.playback.snapshot, look()
    switch(app, choice)
    assert look() != old_look
    assert (app.playback.playhead, app.playback.snapshot.line) == (before.number, before.line)
    app.keys("End")
    assert (app.playback.playhead, app.playback.snapshot.line) == (ending.number, ending.line)


@pytest.mark.parametrize("choice", ["简体中文", "Dark", "Presentation mode"])
def test_a_new_look_keeps_drawn_points_and_their_undo(app, choice):
    app.menu("New blank canvas")
    app.click_at(1, 1)
    app.press(app.train.toolbar.edits[1])
    app.click_at(3, 3)
    app.keys("Right")
    switch(app, choice)
    assert app.rows() == [("1", "1", "−1"), ("3", "3", "+1")]
    assert app.playback.playhead == 1
    app.undo()
    assert app.rows() == [("1", "1", "−1")]


@pytest.mark.parametrize("choice", ["简体中文", "Dark"])
def test_a_new_look_stays_on_the_same_tab(app, choice):
    app.menu("Table")
    switch(app, choice)
    assert app.views.table.isVisible()


def test_no_english_is_left_on_any_page(app):
    assert {"Step", "&File", "sepal length"} <= english_in(app.window)
    switch(app, "简体中文")
    assert {text for _page in every_page(app) for text in english_in(app.window)} == set()


def test_dialogs_and_qts_own_buttons_are_chinese(app):
    switch(app, "简体中文")
    buttons = set()
    for command in DIALOGS:
        app.menu(_(command))
        (dialog,) = [each for each in visible(app.window) if isinstance(each, QDialog)]
        assert english_in(app.window) == set()
        buttons |= {each.text()[:2] for each in dialog.findChild(QDialogButtonBox).buttons()}
        dialog.reject()
    assert buttons == {"确定", "取消", "关闭"}
    switch(app, "English")
    box = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok)
    assert box.buttons()[0].text() == "OK"


def test_every_control_has_a_name_and_a_tooltip(app):
    assert {each for _page in every_page(app) for each in undescribed_in(app.window)} == set()
    app.views.tabs.bar.setAccessibleName("")
    app.views.training.form.setToolTip("")
    assert len(undescribed_in(app.window)) == 2


@pytest.mark.parametrize("language", ["English", "简体中文"])
def test_presentation_mode_fits_a_small_projector(app, language):
    switch(app, language)
    switch(app, "Presentation mode")
    size = app.window.minimumSizeHint()
    assert size.width() <= 1024 and size.height() <= 600


def test_a_second_launch_remembers_layout_and_preferences(launch):
    def layout(app):
        return app.views.splitter.sizes(), app.train.sizes()

    first = launch()
    switch(first, "Dark")
    switch(first, "简体中文")
    first.menu(_("Faster"))
    default = layout(first)
    first.views.splitter.moveSplitter(330, 1)
    first.train.moveSplitter(620, 1)
    first.settle()
    chosen = layout(first), look(), first.train.transport.speed.value()
    assert all(now != was for now, was in zip(layout(first), default, strict=True))
    switch(first, "Presentation mode")
    first.window.close()
    first.qtbot.waitUntil(first.window.isHidden)

    second = launch()
    assert (layout(second), look(), second.train.transport.speed.value()) == chosen
    assert second.window.menus.isVisible()


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_an_open_drop_down_can_be_read(app, theme):
    app.workspace.preferences.set_look("theme", theme)
    app.settle()
    box = app.views.training.form
    box.showPopup()
    picture = box.view().viewport().grab().toImage()
    other = box.view().visualRect(box.model().index(1, 0))
    ground = picture.pixelColor(picture.width() - 6, other.center().y())
    box.hidePopup()
    assert abs(ground.lightnessF() - box.palette().text().color().lightnessF()) > 0.55
