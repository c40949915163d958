"""A data set in numbers: what its table holds, and the chosen features' statistics."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from perceptron_gui.analysis.contents import Contents, contents
from perceptron_gui.analysis.statistics import Statistics, statistics
from perceptron_gui.data.preparation import Dataset
from perceptron_gui.data.scaling import Scaling
from perceptron_gui.data.selection import Selection
from perceptron_gui.data.table import Table
from perceptron_gui.errors import Progress, no_progress
from perceptron_gui.learning.points import Floats


@dataclass(frozen=True)
class Feature:
    name: str
    by_class: tuple[Statistics, ...]
    together: Statistics

    @property
    def groups(self) -> tuple[Statistics, ...]:
        return *self.by_class, self.together


@dataclass(frozen=True)
class ChosenFeatures:
    """The statistics cover the rows of the chosen classes, training and test alike."""

    class_names: tuple[str, ...]
    features: tuple[Feature, ...]
    scaling: Scaling
    skipped_rows: int


@dataclass(frozen=True, eq=False)
class Summary:
    contents: Contents
    chosen: ChosenFeatures


def describe(
    table: Table,
    selection: Selection,
    dataset: Dataset,
    scaled: bool = False,
    progress: Progress = no_progress,
) -> Summary:
    return Summary(
        contents(table, selection, lambda share: progress(share / 4)),
        describe_features(dataset, scaled, lambda share: progress((1 + 3 * share) / 4)),
    )


def describe_features(
    dataset: Dataset, scaled: bool, progress: Progress, places: Sequence[int] = ()
) -> ChosenFeatures:
    """The features in these places, or else all."""
    selected, values = dataset.selected, feature_values(dataset, scaled)
    places = places or range(len(values))
    members = [np.flatnonzero(selected.codes == code) for code in range(selected.classes)]
    features = []
    for done, place in enumerate(places):
        groups: list[Statistics] = []
        for rows in (*members, slice(None)):
            progress((done + len(groups) / (len(members) + 1)) / len(places))
            groups.append(statistics(values[place][rows]))
        features.append(Feature(selected.feature_names[place], tuple(groups[:-1]), groups[-1]))
    scaling = dataset.scaler.scaling if scaled else Scaling.NONE
    return ChosenFeatures(selected.class_names, tuple(features), scaling, len(selected.skipped))


def feature_values(dataset: Dataset, scaled: bool) -> Floats:
    """One row for each feature, with a value for every selected point."""
    x = dataset.selected.x
    return (dataset.scaler.transform(x) if scaled else x).T
