"""The two ways work stops on purpose."""

from collections.abc import Callable


class InputError(ValueError):
    """Input that cannot be used. The message is for the user: the cause, then the remedy."""


class Cancelled(Exception):
    """Raised by a Progress callback to stop the work that called it."""


# Long work calls this often, with the share done from 0 to 1.
Progress = Callable[[float], None]


def no_progress(share: float) -> None:
    """The Progress of a caller that neither watches nor cancels."""
