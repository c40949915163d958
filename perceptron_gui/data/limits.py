"""The largest table that is read."""

from perceptron_gui.errors import InputError
from perceptron_gui.i18n import _

MAX_BYTES = 512 * 2**20
MAX_ROWS = 5_000_000
MAX_COLUMNS = 2_000


def check_table_size(*, size: int = 0, rows: int = 0, columns: int = 0) -> None:
    if size > MAX_BYTES:
        message = _(
            "The data takes {size:,} MB, and the limit is {limit:,} MB. "
            "Save fewer rows or columns to a new file."
        )
        raise InputError(message.format(size=-(-size // 2**20), limit=MAX_BYTES // 2**20))
    if rows > MAX_ROWS:
        message = _("The table has more than {limit:,} rows. Save fewer rows to a new file.")
        raise InputError(message.format(limit=MAX_ROWS))
    if columns > MAX_COLUMNS:
        message = _(
            "The table has {count:,} columns, and the limit is {limit:,}. "
            "Save the columns you need to a new file."
        )
        raise InputError(message.format(count=columns, limit=MAX_COLUMNS))
