"""Asking which practice sheets to export."""

from PySide6.QtWidgets import QDialog, QWidget

from perceptron_gui.experiment import Experiment
from perceptron_gui.files.sheets import MAX_SHEETS, Sheets
from perceptron_gui.i18n import _
from perceptron_gui.learning.books import Book
from perceptron_gui.learning.settings import MAX_SEED
from perceptron_gui.ui.widgets import column, form, label
from perceptron_gui.ui.widgets.choices import Choice, WholeNumber, options_of
from perceptron_gui.ui.widgets.dialogs import ok_or_cancel
from perceptron_gui.wording.settings import form_names
from perceptron_gui.wording.symbols import title_of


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
