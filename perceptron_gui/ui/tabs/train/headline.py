"""The chosen classifier and its mistakes in large type, and below it which one that is."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from perceptron_gui.files.lesson import Idea
from perceptron_gui.i18n import _
from perceptron_gui.learning.combinations import conflict
from perceptron_gui.learning.results.outcome import Outcome
from perceptron_gui.learning.runs.snapshot import Snapshot
from perceptron_gui.learning.runs.state import Status
from perceptron_gui.learning.runs.walker import Unit
from perceptron_gui.learning.settings import Kept
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.bindings import watch
from perceptron_gui.ui.widgets import button, column, row
from perceptron_gui.ui.widgets.choices import Choice
from perceptron_gui.ui.widgets.fit_text import FitText, Prose
from perceptron_gui.ui.widgets.theme import colors
from perceptron_gui.wording import verdict
from perceptron_gui.wording.equations import equation, has_equation
from perceptron_gui.wording.weights import weights_text


class Headline(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.lead = FitText(_("The line and its mistakes"), size=1.8, bold=True, rounds=True)
        self.aside = Prose(_("Which line this is"))
        self.original = FitText(_("In original units"))
        tip = _(
            "The result that the canvas, accuracy, predictions and exports mean.\n"
            "Last: the weights after the latest update.\n"
            "Best: those with the fewest mistakes, once the run has ended.\n"
            "Averaged: the mean of the weights after each visit.\n"
            "Voted: each set of weights votes once for every visit that it lasted."
        )
        names = (_("Last"), _("Best"), _("Averaged"), _("Voted"))
        self.line = Choice(_("Result"), tip, zip(names, Kept, strict=True))
        self.line.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self.line.chosen.connect(self._choose_line)
        tip = _("Move to the update that gave the fewest mistakes so far")
        self.jump = button(_("Go to best"), tip, self.go_to_best)
        for each in (self.line, self.jump):
            each.setFixedHeight(self.original.height() + 2)
        below = row(self.line, self.aside, self.jump)
        self.setLayout(column(self.lead, self.original, below, spacing=0))
        watch(self._refresh, workspace.shown.changed, workspace.document.changed)
        watch(self._show_choice, workspace.document.changed)
        self._show_choice()
        self._refresh()

    def go_to_best(self) -> None:
        if better := self._workspace.shown.better:
            self._workspace.playback.seek(better.update, Unit.UPDATE)

    def _choose_line(self, kept: Kept) -> None:
        if kept != self._workspace.experiment.kept:
            self._workspace.document.edit(_("Result"), replace, line=kept)

    def _show_choice(self) -> None:
        now = self._workspace.experiment
        self.line.show_value(now.kept)
        self.line.grey_out(lambda kept: conflict(now.training, now.classes, kept))

    def _refresh(self) -> None:
        workspace, shown = self._workspace, self._workspace.shown
        outcome, now = shown.outcome, workspace.playback.snapshot
        dataset, notation = workspace.dataset.value, workspace.notation
        shows = workspace.document.scene.shows
        in_full = shows(Idea.REST)
        self.jump.setVisible(in_full and shown.better is not None)
        # Before the first step there is only one line to choose from.
        has_choice = bool(workspace.experiment.line) or not workspace.playback.at_start
        self.line.setVisible(in_full and has_choice)
        if not (outcome and now and dataset) or outcome.at.run.problem is not dataset.train:
            for text in (self.lead, self.aside, self.original):
                text.say("")
            return
        points, classifier = dataset.train, outcome.classifier
        lead = verdict.describe_line(classifier, outcome.mistakes, len(points), notation)
        if verdict.nothing_learned(outcome):
            lead = _("No boundary") + "    " + verdict.count_mistakes(outcome.mistakes, len(points))
        converged = now.status == Status.CONVERGED and not outcome.mistakes
        if not shows(Idea.MISTAKE):
            lead, converged = weights_text(classifier, notation) if shows(Idea.SCORE) else "", False
        self.lead.say(lead, colors().converged if converged else colors().ink)
        which = self._which(outcome, now) if in_full and now.position else ""
        self.aside.say(which, colors().muted)
        written = points.scale is not None and has_equation(classifier, fold=True)
        self.original.setVisible(written)
        if written:
            original = equation(classifier, notation, points, as_typed=True, fold=True)
            units = _("In original units:  {equation}").format(equation=original)
            self.original.say(units, colors().muted)

    def _which(self, outcome: Outcome, now: Snapshot) -> str:
        best, survey = self._workspace.shown.better, self._workspace.survey.value
        count = verdict.count_mistakes(now.mistakes, len(now.run.problem))
        if reason := verdict.nothing_learned(outcome):
            return reason
        if outcome.is_combined:
            message = _("over {updates}. The last has {count}.")
            return message.format(updates=verdict.count_updates(outcome.at.number), count=count)
        if not (best and survey):
            midway = now.number and now.status == Status.RUNNING
            if survey and midway and self._workspace.experiment.kept == Kept.BEST:
                return _("so far: this one")
            return _("update {update:,}").format(update=now.number)
        found = verdict.best_found(best, survey.sampled(now.number))
        if outcome.kept == Kept.BEST and survey.covers < now.number:
            return _("update {update:,} so far. Checking the rest…").format(update=best.update)
        if outcome.kept == Kept.BEST:
            return _("{found}. The last has {count}.").format(found=found, count=count)
        message = _("so far: {count} ({found})")
        count = verdict.count_mistakes(best.mistakes, len(now.run.problem))
        return message.format(found=found, count=count)
