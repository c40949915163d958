"""scikit-learn's settings, and the check box that lays its line over the canvas."""

from dataclasses import replace

from PySide6.QtWidgets import QLineEdit, QWidget

from perceptron_gui.analysis.sklearn_fit import parse_tol
from perceptron_gui.errors import InputError
from perceptron_gui.i18n import _
from perceptron_gui.learning.settings import MAX_PASSES
from perceptron_gui.state.sklearn_line import SklearnLine
from perceptron_gui.ui.bindings import watch
from perceptron_gui.ui.widgets import (
    SPACING,
    Message,
    check_box,
    column,
    described,
    heading,
    label,
    row,
)
from perceptron_gui.ui.widgets.choices import WholeNumber
from perceptron_gui.ui.widgets.folding_row import FoldingRow
from perceptron_gui.wording.sklearn_fit import tol_text


class SklearnPanel(QWidget):
    def __init__(self, sklearn: SklearnLine) -> None:
        super().__init__()
        self._sklearn = sklearn
        self.tol = described(
            QLineEdit(),
            _("scikit-learn's tol"),
            _(
                "scikit-learn stops once 5 passes in a row have not cut its loss by this much, "
                "even with mistakes left. With None it makes every pass."
            ),
        )
        self.tol.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * 10))
        self.max_iter = WholeNumber(
            _("scikit-learn's max_iter"), _("The most passes scikit-learn may make"), 1, MAX_PASSES
        )
        tip = _("scikit-learn takes the rows in a new order in each pass")
        self.shuffle = check_box("shuffle", tip, lambda checked: self._take_settings())
        self.shuffle.setAccessibleName(_("scikit-learn's shuffle"))
        tip = _("Fit scikit-learn to the training points, with your η and bias, and draw its line")
        self.overlay = check_box(_("Show its line on the canvas"), tip, sklearn.set_enabled)
        self.message = Message()

        controls = row(heading("scikit-learn"))
        for group in (
            (label("tol"), self.tol),
            (label("max_iter"), self.max_iter),
            (self.shuffle,),
        ):
            controls.addSpacing(SPACING)
            controls.addLayout(row(*group))
        self.setLayout(column(FoldingRow(controls, row(self.overlay)), self.message))

        self.tol.editingFinished.connect(self._take_tol)
        self.max_iter.valueChanged.connect(self._take_settings)
        watch(self._refresh, sklearn.changed)
        self._refresh()

    def _take_tol(self) -> None:
        self.tol.setModified(False)
        try:
            self._sklearn.set_settings(
                replace(self._sklearn.settings, tol=parse_tol(self.tol.text()))
            )
        except InputError as error:
            self._refresh()
            self.message.say(str(error), error=True)
        else:
            self._refresh()

    def _take_settings(self) -> None:
        shuffle, max_iter = self.shuffle.isChecked(), self.max_iter.value()
        self._sklearn.set_settings(
            replace(self._sklearn.settings, shuffle=shuffle, max_iter=max_iter)
        )

    def _refresh(self) -> None:
        sklearn = self._sklearn
        # A fit that ends must not wipe what is being typed.
        if not self.tol.isModified():
            self.tol.setText(tol_text(sklearn.settings.tol))
        self.max_iter.show_value(sklearn.settings.max_iter)
        self.shuffle.setChecked(sklearn.settings.shuffle)
        self.overlay.setChecked(sklearn.enabled)
        self.message.say(sklearn.sentence, error=bool(sklearn.error))
