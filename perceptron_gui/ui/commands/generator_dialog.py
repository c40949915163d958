"""Asking for the recipe of a random dataset."""

from PySide6.QtCore import QLocale, Signal
from PySide6.QtWidgets import QDialog, QDoubleSpinBox, QWidget

from perceptron_gui.data.generator import MAX_MARGIN, MAX_NOISE, MAX_SIZE, MIN_SIZE, Recipe
from perceptron_gui.errors import InputError
from perceptron_gui.i18n import _
from perceptron_gui.learning.settings import MAX_SEED
from perceptron_gui.ui.commands.dialogs import ok_or_cancel
from perceptron_gui.ui.widgets import Message, WholeNumber, column, described, form


class GeneratorDialog(QDialog):
    chosen = Signal(object)  # Recipe

    def __init__(self, parent: QWidget, recipe: Recipe) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Random points"))
        self.setLocale(QLocale.c())
        self.points = WholeNumber(_("Points"), _("How many points to make"), MIN_SIZE, MAX_SIZE)
        self.margin = _decimal(
            _("Margin"), _("The gap between the hidden line and each class"), MAX_MARGIN
        )
        self.noise = _decimal(
            _("Label noise"), _("The share of labels that are flipped"), MAX_NOISE
        )
        self.seed = WholeNumber(_("Seed"), _("The same seed gives the same points"), 0, MAX_SEED)
        self.points.setValue(recipe.size)
        self.margin.setValue(recipe.margin)
        self.noise.setValue(recipe.noise)
        self.seed.setValue(recipe.seed)
        self.message = Message()
        fields = (self.points, self.margin, self.noise, self.seed)
        layout = form(*((field.accessibleName(), field) for field in fields))
        self.setLayout(column(layout, self.message, ok_or_cancel(self), margin=12))
        self.setMinimumWidth(340)

    def accept(self) -> None:
        for field in (self.points, self.seed):
            field.interpretText()
        try:
            recipe = Recipe(
                self.points.value(), self.margin.value(), self.noise.value(), self.seed.value()
            )
        except InputError as error:
            self.message.say(str(error), error=True)
            return
        super().accept()
        self.chosen.emit(recipe)


def _decimal(name: str, tip: str, highest: float) -> QDoubleSpinBox:
    box = described(QDoubleSpinBox(), name, tip)
    box.setRange(0, highest)
    box.setSingleStep(0.05)
    return box
