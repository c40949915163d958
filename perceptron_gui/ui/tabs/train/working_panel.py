"""This step's arithmetic."""

from functools import partial

from perceptron_gui.i18n import _
from perceptron_gui.learning.runs.walker import Unit
from perceptron_gui.learning.settings import Order
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.bindings import QtWorker
from perceptron_gui.ui.tabs.train.playhead_panel import PlayheadPanel
from perceptron_gui.ui.widgets import Message, column, holder, tooltip
from perceptron_gui.ui.widgets.fit_text import FitText
from perceptron_gui.wording.books import Notation
from perceptron_gui.wording.rounding import rounding
from perceptron_gui.wording.working import step_title, working


class WorkingPanel(PlayheadPanel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.dataset.changed, workspace.document.changed)
        self.title = FitText(_("This update"), size=1.15, bold=True)
        self.lines = FitText(_("The arithmetic of this update"), size=1.2, lines=7, rounds=True)
        self.message = Message()
        self._worker = QtWorker(self)
        self.rounding = Message()
        self.remark = holder(column(self.rounding))
        self.setLayout(column(self.title, self.message, self.lines, self.remark, spacing=2))

    def refresh(self) -> None:
        snapshot, dataset = self.workspace.playback.snapshot, self.workspace.dataset.value
        error = self.workspace.error
        # A canvas that is still being drawn on is no fault.
        drawing = dataset is not None and not dataset.selected.trainable
        drawing = drawing and not self.workspace.experiment.table.lines.any()
        if drawing:
            error = _("Add a point of each class, and the run can start.")
        if error != self.message.text():
            self.message.say(error, error=not drawing)
            self.lines.setVisible(not error)
        title = _("Cannot train yet.") if error and not drawing else _("Before the first update")
        self.title.say(step_title(snapshot) if snapshot else title)
        self.rounding.say(rounding(snapshot.run, snapshot.state) if snapshot else "")
        self.title.setToolTip(tooltip(self.rounding.text()))  # a low window hides the remark
        if not (snapshot and dataset):
            self._worker.cancel()
            self.lines.say("")
            return
        notation = Notation.of_run(self.workspace.experiment.book, snapshot.run, dataset)
        write = partial(working, snapshot, dataset, notation, fold=True)
        sums_all_points = snapshot.unit == Unit.PASS or notation.training.order == Order.BATCH
        if sums_all_points and snapshot.run.is_heavy:
            self.lines.say("")
            self._worker.submit(
                lambda progress: write(), self.lines.show_lines, self.workspace.report
            )
        else:
            self._worker.cancel()
            self.lines.show_lines(write())
