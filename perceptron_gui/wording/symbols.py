"""Each textbook's letters, its place for the bias, and its title."""

from enum import Enum, auto
from typing import NamedTuple

from perceptron_gui.data.preparation import Dataset
from perceptron_gui.i18n import _
from perceptron_gui.learning.books import Book
from perceptron_gui.learning.runs.walker import Unit
from perceptron_gui.notation import subscript


class BiasPlace(Enum):
    """Where the bias is written."""

    BIAS = auto()  # w·x + b
    THRESHOLD = auto()  # w·x − θ
    LAST = auto()  # last in one vector; class −1's points are negated
    FIRST = auto()  # first in one vector, as w₀


class Symbols(NamedTuple):
    bias_place: BiasPlace = BiasPlace.BIAS
    weights: str = "w"
    input: str = "x"
    target: str = "y"
    output: str = "ŷ"
    rate: str = "η"
    margin: str = "M"
    # The function that gives 1 at 0, by its names for 0/1 and for ±1.
    activations: tuple[str, str] = ("step", "sign")
    unit: Unit = Unit.VISIT

    @property
    def joined(self) -> bool:
        """Whether w and b are one vector."""
        return self.bias_place in (BiasPlace.FIRST, BiasPlace.LAST)


SYMBOLS = {
    Book.LI_HANG: Symbols(unit=Unit.UPDATE),
    Book.AUGMENTED: Symbols(BiasPlace.LAST, weights="a"),
    Book.HAGAN: Symbols(
        weights="W",
        input="p",
        target="t",
        output="a",
        rate="α",
        activations=("hardlim", "hardlims"),
    ),
    Book.NEGNEVITSKY: Symbols(BiasPlace.THRESHOLD, target="Yd", output="Y", rate="α"),
    Book.FAUSETT: Symbols(target="t", output="y", rate="α", margin="θ"),
    Book.LEARNING_FROM_DATA: Symbols(BiasPlace.FIRST, output="h", unit=Unit.UPDATE),
}


def title_of(book: Book) -> str:
    return {
        Book.LI_HANG: _("Li Hang"),
        Book.AUGMENTED: _("Duda and Hart"),
        Book.HAGAN: "Hagan",
        Book.NEGNEVITSKY: "Negnevitsky",
        Book.FAUSETT: "Fausett",
        Book.LEARNING_FROM_DATA: "Abu-Mostafa",
    }[book]


def summary_of(book: Book) -> str:
    return {
        Book.LI_HANG: "y = ±1, w·x + b",
        Book.AUGMENTED: _("augmented vectors"),
        Book.HAGAN: "t = 0/1, a = hardlim(Wp + b)",
        Book.NEGNEVITSKY: "Y = step(w·x − θ)",
        Book.FAUSETT: "t = ±1, −θ ≤ net ≤ θ",
        Book.LEARNING_FROM_DATA: "Learning From Data, x₀ = 1",
    }[book]


def source_of(book: Book) -> str:
    return {
        Book.LI_HANG: _("The notation follows Li Hang, Statistical Learning Methods, chapter 2."),
        Book.AUGMENTED: _(
            "The notation follows Duda and Hart, Pattern Classification: augmented vectors, with "
            "those of class ω₂ negated."
        ),
        Book.HAGAN: _("The notation follows Hagan and others, Neural Network Design."),
        Book.NEGNEVITSKY: _("The notation follows Negnevitsky, Artificial Intelligence."),
        Book.FAUSETT: _("The notation follows Fausett, Fundamentals of Neural Networks."),
        Book.LEARNING_FROM_DATA: _(
            "The notation follows Abu-Mostafa and others, Learning From Data."
        ),
    }[book]


def symbol(letter: str, dataset: Dataset, point: int) -> str:
    """x₄₂, y₄₂ or α₄₂: a training point goes by its row in the table."""
    return subscript(letter, dataset.row(point) + 1)
