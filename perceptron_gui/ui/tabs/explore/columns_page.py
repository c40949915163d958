"""The whole table: the scatter matrix, beside its columns and classes."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QHideEvent, QShowEvent

from perceptron_gui.analysis.contents import Contents, contents
from perceptron_gui.analysis.pairs import Matrix, Pair, scatter_matrix, separability
from perceptron_gui.data.preparation import Dataset
from perceptron_gui.errors import Progress, part
from perceptron_gui.experiment import Experiment
from perceptron_gui.i18n import _, paragraph
from perceptron_gui.state.document import Document
from perceptron_gui.state.points import LiveDataset
from perceptron_gui.ui.bindings import QtWorker
from perceptron_gui.ui.tabs.explore.matrix_view import MatrixView
from perceptron_gui.ui.tabs.explore.page import ExplorePage
from perceptron_gui.ui.widgets import SPACING, Message, column, heading, holder, label, row
from perceptron_gui.ui.widgets.fit_text import FitText
from perceptron_gui.ui.widgets.fitted_table import FittedTable
from perceptron_gui.wording.books import Notation
from perceptron_gui.wording.summary import classes_grid, columns_grid

type Result = tuple[Contents, Matrix]


def _compute(experiment: Experiment, progress: Progress) -> Result:
    table, selection = experiment.table, experiment.selection
    held = contents(table, selection, part(progress, 0, 4))
    matrix = scatter_matrix(table, selection, lambda share: progress((1 + 3 * share) / 4))
    return held, matrix


class ColumnsPage(ExplorePage):
    """The pictures come first. The proofs of separability follow on a worker of their own."""

    def __init__(self, document: Document, prepared: LiveDataset) -> None:
        super().__init__(prepared)
        self._document = document
        self._unproved: Matrix | None = None
        self._held: Contents | None = None
        self._subset = ""
        self.prover = QtWorker(self)
        self.matrix = MatrixView()
        self.matrix.pointed.connect(self._name_pair)
        self.pointed = FitText(_("Pair under the cursor"))
        self.note = label(muted=True, wrap=True)
        self.tables = [
            FittedTable(_("Columns"), _("In a column of numbers, any other cell is missing.")),
            FittedTable(_("Classes"), _("The classes in the class column, over the whole table.")),
        ]
        self._table_notes = [Message(), Message()]
        side = column()
        for table, note, stretch in zip(self.tables, self._table_notes, (3, 2), strict=True):
            side.addWidget(heading(table.accessibleName()))
            side.addWidget(table, stretch)
            side.addWidget(note)
        self._side = holder(side)
        layout = row(spacing=2 * SPACING)
        layout.addLayout(
            column(heading(_("Scatter matrix")), self.matrix, self.pointed, self.note), 3
        )
        layout.addWidget(self._side, 2)
        self.set_content(layout)

    def job(self, dataset: Dataset) -> Callable[[Progress], Result]:
        return partial(_compute, self._document.experiment)

    def show_tables(self) -> None:
        if not self._held or self._held.selection != self._document.experiment.selection:
            return
        notation = Notation.of(self._document.experiment)
        grids = columns_grid(self._held, notation), classes_grid(self._held, notation)
        for table, note, grid in zip(self.tables, self._table_notes, grids, strict=True):
            table.show_grid(grid)
            note.say(grid.note)
        self._side.setMaximumWidth(max(table.full_width for table in self.tables))

    def show_result(self, result: Result) -> None:
        self._held, matrix = result
        self.show_tables()
        self.matrix.show_matrix(matrix, self._document.experiment.selection.features)
        self._subset = ""
        if len(matrix.variables) < matrix.numeric_columns:
            self._subset = _(
                "{shown} of {count:,} columns of numbers are shown: chosen ones first, and those "
                "whose class means differ most."
            ).format(shown=len(matrix.variables), count=matrix.numeric_columns)
        self._unproved = matrix
        self._say(_("Checking which pairs a line can separate…"))

    def reveal(self) -> None:
        super().reveal()
        self.repaint()  # now, since a busy worker would slow it several times over
        self._prove()

    def refresh(self) -> None:
        self.prover.cancel()
        self._unproved = self._held = None
        self.matrix.clear()
        super().refresh()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._prove()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self.prover.cancel()

    def _prove(self) -> None:
        if self._unproved and self.ready:
            self.prover.submit(partial(separability, self._unproved), self._mark, self._fail)

    def _mark(self, verdicts: dict[Pair, bool]) -> None:
        self._unproved = None
        self.matrix.show_verdicts(verdicts)
        several = self._document.experiment.classes > 2
        if several and any(verdicts.values()):
            self._say(_("A green tick marks each pair in which a line parts every two classes."))
        elif several and verdicts:
            self._say(_("In each of these pairs some classes overlap."))
        elif any(verdicts.values()):
            self._say(_("A green tick marks each pair whose raw values a line can separate."))
        elif verdicts:
            self._say(_("A line can separate none of these pairs."))
        else:
            self._say(_("No pair has usable rows of every class."))

    def _say(self, finding: str) -> None:
        hint = _("Click any pair to train on it.")
        if self.matrix.current:
            hint = _("The chosen pair is outlined; click any pair to train on it.")
        elif len(self.matrix.variables) < 2:
            finding, hint = _("A scatter matrix needs two columns of numbers."), ""
        self.note.setText(paragraph(finding, hint, self._subset))

    def _name_pair(self) -> None:
        self.pointed.say(self.matrix.pointed_text())
