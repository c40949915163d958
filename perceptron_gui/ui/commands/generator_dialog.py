"""Asking for the recipe of a random dataset."""

from PySide6.QtCore import QLocale, Signal
from PySide6.QtWidgets import QDialog, QDoubleSpinBox, QWidget

from perceptron_gui.data.generator import (
    MAX_MARGIN,
    MAX_NOISE,
    MAX_SIZE,
    MAX_SPREAD,
    MIN_SIZE,
    Recipe,
    Shape,
)
from perceptron_gui.errors import InputError
from perceptron_gui.i18n import _
from perceptron_gui.learning.settings import MAX_CLASSES, MAX_SEED
from perceptron_gui.ui.widgets import Message, column, described, form
from perceptron_gui.ui.widgets.choices import Choice, WholeNumber
from perceptron_gui.ui.widgets.dialogs import ok_or_cancel


class GeneratorDialog(QDialog):
    chosen = Signal(object)  # Recipe

    def __init__(self, parent: QWidget, recipe: Recipe) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Random points"))
        self.setLocale(QLocale.c())
        shapes = (_("Two sides of a line"), _("Circles"), _("Moons"), _("Blobs"))
        self.shape = Choice(_("Shape"), _("How the classes lie"), zip(shapes, Shape, strict=True))
        self.blobs = WholeNumber(
            _("Classes"), _("How many blobs to make, each a class"), 2, MAX_CLASSES
        )
        self.spread = _decimal(
            _("Spread"), _("How far the points stray from their circle, moon or centre"), MAX_SPREAD
        )
        self.points = WholeNumber(_("Points"), _("How many points to make"), MIN_SIZE, MAX_SIZE)
        self.margin = _decimal(
            _("Margin"), _("The gap between the hidden line and each class"), MAX_MARGIN
        )
        self.noise = _decimal(
            _("Label noise"), _("The share of labels that are flipped"), MAX_NOISE
        )
        self.seed = WholeNumber(_("Seed"), _("The same seed gives the same points"), 0, MAX_SEED)
        self.shape.show_value(recipe.shape)
        self.blobs.setValue(recipe.blobs)
        self.spread.setValue(recipe.spread)
        self.points.setValue(recipe.size)
        self.margin.setValue(recipe.margin)
        self.noise.setValue(recipe.noise)
        self.seed.setValue(recipe.seed)
        self.message = Message()
        fields = (
            self.shape,
            self.points,
            self.blobs,
            self.margin,
            self.spread,
            self.noise,
            self.seed,
        )
        self._form = form(*((field.accessibleName(), field) for field in fields))
        self.setLayout(column(self._form, self.message, ok_or_cancel(self), margin=12))
        self.shape.currentIndexChanged.connect(self._show_fields)
        self._show_fields()

    def _show_fields(self) -> None:
        shape = self.shape.value
        self._form.setRowVisible(self.blobs, shape == Shape.BLOBS)
        self._form.setRowVisible(self.margin, shape == Shape.LINE)
        self._form.setRowVisible(self.spread, shape != Shape.LINE)
        self.adjustSize()

    def accept(self) -> None:
        for field in (self.points, self.blobs, self.seed):
            field.interpretText()
        try:
            recipe = Recipe(
                self.points.value(),
                self.margin.value(),
                self.noise.value(),
                self.seed.value(),
                self.shape.value,
                self.spread.value(),
                self.blobs.value(),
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
