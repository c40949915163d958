"""Which of a table's features are in use, and what became of a second file's rows."""

from collections.abc import Iterator, Sequence

from perceptron_gui.data.selection import Selected, Selection
from perceptron_gui.data.suggestion import usable_features
from perceptron_gui.data.table import Table, listing
from perceptron_gui.i18n import _, ngettext


def share_of_features(table: Table, selection: Selection) -> str:
    """“2 of 4 features”, or blank if the table has no more. A column of words counts once."""
    used, count = len(selection.features), len(usable_features(table, selection))
    return _("{used:,} of {count:,} features").format(used=used, count=count) * (used < count)


def scope_note(table: Table, selection: Selection) -> str:
    """Goes with a verdict on separability, which other features could overturn."""
    share = share_of_features(table, selection)
    names = listing([each.name for each in selection.columns(table)])
    message = _("This is about {share} only: {names}.")
    return message.format(share=share, names=names) if share else ""


def unseen_note(unseen: Sequence[str]) -> str:
    note = _("Words not seen in training count as all zeros: {words}.")
    return note.format(words=listing(unseen)) if unseen else ""


def notes_on_test_file(test: Selected) -> Iterator[str]:
    used, left_out = len(test.rows), len(test.table) - len(test.rows)
    note = ngettext("{count:,} test row from “{name}”.", "{count:,} test rows from “{name}”.", used)
    yield note.format(count=used, name=test.table.name)
    if left_out:
        note = ngettext(
            "{count:,} more is left out, for a missing value or another class.",
            "{count:,} more are left out, for a missing value or another class.",
            left_out,
        )
        yield note.format(count=left_out)
    if test.unseen:
        yield unseen_note(test.unseen)
