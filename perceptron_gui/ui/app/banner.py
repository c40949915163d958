"""News of files that opened, saved or failed, and work under way. It floats, so nothing moves."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QFrame, QWidget

from perceptron_gui.i18n import _
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.bindings import watch
from perceptron_gui.ui.widgets import STRETCH, action, column, label, row, tool_button
from perceptron_gui.ui.widgets.icons import icon
from perceptron_gui.ui.widgets.theme import colors

_NEWS_MILLISECONDS = 8000
_INSET = 8


def _card_style(name: str, edge: str) -> str:
    border = f"border: 2px solid {edge}; border-radius: 6px"
    return f"#{name} {{ background: {colors().surface}; {border} }}"


class Banner(QFrame):
    """Good news leaves by itself. A problem stays until it is closed or something else opens."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setObjectName("banner")
        self.text = label(wrap=True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.text.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        close = action(self, _("Close this message"), self._dismiss, picture=icon("close"))
        options = action(self, _("Import options…"), lambda: self._ask_options())
        self._remedy = tool_button(options, flat=False)
        words = column(self.text, row(self._remedy, STRETCH))
        layout = row(words, column(tool_button(close, text=False), STRETCH), margin=_INSET)
        layout.setStretchFactor(words, 1)
        self.setLayout(layout)
        self._timer = QTimer(self, singleShot=True, interval=_NEWS_MILLISECONDS)
        self._timer.timeout.connect(self._dismiss)
        watch(self.say, workspace.notice)
        watch(self._offer, workspace.options_offered)
        watch(self._dismiss, workspace.document.opened)
        self.hide()

    def say(self, text: str, error: bool) -> None:
        self.setStyleSheet(_card_style("banner", colors().mistake if error else colors().accent))
        self.text.setText(text)
        self._remedy.hide()
        self.show()
        if error:
            self._timer.stop()
        else:
            self._timer.start()

    def _offer(self, ask_options: Callable[[], None], waits: bool) -> None:
        self._ask_options = ask_options
        self._remedy.show()
        if waits:
            self._timer.stop()

    def _dismiss(self) -> None:
        self.hide()


class Corner(QWidget):
    """Stacks its visible cards in the bottom right corner of `page`."""

    def __init__(self, page: QWidget, banner: Banner, offer: QWidget, bars: list[QWidget]) -> None:
        super().__init__(page)
        self._page, self._cards = page, [banner, offer, *bars]
        for bar in (offer, *bars):
            bar.setObjectName("bar")
            bar.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
            bar.setStyleSheet(_card_style("bar", colors().border))
            bar.setContentsMargins(_INSET, _INSET, _INSET, _INSET)
        self._box = column(*self._cards)
        self._box.setSizeConstraint(self._box.SizeConstraint.SetNoConstraint)
        self._box.setAlignment(offer, Qt.AlignmentFlag.AlignRight)
        self.setLayout(self._box)
        page.installEventFilter(self)
        self.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            page = self._page.rect()
            width = min(page.width() - 2 * _INSET, 22 * self.fontMetrics().height())
            height = max(self._box.heightForWidth(width), self._box.minimumSize().height())
            if all(card.isHidden() for card in self._cards):
                height = 0
            self.setGeometry(
                page.right() - width - _INSET, page.bottom() - height - _INSET, width, height
            )
        return False
