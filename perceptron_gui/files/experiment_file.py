"""Saving and opening an experiment as one versioned JSON document. See docs/file-format.md."""

import json
import operator
from collections.abc import Iterator
from dataclasses import asdict, replace
from fractions import Fraction
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import Struct

from perceptron_gui.data.options import ReadOptions
from perceptron_gui.data.preparation import Preparation, Split
from perceptron_gui.data.selection import Selection
from perceptron_gui.errors import InputError, Progress, no_progress
from perceptron_gui.experiment import Experiment
from perceptron_gui.files.atomic import atomic_write
from perceptron_gui.files.damage import Damaged, convert, require
from perceptron_gui.files.matching import with_words_of
from perceptron_gui.files.table_json import MAX_BYTES, is_readable, table_from_json, table_to_json
from perceptron_gui.i18n import _
from perceptron_gui.learning.books import Book
from perceptron_gui.learning.settings import Kept, Training
from perceptron_gui.learning.walker import Unit
from perceptron_gui.notation import plain

SUFFIX = ".perceptron"
FORMAT = "perceptron-lab experiment"
VERSION = 2

_DETECT = ReadOptions()
_PARSING_SHARE = 0.2
_LARGEST_COUNT = 2**53
# Every file has these. A newer setting is not listed, so that older files take its default.
_FIRST_SETTINGS = {
    "selection": "features label negative positive merge_labels",
    "preparation": "scaling split test_size seed",
    "training": "rate start bias order seed max_passes arithmetic form picks",
}


class _Contents(Struct):
    note: str
    playhead: int
    selection: Selection
    preparation: Preparation
    training: Training
    table: dict[str, Any]
    unit: Unit = Unit.UPDATE
    import_options: ReadOptions = _DETECT
    test_table: dict[str, Any] | None = None
    book: Book = Book.LI_HANG
    line: Kept | None = None


class Saved(NamedTuple):
    experiment: Experiment
    playhead: int
    unit: Unit = Unit.UPDATE  # what the playhead counts
    options: ReadOptions = _DETECT  # what the table's file passes on to a second file


def save(
    path: str | Path,
    experiment: Experiment,
    playhead: int,
    progress: Progress = no_progress,
    *,
    unit: Unit = Unit.UPDATE,
    options: ReadOptions = _DETECT,
) -> None:
    preparation = dict(vars(experiment.preparation))
    test_table = preparation.pop("test_table")
    with atomic_write(path) as file:
        document = {
            "format": FORMAT,
            "version": VERSION,
            "note": experiment.note,
            "book": experiment.book,
            "line": experiment.line,
            "playhead": playhead,
            "unit": unit,
            "import_options": asdict(options),
            "selection": asdict(experiment.selection),
            "preparation": preparation,
            "training": asdict(experiment.training),
            "table": table_to_json(experiment.table, progress),
            "test_table": None if test_table is None else table_to_json(test_table, progress),
        }
        # A large file stays ASCII, which decodes several times as fast.
        encoder = json.JSONEncoder(
            ensure_ascii=not is_readable(experiment.table), allow_nan=False, default=_as_json
        )
        size = 0
        for piece in _laid_out(document, encoder):
            progress(1)
            # Half a surrogate pair, as in some file names, becomes its JSON escape.
            size += file.write(piece.encode(errors="backslashreplace"))
            _check_bytes(Path(path), size + 1)
        file.write(b"\n")


def load(path: str | Path, progress: Progress = no_progress) -> Saved:
    path = Path(path)
    document = _parse(path, lambda share: progress(share * _PARSING_SHARE))
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise _not_an_experiment(path)
    try:
        _check_version(path, convert(document.get("version"), int, "version"))
        return _read(
            document, lambda share: progress(_PARSING_SHARE + share * (1 - _PARSING_SHARE))
        )
    except Damaged as error:
        message = _(
            "“{name}” is damaged: its entry {place} is missing or invalid. "
            "Open another copy of the file."
        )
        raise InputError(message.format(name=path.name, place=error)) from error


def _as_json(value: Any) -> Any:
    return plain(value) if isinstance(value, Fraction) else operator.index(value)


def _laid_out(value: Any, encoder: json.JSONEncoder, key: str = "", pad: str = "") -> Iterator[str]:
    """JSON in small pieces, with a line for each setting, each row and each packed block."""
    members: list[tuple[str, Any]] = []
    if isinstance(value, dict) and "block" not in value:
        members, brackets = list(value.items()), "{}"
    elif isinstance(value, list) and value and (key == "rows" or isinstance(value[0], dict)):
        members, brackets = [("", item) for item in value], "[]"
    if not members:
        yield encoder.encode(value)
        return
    for index, (name, member) in enumerate(members):
        yield f"{',' if index else brackets[0]}\n{pad}  " + (f'"{name}": ' if name else "")
        yield from _laid_out(member, encoder, name, pad + "  ")
    yield f"\n{pad}{brackets[1]}"


def _check_bytes(path: Path, size: int) -> None:
    if size > MAX_BYTES:
        message = _("“{name}” is over {limit} MB, the most for an experiment. Use a smaller table.")
        raise InputError(message.format(name=path.name, limit=MAX_BYTES // 2**20))


def _not_an_experiment(path: Path) -> InputError:
    message = _("“{name}” is not an experiment file. Choose a file saved by Perceptron Lab.")
    return InputError(message.format(name=path.name))


def _parse(path: Path, progress: Progress) -> Any:
    try:
        _check_bytes(path, path.stat().st_size)
        data = path.read_bytes()
    except FileNotFoundError as error:
        message = _("“{name}” does not exist. It may have been moved or renamed.")
        raise InputError(message.format(name=path.name)) from error
    except OSError as error:
        message = _("“{name}” cannot be read ({reason}). Choose a file that you may open.")
        raise InputError(message.format(name=path.name, reason=error.strerror)) from error
    parsed = 0

    # Between objects the parser comes back to Python, where other threads and Cancel get a turn.
    def after_object(members: dict[str, Any]) -> dict[str, Any]:
        nonlocal parsed
        parsed += sum(len(value) for value in members.values() if isinstance(value, str))
        progress(parsed / len(data))
        return members

    try:
        # NaN and Infinity become a value that no entry accepts.
        return json.loads(data, object_hook=after_object, parse_constant=lambda name: object())
    except (ValueError, RecursionError) as error:
        if data and FORMAT.encode() not in data[:200]:
            raise _not_an_experiment(path) from error
        message = _("“{name}” is damaged or incomplete. Open another copy of the file.")
        raise InputError(message.format(name=path.name)) from error


def _check_version(path: Path, version: int) -> None:
    require(1 <= version < _LARGEST_COUNT, "version")
    if version > VERSION:
        message = _(
            "“{name}” was saved by a newer Perceptron Lab (file version {version}; this one reads "
            "up to {known}). Update the app to open it."
        )
        raise InputError(message.format(name=path.name, version=version, known=VERSION))


def _read(document: dict[str, Any], progress: Progress) -> Saved:
    try:
        saved = convert(document, _Contents)
    except InputError as error:
        message = _("The file is damaged: one of its settings is out of range. {reason}")
        raise InputError(message.format(reason=error)) from error
    for group, names in _FIRST_SETTINGS.items():
        for name in names.split():
            require(name in document[group], f"{group}.{name}")
    require(0 <= saved.playhead < _LARGEST_COUNT, "playhead")
    table = table_from_json(saved.table, progress)
    require((saved.test_table is None) != (saved.preparation.split == Split.FILE), "test_table")
    test_table = None
    if saved.test_table is not None:
        test_table = with_words_of(
            table.columns, table_from_json(saved.test_table, progress, "test_table")
        )
    preparation = replace(saved.preparation, test_table=test_table)
    experiment = Experiment(
        table, saved.selection, preparation, saved.training, saved.note, saved.book, saved.line
    )
    _check_indices(experiment)
    return Saved(experiment, saved.playhead, saved.unit, saved.import_options)


def _check_indices(experiment: Experiment) -> None:
    table, chosen, training = experiment.table, experiment.selection, experiment.training
    require(chosen.features, "selection.features")
    for place, column in enumerate(chosen.features):
        require(0 <= column < len(table.columns), f"selection.features[{place}]")
    require(0 <= chosen.label < len(table.columns), "selection.label")
    start, picks = training.start, training.picks
    require(start is None or len(start) == experiment.weight_count, "training.start")
    require(all(0 <= pick.point < len(table) for pick in picks), "training.picks")
    updates = (-1, *(pick.after for pick in picks), _LARGEST_COUNT)
    require(all(one < later for one, later in pairwise(updates)), "training.picks")
