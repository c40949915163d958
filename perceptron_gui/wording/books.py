"""How each textbook writes labels, points, weights and the line. It changes no number."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple, Protocol, Self

from perceptron_gui.data.preparation import Dataset
from perceptron_gui.i18n import _
from perceptron_gui.learning.books import Book
from perceptron_gui.learning.line import Line
from perceptron_gui.learning.points import Points
from perceptron_gui.learning.settings import Form, Step, Targets, Tie, Training
from perceptron_gui.learning.walker import Unit
from perceptron_gui.notation import (
    MINUS,
    Item,
    Number,
    label,
    number,
    subscript,
    superscript,
    vector,
)
from perceptron_gui.wording.equations import equation


class Layout(Enum):
    """Where the bias is written."""

    BIAS = auto()  # w·x + b
    THRESHOLD = auto()  # w·x − θ
    LAST = auto()  # last in one vector; class −1's points are negated
    FIRST = auto()  # first in one vector, as w₀


class Test(Enum):
    """How a visit is judged on paper."""

    SIGNED = auto()  # y·s against 0 or the margin
    OUTPUT = auto()  # the output against the target
    BAND = auto()  # likewise, with an output of 0 within ±θ


class Symbols(NamedTuple):
    layout: Layout = Layout.BIAS
    weights: str = "w"
    input: str = "x"
    target: str = "y"
    output: str = "ŷ"
    rate: str = "η"
    margin: str = "M"
    # The function that gives 1 at 0, by its names for 0/1 and for ±1.
    activations: tuple[str, str] = ("step", "sign")
    unit: Unit = Unit.VISIT


_SYMBOLS = {
    Book.LI_HANG: Symbols(unit=Unit.UPDATE),
    Book.AUGMENTED: Symbols(Layout.LAST, weights="a"),
    Book.HAGAN: Symbols(
        weights="W",
        input="p",
        target="t",
        output="a",
        rate="α",
        activations=("hardlim", "hardlims"),
    ),
    Book.NEGNEVITSKY: Symbols(Layout.THRESHOLD, target="Yd", output="Y", rate="α"),
    Book.FAUSETT: Symbols(target="t", output="y", rate="α", margin="θ"),
    Book.LEARNING_FROM_DATA: Symbols(Layout.FIRST, output="h", unit=Unit.UPDATE),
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


class _Experiment(Protocol):
    @property
    def book(self) -> Book: ...

    @property
    def training(self) -> Training: ...


@dataclass(frozen=True)
class Notation:
    """In every method, y is −1 or +1. With `fold`, a long vector loses its middle."""

    book: Book = Book.LI_HANG
    training: Training = Training()  # noqa: RUF009 (it is frozen)

    @classmethod
    def of(cls, experiment: _Experiment) -> Self:
        return cls(experiment.book, experiment.training)

    @property
    def title(self) -> str:
        return title_of(self.book)

    @property
    def source(self) -> str:
        return source_of(self.book)

    @property
    def unit(self) -> Unit:
        return _SYMBOLS[self.book].unit

    @property
    def dual(self) -> bool:
        return self.training.form == Form.DUAL

    @property
    def symbols(self) -> Symbols:
        """The dual form keeps b apart, and has its own use for α."""
        symbols = _SYMBOLS[self.book]
        if not self.dual:
            return symbols
        joined = symbols.layout in (Layout.FIRST, Layout.LAST)
        return Symbols() if joined else symbols._replace(rate="η")

    @property
    def joined(self) -> bool:
        """Whether w and b are one vector."""
        return self.symbols.layout in (Layout.FIRST, Layout.LAST)

    @property
    def negates(self) -> bool:
        return self.symbols.layout == Layout.LAST

    @property
    def binary(self) -> bool:
        return self.training.targets == Targets.BINARY

    @property
    def test(self) -> Test:
        if self.negates:
            return Test.SIGNED
        if self.training.tie != Tie.MISTAKE and not self.training.margin:
            return Test.OUTPUT
        return Test.BAND if self.book == Book.FAUSETT and not self.binary else Test.SIGNED

    @property
    def writes_error(self) -> bool:
        """Whether a step is written with e, the target less the output."""
        return self.test == Test.OUTPUT and self.training.step == Step.ERROR

    @property
    def activation(self) -> str:
        """A book's own function gives 1 at 0, so it does not name one that does otherwise."""
        if self.training.tie != Tie.NEGATIVE:
            return self.symbols.activations[not self.binary]
        return "sign" if self.book == Book.LEARNING_FROM_DATA and not self.binary else "f"

    @property
    def input(self) -> str:
        return self.symbols.input

    @property
    def target(self) -> str:
        return self.symbols.target

    @property
    def rate(self) -> str:
        return self.symbols.rate

    @property
    def score(self) -> str:
        return self.score_at("")

    @property
    def boundary(self) -> str:
        """The score in terms of the weights and of a point that has not been negated."""
        weights, x = self.symbols.weights, self.input
        if self.negates:
            return f"{weights}·(x, 1)" if self.training.bias else f"{weights}·x"
        return self._product(x) + self._offset * self.training.bias

    def label(self, y: int) -> str:
        if self.negates:
            return "ω₁" if y > 0 else "ω₂"
        return str(int(y > 0)) if self.binary else label(y)

    def class_name(self, y: int, name: str) -> str:
        """A class with its label, as in "setosa (0)", unless its name is just a label."""
        written = name.replace("-", MINUS).removeprefix("+")
        same = written in (label(y).removeprefix("+"), self.label(y))
        return self.label(y) if same else f"{name} ({self.label(y)})"

    def point(self, dataset: Dataset, point: int) -> str:
        """A training point goes by its row in the table."""
        return subscript(self.input, dataset.row(point) + 1)

    def feature(self, place: int) -> str:
        """Raised, since a lowered number is a point's."""
        return superscript(self.input, place + 1)

    # In these four, `at` is a subscript: "₃", "ᵢ" or nothing.
    def input_at(self, at: str) -> str:
        return ("y" if self.negates else self.input) + at

    def sign_at(self, at: str) -> str:
        """The label as −1 or +1."""
        return f"(2{self.target}{at} {MINUS} 1)" if self.binary else self.target + at

    def score_at(self, at: str) -> str:
        x = self.input_at(at)
        product = f"Σ αⱼ{self.sign_at('ⱼ')} {self.input}ⱼ·{x}" if self.dual else self._product(x)
        return product + self._offset

    def signed_score_at(self, at: str) -> str:
        return self.score_at(at) if self.negates else f"{self.sign_at(at)}({self.score_at(at)})"

    @property
    def bias(self) -> str:
        names = {Layout.THRESHOLD: "θ", Layout.FIRST: "w₀"}
        return names.get(self.symbols.layout, "b")

    def bias_value(self, b: Number) -> Number:
        """b as the book gives it. The same call turns that back into b."""
        return 0 - b if self.bias == "θ" else b

    def arranged(self, w: Sequence[Item], b: Item) -> tuple[Item, ...]:
        """In the book's order. One vector has no place for a bias that is not there."""
        if self.joined and not self.training.bias:
            return tuple(w)
        return (b, *w) if self.symbols.layout == Layout.FIRST else (*w, b)

    def as_vector(self, w: Sequence[Number], b: Number) -> tuple[Number, ...]:
        """What the book's vector holds of these."""
        return self.arranged(w, b) if self.joined else tuple(w)

    def inputs(self, x: Sequence[Number], y: int, one: int = 1) -> tuple[Number, ...]:
        """A point as the book feeds it to the weights."""
        values = self.as_vector(x, one)
        return tuple(-value for value in values) if self.negates and y < 0 else values

    def weight_names(self, features: int) -> tuple[str, ...]:
        letter = self.symbols.weights.lower()
        names = [subscript(letter, place + 1) for place in range(features + 1)]
        return self.arranged(names[:-1], names[-1] if self.negates else self.bias)

    def weight_values(self, line: Line) -> tuple[Number, ...]:
        return self.arranged(line.w, self.bias_value(line.b))

    @property
    def weight_headings(self) -> tuple[str, ...]:
        return (self.symbols.weights,) if self.joined else (self.symbols.weights, self.bias)

    def weight_cells(self, line: Line, fold: bool = False) -> tuple[str, ...]:
        w = vector(self.as_vector(line.w, line.b), fold=fold)
        return (w,) if self.joined else (w, number(self.bias_value(line.b)))

    def weights(self, line: Line, fold: bool = True) -> str:
        parts = zip(self.weight_headings, self.weight_cells(line, fold), strict=True)
        return "    ".join(f"{name} = {value}" for name, value in parts)

    def equation(
        self, line: Line, points: Points | None = None, as_typed: bool = False, fold: bool = False
    ) -> str:
        return equation(line, points, as_typed, self.input, fold)

    def _product(self, x: str) -> str:
        """A capital is a matrix of one row, which needs no dot."""
        weights = self.symbols.weights
        return weights + x if weights.isupper() else f"{weights}·{x}"

    @property
    def _offset(self) -> str:
        return "" if self.joined else f" {MINUS} θ" if self.bias == "θ" else " + b"
