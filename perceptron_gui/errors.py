"""How work reports its progress, and the two ways that it stops on purpose."""

from collections.abc import Callable


class InputError(ValueError):
    """Input that cannot be used. The message is for the user: the cause, then the remedy."""


class Cancelled(Exception):
    """Raised by a Progress callback to stop the work that called it."""


# Long work calls this often, with the share done from 0 to 1.
type Progress = Callable[[float], None]


def no_progress(share: float) -> None:
    """The Progress of a caller that neither watches nor cancels."""


def part(progress: Progress, index: float, count: float) -> Progress:
    """The Progress of one of `count` equal parts."""
    return lambda share: progress((index + share) / count)
