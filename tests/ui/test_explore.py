import subprocess
import sys
import threading

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QKeySequence, QShortcut

from perceptron_gui.data.generator import Recipe, Shape
from perceptron_gui.data.scaling import Scaling
from perceptron_gui.data.selection import Selection
from perceptron_gui.data.table import Table
from perceptron_gui.experiment import Experiment
from perceptron_gui.files.examples import generated
from perceptron_gui.learning.books import Book
from perceptron_gui.state.document import Document
from perceptron_gui.state.points import LiveDataset
from perceptron_gui.ui.bindings import gui_post
from perceptron_gui.ui.tabs.explore import columns_page, features_page
from perceptron_gui.ui.tabs.explore.tab import ExploreTab
from perceptron_gui.ui.widgets.theme import colors
from tests.analysis.tables import iris, numeric

pytestmark = pytest.mark.filterwarnings("error")
PATIENCE = 60_000


@pytest.fixture
def explore(qtbot):
    alive = []  # qtbot holds widgets only weakly

    def build(experiment, show=True):
        document = Document(experiment)
        prepared = LiveDataset(gui_post(), document)
        tab = ExploreTab(document, prepared)
        alive.append(tab)
        qtbot.addWidget(tab)
        tab.resize(750, 500)
        tab.setVisible(show)
        qtbot.waitUntil(lambda: not prepared.worker.busy)
        return tab, document

    yield build
    alive.clear()


@pytest.fixture
def features(qtbot):
    def wait_for(tab):
        qtbot.waitUntil(lambda: tab.features.ready, timeout=PATIENCE)
        return tab.features

    return wait_for


@pytest.fixture
def columns(qtbot):
    def turn_to(tab):
        tab.page_switch.group.button(1).click()
        page = tab.columns
        qtbot.waitUntil(lambda: page.ready and not page.prover.busy, timeout=PATIENCE)
        return page

    return turn_to


@pytest.fixture
def hold(monkeypatch):
    """Makes a function wait until the event that is returned is set."""
    gate = threading.Event()

    def patch(module, name):
        real = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *given: gate.wait() and real(*given))
        return gate

    yield patch
    gate.set()


def cells(table, column):
    model = table.text_model.whole()
    return [model.text(row, column) for row in range(model.length)]


def color_at(view, cell, right, up):
    area = view.cell_area(cell)
    x, y = area.left() + right * area.width(), area.bottom() - up * area.height()
    return view.grab().toImage().pixelColor(round(x), round(y))


def test_iris_statistics_columns_and_classes(explore, features, columns):
    tab, _document = explore(iris())
    length, width = features(tab).tables
    assert " ".join(cells(length, 3)[1:11]) == "5.471 0.6417 4.3 5 5.4 5.9 7 0.4154 0.96964 0.0208"
    assert cells(width, 3)[-3:] == ["0.98977", "0.646", "may be normal"]
    assert [name.text() for name in tab.legend.names.values()] == ["setosa (−1)", "versicolor (+1)"]
    types, classes = columns(tab).tables
    assert cells(types, 1) == ["numbers"] * 4 + ["text"]
    assert cells(classes, 1) == ["50"] * 3


def test_the_tables_follow_the_books_labels_and_symbols(explore, columns):
    tab, document = explore(iris())
    types, classes = columns(tab).tables
    document.change("", document.experiment.with_book(Book.HAGAN))
    assert (cells(types, 3)[:2], cells(classes, 2)) == (["p⁽¹⁾", "p⁽²⁾"], ["0", "1", ""])


@pytest.mark.parametrize("blobs", [3, 12, 50])
def test_many_classes_are_all_shown_and_fit(blobs, explore, features, columns):
    tab, document = explore(generated(Recipe(400, shape=Shape.BLOBS, blobs=blobs, spread=0.05)))
    boxes = features(tab).plots[0].page.classes.values()
    assert sum(items.box.isVisible() for items in boxes) == len(tab.legend.names) == blobs
    assert columns(tab).pointed.text().endswith("A line separates every two classes.")
    tab.grab()
    assert tab.size().toTuple() == (750, 500)
    document.open(iris().with_selection(more=("virginica",)))
    assert set(columns(tab).matrix.verdicts.values()) == {False}
    assert len(tab.legend.names) == 3


def test_nothing_is_computed_until_it_is_shown(explore, features):
    tab, _document = explore(iris(), show=False)
    assert not (tab.features.worker.busy or tab.features.ready)
    tab.show()
    features(tab)
    assert not (tab.columns.worker.busy or tab.columns.ready)


@pytest.mark.parametrize("visible", [True, False])
def test_earlier_results_vanish_when_the_data_changes(explore, features, visible):
    tab, document = explore(iris())
    page = features(tab)
    tab.setVisible(visible)
    document.change("", document.experiment.with_selection(features=(2, 3)))
    assert not page.tables[0].isVisibleTo(tab)
    tab.show()
    assert cells(features(tab).tables[0], 1)[1] == "1.462"
    assert page.titles[0].text() == "petal length"


def test_a_training_setting_keeps_the_page(explore, features):
    tab, document = explore(iris())
    features(tab)
    document.change("", document.experiment.with_training(max_passes=5))
    assert tab.features.ready


def test_the_scaled_switch_follows_the_scaling(explore, features):
    tab, document = explore(iris())
    raw, scaled = tab.value_switch.group.buttons()
    assert not scaled.isEnabled()
    document.change("", document.experiment.with_preparation(scaling=Scaling.MIN_MAX))
    assert features(tab).titles[0].text() == "sepal length"
    scaled.click()
    assert features(tab).titles[0].text() == "sepal length (min-max)"
    assert cells(tab.features.tables[0], 3)[3:8:4] == ["0", "1"]
    document.undo()
    assert raw.isChecked()
    assert features(tab).titles[0].text() == "sepal length"


def test_the_arrow_keys_turn_the_page(qtbot, explore):
    tab, _document = explore(iris())
    first = tab.page_switch.group.button(0)
    tab.activateWindow()
    first.setFocus()
    qtbot.waitUntil(first.hasFocus)
    qtbot.keyClick(first, Qt.Key.Key_Right)
    assert tab.columns.isVisible()
    assert not tab.value_switch.isVisible()


def test_a_problem_with_the_data_is_said_in_place(explore):
    tab, _document = explore(iris().with_selection(features=(1, 1)))
    assert tab.features.message.isVisible()
    assert "is chosen twice" in tab.features.message.text()


def test_cancel_and_start_again(qtbot, explore, features, hold):
    gate = hold(features_page, "describe_features")
    page = explore(iris())[0].features
    qtbot.waitUntil(page.work_bar.isVisible)
    page.work_bar.cancel_button.click()
    assert (page.worker.busy, page.message.text()) == (False, "Cancelled.")
    gate.set()
    assert page.retry.isVisible()
    page.retry.click()
    assert cells(features(page.window()).tables[0], 3)[0] == "100"


def test_a_click_chooses_the_column_as_x_and_the_row_as_y(qtbot, explore, columns):
    tab, _document = explore(iris())
    view, chosen = columns(tab).matrix, []
    tab.pair_chosen.connect(lambda *pair: chosen.append(pair))
    for cell in ((3, 1), (2, 2)):
        qtbot.mouseClick(
            view, Qt.MouseButton.LeftButton, pos=view.cell_area(cell).center().toPoint()
        )
    assert chosen == [(3, 1)]


def test_the_keyboard_steps_over_the_diagonal_despite_shortcuts(qtbot, explore, columns):
    tab, _document = explore(iris())
    page = columns(tab)
    QShortcut(QKeySequence(Qt.Key.Key_Right), tab)
    tab.activateWindow()
    page.matrix.setFocus()
    qtbot.waitUntil(page.matrix.hasFocus)
    for key in (Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Up):
        qtbot.keyClick(page.matrix, key)
    assert page.pointed.text() == "x: petal length, y: sepal length. A line separates the classes."
    with qtbot.waitSignal(tab.pair_chosen) as signal:
        qtbot.keyClick(page.matrix, Qt.Key.Key_Return)
    assert signal.args == [2, 0]


def test_separable_pairs_are_marked_and_the_chosen_one_outlined(explore, columns):
    x = [[0, 0, 0], [1, 1, 0], [0, 1, 1], [1, 0, 1]]
    view = columns(explore(numeric(x, [0, 0, 1, 1]))[0]).matrix
    assert color_at(view, (0, 2), 0.015, 0.98) == QColor(colors().converged)
    assert color_at(view, (1, 0), 0.015, 0.98) == QColor(colors().surface)
    assert color_at(view, (0, 1), 0, 0.5) == QColor(colors().ink)
    assert color_at(view, (1, 0), 0, 0.5) == QColor(colors().border)


def test_proofs_that_were_interrupted_are_finished_on_return(qtbot, explore, columns, hold):
    gate = hold(columns_page, "separability")
    tab, _document = explore(iris())
    tab.page_switch.group.button(1).click()
    qtbot.waitUntil(lambda: tab.columns.ready)
    assert tab.columns.note.text().startswith("Checking")
    tab.page_switch.group.button(0).click()
    assert not tab.columns.prover.busy
    gate.set()
    assert len(columns(tab).matrix.verdicts) == 12


def test_many_rows_show_where_each_class_is_dense(explore, columns):
    random = np.random.default_rng(0)
    y = np.arange(200_000) % 2
    x = random.uniform(size=(len(y), 2))
    x[:40_000] = random.normal(np.where(y[:40_000, None], (0.8, 0.5), (0.3, 0.8)), 0.04)
    view = columns(explore(numeric(x.clip(0, 1), y))[0]).matrix
    for cell, blue, orange in (((0, 1), (0.3, 0.8), (0.8, 0.5)), ((1, 0), (0.8, 0.3), (0.5, 0.8))):
        blue, orange, thin = (color_at(view, cell, *at) for at in (blue, orange, (0.2, 0.2)))
        assert blue.blue() - blue.red() > 60
        assert orange.red() - orange.blue() > 60
        assert abs(thin.red() - thin.blue()) < 20


def test_a_wide_table_says_what_is_shown_and_chooses_table_columns(qtbot, explore, columns):
    x = np.random.default_rng(0).normal(size=(20, 2000))
    tab, _document = explore(numeric(x, np.arange(20) % 2).with_selection(features=(1500, 40)))
    page = columns(tab)
    assert "6 of 2,000 columns" in page.note.text()
    with qtbot.waitSignal(tab.pair_chosen) as signal:
        qtbot.keyClick(page.matrix, Qt.Key.Key_Space)
    assert signal.args == [1500, 40]


@pytest.mark.parametrize(
    ("gain", "offset", "tick", "title"),
    [(1, 0, "2", None), (1e-9, 0, "2e−9", None), (1, 1e12, "2", "value − 1000000000000")],
)
def test_the_axis_shows_short_round_values(explore, features, gain, offset, tick, title):
    x = np.linspace([0, 0], [4, 4], 100) * gain + offset
    axis = features(explore(numeric(x, np.arange(100) % 2))[0]).plots[0].page.axis
    ((stride, ticks),) = axis.tickValues(0, 0, 500)
    assert tick in axis.tickStrings(ticks, 1, stride)
    assert (axis.labelText if axis.label.isVisible() else None) == title


@pytest.mark.parametrize("rows", range(4))
def test_few_rows_a_constant_column_and_an_empty_class(explore, features, columns, rows):
    tab, _document = explore(numeric(np.column_stack([range(rows), [5] * rows]), [0] * rows))
    page = features(tab)
    tab.grab()
    assert [cells(page.tables[1], column)[0] for column in (1, 2)] == [str(rows), "0"]
    assert [items.bars.isVisible() for items in page.plots[1].page.classes.values()] == [
        rows > 0,
        False,
    ]
    assert columns(tab).note.text().startswith("No pair has usable rows")
    tab.grab()


def test_long_names_and_markup_stay_text_and_fit(explore, features, columns):
    names = ["<b>R&D " * 40, "y", "class"]
    table = Table.from_rows("t", names, [[1, 2, "<=50K"], [3, 4, "long " * 60]])
    tab, _document = explore(Experiment(table, Selection((0, 1), 2, "<=50K", None)))
    assert features(tab).titles[0].text().startswith("<b>R&D")
    assert tab.legend.names[-1].text() == "<=50K (−1)"
    columns(tab)
    assert tab.size().toTuple() == (750, 500)


def test_importing_the_tab_leaves_the_slow_libraries_alone():
    script = (
        "import sys, perceptron_gui.ui.tabs.explore;"
        "print(sorted({'pandas', 'scipy.stats', 'scipy.ndimage', 'sklearn'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
