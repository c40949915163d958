"""Every screen fits 1024×600, in both languages and in wider type."""

import pytest
from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtGui import QFontMetricsF
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QApplication,
    QComboBox,
    QGraphicsView,
    QLabel,
    QStyle,
    QStyleOptionComboBox,
    QTabBar,
    QToolButton,
)

from perceptron_gui.i18n import _
from perceptron_gui.learning.runs.walker import Unit
from perceptron_gui.ui.app import look
from perceptron_gui.ui.canvas.drawing import Drawing
from perceptron_gui.ui.widgets.fit_text import FitText
from perceptron_gui.ui.widgets.plots import Axis
from tests.ui.test_appearance import every_page, switch, visible

SMALL = QSize(1024, 600)
LANGUAGES = ["English", "简体中文"]


def shrink(app, language="English"):
    switch(app, language)
    app.window.resize(SMALL)
    rest(app)


def rest(app):
    """Layouts settle over a few rounds."""
    app.wait_for_canvas()
    app.qtbot.wait(30)


def is_cut(widget):
    """Whether a parent that does not scroll hides part of it, or its words do not fit."""
    box, parent = widget.rect(), widget
    while (outer := parent.parentWidget()) and not parent.isWindow():
        if isinstance(outer.parentWidget(), QAbstractScrollArea):
            box = QRect(box.left(), -parent.y(), box.width(), 1)
        box, parent = box.translated(parent.pos()), outer
        if not outer.rect().adjusted(-1, -1, 1, 1).contains(box):
            return True
    if isinstance(widget, QTabBar):
        return any(widget.tabRect(k).right() > widget.width() for k in range(widget.count()))
    if isinstance(widget, QLabel) and widget.wordWrap():
        return widget.heightForWidth(widget.width()) > widget.height() + 2
    if isinstance(widget, QToolButton):  # its hint has two spaces to spare
        return widget.sizeHint().width() - widget.fontMetrics().height() > widget.width()
    return isinstance(widget, QLabel) and widget.sizeHint().width() > widget.width()


def cut_in(window):
    kinds = QLabel | QAbstractButton | QComboBox | QTabBar | FitText
    return {
        f"{type(each).__name__} {each.accessibleName() or each.text()}"
        for each in visible(window)
        if isinstance(each, kinds) and each.width() and is_cut(each)
    }


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("points", [10, 12.5])
def test_every_page_fits_and_nothing_is_cut(launch, monkeypatch, language, points):
    monkeypatch.setattr(look, "_SMALLEST_POINTS", points)
    app = launch()
    shrink(app, language)

    def screens():
        yield from every_page(app)
        app.menu(_("Train"))
        app.keys("C")  # with Weights, Compare makes six panels
        for example in ("wine", "iris-species", "xor-kernel", "tour"):
            app.example(example)
            app.keys("Right")
            yield
        app.menu(_("Practise on a new problem"))
        yield

    for place, _screen in enumerate(screens()):
        app.qtbot.wait(30)
        assert (place, app.window.size(), cut_in(app.window)) == (place, SMALL, set())


def test_large_class_counts_narrow_the_choosers_and_cut_nothing(app, tmp_path):
    shrink(app)
    (tmp_path / "many.csv").write_text("a,b,y\n" + "0.5,1.5,p\n2.5,3.5,q\n" * 100_000)
    app.open(tmp_path / "many.csv")
    rest(app)
    assert app.views.data.classes.counts[0].text() == "100,000"
    assert not cut_in(app.views.data)


def test_a_cut_label_would_be_found(app):
    app.views.data.classes.counts[0].setFixedWidth(3)
    assert cut_in(app.window) == {"QLabel 50"}


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_note_leaves_the_settings_in_view(app, language):
    shrink(app, language)
    assert not app.views.note.findChild(QAbstractScrollArea).verticalScrollBar().maximum()
    for example in ("iris", "iris-overlapping", "iris-adaline", "iris-species"):
        app.example(example)
        rest(app)
        last = app.views.training.rate
        assert last.visibleRegion().boundingRect() == last.rect()
        assert app.views.note.text.isVisible()


def test_more_settings_come_into_view_and_narrow_nothing(app):
    shrink(app)
    training, width = app.views.training, app.views.training.book.width()
    app.press(training.more)
    app.qtbot.waitUntil(lambda: not training.tie.visibleRegion().isEmpty())
    assert training.book.width() == width


@pytest.mark.parametrize(
    "example", ["iris", "iris-z-score", "iris-adaline", "iris-species", "wine"]
)
def test_the_steps_neither_scroll_sideways_nor_fall_to_tiny_type(app, example):
    shrink(app)
    app.example(example)
    app.train.details.setCurrentWidget(app.train.updates)
    table = app.train.updates.table
    for unit in Unit:
        app.playback.set_unit(unit)
        for position in (0, 2, 205):
            app.playback.seek(position)
            rest(app)
            assert table.horizontalHeader().length() == table.viewport().width()
            if unit == Unit.UPDATE:
                assert app.train.working.lines.fitted()[0].pointSizeF() >= 8.5


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_order_and_algorithm_can_be_read_whole(app, language):
    shrink(app, language)
    training = app.views.training
    app.press(training.more)
    for choice in (training.order, training.algorithm.choice, app.views.preparation.split):
        option = QStyleOptionComboBox()
        choice.initStyleOption(option)
        parts = QStyle.ComplexControl.CC_ComboBox, option, QStyle.SubControl.SC_ComboBoxEditField
        room, width = (
            choice.style().subControlRect(*parts).width(),
            choice.fontMetrics().horizontalAdvance,
        )
        assert [
            text for k in range(choice.count()) if width(text := choice.itemText(k)) > room
        ] == []


def test_long_lists_are_cut_and_not_shrunk(app):
    shrink(app)
    app.example("wine")
    names = app.views.data.feature_list
    assert QFontMetricsF(names.font()).horizontalAdvance(names.text()) > names.width()
    assert names.fitted()[0].pointSizeF() == QApplication.font().pointSizeF()


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("example", ["iris", "example-2.1", "xor", "tour"])
def test_the_notice_of_no_line_covers_no_point(app, monkeypatch, language, example):
    boxes, caption = [], Drawing._caption
    monkeypatch.setattr(Drawing, "_caption", lambda *a: boxes.append(caption(*a)) or boxes[-1])
    shrink(app, language)
    app.example(example)
    app.canvas.grab()
    cloud, frame = app.canvas.cloud, app.canvas.frame
    near = boxes[-1].adjusted(-cloud.radius, -cloud.radius, cloud.radius, cloud.radius)
    assert not any(near.contains(*at) for at in cloud.pixels(frame, cloud.shown))
    assert QRect(QPoint(), QSize(frame.width, frame.height)).contains(boxes[-1].toRect())


def test_names_and_the_arrow_stay_on_the_canvas(app, monkeypatch):
    drawn, draw = [], Drawing._text

    def record(drawing, centre, text, *options, **more):
        drawn.append((text, centre))
        draw(drawing, centre, text, *options, **more)

    monkeypatch.setattr(Drawing, "_text", record)
    shrink(app)
    metrics = QFontMetricsF(app.canvas.font())
    for update in range(1, 30):
        app.playback.seek(update)
        app.settle()
        app.canvas.grab()
    frame = app.canvas.frame
    assert {"w", "x₅₁"} <= {text for text, _centre in drawn}
    for text, centre in drawn:
        half = metrics.horizontalAdvance(text) / 2
        assert half <= centre.x() <= frame.width - half and 4 <= centre.y() <= frame.height - 4


def test_the_arrow_is_at_a_right_angle_on_very_unequal_axes(app, monkeypatch):
    app.example("example-2.1")
    app.keys("End")  # x₁ + x₂ = 3
    app.canvas.hold(((-200, 200), (0, 4)))
    letters = {}
    monkeypatch.setattr(
        Drawing, "_text", lambda _self, at, text, **more: letters.update({text: at})
    )
    app.canvas.grab()
    assert letters["w"].x() - app.canvas.frame.to_point((1, 2)).x() > 4 * app.canvas.em


@pytest.mark.parametrize("language", LANGUAGES)
def test_in_wider_type_the_status_wraps_and_axis_titles_stay_whole(launch, monkeypatch, language):
    monkeypatch.setattr(look, "_SMALLEST_POINTS", 12.5)
    shrink(app := launch(), language)
    app.example("iris-overlapping")
    app.keys("End")
    rest(app)
    font, lines = (status := app.train.status.text).fitted()
    assert font.pointSizeF() >= 10 and "".join(lines).replace(" ", "") == app.status.replace(
        " ", ""
    )
    assert max(map(QFontMetricsF(font).horizontalAdvance, lines)) <= status.width()
    app.example("wine")
    app.keys("Right")
    rest(app)
    titles = [each.labelText for each in app.canvas.scene().items() if isinstance(each, Axis)]
    assert all(titles) and len(titles) == 2 and "…" not in "".join(titles)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("points", [10, 12.5])
def test_sentences_are_whole_and_near_the_chosen_size(launch, monkeypatch, language, points):
    monkeypatch.setattr(look, "_SMALLEST_POINTS", points)
    shrink(app := launch(), language)
    train = app.train
    for example in ("xor", "iris-overlapping"):
        app.example(example)
        app.keys("End")
        rest(app)
        for text in (train.status.text, train.headline.aside, train.effect.scores):
            font, lines = text.fitted()
            assert font.pointSizeF() >= 0.8 * points
            assert max(map(QFontMetricsF(font).horizontalAdvance, lines)) <= text.width(), lines
        assert train.updates.table.font().pointSizeF() >= 0.8 * points


def test_in_wider_type_the_arithmetic_leaves_rows_to_the_dual_table(launch, monkeypatch):
    monkeypatch.setattr(look, "_SMALLEST_POINTS", 12.5)
    shrink(app := launch())
    app.train.details.setCurrentWidget(app.train.dual)
    app.train.dual.switch.click()
    app.settle()
    app.keys("Right")
    rest(app)
    table = app.train.dual.table
    assert table.viewport().height() >= 5 * table.rowHeight(0)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_low_histogram_keeps_its_title(app, language):
    shrink(app, language)
    app.window.resize(1024, 565)  # what a title bar leaves
    app.example("wine")
    app.shortcut("Ctrl+3")
    app.settle()
    app.qtbot.wait(100)
    views = [each for each in visible(app.window) if isinstance(each, QGraphicsView)]
    titles = [a.labelText for v in views for a in v.scene().items() if isinstance(a, Axis)]
    assert any("%" in title for title in titles) and "…" not in "".join(titles)
