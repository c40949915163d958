"""Which columns of another table hold the features that a line was trained on."""

import re
import unicodedata
from collections.abc import Sequence

from perceptron_gui.data.table import Column, Table, listing
from perceptron_gui.errors import InputError
from perceptron_gui.i18n import _

# Names that say only “the first” or “the second”.
_PLACEHOLDERS = ({"x", "x0", "x1", "0", "1"}, {"y", "x1", "x2", "1", "2"})
_SPACING = re.compile(r"[\s_.()]")


def feature_columns(table: Table, features: Sequence[str]) -> list[Column]:
    """By name; else the only two columns of numbers, in order, unless their names say otherwise."""
    numeric = [column for column in table.columns if column.has_numbers]
    named = [column for feature in features if (column := _named(table, feature)) is not None]
    if len(set(named)) == len(features):
        wordy = [column for column in named if column not in numeric]
        if not wordy:
            return named
        if not _is_unnamed(wordy[0].name):
            message = _(
                "The column “{name}” of “{table}” does not hold numbers. "
                "Check the file's separator and decimal mark."
            )
            raise InputError(message.format(name=wordy[0].name, table=table.name))
    if len(numeric) == len(features) and all(
        _may_stand_for(column.name, features, position) for position, column in enumerate(numeric)
    ):
        return numeric
    message = _(
        "The line needs the columns “{first}” and “{second}”, and “{table}” has: {columns}. "
        "Give those two columns these names in the file's first row."
    )
    first, second = features
    columns = listing(table.column_names)
    raise InputError(message.format(first=first, second=second, table=table.name, columns=columns))


def _key(name: str) -> str:
    """Equal for “sepal length”, “Sepal.Length” and “sepal_length”, and for “x⁽¹⁾” and “x1”."""
    # The reader calls a nameless column “Column 3”, in the language of the moment.
    for stem in ("Column {number}", _("Column {number}")):
        if found := re.fullmatch(stem.format(number=r"(\d+)"), name):
            return f"\n{found[1]}"
    return _SPACING.sub("", unicodedata.normalize("NFKC", name).casefold())


def _is_unnamed(name: str) -> bool:
    return _key(name).startswith("\n")


def _named(table: Table, feature: str) -> Column | None:
    """An example's columns may have been translated, while the other file's are in English."""
    key = _key(feature)
    found = [column for column in table.columns if column.name == feature] or [
        column for column in table.columns if key in (_key(column.name), _key(_(column.name)))
    ]
    return found[0] if len(found) == 1 else None


def _may_stand_for(name: str, features: Sequence[str], position: int) -> bool:
    feature, other = features[position], features[1 - position]
    if _is_unnamed(name) or _is_unnamed(feature) or _key(name) == _key(feature):
        return True
    if _key(name) == _key(other):
        return False
    return bool({_key(name), _key(feature)} & _PLACEHOLDERS[position])
