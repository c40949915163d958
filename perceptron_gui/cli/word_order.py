"""Files named right after an option that takes a list, which argparse would add to that list."""

from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path

_LISTS = ("--features", "--classes", "--start", "--picks", "--folds")


def files_first(words: Sequence[str]) -> list[str]:
    """`--features a b data.csv` as `data.csv --features a b`."""
    words = list(words)
    files_wanted = 2 if words[:1] == ["predict"] else 1
    if len(_values(words[1:])) >= files_wanted:
        return words
    for at, word in enumerate(tuple(words)):
        if len(word) > 3 and any(option.startswith(word) for option in _LISTS):
            values = _values(words[at + 1 :])
            spare = (
                values[2:]
                if "--classes".startswith(word) and "all" not in values[:1]
                else values[1:]
            )
            files = list(takewhile(_is_source, spare[::-1]))[:files_wanted][::-1]
            words[at : at + 1 + len(values)] = [*files, word, *values[: len(values) - len(files)]]
    return words


def _values(words: Sequence[str]) -> list[str]:
    return list(takewhile(lambda word: not word.startswith("-"), words))


def _is_source(word: str) -> bool:
    return word in ("iris", "random") or Path(word).is_file()
