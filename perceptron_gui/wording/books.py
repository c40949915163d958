"""How each textbook writes labels, points and scores, in symbols. It changes no number."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from typing import Self

from perceptron_gui.data.preparation import Dataset
from perceptron_gui.experiment import Experiment
from perceptron_gui.i18n import _
from perceptron_gui.learning.books import Book
from perceptron_gui.learning.combinations import is_contest
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.runs.walker import Unit
from perceptron_gui.learning.settings import Form, Kernel, Rule, Step, Targets, Tie, Training
from perceptron_gui.notation import MINUS, Number, label, subscript, superscript
from perceptron_gui.wording.symbols import SYMBOLS, BiasPlace, Symbols, source_of, symbol, title_of


class Test(Enum):
    """How a visit is judged on paper."""

    SIGNED = auto()  # y·s against 0 or the margin
    OUTPUT = auto()  # the output against the target
    BAND = auto()  # likewise, with an output of 0 within ±θ


def class_numbers(names: Sequence[str | None]) -> tuple[int, ...]:
    """Several classes count from 1, unless their names are numbers already, as digits are."""
    if len(names) == 2:
        return ()
    own = [int(name) for name in names if name and name.isdecimal() and len(name) < 4]
    return tuple(own if len(set(own)) == len(names) else range(1, len(names) + 1))


@dataclass(frozen=True)
class Notation:
    """In every method, y is as in a Problem."""

    book: Book = Book.LI_HANG
    training: Training = Training()  # noqa: RUF009 (it is frozen)
    numbers: tuple[int, ...] = ()  # what each class goes by, if there are more than two

    @classmethod
    def of(cls, experiment: Experiment) -> Self:
        return cls(experiment.book, experiment.applied, class_numbers(experiment.selection.classes))

    @classmethod
    def of_run(cls, book: Book, run: Run, dataset: Dataset) -> Self:
        return cls(book, run.training, class_numbers(dataset.selected.selection.classes))

    @property
    def several(self) -> bool:
        return bool(self.numbers)

    @property
    def ys(self) -> Sequence[int]:
        """Each class's y, in the order of the class names."""
        return range(len(self.numbers)) or (-1, 1)

    @property
    def adaline(self) -> bool:
        return self.training.rule == Rule.ADALINE

    @property
    def kernel(self) -> bool:
        return self.training.kernel != Kernel.LINEAR

    @property
    def contest(self) -> bool:
        return is_contest(self.training, len(self.ys))

    @property
    def one_class(self) -> Self:
        """For one class against the rest."""
        return replace(self, numbers=())

    @cached_property
    def marks(self) -> list[str]:
        """The subscript of each (w, b). With two classes there is one, and it is blank."""
        return [subscript("", each) for each in self.numbers] or [""]

    @property
    def title(self) -> str:
        return title_of(self.book)

    @property
    def source(self) -> str:
        if self.book == Book.AUGMENTED and not self.negates:
            return _("The notation follows Duda and Hart, Pattern Classification.")
        return source_of(self.book)

    @property
    def unit(self) -> Unit:
        return SYMBOLS[self.book].unit

    @property
    def dual(self) -> bool:
        return self.training.form == Form.DUAL

    @cached_property
    def symbols(self) -> Symbols:
        """The dual form keeps b apart, and has its own use for α."""
        symbols = SYMBOLS[self.book]
        if not self.dual:
            return symbols
        return Symbols() if symbols.joined else symbols._replace(rate="η")

    @cached_property
    def joined(self) -> bool:
        return self.symbols.joined

    @cached_property
    def negates(self) -> bool:
        return self.symbols.bias_place == BiasPlace.LAST and not (self.several or self.adaline)

    @property
    def binary(self) -> bool:
        return self.training.targets == Targets.BINARY

    @cached_property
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
        if self.symbols.bias_place == BiasPlace.LAST:
            return f"{weights}·(x, 1)" if self.training.bias else f"{weights}·x"
        return self._product(x) + self._offset("") * self.training.bias

    def label(self, y: int) -> str:
        if self.several:
            return "ω" + self.marks[y] if self.book == Book.AUGMENTED else str(self.numbers[y])
        if self.negates:
            return "ω₁" if y > 0 else "ω₂"
        return str(int(y > 0)) if self.binary else label(y)

    def class_name(self, y: int, name: str) -> str:
        """A class with its label, as in "setosa (0)", unless its name is just a label."""
        written = name.replace("-", MINUS).removeprefix("+")
        bare = str(self.numbers[y]) if self.several else label(y).removeprefix("+")
        same = written in (bare, self.label(y))
        return self.label(y) if same else f"{name} ({self.label(y)})"

    def class_names(self, names: Iterable[str]) -> list[str]:
        return list(map(self.class_name, self.ys, names, strict=False))

    @property
    def tie_label(self) -> str:
        """The class that a score of exactly 0 is given."""
        return self.one_class.label(self.training.tie.output or 1)

    @property
    def normal(self) -> str:
        """The letter for w alone. The book's own will not do if its vector holds the bias too."""
        return "w" if self.joined else self.symbols.weights

    def point(self, dataset: Dataset, point: int) -> str:
        return symbol(self.input, dataset, point)

    def feature(self, place: int) -> str:
        """Raised, since a lowered number is a point's."""
        return superscript(self.input, place + 1)

    # In these four, `at` is a subscript: "₃", "ᵢ" or nothing.
    def input_at(self, at: str) -> str:
        return ("y" if self.negates else self.input) + at

    def sign_at(self, at: str) -> str:
        """The label as −1 or +1."""
        return f"(2{self.target}{at} {MINUS} 1)" if self.binary else self.target + at

    def score_at(self, at: str, mark: str = "ₖ") -> str:
        """With several classes it is that of class `mark`, and each α carries its own sign."""
        x, mark = self.input_at(at), mark * self.several
        if not self.dual:
            return self._product(x, mark) + self._offset(mark)
        times = f"αⱼ,{mark}" if mark else f"αⱼ{self.sign_at('ⱼ')}"
        return f"Σ {times} {self.inner(self.input + 'ⱼ', x)}{self._offset(mark)}"

    def inner(self, x: str, z: str) -> str:
        """An entry of the Gram matrix."""
        return f"K({x}, {z})" if self.kernel else f"{x}·{z}"

    def signed_score_at(self, at: str) -> str:
        return self.score_at(at) if self.negates else f"{self.sign_at(at)}({self.score_at(at)})"

    @cached_property
    def bias(self) -> str:
        names = {BiasPlace.THRESHOLD: "θ", BiasPlace.FIRST: "w₀"}
        return names.get(self.symbols.bias_place, "b")

    def bias_value(self, b: Number) -> Number:
        """b as the book gives it. The same call turns that back into b."""
        return 0 - b if self.bias == "θ" else b

    def arranged[Item](self, w: Sequence[Item], b: Item) -> tuple[Item, ...]:
        """In the book's order. One vector has no place for a bias that is not there."""
        if self.joined and not self.training.bias:
            return tuple(w)
        return (b, *w) if self.symbols.bias_place == BiasPlace.FIRST else (*w, b)

    def as_vector(self, w: Sequence[Number], b: Number) -> tuple[Number, ...]:
        """What the book's vector holds of these."""
        return self.arranged(w, b) if self.joined else tuple(w)

    def inputs(self, x: Sequence[Number], y: int, one: int = 1) -> tuple[Number, ...]:
        """A point as the book feeds it to the weights."""
        values = self.as_vector(x, one)
        return tuple(-value for value in values) if self.negates and y < 0 else values

    def _product(self, x: str, mark: str = "") -> str:
        """A capital is a matrix of one row, which needs no dot."""
        weights = self.symbols.weights
        return weights + mark + x if weights.isupper() else f"{weights}{mark}·{x}"

    def _offset(self, mark: str) -> str:
        return "" if self.joined else f" {MINUS} θ{mark}" if self.bias == "θ" else f" + b{mark}"
