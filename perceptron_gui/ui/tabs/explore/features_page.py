"""The two chosen features, each as a picture beside its statistics."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QGridLayout

from perceptron_gui.analysis.distributions import Distribution, distribution
from perceptron_gui.analysis.summary import ChosenFeatures, describe_features, feature_values
from perceptron_gui.data.preparation import Dataset
from perceptron_gui.errors import Progress
from perceptron_gui.i18n import _
from perceptron_gui.state.points import LiveDataset
from perceptron_gui.ui.tabs.explore.distribution_plot import DistributionPlot
from perceptron_gui.ui.tabs.explore.page import Page
from perceptron_gui.ui.tabs.explore.parts import CompactTable
from perceptron_gui.ui.widgets import SPACING, column, label
from perceptron_gui.ui.widgets.fit_text import FitText
from perceptron_gui.wording.summary import feature_grids, features_note

Result = tuple[ChosenFeatures, list[Distribution]]
_NARROWEST_PLOT = 260


def _compute(dataset: Dataset, scaled: bool, progress: Progress) -> Result:
    chosen = describe_features(dataset, scaled, lambda share: progress(0.6 * share))
    x, y = feature_values(dataset, scaled), dataset.selected.y
    return chosen, [
        distribution(x[0], y, lambda share: progress(0.6 + 0.2 * share)),
        distribution(x[1], y, lambda share: progress(0.8 + 0.2 * share)),
    ]


class FeaturesPage(Page):
    def __init__(self, prepared: LiveDataset) -> None:
        super().__init__(prepared)
        self._scaled = False
        tip = _("Over the rows of the two classes, training and test alike. Ctrl+C copies.")
        self.titles = [FitText(name, 1.05, bold=True) for name in (_("Feature x"), _("Feature y"))]
        self.plots = [DistributionPlot(), DistributionPlot()]
        self.tables = [
            CompactTable(name, tip) for name in (_("Statistics of x"), _("Statistics of y"))
        ]
        self.note = label(muted=True, wrap=True)
        grid = QGridLayout()
        grid.setSpacing(SPACING)
        for place, plot in enumerate(self.plots):
            plot.setMinimumWidth(_NARROWEST_PLOT)
            grid.addWidget(self.titles[place], 2 * place, 0)
            grid.addWidget(plot, 2 * place + 1, 0)
            grid.addWidget(self.tables[place], 2 * place, 1, 2, 1)
            grid.setRowStretch(2 * place + 1, 1)
        # The tables take the width they need, and the plots the rest.
        grid.setColumnStretch(0, 1)
        grid.setColumnStretch(1, 100)
        self.set_content(column(grid, self.note))

    def set_scaled(self, scaled: bool) -> None:
        self._scaled = scaled
        self.refresh()

    def job(self, dataset: Dataset) -> Callable[[Progress], Result]:
        return partial(_compute, dataset, self._scaled)

    def show_result(self, result: Result) -> None:
        chosen, distributions = result
        for place, grid in enumerate(feature_grids(chosen)):
            self.titles[place].show_lines([grid.title])
            self.tables[place].show_grid(grid)
            self.plots[place].show_distribution(distributions[place])
        width = max(table.full_width for table in self.tables)
        for table in self.tables:
            table.setMaximumWidth(width)
        self.note.setText(features_note(chosen))
