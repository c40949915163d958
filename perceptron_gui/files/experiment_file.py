"""Saving and opening an experiment or a lesson as one JSON document. See docs/file-format.md."""

import json
import operator
from collections.abc import Iterator
from dataclasses import asdict, replace
from fractions import Fraction
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from msgspec import Struct

from perceptron_gui.data.options import DETECT, ReadOptions
from perceptron_gui.data.preparation import Preparation, Split
from perceptron_gui.data.selection import Selection
from perceptron_gui.data.table import Table
from perceptron_gui.errors import InputError, Progress, no_progress, part
from perceptron_gui.experiment import Experiment
from perceptron_gui.files.atomic import atomic_write
from perceptron_gui.files.damage import Damaged, convert, require
from perceptron_gui.files.lesson import Lesson, Scene, View
from perceptron_gui.files.matching import with_words_of
from perceptron_gui.files.table_json import MAX_BYTES, is_readable, table_from_json, table_to_json
from perceptron_gui.i18n import _
from perceptron_gui.learning.books import Book
from perceptron_gui.learning.runs.walker import Unit
from perceptron_gui.learning.settings import Kept, Training
from perceptron_gui.notation import plain

SUFFIX = ".perceptron"
FORMAT = "perceptron-lab experiment"
VERSION = 2

_PARSING_SHARE = 0.2
_LARGEST_COUNT = 2**53
_WIDEST_ZOOM = 1e300
# Every file has these. A newer setting is not listed, so that older files take its default.
_FIRST_SETTINGS = {
    "selection": "features label negative positive merge_labels",
    "preparation": "scaling split test_size seed",
    "training": "rate start bias order seed max_passes arithmetic form picks",
}


type _TableEntry = dict[str, Any] | int  # a table, or the index of one written earlier


class _Contents(Struct):
    note: str
    playhead: int
    selection: Selection
    preparation: Preparation
    training: Training
    table: _TableEntry
    unit: Unit = Unit.UPDATE
    import_options: ReadOptions = DETECT
    test_table: _TableEntry | None = None
    book: Book = Book.LI_HANG
    line: Kept | None = None
    title: str = ""
    view: View | None = None
    note_fits: bool = True


def save_scenes(path: str | Path, scenes: Lesson, progress: Progress = no_progress) -> None:
    tables: list[Table] = []
    with atomic_write(path) as file:
        first, *later = (
            _scene_to_json(scene, tables, part(progress, index, len(scenes)))
            for index, scene in enumerate(scenes)
        )
        document = {"format": FORMAT, "version": VERSION, **first, "later_scenes": later}
        # A large file stays ASCII, which decodes several times as fast.
        encoder = json.JSONEncoder(
            ensure_ascii=not all(map(is_readable, tables)), allow_nan=False, default=_as_json
        )
        size = 0
        for piece in _laid_out(document, encoder):
            progress(1)
            # Half a surrogate pair, as in some file names, becomes its JSON escape.
            size += file.write(piece.encode(errors="backslashreplace"))
            _check_bytes(Path(path), size + 1)
        file.write(b"\n")


def load_scenes(path: str | Path, progress: Progress = no_progress) -> Lesson:
    path = Path(path)
    document = _parse(path, lambda share: progress(share * _PARSING_SHARE))
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise _not_an_experiment(path)
    try:
        _check_version(path, convert(document.get("version"), int, "version"))
        return _read_scenes(
            document, lambda share: progress(_PARSING_SHARE + share * (1 - _PARSING_SHARE))
        )
    except Damaged as error:
        message = _(
            "“{name}” is damaged: its entry {place} is missing or invalid. "
            "Open another copy of the file."
        )
        raise InputError(message.format(name=path.name, place=error)) from error


def _scene_to_json(scene: Scene, tables: list[Table], progress: Progress) -> dict[str, Any]:
    def entry(table: Table) -> _TableEntry:
        for index, other in enumerate(tables):
            alike = (table.name, table.notes) == (other.name, other.notes)
            if alike and np.array_equal(table.lines, other.lines) and table.same_as(other):
                return index
        tables.append(table)
        return table_to_json(table, progress)

    experiment = scene.experiment
    preparation = dict(vars(experiment.preparation))
    test_table = preparation.pop("test_table")
    return {
        "title": scene.title,
        "note": experiment.note,
        "note_fits": scene.note_fits,
        "book": experiment.book,
        "line": experiment.line,
        "playhead": scene.playhead,
        "unit": scene.unit,
        "view": scene.view and asdict(scene.view),
        "import_options": asdict(scene.options),
        "selection": asdict(experiment.selection),
        "preparation": preparation,
        "training": asdict(experiment.training),
        "table": entry(experiment.table),
        "test_table": None if test_table is None else entry(test_table),
    }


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


def _read_scenes(document: dict[str, Any], progress: Progress) -> Lesson:
    later = convert(document.get("later_scenes", []), list[dict[str, Any]], "later_scenes")
    scenes: list[Scene] = []
    tables: list[Table] = []
    for index, entry in enumerate([document, *later]):
        try:
            scenes.append(_read(entry, tables, part(progress, index, len(later) + 1)))
        except Damaged as error:
            raise Damaged(f"later_scenes[{index - 1}].{error}" if index else error) from error
    return tuple(scenes)


def _read(document: dict[str, Any], tables: list[Table], progress: Progress) -> Scene:
    def table_of(entry: _TableEntry, name: str) -> Table:
        if isinstance(entry, int):
            require(0 <= entry < len(tables), name)
            return tables[entry]
        tables.append(table_from_json(entry, progress, name))
        return tables[-1]

    try:
        saved = convert(document, _Contents)
    except InputError as error:
        message = _("The file is damaged: one of its settings is out of range. {reason}")
        raise InputError(message.format(reason=error)) from error
    for group, names in _FIRST_SETTINGS.items():
        for name in names.split():
            require(name in document[group], f"{group}.{name}")
    require(0 <= saved.playhead < _LARGEST_COUNT, "playhead")
    table = table_of(saved.table, "table")
    require((saved.test_table is None) != (saved.preparation.split == Split.FILE), "test_table")
    test_table = None
    if saved.test_table is not None:
        test_table = with_words_of(table.columns, table_of(saved.test_table, "test_table"))
    preparation = replace(saved.preparation, test_table=test_table)
    experiment = Experiment(
        table, saved.selection, preparation, saved.training, saved.note, saved.book, saved.line
    )
    _check_indices(experiment)
    if view := saved.view:
        require(all(-_WIDEST_ZOOM < a < b < _WIDEST_ZOOM for a, b in view.zoom or ()), "view.zoom")
        require(all(feature >= 0 for feature in view.pair or ()), "view.pair")
    return Scene(
        experiment,
        saved.playhead,
        saved.unit,
        saved.import_options,
        saved.title,
        view,
        saved.note_fits,
    )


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
