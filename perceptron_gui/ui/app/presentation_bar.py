"""The strip above the canvas in presentation mode, which stands in for the menus and the tabs."""

from collections.abc import Iterable

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QTabBar, QWidget

from perceptron_gui.i18n import _
from perceptron_gui.ui.widgets import STRETCH, column, row, tool_button
from perceptron_gui.ui.widgets.choices import Choice


class PresentationBar(QWidget):
    def __init__(
        self, scenes: QWidget, note: QWidget, tabs: QTabBar, switches: Iterable[QAction]
    ) -> None:
        super().__init__()
        names = [(tabs.tabText(index), index) for index in range(tabs.count())]
        self.page = Choice(_("Pages"), options=names)
        self.page.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        tabs.currentChanged.connect(self.page.setCurrentIndex)
        controls = row(
            scenes, STRETCH, *(tool_button(each, flat=False) for each in switches), self.page
        )
        self.setLayout(column(controls, note, margin=6, spacing=4))
