"""Finding the entry at fault in a JSON document."""

import re
from typing import Any, TypeVar

import msgspec

from perceptron_gui.errors import InputError

Kind = TypeVar("Kind")


class Damaged(Exception):
    """Its argument is the place of an entry that is missing or wrong, such as training.rate."""


def require(condition: object, place: str) -> None:
    if not condition:
        raise Damaged(place)


def convert(value: Any, kind: type[Kind], place: str = "") -> Kind:
    """JSON values as `kind`. A dataclass that refuses its values raises its own InputError."""
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        if isinstance(error.__cause__, InputError):
            raise error.__cause__ from None
        # msgspec gives the place only in its message.
        path = "".join(re.findall(r" - at `\$([^`]*)`$", str(error)))
        field = "".join(re.findall(r"^Object missing required field `(\w+)`", str(error)))
        raise Damaged(f"{place}{path}.{field}".strip(".")) from error
