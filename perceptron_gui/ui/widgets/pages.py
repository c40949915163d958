"""The window's main tabs."""

from collections.abc import Callable, Mapping
from functools import cached_property

from PySide6.QtCore import QSize, QTimer
from PySide6.QtGui import QFontMetrics, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QTabBar, QTabWidget, QWidget

from perceptron_gui.i18n import _
from perceptron_gui.ui.widgets import column, row, scaled_font
from perceptron_gui.ui.widgets.folding_row import FoldingRow
from perceptron_gui.ui.widgets.theme import tab_style

_TAB_SIZES = (1.0, 0.92, 0.84, 0.76, 0.68, 0.6)
_ANY_WIDTH = 10_000


class PanelTabs(QTabBar):
    """They spread over their panel, and in a narrow one take smaller type."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setDrawBase(False)
        self.setUsesScrollButtons(False)
        self.setExpanding(True)
        self._usual, self._share = self.font(), 0.0
        self._fit()

    def minimumSizeHint(self) -> QSize:
        return QSize(1, super().minimumSizeHint().height())

    def tabLayoutChange(self) -> None:
        QTimer.singleShot(0, self, self._fit)

    def _fit(self) -> None:
        titles = [self.tabText(each) for each in range(self.count()) if self.isTabVisible(each)]
        room = (self.width() if self.isVisible() else _ANY_WIDTH) - 8 * len(titles)
        for share in _TAB_SIZES:
            font = scaled_font(self._usual, share)
            if sum(map(QFontMetrics(font).horizontalAdvance, titles)) <= room:
                break
        if share != self._share:
            self._share = share
            size = f"QTabBar {{ font-size: {font.pointSizeF():.1f}pt }}"
            self.setStyleSheet(tab_style() + size + "QTabBar::tab { padding: 5px 3px }")


class PanelPages(QTabWidget):
    """It gives way in height, so that what stands above it is never squeezed."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setTabBar(PanelTabs(name))
        self.setDocumentMode(True)
        self.tabBar().setDrawBase(False)
        self.tabBar().setExpanding(True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def hasHeightForWidth(self) -> bool:
        return False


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
        tabs, beside = row(self.bar), row()
        tabs.addSpacing(self.fontMetrics().height() // 2)
        tabs.addStrut(tools.sizeHint().height())
        beside.addWidget(tools, 1000)
        self.header = FoldingRow(tabs, beside, grows=1)
        self.setLayout(column(self.header, self._stack, spacing=0))

    def show_page(self, page: QWidget) -> None:
        self.bar.setCurrentIndex(self._stack.indexOf(page))

    def _turn_to(self, index: int) -> None:
        self._stack.setCurrentIndex(index)
        self._tools.setVisible(index == 0)


class LazyPage[Widget: QWidget](QWidget):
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
