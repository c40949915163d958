"""A sentence across the top of the window, about a file that opened, saved or failed."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame

from perceptron_gui.i18n import _
from perceptron_gui.ui.icons import icon
from perceptron_gui.ui.theme import colors, faded
from perceptron_gui.ui.widgets import action, label, row, tool_button
from perceptron_gui.ui.workspace import Workspace

_NEWS_MILLISECONDS = 8000


class Banner(QFrame):
    """Good news leaves by itself. A problem stays until it is closed or something else opens."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setObjectName("banner")
        self.text = label(wrap=True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.text.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        close = action(self, _("Close this message"), self._dismiss, picture=icon("close"))
        self._remedy = tool_button(QAction(self), flat=False)
        layout = row(self.text, self._remedy, tool_button(close, text=False))
        layout.setContentsMargins(10, 3, 6, 3)
        layout.setStretchFactor(self.text, 1)
        self.setLayout(layout)
        self._timer = QTimer(self, singleShot=True, interval=_NEWS_MILLISECONDS)
        self._timer.timeout.connect(self._dismiss)
        workspace.notice.connect(self.say)
        workspace.document.opened.connect(self._dismiss)
        self.hide()

    def say(self, text: str, problem: bool) -> None:
        tint = faded(colors().mistake if problem else colors().accent, 0.16)
        self.setStyleSheet(f"#banner {{ background: {tint.name(tint.NameFormat.HexArgb)} }}")
        self.text.setText(text)
        self._remedy.hide()
        self.show()
        if problem:
            self._timer.stop()
        else:
            self._timer.start()

    def offer(self, remedy: QAction) -> None:
        self._remedy.removeAction(self._remedy.defaultAction())
        self._remedy.setDefaultAction(remedy)
        self._remedy.setAccessibleName(remedy.iconText())
        self._remedy.show()

    def _dismiss(self) -> None:
        self.hide()
