"""Opening a practice problem, and exporting sheets of them."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QDialog, QWidget

from perceptron_gui.experiment import Experiment
from perceptron_gui.files.problems import problem
from perceptron_gui.files.sheets import MAX_SHEETS, Sheets, export_sheets, keys_path
from perceptron_gui.i18n import _
from perceptron_gui.learning.books import Book
from perceptron_gui.learning.settings import MAX_SEED, Kernel
from perceptron_gui.state.worker import Worker
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.bindings import watch
from perceptron_gui.ui.commands.opener import Opener
from perceptron_gui.ui.widgets import column, form, label
from perceptron_gui.ui.widgets.choices import Choice, WholeNumber, options_of
from perceptron_gui.ui.widgets.dialogs import file_to_save, may_write, ok_or_cancel
from perceptron_gui.wording.settings import form_names
from perceptron_gui.wording.symbols import title_of


class Problems(QObject):
    def __init__(
        self, workspace: Workspace, opener: Opener, exports: Worker, parent: QWidget
    ) -> None:
        super().__init__(parent)
        self._workspace, self._opener, self._exports = workspace, opener, exports
        self._parent = parent
        watch(self._follow_rule, workspace.document.changed)

    def _follow_rule(self) -> None:
        """A problem is made for one book and form: under another it may not even converge."""
        practice, document = self._workspace.practice, self._workspace.document
        now = document.experiment
        posed = practice.active and document.done and not document.points_edited
        changed = practice.posed_for != (now.book, now.training.form)
        if posed and changed and practice.seed is not None and now.training.kernel == Kernel.LINEAR:
            self.open(practice.seed)

    def open_next(self) -> None:
        self.open((self._workspace.practice.last_seed + 1) % (MAX_SEED + 1))

    def open(self, seed: int) -> None:
        """In the chosen textbook, and the form in use."""
        workspace = self._workspace
        made = problem(seed, workspace.preferences.book, workspace.experiment.training.form)
        workspace.practice.expect(seed, made)
        self._opener.open_made(lambda progress: made)

    def ask_sheets(self) -> None:
        dialog = SheetsDialog(self._parent.window(), self._workspace.experiment)
        dialog.accepted.connect(lambda: self._export(dialog.sheets, dialog.suffix.value))
        dialog.open()

    def _export(self, sheets: Sheets, suffix: str) -> None:
        workspace, window = self._workspace, self._parent.window()
        if self._exports.busy:
            workspace.notice.emit(
                _("Another export is under way. Wait for it, or cancel it."), True
            )
            return
        suggestion = workspace.preferences.folder / f"sheets{suffix}"
        if not (path := file_to_save(window, _("Export"), suggestion, _("Practice sheets"))):
            return
        if not may_write(window, keys := keys_path(path)):
            return
        news = _("Exported “{name}”. The keys are in “{keys}”.")
        self._exports.submit(
            partial(export_sheets, path, sheets),
            lambda seeds: workspace.tell(news.format(name=path.name, keys=keys.name)),
            workspace.report,
        )


class SheetsDialog(QDialog):
    def __init__(self, parent: QWidget, now: Experiment) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Practice sheets"))
        self.count = WholeNumber(_("Sheets"), _("Each has a different problem"), 1, MAX_SHEETS)
        self.count.setValue(Sheets.count)
        tip = _("The same number gives the same problem to everyone with this textbook and form")
        self.seed = WholeNumber(_("First problem"), tip, 0, MAX_SEED)
        self.seed.setValue(Sheets.seed)
        self.book = Choice(_("Textbook"), options=((title_of(book), book) for book in Book))
        self.book.show_value(now.book)
        self.form = Choice(_("Form"), options=options_of(form_names()))
        self.form.show_value(now.training.form)
        kinds = {"HTML": ".html", "Markdown": ".md", "LaTeX": ".tex"}
        self.suffix = Choice(_("File type"), options=kinds.items())
        controls = (self.count, self.seed, self.book, self.form, self.suffix)
        about = label(_("One problem to a page. The keys go in a second file."), muted=True)
        rows = form(*((each.accessibleName(), each) for each in controls))
        self.setLayout(column(about, rows, ok_or_cancel(self), margin=12))

    @property
    def sheets(self) -> Sheets:
        for each in (self.count, self.seed):
            each.interpretText()
        return Sheets(self.count.value(), self.seed.value(), self.book.value, self.form.value)
