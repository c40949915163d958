"""w, b and the mistake count in large type, with the best line beside them."""

from PySide6.QtWidgets import QWidget

from perceptron_gui.i18n import _
from perceptron_gui.learning.walker import Unit
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.bindings import watch
from perceptron_gui.ui.widgets import button, column, row
from perceptron_gui.ui.widgets.fit_text import FitText
from perceptron_gui.ui.widgets.theme import colors
from perceptron_gui.wording import verdict

_FEW_WEIGHTS = 3  # more would crowd the count of mistakes out of the second line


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
        self.setLayout(column(self.lead, self.original, row(self.aside, self.jump), spacing=0))
        watch(self._refresh, workspace.shown.changed, workspace.document.changed)
        self._refresh()

    def go_to_best(self) -> None:
        if better := self._workspace.shown.better:
            self._workspace.playback.seek(better.update, Unit.UPDATE)

    def _refresh(self) -> None:
        workspace, shown = self._workspace, self._workspace.shown
        leading, now = shown.snapshot, workspace.playback.snapshot
        dataset, survey = workspace.dataset.value, workspace.survey.value
        self.jump.setVisible(shown.better is not None)
        if (
            leading is None
            or now is None
            or dataset is None
            or now.run.problem is not dataset.train
        ):
            for text in (self.lead, self.aside, self.original):
                text.show_lines([])
            return
        points, aside, notation = len(dataset.train), "", workspace.notation
        if survey and (best := shown.better):
            aside = _("Best so far ({found}):  {line}")
            if shown.on_best:
                aside = _("Above: the best line ({found}). Last line:  {line}")
            other = now if shown.on_best else best
            line = verdict.describe_line(other.line, other.mistakes, points, notation)
            if len(other.line.w) > _FEW_WEIGHTS:
                line = verdict.count_mistakes(other.mistakes, points)
            found = verdict.best_found(best, survey.sampled(now.number))
            aside = aside.format(found=found, line=line)
        inks = (colors().best, colors().ink)[:: 1 if shown.on_best else -1]
        self.lead.show_lines(
            [verdict.describe_line(leading.line, leading.mistakes, points, notation)], inks[0]
        )
        self.aside.show_lines([aside], inks[1])
        self.original.setVisible(dataset.train.scale is not None)
        if dataset.train.scale:
            original = notation.equation(leading.line, dataset.train, as_typed=True, fold=True)
            units = _("In original units:  {equation}").format(equation=original)
            self.original.show_lines([units], colors().muted)
