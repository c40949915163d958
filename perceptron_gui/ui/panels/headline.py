"""w, b and the mistake count in large type, with the best line beside them."""

from PySide6.QtWidgets import QWidget

from perceptron_gui.analysis import verdict
from perceptron_gui.analysis.working import equation
from perceptron_gui.i18n import _
from perceptron_gui.learning.walker import Status
from perceptron_gui.ui.fit_text import FitText
from perceptron_gui.ui.theme import colors
from perceptron_gui.ui.widgets import button, column, row
from perceptron_gui.ui.workspace import Workspace


class Headline(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.lead = FitText(_("The line and its mistakes"), size=1.8, bold=True)
        self.aside = FitText(_("Best line"))
        self.original = FitText(_("In original units"))
        tip = _("Move to the update that gave the fewest mistakes so far")
        self.jump = button(_("Go to best"), tip, self.go_to_best)
        self.jump.setFixedHeight(self.aside.height() + 2)
        policy = self.jump.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.jump.setSizePolicy(policy)
        layout = column(self.lead, self.original, row(self.aside, self.jump))
        layout.setSpacing(0)
        self.setLayout(layout)
        workspace.playback.moved.connect(self._refresh)
        workspace.scout.changed.connect(self._refresh)
        self._refresh()

    def go_to_best(self) -> None:
        snapshot, survey = self._workspace.playback.snapshot, self._workspace.scout.survey
        if snapshot and survey:
            self._workspace.playback.seek(survey.best_at(snapshot).update)

    def _refresh(self) -> None:
        snapshot, survey = self._workspace.playback.snapshot, self._workspace.scout.survey
        dataset = self._workspace.preparer.dataset
        if snapshot is None or dataset is None:
            for text in (self.lead, self.aside, self.original):
                text.show_lines([])
            self.jump.hide()
            return
        points, leading = len(dataset.train), snapshot.line
        lead, aside, lead_color = verdict.describe_line(leading, snapshot.mistakes, points), "", ""
        best = survey.best_at(snapshot) if survey else None
        if survey and best and best.mistakes < snapshot.mistakes:
            found = verdict.best_found(best, survey, snapshot.number)
            best_text = verdict.describe_line(best.line, best.mistakes, points)
            aside = _("Best so far ({found}):  {line}").format(found=found, line=best_text)
            if snapshot.status == Status.PASS_LIMIT:
                aside = _("Above: the best line ({found}). Last line:  {line}").format(
                    found=found, line=lead
                )
                lead, lead_color, leading = best_text, colors().best, best.line
        self.lead.show_lines([lead], lead_color)
        self.aside.show_lines([aside], colors().ink if lead_color else colors().best)
        self.jump.setVisible(bool(aside))
        original = dataset.scaler.original_line(leading)
        self.original.setVisible(original is not None)
        if original:
            units = _("In original units:  {equation}").format(equation=equation(original))
            self.original.show_lines([units], colors().muted)
