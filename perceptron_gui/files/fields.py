"""Typed access to a JSON document that may be damaged."""

import sys
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, TypeVar

Choice = TypeVar("Choice", bound=StrEnum)

_LARGEST_WHOLE = 2**53


class Damaged(Exception):
    """Its argument is the place of a value that is missing or wrong, such as training.rate."""


@dataclass(frozen=True)
class Field:
    """A value and its place. Each reader raises Damaged unless the value is of its kind."""

    value: Any
    place: str = ""

    def require(self, condition: object) -> None:
        if not condition:
            raise Damaged(self.place)

    def has(self, key: str) -> bool:
        return isinstance(self.value, dict) and key in self.value

    def __getitem__(self, key: str) -> "Field":
        self.require(isinstance(self.value, dict))
        member = Field(self.value.get(key), f"{self.place}.{key}" if self.place else key)
        member.require(key in self.value)
        return member

    def items(self, count: int | None = None) -> list["Field"]:
        self.require(isinstance(self.value, list) and count in (None, len(self.value)))
        return [Field(item, f"{self.place}[{index}]") for index, item in enumerate(self.value)]

    def text(self) -> str:
        self.require(isinstance(self.value, str))
        return self.value

    def text_or_none(self) -> str | None:
        return None if self.value is None else self.text()

    def flag(self) -> bool:
        self.require(isinstance(self.value, bool))
        return self.value

    def whole(self, below: int = _LARGEST_WHOLE) -> int:
        self.require(type(self.value) is int and 0 <= self.value < below)
        return self.value

    def number(self) -> float:
        self.require(type(self.value) in (int, float) and abs(self.value) <= sys.float_info.max)
        return float(self.value)

    def choice(self, choices: type[Choice]) -> Choice:
        self.require(self.value in list(choices))
        return choices(self.value)
