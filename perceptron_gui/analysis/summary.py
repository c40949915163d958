"""The tables that describe a data set, for the window, the command line and the report."""

import math
from dataclasses import asdict, dataclass, replace
from typing import Any

from perceptron_gui.analysis.contents import Contents, contents
from perceptron_gui.analysis.statistics import SHAPIRO_ROWS, SIGNIFICANCE, Statistics, statistics
from perceptron_gui.data.preparation import Dataset
from perceptron_gui.data.scaling import Scaler, Scaling
from perceptron_gui.data.selection import Selection
from perceptron_gui.data.table import Table
from perceptron_gui.errors import Progress, no_progress
from perceptron_gui.grid import Grid
from perceptron_gui.i18n import _, ngettext
from perceptron_gui.learning.points import Floats
from perceptron_gui.notation import FLOAT_DIGITS, number

UNDEFINED = "–"
_MOST_DIGITS = 15
_SMALLEST_P = 0.0001
_ROUNDING_ERROR = 1e-14


@dataclass(frozen=True)
class Feature:
    name: str
    negative: Statistics
    positive: Statistics
    together: Statistics

    @property
    def groups(self) -> tuple[Statistics, Statistics, Statistics]:
        return self.negative, self.positive, self.together


@dataclass(frozen=True)
class ChosenFeatures:
    """The statistics cover the rows of the two classes, training and test alike."""

    class_names: tuple[str, str]
    features: tuple[Feature, ...]
    scaling: Scaling
    skipped_rows: int

    def grids(self) -> list[Grid]:
        header = (_("Statistic"), *self.class_names, _("Together"))
        titles = (
            *(_("Count"), _("Mean"), _("Standard deviation")),
            *(_("Minimum"), _("Lower quartile"), _("Median"), _("Upper quartile"), _("Maximum")),
            *(_("Skewness"), _("Shapiro–Wilk W"), _("Shapiro–Wilk p"), _("Reading of p")),
        )
        grids = []
        for feature in self.features:
            cells = (_cells(group, self.scaling == Scaling.NONE) for group in feature.groups)
            name = Scaler(self.scaling).axis_name(feature.name)
            grids.append(Grid(name, header, tuple(zip(titles, *cells, strict=True))))
        return grids

    def note(self) -> str:
        """How to read the features' tables."""
        reading = _(
            "A p below {level} means that a normal distribution would rarely give such values; "
            "a larger p does not prove that they are normal."
        )
        sentences = [reading.format(level=SIGNIFICANCE)]
        if self.features[0].together.shapiro_sampled:
            sampled = _("Above {count:,} rows, Shapiro–Wilk tests a seeded sample of {count:,}.")
            sentences.append(sampled.format(count=SHAPIRO_ROWS))
        if self.skipped_rows:
            skipped = ngettext(
                "{count:,} row with a missing value is left out.",
                "{count:,} rows with a missing value are left out.",
                self.skipped_rows,
            )
            sentences.append(skipped.format(count=self.skipped_rows))
        return " ".join(sentences)


@dataclass(frozen=True, eq=False)
class Summary:
    contents: Contents
    chosen: ChosenFeatures

    def grids(self) -> list[Grid]:
        *others, last = self.chosen.grids()
        tables = [self.contents.columns_grid(), self.contents.classes_grid()]
        return [*tables, *others, replace(last, note=self.chosen.note())]

    def as_json(self) -> dict[str, Any]:
        return {
            "rows": self.contents.rows,
            "skipped_rows": self.chosen.skipped_rows,
            "columns": [asdict(column) for column in self.contents.columns],
            "classes": self.contents.classes_json(),
            "scaling": self.chosen.scaling,
            "features": [asdict(feature) for feature in self.chosen.features],
        }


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


def describe_features(dataset: Dataset, scaled: bool, progress: Progress) -> ChosenFeatures:
    selected = dataset.selected
    features = []
    for index, values in enumerate(feature_values(dataset, scaled)):
        groups: list[Statistics] = []
        for rows in (selected.y < 0, selected.y > 0, slice(None)):
            progress((3 * index + len(groups)) / 6)
            groups.append(statistics(values[rows]))
        features.append(Feature(selected.feature_names[index], *groups))
    scaling = dataset.scaler.scaling if scaled else Scaling.NONE
    return ChosenFeatures(selected.class_names, tuple(features), scaling, len(selected.skipped))


def feature_values(dataset: Dataset, scaled: bool) -> Floats:
    """One row for each feature, with a value for every selected point."""
    x = dataset.selected.x
    return (dataset.scaler.transform(x) if scaled else x).T


def telling_digits(low: float, high: float) -> int:
    """Four digits, or more to keep a whole part whole and to tell values in this range apart."""
    largest = max(abs(low), abs(high))
    if not largest:
        return 4
    whole = math.floor(math.log10(largest)) + 1
    shared = math.floor(math.log10(max(largest / (high - low), 1))) if high > low else 0
    return min(_MOST_DIGITS, max(4 + shared, whole if whole <= FLOAT_DIGITS else 0))


def _cells(group: Statistics, raw: bool) -> tuple[str, ...]:
    def written(value: float | None, digits: int) -> str:
        return UNDEFINED if value is None else number(value, digits)

    low, high, mean, p = group.min or 0.0, group.max or 0.0, group.mean, group.shapiro_p
    digits = _MOST_DIGITS if raw and low == high else telling_digits(low, high)
    if mean and abs(mean) < _ROUNDING_ERROR * max(-low, high):
        mean = 0.0
    # Raw quartiles are values from the file, or close to them, so they are shown more fully.
    quartile_digits = max(digits, FLOAT_DIGITS) if raw else digits
    quartiles = (group.min, group.q1, group.median, group.q3, group.max)
    return (
        f"{group.count:,}",
        written(mean, digits),
        written(group.std, telling_digits(0, group.std or 0)),
        *(written(value, quartile_digits) for value in quartiles),
        written(group.skewness and round(group.skewness, 4), FLOAT_DIGITS),
        written(group.shapiro_w, 5),
        f"< {number(_SMALLEST_P)}" if p is not None and p < _SMALLEST_P else written(p, 3),
        group.normality.caption,
    )
