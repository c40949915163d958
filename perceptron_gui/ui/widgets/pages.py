"""The window's main tabs."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Generic, TypeVar

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from perceptron_gui.i18n import _
from perceptron_gui.ui.widgets import STRETCH, column, holder, row
from perceptron_gui.ui.widgets.theme import tab_style

Widget = TypeVar("Widget", bound=QWidget)


class Pages(QWidget):
    """The first page's tools stand beside the tabs, which leaves the canvas more height."""

    def __init__(self, pages: Mapping[str, QWidget], tools: QWidget) -> None:
        super().__init__()
        self._tools, self._stack = tools, QStackedWidget()
        self.bar = QTabBar()
        self.bar.setAccessibleName(_("Pages"))
        self.bar.setDrawBase(False)
        self.bar.setStyleSheet(tab_style())
        self.bar.setUsesScrollButtons(False)
        for title, page in pages.items():
            self.bar.addTab(title)
            self._stack.addWidget(page)
        self.bar.currentChanged.connect(self._turn_to)
        top = row(self.bar, tools, STRETCH)
        top.insertSpacing(1, self.fontMetrics().height())
        self.header = holder(top)
        self.header.setFixedHeight(self.header.sizeHint().height())
        # A narrow window shortens the buttons' text; they never widen the window.
        self.header.setMinimumWidth(1)
        self.setLayout(column(self.header, self._stack, spacing=0))

    def show_page(self, page: QWidget) -> None:
        self.bar.setCurrentIndex(self._stack.indexOf(page))

    def _turn_to(self, index: int) -> None:
        self._stack.setCurrentIndex(index)
        self._tools.setVisible(index == 0)


class LazyPage(QWidget, Generic[Widget]):
    """A page that is built when it is first needed, to keep the launch quick."""

    def __init__(self, build: Callable[[], Widget]) -> None:
        super().__init__()
        self._build = build
        self._box = column()
        self.setLayout(self._box)

    @cached_property
    def page(self) -> Widget:
        page = self._build()
        self._box.addWidget(page)
        return page

    def showEvent(self, event: QShowEvent) -> None:
        self.page.show()
