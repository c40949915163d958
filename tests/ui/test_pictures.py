from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from PySide6.QtGui import QGuiApplication

from perceptron_gui.ui.widgets.theme import colors

SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture
def export(app, answers, tmp_path):
    def export(kind):
        answers.files.append(path := tmp_path / f"picture.{kind.lower()}")
        app.menu(f"Picture as {kind}…")
        return ElementTree.parse(path).getroot() if kind == "SVG" else Image.open(path)

    return export


@pytest.fixture
def open_text(app, tmp_path):
    def open_text(text):
        (tmp_path / "points.csv").write_text(text, encoding="utf-8")
        app.open(tmp_path / "points.csv")
        app.wait_for_canvas()

    return open_text


def words(svg):
    return " ".join(svg.itertext())


def test_svg_clips_the_points_and_not_the_tick_marks(app, export):
    app.canvas.zoom(1.7)
    svg = export("SVG")
    clipped = {each for group in svg.iterfind(".//*[@clip-path]") for each in group.iter()}
    points = set(svg.iter(SVG + "circle"))
    tick_marks = set(svg.iterfind(f".//*[@stroke='{colors().border}']/{SVG}polyline"))
    assert min(len(points), len(tick_marks)) > 10
    assert points <= clipped
    assert not tick_marks & clipped


def test_svg_is_well_formed_whatever_the_labels_hold(app, export, open_text):
    open_text("wid\x02th,height,label\n1,2,x\x01y\n3,4,z\uffff\n5,1,z\uffff\n")
    assert "x y" in words(export("SVG"))
    app.views.tabs.show_page(app.views.explore)
    app.settle()
    assert "wid th" in words(export("SVG"))


def test_explore_exports_the_page_in_view(app, export):
    app.views.tabs.show_page(app.views.explore)
    app.settle()
    svg = export("SVG")
    assert "% of class" in words(svg)
    # Readers that know no such stroke would draw these curves as wide as a bin.
    curves = svg.iterfind(f".//{SVG}g[@stroke='{colors().of_class(1)}']/*")
    assert {curve.get("vector-effect", "none") for curve in curves} == {"none"}
    tab = app.views.explore.page
    app.click(tab.page_switch.group.button(1))
    assert "petal width" in words(export("SVG"))
    picture = export("PNG")
    assert picture.width == pytest.approx(2 * tab.columns.matrix.width(), abs=40)
    app.menu("Copy the picture")
    assert QGuiApplication.clipboard().image().width() == picture.width


def test_evaluate_exports_its_results_once_there_are_some(app, export):
    app.views.tabs.show_page(app.views.evaluate)
    app.menu("Picture as SVG…")
    assert "no picture yet" in app.banner
    app.click(app.views.evaluate.page.run_button)
    assert "0.970 ± 0.040" in words(export("SVG"))


@pytest.mark.parametrize("header", ["a,b", "b,a"])
def test_equal_scales_on_features_of_any_two_sizes(app, export, open_text, header):
    points = [("1e-300", "1e90"), ("2e-300", "2e90"), ("1e-305", "0")]
    rows = [",".join(point if header == "a,b" else point[::-1]) for point in points]
    open_text(f"{header},label\n{rows[0]},x\n{rows[1]},y\n{rows[2]},x\n")
    fitted = app.canvas.frame
    (toggle,) = (each for each in app.train.overlays.all if "Equal" in each.text())
    toggle.trigger()
    app.keys("End")
    across, down = np.abs(app.canvas.frame.pixel)
    assert across == pytest.approx(down)
    assert len(app.canvas.frame.inside(app.canvas.cloud.dataset.train.x, 9)) == 3
    assert export("PNG").width == 1600
    toggle.trigger()
    assert app.canvas.frame.x_range == pytest.approx(fitted.x_range, rel=1e-6, abs=0)


def test_an_exported_caption_is_in_smaller_type_as_on_screen(export, qtlog):
    sizes = {each.text: each.get("font-size") for each in export("SVG").iter(SVG + "text")}
    assert {size for text, size in sizes.items() if "there is no line" in text} == {"13"}
    assert not [each for each in qtlog.records if "QFont" in each.message]


def test_an_export_before_the_run_is_ready_says_to_wait(app):
    app.document.change("", app.workspace.experiment.with_training(rate=2))
    app.window.exporter.copy_picture()
    assert "Try again in a moment" in app.banner
