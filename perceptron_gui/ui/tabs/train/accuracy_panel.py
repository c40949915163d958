"""Training and test accuracy of the current line, each with its confusion matrix."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView

from perceptron_gui.analysis.accuracy import Confusion, confusion
from perceptron_gui.grid import Grid
from perceptron_gui.i18n import _
from perceptron_gui.learning.points import Problem
from perceptron_gui.learning.settings import Tie
from perceptron_gui.notation import percent
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.tabs.train.playhead_panel import PlayheadPanel
from perceptron_gui.ui.widgets import STRETCH, Message, column, label
from perceptron_gui.ui.widgets.fit_text import FitText
from perceptron_gui.ui.widgets.tables import GridView
from perceptron_gui.wording.books import Notation


class AccuracyPanel(PlayheadPanel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.changed)
        self.titles = [
            FitText(name, bold=True) for name in (_("Training accuracy"), _("Test accuracy"))
        ]
        self.matrices = [_matrix(_("Confusion matrix of the training points"))]
        self.matrices.append(_matrix(_("Confusion matrix of the test points")))
        self._hint = label(muted=True, wrap=True)
        self.whose = Message()
        parts = (
            self.titles[0],
            self.matrices[0],
            self.titles[1],
            self.matrices[1],
            self.whose,
            self._hint,
        )
        self.setLayout(column(*parts, STRETCH, margin=8))

    def refresh(self) -> None:
        snapshot, dataset = self.workspace.shown.snapshot, self.workspace.dataset.value
        if snapshot is None or dataset is None:
            for title, matrix in zip(self.titles, self.matrices, strict=True):
                title.show_lines([])
                matrix.show_grid(None)
            self.whose.say("")
            return
        parts, notation = (dataset.train, dataset.test), self.workspace.notation
        for title, matrix, part in zip(self.titles, self.matrices, parts, strict=True):
            counts = confusion(snapshot.line, part)
            title.show_lines([_title(title.accessibleName(), counts)])
            matrix.show_grid(_grid(counts, notation))
        self.matrices[1].setVisible(len(dataset.test) > 0)
        self.whose.say(self._about_the_last_line(parts) if self.workspace.shown.on_best else "")
        hints = [_about_ties(snapshot.run.training.tie, notation)]
        if not len(dataset.test):
            hints.append(_("Choose a test split on the left to hold some points out."))
        self._hint.setText(" ".join(hints))

    def _about_the_last_line(self, parts: tuple[Problem, ...]) -> str:
        last = self.workspace.playback.snapshot
        shares = [confusion(last.line, part).accuracy if last else None for part in parts]
        training, test = ("—" if share is None else percent(share) for share in shares)
        message = _(
            "These are the best line's. The last line has {training} in training "
            "and {test} in test."
        )
        return message.format(training=training, test=test)


def _matrix(name: str) -> GridView:
    view = GridView(name)
    view.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
    view.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    view.setFixedHeight(3 * view.verticalHeader().defaultSectionSize() + 6)
    return view


def _title(name: str, confusion: Confusion) -> str:
    if confusion.accuracy is None:
        return name
    return _("{name} {share} ({right:,} of {total:,})").format(
        name=name, share=percent(confusion.accuracy), right=confusion.right, total=confusion.total
    )


def _about_ties(tie: Tie, notation: Notation) -> str:
    text = _("A point on the line is classed {label}.")
    if tie == Tie.MISTAKE:
        text = _(
            "A point on the line is classed {label}, although training counts it as a mistake."
        )
    return text.format(label=notation.label(-1 if tie == Tie.NEGATIVE else 1))


def _grid(confusion: Confusion, notation: Notation) -> Grid:
    header = ("", *(_("classed {label}").format(label=notation.label(y)) for y in (-1, 1)))
    rows = tuple(
        (_("truly {label}").format(label=notation.label(y)), *(f"{count:,}" for count in counts))
        for y, counts in zip((-1, 1), confusion.counts, strict=True)
    )
    return Grid("", header, rows)
