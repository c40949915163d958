"""The question, the fields for its answer, and what the answer is told."""

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QVBoxLayout, QWidget

from perceptron_gui.i18n import _
from perceptron_gui.learning.settings import MAX_SEED
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.bindings import watch
from perceptron_gui.ui.commands.exporter import Exporter
from perceptron_gui.ui.commands.problems import Problems
from perceptron_gui.ui.tabs.practice.board import Board
from perceptron_gui.ui.widgets import (
    STRETCH,
    button,
    column,
    described,
    em,
    heading,
    label,
    row,
    set_text_color,
)
from perceptron_gui.ui.widgets.choices import WholeNumber
from perceptron_gui.ui.widgets.figure import Illustrated
from perceptron_gui.ui.widgets.fit_text import FitText
from perceptron_gui.ui.widgets.fitted_table import HuggingTable
from perceptron_gui.ui.widgets.folding_row import FoldingRow
from perceptron_gui.ui.widgets.theme import colors
from perceptron_gui.wording.rule import rate_text, rule_line


class PracticeView(Illustrated):
    def __init__(self, workspace: Workspace, problems: Problems, exporter: Exporter) -> None:
        super().__init__()
        self._workspace, self._practice = workspace, workspace.practice
        self._asked: object = None
        self.weights = FitText(_("The weights now"), size=1.6, bold=True)
        self.board = Board(self._practice, self.font())
        self.working = FitText(_("The arithmetic of this update"), size=1.05, lines=7)
        stage = column(self.weights, self.board)
        stage.setStretchFactor(self.board, 1)
        body = row(spacing=round(em(self)))
        body.addLayout(stage, 6)
        body.addLayout(self._questions(), 5)

        self.title = heading("")
        self.title.setMinimumWidth(round(13 * em(self)))
        tip = _("The same number gives the same problem to everyone with this textbook and form")
        self.seed = WholeNumber(_("Problem"), tip, -1, MAX_SEED)
        self.seed.setSpecialValueText(" ")  # for the student's own points
        self.seed.chosen.connect(lambda seed: problems.open(max(seed, 0)))
        self.seed.setFixedWidth(round(6.5 * em(self)))
        self.new = button(_("New problem"), _("A few points to work by hand"), problems.open_next)
        self.new.setAutoDefault(True)  # it has the focus at the end, and Enter goes on
        tip = _("Export problems to hand out, and their keys")
        self.sheets = button(_("Sheets…"), tip, exporter.ask_sheets)
        self.leave = button(_("Leave"), _("Back to the run, at this update"), self._practice.stop)
        top = FoldingRow(
            row(self.title), row(label(_("Problem")), self.seed, self.new, self.sheets, self.leave)
        )
        self.setLayout(column(top, body, margin=8))
        watch(self._refresh, self._practice.changed)

    def _questions(self) -> QVBoxLayout:
        practice = self._practice
        self.rule = label(wrap=True)
        self.points = HuggingTable(_("The points"), wraps=False)
        self.points.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.points.setSelectionMode(HuggingTable.SelectionMode.NoSelection)
        self.points.clicked.connect(self._choose_row)
        self.prompt, self.remark = heading(""), label(wrap=True)
        self.prompt.setWordWrap(True)
        # Room for a second line keeps the buttons steady.
        self.prompt.setMinimumHeight(2 * self.prompt.fontMetrics().lineSpacing())
        self.remark.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.remark.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        self.captions, self.fields = (label(), label()), (QLineEdit(), QLineEdit())
        for field in self.fields:
            field.returnPressed.connect(self._enter)
        entry = row()
        for caption, field, share in zip(self.captions, self.fields, (3, 1), strict=True):
            entry.addWidget(caption)
            entry.addWidget(field, share)
        self.check = button(_("Check"), _("Mark this answer (Enter)"), self._check)
        tip = _("Say that no point calls for an update, so that the run has converged")
        self.none = button(_("There is none"), tip, lambda: practice.choose(None))
        self.reveal = button(_("Show me"), _("Give this answer, and go on"), practice.reveal)
        self.again = button(_("Start again"), _("Back to the start"), practice.start)
        commands = row(self.check, self.none, self.again, STRETCH, self.reveal)
        layout = column(self.rule, self.points, self.prompt, entry, commands, self.remark)
        # In a low window the working shrinks, so that the points stay in view.
        self.working.setMinimumHeight(2 * self.working.maximumHeight() // 3)
        self.working.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        layout.addWidget(self.working, 30)
        layout.addStretch(1)
        layout.setStretchFactor(self.points, 1000)
        return layout

    def picture_parts(self) -> list[QWidget]:
        return [self.weights, self.board] if self._practice.quiz else []

    def showEvent(self, event: QShowEvent) -> None:
        self._asked = None
        self._refresh()

    def _choose_row(self, index: QModelIndex) -> None:
        self._practice.choose(index.row())

    def _texts(self) -> list[str]:
        return [field.text() for field in self.fields if not field.isHidden()]

    def _enter(self) -> None:
        if self.fields[0].hasFocus() and self._texts()[1:] == [""]:
            self.fields[1].setFocus()
        else:
            self._check()

    def _check(self) -> None:
        self._practice.answer(self._texts())
        if self._practice.slipped and not self._practice.chosen:
            self.fields[0].selectAll()

    def _refresh(self) -> None:
        workspace, practice, quiz = self._workspace, self._practice, self._practice.quiz
        if not practice.active:
            return
        notation, name = workspace.notation, workspace.experiment.table.name
        self.title.setText(_("Practice: {name}").format(name=name))
        self.seed.show_value(-1 if practice.seed is None else practice.seed)
        self.rule.setText(f"{rule_line(notation)}; {rate_text(notation)}")
        self.weights.say(quiz.weights() if quiz else "")
        self.working.show_lines(quiz.last_working() if quiz else [])
        self.points.show_grid(quiz.points() if quiz else None)
        for each in (self.board, self.points, self.rule):
            each.setVisible(quiz is not None)
        asking = quiz is not None and not practice.finished
        self.check.setVisible(asking)
        self.reveal.setVisible(asking)
        self.none.setVisible(asking and not practice.chosen)
        self.again.setVisible(quiz is not None and practice.finished)
        self.remark.setText(practice.remark)
        set_text_color(self.remark, colors().mistake if practice.slipped else colors().ink)
        self._ask()

    def _ask(self) -> None:
        practice, quiz, fields = self._practice, self._practice.quiz, list[tuple[str, str]]()
        if quiz is None:
            prompt = self._workspace.error or practice.obstacle or _("Getting ready…")
        elif practice.finished:
            prompt = practice.summary
        elif practice.chosen:
            prompt = quiz.update_prompt()
            fields = [(f"{name} =", ", ".join(entries)) for name, entries in quiz.fields()]
        else:
            prompt = quiz.choice_prompt()
            fields = [(_("Point"), _("Click it, or type its number"))]
        self.prompt.setText(prompt)
        # A wrong answer stays, to be corrected.
        asked = (quiz and quiz.question.now.run.units, practice.solved, fields)
        if asked == self._asked:
            return
        self._asked = asked
        for place, (caption, field) in enumerate(zip(self.captions, self.fields, strict=True)):
            name, hint = fields[place] if place < len(fields) else ("", "")
            caption.setText(name)
            caption.setVisible(bool(name))
            described(field, name, hint).setPlaceholderText(hint)
            field.setVisible(bool(name))
            field.clear()
        if quiz:
            due = quiz.question.point if practice.chosen else None
            self.points.reveal_row(quiz.question.visits[0] if due is None else due)
        if practice.finished:
            self.new.setFocus()
        elif fields:
            self.fields[0].setFocus()
