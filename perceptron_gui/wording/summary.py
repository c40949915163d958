"""A data set's summary, as tables for people and as JSON for scripts."""

import math
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from perceptron_gui.analysis.contents import Contents
from perceptron_gui.analysis.statistics import SHAPIRO_ROWS, SIGNIFICANCE, Normality, Statistics
from perceptron_gui.analysis.summary import ChosenFeatures, Feature, Summary
from perceptron_gui.data.scaling import Scaler, Scaling
from perceptron_gui.data.selection import NOT_CHOSEN
from perceptron_gui.grid import Grid
from perceptron_gui.i18n import _, ngettext, paragraph
from perceptron_gui.notation import FLOAT_DIGITS, number
from perceptron_gui.wording.books import Notation, class_numbers

UNDEFINED = "–"
_MOST_DIGITS = 15
_SMALLEST_P = 0.0001
_ROUNDING_ERROR = 1e-14
_MOST_LISTED_CLASSES = 100
_FEWEST_ROWS_FOR_SHAPE = 8
MOST_SIDE_BY_SIDE = 4  # more classes get a row each


def summary_grids(summary: Summary, notation: Notation) -> list[Grid]:
    held, (*others, last) = summary.contents, feature_grids(summary.chosen, notation)
    last = replace(last, note=features_note(summary.chosen))
    return [columns_grid(held, notation), classes_grid(held, notation), *others, last]


def summary_json(summary: Summary) -> dict[str, Any]:
    held, chosen = summary.contents, summary.chosen
    numbers = class_numbers(held.selection.classes) or (-1, 1)
    labels = (None if place == NOT_CHOSEN else numbers[place] for place in held.places())
    classes = zip(held.classes.names, held.classes.counts, labels, strict=True)
    return {
        "rows": held.rows,
        "skipped_rows": chosen.skipped_rows,
        "columns": [asdict(column) for column in held.columns],
        "classes": [{"name": name, "count": n, "label": y} for name, n, y in classes],
        "scaling": chosen.scaling,
        "features": [_feature_json(feature, chosen.class_names) for feature in chosen.features],
    }


def _feature_json(feature: Feature, names: tuple[str, ...]) -> dict[str, Any]:
    *groups, together = map(asdict, feature.groups)
    by_class: dict[str, Any] = dict(zip(("negative", "positive"), groups, strict=False))
    if len(names) > 2:
        by_class = {"classes": [{"name": n, **each} for n, each in zip(names, groups, strict=True)]}
    return {"name": feature.name, **by_class, "together": together}


def columns_grid(held: Contents, notation: Notation) -> Grid:
    types = {"number": _("numbers"), "text": _("text"), "empty": _("empty")}
    roles = {"feature": _("feature"), "class": _("class"), None: ""}
    roles |= {"x": notation.feature(0), "y": notation.feature(1)}
    rows = tuple(
        (each.name, types[each.type], f"{each.missing:,}", roles[each.role])
        for each in held.columns
    )
    note = ngettext("The table has {count:,} row.", "The table has {count:,} rows.", held.rows)
    header = (_("Column"), _("Type"), _("Missing"), _("Used as"))
    return Grid(_("Columns"), header, rows, note.format(count=held.rows))


def classes_grid(held: Contents, notation: Notation) -> Grid:
    names, counts, places = held.classes.names, held.classes.counts, held.places()
    labels = dict(enumerate(map(notation.label, notation.ys)))
    weight = np.array(counts, np.int64)
    weight[list(held.named_classes())] += held.rows
    listed = np.sort(np.argsort(-weight, kind="stable")[:_MOST_LISTED_CLASSES])
    rows = tuple((names[i], f"{counts[i]:,}", labels.get(places[i], "")) for i in listed)
    note = ""
    if len(rows) < len(names):
        note = _("{listed} of {count:,} classes are listed: the chosen and the largest.")
        note = note.format(listed=len(rows), count=len(names))
    return Grid(_("Classes"), (_("Class"), _("Rows"), _("Used as")), rows, note)


def feature_grids(chosen: ChosenFeatures, notation: Notation) -> list[Grid]:
    header = (_("Statistic"), *chosen.class_names, _("Together"))
    titles = [
        *(_("Count"), _("Mean"), _("Standard deviation")),
        *(_("Minimum"), _("Lower quartile"), _("Median"), _("Upper quartile"), _("Maximum")),
        *(_("Skewness"), _("Shapiro–Wilk W"), _("Shapiro–Wilk p"), _("Reading of p")),
    ]
    turned = len(chosen.class_names) > MOST_SIDE_BY_SIDE
    if turned:
        header = (_("Class"), *notation.class_names(chosen.class_names), header[-1])
        short = {2: _("Std. dev."), 4: "Q₁", 6: "Q₃", 9: "W", 10: "p"}
        titles = [short.get(place, title) for place, title in enumerate(titles)]
    grids = []
    for feature in chosen.features:
        cells = (_cells(group, chosen.scaling == Scaling.NONE) for group in feature.groups)
        rows = (row for row in zip(titles, *cells, strict=True) if set(row[1:]) != {UNDEFINED})
        name = Scaler(chosen.scaling).axis_name(feature.name)
        top, *rest = zip(header, *rows, strict=True) if turned else (header, *rows)
        grids.append(Grid(name, top, tuple(rest)))
    return grids


def features_note(chosen: ChosenFeatures) -> str:
    """How to read the features' tables."""
    reading = _(
        "A p below {level} means that a normal distribution would rarely give such values; "
        "a larger p does not prove that they are normal."
    )
    groups = [group for feature in chosen.features for group in feature.groups]
    tested = [group for group in groups if _has_shape(group)]
    sentences = [reading.format(level=SIGNIFICANCE)] if tested else []
    if len(tested) < len(groups):
        left_out = _(
            "Quartiles, skewness and Shapiro–Wilk are left out for fewer than {count} rows, or "
            "fewer than three different values."
        )
        sentences.append(left_out.format(count=_FEWEST_ROWS_FOR_SHAPE))
    if any(group.shapiro_sampled for group in tested):
        sampled = _("Above {count:,} rows, Shapiro–Wilk tests a seeded sample of {count:,}.")
        sentences.append(sampled.format(count=SHAPIRO_ROWS))
    if chosen.skipped_rows:
        skipped = ngettext(
            "{count:,} row with a missing value is left out.",
            "{count:,} rows with a missing value are left out.",
            chosen.skipped_rows,
        )
        sentences.append(skipped.format(count=chosen.skipped_rows))
    return paragraph(*sentences)


def telling_digits(low: float, high: float) -> int:
    """Four digits, or more to keep a whole part whole and to tell values in this range apart."""
    largest = max(abs(low), abs(high))
    if not largest:
        return 4
    whole = math.floor(math.log10(largest)) + 1
    shared = math.floor(math.log10(max(largest / (high - low), 1))) if high > low else 0
    return min(_MOST_DIGITS, max(4 + shared, whole if whole <= FLOAT_DIGITS else 0))


def _has_shape(group: Statistics) -> bool:
    """Whether the values are enough for the shape of their distribution to mean something."""
    return group.count >= _FEWEST_ROWS_FOR_SHAPE and group.distinct > 2


def _cells(group: Statistics, raw: bool) -> tuple[str, ...]:
    def written(value: float | None, digits: int) -> str:
        return UNDEFINED if value is None else number(value, digits)

    if not _has_shape(group):
        group = replace(group, q1=None, q3=None, skewness=None, shapiro_w=None, shapiro_p=None)
    low, high, mean, p = group.min or 0.0, group.max or 0.0, group.mean, group.shapiro_p
    digits = _MOST_DIGITS if raw and low == high else telling_digits(low, high)
    if mean and abs(mean) < _ROUNDING_ERROR * max(-low, high):
        mean = 0.0
    # Raw quartiles are values from the file, or close to them, so they are shown more fully.
    quartile_digits = max(digits, FLOAT_DIGITS) if raw else digits
    quartiles = (group.min, group.q1, group.median, group.q3, group.max)
    readings = {Normality.PLAUSIBLE: _("may be normal"), Normality.REJECTED: _("not normal")}
    return (
        f"{group.count:,}",
        written(mean, digits),
        written(group.std, telling_digits(0, group.std or 0)),
        *(written(value, quartile_digits) for value in quartiles),
        written(group.skewness and round(group.skewness, 4), FLOAT_DIGITS),
        written(group.shapiro_w, 5),
        f"< {number(_SMALLEST_P)}" if p is not None and p < _SMALLEST_P else written(p, 3),
        UNDEFINED if p is None else readings[group.normality],
    )
