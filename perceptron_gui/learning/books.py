"""The rule that each textbook sets. How a book writes it is in wording/."""

from enum import StrEnum
from typing import Any

from perceptron_gui.learning.settings import Multiclass, Step, Targets, Tie


class Book(StrEnum):
    LI_HANG = "li-hang"
    AUGMENTED = "augmented"
    HAGAN = "hagan"
    NEGNEVITSKY = "negnevitsky"
    FAUSETT = "fausett"
    LEARNING_FROM_DATA = "learning-from-data"


_LI_HANG = {
    "tie": Tie.MISTAKE,
    "margin": 0.0,
    "fixed_bias": False,
    "targets": Targets.BIPOLAR,
    "step": Step.LABEL,
    "multiclass": Multiclass.TOP,
}
_HAGAN = {"tie": Tie.POSITIVE, "targets": Targets.BINARY, "step": Step.ERROR}
_DIFFERENCES: dict[Book, dict[str, Any]] = {
    Book.AUGMENTED: {"multiclass": Multiclass.RIVALS},
    Book.HAGAN: _HAGAN,
    Book.NEGNEVITSKY: _HAGAN | {"fixed_bias": True},
    Book.FAUSETT: {"margin": 0.2},
    Book.LEARNING_FROM_DATA: {"tie": Tie.NEGATIVE},
}


def rule_of(book: Book) -> dict[str, Any]:
    """Every setting of Training on which the books differ."""
    return _LI_HANG | _DIFFERENCES.get(book, {})
