"""A page that computes while it is visible, and shows nothing that is out of date."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QLayout, QStackedWidget

from perceptron_gui.data.preparation import Dataset
from perceptron_gui.errors import InputError, Progress
from perceptron_gui.i18n import _
from perceptron_gui.state.points import LiveDataset
from perceptron_gui.ui.bindings import QtWorker, watch
from perceptron_gui.ui.widgets import STRETCH, Message, button, column, holder, row
from perceptron_gui.ui.widgets.work_bar import WorkBar

# Quick work is over before its progress bar would flash up.
_PATIENCE_MILLISECONDS = 250


class ExplorePage(QStackedWidget):
    """Subclasses call `set_content`, and give `job` and `show_result`."""

    def __init__(self, prepared: LiveDataset) -> None:
        super().__init__()
        self._prepared = prepared
        self.worker = QtWorker(self)
        self.message = Message()
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.work_bar = WorkBar(self.worker)
        self.work_bar.caption.setText(_("Exploring the data…"))
        self.work_bar.cancel_button.clicked.connect(self._offer_retry)
        self.retry = button(_("Start again"), _("Compute this page"), self.refresh)
        self._waiting = holder(row(STRETCH, self.work_bar, self.retry, STRETCH))
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MILLISECONDS)
        self._patience.timeout.connect(self._waiting.show)
        self.addWidget(holder(column(STRETCH, self.message, self._waiting, STRETCH, margin=24)))
        watch(self.refresh, prepared.changed)

    def job(self, dataset: Dataset) -> Callable[[Progress], Any]:
        """The work for the current settings. It runs on another thread."""
        raise NotImplementedError

    def show_result(self, result: Any) -> None:
        raise NotImplementedError

    def reveal(self) -> None:
        self.setCurrentIndex(1)

    def set_content(self, layout: QLayout) -> None:
        self.addWidget(holder(layout))

    @property
    def ready(self) -> bool:
        return self.currentIndex() == 1

    def refresh(self) -> None:
        self.worker.cancel()
        self.setCurrentIndex(0)
        self._waiting.hide()
        self.retry.hide()
        self.message.say(self._prepared.error, error=True)
        if self.isVisible() and self._prepared.value:
            self.worker.submit(self.job(self._prepared.value), self._finish, self._fail)
            self._patience.start()

    def showEvent(self, event: QShowEvent) -> None:
        if not self.ready:
            self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self.worker.cancel()

    def _finish(self, result: Any) -> None:
        self.show_result(result)
        self.reveal()

    def _fail(self, error: InputError) -> None:
        self.message.say(str(error), error=True)

    def _offer_retry(self) -> None:
        self.message.say(_("Cancelled."))
        self.retry.show()
        self.retry.setFocus()
