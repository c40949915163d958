"""The chosen features, two at a time, each as a picture beside its statistics."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QGridLayout

from perceptron_gui.analysis.distributions import Distribution, distribution
from perceptron_gui.analysis.summary import ChosenFeatures, describe_features, feature_values
from perceptron_gui.data.preparation import Dataset
from perceptron_gui.errors import Progress, part
from perceptron_gui.i18n import _
from perceptron_gui.state.document import Document
from perceptron_gui.state.points import LiveDataset
from perceptron_gui.ui.bindings import on_gui_thread
from perceptron_gui.ui.tabs.explore.distribution_plot import DistributionPlot
from perceptron_gui.ui.tabs.explore.page import ExplorePage
from perceptron_gui.ui.widgets import SPACING, column, holder, label, row
from perceptron_gui.ui.widgets.choices import Choice
from perceptron_gui.ui.widgets.fit_text import FitText
from perceptron_gui.ui.widgets.fitted_table import FittedTable
from perceptron_gui.ui.widgets.pages import LazyPage
from perceptron_gui.wording.books import Notation
from perceptron_gui.wording.summary import MOST_SIDE_BY_SIDE, feature_grids, features_note

type Result = tuple[ChosenFeatures, list[Distribution]]
_NARROWEST_PLOT = 260


def _compute(dataset: Dataset, scaled: bool, places: Sequence[int], progress: Progress) -> Result:
    chosen = describe_features(dataset, scaled, part(progress, 0, 3), places)
    x, y = feature_values(dataset, scaled), dataset.selected.y
    return chosen, [
        distribution(x[place], y, part(progress, done, 3)) for done, place in enumerate(places, 1)
    ]


class FeaturesPage(ExplorePage):
    def __init__(self, document: Document, prepared: LiveDataset) -> None:
        super().__init__(prepared)
        self._scaled = False
        self._document = document
        self._names: tuple[str, ...] = ()
        tip = _("Over the rows of the chosen classes, training and test alike. Ctrl+C copies.")
        self.titles = [FitText(name, 1.05, bold=True) for name in (_("Feature x"), _("Feature y"))]
        self.plots = [LazyPage(DistributionPlot), LazyPage(DistributionPlot)]
        self.tables = [
            FittedTable(name, tip) for name in (_("Statistics of x"), _("Statistics of y"))
        ]
        self.note = label(muted=True, wrap=True)
        self.choices = [Choice(name) for name in (_("Upper feature"), _("Lower feature"))]
        self._chooser = holder(row(label(_("Show")), *self.choices))
        for choice in self.choices:
            choice.setSizePolicy(self.titles[0].sizePolicy())
            choice.chosen.connect(self.refresh)
        self._grid = grid = QGridLayout()
        grid.setSpacing(SPACING)
        for place, plot in enumerate(self.plots):
            plot.setMinimumWidth(_NARROWEST_PLOT)
            grid.addWidget(self.titles[place], 2 * place, 0)
            grid.addWidget(plot, 2 * place + 1, 0)
            grid.addWidget(self.tables[place], 2 * place, 1, 2, 1)
        # The tables take the width they need, and the plots the rest.
        grid.setColumnStretch(0, 1)
        grid.setColumnStretch(1, 100)
        self.set_content(column(self._chooser, grid, self.note))

    def set_scaled(self, scaled: bool) -> None:
        self._scaled = scaled
        self.refresh()

    def job(self, dataset: Dataset) -> Callable[[Progress], Result]:
        names = dataset.selected.feature_names
        self._chooser.setVisible(len(names) > len(self.choices))
        if names != self._names:
            self._names = names
            for place, choice in enumerate(self.choices):
                choice.set_options((name, index) for index, name in enumerate(names))
                choice.show_value(place)
        places = [choice.value for choice in self.choices[: len(names)]]
        compute = partial(_compute, dataset, self._scaled, places)

        def work(progress: Progress) -> Result:
            for plot in self.plots:  # built with the tab, they would stall the window
                on_gui_thread(partial(getattr, plot, "page"))
            return compute(progress)

        return work

    def show_classes(self) -> None:
        """Another book writes the same classes differently."""
        for plot in self.plots if self.ready else ():
            plot.page.show_classes(Notation.of(self._document.experiment))

    def show_result(self, result: Result) -> None:
        chosen, distributions = result
        notation = Notation.of(self._document.experiment)
        for place, grid in enumerate(grids := feature_grids(chosen, notation)):
            self.titles[place].say(grid.title)
            self.tables[place].show_grid(grid, beside=grids)
            self.plots[place].page.show_classes(notation)
            self.plots[place].page.show_distribution(distributions[place])
        for place, parts in enumerate(zip(self.titles, self.plots, self.tables, strict=True)):
            self._grid.setRowStretch(2 * place + 1, place < len(distributions))
            for each in parts:
                each.setVisible(place < len(distributions))
        width = max(table.full_width for table in self.tables[: len(distributions)])
        # A table too wide to be whole shares the room, and wraps.
        self._grid.setColumnStretch(0, 60 if len(chosen.class_names) > MOST_SIDE_BY_SIDE else 1)
        for table in self.tables:
            table.setMaximumWidth(width)
        self.note.setText(features_note(chosen))
