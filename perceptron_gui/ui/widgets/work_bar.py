"""The progress of background work."""

from PySide6.QtWidgets import QProgressBar, QWidget

from perceptron_gui.i18n import _
from perceptron_gui.state.worker import Worker
from perceptron_gui.ui.bindings import watch
from perceptron_gui.ui.widgets import button, described, label, row


class WorkBar(QWidget):
    """Progress and Cancel for a Worker, visible while it is busy."""

    def __init__(self, worker: Worker) -> None:
        super().__init__()
        self.caption = label()
        self._bar = described(QProgressBar(), _("Progress"))
        self._bar.setRange(0, 1000)
        self._bar.setTextVisible(False)
        self.cancel_button = button(_("Cancel"), _("Stop this work"), worker.cancel)
        self.setLayout(row(self.caption, self._bar, self.cancel_button))
        watch(self._show_share, worker.progressed)
        watch(self._show_busy, worker.busy_changed)
        if not worker.busy:
            self.hide()

    def _show_share(self, share: float) -> None:
        self._bar.setValue(round(1000 * share))

    def _show_busy(self, busy: bool) -> None:
        self._bar.setValue(0)
        self.setVisible(busy)
