"""The tab's two pages, under their switches and the legend."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from perceptron_gui.data.scaling import Scaling
from perceptron_gui.i18n import _
from perceptron_gui.state.document import Document
from perceptron_gui.state.points import LiveDataset
from perceptron_gui.ui.bindings import watch
from perceptron_gui.ui.tabs.explore.columns_page import ColumnsPage
from perceptron_gui.ui.tabs.explore.features_page import FeaturesPage
from perceptron_gui.ui.tabs.explore.legend import Legend
from perceptron_gui.ui.widgets import SPACING, STRETCH, column, row
from perceptron_gui.ui.widgets.figure import Illustrated
from perceptron_gui.ui.widgets.folding_row import FoldingRow
from perceptron_gui.ui.widgets.switch import Switch
from perceptron_gui.wording.books import Notation


class ExploreTab(Illustrated):
    pair_chosen = Signal(int, int)  # the table columns for x and y

    def __init__(self, document: Document, prepared: LiveDataset) -> None:
        super().__init__()
        self._document, self._prepared = document, prepared
        self.page_switch = Switch(
            [
                (_("Chosen features"), _("Statistics, box plots and histograms of the features")),
                (_("All columns"), _("The scatter matrix, column types and class counts")),
            ]
        )
        self.value_switch = Switch(
            [
                (_("Raw"), _("The values as they are in the table")),
                (_("Scaled"), _("The values after scaling. Choose a scaling beside the data.")),
            ]
        )
        self.legend = Legend()
        self.features = FeaturesPage(document, prepared)
        self.columns = ColumnsPage(document, prepared)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.features)
        self._pages.addWidget(self.columns)
        self._beside, self._below = row(self.legend), row()
        top = FoldingRow(
            row(self.page_switch, self.value_switch, spacing=4 * SPACING), self._beside
        )
        self.setLayout(column(top, row(STRETCH, self._below, STRETCH), self._pages, margin=8))
        # Hiding the switch or the legend moves nothing else.
        for part in (self.value_switch, self.legend):
            policy = part.sizePolicy()
            policy.setRetainSizeWhenHidden(True)
            part.setSizePolicy(policy)

        self.page_switch.group.idToggled.connect(self._turn_page)
        self.value_switch.group.button(1).toggled.connect(self.features.set_scaled)
        self.columns.matrix.pair_chosen.connect(self.pair_chosen)
        watch(self._follow, prepared.changed, document.changed)
        self._follow()

    def picture_parts(self) -> list[QWidget]:
        if self._pages.currentWidget() is self.columns:
            return [self.legend, self.columns.matrix] if self.columns.ready else []
        titled = zip(self.features.titles, self.features.plots, strict=True)
        parts = [part for title, plot in titled for part in (title, plot) if not part.isHidden()]
        return [self.legend, *parts] if self.features.ready else []

    def _turn_page(self) -> None:
        self._pages.setCurrentIndex(self.page_switch.group.checkedId())
        self.value_switch.setVisible(self._pages.currentWidget() is self.features)

    def _follow(self) -> None:
        dataset, notation = self._prepared.value, Notation.of(self._document.experiment)
        self.legend.setVisible(dataset is not None)
        if dataset and dataset.selected.selection == self._document.experiment.selection:
            self.legend.show_names(dataset.selected.class_names, notation)
            (self._below if notation.several else self._beside).addWidget(self.legend)
            self.features.show_classes()
            self.columns.show_tables()
        can_scale = self._document.experiment.preparation.scaling != Scaling.NONE
        self.value_switch.group.button(1).setEnabled(can_scale)
        if not can_scale:
            self.value_switch.group.button(0).setChecked(True)
