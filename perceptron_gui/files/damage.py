"""Finding the entry at fault in a JSON document."""

import re
from typing import Any

import msgspec

from perceptron_gui.data.exact_values import exact_number
from perceptron_gui.errors import InputError
from perceptron_gui.notation import Number


class Damaged(Exception):
    """Its argument is the place of an entry that is missing or wrong, such as training.rate."""


def require(condition: object, place: str) -> None:
    if not condition:
        raise Damaged(place)


def _number(kind: type, value: Any) -> Number:
    """A JSON number, or text such as "1/3" for one that no float holds."""
    if type(value) not in (int, float, str):
        raise TypeError(value)
    try:
        return exact_number(str(value))
    except InputError:
        raise TypeError(value) from None


def convert[Kind](value: Any, kind: type[Kind], place: str = "") -> Kind:
    """JSON values as `kind`. A dataclass that refuses its values raises its own InputError."""
    try:
        return msgspec.convert(value, kind, dec_hook=_number)
    except msgspec.ValidationError as error:
        if isinstance(error.__cause__, InputError):
            raise error.__cause__ from None
        # msgspec gives the place only in its message.
        path = "".join(re.findall(r" - at `\$([^`]*)`$", str(error)))
        field = "".join(re.findall(r"^Object missing required field `(\w+)`", str(error)))
        raise Damaged(f"{place}{path}.{field}".strip(".")) from error
