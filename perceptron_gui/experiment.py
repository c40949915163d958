"""One frozen value that holds everything the user chose."""

from dataclasses import dataclass, field, replace
from typing import Any

from perceptron_gui.data.features import feature_names
from perceptron_gui.data.preparation import Dataset, Preparation, prepare
from perceptron_gui.data.selection import Selection, select
from perceptron_gui.data.table import Table
from perceptron_gui.learning.books import Book, rule_of
from perceptron_gui.learning.combinations import applied
from perceptron_gui.learning.points import vectors_for
from perceptron_gui.learning.settings import Kept, Training


@dataclass(frozen=True)
class Experiment:
    """Tables compare by identity, so comparing experiments is instant at any size."""

    table: Table
    selection: Selection
    preparation: Preparation = field(default_factory=Preparation)
    training: Training = field(default_factory=Training)
    note: str = ""
    book: Book = Book.LI_HANG  # its notation; `training` holds the rule
    line: Kept | None = None  # None is the rule's usual one

    @property
    def kept(self) -> Kept:
        return self.line or self.training.usual_line

    @property
    def classes(self) -> int:
        return len(self.selection.classes)

    @property
    def applied(self) -> Training:
        """The training, less the settings that have no effect on it."""
        return applied(self.training, self.classes)

    @property
    def weight_count(self) -> int:
        """How many numbers a start has."""
        return (self.feature_count + 1) * vectors_for(self.classes)

    @property
    def feature_count(self) -> int:
        """How many inputs the model has: a column of words gives one for each word."""
        return len(feature_names(self.selection.columns(self.table)))

    def dataset(self) -> Dataset:
        return prepare(select(self.table, self.selection), self.preparation)

    def same_points(self, other: Experiment) -> bool:
        return (
            self.table is other.table
            and self.selection == other.selection
            and self.preparation == other.preparation
        )

    def with_data(self, **changes: Any) -> Experiment:
        """Another table, selection or preparation. Hand picks belong to the old points."""
        changed = replace(self, **changes)
        if changed.same_points(self):
            return changed
        if (start := changed.training.start) and len(start) != changed.weight_count:
            changed = changed.with_training(start=None)
        return changed.with_training(picks=())

    def with_selection(self, **changes: Any) -> Experiment:
        return self.with_data(selection=replace(self.selection, **changes))

    def with_preparation(self, **changes: Any) -> Experiment:
        return self.with_data(preparation=replace(self.preparation, **changes))

    def with_book(self, book: Book) -> Experiment:
        """That book's notation and rule."""
        return replace(self.with_training(**rule_of(book)), book=book)

    def with_training(self, **changes: Any) -> Experiment:
        """Other settings. Hand picks are kept only while they still lie on the run."""
        old, picks = self.training, changes.pop("picks", self.training.picks)
        new = replace(old, **changes, picks=())
        alike = applied(replace(new, form=old.form), self.classes).branches_from(self.applied)
        if alike and new.max_passes >= old.max_passes:
            new = replace(new, picks=picks)
        return replace(self, training=new)
