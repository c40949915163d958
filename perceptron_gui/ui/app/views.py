"""Everything inside the window, built for one language, theme and mode."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QWidget

from perceptron_gui.data.table import Table
from perceptron_gui.files.lesson import View
from perceptron_gui.i18n import _
from perceptron_gui.learning.points import Indices
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.app.arrangement import Arrangement
from perceptron_gui.ui.app.banner import Banner, Corner
from perceptron_gui.ui.app.keys import Keyboard
from perceptron_gui.ui.app.lesson_bar import LessonBar
from perceptron_gui.ui.app.presentation_bar import PresentationBar
from perceptron_gui.ui.app.tour_offer import TourOffer
from perceptron_gui.ui.bindings import watch
from perceptron_gui.ui.commands.exporter import Exporter
from perceptron_gui.ui.commands.opener import Opener
from perceptron_gui.ui.commands.problems import Problems
from perceptron_gui.ui.commands.saver import Saver
from perceptron_gui.ui.settings.column import SettingsColumn
from perceptron_gui.ui.settings.data_panel import DataPanel
from perceptron_gui.ui.settings.note_panel import NotePanel
from perceptron_gui.ui.settings.preparation_panel import PreparationPanel
from perceptron_gui.ui.settings.training_panel import TrainingPanel
from perceptron_gui.ui.tabs.evaluate.tab import EvaluateTab
from perceptron_gui.ui.tabs.explore.tab import ExploreTab
from perceptron_gui.ui.tabs.practice.view import PracticeView
from perceptron_gui.ui.tabs.runs.tab import RunsTab
from perceptron_gui.ui.tabs.table.tab import TableTab
from perceptron_gui.ui.tabs.train.explainer import Explainer
from perceptron_gui.ui.tabs.train.tab import TrainTab
from perceptron_gui.ui.widgets import action, column, holder
from perceptron_gui.ui.widgets.icons import icon
from perceptron_gui.ui.widgets.pages import LazyPage, Pages
from perceptron_gui.ui.widgets.work_bar import WorkBar

_PAGE_NAMES = ("train", "table", "explore", "evaluate", "runs")  # as a saved scene calls them


class Views(QWidget):
    def __init__(
        self, workspace: Workspace, opener: Opener, saver: Saver, exporter: Exporter
    ) -> None:
        super().__init__()
        self.workspace, self.opener, self.saver, self.exporter = workspace, opener, saver, exporter
        tip = _("Open a CSV, text, Excel or experiment file. You can also drop it on the window")
        self.open_file = action(self, _("Open…"), opener.choose_file, "Ctrl+O", tip, icon("open"))
        tip = _(
            "Read the file again with another encoding, separator, header, decimal mark or sheet"
        )
        self.import_options = action(self, _("Import options…"), opener.ask_import_options, tip=tip)

        self.data = DataPanel(workspace, self.open_file)
        self.preparation = PreparationPanel(workspace)
        self.training = TrainingPanel(workspace)
        self.note = NotePanel(workspace)
        self._note_room = holder(column(self.note))
        self.lesson = LessonBar(workspace, opener)
        self.offer = TourOffer(workspace, opener)
        self.train = TrainTab(workspace)
        Explainer(workspace, self.train, self.data, self.training)
        self.table = LazyPage(partial(TableTab, workspace, opener, self.import_options))
        self.explore = LazyPage(self._make_explore_tab)
        self.evaluate = LazyPage(
            partial(EvaluateTab, workspace.document, workspace.evaluator, workspace.sklearn)
        )
        self.runs = LazyPage(partial(RunsTab, workspace.document, workspace.repeater, exporter))
        pages = {
            _("Train"): self.train,
            _("Table"): self.table,
            _("Explore"): self.explore,
            _("Evaluate"): self.evaluate,
            _("Many runs"): self.runs,
        }
        self.tabs = Pages(pages, self.train.toolbar)
        named = dict(zip(_PAGE_NAMES, pages.values(), strict=False))
        self.arrangement = Arrangement(workspace, self.train, self.tabs, named)
        presenting, words = workspace.preferences.presenting, (self.lesson, self._note_room)
        panels = self.panels = SettingsColumn(self.data, self.preparation, self.training)
        if not presenting:
            self.note.give_way_to(panels)
        self.settings = self.arrangement.left_column(panels, *() if presenting else words)
        self.problems = Problems(workspace, opener, self)
        self.practice = LazyPage(self._make_practice_view)
        self.practice.hide()
        self.splitter = QSplitter(Qt.Orientation.Horizontal)
        self.splitter.addWidget(self.settings)
        self.splitter.addWidget(holder(column(self.tabs, self.practice)))
        self.splitter.setChildrenCollapsible(False)
        self.splitter.setStretchFactor(1, 1)
        self.splitter.setSizes([self.settings.minimumWidth(), 1100])
        layout = column(self.splitter, spacing=0)
        layout.setStretchFactor(self.splitter, 1)
        if presenting:
            self.presentation_bar = PresentationBar(
                *words, self.tabs.bar, self.arrangement.switches
            )
            self.presentation_bar.page.chosen.connect(self.turn_to)
            layout.insertWidget(0, self.presentation_bar)
            self.tabs.header.hide()

        self.banner = Banner(workspace)
        work = ((opener, _("Opening…")), (saver, _("Saving…")), (exporter, _("Exporting…")))
        self.work_bars = [WorkBar(owner.worker) for owner, _text in work]
        for bar, (_owner, text) in zip(self.work_bars, work, strict=True):
            bar.caption.setText(text)
        self.setLayout(layout)
        Corner(self, self.banner, self.offer, [*self.work_bars])
        Keyboard(self, (self.train.canvas, self.train.transport.timeline), presenting)

        self.tabs.bar.currentChanged.connect(self._focus_page)
        self.tabs.bar.currentChanged.connect(self.offer.follow_page)
        self.data.skipped_rows_wanted.connect(self._show_skipped)
        self.train.accuracy.rows_wanted.connect(self._show_rows)
        self.preparation.test_file_wanted.connect(opener.choose_test_file)
        opener.changed.connect(self._follow_source)
        watch(self._follow_practice, workspace.practice.changed)
        watch(self._show_new_document, workspace.document.opened)
        watch(self._show_train, workspace.repeater.run_opened)
        self._follow_source()
        self._follow_practice()
        self.arrangement.open_tabs(View())
        self.lesson.refresh()
        self.offer.refresh()

    def take_over(self, old: Views) -> None:
        """Show what the views before these showed."""
        self.arrangement.open_tabs(old.arrangement.view())
        self.train.canvas.copy_view(old.train.canvas)

    def turn_to(self, index: int) -> None:
        self.workspace.practice.stop()
        self.tabs.bar.clearFocus()
        self.tabs.bar.setCurrentIndex(index)
        self._focus_page()

    def _focus_page(self) -> None:
        """The keyboard goes to the canvas or the cells, unless its arrows are turning the pages."""
        if self.tabs.bar.hasFocus():
            return
        if self.table.isVisibleTo(self):
            self.table.page.table.setFocus()
        elif self.train.isVisibleTo(self):
            self.train.canvas.setFocus()

    def _make_practice_view(self) -> PracticeView:
        view = PracticeView(self.workspace, self.problems, self.exporter)
        self.train.toolbar.fit.triggered.connect(lambda: view.board.fit())
        return view

    def _make_explore_tab(self) -> ExploreTab:
        tab = ExploreTab(self.workspace.document, self.workspace.dataset)
        tab.pair_chosen.connect(self._train_on)
        return tab

    def _show_skipped(self) -> None:
        self.workspace.practice.stop()
        self.tabs.show_page(self.table)
        self.table.page.show_skipped()

    def _show_rows(self, table: Table, rows: Indices, caption: str) -> None:
        self.tabs.show_page(self.table)
        self.table.page.show_rows(table, rows, caption)

    def _train_on(self, first: int, second: int) -> None:
        changed = self.workspace.experiment.with_selection(features=(first, second))
        self.workspace.document.change(_("Choose features"), changed)
        self.tabs.show_page(self.train)

    def _follow_practice(self) -> None:
        """The tabs and the note would give the answers away."""
        if (active := self.workspace.practice.active) == self.practice.isHidden():
            self._note_room.setHidden(active)
            self.tabs.setHidden(active)
            self.practice.setVisible(active)
            self._focus_page()

    def _follow_source(self) -> None:
        self.import_options.setEnabled(self.opener.last_import.source is not None)

    def _show_train(self) -> None:
        self.turn_to(0)

    def _show_new_document(self) -> None:
        self.tabs.bar.clearFocus()
        self._focus_page()
